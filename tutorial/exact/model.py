"""A world's rules as arrays, with one entry for each transition."""

import numpy as np

from ..agents.agent import Agent
from ..agents.policies import as_probabilities
from ..agents.table import as_state
from ..contracts import Obs, Policy, State
from ..reading.findings import NotExact
from ..reading.rules import Rules
from .transitions import Transitions, add_up

MAX_STATES, MAX_TRANSITIONS = 300_000, 5_000_000
TOO_LARGE = (
    f"This world is too large to solve. The limits are {MAX_STATES:,} states and "
    f"{MAX_TRANSITIONS:,} transitions. Make it smaller, or cap what it counts."
)
ILLEGAL = -1e300  # what an illegal action is worth. Unlike -inf, it gives 0 when multiplied by 0


class TooLarge(NotExact):
    """The answer exists, but would take too much time or memory."""


class Model:
    """Every state that can be reached from the start, numbered from 0, and how they connect.

    Tables are indexed `[action, state]`: `legal` says where an action may be taken, `reward` is
    its average reward, and `ending` the probability that the episode terminates.

    With a `policy`, the model holds only the actions that it takes, and the states that they reach.
    """

    def __init__(
        self, rules: Rules, policy: Policy | None = None, transitions: int = MAX_TRANSITIONS
    ) -> None:
        self.rules, self.action_n, self.policy = rules, rules.action_n, policy
        self.observations: list[Obs] = []  # as the world gave them, for a policy to read
        self.index: dict[State, int] = {}  # each state's number
        self.end_states: set[State] = set()
        self.choices: list[list[float]] = []  # the policy's probabilities in each state
        self.starts = [(p, self.number(obs)) for p, obs in rules.starts]
        if policy is None and rules.least_states() > MAX_STATES:
            raise TooLarge(TOO_LARGE)
        self.tabulate(*self.explore(transitions))

    def number(self, obs: Obs) -> int:
        """A state's number. A new state gets the next one, and joins the queue to be explored."""
        state = as_state(obs)
        if state not in self.index:
            self.index[state] = len(self.observations)
            self.observations.append(obs)
        return self.index[state]

    def explore(self, transitions: int) -> tuple[list[float], list[int]]:
        """Search from the start. Returns three numbers for each transition, and for each pair."""
        found: list[float] = []
        tried: list[int] = []
        outcomes, index = self.rules.outcomes, self.index
        for state, obs in enumerate(self.observations):  # the list grows as we go
            actions = self.rules.actions(obs)
            if self.policy:
                self.choices.append(self.ask(self.policy, obs))
                actions = [a for a, p in enumerate(self.choices[state]) if p > 0]
            for action in actions:
                before = len(found)
                try:
                    for probability, next_obs, reward, terminated in outcomes(obs, action):
                        if probability == 0:
                            continue
                        if terminated:
                            self.end_states.add(as_state(next_obs))
                            next_state = -1
                        else:
                            try:
                                next_state = index[next_obs]
                            except (KeyError, TypeError):  # a new state, or an array
                                next_state = self.number(next_obs)
                        found += next_state, probability, reward
                except (TypeError, ValueError):
                    self.rules.table(obs, action)  # says what is wrong, if it is the list's form
                    raise
                tried += action, state, len(found) - before
            if len(index) > MAX_STATES or len(found) > 3 * transitions:
                raise TooLarge(TOO_LARGE)
        return found, tried

    def tabulate(self, found: list[float], tried: list[int]) -> None:
        self.size = len(self.observations)
        shape = self.action_n, self.size
        actions, states, numbers = np.fromiter(tried, np.intp).reshape(-1, 3).T
        next_state, probability, reward = np.fromiter(found, float).reshape(-1, 3).T
        pair = (actions * self.size + states).repeat(numbers // 3)
        self.legal = np.zeros(shape, bool)
        self.legal[actions, states] = True
        sound = (probability > 0) & np.isfinite(reward)
        totals = add_up(shape, pair, np.where(sound, probability, np.nan))
        for action, state in zip(*(self.legal & ~(abs(totals - 1) < 1e-6)).nonzero()):
            self.rules.table(self.observations[state], int(action))  # says what is wrong
        probability = probability / totals.take(pair)  # so that 0.3333333 counts as a third
        goes_on = next_state >= 0
        self.lowest, self.highest = float(reward.min()), float(reward.max())
        self.reward = np.where(self.legal, add_up(shape, pair, probability * reward), ILLEGAL)
        self.ending = add_up(shape, pair, probability * ~goes_on)
        self.transitions = Transitions(
            shape, pair[goes_on], next_state[goes_on].astype(np.intp), probability[goes_on]
        )

    def look_ahead(self, values: np.ndarray, gamma: float) -> np.ndarray:
        """Bellman's equation: an action is worth its reward, plus the discounted value after it."""
        q = self.transitions.average(gamma * values)
        q += self.reward
        return q

    def as_table(self, actions: np.ndarray | list[int]) -> np.ndarray:
        """One action for each state, as a table `[action, state]` of probabilities."""
        return np.equal.outer(range(self.action_n), actions).astype(float)

    def at_start(self, values: np.ndarray) -> float:
        """The average of `values` over the start states."""
        return float(sum(p * values[state] for p, state in self.starts))

    def ask(self, policy: Policy, obs: Obs) -> list[float]:
        """The probability that a policy gives each action. An illegal one must have none."""
        probabilities = as_probabilities(policy(obs), self.action_n)
        if self.rules.world.legal_actions:
            legal = self.rules.actions(obs)
            if illegal := [a for a, p in enumerate(probabilities) if p > 0 and a not in legal]:
                raise ValueError(
                    f"In state {as_state(obs)} this policy takes action {illegal[0]}, which is not "
                    "legal there. Make it choose from legal_actions(obs)."
                )
        return probabilities

    def table_of(self, given: object) -> np.ndarray:
        """A policy as a table `[action, state]` of probabilities."""
        is_own, policy = given is self.policy, self.rules.read_policy(given)
        rows = self.choices if is_own else [self.ask(policy, obs) for obs in self.observations]
        repeats = (i % self.size for i in range(0 if is_steady(policy) else max(500, self.size)))
        if any(self.ask(policy, self.observations[state]) != rows[state] for state in repeats):
            raise NotExact(
                "This policy gives different answers for the same observation. For an exact "
                "answer, a random policy must return its probabilities, such as [0.5, 0.5] or "
                "agent.probabilities(obs), and may not keep a memory."
            )
        return np.array(rows).T.copy()


def is_steady(policy: Policy) -> bool:
    """Whether this is our agents' `best_action`, which only looks in a table."""
    values = getattr(getattr(policy, "__self__", None), "values", None)
    methods = [getattr(method, "__func__", None) for method in (policy, values)]
    return methods == [Agent.best_action, Agent.values]
