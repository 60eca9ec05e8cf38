"""Solutions to the exercises of chapter 4."""

from collections.abc import Sequence
from typing import Any

KEEP, SWITCH = 0, 1
CAPACITY = 4


def average_reward(outcomes: list[tuple[float, Any, float, bool]]) -> float:
    """The expected reward of one step."""
    # The probabilities add up to 1, so there is nothing to divide by.
    return sum(probability * reward for probability, _, reward, _ in outcomes)


def slow_switch(
    queue: Sequence[int], phase: int, action: int, arrivals: Sequence[int]
) -> tuple[list[int], int]:
    """The rule of the road when no car leaves on a switch. Returns the queues and the phase."""
    after = [min(cars + new, CAPACITY) for cars, new in zip(queue, arrivals)]
    if action == SWITCH:
        phase = 1 - phase
    elif after[phase] > 0:  # the "elif" is the lost time
        after[phase] -= 1
    return after, phase


def timer_action(t: int, first: int, second: int) -> int:
    """The action at step t, if road 0 has green for `first` steps and road 1 for `second`."""
    clock = t % (first + second)  # road 0's green starts at 0, and road 1's at `first`
    return SWITCH if clock in (0, first) else KEEP
