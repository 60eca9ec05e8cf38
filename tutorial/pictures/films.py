"""Films of values spreading: over an agent's episodes, or over a solver's sweeps."""

from collections.abc import Iterable
from itertools import count, pairwise
from typing import Any

import numpy as np

from ..drawing import Picture
from ..drawing.flip import MAX_FRAMES, flip, thin
from ..drawing.svg import moved, text
from ..envs.checks import as_count
from ..training import train
from .board import Board
from .knowledge import Knowledge, grid_knowledge
from .shading import KEY_HEIGHT, KEY_WIDTH, Shading

SECONDS = 0.6
MAX_CELLS_SHOWN = 50_000  # over all the frames, so a large grid gets fewer of them


def learning_film(
    env: Any,
    agent: Any,
    episodes: int,
    *,
    seed: int | None = None,
    frames: int = 15,
    title: str = "",
    **settings: Any,
) -> Picture:
    """Train `agent` on a grid world, and film its values in at most `frames` frames.

    Other settings, such as `max_steps`, go to `train`.
    """
    film, done = Film(env, frames), count(1)
    film.shoot(0, agent)

    def after_episode(env: Any, agent: Any) -> float:
        episode = next(done)
        film.shoot(episode, agent, last=episode == episodes)
        return 0.0

    train(env, agent, episodes, seed=seed, measure=after_episode, **{"quiet": True, **settings})
    return film.picture("episode", title)


def sweep_film(
    env: Any, sweeps: Iterable, *, frames: int = 24, unit: str = "sweep", title: str = ""
) -> Picture:
    """Film a solver at work on a grid world, as in `sweep_film(env, value_iteration(env, 0.9))`.

    `unit` is what the caption calls one of the sweeps.
    """
    film = Film(env, frames)
    if not isinstance(sweeps, Iterable):
        raise TypeError("sweep_film needs many solutions, such as value_iteration(env, gamma).")
    index = solution = None
    for index, solution in enumerate(sweeps):
        film.shoot(index, solution)
    if index is None:
        raise ValueError("There are no sweeps. They can be read only once, so make them again.")
    film.shoot(index, solution, last=True)
    return film.picture(unit, title)


class Film:
    """Keeps snapshots of a table: many early on, when most changes, and fewer later."""

    def __init__(self, env: Any, frames: int) -> None:
        self.board = Board(env)
        h, w = self.board.world.h, self.board.world.w
        most = min(MAX_FRAMES, max(2, MAX_CELLS_SHOWN // (h * w)))
        self.frames = min(as_count("frames", frames, least=2), most)
        self.shots: dict[int, tuple[list[str], Knowledge]] = {}

    def shoot(self, index: int, source: Any, last: bool = False) -> None:
        if last or index < self.frames or index >= (1 + 3 / self.frames) * max(self.shots):
            layout = list(self.board.world.layout)
            self.shots[index] = layout, grid_knowledge(source, layout)

    def best_shots(self) -> list[int]:
        """Which snapshots to show, so that about as much changes between each and the next."""
        taken, changed = list(self.shots), [0.0]
        if len(taken) <= self.frames:
            return taken
        for (_, old), (_, new) in pairwise(self.shots.values()):
            steps = (abs(new[cell][0] - (old[cell][0] if cell in old else 0)) for cell in new)
            changed.append(changed[-1] + sum(steps))
        picks = np.searchsorted(changed, np.linspace(0, changed[-1], self.frames)[:-1])
        return sorted({taken[i] for i in picks} | {taken[-1]})

    def picture(self, unit: str, title: str) -> Picture:
        board, kept = self.board, self.best_shots()
        shots, total = [self.shots[index] for index in kept], kept[-1]
        shading = Shading(board, [known for _, known in shots])
        captions = [[text(0, 14, f"{unit} {i:,} of {total:,}", font_size=15)] for i in kept]
        body = flip(captions, SECONDS) + moved(0, 24, shading.draw(shots, SECONDS))
        body += moved(0, 24 + board.height, shading.key())

        # Three stages stand beside the film, so that it tells its story on paper too.
        scale = max(0.25, (1 - 48 / board.height) / 3)
        left, step = max(board.width, KEY_WIDTH) + 16, 24 + round(scale * board.height)
        for row, i in enumerate(thin(len(kept), 5)[1:-1]):
            body += text(left, 18 + row * step, f"{unit} {kept[i]:,}", font_size=12)
            body += moved(left, 24 + row * step, shading.thumbnail(*shots[i], scale))
        thinned = f"Showing {len(kept)} of {total + 1:,} frames." if len(kept) <= total else ""
        return Picture(
            body,
            left + max(80, scale * board.width),
            max(24 + board.height + KEY_HEIGHT, 3 * step),
            f"A film of the values on {board.name}, from {unit} 0 to {unit} {total:,}.",
            title=title,
            notes=[shading.note, thinned],
            plain=shading.plain(*shots[-1]),
            clock=(len(kept), SECONDS),
        )
