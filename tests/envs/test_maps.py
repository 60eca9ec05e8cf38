import itertools

import numpy as np
import pytest

from rlbyhand.envs import Maze, easy_map, hard_map, random_map, shortest_route


def relaxed(grid, wrap):
    """The shortest route by another method: flood the whole array, one step at a time."""
    grid = grid if wrap else np.pad(grid, 1, constant_values=1)
    wet = grid == 2
    for steps in range(1, grid.size):
        beside = [np.roll(wet, shift, axis) for shift in (1, -1) for axis in (0, 1)]
        wet = wet | (np.any(beside, axis=0) & (grid != 1))
        if wet[grid == 3].any():
            return steps
    return None


def test_the_built_in_maps():
    assert (shortest_route(easy_map), shortest_route(hard_map)) == (10, 22)


@pytest.mark.parametrize("wrap", [True, False])
def test_shortest_route_agrees_with_a_flood(wrap):
    rng, lengths = np.random.default_rng(0), set()
    for _ in range(200):
        grid = (rng.random((rng.integers(1, 7), rng.integers(3, 9))) < 0.4).astype(int)
        grid.flat[rng.choice(grid.size, 3, replace=False)] = [2, 3, 3]
        lengths.add(length := shortest_route(grid, wrap))
        assert length == relaxed(grid, wrap)
    assert {None, 1, 5} <= lengths


@pytest.mark.parametrize("height", range(3, 11))
def test_a_random_map_is_walled_and_solvable(height):
    for width, seed in itertools.product(range(3 + (height == 3), 13), range(5)):
        grid = random_map(height, width, seed=seed)
        assert grid.shape == (height, width) and grid.dtype.kind == "i"
        assert (grid[[0, -1]] == 1).all() and (grid[:, [0, -1]] == 1).all()
        assert relaxed(grid, wrap=False) is not None
        assert Maze(grid, wrap=False).agent_position == (1, 1)


def test_a_seed_chooses_the_map():
    maps = [random_map(11, 15, seed=seed).tobytes() for seed in [0, 0, np.int64(0), 1, None, None]]
    assert maps[0] == maps[1] == maps[2] and len(set(maps)) == 4


@pytest.mark.parametrize(
    ("size", "cure"),
    [((2, 9), "3 or more"), ((9, 4.5), "whole"), ((3, 3), "larger"), ((10**6, 10**6), "smaller")],
)
def test_a_bad_size_names_the_cure(size, cure):
    with pytest.raises(ValueError, match=cure):
        random_map(*size, seed=0)
