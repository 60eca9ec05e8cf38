"""Copies of a world to try things on, which leave the real one, and the screen, as they were."""

import contextlib
import copy
import io
import random
import sys
import threading
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np

from ..agents.table import Table
from .world import layers_of

W = TypeVar("W")
MUTABLE = (list, dict, set, np.ndarray)
ONE_AT_A_TIME = threading.RLock()  # all threads share the screen, `random` and `np.random`


def copy_of(env: W, seed: int | None = None) -> W:
    """A copy of a world as it stands. With a seed, the copy's own generators start again."""
    layers = layers_of(env)
    try:
        world = copy.deepcopy(env, quick_copies(layers[-1]))
    except TypeError:
        world = copy.deepcopy(env, devices(layers) | quick_copies(layers[-1]))
    for layer in layers_of(world):
        own = getattr(layer, "__dict__", {})
        for cls in type(layer).__mro__:  # deepcopy leaves the class's own lists shared
            for name, value in vars(cls).items():
                if isinstance(value, MUTABLE) and not name.startswith("__"):
                    if name not in own and getattr(type(layer), name) is value:
                        own[name] = copy.deepcopy(value)
        if own.get("render_mode") == "human":
            own["render_mode"] = None
        if seed is not None:
            restart_generators(layer, seed)
    return world


def quick_copies(owner: object) -> dict[int, object]:
    """Copies of the attributes on which deepcopy is slow, as it visits each number in them."""
    copies: dict[int, object] = {}
    for name, value in getattr(owner, "__dict__", {}).items():
        if type(value) is random.Random:
            copies[id(value)] = copy.copy(value)
        elif isinstance(value, Table):
            copies[id(value.rows)] = {state: row.copy() for state, row in value.rows.items()}
        elif name == "P":  # Gymnasium's rules
            with contextlib.suppress(AttributeError, TypeError):  # some other P
                copies[id(value)] = {
                    s: {a: x[:] for a, x in value[s].items()} for s in value.keys()
                }
    return copies


def devices(layers: tuple[Any, ...]) -> dict[int, Any]:
    """What cannot be copied, such as a window or a clock, and so is shared with the copy."""
    found = {id(layer): None for layer in layers}  # a wrapper's `env` is not one of them
    for layer in layers:
        for name, value in vars(layer).items():
            try:
                copy.deepcopy(value, dict(found))
            except TypeError as error:
                if isinstance(value, (Iterator, *MUTABLE)):  # playing the copy would change it
                    raise TypeError(
                        f"This needs a copy of the world, and self.{name} cannot be copied "
                        f"({error}). Keep open files and generators out of its attributes."
                    ) from error
                found[id(value)] = value
    return {key: value for key, value in found.items() if value is not None}


def restart_generators(layer: Any, seed: int) -> None:
    """Seed a world without `reset(seed=...)`, which could also draw a new map or new arms."""
    if hasattr(type(layer), "np_random"):
        layer.np_random = np.random.default_rng(seed)
    for i, value in enumerate(getattr(layer, "__dict__", {}).values(), 1):
        value = generator_of(value)
        if isinstance(value, np.random.Generator):
            value.bit_generator.state = type(value.bit_generator)([seed, i]).state
        elif isinstance(value, (random.Random, np.random.RandomState)):
            value.seed((seed + i) % 2**32)


def generator_of(value: object) -> object:
    """The generator inside a space. Anything else is returned as it is."""
    return getattr(value, "_np_random", value)


@contextlib.contextmanager
def contained(seed: int = 0) -> Iterator[None]:
    """Run a learner's code so that it repeats, shows nothing, and uses up no random numbers."""
    with seeded_globals(seed), silence():
        yield


@contextlib.contextmanager
def silence() -> Iterator[None]:
    """Hide what a copy's `step` or `reset` prints, displays or clears."""
    hidden: Any = contextlib.redirect_stdout(io.StringIO())
    if "IPython" in sys.modules:  # it is slow to import, and only then can a world be using it
        from IPython.utils.capture import capture_output

        hidden = capture_output()
    with ONE_AT_A_TIME, hidden:
        yield


@contextlib.contextmanager
def seeded_globals(seed: int) -> Iterator[None]:
    """Seed `random` and `np.random`, which a learner's own code may use, then put them back."""
    with ONE_AT_A_TIME:
        before = random.getstate(), np.random.get_state()
        random.seed(seed)
        np.random.seed(seed % 2**32)
        try:
            yield
        finally:
            random.setstate(before[0])
            np.random.set_state(before[1])
