"""What an exercise is made of."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

Case = dict[str, Any]  # the arguments of one call, in order, by name


def call(answer: Callable, *arguments: Any) -> Any:
    return answer(*arguments)


def same(yours: Any, expected: Any, case: Case | None = None) -> bool:
    """Equal, apart from rounding, and from whether a sequence is a list, a tuple or an array."""
    yours, expected = plain(yours), plain(expected)
    if isinstance(yours, Real) and isinstance(expected, Real):
        return math.isclose(yours, expected, rel_tol=1e-6, abs_tol=1e-7)
    if isinstance(yours, (list, tuple)) and isinstance(expected, (list, tuple)):
        return len(yours) == len(expected) and all(map(same, yours, expected))
    if isinstance(yours, dict) and isinstance(expected, dict):
        return yours.keys() == expected.keys() and all(same(yours[k], expected[k]) for k in yours)
    return bool(yours == expected)


def plain(value: Any) -> Any:
    """A value with Python's own numbers and lists in place of numpy's."""
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, Mapping):
        return {plain(key): plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return (list if isinstance(value, list) else tuple)(map(plain, value))
    return value


class Exercise(NamedTuple):
    """One exercise. An answer is a function or a class.

    cases: gives the cases to try, the simplest first, and always the same ones.
    right: a right answer, which gives the expected results.
    mistakes: wrong answers that learners write. Each one's docstring is its diagnosis.
    run: `run(answer, *arguments)` tries an answer on a case. By default it just calls it.
    accept: `accept(yours, expected, case)` judges a result, where more than one is right.
    shows: what the result of `run` is, in words, where it is not simply what the answer returns.
    """

    cases: Callable[[], Iterable[Case]]
    right: Callable
    mistakes: Sequence[Callable]
    run: Callable = call
    accept: Callable[[Any, Any, Case], bool] = same
    shows: str = ""
