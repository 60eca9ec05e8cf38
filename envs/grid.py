"""The logic that all grid worlds share. A subclass gives a `layout` and writes `move`."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .built_in import BuiltIn
from .core import Outcome, Step, replaceable
from .spaces import Discrete, Tuple

Cell = tuple[int, int]  # (row, column), counted from the top left
Move = tuple[Cell, float, bool]  # the next cell, the reward, and whether the episode ends

OFFSETS = {0: (-1, 0), 1: (1, 0), 2: (0, -1), 3: (0, 1)}  # up, down, left, right
COLOURS = {".": "f4f1ea", "#": "3d4451", "S": "bfe0f5", "G": "f7cf4d", "H": "1d5b8f", "C": "8c6d5a"}
NO_STANDING = "#GHC"  # a wall, a goal, a hole or the cliff: an agent never acts from there
OTHER_COLOUR, AGENT_COLOUR = "e3cde0", "d55e00"


class GridWorld(BuiltIn):
    """An agent on a grid. In a `layout`, "." is floor, "#" a wall, "S" the start, "G" a goal.

    Write `move(obs, action)`, or `outcomes` if there is chance. The observation is `(row, column)`.
    `extra_parts = (2,)` adds a third part with 2 values, such as a key. It starts at 0.
    """

    metadata = {"render_modes": ["human", "ansi", "rgb_array"], "render_fps": 5}  # noqa: RUF012
    layout: Sequence[str]
    extra_parts: Sequence[int] = ()
    move: Callable[..., Move]

    def __init__(self, *, render_mode: str | None = None) -> None:
        rows = self.layout
        cells = "".join(map(str, rows))
        starts_known = cells.count("S") == 1 or hasattr(self, "starts")
        if isinstance(rows, str) or len(set(map(len, rows))) != 1 or not starts_known:
            raise ValueError("A layout is a list of strings of equal length, with exactly one S.")
        self.h, self.w, self.action_map = len(rows), len(rows[0]), dict(OFFSETS)
        self._always_legal = set() if hasattr(self, "legal_actions") else set(OFFSETS)
        self.start = (*divmod(max(cells.find("S"), 0), self.w), *[0] * len(self.extra_parts))
        super().__init__(4, Tuple(map(Discrete, (self.h, self.w, *self.extra_parts))), render_mode)

    @property
    def obs(self) -> Any:
        return self.agent_position

    @obs.setter
    def obs(self, obs: Any) -> None:
        self.agent_position = obs

    @replaceable
    def step(self, action: int) -> Step:
        """Take one action. Returns `(observation, reward, terminated, truncated, info)`."""
        if self.ended or type(action) is not int or action not in self._always_legal:
            action = self.checked(action)  # the usual case skips this call, for speed
        self.agent_position, reward, self.ended = self.move(self.agent_position, action)
        if self.render_mode:
            self.redraw()
        return self.agent_position, reward, self.ended, False, {}

    def outcomes(self, obs: Cell, action: int) -> list[Outcome]:
        """Everything that `action` can lead to from `obs`: here one thing, for certain."""
        return [(1.0, *self.move(obs, action))]

    def neighbour(self, cell: Cell, action: int) -> Cell:
        """The next cell in the action's direction. An edge or a wall leaves you in place."""
        down, right = self.action_map[action]
        row, column = cell[0] + down, cell[1] + right
        if row < 0 or row >= self.h or column < 0 or column >= self.w:
            return cell[0], cell[1]
        return (cell[0], cell[1]) if self.layout[row][column] == "#" else (row, column)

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
