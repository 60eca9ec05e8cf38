"""Finds a world's rules: what each action can lead to, and where episodes start."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from ..agents.table import as_state
from ..envs.wrappers import unwrap
from .copies import copy_of, silence

HARMLESS = {
    "Wrapper",
    "TimeLimit",
    "OrderEnforcing",
    "PassiveEnvChecker",
    "RecordEpisodeStatistics",
}


def bare_world(env: Any) -> Any:
    """The world that holds the rules, inside any wrappers that leave those rules alone."""
    if isinstance(env, type):
        raise TypeError(f"{env.__name__} is a class. Build a world first: {env.__name__}(...).")
    while unwrap(env) is not env and not hasattr(type(env), "outcomes"):
        for owner in (defined_by(env, "step"), defined_by(env, "reset")):
            if not (owner.__name__ in HARMLESS and is_known(owner)):
                raise TypeError(
                    f"The wrapper {type(env).__name__} may change rewards, observations or "
                    "actions, so the rules inside it may not hold. Pass env.unwrapped for the "
                    "world without it, or give the wrapper its own outcomes(obs, action)."
                )
        env = env.env
    if not hasattr(env, "outcomes") and not hasattr(env, "P"):
        raise TypeError(
            f"An exact answer needs the rules of {type(env).__name__}. Give it a method "
            "outcomes(obs, action) that returns [(probability, next_obs, reward, terminated), ...]."
        )
    if getattr(env, "fickle_passenger", False):
        raise ValueError("Taxi's P leaves out the fickle passenger. Use fickle_passenger=False.")
    return env


def defined_by(env: Any, *methods: str) -> type:
    """The most specific of a world's classes that defines any of these methods."""
    return next((c for c in type(env).__mro__ if vars(c).keys() & methods), type(env))


def is_known(cls: type) -> bool:
    return cls.__module__.partition(".")[0] in ("rlbyhand", "gymnasium")


def outcomes_of(world: Any) -> Callable[[Any, int], Any]:
    """A world's `outcomes`, or the same thing read from Gymnasium's table `P`."""
    return getattr(world, "outcomes", None) or (lambda obs, action: world.P[obs][action])


def starts_of(world: Any) -> list[tuple[float, Any]]:
    """Where episodes start, as `[(probability, obs), ...]`."""
    if hasattr(world, "starts"):
        starts = list(world.starts())
        if not all(isinstance(s, (tuple, list)) and isinstance(s[0], Real) for s in starts):
            raise TypeError(f"starts returned {starts!r:.100}. Use [(probability, obs), ...].")
        return starts
    if hasattr(world, "initial_state_distrib"):
        return [(p, obs) for obs, p in enumerate(np.ravel(world.initial_state_distrib).tolist())]
    spare = copy_of(world)
    with silence():
        seen = [first_observation(spare.reset()) for _ in range(200)]
    if len(set(map(as_state, seen))) > 1:
        raise TypeError(
            f"{type(world).__name__} starts in more than one state. Give it a method starts() that "
            "returns [(probability, obs), ...]."
        )
    return [(1.0, seen[0])]


def is_reset_pair(result: Any) -> bool:
    """Whether `reset` returned `(obs, info)`. A bare `(row, column)` does not count."""
    return isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], dict)


def first_observation(result: Any) -> Any:
    """The observation in what `reset` returned."""
    if not is_reset_pair(result):
        raise TypeError(f"reset returned {result!r:.40}. Make it return the pair: obs, {{}}")
    return result[0]
