"""Maze maps: 2-D arrays of 0 floor, 1 wall, 2 start and 3 goal."""

from typing import Any

import numpy as np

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
        raise ValueError(f"The map has more than {MAX_CELLS:,} squares. Use a smaller one.")


def as_map(cells: Any) -> np.ndarray:
    """Return a copy of `cells` as an integer array, if it is a map with one start."""
    grid = cells if isinstance(cells, np.ndarray) else np.array(cells, dtype=object)
    check_size(grid.size)
    if grid.ndim != 2:
        raise ValueError("A map is rows of numbers, all of one length. For a file, use read_map.")
    if len(unknown := np.argwhere(~np.isin(grid, (FLOOR, WALL, START, GOAL)))):
        row, column = unknown[0].tolist()
        found = f"Square {row, column} holds {grid.item(row, column)!r}."
        raise ValueError(f"{found} Use the numbers 0 floor, 1 wall, 2 start and 3 goal.")
    if len(starts := [tuple(cell) for cell in np.argwhere(grid == START)[:4].tolist()]) != 1:
        raise ValueError(f"A map needs exactly one start (2 or S). Found: {starts or 'none'}.")
    return grid.astype(int)


def solvable_map(cells: Any, wrap: bool | None) -> np.ndarray:
    if shortest_route(grid := as_map(cells), wrap) is None:
        raise ValueError("No goal can be reached from the start. Add a goal (3 or G), or a gap.")
    return grid


def shortest_route(grid: Any, wrap: bool | None = None) -> int | None:
    """The fewest steps from the start to a goal, or None. `wrap` means what it does in `Maze`."""
    grid = as_map(grid)
    steps = breadth_first_search(grid, wrap is None or wrap)
    if wrap is None and {*grid[0], *grid[:, 0]} != {WALL}:  # an edge has a gap in it
        closed = breadth_first_search(grid, False)
        if closed not in (None, steps):
            raise ValueError(
                f"This map can be read two ways. Pass wrap=False if its edges are walls ({closed} "
                f"steps to the goal), or wrap=True if they lead to the opposite edge ({steps})."
            )
    return steps


def breadth_first_search(grid: np.ndarray, wrap: bool) -> int | None:
    grid = grid if wrap else np.pad(grid, (0, 1), constant_values=WALL)  # walls close the edges
    (h, w), unseen = grid.shape, grid.tolist()
    queue = [(*np.argwhere(grid == START)[0].tolist(), 0)]
    for row, column, steps in queue:  # the queue grows as we go
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            r, c = r % h, c % w
            if unseen[r][c] == GOAL:
                return steps + 1
            if unseen[r][c] == FLOOR:
                unseen[r][c] = WALL  # never search this cell again
                queue.append((r, c, steps + 1))
    return None
