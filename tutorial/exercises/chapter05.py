"""The exercises of chapter 5: explore or exploit."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

from .exercise import Case, Exercise

Numbers = list[float]


def reward_cases() -> Iterator[Case]:
    lists = [[4], [1, 2], [2, 1], [0, 0, 8], [3, -1, 4, 1, -5]]
    for rewards, start, alpha in product(lists, (0, 5, -2), (0.5, 0.1, 1)):
        yield {"start": start, "rewards": rewards, "alpha": alpha}


def fading_average(start: float, rewards: Numbers, alpha: float) -> float:
    for reward in rewards:
        start += alpha * (reward - start)
    return start


def adds_rewards(start: float, rewards: Numbers, alpha: float) -> float:
    """Your estimate only piles up rewards. Move it by a part of the gap to the reward."""
    return start + alpha * sum(rewards)


def returns_early(start: float, rewards: Numbers, alpha: float) -> float:
    """You learn only from the first reward. Is your `return` inside the loop?"""
    return fading_average(start, rewards[:1], alpha)


def restarts(start: float, rewards: Numbers, alpha: float) -> float:
    """Each of your updates begins again from `start`. It should build on the update before."""
    return fading_average(start, rewards[-1:], alpha)


def starts_at_zero(start: float, rewards: Numbers, alpha: float) -> float:
    """Your estimate begins at 0, so the optimistic start is lost."""
    return fading_average(0, rewards, alpha)


def alpha_backwards(start: float, rewards: Numbers, alpha: float) -> float:
    """You keep a fraction alpha of the old estimate. Alpha is the share of the new reward."""
    return fading_average(start, rewards, 1 - alpha)


def moves_away(start: float, rewards: Numbers, alpha: float) -> float:
    """Your estimate moves away from each reward. Check the order of your subtraction."""
    return fading_average(start, rewards, -alpha)


def chance_cases() -> Iterator[Case]:
    lists = [1, 0], [0, 1], [0, 0], [-3, -1, -2], [1, 3, 3, 0], [2, 0.5, 2, 2, -1]
    for estimates, epsilon in product(lists, (0.2, 0, 0.5, 1)):
        yield {"estimates": estimates, "epsilon": epsilon}


def pull_chances(estimates: Numbers, epsilon: float) -> Numbers:
    best = max(estimates)
    share = (1 - epsilon) / estimates.count(best)
    return [epsilon / len(estimates) + share * (value == best) for value in estimates]


def first_of_a_tie(estimates: Numbers, epsilon: float) -> Numbers:
    """This is the tie bug: of several best arms, only the first is ever exploited."""
    first = estimates.index(max(estimates))
    return pull_chances([arm == first for arm in range(len(estimates))], epsilon)


def ties_not_shared(estimates: Numbers, epsilon: float) -> Numbers:
    """Each tied arm gets the whole chance of exploiting, so your list sums to more than 1."""
    return [epsilon / len(estimates) + (1 - epsilon) * (v == max(estimates)) for v in estimates]


def best_never_explored(estimates: Numbers, epsilon: float) -> Numbers:
    """Your best arms are pulled only when exploiting. A random pull can hit them too."""
    return [
        (1 - epsilon) * p if p else epsilon / len(estimates) for p in pull_chances(estimates, 0)
    ]


def to_two_places(yours: Numbers, expected: Numbers, case: Case) -> bool:
    """Rounded chances are right too."""
    return all(abs(a - b) < 0.006 for a, b in zip(yours, expected, strict=True))


def regret_cases() -> Iterator[Case]:
    for means, pulls in product(([1, 3], [3, 1], [-1, -4], [2, 2]), ([1, 0], [2, 5], [0, 0])):
        yield {"means": means, "pulls": pulls}
    for three, pulls in product(([1, 2, 1.5], [0.5, -1, 0]), ([10, 85, 4], [7, 0, 3])):
        yield {"means": three, "pulls": pulls}


def total_regret(means: Numbers, pulls: Numbers) -> float:
    return sum(n * (max(means) - mean) for mean, n in zip(means, pulls))


def each_arm_once(means: Numbers, pulls: Numbers) -> float:
    """You count each arm once. Every pull of a worse arm adds to the regret."""
    return total_regret(means, [1] * len(means))


def negative_regret(means: Numbers, pulls: Numbers) -> float:
    """Your sign is reversed. Regret is a loss, counted as 0 or more."""
    return -total_regret(means, pulls)


def counts_wrong_pulls(means: Numbers, pulls: Numbers) -> float:
    """You count the pulls of worse arms. Regret also depends on how much worse they are."""
    return sum(n for mean, n in zip(means, pulls) if mean < max(means))


def bound_cases() -> Iterator[Case]:
    for size in (2, 3):
        guesses: list[Numbers] = [[0, 3, 1], [2, 1, 1.5], [1, 1, -1], [1, 2, 1.5], [-2, -3.5, -1.9]]
        counts = [4, 4, 4], [10, 85, 4], [50, 1, 200], [300, 200, 1]
        for estimates, pulls, c in product(guesses, counts, (1, 2, 0.5)):
            t = sum(pulls[:size]) + 1
            yield {"estimates": estimates[:size], "pulls": pulls[:size], "t": t, "c": c}


def bounds(estimates: Numbers, pulls: Numbers, t: int, c: float) -> Numbers:
    """The upper bounds, or with a negative c the lower ones."""
    return [value + c * math.sqrt(math.log(t) / n) for value, n in zip(estimates, pulls)]


def reaching(values: Numbers, bar: float) -> list[int]:
    return [arm for arm, value in enumerate(values) if value >= bar]


def plausible_arms(estimates: Numbers, pulls: Numbers, t: int, c: float) -> list[int]:
    return reaching(bounds(estimates, pulls, t, c), max(bounds(estimates, pulls, t, -c)))


def trusts_the_leader(estimates: Numbers, pulls: Numbers, t: int, c: float) -> list[int]:
    """You compare with the highest estimate, as if it were certain. It could be too high."""
    return reaching(bounds(estimates, pulls, t, c), max(estimates))


def asks_only_the_leader(estimates: Numbers, pulls: Numbers, t: int, c: float) -> list[int]:
    """You compare only with the arm that looks best. Another may have a higher lower bound."""
    leader = estimates.index(max(estimates))
    return reaching(bounds(estimates, pulls, t, c), bounds(estimates, pulls, t, -c)[leader])


def returns_the_dropped(estimates: Numbers, pulls: Numbers, t: int, c: float) -> list[int]:
    """These are the arms that we can drop. Return the ones that stay."""
    return [arm for arm in range(len(pulls)) if arm not in plausible_arms(estimates, pulls, t, c)]


def lowest_bar(estimates: Numbers, pulls: Numbers, t: int, c: float) -> list[int]:
    """You never drop an arm. It takes only one other arm that is surely better."""
    return list(range(len(estimates)))


def in_any_order(answer: Any, *arguments: Any) -> Any:
    arms = answer(*arguments)
    return sorted(arms) if hasattr(arms, "__iter__") else arms


EXERCISES = {
    "fading_average": Exercise(
        reward_cases,
        fading_average,
        [adds_rewards, returns_early, restarts, starts_at_zero, alpha_backwards, moves_away],
    ),
    "pull_chances": Exercise(
        chance_cases,
        pull_chances,
        [first_of_a_tie, ties_not_shared, best_never_explored],
        accept=to_two_places,
    ),
    "total_regret": Exercise(
        regret_cases, total_regret, [each_arm_once, negative_regret, counts_wrong_pulls]
    ),
    "plausible_arms": Exercise(
        bound_cases,
        plausible_arms,
        [trusts_the_leader, asks_only_the_leader, returns_the_dropped, lowest_bar],
        run=in_any_order,
    ),
}
