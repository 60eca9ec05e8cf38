"""Plays a copy of a world at random, and turns what it returns into values that compare."""

import copy
import pickle
import random
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..envs.wrappers import TimeLimit

SEEDS, STEPS = range(5), 2000  # one run of this many steps for each seed


def rules_of(env: Any) -> Any:
    """The world inside any time limits, which leave its rules alone."""
    return rules_of(env.env) if isinstance(env, TimeLimit) else env


def run(world: Any, seed: int) -> Iterator[tuple[Any, tuple]]:
    """Yield each action with what `step` returned. For a `reset`, the action is None."""
    actions = copy.deepcopy(world.action_space)
    actions.seed(seed + len(SEEDS))  # the same seed would give the same numbers as the world's
    yield None, world.reset(seed=seed, options=None)
    for _ in range(STEPS):
        action = actions.sample()
        result = world.step(action)
        yield action, result
        if result[2] or result[3]:
            yield None, world.reset()


def call(action: Any) -> str:
    return "reset()" if action is None else f"step({action})"


def frozen(value: Any) -> Any:
    """A snapshot of `value` that `==` can compare, and that later changes cannot reach."""
    if isinstance(value, (int, str, type(None))):
        return value
    if isinstance(value, float):
        return float(value) if value == value else "nan"  # nan is not equal to itself
    if isinstance(value, (tuple, list)):
        return tuple([frozen(part) for part in value])
    if isinstance(value, dict):
        return frozenset([(key, frozen(part)) for key, part in value.items()])
    if isinstance(value, (np.ndarray, np.generic)):
        return frozen(value.tolist())
    if isinstance(value, set):
        return frozenset(value)
    return pickle.dumps(value) if is_generator(value) else type(value)


def is_generator(value: Any) -> bool:
    return isinstance(value, (np.random.Generator, np.random.RandomState, random.Random))


def shown(value: Any) -> str:
    """`value` on one short line."""
    text = " ".join(repr(value).split())
    return text if len(text) <= 120 else text[:117] + "..."
