"""The exact return of a traffic light that runs on a timer.

A timer reads a clock, which is not in the observation. Put the clock into the state, and the
timer becomes an ordinary policy in a slightly larger world.
"""

from functools import cache
from typing import Any

import numpy as np

from ..envs import TwoPhaseIntersection
from ..envs.checks import as_count
from ..envs.core import Outcome
from ..envs.intersection import KEEP, SWITCH
from .answers import expected_return
from .rules import bare_world


def timer_return(env: Any, green: tuple[int, int], *, steps: int = 100) -> float:
    """Road 0 has green for `green[0]` steps, then road 1 for `green[1]`, and so on.

    With `green=(10, 5)` the light switches on steps 10, 15, 25, 30, ..., counting from 1.
    """
    world = bare_world(env)
    if not isinstance(world, TwoPhaseIntersection) or np.shape(green) != (2,):
        raise TypeError("Use it as in timer_return(TwoPhaseIntersection(), green=(10, 5)).")
    first, second = (as_count("A time in green", time) for time in green)

    def timer(obs: tuple) -> int:
        _, _, phase, clock = obs
        return KEEP if phase == (0 if clock < first else 1) else SWITCH

    return expected_return(WithClock(world, first + second), timer, steps=steps)


class WithClock:
    """The rules of the intersection, with a clock: the number of the step, modulo `period`."""

    def __init__(self, world: TwoPhaseIntersection, period: int) -> None:
        self.period, self.action_space = period, world.action_space
        self.rules = cache(world.outcomes)  # they are the same at every time on the clock

    def starts(self) -> list[tuple[float, tuple]]:
        return [(1.0, (0, 0, 0, 1))]

    def outcomes(self, obs: tuple, action: int) -> list[Outcome]:
        clock = (obs[-1] + 1) % self.period
        listed = self.rules(obs[:-1], action)
        return [(p, (*after.tolist(), clock), reward, end) for p, after, reward, end in listed]
