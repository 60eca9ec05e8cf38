"""Solutions to the exercises of chapter 9, Luck and bias."""

from itertools import product
from math import sqrt
from statistics import mean, stdev


def gap_interval(a: list[float], b: list[float]) -> tuple[float, float]:
    """A rough 95% interval, (low, high), for the mean of a minus the mean of b."""
    error_a = stdev(a) / sqrt(len(a))  # stdev divides by n - 1, like np.std(a, ddof=1)
    error_b = stdev(b) / sqrt(len(b))
    error = sqrt(error_a**2 + error_b**2)  # independent errors add as squares
    gap = mean(a) - mean(b)
    return gap - 2 * error, gap + 2 * error


def expected_max(guesses: list[float], action_n: int) -> float:
    """The exact average of the highest of `action_n` guesses."""
    rows = product(guesses, repeat=action_n)  # every possible row, all equally likely
    return mean(max(row) for row in rows)


def double_target(
    reward: float, picker: list[float], judge: list[float], terminated: bool, gamma: float
) -> float:
    """Double Q-learning's target for one step."""
    if terminated:
        return reward
    action = picker.index(max(picker))
    return reward + gamma * judge[action]  # the judge's luck played no part in the pick
