"""The logic that all grid worlds share. A subclass gives a `layout` and writes `move`."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .core import Outcome, Step
from .spaces import Discrete, Tuple
from .world import World

Cell = tuple[int, int]  # (row, column), counted from the top left
Move = tuple[Cell, float, bool]  # the next cell, the reward, and whether the episode ends

OFFSETS = {0: (-1, 0), 1: (1, 0), 2: (0, -1), 3: (0, 1)}  # up, down, left, right
COLOURS = {".": "f4f1ea", "#": "3d4451", "S": "bfe0f5", "G": "f7cf4d", "H": "1d5b8f", "C": "8c6d5a"}
NO_STANDING = "#GHC"  # a wall, a goal, a hole or the cliff: an agent never acts from there
OTHER_COLOUR, AGENT_COLOUR = "e3cde0", "d55e00"


class GridWorld(World):
    """An agent on a grid. In a layout, "." is floor, "#" a wall, "S" the start, "G" a goal."""

    metadata = {"render_modes": ["human", "ansi", "rgb_array"], "render_fps": 5}  # noqa: RUF012
    layout: Sequence[str]
    move: Callable[..., Move]  # the rule: move(cell, action) says what happens

    def __init__(self, *, render_mode: str | None = None) -> None:
        rows, cells = self.layout, "".join(map(str, self.layout))
        if isinstance(rows, str) or len(set(map(len, rows))) != 1 or cells.count("S") != 1:
            raise ValueError("A layout is a list of strings of equal length, with exactly one S.")
        self.h, self.w = len(rows), len(rows[0])
        super().__init__(4, Tuple([Discrete(self.h), Discrete(self.w)]), render_mode)
        self.action_map = dict(OFFSETS)
        self.start = self.agent_position = divmod(cells.index("S"), self.w)

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[Cell, dict]:
        super().reset(seed=seed)
        self.agent_position, self.ended = self.start, False
        self.redraw()
        return self.agent_position, {}

    def step(self, action: int) -> Step:
        cell, reward, terminated = self.move(self.agent_position, self.checked(action))
        self.agent_position, self.ended = cell, terminated
        if self.render_mode:
            self.redraw()
        return cell, reward, terminated, False, {}

    def outcomes(self, obs: Cell, action: int) -> list[Outcome]:
        """Everything that `action` can lead to from `obs`: here one thing, for certain."""
        return [(1.0, *self.move(obs, action))]

    def neighbour(self, cell: Cell, action: int) -> Cell:
        """The next cell in the action's direction. An edge or a wall leaves you in place."""
        down, right = self.action_map[action]
        row, column = cell[0] + down, cell[1] + right
        if 0 <= row < self.h and 0 <= column < self.w and self.layout[row][column] != "#":
            return row, column
        return cell

    def text(self) -> str:
        drawn = {".": "   ", "#": "[ ]"}
        rows = [[drawn.get(symbol, f" {symbol} ") for symbol in row] for row in self.layout]
        rows[self.agent_position[0]][self.agent_position[1]] = " A "
        return "\n".join(map("".join, rows))

    def render(self) -> Any:
        if self.render_mode != "rgb_array":
            return super().render()
        colours = [[COLOURS.get(symbol, OTHER_COLOUR) for symbol in row] for row in self.layout]
        colours[self.agent_position[0]][self.agent_position[1]] = AGENT_COLOUR
        pixels = np.frombuffer(bytes.fromhex("".join(map("".join, colours))), dtype=np.uint8)
        size = max(1, min(32, 1024 // max(self.h, self.w)))  # pixels along a cell's side
        return pixels.reshape(self.h, self.w, 3).repeat(size, axis=0).repeat(size, axis=1)
