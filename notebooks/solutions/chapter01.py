"""Solutions to the exercises of chapter 1, Build a maze."""

from typing import Any

import numpy as np

WALL, START, GOAL, TRAP = 1, 2, 3, 4
action_map = {0: (-1, 0), 1: (1, 0), 2: (0, -1), 3: (0, 1)}

Position = tuple[int, int]


def next_cell(position: Position, action: int, height: int, width: int) -> Position:
    """The (row, column) after `action`, on a grid whose edges stop the agent."""
    down, right = action_map[action]
    row, column = position[0] + down, position[1] + right
    if 0 <= row < height and 0 <= column < width:  # the last row is height - 1
        return row, column
    return position


def move_with_traps(
    grid: np.ndarray, position: Position, action: int
) -> tuple[Position, int, bool]:
    """The rules of a maze with traps. Returns (new position, reward, terminated)."""
    height, width = grid.shape
    down, right = action_map[action]
    ahead = (position[0] + down) % height, (position[1] + right) % width
    if grid[ahead] == TRAP:  # the one new rule; in the notebook, `move` can do the rest
        row, column = np.argwhere(grid == START)[0].tolist()
        return (row, column), -50, False  # back at the start, but in the same episode
    if grid[ahead] == WALL:
        return position, -10, False
    if grid[ahead] == GOAL:
        return ahead, 1000, True
    return ahead, -1, False


def route_return(env: Any, actions: list[int]) -> float:
    """The return from playing `actions` in a new episode."""
    env.reset()  # the world may have been left anywhere
    total = 0
    for action in actions:
        _, reward, terminated, _, _ = env.step(action)
        total += reward  # before the test, so that the goal's reward counts
        if terminated:
            break
    return total
