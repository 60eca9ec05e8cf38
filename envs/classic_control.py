"""Two worlds whose observations are real numbers, too many for a table.

From the same seed and actions they run exactly as Gymnasium's CartPole-v1 and MountainCar-v0 do.
Neither has a time limit of its own.
"""

import math
from collections.abc import Sequence

import numpy as np

from .built_in import BuiltIn
from .core import Step, replaceable
from .spaces import Box


class Physical(BuiltIn):
    """Keeps its `state` as Python floats, which are quick and precise, and shows it as float32."""

    state: tuple[float, ...]

    @property
    def obs(self) -> np.ndarray:
        return np.array(self.state, np.float32)

    @obs.setter
    def obs(self, numbers: Sequence[float]) -> None:
        self.state = tuple(map(float, numbers))

    def finish(self, state: tuple[float, ...], reward: float, terminated: bool) -> Step:
        """Keep the new state, and return what `step` returns."""
        self.state, self.ended = state, terminated
        self.redraw()
        return np.array(state, np.float32), reward, terminated, False, {}


class CartPole(Physical):
    """Keep a pole upright on a cart, by pushing the cart left (0) or right (1).

    The observation is `[position, velocity, angle, angular velocity]`. Each step pays 1. The
    episode ends when the pole leans more than 12 degrees, or the cart is 2.4 from the middle.
    Gymnasium's version is `TimeLimit(CartPole(), 500)`.
    """

    metadata = BuiltIn.metadata | {"render_fps": 50}
    start = (0, 0, 0, 0)

    def __init__(self, *, render_mode: str | None = None) -> None:
        self.gravity, self.force, self.dt = 9.8, 10.0, 0.02  # in metres, newtons and seconds
        self.cart_mass, self.pole_mass, self.half_length = 1.0, 0.1, 0.5
        self.max_position, self.max_angle = 2.4, 12 * math.pi / 180
        high = np.array([2 * self.max_position, np.inf, 2 * self.max_angle, np.inf])
        super().__init__(2, Box(-high, high), render_mode)

    def first_obs(self) -> np.ndarray:
        return self.np_random.uniform(-0.05, 0.05, size=4)

    @replaceable
    def step(self, action: int) -> Step:
        push = self.force if self.checked(action) == 1 else -self.force
        x, velocity, angle, spin = self.state
        # numpy's, as in Gymnasium: math's can differ in the last digit, and the gap then grows.
        sin, cos, dt = float(np.sin(angle)), float(np.cos(angle)), self.dt
        mass, moment = self.cart_mass + self.pole_mass, self.pole_mass * self.half_length

        # Newton's laws for a rod on a cart, with no friction.
        drive = (push + moment * (spin * spin) * sin) / mass
        inertia = self.half_length * (4 / 3 - self.pole_mass * (cos * cos) / mass)
        angular_acceleration = (self.gravity * sin - cos * drive) / inertia
        acceleration = drive - moment * angular_acceleration * cos / mass

        x, velocity = x + dt * velocity, velocity + dt * acceleration
        angle, spin = angle + dt * spin, spin + dt * angular_acceleration
        failed = abs(x) > self.max_position or abs(angle) > self.max_angle
        return self.finish((x, velocity, angle, spin), 1.0, failed)

    def text(self) -> str:
        """The lean is drawn larger than it is, so that a few degrees show."""
        x, _, angle, _ = self.state
        cart = 30 + round(22 * clip(x / self.max_position, -1, 1))
        lean = clip(angle / self.max_angle, -1, 1)
        mark = "|" if abs(lean) < 0.25 else "/" if lean > 0 else "\\"
        pole = [" " * (cart + round(lean * height)) + mark for height in range(6, 0, -1)]
        rows = [*pole, " " * (cart - 2) + "[===]", " " * 5 + "+" + "-" * 49 + "+"]
        return "\n".join(row.ljust(61) for row in rows)


class MountainCar(Physical):
    """Drive a weak car out of a valley. It must first back up the other slope, to gain speed.

    The observation is `[position, velocity]`. The actions are 0 push left, 1 coast and 2 push
    right. Each step costs 1, until the car reaches the flag at position 0.5. This is Sutton and
    Barto's Example 10.1. Gymnasium's version is `TimeLimit(MountainCar(), 200)`.
    """

    metadata = BuiltIn.metadata | {"render_fps": 30}
    start = (-0.5, 0)

    def __init__(self, *, render_mode: str | None = None) -> None:
        self.gravity, self.force, self.max_speed = 0.0025, 0.001, 0.07
        self.min_position, self.goal_position, self.max_position = -1.2, 0.5, 0.6
        low, high = [self.min_position, -self.max_speed], [self.max_position, self.max_speed]
        super().__init__(3, Box(low, high), render_mode)

    def first_obs(self) -> tuple[float, float]:
        return self.np_random.uniform(-0.6, -0.4), 0

    @replaceable
    def step(self, action: int) -> Step:
        push = (self.checked(action) - 1) * self.force
        x, velocity = self.state
        velocity += push - self.gravity * float(np.cos(3 * x))  # the hill's height is sin(3x)
        velocity = clip(velocity, -self.max_speed, self.max_speed)
        x = clip(x + velocity, self.min_position, self.max_position)
        if x == self.min_position and velocity < 0:  # it has hit the wall on the left
            velocity = 0.0
        return self.finish((x, velocity), -1.0, x >= self.goal_position and velocity >= 0)

    def text(self) -> str:
        rows = [[" "] * 61 for _ in range(11)]
        hill = [(x, ".", 0) for x in np.linspace(self.min_position, self.max_position, 61)]
        for x, mark, above in *hill, (self.goal_position, "G", 1), (self.state[0], "A", 1):
            along = (x - self.min_position) / (self.max_position - self.min_position)
            rows[round(5.5 - 4.5 * math.sin(3 * x)) - above][round(60 * along)] = mark
        return "\n".join(map("".join, rows))


def clip(x: float, low: float, high: float) -> float:
    return x if low <= x <= high else min(max(x, low), high)
