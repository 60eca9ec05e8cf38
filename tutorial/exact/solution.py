"""The value of every state, and the actions that are best given those values."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any

import numpy as np

from ..agents.table import as_state
from .endings import towards_an_end
from .model import Model


def rounding(values: np.ndarray) -> float:
    """Differences smaller than this may be only the computer's rounding."""
    return 1e-13 * float(abs(values).max())


def best_of(q: np.ndarray) -> np.ndarray:
    """Which entries of a table `[action, state]` tie for the best in their state."""
    best = q.max(axis=0)
    return q >= best - np.minimum(1e-9, 1e-7 * abs(best)) - 2 * rounding(best)


class Solution:
    """Ask it about any observation. A state where the episode has ended is worth 0."""

    solve_from: Callable[[Any], "Solution"] | None = None  # for states that the start never reaches

    def __init__(self, model: Model, gamma: float, values: np.ndarray) -> None:
        self.model, self.gamma, self.array, self.action_n = model, gamma, values, model.action_n

    @property
    def states(self) -> list[Hashable]:
        """Every state in which the agent can come to act, nearest to the start first."""
        return list(self.model.index)

    @property
    def start_value(self) -> float:
        return self.model.at_start(self.array)

    def value(self, obs: Any) -> float:
        solution, state = self.find(obs)
        return 0.0 if state is None else solution.array.item(state)

    def values(self, obs: Any) -> list[float]:
        """The value of each action: its reward, and then the value of where it leads."""
        solution, state = self.find(obs)
        return [0.0] * self.action_n if state is None else solution.q[:, state].tolist()

    def best_actions(self, obs: Any) -> list[int]:
        """All the actions that tie for the best. There are none once the episode has ended."""
        solution, state = self.find(obs)
        return [] if state is None else solution.best[:, state].nonzero()[0].tolist()

    def best_action(self, obs: Any) -> int:
        """One best action. Of several, it takes one that heads for an end, so it never dawdles."""
        solution, state = self.find(obs)
        return 0 if state is None else solution.actions[state]

    @cached_property
    def q(self) -> np.ndarray:
        return self.model.look_ahead(self.array, self.gamma)

    @cached_property
    def best(self) -> np.ndarray:
        return best_of(self.q)

    @cached_property
    def actions(self) -> list[int]:
        onwards = towards_an_end(self.model, self.best)
        return np.where(onwards >= 0, onwards, self.best.argmax(axis=0)).tolist()

    def find(self, obs: Any) -> tuple["Solution", int | None]:
        """The solution that covers a state, and the state's number there, or None at an end."""
        state = as_state(obs)
        if obs in self:
            return self, self.model.index.get(state)
        if self.solve_from is None:
            raise ValueError(f"State {state} cannot be reached from the start. Use one of .states.")
        return self.solve_from(obs).find(obs)

    def __contains__(self, obs: Any) -> bool:
        state = as_state(obs)
        return state in self.model.index or state in self.model.end_states

    def __repr__(self) -> str:
        return (
            f"Values of {self.model.size:,} states at gamma {self.gamma:g}. "
            f"The start is worth {self.start_value:.6g}."
        )
