"""What the learners without a table share: reading observations, seeds, and checks."""

import math
import random
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import NoReturn

import numpy as np

from ..agents.actions import count_actions, epsilon_greedy, legal_at
from ..contracts import LegalActions, Obs
from ..envs.checks import as_action, as_count, as_number
from .features import Features
from .linear_decay import Schedule, as_schedule, scheduled
from .network import Array


class Approximator:
    """A learner that computes its answers from weights. A subclass writes `build` and `update`."""

    dtype: type = np.float32

    def __init__(
        self,
        action_space: object,
        features: Features | None,
        gamma: float,
        legal_actions: LegalActions | None,
        seed: int | None,
    ) -> None:
        if isinstance(features, type) or not (features is None or callable(features)):
            cure = "Pass a function of an observation, such as OneHot(env.observation_space)."
            raise TypeError(f"features is {features!r:.60}. {cure}")
        self.action_n = count_actions(action_space)
        self.all_legal: Array = np.zeros(self.action_n, self.dtype)
        self.features, self.legal_actions = features, legal_actions
        self.gamma = as_number("gamma", gamma, 0, 1)
        self.steps, self.episodes, self.largest_reward = 0, 0, 1.0
        self.first_weights: list[tuple[Array, Array]] = []  # each array, and a copy of it as drawn
        self.input_n: int | None = None
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        """Make what follows repeatable. The weights are drawn again only if none has changed."""
        self.rng = random.Random(seed if seed is None else as_count("seed", seed, least=0))
        self.array_rng = np.random.default_rng(self.rng.getrandbits(64))  # for weights and batches
        if self.has_first_weights():
            self.first_weights, self.input_n = [], None

    def has_first_weights(self) -> bool:
        """Whether it drew weights at random, and they are still as they were drawn."""
        unchanged = [np.array_equal(now, first) for now, first in self.first_weights]
        return bool(unchanged) and all(unchanged)

    def build(self, input_n: int) -> list[Array]:
        """Make the weights, at the first observation. Return those that were drawn at random."""
        raise NotImplementedError

    def count_step(self, obs: Obs, action: int, reward: float) -> tuple[int, float]:
        """Count a step. Return its action and reward as plain numbers, if they can be used."""
        action = as_action(action, self.action_n)
        if self.legal_actions and action not in self.allowed(obs):
            raise ValueError(f"{action!r} is not an action here. Use one of {self.allowed(obs)}.")
        if not math.isfinite(reward):
            raise ValueError(f"The reward is {reward}. Make the world return a finite number.")
        self.largest_reward = max(self.largest_reward, abs(float(reward)))
        self.steps += 1
        return action, float(reward)

    def end_episode(self) -> None:
        """Call this after each episode, however it ended."""
        self.episodes += 1

    def inputs(self, obs: Obs) -> Array:
        """The features of an observation, as a flat array."""
        if self.features is None and not isinstance(obs, np.ndarray) and names_a_state(obs):
            raise TypeError(
                f"The observation {obs!r:.60} names a state, and a network needs measurements. "
                "Pass features=OneHot(env.observation_space), or a function of your own. "
                "To use whole numbers as they are, pass features=np.array."
            )
        x = np.asarray(obs if self.features is None else self.features(obs), float).ravel()
        if not x.dot(x) < 1e18:
            raise ValueError(f"{obs!r:.60} gives the inputs {x}. Use finite numbers, best near 1.")
        if self.input_n is None:
            self.first_weights = [(weights, weights.copy()) for weights in self.build(len(x))]
            self.input_n = len(x)
        if len(x) != self.input_n:
            raise ValueError(
                f"This {type(self).__name__} has {self.input_n} inputs, and {obs!r:.60} gives "
                f"{len(x)}. Build a new learner for each world, and keep features the same length."
            )
        return x.astype(self.dtype)

    def allowed(self, obs: Obs) -> Sequence[int]:
        """The legal actions."""
        if self.legal_actions is None:
            return range(self.action_n)
        if not (legal := legal_at(obs, self.legal_actions, self.action_n)):
            raise ValueError(f"No action is legal in {obs!r}. Make the episode end there.")
        return legal

    def mask(self, obs: Obs) -> Array:
        """0 for each legal action and -inf for the others, to add to values or preferences."""
        if self.legal_actions is None:
            return self.all_legal
        mask = np.full_like(self.all_legal, -np.inf)
        mask[self.allowed(obs)] = 0
        return mask

    def check_size(self, value: float) -> None:
        """Stop if a value is far beyond anything that the rewards could add up to."""
        if not abs(value) < 1e6 * self.largest_reward:
            cure = "Start again with a lower alpha, learning_rate or gamma, or features near 1."
            raise ValueError(f"A value has reached {value:.3g}, so learning has diverged. {cure}")


def draw(probabilities: list[float], rng: random.Random) -> int:
    """An action, drawn with these probabilities."""
    totals = list(accumulate(probabilities))
    return bisect(totals, rng.random() * totals[-1])


def not_built(agent: Approximator) -> NoReturn:
    """The weights, which the agent makes when it sees its first observation."""
    raise AttributeError("Weights are made at the first observation: call agent.value(obs) first.")


def names_a_state(obs: Obs) -> bool:
    """Whether an observation is a label, such as a state's number or a square's (row, column)."""
    if isinstance(obs, (tuple, list)) and len(obs) == 2 and isinstance(obs[1], dict):
        raise TypeError("This is the pair from reset. Unpack it: obs, info = env.reset()")
    if isinstance(obs, tuple):
        return all(map(names_a_state, obs))
    return isinstance(obs, (int, np.integer, str, dict))


class ValueApproximator(Approximator):
    """An epsilon-greedy learner of action values. A subclass also writes `values`."""

    @property
    def epsilon(self) -> float:
        """The probability of a random action, at this point in learning."""
        return scheduled(self.exploration, self.steps, self.episodes)

    @epsilon.setter
    def epsilon(self, setting: Schedule) -> None:
        self.exploration: Schedule = as_schedule("epsilon", setting)

    def values(self, obs: Obs) -> list[float]:
        """The value of each action. An illegal one has -inf."""
        raise NotImplementedError

    def value(self, obs: Obs) -> float:
        """The value of this state: that of its best action."""
        return max(self.values(obs))

    def best_action(self, obs: Obs) -> int:
        """The greedy policy. It never explores, and gives the same answer each time."""
        return int(np.argmax(self.values(obs)))

    def probabilities(self, obs: Obs) -> list[float]:
        """The probability that `choose_action` picks each action."""
        return epsilon_greedy(self.values(obs), self.epsilon)
