"""The memory of learners that wait for several rewards before they learn from a step."""

from collections import deque
from collections.abc import Hashable
from typing import Any

from .agent import Agent
from .table import as_state


class WaitingAgent(Agent):
    """Holds steps in `waiting`, oldest first, until it learns from them.

    An episode that was cut off has not ended. So the agent's own estimate of the state where it
    stopped stands in for the rewards that it did not see.
    """

    def __init__(self, action_space: Any, **settings: Any) -> None:
        super().__init__(action_space, **settings)
        self.waiting: deque[tuple[Hashable, int, float]] = deque()  # state, action, reward
        self.last_state: Hashable = None

    def hold(self, obs: Any, action: int, reward: float, next_obs: Any) -> None:
        state, next_state = as_state(obs), as_state(next_obs)
        if state != self.last_state:  # a new episode has begun, with no call to end_episode
            self.cut_off()
        self.last_state = next_state
        self.waiting.append((state, action, reward))

    def learn_from_oldest(self, future: float) -> None:
        """Learn from the oldest step. Its target is the rewards since then, and then `future`."""
        target = future
        for _, _, reward in reversed(self.waiting):
            target = reward + self.gamma * target
        state, action, _ = self.waiting.popleft()
        self.q.nudge(state, action, target, self.alpha)

    def learn_from_all(self, future: float) -> None:
        """Learn from every waiting step. Going backwards, each return builds on the one after."""
        steps, self.waiting = self.waiting, deque()
        target = future
        for state, action, reward in reversed(steps):
            target = reward + self.gamma * target
            self.q.nudge(state, action, target, self.alpha)

    def cut_off(self) -> None:
        if self.waiting:
            self.learn_from_all(future=self.expected_value(self.last_state))

    def end_episode(self) -> None:
        self.cut_off()
        super().end_episode()
