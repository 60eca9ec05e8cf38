"""What the learners without a table share: reading observations, seeds, and checks."""

import math
import random
from collections.abc import Sequence
from typing import NoReturn

import numpy as np

from ..agents.actions import argmax, count_actions
from ..contracts import LegalActions, Obs
from ..envs.checks import as_action, as_count, as_number
from .features import Features
from .linear_decay import Schedule, as_schedule, scheduled
from .network import Array, Network


class Approximator:
    """A learner that computes its answers from weights. A subclass writes `build` and `update`.

    The first observation shows how many inputs there are, so `build` is called only then.
    """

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
            raise TypeError(
                f"features is {features!r:.60}. Pass a function from an observation to numbers, "
                "such as OneHot(env.observation_space)."
            )
        self.action_n = count_actions(action_space)
        self.features, self.legal_actions = features, legal_actions
        self.gamma = as_number("gamma", gamma, 0, 1)
        self.steps, self.episodes, self.largest_reward = 0, 0, 1.0
        self.first_weights: list[tuple[Network, Array]] = []
        self.input_n: int | None = None
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        """Make what follows repeatable. The weights are drawn again only if none has changed."""
        self.rng = random.Random(seed if seed is None else as_count("seed", seed, least=0))
        self.batch_rng = np.random.default_rng(self.rng.getrandbits(64))
        self.weight_rng = random.Random(self.rng.getrandbits(64))
        if self.has_first_weights():
            self.first_weights, self.input_n = [], None

    def has_first_weights(self) -> bool:
        """Whether it has networks, and they are still as they were drawn."""
        unchanged = [np.array_equal(net.weights, first) for net, first in self.first_weights]
        return bool(unchanged) and all(unchanged)

    def __getattr__(self, name: str) -> NoReturn:
        """Python calls this for a missing attribute, such as a network that is not built yet."""
        cure = " Its weights are made at the first observation: call agent.value(obs) first."
        waiting = vars(self).get("input_n") is None
        raise AttributeError(f"This {type(self).__name__} has no {name!r}.{cure * waiting}")

    def build(self, input_n: int) -> None:
        """Make the weights, for inputs of this size."""
        raise NotImplementedError

    def probabilities(self, obs: Obs) -> list[float]:
        """The probability that `choose_action` picks each action."""
        raise NotImplementedError

    def choose_action(self, obs: Obs) -> int:
        """An action to learn from, drawn with `probabilities(obs)`."""
        return self.draw(self.probabilities(obs))

    def draw(self, probabilities: list[float]) -> int:
        return self.rng.choices(range(self.action_n), probabilities)[0]

    def new_network(self, sizes: Sequence[int], output_scale: float = 1) -> Network:
        """A network whose first weights follow `seed`, with its outputs times `output_scale`."""
        network = Network(sizes, self.weight_rng.getrandbits(64), self.dtype)
        for part in network.layers[-1]:
            part *= output_scale
        self.first_weights.append((network, network.weights.copy()))
        return network

    def count_step(self, action: int, reward: float) -> tuple[int, float]:
        """Count a step. Returns its action and reward as plain numbers, if they can be used."""
        if not math.isfinite(reward):
            raise ValueError(f"The reward is {reward}. Make the world return a finite number.")
        action, reward = as_action(action, self.action_n), float(reward)
        self.largest_reward = max(self.largest_reward, abs(reward))
        self.steps += 1
        return action, reward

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
        if not np.vdot(x, x) < 1e18:
            raise ValueError(f"{obs!r:.60} gives the inputs {x}. Use finite numbers, best near 1.")
        if self.input_n is None:
            self.build(len(x))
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
        legal = sorted(as_action(action, self.action_n) for action in self.legal_actions(obs))
        if not legal:
            raise ValueError(f"No action is legal in {obs!r}. Make the episode end there.")
        return legal

    def mask(self, obs: Obs) -> Array:
        """0 for each legal action and -inf for the others, to add to values or preferences."""
        mask: Array = np.zeros(self.action_n, self.dtype)
        if self.legal_actions is not None:
            mask[:] = -np.inf
            mask[self.allowed(obs)] = 0
        return mask

    def check_size(self, value: float) -> None:
        """Stop if a value is far beyond anything that the rewards could add up to."""
        if not abs(value) < 1e6 * self.largest_reward:
            raise ValueError(
                f"A value has reached {value:.3g}, so learning has diverged. Start again with a "
                "smaller step size (alpha or learning_rate), a lower gamma, or features near 1."
            )


def names_a_state(obs: Obs) -> bool:
    """Whether an observation is a label, such as a state's number or a cell's (row, column)."""
    if isinstance(obs, (tuple, list)) and len(obs) == 2 and isinstance(obs[1], dict):
        raise TypeError("This is the pair from reset. Unpack it: obs, info = env.reset()")
    if isinstance(obs, tuple):
        return all(map(names_a_state, obs))
    return isinstance(obs, (int, np.integer, str, dict))


class ValueApproximator(Approximator):
    """An epsilon-greedy learner of action values. A subclass also writes `action_values`."""

    exploration: Schedule

    @property
    def epsilon(self) -> float:
        """The probability of a random action, at this point in learning."""
        return scheduled(self.exploration, self.steps, self.episodes)

    @epsilon.setter
    def epsilon(self, setting: Schedule) -> None:
        self.exploration = as_schedule("epsilon", setting)

    def action_values(self, x: Array) -> Array:
        """The value of each action, for these features."""
        raise NotImplementedError

    def values(self, obs: Obs) -> list[float]:
        """The value of each action. An illegal one has -inf."""
        return (self.action_values(self.inputs(obs)) + self.mask(obs)).tolist()

    def value(self, obs: Obs) -> float:
        """The value of this state: that of its best action."""
        return max(self.values(obs))

    def best_action(self, obs: Obs) -> int:
        """The greedy policy. It never explores, and gives the same answer each time."""
        return argmax(self.values(obs))

    def probabilities(self, obs: Obs) -> list[float]:
        return self.epsilon_greedy(self.values(obs))

    def epsilon_greedy(self, values: list[float]) -> list[float]:
        """The legal actions share a probability of epsilon, and the best ones share the rest."""
        best, epsilon = max(values), self.epsilon
        explore = epsilon / (len(values) - values.count(-math.inf))
        exploit = (1 - epsilon) / values.count(best)
        return [explore * (value > -math.inf) + exploit * (value == best) for value in values]


def as_hidden(hidden: Sequence[int]) -> list[int]:
    """Return the sizes of the hidden layers as a list, if they are whole numbers."""
    if np.ndim(hidden) != 1:
        raise ValueError(f"hidden is {hidden!r}. List the units in each layer, as in [64, 64].")
    return [as_count("The size of a hidden layer", size) for size in hidden]
