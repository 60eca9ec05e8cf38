"""Reads a world as a grid: its map, which way each action points, and where the agent is."""

import random
import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from ..contracts import Obs, World
from .copies import contained, copy_of
from .world import read_world

Square = tuple[int, int]  # (row, column)
Layout = tuple[str, ...]  # "." is floor, "#" a wall, "S" the start and "G" a goal
Numbers = tuple[Any, ...]

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
FEWEST_STEPS, MOST_STEPS, MANY_MISSES = 12, 400, 20  # when a grid is tried out
NEEDS_A_GRID = (
    "This picture needs a grid world: one with a `layout` or a `map`, an `action_map` that its "
    "steps follow, and observations that start with (row, column)."
)


def as_observation(state: object) -> Obs:
    """A table keeps a dict as its (name, value) pairs. Turn those back into a dict."""
    pairs = state if isinstance(state, tuple) else ()
    named = [isinstance(p, tuple) and len(p) == 2 and isinstance(p[0], str) for p in pairs]
    return dict(pairs) if named and all(named) else state


def numbers_in(obs: Obs) -> Numbers:
    """The parts of an observation as one flat tuple: `((2, 3), True)` gives `(2, 3, True)`."""
    if type(obs) is tuple and set(map(type, obs)) == {int}:  # the usual case, made quick
        return obs
    obs = obs.tolist() if isinstance(obs, (np.ndarray, np.generic)) else obs
    obs = as_observation(obs)
    if isinstance(obs, dict):
        obs = [obs[name] for name in sorted(obs)]
    if not isinstance(obs, (tuple, list)):
        return (obs,)
    return tuple(n for part in obs for n in numbers_in(part))


def layout_of(world: object) -> Layout:
    """The map as it is now. It is empty if the world has none."""
    if isinstance(layout := getattr(world, "layout", None), (list, tuple)):
        return tuple(layout) if all(isinstance(row, str) for row in layout) else ()
    if hasattr(world, "desc") and hasattr(world, "nrow"):  # Gymnasium's lake
        return tuple(row.tobytes().decode().replace("F", ".") for row in world.desc)
    if hasattr(world, "_cliff"):  # Gymnasium's cliff
        rows = ["".join(".C"[int(square)] for square in row) for row in world._cliff]
        return (*rows[:-1], f"S{rows[-1][1:-1]}G")
    squares = np.array(getattr(world, "map", None), dtype=object)  # as in chapter 1
    if squares.ndim == 2 and {2, 3} <= set(squares.flat) <= {0, 1, 2, 3}:
        return tuple("".join(".#SG"[int(square)] for square in row) for row in squares)
    return ()


def is_straight_on(here: Square, there: Square, move: Square) -> bool:
    """Whether one move, repeated, leads from here to there, as in a slide."""
    down, right = there[0] - here[0], there[1] - here[1]
    times = max(abs(down), abs(right))
    return (down, right) == (times * move[0], times * move[1])


class Grid:
    """A world's map and moves.

    moves: each action's (down, right). An action that is no move, such as "pick up", is left out.
    observed: whether the observations give the square, and the actions really go as `moves` says.
    has_keys: whether they give more than the square.
    tracked: if not observed, whether the world's `agent_position` gives the square.
    stuck: whether it has an `agent_position` that never moves, so that its own drawing is wrong.
    """

    def __init__(self, env: World, layout: Layout, moves: Mapping[int, Square], numbered: bool):
        reading = read_world(env)
        self.world, self.action_n = reading.inner, reading.action_n or len(moves)
        self.layout, self.h, self.w = layout, len(layout), len(layout[0])
        self.moves, self.numbered = dict(moves), numbered
        self.starts = [divmod(s.start(), self.w) for s in re.finditer("S", "".join(layout))]
        wind = getattr(self.world, "wind", ())
        self.wind = tuple(wind) if np.shape(wind) == (self.w,) else ()
        self.observed = self.has_keys = self.tracked = self.stuck = False  # until try_out
        self.locate_state = cache(self.locate)  # a film meets the same states in every frame

    def at(self, square: Square) -> str:
        """A square's symbol, or "" off the map."""
        row, column = square
        return self.layout[row][column] if 0 <= row < self.h and 0 <= column < self.w else ""

    def locate(self, obs: Obs) -> tuple[Square, Numbers] | None:
        """An observation's square, and the rest of it, such as a key. None if it names none."""
        parts = numbers_in(obs)
        if self.numbered:
            parts = divmod(parts[0], self.w) if len(parts) == 1 and type(parts[0]) is int else ()
        if len(parts) >= 2 and parts[0] in range(self.h) and parts[1] in range(self.w):
            return (int(parts[0]), int(parts[1])), parts[2:]
        return None

    def position(self, obs: Obs) -> tuple[Square, Numbers]:
        """Where the agent of the live world is, which has just shown `obs`."""
        if not self.observed:
            return numbers_in(self.world.agent_position)[:2], ()
        found = self.locate(obs)
        if found is None:
            raise ValueError(f"The observation {obs!r} is not on the map. {NEEDS_A_GRID}")
        return found

    def try_out(self, env: World) -> None:
        """Play a copy at random, until each action has been seen to go the way that it points."""
        world, rng = read_world(env), random.Random(0)
        obs, positions, on_the_map, agrees = world.reset(), set(), True, True
        unseen = {action for action, move in self.moves.items() if any(move) and not self.wind}
        misses: Counter[int] = Counter()
        for step in range(MOST_STEPS):
            legal = world.legal_actions(obs) if world.legal_actions else range(self.action_n)
            action, before = rng.choice(list(legal)), self.locate(obs)
            obs, _, terminated, truncated, _ = env.step(action)
            after = self.locate(obs)
            position = numbers_in(getattr(world.inner, "agent_position", None))[:2]
            positions.add(position)
            if not before or not after or (step == 0 and self.at(before[0]) == "#"):
                on_the_map = False
            else:
                here, there = before[0], after[0]
                agrees &= there == position
                if action in unseen and there != here:
                    down, right = self.moves[action]
                    ahead = here[0] + down, here[1] + right
                    if there == ahead:
                        unseen.remove(action)
                    elif self.at(ahead) == "." and not is_straight_on(here, there, (down, right)):
                        misses[action] += 1  # a slippery lake can cause a few
            if on_the_map and not unseen and step >= FEWEST_STEPS:
                break
            obs = world.reset() if terminated or truncated else obs
        self.tracked = len(positions) > 1
        follows = all(misses[action] < MANY_MISSES for action in unseen)
        self.observed = on_the_map and follows and (agrees or not self.tracked)
        self.has_keys = len(numbers_in(obs)) > 2
        self.stuck = not self.tracked and positions != {(None,)}


def untried_grid(env: World) -> Grid | None:
    """None if the world does not have both a map and moves."""
    world = read_world(env).inner
    layout, moves = layout_of(world), getattr(world, "action_map", None)
    if not layout:
        return None
    if isinstance(moves, Mapping) and all(np.shape(move) == (2,) for move in moves.values()):
        return Grid(env, layout, {a: numbers_in(m) for a, m in moves.items()}, numbered=False)
    if hasattr(world, "P"):  # Gymnasium numbers the squares, and its two grids order actions apart
        order = (UP, RIGHT, DOWN, LEFT) if hasattr(world, "_cliff") else (LEFT, DOWN, RIGHT, UP)
        return Grid(env, layout, dict(enumerate(order)), numbered=True)
    return None


def read_grid(env: World) -> Grid | None:
    """The grid, tried out on a copy of the world."""
    if grid := untried_grid(env):
        with contained():
            grid.try_out(copy_of(env, seed=0))
    return grid


def observed_grid(env: World) -> Grid:
    """The grid, for a picture that can show nothing else."""
    grid = read_grid(env)
    if grid is None or not grid.observed:
        raise TypeError(NEEDS_A_GRID)
    return grid
