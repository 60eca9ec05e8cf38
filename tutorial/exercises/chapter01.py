"""The exercises of chapter 1: edges, a new rule, and the return of a route."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from ..envs import Maze
from ..envs.grid import OFFSETS, Cell, Move
from ..envs.maps import FLOOR, GOAL, START, WALL
from .exercise import Case, Exercise

TRAP = 4


def edge_cases() -> Iterator[Case]:
    for height, width in [(2, 3), (3, 2), (1, 1), (4, 6)]:
        for position, action in product(np.ndindex(height, width), (1, 3, 0, 2)):
            yield {"position": position, "action": action, "height": height, "width": width}


def no_edges(position: Cell, action: int, height: int, width: int) -> Cell:
    """Your agent walks off the grid. Test the new cell before you move there."""
    return position[0] + OFFSETS[action][0], position[1] + OFFSETS[action][1]


def next_cell(position: Cell, action: int, height: int, width: int) -> Cell:
    row, column = no_edges(position, action, height, width)
    return (row, column) if 0 <= row < height and 0 <= column < width else position


def wraps(position: Cell, action: int, height: int, width: int) -> Cell:
    """Your edges wrap round, as the maze's do. Here an edge stops the agent."""
    row, column = no_edges(position, action, height, width)
    return row % height, column % width


def one_too_far(position: Cell, action: int, height: int, width: int) -> Cell:
    """You walk off the bottom and right edges. Counting starts at 0, so which row is the last?"""
    return next_cell(position, action, height + 1, width + 1)


def below_zero(position: Cell, action: int, height: int, width: int) -> Cell:
    """You stop at the bottom and right edges only. A row or a column can also be too small."""
    row, column = no_edges(position, action, height, width)
    return (row, column) if row < height and column < width else position


def sizes_swapped(position: Cell, action: int, height: int, width: int) -> Cell:
    """Height and width are swapped. The height is the number of rows."""
    row, column = no_edges(position, action, height, width)
    return (row, column) if 0 <= row < width and 0 <= column < height else position


def x_and_y(position: Cell, action: int, height: int, width: int) -> Cell:
    """Your offsets are (x, y). A position is (row, column), so going down changes the row."""
    return next_cell(position, [2, 3, 0, 1][action], height, width)


def upside_down(position: Cell, action: int, height: int, width: int) -> Cell:
    """Up and down are swapped. Row 0 is at the top, so going up makes the row smaller."""
    return next_cell(position, [1, 0, 2, 3][action], height, width)


def joins_tuples(position: Cell, action: int, height: int, width: int) -> tuple:
    """In Python, + joins two tuples end to end. Add the rows and the columns separately."""
    return position + OFFSETS[action]


def trap_cases() -> Iterator[Case]:
    maps = [[2, 0, 4, 3]], [[3, 4, 0, 2, 1]], [[0, 4, 1, 3], [1, 0, 2, 0], [0, 0, 4, 0]]
    for grid in map(np.array, maps):
        for action, position in product((3, 2, 1, 0), np.ndindex(*grid.shape)):
            if grid[position] in (FLOOR, START):
                yield {"grid": grid, "position": position, "action": action}


def move_with_traps(grid: np.ndarray, position: Cell, action: int) -> Move:
    ahead = wraps(position, action, *grid.shape)
    if grid[ahead] == TRAP:
        return tuple(np.argwhere(grid == START)[0].tolist()), -50, False
    if grid[ahead] == WALL:
        return position, -10, False
    return (ahead, 1000, True) if grid[ahead] == GOAL else (ahead, -1, False)


def trap_is_floor(grid: np.ndarray, position: Cell, action: int) -> Move:
    """Your traps act as floor. Look for the trap in the cell ahead, before the rule for floor."""
    return move_with_traps(np.where(grid == TRAP, FLOOR, grid), position, action)


def trap_ends(grid: np.ndarray, position: Cell, action: int) -> Move:
    """Your trap ends the episode. The agent goes back to the start, but the same game goes on."""
    cell, reward, terminated = move_with_traps(grid, position, action)
    return cell, reward, terminated or reward == -50


def stays_in_trap(grid: np.ndarray, position: Cell, action: int) -> Move:
    """Your agent is left on the trap. The trap must also change where the agent is."""
    cell, reward, terminated = move_with_traps(grid, position, action)
    return wraps(position, action, *grid.shape) if reward == -50 else cell, reward, terminated


def trap_is_wall(grid: np.ndarray, position: Cell, action: int) -> Move:
    """Your trap leaves the agent where it was, as a wall does. It should go to the start cell."""
    cell, reward, terminated = move_with_traps(grid, position, action)
    return position if reward == -50 else cell, reward, terminated


def fixed_start(grid: np.ndarray, position: Cell, action: int) -> Move:
    """You send the agent to (0, 0). Each map has its own start cell, so look for it."""
    cell, reward, terminated = move_with_traps(grid, position, action)
    return (0, 0) if reward == -50 else cell, reward, terminated


def hard_maps_start(grid: np.ndarray, position: Cell, action: int) -> Move:
    """You send the agent to (1, 1), the start of this chapter's map. Other maps start elsewhere."""
    cell, reward, terminated = move_with_traps(grid, position, action)
    return (1, 1) if reward == -50 else cell, reward, terminated


def route_cases() -> Iterator[Case]:
    for actions in [3], [3, 3], [3, 3, 2]:
        yield {"maze": [[2, 0, 3]], "actions": actions}
    for length in (1, 2, 4):
        for route in product((3, 1, 2), repeat=length):
            yield {"maze": [[2, 0, 0, 1], [1, 0, 3, 1], [1, 1, 1, 1]], "actions": list(route)}


def twice(answer: Callable, maze: list, actions: list[int]) -> Any:
    """The second call finds the world as the first one left it."""
    env = Maze(maze)
    first = answer(env, list(actions))
    return None if first is None else (first, answer(env, actions))


def rewards_from_here(env: Maze, actions: list[int]) -> list[float]:
    return [env.step(action)[1] for action in actions if not env.ended]


def route_return(env: Maze, actions: list[int]) -> float:
    env.reset()
    return sum(rewards_from_here(env, actions))


def no_reset(env: Maze, actions: list[int]) -> float:
    """You never start a new episode, so the second route begins where the first one stopped."""
    first = [env.step(action)[1] for action in actions[:1]]  # an error, if the episode is over
    return sum(first + rewards_from_here(env, actions[1:]))


def never_stops(env: Maze, actions: list[int]) -> float:
    """You keep stepping after the goal. One of the values from step tells you when to stop."""
    env.reset()
    return sum(env.step(action)[1] for action in actions)


def last_reward(env: Maze, actions: list[int]) -> float:
    """You give back only the last reward. The return counts every step."""
    env.reset()
    return sum(rewards_from_here(env, actions)[-1:])


def first_reward(env: Maze, actions: list[int]) -> float:
    """You stop after the first step. Is your return statement inside the loop?"""
    return route_return(env, actions[:1])


def only_at_the_goal(env: Maze, actions: list[int]) -> float | None:
    """You give back a sum only if the route reaches the goal. Other routes have a return too."""
    total = route_return(env, actions)
    return total if env.ended else None


def goal_not_counted(env: Maze, actions: list[int]) -> float:
    """You leave the loop before you add the goal's reward. The last step counts too."""
    return route_return(env, actions) - env.goal_reward * env.ended


EXERCISES = {
    "next_cell": Exercise(
        edge_cases,
        next_cell,
        [
            no_edges,
            wraps,
            one_too_far,
            below_zero,
            sizes_swapped,
            x_and_y,
            upside_down,
            joins_tuples,
        ],
    ),
    "move_with_traps": Exercise(
        trap_cases,
        move_with_traps,
        [trap_is_floor, trap_ends, stays_in_trap, trap_is_wall, fixed_start, hard_maps_start],
    ),
    "route_return": Exercise(
        route_cases,
        route_return,
        [no_reset, never_stops, last_reward, first_reward, only_at_the_goal, goal_not_counted],
        run=twice,
        shows="We build env = Maze(maze), and call your function twice on it. The two results:",
    ),
}
