"""Checks everything that `reset` and `step` return during long random runs."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ..contracts import Obs, World
from ..reading.copies import MUTABLE, copy_of
from ..reading.findings import Finding, shown
from ..reading.world import read_world
from .form import FIVE
from .runs import SEEDS, call, run


def check_values(env: World) -> Iterator[Finding]:
    """Look at everything that comes back during the long runs."""
    for seed in SEEDS:
        world = read_world(copy_of(env, seed))
        first_type, just_reset = None, False
        returned: dict[int, Any] = {}  # keeps each object alive, so that its id stays its own
        for action, result in run(world, seed):
            if not isinstance(result, tuple) or len(result) != (2 if action is None else 5):
                expected = "(observation, info)" if action is None else f"({FIVE})"
                cure = "Check every return line, and that no path ends without one."
                actual = f"{call(action)} returned {shown(result)}"
                problem = "Some calls return the wrong number of values"
                yield Finding(problem, expected, actual, cure)
                return
            first_type = first_type or type_of(result[0])
            yield from check_observation(result[0], world.observation_space, action, first_type)
            yield from check_fresh(result, action, returned)
            if action is not None:
                yield from check_signals(result, action, just_reset)
            just_reset = action is None


def check_observation(obs: Obs, space: Any, action: Any, first_type: str) -> Iterator[Finding]:
    if type_of(obs) != first_type:
        yield Finding(
            "The observation changes type",
            f"{first_type}, like the first observation",
            f"{call(action)} returned {shown(obs)}, which is {type_of(obs)}",
            "Build the observation in one method, and call it from both reset and step. "
            "int(x) turns a numpy number into a plain one.",
        )
    elif space is not None and (cure := misfit(obs, space)):
        actual = f"{call(action)} returned {shown(obs)}"
        yield Finding(
            "An observation does not fit observation_space", f"a member of {space}", actual, cure
        )


def misfit(obs: Obs, space: Any) -> str:
    """The cure for an observation that is not what its space holds, or "" if it is."""
    if (parts := getattr(space, "spaces", None)) is not None:  # a Dict or a Tuple
        if isinstance(parts, Mapping):
            if not (isinstance(obs, dict) and obs.keys() == parts.keys()):
                return f"Return a dict with the keys {list(parts)}."
            return next(filter(None, (misfit(obs[key], parts[key]) for key in parts)), "")
        if not (isinstance(obs, tuple) and len(obs) == len(parts)):
            return f"Return a tuple of length {len(parts)}. tuple(x) makes one from a list."
        return next(filter(None, map(misfit, obs, parts)), "")
    if space.shape and not (isinstance(obs, np.ndarray) and obs.shape == space.shape):
        return (
            f"{space} holds arrays of shape {space.shape}. Return np.array([...], "
            f"dtype=np.{space.dtype}). For a plain int, use the space Discrete."
        )
    if space.shape and not np.can_cast(obs.dtype, space.dtype):
        return f"This array holds {obs.dtype}. Return np.array([...], dtype=np.{space.dtype})."
    if obs in space:
        return ""
    if hasattr(space, "low"):
        return f"Keep {shown(obs)} between the Box's low and high, or widen them."
    if space.shape == () and not isinstance(obs, (int, np.integer)):
        return f"{space} holds single ints. Return int(x), or use a Tuple for several numbers."
    return (
        "Keep the observation in bounds, or enlarge the space. A size of n holds the ints 0 to "
        "n - 1, so a count from 0 to n needs a size of n + 1."
    )


def type_of(obs: Any) -> str:
    if isinstance(obs, tuple):
        return f"a tuple of ({', '.join(map(type_of, obs))})"
    return f"an array of {obs.dtype}" if isinstance(obs, np.ndarray) else type(obs).__name__


def check_fresh(result: tuple, action: Any, returned: dict[int, Any]) -> Iterator[Finding]:
    """An agent keeps what it is given, so nothing that can change may be handed out twice."""
    parts = {"observation": changeable(result[0]), "info": changeable(result[-1])}
    for name, objects in parts.items():
        for shared in [part for part in objects if id(part) in returned]:
            yield Finding(
                f"The {name} is shared between calls",
                "a new object each time, so that what was returned earlier cannot change",
                f"{call(action)} returned the same {type(shared).__name__} as an earlier call",
                "Return a copy, such as self.state.copy(). Copy any array or list inside it too.",
            )
    returned.update({id(part): part for objects in parts.values() for part in objects})


def changeable(value: Any) -> list:
    """The lists, dicts, sets and arrays in `value`. A slice counts as the array it is cut from."""
    if isinstance(value, np.ndarray):
        return [value if value.base is None else value.base]
    found = [value] if isinstance(value, MUTABLE) else []
    if isinstance(value, (tuple, list, dict)):
        for part in value.values() if isinstance(value, dict) else value:
            found += changeable(part)
    return found


def check_signals(result: tuple, action: Any, just_reset: bool) -> Iterator[Finding]:
    _, reward, terminated, truncated, info = result
    is_number = isinstance(reward, (int, float, np.integer, np.floating))
    is_reward = is_number and not isinstance(reward, bool) and math.isfinite(reward)
    for name, value, right, expected, cure in [
        ("reward", reward, is_reward, "a finite number", "float(reward), never nan or inf"),
        ("terminated", terminated, type(terminated) in (bool, np.bool_), "a bool", "bool(...)"),
        ("truncated", truncated, type(truncated) is bool, "a plain bool", "bool(...)"),
        ("info", info, isinstance(info, dict), "a dict", "{} if there is nothing to add"),
    ]:
        if not right:
            actual = f"{call(action)} gave {shown(value)}, of type {type(value).__name__}"
            cure = f"Return {cure}. The order is: {FIVE}."
            yield Finding(f"{name} is not {expected}", expected, actual, cure)
    if just_reset and truncated is True:
        yield Finding(
            "An episode is truncated on its first step",
            "truncated is False until a time limit runs out",
            f"{call(action)} gave truncated=True straight after reset()",
            "Set the step count back to 0 in reset. If the world's own rules ended the episode, "
            "that is terminated, not truncated.",
        )
