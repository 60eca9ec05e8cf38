"""Finds out by experiment whether a learner's target uses the best next action."""

import contextlib
import copy
from collections.abc import Mapping
from functools import reduce
from operator import getitem
from typing import Any

from ..agents import DoubleQLearning
from ..agents.table import as_state
from ..contracts import Obs, State
from .copies import seeded_globals, silence
from .learner import Q_NAMES, number, table_of
from .tables import look_up, parts

GOOD, AWFUL = 1e15, -1e18  # values that no real reward can be taken for


def is_on_policy(
    agent: Any, action_n: int, obs: Obs, action: int, reward: float, next_obs: Obs
) -> bool:
    """Whether a learner's values include its exploring, as those of Sarsa and Monte Carlo do.

    A copy is told that one action after this real step is good, and that the others are awful.
    Then it learns from the step. Only a target that uses the best action makes the step look good.
    """
    if isinstance(agent, DoubleQLearning):  # it learns from two other tables, and not from q
        return False
    with contextlib.suppress(Exception), silence(), seeded_globals(0):
        pupil = copy.deepcopy(agent)
        table = table_of(pupil, Q_NAMES)
        if table is None or table is table_of(agent, Q_NAMES):  # a class's table is not copied
            return False
        if number(pupil, "epsilon") is not None:
            pupil.epsilon = 1.0
        best, values = pupil.choose_action(next_obs), []
        for _ in range(20):
            for each in range(action_n):
                write(table, as_state(next_obs), each, GOOD if each == best else AWFUL)
            pupil.update(obs, action, reward, next_obs, False)
            values.append((look_up(table, as_state(obs), action_n, 0) or [0] * action_n)[action])
        return max(values) < GOOD / 1e6 or min(values) < -GOOD / 1e6
    return False


def write(table: Any, state: State, action: int, value: float) -> None:
    """Set one value, in any of the tables that `look_up` reads."""
    if not isinstance(table, Mapping):
        reduce(getitem, parts(state), table)[action] = value
    elif state in table:
        table[state][action] = value
    else:
        table[state, action] = table[(*parts(state), action)] = value  # type: ignore[index]
