"""Judges an answer, and says what is wrong with it without giving the solution away."""

import contextlib
import importlib
import inspect
import textwrap
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from .attempts import Attempt, attempts, place
from .exercise import Case, Exercise, plain


class Verdict(NamedTuple):
    passed: bool
    message: str

    def __repr__(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        return self.passed


def all_exercises() -> dict[str, Exercise]:
    chapters = (importlib.import_module(f".chapter{n:02}", __package__) for n in range(1, 13))
    return {name: each for chapter in chapters for name, each in chapter.EXERCISES.items()}


def check(name: str, answer: Any) -> Verdict:
    """Try `answer`, a function or a class, on the exercise called `name`."""
    known = all_exercises()
    if not isinstance(name, str) or name not in known:
        raise ValueError(f"There is no exercise {name!r}. Use one of: {', '.join(known)}.")
    passed, words = judge(known[name], answer)
    return Verdict(passed, f"{name}: {words}")


def judge(exercise: Exercise, answer: Any) -> tuple[bool, str]:
    if answer is None or answer is ...:
        return False, "not attempted yet."
    if not callable(answer):
        return False, f"got {shown(answer)}. Pass the function or class itself, without calling it."
    cases = list(exercise.cases())
    yours = list(attempts(exercise, answer, cases))
    if all(isinstance(each.error, NotImplementedError) for each in yours):
        return False, "not attempted yet."
    if all(not each.error and (each.result is None or each.result is ...) for each in yours):
        return False, "not attempted yet. (If you have written it, it still needs a return.)"
    for case, your, right in zip(cases, yours, attempts(exercise, exercise.right, cases)):
        if right.error:
            raise right.error
        if your.error or not accepted(exercise, your.result, right.result, case):
            lines = failure(exercise, answer, case, your, right) + diagnosis(exercise, yours, cases)
            return False, "\n".join(lines)
    return True, f"passed all {len(cases)} cases."


def accepted(exercise: Exercise, yours: Any, expected: Any, case: Case) -> bool:
    try:
        return exercise.accept(yours, expected, case)
    except (TypeError, ValueError, LookupError):  # a result of quite the wrong shape
        return False


def failure(exercise: Exercise, answer: Any, case: Case, your: Attempt, right: Attempt) -> list:
    """The first case that fails, with the expected result beside the learner's."""
    lines = ["not right yet. The smallest case that fails:"]
    lines += [f"    {name} = {shown(value)}" for name, value in case.items()]
    lines += textwrap.wrap(exercise.shows, 90, initial_indent="  ", subsequent_indent="  ")
    lines.append(f"  expected: {shown(right.result)}")
    if your.error is None:
        lines.append(f"  yours:    {shown(your.result)}")
        with contextlib.suppress(TypeError, ValueError):  # not every result is numbers
            if 0 < np.max(np.abs(np.subtract(your.result, right.result))) < 5e-4:
                lines.append("  That is very close. If you rounded it, leave it unrounded.")
    else:
        lines.append(f"  yours:    {type(your.error).__name__}: {your.error}")
        if where := place(your.error, answer):
            lines.append(f"            on line {where.lineno} of your code: {where.line}")
    if your.printed:
        lines += ["  It printed:", *(f"    {line}" for line in your.printed.splitlines()[:10])]
    return lines


def diagnosis(exercise: Exercise, yours: list[Attempt], cases: list[Case]) -> list[str]:
    """Name the known mistake that behaves just like the answer on every case, if there is one."""
    for mistake in exercise.mistakes:
        theirs = attempts(exercise, mistake, cases)
        first = next(theirs)
        # An answer that only ever raises has shown too little, unless its error is the very same.
        telling = str(yours[0].error) == str(first.error) or not all(a.error for a in yours)
        if telling and all(map(Attempt.matches, yours, chain([first], theirs))):
            return textwrap.wrap(f"Likely mistake: {inspect.getdoc(mistake)}", 90)
    return []


def shown(value: Any) -> str:
    """A short form of a value, with no tail of rounding in its numbers."""

    def tidy(part: Any) -> Any:
        if isinstance(part, (list, tuple)):
            return type(part)(map(tidy, part))
        if isinstance(part, dict):
            return {key: tidy(each) for key, each in part.items()}
        return float(f"{part:.9g}") if isinstance(part, float) else part

    text = getattr(value, "__name__", None) or repr(tidy(plain(value)))
    return text if len(text) <= 400 else text[:400] + " ..."
