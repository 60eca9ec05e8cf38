"""Reads how a world that is no grid can be drawn."""

import contextlib
from collections.abc import Iterator, Sequence

import numpy as np

from ..envs.intersection import ROADS
from .grid import numbers_in
from .knowledge import first_observation
from .learner import method
from .world import WorldReading, find

KINDS = {  # the worlds that have a drawing of their own, and the attributes that each must have
    "TwoPhaseIntersection": ("queue", "phase", "capacity", "text"),
    "CartPole": ("gravity",),
    "MountainCar": ("gravity",),
}
NAMES = {  # of the numbers in an observation, and of the actions
    "TwoPhaseIntersection": ([f"{road} queue" for road in ROADS] + ["phase"], ["keep", "switch"]),
    "MountainCar": (["position", "velocity"], ["left", "no push", "right"]),
    "Blackjack": (["player's sum", "dealer's card", "usable ace"], ["stick", "hit"]),
}


def usual_names(world: WorldReading, size: int) -> tuple[list[str], list[str]]:
    """Names for the `size` numbers in an observation, and for the actions if they have any."""
    kind, space = kind_of(world), getattr(world.inner, "observation_space", None)
    names, actions = NAMES.get(kind, ([], []))
    # Somebody's own Blackjack may order things in another way, and so may a wrapper.
    is_usual = kind != "Blackjack" or hasattr(world.inner, "sab")
    fits = (len(names), len(actions)) == (size, world.action_n)
    if is_usual and fits and space is world.observation_space:
        return names, actions
    if isinstance(obs := first_observation(world), dict):
        return [name for name in sorted(obs) for _ in numbers_in(obs[name])], []
    return [f"obs[{i}]" for i in range(size)] if size > 1 else ["observation"], []


def kind_of(world: WorldReading) -> str:
    """Which well-known world this is, or "". A subclass, a copy and Gymnasium's all count."""
    names = (cls.__name__.removesuffix("Env") for cls in type(world.inner).__mro__)
    return next((name for name in names if name in KINDS | NAMES), "")


def look_of(world: WorldReading) -> str:
    """How to draw an episode: one of `KINDS`, or "pixels", or "text"."""
    kind = kind_of(world)
    if getattr(world.inner, "render_mode", None) == "rgb_array":
        return "pixels"
    if kind in KINDS and all(hasattr(world.inner, name) for name in KINDS[kind]):
        return kind
    return "pixels" if has_only_pixels(world) else "text"


def render_modes(world: WorldReading) -> Sequence[str]:
    return tuple(getattr(world.inner, "metadata", {}).get("render_modes", ()))


def has_only_pixels(world: WorldReading) -> bool:
    return "rgb_array" in render_modes(world) and "ansi" not in render_modes(world)


def frames_per_second(world: WorldReading) -> float:
    return float((find(world.layers, "metadata") or {}).get("render_fps", 5))


@contextlib.contextmanager
def rendering(world: WorldReading, mode: str | None) -> Iterator[None]:
    """Put a world in another render mode for a moment. None keeps the mode that it has."""
    before = getattr(world.inner, "render_mode", None)
    world.inner.render_mode = mode or before
    try:
        yield
    finally:
        world.inner.render_mode = before


def rendered_text(world: WorldReading) -> str:
    """What the world's `text`, `render` or `view` returns or prints. "" if it has no such text."""
    if draw := method(world.inner, "text"):
        return str(draw())
    if has_only_pixels(world):
        return ""
    from IPython.utils.capture import capture_output  # it also holds back a clear_output

    with rendering(world, "ansi" if "ansi" in render_modes(world) else None):
        for draw in filter(None, (method(world.inner, "render"), method(world.inner, "view"))):
            with capture_output() as printed, contextlib.suppress(NotImplementedError):
                result = draw()
                text = result if isinstance(result, str) else printed.stdout
                if text := text.replace("\x1b[2K\r", "").strip("\n"):  # a terminal's clear_output
                    return text
    return ""


def rendered_pixels(world: WorldReading) -> np.ndarray:
    """What the world renders in the mode "rgb_array"."""
    with rendering(world, "rgb_array"):
        pixels = np.asarray(world.inner.render())
    if pixels.ndim != 3 or pixels.shape[2] != 3 or pixels.dtype.kind not in "iu":
        raise ValueError(
            f"render() gave {pixels.dtype} of shape {pixels.shape}. In the mode rgb_array, "
            "return whole numbers from 0 to 255, of shape (height, width, 3)."
        )
    return pixels
