"""Tries an answer on a case, whatever that answer does."""

import contextlib
import copy
import inspect
import io
import math
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Collection, Iterator
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from ..reading.copies import seeded_globals
from .exercise import Case, Exercise, plain, same
from .guard import METER, TooLarge
from .source import functions_of

MAX_LINES = 2_000_000  # run by an answer on one case, before we call it an endless loop


# These two are not Exceptions, so that an answer's own `except Exception` lets them through.
class EndlessLoop(BaseException):
    pass


class CallsSolution(BaseException):
    pass


class Attempt(NamedTuple):
    """What an answer did with one case."""

    result: Any
    error: BaseException | None
    printed: str
    changed: list[str]  # the arguments that it changed, and should have left alone

    def matches(self, other: "Attempt") -> bool:
        return type(self.error) is type(other.error) and same(self.result, other.result)

    def solves(self, exercise: Exercise, case: Case, expected: Any) -> bool:
        try:
            return not (self.error or self.changed) and exercise.accept(self.result, expected, case)
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
            return False  # a result of quite the wrong shape


def attempt(
    exercise: Exercise,
    answer: Callable,
    case: Case,
    max_lines: int = MAX_LINES,
    seconds: float = math.inf,
    own: bool = False,
) -> Attempt:
    """Try one case. With `own`, the answer may not call the exercise's right answer."""
    arguments, printed = copy.deepcopy(list(case.values())), io.StringIO()
    changed: list[str] = []
    watched = answer if isinstance(answer, type) else noting_changes(exercise, answer, changed)
    forbidden = {origin(each.__code__) for each in functions_of(exercise.right) if own}
    try:
        with seeded_globals(0), contextlib.redirect_stdout(printed), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with traced(answer, max_lines, seconds, forbidden):
                result = exercise.run(watched, *arguments)
        # A list that holds itself, or a number too large for a float, raises here and not later.
        same(result, result)
        return Attempt(result, None, printed.getvalue(), changed)
    except (Exception, SystemExit, EndlessLoop, CallsSolution, TooLarge) as error:
        return Attempt(None, error, printed.getvalue(), changed)


def noting_changes(exercise: Exercise, answer: Callable, changed: list[str]) -> Callable:
    """The answer, made to add to `changed` the name of each argument that it changes."""

    def watched(*arguments: Any, **named: Any) -> Any:
        before = {
            name: (value, plain(value))
            for name, value in zip(inspect.getargs(exercise.right.__code__).args, arguments)
            if isinstance(value, (list, tuple, dict, np.ndarray))
        }
        result = answer(*arguments, **named)
        for name, (value, old) in before.items():
            if name not in exercise.may_change and not same(value, old):
                changed.append(name)
        return result

    return watched


@contextlib.contextmanager
def traced(
    answer: Callable, max_lines: int, seconds: float, forbidden: Collection[tuple]
) -> Iterator[None]:
    """Stop the answer if it seems never to finish, or if it calls forbidden code."""
    lines, METER.items, before = 0, 0, sys.gettrace()
    deadline = time.process_time() + seconds  # for a loop whose turns get slower, as a list grows

    def on_call(frame: FrameType, event: str, arg: Any) -> Any:
        if forbidden and origin(frame.f_code) in forbidden:
            raise CallsSolution
        return on_line if belongs(frame, answer) else None

    def on_line(frame: FrameType, event: str, arg: Any) -> Any:
        nonlocal lines
        lines += 1
        if lines > max_lines or (lines % 1000 == 0 and time.process_time() > deadline):
            raise EndlessLoop("it does not finish.")
        return on_line

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)


def origin(code: CodeType) -> tuple[str, int]:
    return code.co_filename, code.co_firstlineno


def belongs(frame: FrameType, answer: Callable) -> bool:
    """Whether running code was written in the same notebook, or module, as the answer."""
    home = getattr(answer, "__module__", None)
    return frame.f_globals.get("__name__", "builtins") == (home or "builtins")


def place(error: BaseException, answer: Callable) -> traceback.FrameSummary | None:
    """The learner's own line that ran last before an error."""
    own = [step for step in traceback.walk_tb(error.__traceback__) if belongs(step[0], answer)]
    return traceback.StackSummary.extract(iter(own))[-1] if own else None
