"""Copies of a world to try things on, which leave the real one as it was."""

import contextlib
import copy
import io
import threading
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..envs.wrappers import unwrap

MUTABLE = (list, dict, set, np.ndarray)
ONE_AT_A_TIME = threading.RLock()  # two threads that redirect stdout at once can lose it for good


def copy_of(env: Any) -> Any:
    """A copy that can be played without changing the original, or drawing on the screen."""
    table = getattr(unwrap(env), "P", None)
    try:
        world = copy.deepcopy(env, {id(table): table})  # Gymnasium's P is large, so share it
    except TypeError as error:
        raise TypeError(
            f"This needs a copy of the world, and it cannot be copied ({error}). "
            "Keep open files, windows and modules out of its attributes."
        ) from error
    inner = unwrap(world)
    for name in dir(type(inner)):  # deepcopy would leave the class's own lists shared
        value = getattr(type(inner), name, None)
        if isinstance(value, MUTABLE) and not name.startswith("__"):
            getattr(inner, "__dict__", {}).setdefault(name, copy.deepcopy(value))
    if getattr(inner, "render_mode", None) == "human":
        inner.render_mode = None
    return world


@contextlib.contextmanager
def silence() -> Iterator[None]:
    """Hide what a copy's `step` or `reset` prints."""
    with ONE_AT_A_TIME, contextlib.redirect_stdout(io.StringIO()):
        yield
