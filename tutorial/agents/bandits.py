"""Bandit agents. They learn each action's average reward, and never look ahead."""

import math
from typing import Any

from ..envs.checks import as_number
from .agent import Agent
from .schedules import ByVisits
from .table import Table

AVERAGE = ByVisits(1)


class EpsilonGreedy(Agent):
    """Pulls a random arm with probability epsilon, and otherwise the best arm so far.

    Only the reward counts, so it does not matter whether an episode ended or was cut off.
    """

    def __init__(
        self, action_space: Any, *, alpha: Any = AVERAGE, epsilon: Any = 0.1, **settings: Any
    ) -> None:
        super().__init__(action_space, alpha=alpha, epsilon=epsilon, **settings)

    def update(
        self, obs: Any, action: int, reward: float, next_obs: Any, terminated: bool | None = None
    ) -> None:
        action = self.checked(action, reward, terminated)
        self.q.nudge(obs, action, reward, self.alpha)


class UCB(EpsilonGreedy):
    """Pulls the arm that could still be best: its average, plus `c` times the doubt about it."""

    def __init__(self, action_space: Any, *, c: float = 2.0, **settings: Any) -> None:
        super().__init__(action_space, epsilon=0.0, **settings)
        self.c = as_number("c", c, low=0)
        self.pulls = Table(self.action_n, 0)

    def choose_action(self, obs: Any) -> int:
        pulls = self.pulls.row(obs)
        log_time = math.log(sum(pulls) + 1)
        scores = [
            value + self.c * math.sqrt(log_time / n) if n else math.inf  # try each arm once
            for value, n in zip(self.q.row(obs), pulls)
        ]
        return self.argmax(scores)

    def probabilities(self, obs: Any) -> list[float]:
        raise TypeError("UCB has no fixed exploring policy. Judge best_action, or its returns.")

    def update(
        self, obs: Any, action: int, reward: float, next_obs: Any, terminated: bool | None = None
    ) -> None:
        super().update(obs, action, reward, next_obs, terminated)
        self.pulls.row(obs)[action] += 1
