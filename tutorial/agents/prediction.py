"""Prediction: follow a fixed policy, and learn what each state is worth under it."""

from typing import Any

from ..envs.checks import as_count
from .policies import Policy, as_policy, draw_action
from .table import Table
from .waiting import WaitingAgent


class Predictor(WaitingAgent):
    """Follows `policy`, or acts at random without one. Read what it learned with `value(obs)`.

    Its table has a single column, column 0: the value of the state.
    """

    def __init__(
        self,
        action_space: Any,
        *,
        policy: Policy | None = None,
        alpha: Any = 0.05,
        gamma: float = 1.0,
        initial_value: float = 0.0,
        seed: int | None = None,
    ) -> None:
        super().__init__(
            action_space, alpha=alpha, gamma=gamma, initial_value=initial_value, seed=seed
        )
        self.policy = None if policy is None else as_policy(policy, env=None)
        self.q = Table(1, self.initial_value)

    def choose_action(self, obs: Any) -> int:
        if self.policy is None:
            return int(self.rng.random() * self.action_n)
        return draw_action(self.policy(obs), self.action_n, self.rng)

    def best_action(self, obs: Any) -> int:
        raise TypeError("A predictor learns no best action. Read value(obs), or use QLearning.")

    def expected_value(self, obs: Any) -> float:
        return self.value(obs)


class MonteCarloPrediction(Predictor):
    """Waits for the end, then moves every visited state towards the return that followed it.

    A cut-off episode has no final return, so it looks ahead once, from where it stopped.
    """

    def update(
        self, obs: Any, action: int, reward: float, next_obs: Any, terminated: bool | None = None
    ) -> None:
        self.checked(action, reward, terminated)
        self.hold(obs, 0, reward, next_obs)
        if terminated:
            self.learn_from_all(future=0.0)


class TDPrediction(Predictor):
    """Waits for `n` real rewards, then looks ahead to its own estimate. n = 1 is TD(0).

    In a cut-off episode, the steps still waiting look ahead from where it stopped.
    """

    def __init__(self, action_space: Any, *, n: int = 1, **settings: Any) -> None:
        super().__init__(action_space, **settings)
        self.n = as_count("n", n)

    def update(
        self, obs: Any, action: int, reward: float, next_obs: Any, terminated: bool | None = None
    ) -> None:
        self.checked(action, reward, terminated)
        self.hold(obs, 0, reward, next_obs)
        if terminated:
            self.learn_from_all(future=0.0)
        elif len(self.waiting) == self.n:
            self.learn_from_oldest(future=self.q.row(next_obs)[0])
