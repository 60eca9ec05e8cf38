"""Films of values spreading: over an agent's episodes, or over a solver's sweeps."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from ..contracts import Learner, World
from ..drawing.flip import MAX_FRAMES, flip, thin, thinned
from ..drawing.picture import Picture, captioned
from ..drawing.svg import moved, text
from ..envs.checks import as_count
from ..reading.grid import Layout, layout_of, observed_grid
from ..reading.world import read_world
from ..training import train
from ..training.progress import progress
from .board import ROOM, ROOM_IN_A_PAIR, Board, map_name
from .knowledge import Maps, grid_knowledge, grid_observations, keys_of
from .shading import KEY_WIDTH, Shading

SECONDS = 0.6
MAX_SQUARES_SHOWN = 50_000  # over all the frames, so a large grid gets fewer of them


def learning_film(
    env: World,
    agent: Learner,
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
    film, done = Film(env, frames), progress(as_count("episodes", episodes), "episodes")
    film.shoot(0, agent)

    def after_episode(env: World, agent: Learner) -> float:
        episode = next(done) + 1
        film.shoot(episode, agent, last=episode == episodes)
        return 0.0

    train(env, agent, episodes, seed=seed, measure=after_episode, **{"quiet": True, **settings})
    next(done, None)  # which takes the progress bar away
    return film.picture("episode", title)


def sweep_film(
    env: World, sweeps: Iterable[object], *, frames: int = 24, unit: str = "sweep", title: str = ""
) -> Picture:
    """Film a solver at work on a grid world, as in `sweep_film(env, value_iteration(env, 0.9))`.

    `unit` is what the caption calls one of the sweeps.
    """
    film = Film(env, frames)
    if not isinstance(sweeps, Iterable):
        raise TypeError("sweep_film needs many solutions, such as value_iteration(env, gamma).")
    index = solution = None
    for index, solution in zip(progress(None, f"{unit}s"), sweeps):
        film.shoot(index, solution)
    if index is None:
        raise ValueError("There are no sweeps. They can be read only once, so make them again.")
    film.shoot(index, solution, last=True)
    return film.picture(unit, title)


class Film:
    """Keeps snapshots of a table: many early on, when most changes, and fewer later."""

    def __init__(self, env: World, frames: int) -> None:
        self.world, self.grid = read_world(env), observed_grid(env)
        self.board = Board(self.grid, ROOM_IN_A_PAIR if self.grid.w < 1.5 * self.grid.h else ROOM)
        self.listed = grid_observations(self.world, self.grid)
        most = min(MAX_FRAMES, max(2, MAX_SQUARES_SHOWN // (self.grid.h * self.grid.w)))
        self.frames = min(as_count("frames", frames, least=2), most)
        self.shots: dict[int, tuple[Layout, Maps]] = {}

    def shoot(self, index: int, source: object, last: bool = False) -> None:
        if last or index < self.frames or index >= (1 + 3 / self.frames) * max(self.shots):
            self.grid.layout = layout_of(self.world.inner)  # walls can change
            maps = grid_knowledge(source, self.world, self.grid, self.listed)
            self.shots[index] = self.grid.layout, maps

    def best_shots(self) -> list[int]:
        """Which snapshots to show, so that about as much changes between each and the next."""
        taken, changed = list(self.shots), [0.0]
        if len(taken) <= self.frames:
            return taken
        values = (
            {(key, square): value or 0 for key in maps for square, (value, _) in maps[key].items()}
            for _, maps in self.shots.values()
        )
        for old, new in pairwise(values):
            changed.append(changed[-1] + sum(abs(new[state] - old.get(state, 0)) for state in new))
        picks = np.searchsorted(changed, np.linspace(0, changed[-1], self.frames)[:-1])
        return sorted({taken[i] for i in picks} | {taken[-1]})

    def picture(self, unit: str, title: str) -> Picture:
        board, kept = self.board, self.best_shots()
        layouts, tables = zip(*(self.shots[index] for index in kept))
        keys, total, panels = keys_of(tables), kept[-1], []
        shading = Shading(board, [maps.get(key, {}) for maps in tables for key in keys])
        captions = flip([[text(0, 14, f"{unit} {i:,} of {total:,}", font_size=15)] for i in kept])
        alt = f"A film of the values on {board.name}, from {unit} 0 to {unit} {total:,}."
        scale = min(0.25, 100 / board.width)
        left, step = max(board.width, KEY_WIDTH) + 12, 24 + round(scale * board.height)
        size = left + 100, max(24 + board.height + shading.key_height, 3 * step)
        clock = len(kept), SECONDS
        for key in keys:
            shots = [(layout, maps.get(key, {})) for layout, maps in zip(layouts, tables)]
            colour_key = moved(0, board.height, shading.key())
            body = captions + moved(0, 24, shading.draw(shots), colour_key)
            # Three stages stand beside the film, so that it tells its story on paper too.
            for row, i in enumerate(thin(len(kept), 5)[1:-1]):
                body += text(left, 18 + row * step, f"{unit} {kept[i]:,}")
                body += moved(left, 24 + row * step, shading.thumbnail(*shots[i], scale))
            plain = shading.plain(*shots[-1])
            panels.append(Picture(body, *size, alt, title=map_name(key), plain=plain, clock=clock))
        return captioned(panels, title, [shading.note, thinned(len(kept), total + 1)])
