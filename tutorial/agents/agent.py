"""What the agents share: the settings, the table, and the epsilon-greedy choice."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field
from typing import Any

from ..contracts import LegalActions, Obs, State
from ..envs.checks import as_number
from .actions import argmax, count_actions, epsilon_greedy, legal_at
from .schedules import ByVisits, Decay
from .table import Table, as_state


@dataclass(eq=False, repr=False, kw_only=True)  # writes an __init__ that takes these
class Settings:
    action_space: Any = field(kw_only=False)
    alpha: float | ByVisits = 0.5
    gamma: float = 0.99
    initial_value: float = 0.0
    legal_actions: LegalActions | None = None
    seed: InitVar[int | None] = None  # TableLearner cannot list this: it has a method named seed


class TableLearner(Settings):
    """A learner with a table, `q`. A subclass writes `choose_action` and `update`."""

    def __post_init__(self, seed: int | None) -> None:  # __init__ calls this last
        if not hasattr(self.alpha, "power"):  # a ByVisits has a power
            self.alpha = as_number("alpha", self.alpha, 0, 1)
        if self.alpha == 0:
            raise ValueError("With alpha 0 nothing is ever learned. Use a number above 0, up to 1.")
        self.gamma = as_number("gamma", self.gamma, 0, 1)
        self.initial_value = as_number("initial_value", self.initial_value)
        self.action_n = count_actions(self.action_space)
        self.all_actions = tuple(range(self.action_n))
        self.q, self.visits = Table(self.new_row), Counter[tuple[State, int]]()
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        """Start the learner's own random numbers again, from `seed`."""
        self.rng = random.Random(seed if seed is None else int(as_number("seed", seed, low=0)))

    def allowed(self, obs: Obs) -> Sequence[int]:
        """The legal actions. All count as legal in a terminal state that lists none."""
        legal = self.legal_actions and legal_at(obs, self.legal_actions, self.action_n)
        return legal or self.all_actions

    def new_row(self, obs: Obs) -> list[float]:
        """A state's first values. An illegal action is worth -inf, so `max` never picks it."""
        allowed = set(self.allowed(obs))
        return [self.initial_value if a in allowed else -math.inf for a in self.all_actions]

    def values(self, obs: Obs) -> list[float]:
        """A copy of the value of each action in this state."""
        return list(self.q.data.get(as_state(obs)) or self.new_row(obs))

    def value(self, obs: Obs) -> float:
        """The value of this state: that of its best action."""
        return max(self.values(obs))

    def step_size(self, obs: Obs, action: int) -> float:
        """The alpha for one update of one entry."""
        if type(self.alpha) is float or not hasattr(self.alpha, "power"):
            return self.alpha
        self.visits[entry := (as_state(obs), int(action))] += 1
        return 1 / math.pow(self.visits[entry], self.alpha.power)

    def check(self, obs: Obs, action: int, reward: float, terminated: bool | None) -> None:
        """Refuse a step that would spoil the table."""
        if action not in (self.allowed(obs) if self.legal_actions else self.all_actions):
            raise ValueError(f"{action!r} is not an action here. Use one of {self.allowed(obs)}.")
        if not math.isfinite(reward):
            raise ValueError(f"The reward is {reward}. Make the world return a finite number.")
        if terminated is None and self.initial_value:
            raise TypeError("The values do not start at 0, so pass terminated to update as well.")


@dataclass(eq=False, repr=False, kw_only=True)
class Agent(TableLearner):
    """An epsilon-greedy learner with a table of action values, `q`. A subclass writes `update`.

    alpha: the step size, above 0 and up to 1, or a `ByVisits` that shrinks it.
    gamma: the discount, from 0 to 1.
    epsilon: the probability of a random action, or a `Decay` that lowers it.
    initial_value: where every value starts. A high one makes the agent try everything.
    legal_actions: a function from an observation to the actions that are allowed there.
    random_ties: if false, the first of several equally good actions is always taken.
    """

    epsilon: Any = Decay()  # noqa: RUF009 (once the agent is built, this is the current number)
    random_ties: bool = True

    def __post_init__(self, seed: int | None) -> None:
        super().__post_init__(seed)
        self.schedule = self.epsilon if hasattr(self.epsilon, "rate") else Decay(self.epsilon, 0, 1)
        self.epsilon = self.schedule.start

    def choose_action(self, obs: Obs) -> int:
        """Explore with probability epsilon. Otherwise take an action with the highest value."""
        row = self.q[obs]
        if self.rng.random() < self.epsilon:
            actions = self.allowed(obs)
            return actions[int(self.rng.random() * len(actions))]
        return argmax(row, self.rng if self.random_ties else None)

    def best_action(self, obs: Obs) -> int:
        """The greedy policy. It never explores, and gives the same answer each time."""
        return argmax(self.values(obs))

    def probabilities(self, obs: Obs) -> list[float]:
        """The probability that `choose_action` picks each action: the exploring policy."""
        return epsilon_greedy(self.values(obs), self.epsilon, self.random_ties)

    def decay_epsilon(self) -> None:
        """Advance epsilon's schedule by one episode."""
        if self.epsilon > self.schedule.end:
            self.epsilon = max(self.schedule.end, self.epsilon * self.schedule.rate)

    def end_episode(self) -> None:
        """Call this after each episode, however it ended."""
        self.decay_epsilon()


# __init__ keeps the defaults. Python reads self.alpha faster if the class has no alpha of its own.
del Settings.alpha, Settings.gamma, Settings.legal_actions, Agent.epsilon, Agent.random_ties
