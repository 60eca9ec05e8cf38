"""Proximal policy optimization: learn from a rollout many times, but stay near the old policy."""

from collections.abc import Sequence

import numpy as np

from ..contracts import LegalActions
from ..envs.checks import as_count, as_number
from .features import Features
from .network import Array
from .policy_gradient import PolicyGradient, batches, discounted_returns, td_targets


def gae(rewards: Array, values: Array, last_value: float, gamma: float, lam: float) -> Array:
    """Generalized advantage estimation: each step's TD error, plus the later ones, fading."""
    td_errors = td_targets(rewards, values, last_value, gamma) - values
    return discounted_returns(td_errors, 0.0, gamma * lam)


def clipped_gradient(ratios: Array, advantages: Array, clip: float) -> Array:
    """The slope, for each ratio, of min(ratio * advantage, clipped ratio * advantage)."""
    far_enough = np.sign(advantages) * (ratios - 1) > clip  # in the direction that helps
    return np.where(far_enough, 0, advantages)


class PPO(PolicyGradient):
    """An actor-critic that reuses each rollout, and stops pushing an action that has moved enough.

    features: a function from an observation to numbers. By default, the observation itself.
    hidden: the number of units in each hidden layer.
    learning_rate, critic_learning_rate: Adam's step size for the actor, and for the critic.
    gamma: the discount, from 0 to 1.
    lam: lambda in `gae`. With 0 an advantage is the TD error, and with 1 it uses the whole return.
    clip: how far from 1 the ratio of an action's new probability to its old one is pushed.
    rollout_steps: how many steps it plays before it learns. Until then, nothing changes.
    epochs: how many times it goes through each rollout.
    batch_size: how many steps one update learns from.
    legal_actions: a function from an observation to the actions allowed there.
    seed: makes the first weights, the choices and the batches repeatable.
    """

    gae = staticmethod(gae)
    clipped_gradient = staticmethod(clipped_gradient)

    def __init__(
        self,
        action_space: object,
        *,
        features: Features | None = None,
        hidden: Sequence[int] = (64, 64),
        learning_rate: float = 0.0003,
        critic_learning_rate: float = 0.001,
        gamma: float = 0.99,
        lam: float = 0.95,
        clip: float = 0.2,
        rollout_steps: int = 2048,
        epochs: int = 10,
        batch_size: int = 64,
        legal_actions: LegalActions | None = None,
        seed: int | None = None,
    ) -> None:
        rates = learning_rate, critic_learning_rate
        super().__init__(action_space, features, hidden, *rates, gamma, legal_actions, seed)
        self.lam, self.clip = as_number("lam", lam, 0, 1), as_number("clip", clip, 0)
        self.rollout_steps = as_count("rollout_steps", rollout_steps, least=2)
        self.epochs = as_count("epochs", epochs)
        self.batch_size = as_count("batch_size", batch_size)

    def targets(self, rewards: Array, values: Array, last_value: float) -> Array:
        return values + self.gae(rewards, values, last_value, self.gamma, self.lam)

    def improve(
        self, x: Array, masks: Array, actions: Array, advantages: Array, targets: Array
    ) -> None:
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        policy = np.concatenate([self.policy(*part) for part in batches(64, x, masks)])
        old = policy[np.arange(len(x)), actions]
        for _ in range(self.epochs):
            order = self.array_rng.permutation(len(x))
            shuffled = [part[order] for part in (x, masks, actions, advantages, targets, old)]
            for batch in batches(self.batch_size, *shuffled):
                self.learn_batch(*batch)

    def learn_batch(
        self, x: Array, masks: Array, actions: Array, advantages: Array, targets: Array, old: Array
    ) -> None:
        """One update. `old` holds the probability that each action had when it was taken."""
        probabilities = self.policy(x, masks)
        ratios = probabilities[np.arange(len(x)), actions] / old
        slopes = self.clipped_gradient(ratios, advantages, self.clip)
        # The gradient of a ratio is the ratio times the gradient of the log probability.
        self.step_actor(self.log_gradient(probabilities, actions) * (slopes * ratios)[:, None])
        self.step_critic(x, targets)
