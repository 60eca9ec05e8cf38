"""Q-learning: learn the value of each action, if the best actions are taken afterwards."""

from ..contracts import Obs
from .actions import argmax
from .agent import Agent
from .table import Table


class QLearning(Agent):
    """Its target uses the best next action, whatever it really does. Settings: see `Agent`."""

    def update(
        self, obs: Obs, action: int, reward: float, next_obs: Obs, terminated: bool | None = None
    ) -> None:
        """Move one value towards the reward plus the best value in the next state."""
        self.check(obs, action, reward, terminated)
        row = self.q[obs]
        future = 0.0 if terminated else max(self.q[next_obs])
        td_error = float(reward) + self.gamma * future - row[action]
        row[action] += self.step_size(obs, action) * td_error


class DoubleQLearning(Agent):
    """Keeps two tables. One picks the best next action, and the other says what it is worth.

    A lucky value in one table is seldom lucky in both. The agent acts on their mean, `q`.
    Settings: see `Agent`.
    """

    def __post_init__(self, seed: int | None) -> None:
        super().__post_init__(seed)
        self.q1, self.q2 = Table(self.new_row), Table(self.new_row)

    def update(
        self, obs: Obs, action: int, reward: float, next_obs: Obs, terminated: bool | None = None
    ) -> None:
        """Toss a coin to choose the table that learns. The other one values the next action."""
        self.check(obs, action, reward, terminated)
        heads = self.rng.random() < 0.5
        learner, judge = (self.q1, self.q2) if heads else (self.q2, self.q1)
        row = learner[obs]
        rng = self.rng if self.random_ties else None
        future = 0.0 if terminated else judge[next_obs][argmax(learner[next_obs], rng)]
        td_error = float(reward) + self.gamma * future - row[action]
        row[action] += self.step_size((obs, heads), action) * td_error  # each table counts visits
        self.q[obs][action] = (row[action] + judge[obs][action]) / 2
