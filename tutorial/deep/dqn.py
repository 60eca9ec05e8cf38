"""Deep Q-learning: Q-learning with a network, a replay memory and a target network."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cached_property

import numpy as np

from ..contracts import LegalActions, Obs
from ..envs.checks import as_count
from .approximator import ValueApproximator, not_built
from .features import Features
from .linear_decay import LinearDecay, Schedule, as_schedule, scheduled
from .network import Adam, Array, Network, as_hidden

FALLING_EPSILON = LinearDecay(1.0, 0.04, 8_000)
FALLING_RATE = LinearDecay(0.004, 0.0001, 40_000)


def dqn_targets(rewards: Array, next_values: Array, terminated: Array, gamma: Array) -> Array:
    """Q-learning's target for each step in a batch. `next_values` has a row for each step."""
    return rewards + gamma * np.where(terminated, 0, next_values.max(axis=1))


def dqn_gradient(values: Array, actions: Array, targets: Array) -> Array:
    """The gradient, for the values, of the batch's mean of half the squared error."""
    gradient, rows = np.zeros(values.shape, values.dtype), np.arange(len(values))
    gradient[rows, actions] = (values[rows, actions] - targets) / len(values)
    return gradient


class ReplayMemory:
    """The last `capacity` steps, kept as one array for each part of a step."""

    def __init__(self, capacity: int) -> None:
        self.capacity, self.added = capacity, 0
        self.columns: list[Array] = []

    def __len__(self) -> int:
        return min(self.added, self.capacity)

    def add(self, *step: Array | float) -> None:
        """Keep a step. In a full memory it replaces the oldest."""
        row = self.added % self.capacity
        if not self.columns:
            self.columns = [np.array([part]) for part in step]
        elif row == len(self.columns[0]):  # double the room, so that a short run stays small
            self.columns = [np.concatenate([c, c[: self.capacity - row]]) for c in self.columns]
        for column, part in zip(self.columns, step):
            column[row] = part
        self.added += 1

    def sample(self, count: int, size: int, rng: np.random.Generator) -> Iterator[list[Array]]:
        """`count` batches of `size` steps, drawn at random. A batch has one array for each part."""
        for rows in rng.integers(len(self), size=(count, size)):
            yield [column.take(rows, axis=0) for column in self.columns]


class DQN(ValueApproximator):
    """Learns action values with a network, from random batches of the steps that it remembers.

    features: a function from an observation to numbers. By default, the observation itself.
    hidden: the number of units in each hidden layer.
    learning_rate: Adam's step size, or a `LinearDecay` that lowers it.
    gamma: the discount, from 0 to 1.
    epsilon: the probability of a random action, or a `Decay` or a `LinearDecay` that lowers it.
    n: the most rewards that a target adds up before it uses a value. The first DQN had 1.
        The sum is for the greedy policy, so it stops at an exploring or a warm-up action.
    memory_size: how many steps are remembered. With few, there is almost no replay.
    batch_size: how many remembered steps one update learns from.
    warm_up: how many steps pass before the first update.
    learn_every, updates: after each `learn_every` steps, it makes `updates` updates.
    target_every: the target network is a copy of `network`, made again after this many updates.
        With 1 the two are always the same, as if there were no target network.
    legal_actions: a function from an observation to the actions allowed there.
    seed: makes the first weights, the choices and the batches repeatable.
    """

    targets = staticmethod(dqn_targets)
    loss_gradient = staticmethod(dqn_gradient)
    network: cached_property[Network] = cached_property(not_built)  # until `build` sets it

    def __init__(
        self,
        action_space: object,
        *,
        features: Features | None = None,
        hidden: Sequence[int] = (64, 64),
        learning_rate: Schedule = FALLING_RATE,
        gamma: float = 0.99,
        epsilon: Schedule = FALLING_EPSILON,
        n: int = 8,
        memory_size: int = 100_000,
        batch_size: int = 64,
        warm_up: int = 1_000,
        learn_every: int = 256,
        updates: int = 128,
        target_every: int = 128,
        legal_actions: LegalActions | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(action_space, features, gamma, legal_actions, seed)
        self.hidden, self.epsilon, self.n = as_hidden(hidden), epsilon, as_count("n", n)
        self.learning_rate = as_schedule("learning_rate", learning_rate)
        self.memory = ReplayMemory(as_count("memory_size", memory_size))
        self.batch_size = as_count("batch_size", batch_size)
        self.warm_up = as_count("warm_up", warm_up, least=0)
        self.learn_every = as_count("learn_every", learn_every)
        self.updates = as_count("updates", updates)
        self.target_every = as_count("target_every", target_every)
        self.recent: list[tuple[Array, int, float]] = []  # steps that wait for their n rewards
        self.greedy_action: int | None = None  # what choose_action gave, unless it explored

    def build(self, input_n: int) -> list[Array]:
        if self.memory.capacity > (fits := 10**9 // (8 * input_n)):  # two rows of float32 a step
            cure = f"Pass memory_size={fits} or less, or use fewer features."
            raise ValueError(f"With {input_n:,} inputs, the replay memory would pass 1 GB. {cure}")
        self.network = Network([input_n, *self.hidden, self.action_n], self.array_rng, self.dtype)
        self.target_network = deepcopy(self.network)
        self.optimizer = Adam(self.network.weights)
        return [self.network.weights]

    def values(self, obs: Obs) -> list[float]:
        x = self.inputs(obs)
        return (self.network.forward(x) + self.mask(obs)).tolist()

    def choose_action(self, obs: Obs) -> int:
        """Explore with probability epsilon. Otherwise take an action with the highest value."""
        if self.rng.random() < self.epsilon:
            self.greedy_action = None
            return self.rng.choice(self.allowed(obs))
        self.greedy_action = self.best_action(obs)
        return self.greedy_action

    def update(self, obs: Obs, action: int, reward: float, next_obs: Obs, terminated: bool) -> None:
        """Remember a step, and now and then learn from batches of remembered steps."""
        x = self.inputs(obs)
        action, reward = self.count_step(obs, action, reward)
        if action != self.greedy_action or self.steps <= self.warm_up:
            self.remember(leave=0)  # a random action's reward says nothing about earlier actions
        self.greedy_action = None
        if terminated:  # nothing follows, so next_obs need not be a state with legal actions
            self.ahead: tuple[Array, Array, bool] = x, self.all_legal, True
        else:
            self.ahead = self.inputs(next_obs), self.mask(next_obs), False
        self.recent.append((x, action, reward))
        self.remember(leave=0 if terminated else self.n - 1)
        if self.steps >= self.warm_up and self.steps % self.learn_every == 0 and self.memory:
            self.optimizer.learning_rate = scheduled(self.learning_rate, self.steps, self.episodes)
            for batch in self.memory.sample(self.updates, self.batch_size, self.array_rng):
                self.learn_batch(batch)
            self.check_size(np.abs(self.network.forward(x)).max())

    def learn_batch(self, batch: list[Array]) -> None:
        """One update: move the values of the actions taken towards their targets."""
        x, actions, rewards, discounts, next_x, next_masks, terminated = batch
        if self.optimizer.steps % self.target_every == 0:
            self.target_network.weights[:] = self.network.weights
        next_values = self.target_network.forward(next_x) + next_masks
        targets = self.targets(rewards, next_values, terminated, discounts)
        gradient = self.loss_gradient(self.network.forward(x), actions, targets)
        self.optimizer.step(self.network.backward(gradient))

    def remember(self, leave: int) -> None:
        """Move all but the last `leave` recent steps to the memory, with the rewards since each."""
        while len(self.recent) > leave:
            total = sum([self.gamma**k * reward for k, (_, _, reward) in enumerate(self.recent)])
            discount = self.gamma ** len(self.recent)
            x, action, _ = self.recent.pop(0)
            self.memory.add(x, action, total, discount, *self.ahead)

    def end_episode(self) -> None:
        super().end_episode()
        self.remember(leave=0)
