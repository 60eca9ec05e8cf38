"""Sarsa(lambda) with linear values: each value is a weighted sum of features."""

from functools import cached_property

import numpy as np

from ..agents.actions import epsilon_greedy
from ..agents.schedules import Decay
from ..contracts import LegalActions, Obs
from ..envs.checks import as_number
from .approximator import ValueApproximator, draw, not_built
from .features import Features
from .linear_decay import Schedule
from .network import Array

EXPLORE_A_LITTLE = Decay(0.1, 0.0, 0.98)


def replacing_traces(traces: Array, x: Array, action: int, decay: float) -> Array:
    """Every trace fades. Then the action's traces are set again where a feature is not 0."""
    traces = decay * traces
    traces[action] = np.where(x != 0, x, traces[action])
    return traces


class SarsaLambda(ValueApproximator):
    """Linear Sarsa with replacing traces, which share each TD error with the recent steps.

    features: a function from an observation to numbers, such as `Tiles` or `OneHot`.
    alpha: the step size. It is divided by `x @ x`, which for `Tiles` is the number of tilings.
    gamma: the discount, from 0 to 1.
    lam: lambda, from 0 to 1. The higher it is, the further back an error reaches.
    epsilon: the probability of a random action, or a `Decay` or a `LinearDecay` that lowers it.
    legal_actions: a function from an observation to the actions allowed there.
    seed: makes the choices repeatable.

    `weights` and `traces` have a row for each action and a column for each feature.
    """

    dtype = np.float64
    next_traces = staticmethod(replacing_traces)
    weights: cached_property[Array] = cached_property(not_built)  # until `build` sets them

    def __init__(
        self,
        action_space: object,
        *,
        features: Features,
        alpha: float = 0.5,
        gamma: float = 0.99,
        lam: float = 0.9,
        epsilon: Schedule = EXPLORE_A_LITTLE,
        legal_actions: LegalActions | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(action_space, features, gamma, legal_actions, seed)
        self.alpha, self.lam = as_number("alpha", alpha, 0, 1), as_number("lam", lam, 0, 1)
        self.epsilon = epsilon
        self.next_action: int | None = None

    def build(self, input_n: int) -> list[Array]:
        self.weights = np.zeros((self.action_n, input_n))
        self.traces: Array = np.zeros_like(self.weights)
        return []

    def values(self, obs: Obs) -> list[float]:
        x = self.inputs(obs)
        return (self.weights @ x + self.mask(obs)).tolist()

    def choose_action(self, obs: Obs) -> int:
        """The action that the last update counted on, or else an epsilon-greedy one."""
        action, self.next_action = self.next_action, None
        return draw(self.probabilities(obs), self.rng) if action is None else action

    def update(self, obs: Obs, action: int, reward: float, next_obs: Obs, terminated: bool) -> None:
        """Move each weight by the TD error times its trace."""
        x = self.inputs(obs)
        action, reward = self.count_step(obs, action, reward)
        target = reward
        if not terminated:
            next_values = self.values(next_obs)
            self.next_action = draw(epsilon_greedy(next_values, self.epsilon), self.rng)
            target += self.gamma * next_values[self.next_action]
        td_error = target - self.weights[action] @ x
        self.check_size(td_error)
        self.traces = self.next_traces(self.traces, x, action, self.gamma * self.lam)
        self.weights += self.alpha / max(x @ x, 1) * td_error * self.traces
        if terminated:
            self.forget_episode()

    def end_episode(self) -> None:
        super().end_episode()
        self.forget_episode()

    def forget_episode(self) -> None:
        self.next_action = None
        if self.input_n is not None:
            self.traces = np.zeros_like(self.weights)
