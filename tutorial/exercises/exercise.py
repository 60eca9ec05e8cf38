"""What an exercise is made of."""

import inspect
import math
import random
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

Case = dict[str, Any]  # the arguments of one call, in order, by name
RANDOM_CASES = 60


def call(answer: Callable, *arguments: Any) -> Any:
    return answer(*arguments)


def same(yours: Any, expected: Any, case: Case | None = None) -> bool:
    """Equal, apart from rounding, and from whether a sequence is a list, a tuple or an array."""
    yours, expected = plain(yours), plain(expected)
    if isinstance(yours, Real) and isinstance(expected, Real):
        both_nan = yours != yours and expected != expected
        rounding = 0 if isinstance(yours, int) and isinstance(expected, int) else 1e-6
        return both_nan or math.isclose(yours, expected, rel_tol=rounding, abs_tol=1e-7)
    if isinstance(yours, (list, tuple)) and isinstance(expected, (list, tuple)):
        return len(yours) == len(expected) and all(map(same, yours, expected))
    if isinstance(yours, dict) and isinstance(expected, dict):
        return yours.keys() == expected.keys() and all(same(yours[k], expected[k]) for k in yours)
    return plain(yours == expected) is True  # for some objects, == gives neither True nor False


def plain(value: Any) -> Any:
    """A value with Python's own numbers and lists in place of numpy's."""
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, (int, float, str)):  # most values are, and the next test is slow
        return value
    if isinstance(value, Mapping):
        return {plain(key): plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return (list if isinstance(value, list) else tuple)(map(plain, value))
    return value


class Draw(random.Random):
    """Draws short numbers for random cases. Ties, zeros and negative numbers are common."""

    def pick(self, *choices: Any) -> Any:
        return self.choice(choices)

    def number(self, low: int = -6, high: int = 6) -> float:
        halves = self.randint(2 * low, 2 * high)
        return halves / 2 if halves % 4 == 1 else halves // 2

    def numbers(self, n: int, low: int = -6, high: int = 6) -> list[float]:
        return [self.number(low, high) for _ in range(n)]

    def array(self, *shape: int, low: int = -3, high: int = 3) -> np.ndarray:
        return np.array(self.numbers(math.prod(shape), low, high), dtype=float).reshape(shape)


class Mistake(NamedTuple):
    """A wrong answer that learners write.

    name: a short name, which becomes `Verdict.mistake`.
    wrong: edits that turn the right answer's text into the wrong one, as `{old: new}`. Each `old`
        must stand exactly once in that text. Or a whole wrong function or class.
    words: what to tell the learner.
    """

    name: str
    wrong: Mapping[str, str] | Callable
    words: str


class Mistaken(Exception):
    """`raise Mistaken(name, words)` in an exercise's `run` names a mistake that it has seen."""

    def __str__(self) -> str:
        return str(self.args[1])


@dataclass(frozen=True, eq=False)
class Exercise:
    """One exercise. An answer is a function or a class.

    cases: the cases to try, the simplest first. Each is a tuple of arguments, or a dict of them.
    right: the right answer. It names the exercise, gives the expected results, and is what
        `solution` shows.
    mistakes: the known mistakes. The checker itself knows the slips common to all exercises.
    draw: `draw(r)` makes one random case with `r`, a `random.Random`. The same 60 are always tried.
    run: `run(answer, *arguments)` tries an answer on a case. By default it just calls it.
    accept: `accept(yours, expected, case)` judges a result, where more than one is right.
    shows: what the result of `run` is, in words, where it is not simply what the answer returns.
    may_change: the names of the lists, dicts and arrays that an answer may change in place.
    """

    cases: Iterable[tuple | Case]
    right: Callable
    mistakes: Sequence[Mistake] = ()
    _: KW_ONLY
    draw: Callable[[Draw], tuple | Case] | None = None
    run: Callable = call
    accept: Callable[[Any, Any, Case], bool] = same
    shows: str = ""
    may_change: Collection[str] = ()

    def __post_init__(self) -> None:
        if not callable(self.right) or not self.name.isidentifier():
            raise TypeError("An exercise's right answer is a function made with def, or a class.")
        if not all(isinstance(each, Mistake) for each in self.mistakes):
            raise TypeError(f"Write each mistake of {self.name} as Mistake(name, wrong, words).")
        object.__setattr__(self, "cases", list(self.cases))  # an iterator could be read only once
        if not self.cases and not self.draw:
            raise ValueError(f"{self.name} has no cases, so every answer would pass.")

    @property
    def name(self) -> str:
        """The name of the function or class that the learner writes."""
        return getattr(self.right, "__name__", "")

    def all_cases(self, random_n: int = RANDOM_CASES, seed: int = 0) -> list[Case]:
        """The listed cases and then the random ones, each with its arguments' names."""
        r = Draw(seed)
        drawn = [self.draw(r) for _ in range(random_n)] if self.draw else []
        # A `run` that ends in *arguments passes them on, so they have the answer's own names.
        takes = inspect.getfullargspec(self.run)
        names = list(inspect.signature(self.right).parameters) if takes.varargs else takes.args[1:]
        cases = []
        for case in [*self.cases, *sorted(drawn, key=lambda case: len(repr(case)))]:
            if isinstance(case, tuple) and len(case) <= len(names):
                case = dict(zip(names, case))
            if not isinstance(case, dict) or set(case) != set(names[: len(case)]):
                raise ValueError(
                    f"{case!r} is not a case of {self.name}. Give a tuple or a dict of its "
                    f"arguments: {', '.join(names)}. A tuple of one is written (x,)."
                )
            cases.append({name: case[name] for name in names[: len(case)]})
        return cases
