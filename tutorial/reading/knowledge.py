"""Reads what an agent, a table or a policy holds for each state, so that it can be drawn."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..agents.policies import as_probabilities
from ..agents.table import as_state
from ..contracts import Obs
from .copies import contained, copy_of, seeded_globals
from .grid import Numbers, as_observation, numbers_in
from .learner import (
    Q_NAMES,
    V_NAMES,
    has_greedy_policy,
    initial_value_of,
    method,
    number,
    only_legal,
    read_policy,
    read_values,
    table_of,
)
from .tables import TABLE_TYPES, AnyTable, as_row, look_up
from .world import WorldReading, read_world

# Each known state's value, and its best actions. A policy alone has no values.
Knowledge = dict[Numbers, tuple[float | None, list[int]]]


def read_knowledge(source: object, world: WorldReading, observations: Sequence[Obs]) -> Knowledge:
    """`observations` lists all that the world has, or is empty if they cannot be listed."""
    action_n, legal = world.action_n or 0, world.legal_actions
    if not must_be_asked(source):
        table = table_in(source)
        listed = observations if table is None else observations_of(table, world, observations)
        rows = read_values(source, listed, action_n, legal)
        return {numbers_in(state): (max(row), best_of(row)) for state, row in rows.items()}

    known: Knowledge = {}  # there is no table, so ask about each observation
    values, value = method(source, "values"), method(source, "value")
    policy = read_policy(source, action_n, legal) if is_policy(source) else None
    with seeded_globals(0):
        for obs in (obs for obs in observations if not legal or list(legal(obs))):
            if values:
                row = only_legal(as_row(values(obs), action_n, 0.0), obs, legal)
                if any(entry not in (0, -math.inf) for entry in row):
                    known[numbers_in(obs)] = max(row), best_of(row)
            elif policy:
                best = best_of(as_probabilities(policy(obs), action_n))
                known[numbers_in(obs)] = float(value(obs)) if value else None, best
    return known


def action_values(agent: object, obs: Obs, world: WorldReading) -> list[float]:
    """One row of an agent's table. It is empty if the agent has no table."""
    table, action_n = table_of(agent, Q_NAMES), world.action_n or 0
    if table is None:
        return []
    default = initial_value_of(agent, table)
    row = look_up(table, as_state(obs), action_n, default) or [default] * action_n
    return only_legal(row, obs, world.legal_actions)


def step_size(agent: Any, obs: Obs, action: int) -> float | None:
    """The alpha that an agent's next update of this entry will use, if that can be told."""
    if power := number(getattr(agent, "alpha", None), "power"):  # ByVisits
        return 1 / (agent.visits.get((as_state(obs), action), 0) + 1) ** power
    rates = (number(agent, name) for name in ("alpha", "learning_rate", "lr"))
    return next((rate for rate in rates if rate is not None), None)


def table_in(source: object) -> AnyTable | None:
    return source if isinstance(source, TABLE_TYPES) else table_of(source, Q_NAMES + V_NAMES)


def must_be_asked(source: object) -> bool:
    """Whether a source has no table, and gives an answer for any observation."""
    return table_in(source) is None and bool(method(source, "values") or is_policy(source))


def is_policy(source: object) -> bool:
    return not isinstance(source, type) and (callable(source) or has_greedy_policy(source))


def best_of(row: list[float]) -> list[int]:
    """The actions that tie for the highest number. A state's own value, alone, names none."""
    best = max(row)
    return [action for action, value in enumerate(row) if value == best and len(row) > 1]


def observations_of(table: AnyTable, world: WorldReading, listed: Sequence[Obs]) -> Sequence[Obs]:
    """The observations that a table has entries for."""
    size = len(numbers_in(listed[0] if listed else first_observation(world)))
    if not isinstance(table, Mapping):  # an array, or lists inside a list
        return listed or [i if size > 1 else i[0] for i in np.ndindex(np.shape(table)[:size])]
    keys = [key[:-1] if len(numbers_in(key)) == size + 1 else key for key in table]  # Q[s, a]
    keys = [as_observation(key) for key in keys]
    return [as_observation(k[0]) if isinstance(k, tuple) and len(k) == 1 else k for k in keys]


def first_observation(world: WorldReading) -> Obs:
    with contained():
        return read_world(copy_of(world.layers[0])).reset()
