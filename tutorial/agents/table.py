"""The table in which an agent keeps what it has learned."""

from collections.abc import Hashable
from typing import Any

from numpy import generic, ndarray  # np.ndarray would be looked up again at every step

from .schedules import ByVisits


def as_state(obs: Any) -> Hashable:
    """Turn an observation into a dictionary key: an array or a list becomes a tuple."""
    if isinstance(obs, (int, str)):
        return obs
    if isinstance(obs, (ndarray, generic)):
        if obs.ndim == 1 and obs.dtype.kind == "i":  # the usual array needs no closer look
            return tuple(obs.tolist())
        return as_state(obs.tolist())
    if isinstance(obs, (tuple, list)):
        if len(obs) == 2 and isinstance(obs[1], dict):
            raise TypeError(
                "This is the (observation, info) pair from reset, not an observation. "
                "Unpack it: obs, info = env.reset()"
            )
        return tuple([as_state(part) for part in obs])
    if isinstance(obs, float):
        if obs.is_integer():
            return int(obs)
        raise ValueError(
            f"The observation holds {obs}, a continuous value, and a table cannot have a row for "
            "each. Try binning: sort each number into a few bins, for example with np.digitize."
        )
    if obs is None or not isinstance(obs, Hashable):
        raise TypeError(f"{obs!r} is not an observation. Use an int, a tuple or an integer array.")
    return obs


class Table:
    """One row of values for each state seen so far, with one value for each action."""

    def __init__(self, width: int, initial_value: float) -> None:
        self.blank_row = [initial_value] * width
        self.rows: dict[Hashable, list[float]] = {}
        self.visits: dict[tuple[Hashable, int], int] = {}

    def row(self, obs: Any) -> list[float]:
        """The row for an observation. A new state gets a new row."""
        if type(obs) is ndarray:  # an array cannot be a key
            obs = as_state(obs)
        try:
            return self.rows[obs]
        except (KeyError, TypeError):  # a new state, or something else that cannot be a key
            return self.rows.setdefault(as_state(obs), self.blank_row.copy())

    def nudge(self, obs: Any, action: int, target: float, alpha: float | ByVisits) -> None:
        """Move one value a fraction `alpha` of the way towards `target`. All learning is this."""
        if isinstance(alpha, ByVisits):
            obs = as_state(obs)
            self.visits[obs, action] = visits = self.visits.get((obs, action), 0) + 1
            alpha = 1 / visits**alpha.power
        row = self.row(obs)
        error = float(target) - row[action]
        row[action] += alpha * error
