"""The value of every state, and the actions that are best given those values."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..agents.table import as_state
from ..contracts import Obs, State
from ..envs.checks import count
from .endings import towards_an_end
from .model import Model


def rounding(model: Model, values: np.ndarray) -> np.ndarray:
    """For each state, the error that the computer's rounding may have left in its value."""
    # With rewards of both signs, a tiny value may be what is left of two large ones.
    can_cancel = model.lowest < 0 < model.highest
    return 1e-13 * (abs(values).max(keepdims=True) if can_cancel else abs(values))


class Solution:
    """The values that the solver found. Ask it about any observation. An end is worth 0."""

    solve_from: Callable[[Obs], "Solution"] | None = None  # for states that the start never reaches

    def __init__(self, model: Model, gamma: float, values: np.ndarray) -> None:
        self.model, self.gamma, self.array, self.action_n = model, gamma, values, model.action_n

    @property
    def states(self) -> list[State]:
        """Every state in which the agent can come to act, nearest to the start first."""
        return list(self.model.index)

    @property
    def start_value(self) -> float:
        """The value of the start, or the average if there are several."""
        return self.model.at_start(self.array)

    def value(self, obs: Obs) -> float:
        """The value of one state."""
        solution, state = self.find(obs)
        return 0.0 if state is None else solution.array.item(state)

    def values(self, obs: Obs) -> list[float]:
        """The value of each action: its reward, then the value of where it leads. Illegal: -inf."""
        solution, state = self.find(obs)
        if state is None:
            return [0.0] * self.action_n
        return np.where(solution.model.legal[:, state], solution.q[:, state], -np.inf).tolist()

    def best_actions(self, obs: Obs) -> list[int]:
        """All the actions that tie for the best. There are none once the episode has ended."""
        solution, state = self.find(obs)
        return [] if state is None else solution.best[:, state].nonzero()[0].tolist()

    def best_action(self, obs: Obs) -> int:
        """One best action. Of several, it takes one that heads for an end, so it never dawdles."""
        solution, state = self.find(obs)
        return 0 if state is None else solution.actions[state]

    @cached_property
    def q(self) -> np.ndarray:
        return self.model.look_ahead(self.array, self.gamma)

    @cached_property
    def best(self) -> np.ndarray:
        """Which entries of `q` tie for the best in their state. Tiny values can still differ."""
        best = self.q.max(axis=0)
        noise = rounding(self.model, best) if self.gamma == 1 else 1e-13 * abs(best)
        return self.q >= best - np.minimum(1e-9, 1e-7 * abs(best)) - 2 * noise

    @cached_property
    def actions(self) -> list[int]:
        onwards = towards_an_end(self.model, self.best)
        return np.where(onwards >= 0, onwards, self.best.argmax(axis=0)).tolist()

    def find(self, obs: Obs) -> tuple["Solution", int | None]:
        """The solution that covers a state, and the state's number there, or None at an end."""
        state = as_state(obs)
        if obs in self:
            return self, self.model.index.get(state)
        if self.solve_from is None:
            raise ValueError(f"State {state} cannot be reached from the start. Use one of .states.")
        return self.solve_from(obs).find(obs)

    def __contains__(self, obs: Obs) -> bool:
        state = as_state(obs)
        return state in self.model.index or state in self.model.end_states

    def __repr__(self) -> str:
        return (
            f"Values of {count(self.model.size, 'state')} at gamma {self.gamma:g}. "
            f"The start is worth {self.start_value:.6g}."
        )
