"""Checks on what a caller passes in. Each error names the cause and the cure."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np


def as_action(action: Any, n: int) -> int:
    """Return `action` as a Python int, if it is one of the `n` actions."""
    if type(action) is int and 0 <= action < n:
        return action
    number = action.item() if isinstance(action, np.ndarray) and action.ndim == 0 else action
    whole = isinstance(number, (int, np.integer)) and not isinstance(number, bool)
    if whole and 0 <= number < n:
        return int(number)
    cure = f"Use one int from 0 to {n - 1}, such as env.action_space.sample()."
    raise (ValueError if whole else TypeError)(f"{action!r} is not an action. {cure}")


def as_count(name: str, value: Any, least: int = 1) -> int:
    """Return `value` as a Python int, if it is a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} is {value!r}. Use a whole number, {least} or more.")
    return int(value)


def as_number(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    """Return `value` as a float, if it is a finite number from `low` to `high`."""
    if not (isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high):
        raise ValueError(f"{name} is {value!r}. Use a finite number from {low:g} to {high:g}.")
    return float(value)


def count(n: int, noun: str) -> str:
    """For a message: "1 step", or "2,000 steps"."""
    return f"{n:,} {noun}{'s' * (n != 1)}"
