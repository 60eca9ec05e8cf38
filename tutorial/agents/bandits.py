"""Bandit agents. They learn each action's average reward, and take no account of the future."""

import math
from dataclasses import dataclass
from typing import Any

from ..contracts import Obs
from ..envs.checks import as_number
from .actions import argmax
from .agent import Agent, TableLearner
from .schedules import ByVisits
from .table import Table

AVERAGE = ByVisits(1)  # the step size that keeps the average of all the rewards


@dataclass(eq=False, repr=False, kw_only=True)
class EpsilonGreedy(Agent):
    """Pulls a random arm with probability epsilon, or else the best one. Settings: see `Agent`."""

    alpha: float | ByVisits = AVERAGE
    epsilon: Any = 0.1

    def update(
        self, obs: Obs, action: int, reward: float, next_obs: Obs, terminated: bool | None = None
    ) -> None:
        """Move the arm's value towards the reward."""
        self.check(obs, action, reward, terminated)
        row = self.q[obs]
        error = float(reward) - row[action]
        row[action] += self.step_size(obs, action) * error


@dataclass(eq=False, repr=False, kw_only=True)
class UCB(TableLearner):
    """Pulls the arm with the highest upper confidence bound. Other settings: see `Agent`.

    c: how much an arm's uncertainty adds to its value. A larger c explores more.
    """

    c: float = 2.0
    random_ties: bool = True
    alpha: float | ByVisits = AVERAGE

    def __post_init__(self, seed: int | None) -> None:
        super().__post_init__(seed)
        self.c = as_number("c", self.c, low=0)
        self.pulls = Table(self.no_pulls)

    def no_pulls(self, obs: Obs) -> list[float]:
        """A new row of `pulls`."""
        return [0] * self.action_n

    def choose_action(self, obs: Obs) -> int:
        """Try each arm once. Then take the highest value + c * sqrt(log(time) / pulls)."""
        row, pulls = self.q[obs], self.pulls[obs]
        log_time = math.log(sum(pulls) + 1)
        bounds = [-math.inf] * self.action_n
        for arm in self.allowed(obs):
            bonus = self.c * math.sqrt(log_time / pulls[arm]) if pulls[arm] else math.inf
            bounds[arm] = row[arm] + bonus
        return argmax(bounds, self.rng if self.random_ties else None)

    def best_action(self, obs: Obs) -> int:
        """The arm with the highest value so far."""
        return argmax(self.values(obs))

    def end_episode(self) -> None:
        """Nothing changes between episodes. It is here so that one loop suits every learner."""

    def update(
        self, obs: Obs, action: int, reward: float, next_obs: Obs, terminated: bool | None = None
    ) -> None:
        """Count the pull, and move the arm's value towards the reward."""
        self.check(obs, action, reward, terminated)
        self.pulls[obs][action] += 1
        row = self.q[obs]
        error = float(reward) - row[action]
        row[action] += self.step_size(obs, action) * error
