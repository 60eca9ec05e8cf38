"""Checks the form of a world, and of everything that its `reset` and `step` return."""

import inspect
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..exact.copies import MUTABLE, copy_of
from ..exact.rules import is_reset_pair
from .report import Finding
from .runs import SEEDS, call, run, shown

RESET = "def reset(self, *, seed=None, options=None)"
FIVE = "observation, reward, terminated, truncated, info"


def check_interface(env: Any) -> Iterator[Finding]:
    """Look at the spaces, then try one reset and one step."""
    world = copy_of(env)
    examples = {
        "action_space": "spaces.Discrete(4), for the actions 0 to 3",
        "observation_space": "spaces.Tuple([spaces.Discrete(5), spaces.Discrete(7)]), for a "
        "(row, column) on a 5 by 7 grid",
    }
    for name, example in examples.items():
        space = getattr(world, name, None)
        if isinstance(space, type) or not (hasattr(space, "sample") and hasattr(space, "seed")):
            yield Finding(
                f"{name} is not a space",
                "a space, made with: from rlbyhand import spaces",
                f"there is no {name}" if space is None else shown(space),
                f"Set it in __init__. For example, self.{name} = {example}. In a subclass of "
                "a ready-made world, call super().__init__() instead.",
            )
    methods = {"reset": RESET, "step": "def step(self, action)"}
    missing = [name for name in methods if not callable(getattr(world, name, None))]
    for name in missing:
        yield Finding(
            f"There is no {name}", methods[name], "no such method", "Add it to the class."
        )
    if not missing:
        yield from check_reset(world)
        yield from check_step(world)
        yield from check_render(world)


def check_reset(world: Any) -> Iterator[Finding]:
    signature = inspect.signature(world.reset)
    takes = signature.parameters
    takes_any = any(p.kind is p.VAR_KEYWORD for p in takes.values())
    takes_both = takes_any or ("seed" in takes and "options" in takes)
    if not takes_both or any(takes[n].default is not None for n in takes.keys() & {"seed"}):
        yield Finding(
            "reset does not take seed=None and options=None",
            RESET,
            f"reset{signature}",
            "Use the expected line. In a subclass of Env, follow it with super().reset(seed=seed).",
        )
    result = world.reset()
    if not is_reset_pair(result):
        yield Finding(
            "reset does not return a pair",
            "(observation, info), where info is a dict",
            shown(result),
            "End reset with: return observation, {}",
        )


def check_step(world: Any) -> Iterator[Finding]:
    actions: Any = getattr(world, "action_space", None)
    if isinstance(actions, (list, tuple, range)):  # not a space, but it will do for one step
        action = actions[0]
    else:
        action = actions.sample() if hasattr(actions, "sample") else 0
    result = world.step(action)
    if not (isinstance(result, tuple) and len(result) == 5):
        yield Finding(
            "step does not return five values",
            f"({FIVE})",
            shown(result),
            f"End every path through step with: return {FIVE}. Older code has a single flag, "
            "done. Pass that as terminated, and False as truncated.",
        )


def check_render(world: Any) -> Iterator[Finding]:
    mode = getattr(world, "render_mode", None)
    modes = getattr(world, "metadata", {}).get("render_modes", [])
    if mode in modes:
        world.render()
    elif mode is not None:
        yield Finding(
            "render_mode is not listed in metadata",
            f"None, or one of {modes}",
            shown(mode),
            f'Add this line to the class: metadata = {{"render_modes": [{mode!r}]}}',
        )


def check_values(env: Any) -> Iterator[Finding]:
    """Look at everything that comes back during the long runs."""
    for seed in SEEDS:
        world = copy_of(env)
        usual = type(world.observation_space.sample())
        first_type, just_reset = None, False
        returned: dict[int, Any] = {}  # keeps each object alive, so that its id stays its own
        for action, result in run(world, seed):
            if not isinstance(result, tuple) or len(result) != (2 if action is None else 5):
                expected = "(observation, info)" if action is None else f"({FIVE})"
                cure = "Check every return line, and that no path ends without one."
                actual = f"{call(action)} returned {shown(result)}"
                yield Finding(
                    "Some calls return the wrong number of values", expected, actual, cure
                )
                return
            first_type = first_type or type_of(result[0])
            yield from check_observation(world, result[0], action, first_type, usual)
            yield from check_fresh(result, action, returned)
            if action is not None:
                yield from check_signals(result, action, just_reset)
            just_reset = action is None


def check_observation(
    world: Any, obs: Any, action: Any, first_type: str, usual: type
) -> Iterator[Finding]:
    if type_of(obs) != first_type:
        yield Finding(
            "The observation changes type",
            f"{first_type}, like the first observation",
            f"{call(action)} returned {shown(obs)}, which is {type_of(obs)}",
            "Build the observation in one method, and call it from both reset and step. "
            "int(x) turns a numpy number into a plain one.",
        )
    elif obs not in world.observation_space:
        yield Finding(
            "An observation is outside observation_space",
            f"a member of {world.observation_space}",
            f"{call(action)} returned {shown(obs)}",
            "Keep the observation in bounds, or enlarge the space. Discrete(n) holds the ints 0 to "
            "n - 1, so a count from 0 to n needs Discrete(n + 1). An array must hold ints, not "
            "floats.",
        )
    elif usual in (tuple, np.ndarray) and not isinstance(obs, usual):
        yield Finding(
            "The observation is not the type that its space holds",
            f"{'a tuple' if usual is tuple else 'an array'}, for {world.observation_space}",
            f"{call(action)} returned {shown(obs)}",
            f"Return {'tuple' if usual is tuple else 'np.array'}(observation).",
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
