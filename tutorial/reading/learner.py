"""The one place that finds out what a learner, a policy or a table offers."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ..agents.agent import Agent
from ..agents.policies import as_policy, is_random
from ..agents.table import as_state
from ..contracts import LegalActions, Obs, Policy, State
from ..envs.checks import count
from .tables import (
    TABLE_TYPES,
    AnyTable,
    UnreadableTable,
    as_row,
    check_states,
    default_value,
    keyed_like,
    look_up,
)

Q_NAMES = ("q", "Q", "q_table", "Q_table", "q_values")  # where learners keep their action values
V_NAMES = ("v", "V", "values")
SETTINGS = ("alpha", "gamma", "epsilon", "initial_value", "planning_steps")


@dataclass(frozen=True)
class LearnerReading:
    """A learner's methods, and its settings when it was read. What it lacks is None."""

    name: str
    choose_action: Callable[[Obs], int]
    update: Callable[[Obs, int, float, Obs, bool], object]
    end_episode: Callable[[], object]  # does nothing if the learner has none
    seed: Callable[[int], object]  # likewise
    greedy: Policy | None  # it follows the learner as it goes on learning
    has_table: bool
    on_policy: bool  # whether it says that its values include its exploring
    learning_rate: float | None  # the first one, if it falls
    alpha: float | None  # None also for a step size that shrinks
    gamma: float | None
    epsilon: float | None
    initial_value: float | None
    planning_steps: float | None


def read_learner(
    agent: Any, action_n: int | None, legal_actions: LegalActions | None = None
) -> LearnerReading:
    """Read a learner for a world with `action_n` actions, and pass the world's legal actions on."""
    if isinstance(agent, type):
        raise TypeError(f"{agent.__name__} is a class. Build one first: {agent.__name__}(...).")
    name = type(agent).__name__
    for needed in ("choose_action", "update"):
        if not method(agent, needed):
            raise TypeError(
                f"This {name} has no {needed}. An agent needs choose_action(obs) and "
                "update(obs, action, reward, next_obs, terminated), as QLearning has."
            )
    check_fit(agent, action_n)
    table = table_of(agent, Q_NAMES)
    if legal_actions and getattr(agent, "legal_actions", False) is None:
        agent.legal_actions = legal_actions
        if hasattr(table, "new_row"):  # our rows made before now would allow every action
            blank = [agent.initial_value] * agent.action_n
            for state in [state for state, row in agent.q.items() if row == blank]:
                del agent.q[state]
    return LearnerReading(
        name,
        agent.choose_action,
        agent.update,
        method(agent, "end_episode") or do_nothing,
        method(agent, "seed") or do_nothing,
        read_policy(agent, action_n, legal_actions) if has_greedy_policy(agent) else None,
        table is not None,
        getattr(agent, "on_policy", False),
        number(agent, "learning_rate") or number(getattr(agent, "learning_rate", None), "start"),
        *(number(agent, setting) for setting in SETTINGS),
    )


def read_policy(
    policy: Any, action_n: int | None, legal_actions: LegalActions | None = None
) -> Policy:
    """A function as it is, or the greedy policy of an agent or a solution.

    A learner that has a table and no `best_action` takes the first best legal action in the table.
    """
    owner = getattr(policy, "__self__", policy)  # a method knows its agent
    check_fit(owner, action_n)
    table, best_action = table_of(owner, Q_NAMES), method(owner, "best_action")
    if table is None or action_n is None or not has_greedy_policy(owner):
        return as_policy(policy)
    if policy is not owner and policy != best_action:  # another method, such as probabilities
        return as_policy(policy)
    if getattr(best_action, "__func__", None) is Agent.best_action:
        return as_policy(policy)
    greedy = TablePolicy(owner, action_n, legal_actions)
    return greedy.ask_the_learner if best_action else greedy.first_best


def read_values(
    source: Any,
    observations: Iterable[Obs],
    action_n: int,
    legal_actions: LegalActions | None = None,
) -> dict[State, list[float]]:
    """What an agent or a bare table has learned. `observations` lists all that the world has.

    Each state gets a value for each action, with -inf for an illegal one, or else its own value
    alone. A state whose values are still those that it started with is left out.
    """
    states = {as_state(obs): obs for obs in observations}
    table = source if isinstance(source, TABLE_TYPES) else table_of(source, Q_NAMES + V_NAMES)
    if method(source, "values") and not isinstance(table, Mapping):
        table = {state: as_row(source.values(obs), action_n, 0.0) for state, obs in states.items()}
    if table is None:
        raise TypeError(
            f"A {type(source).__name__} holds no values to draw. Pass a solution, a table (a dict "
            "or a numpy array), or an agent that has a table q or a method values(obs)."
        )
    check_states(table, set(states), action_n)
    default = initial_value_of(source, table)
    learned = {}
    for state, obs in states.items():
        row = only_legal(look_up(table, state, action_n, default) or [], obs, legal_actions)
        if any(value not in (default, -math.inf) for value in row):
            learned[state] = row
    return learned


class TablePolicy:
    """The greedy policy of a student's learner, read with the help of its table."""

    def __init__(self, agent: Any, action_n: int, legal_actions: LegalActions | None) -> None:
        self.agent, self.action_n, self.legal_actions = agent, action_n, legal_actions
        self.may_split_ties = True

    def best_actions(self, obs: Obs) -> list[int]:
        """The legal actions that tie for the highest value in the table."""
        table, state = table_of(self.agent, Q_NAMES), as_state(obs)
        assert table is not None
        default = initial_value_of(self.agent, table)
        row = look_up(table, state, self.action_n, default)
        fits = keyed_like(table, state) if row is None else len(row) == self.action_n
        if not fits:
            raise UnreadableTable(
                f"The table of this {type(self.agent).__name__} does not give {self.action_n} "
                f"action values for the state {state!r}. Give it a method best_action(obs)."
            )
        row = only_legal(row or [default] * self.action_n, obs, self.legal_actions)
        best = max(row)
        return [action for action, value in enumerate(row) if value == best]

    def first_best(self, obs: Obs) -> int:
        """The policy of a learner that has no `best_action`."""
        return self.best_actions(obs)[0]

    def ask_the_learner(self, obs: Obs) -> Any:
        """Its `best_action`. If that is seen to pick among ties at random, their probabilities."""
        answer = self.ask(obs)
        try:
            ties = self.best_actions(obs) if self.may_split_ties else []
        except (TypeError, ValueError):  # only the learner can read its table
            return answer
        if len(ties) < 2 or is_random(answer) or answer not in ties:
            return answer
        seen = {int(answer)}
        for _ in range(30 * len(ties)):  # a fair choice misses an action once in 10 ** 13 times
            seen.add(int(self.ask(obs)))
            if seen == set(ties):
                return [(action in ties) / len(ties) for action in range(self.action_n)]
        self.may_split_ties = len(seen) > 1
        return answer

    def ask(self, obs: Obs) -> Any:
        """Call `best_action`, and remove any keys that the call added to a defaultdict."""
        table = table_of(self.agent, Q_NAMES)
        row = table.get(obs) if isinstance(table, dict) and isinstance(obs, Hashable) else None
        sizes = [(each, len(each)) for each in (table, row) if isinstance(each, dict)]
        answer = self.agent.best_action(obs)
        for each, size in sizes:
            while len(each) > size:
                each.popitem()  # the newest key
        return answer


def check_fit(agent: object, action_n: int | None) -> None:
    """Refuse an agent that was built for another number of actions."""
    if (has := number(agent, "action_n")) and action_n and has != action_n:
        raise ValueError(
            f"This {type(agent).__name__} was built for {count(int(has), 'action')}, and this "
            f"world has {action_n}. "
            "Build a new one for this world, as in QLearning(env.action_space)."
        )


def has_greedy_policy(agent: object) -> bool:
    """Whether a learner knows a best action. One that only evaluates a given policy does not."""
    table = table_of(agent, Q_NAMES)
    is_ours = hasattr(table, "new_row")  # of our learners, only the predictors lack best_action
    return bool(method(agent, "best_action")) or (table is not None and not is_ours)


def table_of(agent: object, names: Iterable[str]) -> AnyTable | None:
    """The table that a learner keeps under one of these names."""
    for name in names if method(agent, "update") else ():
        if isinstance(table := getattr(agent, name, None), TABLE_TYPES):
            return table
    return None


def initial_value_of(owner: object, table: AnyTable) -> float:
    """What a learner's table holds where nothing has been learned."""
    return number(owner, "initial_value") or default_value(table)


def only_legal(row: list[float], obs: Obs, legal_actions: LegalActions | None) -> list[float]:
    """A row with -inf for each illegal action."""
    legal = set(legal_actions(obs)) if legal_actions and len(row) > 1 else ()
    return [value if not legal or a in legal else -math.inf for a, value in enumerate(row)]


def method(owner: object, name: str) -> Callable[..., Any] | None:
    found = getattr(owner, name, None)
    return found if callable(found) and not isinstance(owner, type) else None


def number(owner: object, name: str) -> float | None:
    found = getattr(owner, name, None)
    return float(found) if isinstance(found, Real) else None


def do_nothing(*arguments: object) -> None:
    pass
