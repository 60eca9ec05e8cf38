"""Features turn an observation into the row of numbers that a learner computes with."""

import math
from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from ..contracts import Obs
from ..envs.checks import as_count
from .network import Array

Features = Callable[[Obs], ArrayLike]
MOST_FEATURES = 1_000_000


class OneHot:
    """One feature for each state: 1 for the state that is observed, and 0 for all the others.

    observation_space: a `Discrete` or a `MultiDiscrete`, or a `Tuple` or a `Dict` of them.
    """

    def __init__(self, observation_space: object) -> None:
        self.ranges = ranges_of(observation_space)
        self.size = math.prod(map(len, self.ranges))
        if self.size > MOST_FEATURES:
            raise ValueError(
                f"This space has {self.size:,} states, and OneHot allows {MOST_FEATURES:,}. Write "
                "a function from an observation to a few numbers, and pass it as features."
            )

    def index(self, obs: Obs) -> int:
        """Where the 1 stands. The states are numbered in order, row by row in a grid."""
        numbers, index = numbers_in(obs), 0
        fits = [number in possible for number, possible in zip(numbers, self.ranges)]
        if len(numbers) != len(self.ranges) or not all(fits):
            raise ValueError(
                f"{obs!r} is not in the space that this OneHot was built for. "
                "Build it for this world: OneHot(env.observation_space)."
            )
        for number, possible in zip(numbers, self.ranges):
            index = index * len(possible) + possible.index(number)
        return index

    def __call__(self, obs: Obs) -> Array:
        x = np.zeros(self.size)
        x[self.index(obs)] = 1
        return x


def tile_indices(position: Array, tilings: int, tiles: int) -> Array:
    """The tile that holds a position, in each tiling. Each number in `position` is from 0 to 1.

    Tiling t is shifted by t / tilings of a tile, times 1, 3, 5, ... along the axes. A shifted
    tiling needs one more tile along each axis. The tiles of all the tilings are numbered together.
    """
    tiling, axis = np.arange(tilings), np.arange(len(position))
    shifts = tiling[:, None] * (2 * axis + 1) % tilings / tilings
    cells = (position * tiles + shifts).astype(int)  # one row of coordinates for each tiling
    return tiling * (tiles + 1) ** len(position) + cells @ (tiles + 1) ** axis


class Tiles:
    """Tile coding: several shifted grids cover the space, and one tile in each gives a 1.

    observation_space: a `Box`. An observation outside its bounds counts as on the edge.
    tilings: how many grids there are.
    tiles: how many tiles span each axis.
    low, high: bounds to use in place of the space's own, which may be infinite.
    """

    def __init__(
        self,
        observation_space: object,
        tilings: int = 8,
        tiles: int = 8,
        *,
        low: ArrayLike | None = None,
        high: ArrayLike | None = None,
    ) -> None:
        low = getattr(observation_space, "low", np.nan) if low is None else low
        high = getattr(observation_space, "high", np.nan) if high is None else high
        self.low, self.high = np.array(low, float).ravel(), np.array(high, float).ravel()
        bounded = np.all(np.abs([*self.low, *self.high]) < 1e30)  # some spaces write 3e38 for inf
        if not (bounded and len(self.low) == len(self.high) and np.all(self.low < self.high)):
            raise ValueError(
                f"Tiles needs finite bounds, and has low={low} and high={high}. Pass a Box as "
                "observation_space, and if need be low=[...] and high=[...], one for each axis."
            )
        self.tilings, self.tiles = as_count("tilings", tilings), as_count("tiles", tiles)
        self.size = self.tilings * (self.tiles + 1) ** len(self.low)
        if self.size > MOST_FEATURES:
            raise ValueError(
                f"{len(self.low)} axes make {self.size:,} tiles, and Tiles allows "
                f"{MOST_FEATURES:,}. Pass fewer, as in tiles=3, or use a network, such as PPO."
            )

    def __call__(self, obs: Obs) -> Array:
        point = np.array(obs, float).ravel()
        if len(point) != len(self.low) or not np.isfinite(point).all():
            raise ValueError(f"The observation is {obs!r}. Use {len(self.low)} finite numbers.")
        position = (point - self.low) / (self.high - self.low)
        x = np.zeros(self.size)
        x[tile_indices(position.clip(0, 1), self.tilings, self.tiles)] = 1
        return x


def ranges_of(space: object) -> list[range]:
    """The values that each whole number in an observation can have."""
    if (parts := getattr(space, "spaces", None)) is not None:
        parts = [parts[key] for key in sorted(parts)] if isinstance(parts, Mapping) else parts
        return [possible for part in parts for possible in ranges_of(part)]
    counts = getattr(space, "n" if getattr(space, "shape", ()) == () else "nvec", None)
    if counts is None:
        raise TypeError(
            f"OneHot cannot count the states of {space!r:.60}. Pass env.observation_space, made of "
            "Discrete or MultiDiscrete. For a Box, use Tiles, or a network with no features."
        )
    firsts = getattr(space, "start", 0)
    return [range(first, first + n) for first, n in np.broadcast(firsts, counts)]


def numbers_in(obs: Obs) -> list:
    """The numbers in an observation, in the order that `ranges_of` uses."""
    if isinstance(obs, (np.ndarray, np.generic)):
        return obs.ravel().tolist()
    if isinstance(obs, dict):
        obs = [obs[key] for key in sorted(obs)]
    if isinstance(obs, (tuple, list)):
        return [number for part in obs for number in numbers_in(part)]
    return [obs]
