"""Learners that use more real rewards, and less of their own guess."""

from typing import Any

from ..envs.checks import as_count
from .sarsa import Sarsa
from .waiting import WaitingAgent


class NStepSarsa(WaitingAgent, Sarsa):
    """Sarsa that waits for `n` real rewards before it looks ahead. With n = 1 it is Sarsa.

    In a cut-off episode, the steps still waiting look ahead from where it stopped.
    """

    def __init__(self, action_space: Any, *, n: int = 4, alpha: Any = 0.1, **settings: Any) -> None:
        super().__init__(action_space, alpha=alpha, **settings)
        self.n = as_count("n", n)

    def update(
        self, obs: Any, action: int, reward: float, next_obs: Any, terminated: bool | None = None
    ) -> None:
        self.hold(obs, self.checked(action, reward, terminated), reward, next_obs)
        if terminated:
            self.learn_from_all(future=0.0)
        elif len(self.waiting) == self.n:
            self.learn_from_oldest(future=self.pick_next(next_obs))


class MonteCarlo(WaitingAgent):
    """Waits for the end, then moves the value of every step towards the return that followed it.

    A cut-off episode has no final return, so it looks ahead once, from where it stopped.
    """

    def __init__(self, action_space: Any, *, alpha: Any = 0.02, **settings: Any) -> None:
        super().__init__(action_space, alpha=alpha, **settings)

    def update(
        self, obs: Any, action: int, reward: float, next_obs: Any, terminated: bool | None = None
    ) -> None:
        self.hold(obs, self.checked(action, reward, terminated), reward, next_obs)
        if terminated:
            self.learn_from_all(future=0.0)
