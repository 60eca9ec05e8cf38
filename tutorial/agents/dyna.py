"""Dyna: learn from each real step, then from remembered ones."""

import math
from collections.abc import Hashable
from typing import Any

from ..envs.checks import as_count, as_number
from .q_learning import QLearning
from .table import as_state

Pair = tuple[Hashable, int]  # a state and an action
Result = tuple[float, Hashable, bool]  # the reward, the next state, and whether it was the end


class DynaQ(QLearning):
    """Q-learning that also replays `planning_steps` remembered steps after each real one.

    The model keeps only the latest result of each action, so it suits worlds without chance.
    A cut-off episode needs nothing special: its last step looks ahead like any other.
    """

    def __init__(self, action_space: Any, *, planning_steps: int = 10, **settings: Any) -> None:
        super().__init__(action_space, **settings)
        self.planning_steps = as_count("planning_steps", planning_steps, least=0)
        self.model: dict[Pair, Result] = {}
        self.pairs: list[Pair] = []  # the model's keys again: a list is quick to draw from

    def update(
        self, obs: Any, action: int, reward: float, next_obs: Any, terminated: bool | None = None
    ) -> None:
        super().update(obs, action, reward, next_obs, terminated)
        self.remember((as_state(obs), int(action)), (reward, as_state(next_obs), bool(terminated)))
        for state, old_action in self.rng.choices(self.pairs, k=self.planning_steps):
            old_reward, next_state, ended = self.recall((state, old_action))
            super().update(state, old_action, old_reward, next_state, ended)

    def remember(self, pair: Pair, result: Result) -> None:
        is_new = pair not in self.model
        self.model[pair] = result
        if is_new:
            self.pairs.append(pair)

    def recall(self, pair: Pair) -> Result:
        return self.model[pair]


class DynaQPlus(DynaQ):
    """Dyna-Q that grows curious: in planning, an action long untried earns a bonus.

    The bonus is `kappa` times the square root of the steps since the action was last taken.
    Cut-off episodes are treated as in Dyna-Q.
    """

    def __init__(self, action_space: Any, *, kappa: float = 0.001, **settings: Any) -> None:
        super().__init__(action_space, **settings)
        self.kappa = as_number("kappa", kappa, low=0)
        self.time = 0
        self.last_tried: dict[Pair, int] = {}

    def remember(self, pair: Pair, result: Result) -> None:
        state = pair[0]
        if pair not in self.model:  # a new state: guess that its untried actions do nothing
            for action in range(self.action_n):
                super().remember((state, action), (0.0, state, False))
        super().remember(pair, result)
        self.time += 1
        self.last_tried[pair] = self.time

    def recall(self, pair: Pair) -> Result:
        reward, next_state, terminated = self.model[pair]
        bonus = self.kappa * math.sqrt(self.time - self.last_tried.get(pair, 0))
        return reward + bonus, next_state, terminated
