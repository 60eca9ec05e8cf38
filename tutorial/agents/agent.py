"""What all the agents share: the settings, the table, and choosing an action."""

import math
import random
from operator import mul
from typing import Any

from ..envs.checks import as_action, as_count, as_number
from .schedules import ByVisits, Decay
from .table import Table, as_state

EXPLORE_THEN_SETTLE = Decay(1.0, 0.05, 0.99)


def count_actions(action_space: Any) -> int:
    """How many actions a space holds, if they are the numbers 0, 1, 2, ..."""
    is_discrete = hasattr(action_space, "n") and getattr(action_space, "shape", ()) == ()
    first = getattr(action_space, "start", 0)
    if not is_discrete or hasattr(action_space, "step") or first != 0:
        raise TypeError(
            f"Expected env.action_space, a Discrete space that counts from 0. Got {action_space!r}."
        )
    return int(action_space.n)


class Agent:
    """An epsilon-greedy agent with a table of action values, `q`. A subclass writes `update`.

    alpha: the step size, above 0 and up to 1, or a `ByVisits` that shrinks it.
    gamma: the discount, from 0 to 1.
    epsilon: the chance of a random action, or a `Decay` that lowers it.
    initial_value: where every value starts. A high one makes the agent try everything.
    random_ties: if false, the first of several equally good actions is always taken.
    """

    def __init__(
        self,
        action_space: Any,
        *,
        alpha: float | ByVisits = 0.5,
        gamma: float = 0.99,
        epsilon: float | Decay = EXPLORE_THEN_SETTLE,
        initial_value: float = 0.0,
        random_ties: bool = True,
        seed: int | None = None,
    ) -> None:
        self.action_n = count_actions(action_space)
        self.alpha = alpha if isinstance(alpha, ByVisits) else as_number("alpha", alpha, 0, 1)
        if self.alpha == 0:
            raise ValueError("With alpha 0 nothing is ever learned. Use a number above 0, up to 1.")
        self.gamma = as_number("gamma", gamma, 0, 1)
        self.schedule = epsilon if isinstance(epsilon, Decay) else Decay(epsilon, 0, rate=1)
        self.epsilon = self.schedule.start
        self.initial_value = as_number("initial_value", initial_value)
        self.random_ties = random_ties
        self.q = Table(self.action_n, self.initial_value)
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        self.rng = random.Random(seed if seed is None else as_count("seed", seed, least=0))

    def choose_action(self, obs: Any) -> int:
        """Explore with probability epsilon. Otherwise take an action with the highest value."""
        row = self.q.row(obs)
        if self.rng.random() < self.epsilon:
            return int(self.rng.random() * self.action_n)
        return self.argmax(row)

    def argmax(self, row: list[float]) -> int:
        """Where the highest value stands. Always taking the first of a tie would be a bias."""
        best = max(row)
        if row.count(best) > 1 and self.random_ties:
            return self.rng.choice([action for action, value in enumerate(row) if value == best])
        return row.index(best)

    def probabilities(self, obs: Any) -> list[float]:
        """The chance that `choose_action` picks each action: the exploring policy."""
        row = self.q.row(obs)
        best = max(row)
        ties = row.count(best) if self.random_ties else 1
        chances, action = [self.epsilon / self.action_n] * self.action_n, -1
        for _ in range(ties):
            action = row.index(best, action + 1)
            chances[action] += (1 - self.epsilon) / ties
        return chances

    def expected_value(self, obs: Any) -> float:
        """Each action's value, times the chance of taking it, all added up."""
        return sum(map(mul, self.probabilities(obs), self.q.row(obs)))

    def values(self, obs: Any) -> list[float]:
        """A copy of the value of each action in this state."""
        return self.q.rows.get(as_state(obs), self.q.blank_row).copy()

    def value(self, obs: Any) -> float:
        """The value of this state: that of its best action."""
        return max(self.values(obs))

    def best_action(self, obs: Any) -> int:
        """The greedy policy. It never explores, and gives the same answer each time."""
        values = self.values(obs)
        return values.index(max(values))

    def decay_epsilon(self) -> None:
        """Advance epsilon's schedule by one episode."""
        if self.epsilon > self.schedule.end:
            self.epsilon = max(self.schedule.end, self.epsilon * self.schedule.rate)

    def end_episode(self) -> None:
        """Call this after each episode, however it ended."""
        self.decay_epsilon()

    def checked(self, action: Any, reward: float, terminated: bool | None) -> int:
        """Return `action` as an int, if an update can be made from these."""
        if terminated is None and self.initial_value:
            raise TypeError(
                "This agent's values do not start at 0, so it must be told when an episode ends. "
                "Call update(obs, action, reward, next_obs, terminated)."
            )
        if not math.isfinite(reward):
            raise ValueError(f"The reward is {reward}. Make the world return a finite number.")
        if type(action) is int and 0 <= action < self.action_n:
            return action
        return as_action(action, self.action_n)
