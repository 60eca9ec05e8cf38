"""The exercises of chapter 9."""

import math
import random
from collections.abc import Iterator
from itertools import product

import numpy as np

from .exercise import Case, Exercise


def score_lists() -> Iterator[Case]:
    yield {"a": [4, 6], "b": [1, 1]}
    yield {"a": [7, 13], "b": [0, 8]}
    rng = random.Random(9)
    for a_n, b_n in product((2, 3, 5, 8), repeat=2):
        yield {"a": rng.sample(range(20), a_n), "b": rng.sample(range(20), b_n)}


def error(scores: list, ddof: int = 1) -> float:
    return float(np.std(scores, ddof=ddof)) / math.sqrt(len(scores))


def around_gap(a: list, b: list, margin: float) -> tuple[float, float]:
    gap = float(np.mean(a) - np.mean(b))
    return gap - margin, gap + margin


def gap_interval(a: list, b: list) -> tuple[float, float]:
    return around_gap(a, b, 2 * math.hypot(error(a), error(b)))


def adds_errors(a: list, b: list) -> tuple[float, float]:
    """the standard errors are simply added. Two lots of luck partly cancel, so that is too wide."""
    return around_gap(a, b, 2 * (error(a) + error(b)))


def uses_spread(a: list, b: list) -> tuple[float, float]:
    """this uses the spread of single scores. A mean's error shrinks as scores are added."""
    return around_gap(a, b, 2 * math.hypot(np.std(a, ddof=1), np.std(b, ddof=1)))


def divides_by_n(a: list, b: list) -> tuple[float, float]:
    """the standard deviation divides by n, as numpy does by default. A sample needs n - 1."""
    return around_gap(a, b, 2 * math.hypot(error(a, ddof=0), error(b, ddof=0)))


def one_error(a: list, b: list) -> tuple[float, float]:
    """the interval reaches only one standard error each way. It would miss one time in three."""
    return around_gap(a, b, math.hypot(error(a), error(b)))


def unsigned(a: list, b: list) -> tuple[float, float]:
    """the gap has lost its sign. It should be negative when b has the higher mean."""
    return max(gap_interval(a, b), gap_interval(b, a))


def guess_lists() -> Iterator[Case]:
    lists = [-1, 1], [0, 3, 9], [-5, -1], [2], [0, 0, 6], [0.5, -2.5, 1, 0]
    for action_n, guesses in product((2, 1, 3, 4), lists):
        yield {"guesses": guesses, "action_n": action_n}


def expected_max(guesses: list, action_n: int) -> float:
    return float(np.mean([max(row) for row in product(guesses, repeat=action_n)]))


def mean_first(guesses: list, action_n: int) -> float:
    """this is the mean guess, which has no bias. Take each row's highest before you average."""
    return float(np.mean(guesses))


def always_lucky(guesses: list, action_n: int) -> float:
    """this is the highest possible guess. In some rows no action is that lucky."""
    return max(guesses)


def miscounts(guesses: list, action_n: int) -> float:
    """the total is divided by len(guesses) * action_n. That is not the number of rows."""
    return expected_max(guesses, action_n) * len(guesses) ** (action_n - 1) / action_n


def always_two(guesses: list, action_n: int) -> float:
    """there are always two actions here. A row must hold action_n guesses."""
    return expected_max(guesses, 2)


def next_rows() -> Iterator[Case]:
    rng = random.Random(9)
    rows = [([1, 5], [3, 2])]
    rows += [(rng.sample(range(-9, 10), n), rng.sample(range(-9, 10), n)) for n in range(2, 8)]
    for i, ((picker, judge), terminated, gamma) in enumerate(
        product(rows, (False, True), (1, 0.5))
    ):
        yield dict(reward=i % 3, picker=picker, judge=judge, terminated=terminated, gamma=gamma)


def double_target(reward: float, picker: list, judge: list, ended: bool, gamma: float) -> float:
    return reward if ended else reward + gamma * judge[picker.index(max(picker))]


def picker_alone(reward: float, picker: list, judge: list, ended: bool, gamma: float) -> float:
    """the picker also values its own pick. That is plain Q-learning, with all its bias."""
    return double_target(reward, picker, picker, ended, gamma)


def judge_alone(reward: float, picker: list, judge: list, ended: bool, gamma: float) -> float:
    """the judge's highest value is used. That is still the highest of noisy guesses."""
    return double_target(reward, judge, judge, ended, gamma)


def roles_swapped(reward: float, picker: list, judge: list, ended: bool, gamma: float) -> float:
    """the two rows have swapped jobs: the judge picks, and the picker gives the value."""
    return double_target(reward, judge, picker, ended, gamma)


def adds_action(reward: float, picker: list, judge: list, ended: bool, gamma: float) -> float:
    """the number of the picked action is added, in place of what that action is worth."""
    return double_target(reward, picker, list(range(len(judge))), ended, gamma)


def past_the_end(reward: float, picker: list, judge: list, ended: bool, gamma: float) -> float:
    """it looks ahead even when the episode has ended. Nothing comes after the end."""
    return double_target(reward, picker, judge, False, gamma)


def undiscounted(reward: float, picker: list, judge: list, ended: bool, gamma: float) -> float:
    """gamma is not used. What comes after the reward must be discounted."""
    return double_target(reward, picker, judge, ended, 1)


EXERCISES = {
    "gap_interval": Exercise(
        score_lists, gap_interval, [adds_errors, uses_spread, divides_by_n, one_error, unsigned]
    ),
    "expected_max": Exercise(
        guess_lists, expected_max, [mean_first, always_lucky, miscounts, always_two]
    ),
    "double_target": Exercise(
        next_rows,
        double_target,
        [picker_alone, judge_alone, roles_swapped, adds_action, past_the_end, undiscounted],
    ),
}
