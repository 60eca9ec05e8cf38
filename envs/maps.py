"""Maze maps: 2-D arrays of 0 floor, 1 wall, 2 start and 3 goal."""

import random
from typing import Any

import numpy as np

from .checks import as_count
from .grid import OFFSETS

FLOOR, WALL, START, GOAL = 0, 1, 2, 3
MAX_CELLS = 1_000_000


def digits(rows: str) -> np.ndarray:
    return np.array([[int(digit) for digit in row] for row in rows.split()])


easy_map = digits("""1111111111 1000000001 1020011001 1000000001 1001100001
                     1000000001 1010100001 1011110301 1001000001 1111111111""")
hard_map = digits("""1111111111 1210100001 1010001101 1010100101 1010100101
                     1000001101 1010101001 1011101101 1001000131 1111111111""")


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise ValueError(f"The map has more than {MAX_CELLS:,} cells. Use a smaller one.")


def checked_map(cells: Any, wrap: bool) -> np.ndarray:
    """Return a copy of a map as an integer array, if it is a maze that can be solved."""
    grid = cells if isinstance(cells, np.ndarray) else np.array(cells, dtype=object)
    check_size(grid.size)
    if grid.ndim != 2:
        raise ValueError("A map is rows of numbers, all of one length. For a file, use read_map.")
    for row, column in np.argwhere(~np.isin(grid, (FLOOR, WALL, START, GOAL)))[:1].tolist():
        found = f"Cell {row, column} holds {grid.item(row, column)!r}."
        raise ValueError(f"{found} Use the numbers 0 floor, 1 wall, 2 start and 3 goal.")
    grid = grid.astype(int)
    starts = [tuple(cell) for cell in np.argwhere(grid == START)[:4].tolist()]
    if len(starts) != 1:
        raise ValueError(f"A map needs exactly one start (2 or S). Found: {starts or 'none'}.")
    if shortest_route(grid, wrap) is None:
        raise ValueError("No goal can be reached from the start. Add a goal (3 or G), or a gap.")
    return grid


def shortest_route(grid: np.ndarray, wrap: bool = True) -> int | None:
    """The fewest steps from the start to a goal, by breadth-first search. None if no route."""
    (h, w), unseen = grid.shape, grid.tolist()
    queue = [(*np.argwhere(grid == START)[0].tolist(), 0)]
    for row, column, steps in queue:  # the queue grows as we go
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if (wrap or (0 <= r < h and 0 <= c < w)) and unseen[r % h][c % w] != WALL:
                if unseen[r % h][c % w] == GOAL:
                    return steps + 1
                unseen[r % h][c % w] = WALL  # never search this cell again
                queue.append((r % h, c % w, steps + 1))
    return None


def random_map(height: int, width: int, *, seed: int | None = None) -> np.ndarray:
    """A walled maze of winding corridors, from the top left to the bottom right."""
    height, width = as_count("height", height, least=3), as_count("width", width, least=3)
    check_size(height * width)
    if height == width == 3:
        raise ValueError("A 3 by 3 map has no room for both a start and a goal. Use a larger one.")
    rng = random.Random(seed if seed is None else as_count("seed", seed, least=0))
    grid = [[WALL] * width for _ in range(height)]
    grid[1][1] = START
    path = [(1, 1)]
    while path:  # dig two cells at a time into solid rock, and back up at a dead end
        row, column = path[-1]
        ahead = [(row + 2 * down, column + 2 * right) for down, right in OFFSETS.values()]
        rock = [
            (r, c)
            for r, c in ahead
            if 0 < r < height - 1 and 0 < c < width - 1 and grid[r][c] == WALL
        ]
        if rock:
            r, c = rng.choice(rock)
            grid[r][c] = grid[(row + r) // 2][(column + c) // 2] = FLOOR
            path.append((r, c))
        else:
            path.pop()
    if height % 2 == 0 and width % 2 == 0:  # digging reaches odd rows and columns only
        grid[-3][-2] = FLOOR
    grid[-2][-2] = GOAL
    return np.array(grid)
