"""Q-learning, and its cure for optimism about noise."""

from copy import deepcopy
from typing import Any

from .agent import Agent


class QLearning(Agent):
    """Learns the value of acting at its best from the next step on, whatever it really does.

    A cut-off episode needs nothing special: its last step looks ahead like any other.
    """

    def update(
        self, obs: Any, action: int, reward: float, next_obs: Any, terminated: bool | None = None
    ) -> None:
        action = self.checked(action, reward, terminated)
        future = 0.0 if terminated else max(self.q.row(next_obs))
        target = reward + self.gamma * future
        self.q.nudge(obs, action, target, self.alpha)


class DoubleQLearning(Agent):
    """Keeps two tables. One picks the best next action, and the other says what it is worth.

    A lucky value in one table is seldom lucky in both. The agent acts on their mean, `q`.
    A cut-off episode needs nothing special: its last step looks ahead like any other.
    """

    def __init__(self, action_space: Any, **settings: Any) -> None:
        super().__init__(action_space, **settings)
        self.q1, self.q2 = deepcopy(self.q), deepcopy(self.q)

    def update(
        self, obs: Any, action: int, reward: float, next_obs: Any, terminated: bool | None = None
    ) -> None:
        action = self.checked(action, reward, terminated)
        learner, judge = (self.q1, self.q2) if self.rng.random() < 0.5 else (self.q2, self.q1)
        future = 0.0 if terminated else judge.row(next_obs)[self.argmax(learner.row(next_obs))]
        target = reward + self.gamma * future
        learner.nudge(obs, action, target, self.alpha)
        self.q.row(obs)[action] = (learner.row(obs)[action] + judge.row(obs)[action]) / 2
