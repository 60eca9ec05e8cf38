"""A traffic light where two roads cross: keep the queues short."""

from itertools import product
from typing import Any

import numpy as np

from .built_in import BuiltIn
from .checks import as_count, as_number
from .core import Outcome, Step, replaceable
from .spaces import MultiDiscrete

KEEP, SWITCH = 0, 1
ROADS = ("north-south", "east-west")
RUSH_HOUR: dict[str, Any] = {"arrival_rates": (0.5, 0.2), "capacity": 6, "lost_time": True}


class TwoPhaseIntersection(BuiltIn):
    """Two roads share one light. The phase says which has green: 0 north-south, 1 east-west.

    The observation is the array `[queue 0, queue 1, phase]`. Action 0 keeps the phase and
    action 1 switches it. With `lost_time`, no car leaves on a step that switches.
    `TwoPhaseIntersection(**RUSH_HOUR)` is the harder problem.
    """

    never_ends = True
    start = (0, 0, 0)

    def __init__(
        self,
        *,
        arrival_rates: tuple[float, float] = (0.5, 0.5),
        capacity: int = 4,
        lost_time: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if np.shape(arrival_rates) != (2,):
            raise ValueError("arrival_rates needs one rate for each road, such as (0.5, 0.2).")
        self.arrival_rates = tuple(as_number("arrival_rates", r, 0, 1) for r in arrival_rates)
        self.capacity, self.lost_time = as_count("capacity", capacity), lost_time
        super().__init__(2, MultiDiscrete([capacity + 1, capacity + 1, 2]), render_mode)

    @property
    def obs(self) -> np.ndarray:
        return np.array([*self.queue, self.phase], np.int64)

    @obs.setter
    def obs(self, numbers: Any) -> None:
        *self.queue, self.phase = map(int, numbers)

    def move(self, queue: Any, phase: int, action: int, arrivals: Any) -> tuple[list, int, int]:
        """The rule of the road. Returns the new queues, the new phase and the cars turned away."""
        queue, turned_away = list(queue), 0
        for road in (0, 1):
            if arrivals[road] and queue[road] < self.capacity:
                queue[road] += 1
            elif arrivals[road]:
                turned_away += 1
        if action == SWITCH:
            phase = 1 - phase
        if queue[phase] > 0 and not (action == SWITCH and self.lost_time):
            queue[phase] -= 1
        return queue, phase, turned_away

    @replaceable
    def step(self, action: int) -> Step:
        action = self.checked(action)
        chance, rates = self.np_random.random, self.arrival_rates
        arrivals = chance() < rates[0], chance() < rates[1]
        self.queue, self.phase, turned_away = self.move(self.queue, self.phase, action, arrivals)
        self.redraw()
        return self.obs, -sum(self.queue), False, False, {"turned_away": turned_away}

    def outcomes(self, obs: Any, action: int) -> list[Outcome]:
        """Everything that `action` can lead to: each road gains a car, or does not."""
        *queue, phase = map(int, obs)
        listed: list[Outcome] = []
        for arrivals in product((False, True), repeat=2):
            p, q = (rate if car else 1 - rate for car, rate in zip(arrivals, self.arrival_rates))
            after, new_phase, _ = self.move(queue, phase, action, arrivals)
            if p * q > 0:
                listed.append((p * q, np.array([*after, new_phase], np.int64), -sum(after), False))
        return listed

    def text(self) -> str:
        lines = []
        for road, name in enumerate(ROADS):
            cars = "[o]" * self.queue[road]
            light = "GREEN ->" if road == self.phase else "RED    |"
            lines.append(f"{name:<12}{cars.rjust(3 * self.capacity, '.')} {light}")
        return "\n".join(lines)
