"""The live flip-book: an episode drawn as text, one frame in place of the last."""

import contextlib
import sys
import time
from typing import Any

from ..envs.checks import as_number
from ..envs.screen import in_notebook, show
from ..envs.wrappers import unwrap
from .episodes import Episode, record


def play(
    env: Any,
    policy: Any,
    *,
    max_steps: int | None = None,
    seed: int | None = None,
    pause: float = 0.2,
) -> Episode:
    """Show one episode, with `pause` seconds between frames, and return it.

    The policy is an agent, an exact solution, or a function from observation to action.
    """
    pause = as_number("pause", pause, low=0)
    watched = in_notebook() or sys.stdout.isatty()  # nobody watches a pipe, so do not wait

    def draw(episode: Episode) -> None:
        if watched and episode.actions:
            time.sleep(pause)
        show(f"{text_of(env)}\nstep {len(episode.actions)}, return {episode.total:g}")

    episode = record(env, policy, max_steps=max_steps, seed=seed, watch=draw)
    if not episode.terminated:
        print(episode.ending)
    return episode


def text_of(env: Any) -> str:
    """A world's picture as text: what its `text`, `render` or `view` returns or prints."""
    world = unwrap(env)
    if callable(getattr(world, "text", None)):
        return world.text()
    from IPython.utils.capture import capture_output  # it also holds back a clear_output

    mode = getattr(world, "render_mode", None)
    if "ansi" in getattr(world, "metadata", {}).get("render_modes", ()):
        world.render_mode = "ansi"  # just for this frame
    try:
        for draw in [getattr(world, name) for name in ("render", "view") if hasattr(world, name)]:
            with capture_output() as printed, contextlib.suppress(NotImplementedError):
                result = draw()
                text = result if isinstance(result, str) else printed.stdout
                if text := text.replace("\x1b[2K\r", "").strip("\n"):  # a terminal's clear_output
                    return text
    finally:
        world.render_mode = mode
    raise TypeError(f"To be shown, {type(world).__name__} needs a render() that returns text.")
