"""An axis turns numbers into pixels, and chooses round numbers to mark."""

import math
from typing import TypeVar

import numpy as np

Values = TypeVar("Values", float, np.ndarray)  # one number, or many


def round_step(least: float) -> float:
    """The first of ... 0.5, 1, 2, 5, 10, 20 ... that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


class Axis:
    """Spreads the numbers from `low` to `high` over the pixels from `start` to `end`."""

    def __init__(self, low: float, high: float, start: int, end: int, log: bool = False) -> None:
        if math.isclose(low, high):  # a single value still needs some room
            room = abs(low) / 10 or 1
            low, high = low - room, high + room
        self.low, self.high, self.start, self.end, self.log = low, high, start, end, log

    def pixels(self, values: Values) -> Values:
        scale = np.log if self.log else np.asarray
        share = (scale(values) - scale(self.low)) / (scale(self.high) - scale(self.low))
        return self.start + np.clip(share, -50, 50) * (self.end - self.start)

    def ticks(self, whole: bool = False) -> dict[float, str]:
        """Up to nine round numbers on the axis, each with its label."""
        if self.log and self.high > 8 * self.low:
            powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
            factors = (1, 2, 5) if self.high <= 500 * self.low else (1,)
            marks = [f * 10.0**power for power in powers[:: len(powers) // 9 + 1] for f in factors]
        else:
            step = max(round_step((self.high - self.low) / 8), 1 if whole else 0)
            counts = range(math.floor(self.low / step), math.ceil(self.high / step) + 1)
            marks = [count * step for count in counts]
        slack = 0 if self.log else 1e-9 * (self.high - self.low)  # for rounding errors
        return {m: f"{m:,.10g}" for m in marks if self.low - slack <= m <= self.high + slack}
