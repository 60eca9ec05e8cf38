"""The exercises of chapter 12: a whole world, a list of outcomes, and bins."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

from ..envs import Env
from ..envs.core import Outcome
from ..envs.spaces import Discrete
from .chapter11 import last_result
from .exercise import Case, Exercise, plain, same

WAIT, HEAT, POUR = 0, 1, 2


class Kettle(Env):
    coldest, hottest, sizes, warmth = 0, 5, (6, 3), 0

    def __init__(self) -> None:
        self.observation_space, self.action_space = map(Discrete, self.sizes)

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        self.warmth = 0
        return self.warmth, {}

    def step(self, action: int) -> Any:
        if action == POUR:
            return self.warmth, 10 if self.warmth == 3 else 0, True, False, {}
        change = 2 if action == HEAT else -1
        self.warmth = min(max(self.warmth + change, self.coldest), self.hottest)
        return self.warmth, -1, False, False, {}


class OneTooFew(Kettle):
    """Your observation space is one too small. Discrete(n) stops at n - 1."""

    sizes = (5, 3)


class Freezes(Kettle):
    """Your water cools below 0, which is outside the observation space."""

    coldest = -100


class BoilsOver(Kettle):
    """Your water heats past 5, which is outside the observation space."""

    hottest = 100


class StaysWarm(Kettle):
    """The water is still warm from the last episode. A reset must put everything back."""

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        return self.warmth, {}


class BareReset(Kettle):
    """Your reset returns only the observation. It must return a pair, with an info dict."""

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        return super().reset()[0]


class FourValues(Kettle):
    """Your step returns four values. It needs five, with both terminated and truncated."""

    def step(self, action: int) -> Any:
        return *super().step(action)[:3], {}


class OnlyGoodTeaEnds(Kettle):
    """Your episode ends only when the tea is good. Pouring always ends it."""

    def step(self, action: int) -> Any:
        obs, reward, *_ = super().step(action)
        return obs, reward, reward == 10, False, {}


class PourTruncates(Kettle):
    """Your pour sets truncated. It is a real end, and terminated comes first of the two flags."""

    def step(self, action: int) -> Any:
        obs, reward, terminated, truncated, info = super().step(action)
        return obs, reward, truncated, terminated, info


def make_tea(kettle: Any, calls: list) -> Any:
    env = kettle()
    if calls == ["spaces"]:
        return {"observation_space": env.observation_space, "action_space": env.action_space}
    result = last_result(env, calls)
    has_info = isinstance(result, (tuple, list)) and isinstance(result[-1], dict)
    return (*result[:-1], {}) if has_info else result  # any info is right


def kettle_cases() -> Iterator[Case]:
    yield from [{"calls": ["spaces"]}, {"calls": ["reset"]}]
    for length in range(5):
        for actions, last in product(product((HEAT, WAIT), repeat=length), (HEAT, WAIT, POUR)):
            yield {"calls": ["reset", *actions, last]}
    yield {"calls": ["reset", HEAT, POUR, "reset"]}
    yield {"calls": ["reset", HEAT, POUR, "reset", HEAT]}


def one_day(loaves: int, cost: int, most_sold: int) -> list[Outcome]:
    sales = [(p, min(customers, most_sold)) for customers, p in enumerate([0.2, 0.5, 0.3])]
    return [(p, loaves - sold, 3 * sold - cost, False) for p, sold in sales]


def stall_outcomes(stock: int, baked: int) -> list[Outcome]:
    loaves = min(stock + baked, 4)
    return one_day(loaves, baked, loaves)


def sells_from_nothing(stock: int, baked: int) -> list[Outcome]:
    """You sell loaves that you do not have, so the stock goes below 0."""
    return one_day(min(stock + baked, 4), baked, 2)


def paid_for_nothing(stock: int, baked: int) -> list[Outcome]:
    """Every customer pays you, even one who finds the shelf empty."""
    return [(p, max(left, 0), r, end) for p, left, r, end in sells_from_nothing(stock, baked)]


def bakes_for_free(stock: int, baked: int) -> list[Outcome]:
    """Baking costs nothing in your world, so the best policy would never count its loaves."""
    return stall_outcomes(stock + baked, 0)


def endless_shelf(stock: int, baked: int) -> list[Outcome]:
    """Your shelf holds more than 4 loaves in the morning."""
    return one_day(stock + baked, baked, stock + baked)


def wastes_for_free(stock: int, baked: int) -> list[Outcome]:
    """You pay only for the loaves that fit on the shelf. The wasted ones cost money too."""
    return stall_outcomes(stock, min(baked, 4 - stock))


def returns_early(stock: int, baked: int) -> list[Outcome]:
    """You list only the day with no customers. Is your return inside the loop?"""
    return stall_outcomes(stock, baked)[:1]


def merged(answer: Any, stock: int, baked: int) -> Any:
    """An answer's outcomes in a standard form, so that any way of listing them is right."""
    listed = answer(stock, baked)
    chances: dict[tuple, float] = defaultdict(float)
    try:
        for probability, left, reward, terminated in listed:
            chances[left, reward, terminated] += probability
        return [(chances[row], *row) for row in sorted(chances, reverse=True) if chances[row]]
    except (TypeError, ValueError):  # not a list of outcomes, so show it as it is
        return listed


def stall_cases() -> Iterator[Case]:
    for baked, stock in product(range(4), (2, 1, 0, 3, 4)):
        yield {"stock": stock, "baked": baked}


def to_bin(x: float, low: float, high: float, bins: int) -> int:
    return min(max(unclipped(x, low, high, bins), 0), bins - 1)


def unclipped(x: float, low: float, high: float, bins: int) -> int:
    """Some numbers land in a bin that does not exist. Think about both ends of the range."""
    return math.floor((x - low) / (high - low) * bins)


def truncates(x: float, low: float, high: float, bins: int) -> int:
    """Numbers at or past the ends of the range get bins of their own. Use the nearest real bin."""
    return int((x - low) / (high - low) * bins)


def one_bin_too_many(x: float, low: float, high: float, bins: int) -> int:
    """The top of the range gets a bin that does not exist. The bins count from 0."""
    return unclipped(min(max(x, low), high), low, high, bins)


def below_zero(x: float, low: float, high: float, bins: int) -> int:
    """A number below the range gets a negative bin. It belongs in the nearest real one."""
    return min(truncates(x, low, high, bins), bins - 1)


def a_float(x: float, low: float, high: float, bins: int) -> float:
    """Your bin is right, but it is a float, and an observation must be an int."""
    return float(to_bin(x, low, high, bins))


def counts_from_one(x: float, low: float, high: float, bins: int) -> int:
    """Your first bin is number 1, and it must be 0. With np.digitize, give only inner edges."""
    return min(max(unclipped(x, low, high, bins) + 1, 0), bins + 1)


def rounds(x: float, low: float, high: float, bins: int) -> int:
    """You round to the nearest edge, so the upper half of each bin lands in the next one."""
    return min(max(round((x - low) / (high - low) * bins), 0), bins - 1)


def starts_at_zero(x: float, low: float, high: float, bins: int) -> int:
    """Your bins start at 0, but they must start at low."""
    return to_bin(x, 0, high - low, bins)


def bin_cases() -> Iterator[Case]:
    # These numbers are exact in binary, so rounding cannot move one across an edge.
    for low, high, bins in [(0, 8, 4), (-1, 1, 2), (10, 14, 8), (0, 1, 1)]:
        for sixteenths in (1, 3, 7, 9, 13, 15, 0, 8, 16, 24, -1, -12):
            yield {
                "x": low + (high - low) * sixteenths / 16,
                "low": low,
                "high": high,
                "bins": bins,
            }


EXERCISES = {
    "Kettle": Exercise(
        kettle_cases,
        Kettle,
        [OneTooFew, Freezes, BoilsOver, StaysWarm, BareReset, FourValues]
        + [OnlyGoodTeaEnds, PourTruncates],
        run=make_tea,
        shows="A number in calls is a step with that action. The last call gives:",
    ),
    "stall_outcomes": Exercise(
        stall_cases,
        stall_outcomes,
        [sells_from_nothing, paid_for_nothing, bakes_for_free, endless_shelf, wastes_for_free]
        + [returns_early],
        run=merged,
        shows="The outcomes, sorted, with equal ones added together:",
    ),
    "to_bin": Exercise(
        bin_cases,
        to_bin,
        [unclipped, truncates, one_bin_too_many, counts_from_one, rounds, starts_at_zero]
        + [below_zero, a_float],
        accept=lambda yours, right, case: isinstance(plain(yours), int) and same(yours, right),
    ),
}
