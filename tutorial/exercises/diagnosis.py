"""Names the mistake in a wrong answer.

A mistake is named when it behaves just like the answer on every case, when the answer shows its
symptom, or when taking it out of the answer's own text makes every case pass.
"""

import ast
import contextlib
import dis
import inspect
import re
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from .attempts import Attempt, EndlessLoop, attempt
from .changes import Change, other_variables, repairs, slips, small_changes, variants
from .exercise import Case, Exercise, Mistake, Mistaken, plain, same
from .guard import guarded_copy
from .slips import ERRORS, SLIPS
from .source import edited, functions_of, parts_of, rebuilt, text_of, with_helpers

MAX_LINES = 20_000  # for our own changed copies, many of which never finish
Finding = tuple[str, str]  # a mistake's name, and its words


class Trial(NamedTuple):
    """One case, with the right result and what the answer did."""

    case: Case
    expected: object
    yours: Attempt

    def fails(self, exercise: Exercise) -> bool:
        return not self.yours.solves(exercise, self.case, self.expected)


def slip(name: str, *details: str) -> Finding:
    return name, SLIPS[name].format(*details)


def diagnose(exercise: Exercise, answer: Callable, trials: list[Trial]) -> Finding | None:
    """The likeliest mistake. The first of the trials is one that fails."""
    for search in (plain_symptoms, known_mistakes, common_slips, combined_mistakes, last_clues):
        with contextlib.suppress(OSError, SyntaxError):  # a teacher's answer may have no text
            for finding in search(exercise, answer, trials):
                return finding
    return None


def wrong_answer(exercise: Exercise, mistake: Mistake) -> Callable:
    if callable(mistake.wrong):
        return mistake.wrong
    return rebuilt(exercise.right, edited(with_helpers(exercise.right), mistake.wrong))


def behaves_like(exercise: Exercise, wrong: Callable, trials: list[Trial]) -> bool:
    # An answer that only ever raises has shown too little, unless its error is the very same.
    only_raises = all(trial.yours.error for trial in trials)
    for case, _, yours in trials:
        theirs = attempt(exercise, wrong, case, MAX_LINES)
        if not yours.matches(theirs) or (only_raises and str(yours.error) != str(theirs.error)):
            return False
    return True


def plain_symptoms(exercise: Exercise, answer: Callable, trials: list[Trial]) -> Iterator[Finding]:
    case, expected, yours = trials[0]
    if isinstance(yours.error, Mistaken):
        yield yours.error.args[0], yours.error.args[1]
    if isinstance(yours.error, NotImplementedError):
        yield slip("leftover_raise")
    if isinstance(yours.error, MemoryError):
        yield slip("too_much_memory")
    if isinstance(yours.error, NameError):
        yield slip("unknown_name")
    if yours.changed and yours._replace(changed=[]).solves(exercise, case, expected):
        yield slip("changes_argument", yours.changed[0])
    if isinstance(yours.error, TypeError) and not isinstance(answer, type):
        names = list(inspect.signature(exercise.right).parameters)
        try:
            inspect.signature(answer).bind(*names)
        except (TypeError, ValueError):
            yield slip("wrong_parameters", ", ".join(names))


def known_mistakes(exercise: Exercise, answer: Callable, trials: list[Trial]) -> Iterator[Finding]:
    for mistake in exercise.mistakes:
        if behaves_like(exercise, wrong_answer(exercise, mistake), trials):
            yield mistake.name, mistake.words


def common_slips(exercise: Exercise, answer: Callable, trials: list[Trial]) -> Iterator[Finding]:
    yield from repaired(exercise, answer, trials, repairs)
    yield from broken_alike(exercise, trials, slips)
    if trials[0].yours.error is None and trials[0].yours.result is None:
        if returns_none_of_method(answer):
            yield slip("returns_none_of_method")
        sometimes = any(trial.yours.result is not None for trial in trials)
        yield slip("branch_without_return" if sometimes else "no_return")


def combined_mistakes(
    exercise: Exercise, answer: Callable, trials: list[Trial]
) -> Iterator[Finding]:
    right = with_helpers(exercise.right)
    for first, second in combinations(exercise.mistakes, 2):
        if callable(first.wrong) or callable(second.wrong):
            continue
        for one, other in (first.wrong, second.wrong), (second.wrong, first.wrong):
            with contextlib.suppress(ValueError):  # both edit the same place
                both = guarded_copy(exercise.right, edited(edited(right, one), other))
                if both and behaves_like(exercise, both, trials):
                    yield first.name, f"{first.words} There is a second mistake too."


def last_clues(exercise: Exercise, answer: Callable, trials: list[Trial]) -> Iterator[Finding]:
    _, expected, yours = trials[0]
    if isinstance(yours.error, EndlessLoop):
        yield slip("endless_loop")
    if yours.changed:
        yield slip("changes_argument", yours.changed[0])
    if all(is_close(trial.yours.result, trial.expected) for trial in trials):
        yield slip("rounded")
    # Where `x + 1` is repaired by `x * 1` too, the operator is the least likely fault.
    found = repaired(exercise, answer, trials, small_changes)
    yield from sorted(found, key=lambda finding: finding[0] == "wrong_operator")
    for name, pattern, words in ERRORS:
        if yours.error and re.search(pattern, f"{type(yours.error).__name__}: {yours.error}"):
            yield name, words
    if not yours.error:
        yield from in_the_results(trials)
        pairs = zip(arguments_used(exercise.right), arguments_used(answer))
        for (_, is_needed), (name, is_used) in pairs:
            if is_needed and not is_used:
                yield slip("unused_argument", name)
    yield from repaired(exercise, answer, trials, other_variables(texts_of(answer)[-1]))
    if not yours.error:
        yield from broken_alike(exercise, trials, small_changes)
        yield from broken_alike(exercise, trials, other_variables(texts_of(exercise.right)[-1]))
        yield from where_it_fails(exercise, trials)


def where_it_fails(exercise: Exercise, trials: list[Trial]) -> Iterator[Finding]:
    """What all the failing cases have in common."""
    failed = [each for each in trials if each.fails(exercise)]
    for name, value in failed[0].case.items():
        if isinstance(value, bool) and any(each.case.get(name) is not value for each in trials):
            if all(each.case.get(name) is value for each in failed):
                yield slip("one_branch_wrong", f"{name} is {value}")
    pairs = [(plain(each.yours.result), plain(each.expected)) for each in failed]
    if all(isinstance(part, list) for pair in pairs for part in pair):
        if all(same(yours[: len(right) - 1], right[:-1]) for yours, right in pairs):
            if any(0 < len(right) - 1 <= len(yours) <= len(right) for yours, right in pairs):
                yield slip("last_item_wrong")


def texts_of(answer: Callable) -> list[str]:
    """The texts of an answer's helpers, and then its own."""
    try:
        return parts_of(answer)[1]
    except (OSError, SyntaxError):  # Python keeps no text of code that was typed at its prompt
        return [""]


def broken_alike(exercise: Exercise, trials: list[Trial], change: Change) -> Iterator[Finding]:
    """Each change that makes the right answer behave like the learner's."""
    for name, _, text in variants("\n".join(texts_of(exercise.right)), change):
        copy = guarded_copy(exercise.right, text)
        if copy and behaves_like(exercise, copy, trials):
            yield slip("missing_term" if name == "extra_term" else name)


def repaired(
    exercise: Exercise, answer: Callable, trials: list[Trial], change: Change
) -> Iterator[Finding]:
    """Each change that makes the learner's answer right."""
    *helpers, own = texts_of(answer)  # the helpers are copied too, so that they are guarded
    for name, line, text in variants(own, change):
        copy = guarded_copy(answer, "\n".join([*helpers, text]))
        if copy and all(
            attempt(exercise, copy, case, MAX_LINES).solves(exercise, case, expected)
            for case, expected, _ in trials
        ):
            yield name, f"{SLIPS[name]} Look at: {line}"


def in_the_results(trials: list[Trial]) -> Iterator[Finding]:
    """Patterns in how the results differ from the right ones."""
    pairs = [(trial.yours.result, trial.expected) for trial in trials]
    if all(shape_of(yours) != shape_of(expected) for yours, expected in pairs):
        yield slip("wrong_shape", " in place of ".join(map(shape_of, pairs[0])))
    if not all(same(expected, pairs[0][1]) for _, expected in pairs):
        if all(same(yours, pairs[0][0]) for yours, _ in pairs):
            yield slip("same_every_time")
        # Not every result is numbers, and a number may be infinite.
        with contextlib.suppress(TypeError, ValueError), np.errstate(all="ignore"):
            yours, right = (np.hstack([np.ravel(x) for x in side]) * 1.0 for side in zip(*pairs))
            gap, factor = yours[0] - right[0], yours @ right / (right @ right)
            if gap and np.allclose(yours, right + gap):
                yield slip("off_by_one" if same(abs(gap), 1) else "off_by_a_constant")
            if np.allclose(yours, factor * right) and not same(factor, 1):
                yield slip("wrong_sign" if same(factor, -1) else "off_by_a_factor")


def shape_of(result: object) -> str:
    if isinstance(result, np.ndarray) and result.ndim > 1:
        return f"an array of shape {result.shape}"
    result = plain(result)
    if isinstance(result, (list, tuple)):
        return f"a list or tuple of length {len(result)}"
    return "one number" if isinstance(result, (int, float)) else f"a {type(result).__name__}"


def is_close(yours: Any, expected: Any) -> bool:
    try:
        return np.shape(yours) == np.shape(expected) and np.allclose(yours, expected, 0, 0.0051)
    except (TypeError, ValueError):
        return False


def returns_none_of_method(answer: Callable) -> bool:
    methods = {"reverse", "sort", "append", "extend", "insert", "remove", "update"}
    for function in functions_of(answer):
        last_method = None
        for step in dis.get_instructions(function):
            if step.opname == "POP_TOP":  # the method's result was thrown away, as it should be
                last_method = None
            elif step.opname in ("LOAD_METHOD", "LOAD_ATTR") and step.argval in methods:
                last_method = step.argval
            elif step.opname == "RETURN_VALUE" and last_method:
                return True
    return False


def arguments_used(answer: Callable) -> list[tuple[str, bool]]:
    """Each parameter of a function, and whether its code reads it."""
    if not inspect.isfunction(answer):
        return []
    code = answer.__code__
    read = set(code.co_cellvars)
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:
            read.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    return [(name, name in read) for name in code.co_varnames[: code.co_argcount]]


def is_blank(answer: Callable, first: Attempt) -> bool:
    """Whether the learner has written nothing yet, in the part that the first case runs."""
    if isinstance(first.error, NotImplementedError):
        try:
            tree = ast.parse(text_of(answer))
        except (OSError, SyntaxError):
            return True
        bodies = [node.body for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        return not any(isinstance(line, ast.Raise) for body in bodies for line in body[:-1])
    nothing = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}
    return any(
        all(step.opname in nothing and step.argval in (None, ..., 0) for step in steps)
        and (first.result is None or first.result is ... or isinstance(answer, type))
        for steps in map(dis.get_instructions, functions_of(answer))
    )
