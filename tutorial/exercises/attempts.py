"""Tries an answer on an exercise's cases, whatever that answer does."""

import contextlib
import copy
import io
import random
import sys
import traceback
from collections.abc import Iterator
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from .exercise import Case, Exercise, same

MAX_LINES = 2_000_000  # run by an answer on one case, before we call it an endless loop


class EndlessLoop(Exception):
    pass


class Attempt(NamedTuple):
    """What an answer did with one case."""

    result: Any
    error: BaseException | None
    printed: str

    def matches(self, other: "Attempt") -> bool:
        return type(self.error) is type(other.error) and same(self.result, other.result)


def attempts(exercise: Exercise, answer: Any, cases: list[Case]) -> Iterator[Attempt]:
    for case in cases:
        arguments, printed = copy.deepcopy(list(case.values())), io.StringIO()
        result = error = None
        try:
            with same_luck(), line_limit(answer), contextlib.redirect_stdout(printed):
                result = exercise.run(answer, *arguments)
        except (Exception, SystemExit) as raised:
            error = raised
        yield Attempt(result, error, printed.getvalue())
        if isinstance(error, EndlessLoop):
            return


@contextlib.contextmanager
def same_luck() -> Iterator[None]:
    """Seed the shared generators, so that a verdict never changes, and then put them back."""
    before = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    try:
        yield
    finally:
        random.setstate(before[0])
        np.random.set_state(before[1])


@contextlib.contextmanager
def line_limit(answer: Any) -> Iterator[None]:
    """Count the answer's lines as they run, and stop it if it seems never to finish."""
    lines, before = 0, sys.gettrace()

    def count(frame: FrameType, event: str, arg: Any) -> Any:
        nonlocal lines
        lines += 1
        if lines > MAX_LINES:
            raise EndlessLoop("it runs on and on. Is there a loop that never finishes?")
        return count

    sys.settrace(lambda frame, event, arg: count if belongs(frame, answer) else None)
    try:
        yield
    finally:
        sys.settrace(before)


def belongs(frame: FrameType, answer: Any) -> bool:
    """Whether running code was written in the same notebook, or module, as the answer."""
    return frame.f_globals.get("__name__") == getattr(answer, "__module__", None)


def place(error: BaseException, answer: Any) -> traceback.FrameSummary | None:
    """The learner's own line that ran last before an error."""
    own = [step for step in traceback.walk_tb(error.__traceback__) if belongs(step[0], answer)]
    return traceback.StackSummary.extract(iter(own))[-1] if own else None
