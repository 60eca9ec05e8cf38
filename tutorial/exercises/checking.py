"""Judges an answer, shows a solution, and chooses the code that a chapter goes on with."""

import textwrap
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from .attempts import CallsSolution, EndlessLoop, attempt, place
from .catalog import find
from .diagnosis import Trial, diagnose, is_blank, slip
from .exercise import Case, Exercise, Mistaken, plain
from .source import whole_text

NOT_ATTEMPTED = "not attempted yet."
SPARE_SECONDS = 2  # of processor time on one case, beyond ten times what the right answer takes


class Verdict(NamedTuple):
    """What `check` found. `mistake` is the name of the likely mistake, or None."""

    passed: bool
    message: str
    mistake: str | None = None

    def __repr__(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        return self.passed


class Code(str):
    """Python code, which a notebook shows in colour."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


def check(exercise: str | Exercise, answer: Any) -> Verdict:
    """Try `answer`, a function or a class, on an exercise: a chapter's by name, or your own."""
    exercise = find(exercise)
    verdict = judge(exercise, answer, own=is_ours(exercise))
    if verdict.passed or not is_ours(exercise):
        return verdict
    offer = f'If you are stuck, run solution("{exercise.name}") in a new cell.'
    return verdict._replace(message=f"{verdict.message}\n{offer}")


def solution(exercise: str | Exercise) -> Code:
    """The right answer to an exercise, with all that it needs. End a cell with it to see it."""
    return Code(whole_text(find(exercise).right))


def use(exercise: str | Exercise, answer: Any) -> Callable:
    """Your answer if it passes, and otherwise ours. Prints which of the two it is."""
    exercise = find(exercise)
    if judge(exercise, answer, own=is_ours(exercise)):
        print(f"Using your {exercise.name}.")
        return answer
    print(f"Using our {exercise.name}. When yours passes its check, run this cell again.")
    return exercise.right


def is_ours(exercise: Exercise) -> bool:
    return str(exercise.right.__module__).startswith(f"{__package__}.")


def judge(exercise: Exercise, answer: Any, own: bool = True) -> Verdict:
    """The verdict. With `own`, an answer that calls the right answer does not pass."""
    name = exercise.name
    if answer is None or answer is ...:
        return Verdict(False, f"{name}: {NOT_ATTEMPTED}")
    if not callable(answer):
        advice = "Pass the function or class itself, without calling it."
        return Verdict(False, f"{name}: got {shown(answer)}. {advice}")
    trials = []
    for case in exercise.all_cases():
        start = time.process_time()
        expected = right_result(exercise, case)
        seconds = SPARE_SECONDS + 10 * (time.process_time() - start)
        yours = attempt(exercise, answer, case, seconds=seconds, own=own)
        if isinstance(yours.error, CallsSolution):
            mistake, words = slip("calls_solution")
            return Verdict(False, f"{name}: {words}", mistake)
        trials.append(Trial(case, expected, yours))
        if isinstance(yours.error, (EndlessLoop, MemoryError)):
            break
    failed = [each for each in trials if each.fails(exercise)]
    if not failed:
        cases = f"all {len(trials)} cases" if len(trials) > 1 else "its one case"
        return Verdict(True, f"{name}: passed {cases}.")
    unfinished = isinstance(failed[0].yours.error, NotImplementedError)
    if (len(failed) == len(trials) or not unfinished) and is_blank(answer, failed[0].yours):
        return Verdict(False, f"{name}: {NOT_ATTEMPTED}")
    lines = [f"{name}: not right yet. The smallest case that fails:"]
    lines += failure(exercise, answer, failed[0])
    finding = diagnose(exercise, answer, failed[:1] + trials)
    if finding:
        lines += textwrap.wrap(f"Likely mistake: {finding[1]}", 90)
    return Verdict(False, "\n".join(lines), finding[0] if finding else None)


def right_result(exercise: Exercise, case: Case) -> object:
    right = attempt(exercise, exercise.right, case)
    if right.error or right.changed:
        fault = right.error or f"it changes {right.changed[0]}, which is not in may_change"
        raise ValueError(f"The right answer to {exercise.name} fails on {case}: {fault!r}")
    return right.result


def failure(exercise: Exercise, answer: Callable, trial: Trial) -> list[str]:
    """A case that fails, with the expected result beside the learner's."""
    case, expected, yours = trial
    lines = [f"    {name} = {shown(value)}" for name, value in case.items()]
    lines += textwrap.wrap(exercise.shows, 90, initial_indent="  ", subsequent_indent="  ")
    lines.append(f"  expected: {shown(expected)}")
    if yours.error is None:
        lines.append(f"  yours:    {shown(yours.result)}")
    elif not isinstance(yours.error, Mistaken):  # whose words follow, as the likely mistake
        lines.append(f"  yours:    {type(yours.error).__name__}: {str(yours.error)[:400]}")
        if where := place(yours.error, answer):
            lines.append(f"            on line {where.lineno} of your code: {where.line}")
    if yours.printed:
        lines += ["  It printed:", *(f"    {x[:200]}" for x in yours.printed.splitlines()[:10])]
    return lines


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
