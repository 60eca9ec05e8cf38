"""What a source knows about each state, sorted into the maps that will show it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from ..contracts import Obs
from ..envs.grid import NO_STANDING
from ..exact import Solution
from ..reading.grid import Grid, Numbers, numbers_in
from ..reading.knowledge import Knowledge, must_be_asked, read_knowledge
from ..reading.spaces import observations_in
from ..reading.world import WorldReading
from .board import MAX_MAPS

OTHER_WORLD = "This world does not have the state {}. Pass the world that the values belong to."
Maps = dict[Numbers, Knowledge]  # one for each key: what is observed beside the square


def knowledge(source: object, world: WorldReading, observations: Sequence[Obs]) -> Knowledge:
    if not isinstance(source, Solution):
        return read_knowledge(source, world, observations)
    # A film reads many solutions, and whole arrays are much quicker than a state at a time.
    best = [list(compress(range(source.action_n), ties)) for ties in source.best.T.tolist()]
    return dict(zip(map(numbers_in, source.states), zip(source.array.tolist(), best)))


def grid_observations(world: WorldReading, grid: Grid) -> list[Obs]:
    """All that a grid world can show, if that is known. Chapter 1's maze has no space."""
    listed = observations_in(world.observation_space)
    return listed or ([] if grid.has_keys else list(np.ndindex(grid.h, grid.w)))


def grid_knowledge(
    source: object, world: WorldReading, grid: Grid, observations: Sequence[Obs]
) -> Maps:
    """An array has entries for the walls too, and a function answers anywhere. Leave those out."""
    maps: Maps = defaultdict(dict)
    if must_be_asked(source) and not isinstance(source, Solution):
        places = ((obs, grid.locate(obs)) for obs in observations)
        observations = [obs for obs, at in places if at and grid.at(at[0]) not in NO_STANDING]
    for state, (value, best) in knowledge(source, world, observations).items():
        if not (found := grid.locate_state(state)):
            raise ValueError(OTHER_WORLD.format(state))
        square, key = found
        if grid.at(square) != "#":
            maps[key][square] = value, best
    return dict(maps)


def keys_of(tables: Iterable[Maps]) -> list[Numbers]:
    """The maps to draw. They are sorted by type first, since None cannot be compared with 1."""
    keys = {key for maps in tables for key in maps}
    if len(keys) > MAX_MAPS:
        raise ValueError(
            f"That needs {len(keys)} maps, and a picture holds {MAX_MAPS}. Pass a dict of the "
            "states that have a few values of whatever follows (row, column)."
        )
    return sorted(keys, key=lambda key: [(str(type(part)), part) for part in key]) or [()]
