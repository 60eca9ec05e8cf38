"""Policy gradients: make an action more likely when it turned out better than expected."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..contracts import LegalActions, Obs
from ..envs.checks import as_count, as_number
from .approximator import Approximator, draw, not_built
from .features import Features
from .network import Adam, Array, Network, as_hidden


def softmax(preferences: Array) -> Array:
    """Turn a row of preferences into probabilities, or each of several rows."""
    columns = preferences.T.copy()  # numpy works down columns faster than along short rows
    powers = np.exp(columns - columns.max(axis=0))  # none is above 1, so none overflows
    return (powers / powers.sum(axis=0)).T


def log_gradient(probabilities: Array, actions: Array) -> Array:
    """For each row, the gradient of log(the action's probability) for the preferences."""
    gradient = -probabilities
    gradient[np.arange(len(actions)), actions] += 1
    return gradient


def discounted_returns(rewards: Array, last_value: float, gamma: float) -> Array:
    """The return from each step. `last_value` stands for all that comes after the last reward."""
    returns, total = [], last_value
    for reward in reversed(rewards.tolist()):
        total = reward + gamma * total
        returns.append(total)
    return np.array(returns[::-1])


def td_targets(rewards: Array, values: Array, last_value: float, gamma: float) -> Array:
    """Each step's reward, plus the discounted value of the state that came next."""
    return rewards + gamma * np.concatenate([values[1:], [last_value]])


def batches(size: int, *arrays: Array) -> list[list[Array]]:
    """Cut arrays into batches of `size` rows. On small ones, numpy wastes no time on threads."""
    return [[each[i : i + size] for each in arrays] for i in range(0, len(arrays[0]), size)]


class PolicyGradient(Approximator):
    """Two networks: `actor` gives a preference for each action, and `critic` values the state.

    The steps since the last update are the rollout. A subclass writes `targets`.
    """

    softmax = staticmethod(softmax)
    log_gradient = staticmethod(log_gradient)
    rollout_steps: int | None = None  # with None, a rollout is one whole episode
    actor: cached_property[Network] = cached_property(not_built)  # until `build` sets them
    critic: cached_property[Network] = cached_property(not_built)

    def __init__(
        self,
        action_space: object,
        features: Features | None,
        hidden: Sequence[int],
        learning_rate: float,
        critic_learning_rate: float,
        gamma: float,
        legal_actions: LegalActions | None,
        seed: int | None,
    ) -> None:
        super().__init__(action_space, features, gamma, legal_actions, seed)
        self.hidden = as_hidden(hidden)
        self.learning_rate = as_number("learning_rate", learning_rate, 0, 1)
        self.critic_learning_rate = as_number("critic_learning_rate", critic_learning_rate, 0, 1)
        self.chosen_for: tuple[Obs, Array] | None = None  # so `update` can reuse the features
        self.recent: list[tuple[Array, Array, int, float]] = []  # steps with no target yet
        self.rollout: list[tuple[Array, ...]] = []  # one entry for each episode, or part of one

    def build(self, input_n: int) -> list[Array]:
        self.actor = Network([input_n, *self.hidden, self.action_n], self.array_rng, self.dtype)
        self.critic = Network([input_n, *self.hidden, 1], self.array_rng, self.dtype)
        w, b = self.actor.layers[-1]
        w[:], b[:] = 0, 0  # the preferences start equal, so that every action is tried
        self.actor_optimizer = Adam(self.actor.weights, self.learning_rate)
        self.critic_optimizer = Adam(self.critic.weights, self.critic_learning_rate)
        return [self.actor.weights, self.critic.weights]

    def policy(self, x: Array, masks: Array) -> Array:
        """The probability of each action, for one row of features or for each of several."""
        return self.softmax(self.actor.forward(x) + masks)

    def choose_action(self, obs: Obs) -> int:
        """An action to learn from, drawn from the policy."""
        x = self.inputs(obs)
        self.chosen_for = obs, x
        return draw(self.policy(x, self.mask(obs)).tolist(), self.rng)

    def probabilities(self, obs: Obs) -> list[float]:
        """The probability that `choose_action` picks each action."""
        probabilities = self.policy(self.inputs(obs), self.mask(obs)).tolist()
        total = sum(probabilities)  # float32 leaves it slightly off 1
        return [probability / total for probability in probabilities]

    def best_action(self, obs: Obs) -> int:
        """The most likely action. The policy that really plays is `probabilities`."""
        return int(np.argmax(self.probabilities(obs)))

    def value(self, obs: Obs) -> float:
        """The critic's value of this state."""
        x = self.inputs(obs)
        return float(self.critic.forward(x)[0])

    def targets(self, rewards: Array, values: Array, last_value: float) -> Array:
        """An estimate of the return from each of these steps, which are all of one episode."""
        raise NotImplementedError

    def advantages(self, targets: Array, values: Array) -> Array:
        """How much better each step turned out than its baseline, the critic's value."""
        return targets - values

    def improve(
        self, x: Array, masks: Array, actions: Array, advantages: Array, targets: Array
    ) -> None:
        """Learn from a rollout: one step for the actor, and one for the critic."""
        gradient = self.log_gradient(self.policy(x, masks), actions) * advantages[:, None]
        self.step_actor(gradient)
        self.step_critic(x, targets)

    def step_actor(self, gradient: Array) -> None:
        """Climb a gradient for the last preferences. Adam descends, so turn the sign."""
        self.actor_optimizer.step(self.actor.backward(-gradient))

    def step_critic(self, x: Array, targets: Array) -> None:
        """Descend half the sum of the squared errors."""
        errors = self.critic.forward(x) - targets[:, None]
        self.critic_optimizer.step(self.critic.backward(errors))

    def update(self, obs: Obs, action: int, reward: float, next_obs: Obs, terminated: bool) -> None:
        """Add a step to the rollout, and learn if that completes it."""
        last, self.chosen_for = self.chosen_for, None
        x = last[1] if last and last[0] is obs else self.inputs(obs)
        action, reward = self.count_step(obs, action, reward)
        self.recent.append((x, self.mask(obs), action, reward))
        self.next_obs = next_obs
        is_full = self.rollout_steps is not None and self.steps % self.rollout_steps == 0
        if terminated or is_full:
            self.close(0.0 if terminated else self.value(next_obs), is_full)

    def end_episode(self) -> None:
        super().end_episode()
        if self.recent:  # the episode was cut off, so the critic says what would have followed
            self.close(self.value(self.next_obs), is_full=False)

    def close(self, last_value: float, is_full: bool) -> None:
        """Give the recent steps their targets, and learn from the rollout if it is complete."""
        x, masks, actions, rewards = map(np.array, zip(*self.recent))
        self.recent = []
        values = np.concatenate([self.critic.forward(*part) for part in batches(64, x)])[:, 0]
        self.check_size(np.abs(values).max())
        targets: Array = np.asarray(self.targets(rewards, values, last_value), self.dtype)
        self.rollout.append((x, masks, actions, self.advantages(targets, values), targets))
        if is_full or self.rollout_steps is None:
            rollout, self.rollout = self.rollout, []
            self.improve(*map(np.concatenate, zip(*rollout)))


class Reinforce(PolicyGradient):
    """REINFORCE with a baseline: after each episode, it judges each action by the whole return.

    features: a function from an observation to numbers. By default, the observation itself.
    hidden: the number of units in each hidden layer. With `()` the networks are linear.
    learning_rate, critic_learning_rate: Adam's step size for the actor, and for the baseline.
    gamma: the discount, from 0 to 1. Unlike in the book, late steps count as much as early ones.
    legal_actions: a function from an observation to the actions allowed there.
    seed: makes the first weights and the choices repeatable.
    """

    def __init__(
        self,
        action_space: object,
        *,
        features: Features | None = None,
        hidden: Sequence[int] = (64,),
        learning_rate: float = 0.005,
        critic_learning_rate: float = 0.02,
        gamma: float = 0.99,
        legal_actions: LegalActions | None = None,
        seed: int | None = None,
    ) -> None:
        rates = learning_rate, critic_learning_rate
        super().__init__(action_space, features, hidden, *rates, gamma, legal_actions, seed)

    def targets(self, rewards: Array, values: Array, last_value: float) -> Array:
        return discounted_returns(rewards, last_value, self.gamma)


class ActorCritic(PolicyGradient):
    """Judges each action by its TD error, so it need not wait for the episode's end.

    features: a function from an observation to numbers. By default, the observation itself.
    hidden: the number of units in each hidden layer. With `()` the networks are linear.
    learning_rate, critic_learning_rate: Adam's step size for the actor, and for the critic.
    gamma: the discount, from 0 to 1. Unlike in the book, late steps count as much as early ones.
    rollout_steps: how many steps one update learns from. The book has 1.
    legal_actions: a function from an observation to the actions allowed there.
    seed: makes the first weights and the choices repeatable.
    """

    def __init__(
        self,
        action_space: object,
        *,
        features: Features | None = None,
        hidden: Sequence[int] = (64,),
        learning_rate: float = 0.002,
        critic_learning_rate: float = 0.01,
        gamma: float = 0.99,
        rollout_steps: int = 16,
        legal_actions: LegalActions | None = None,
        seed: int | None = None,
    ) -> None:
        rates = learning_rate, critic_learning_rate
        super().__init__(action_space, features, hidden, *rates, gamma, legal_actions, seed)
        self.rollout_steps = as_count("rollout_steps", rollout_steps)

    def targets(self, rewards: Array, values: Array, last_value: float) -> Array:
        return td_targets(rewards, values, last_value, self.gamma)
