"""The maze: find the shortest way from the start to a goal."""

from typing import Any

import numpy as np

from .checks import as_number
from .grid import Cell, GridWorld, Move
from .maps import GOAL, START, WALL, solvable_map


class Maze(GridWorld):
    """A maze, from a map of 0 floor, 1 wall, 2 start and 3 goal.

    The observation is `(row, column)`. The actions are 0 up, 1 down, 2 left and 3 right.
    Leaving an edge re-enters at the opposite edge, unless `wrap` is false. Where that is a
    shortcut past a route that exists without it, you must give `wrap`.
    """

    def __init__(
        self,
        initial_map: Any,
        with_view: bool = False,
        *,
        wrap: bool | None = None,
        step_reward: float = -1,
        wall_reward: float = -10,
        goal_reward: float = 1000,
        render_mode: str | None = None,
    ) -> None:
        self.step_reward, self.wall_reward, self.goal_reward = step_reward, wall_reward, goal_reward
        for name in ("step_reward", "wall_reward", "goal_reward"):
            as_number(name, getattr(self, name))
        self.initial_map = self._map = solvable_map(initial_map, wrap)
        self.wrap = wrap is None or wrap
        super().__init__(render_mode=render_mode)
        if with_view:
            goals = [str(tuple(cell)) for cell in np.argwhere(self._map == GOAL).tolist()]
            print(f"size: {self.h} x {self.w}\nstart: {self.start}\ngoal: {', '.join(goals)}")
            print("actions: 0 up, 1 down, 2 left, 3 right")

    def move(self, cell: Cell, action: int) -> Move:
        """The rule of the maze. Returns the next cell, the reward, and whether it is the end."""
        down, right = self.action_map[action]
        row = cell[0] + down
        column = cell[1] + right
        if row < 0 or row >= self.h or column < 0 or column >= self.w:
            if not self.wrap:
                return cell, self.wall_reward, False
            row, column = row % self.h, column % self.w
        ahead = self._map.item(row, column)
        if ahead == WALL:
            return cell, self.wall_reward, False
        if ahead == GOAL:
            return (row, column), self.goal_reward, True
        return (row, column), self.step_reward, False

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[Cell, dict]:
        self._map = self.initial_map
        if self._map.item(self.start) != START:  # someone has moved the start on initial_map
            self.start = divmod(int(np.argmax(self._map == START)), self.w)
        return super().reset(seed=seed)

    @property
    def map(self) -> np.ndarray:
        """This episode's map. An edit counts from the next step, until the next reset."""
        if self._map is self.initial_map:  # copy only when asked, so that reset is always quick
            self._map = self.initial_map.copy()
        return self._map

    @map.setter
    def map(self, cells: np.ndarray) -> None:
        if np.shape(cells) != (self.h, self.w):
            raise ValueError("A maze keeps its size. For another size, build a new Maze.")
        self.map[:] = cells

    @property
    def layout(self) -> list[str]:  # type: ignore[override]
        return ["".join([".#SG"[cell] for cell in row]) for row in self._map.tolist()]
