"""Grid worlds from Sutton and Barto's *Reinforcement Learning: An Introduction*, 2nd edition.

In all of them the observation is `(row, column)`, and the actions are 0 up, 1 down, 2 left
and 3 right. Edges do not wrap.
"""

from .checks import as_count
from .core import Step, replaceable
from .grid import Cell, GridWorld, Move


class Gridworld5x5(GridWorld):
    """Example 3.5. Any action on P or Q pays well and jumps to p or q. An edge costs 1."""

    layout = (".P.Q.", ".....", "..Sq.", ".....", ".p...")
    never_ends = True

    def move(self, cell: Cell, action: int) -> Move:
        if cell == (0, 1):
            return (4, 1), 10, False
        if cell == (0, 3):
            return (2, 3), 5, False
        ahead = self.neighbour(cell, action)
        return ahead, -1 if ahead == cell else 0, False


class Gridworld4x4(GridWorld):
    """Example 4.1. Each step costs 1, until the agent reaches either corner."""

    layout = ("G...", "....", "....", "S..G")

    def move(self, cell: Cell, action: int) -> Move:
        row, column = self.neighbour(cell, action)
        return (row, column), -1, self.layout[row][column] == "G"


class WindyGridworld(GridWorld):
    """Example 6.5. Each step costs 1, and the column being left blows the agent upwards."""

    layout = (*["." * 10] * 3, "S......G..", *["." * 10] * 3)
    wind = (0, 0, 0, 1, 1, 1, 2, 2, 1, 0)

    def move(self, cell: Cell, action: int) -> Move:
        down, right = self.action_map[action]
        row = min(max(cell[0] + down - self.wind[cell[1]], 0), self.h - 1)
        column = min(max(cell[1] + right, 0), self.w - 1)
        return (row, column), -1, self.layout[row][column] == "G"


class CliffWalking(GridWorld):
    """Example 6.6. Each step costs 1. A fall costs 100 and leads back to the start."""

    layout = ("............", "............", "............", "SCCCCCCCCCCG")

    def move(self, cell: Cell, action: int) -> Move:
        row, column = ahead = self.neighbour(cell, action)
        ground = self.layout[row][column]
        if ground == "C":
            return self.start, -100, False
        return ahead, -1, ground == "G"


class DynaMaze(GridWorld):
    """Example 8.1. Only the goal pays, and it pays 1."""

    layout: tuple[str, ...] = (
        ".......#G",
        "..#....#.",
        "S.#....#.",
        "..#......",
        ".....#...",
        ".........",
    )

    def move(self, cell: Cell, action: int) -> Move:
        row, column = self.neighbour(cell, action)
        at_goal = self.layout[row][column] == "G"
        return (row, column), 1 if at_goal else 0, at_goal


class ShortcutMaze(DynaMaze):
    """Example 8.3. A gap opens at the right end of the wall after `opens_at` steps.

    The steps are counted across episodes. A reset with a seed starts the experiment again, and
    closes the gap.
    """

    SHUT = ("........G", ".........", ".........", ".########", ".........", "...S.....")
    OPEN = (*SHUT[:3], ".#######.", *SHUT[4:])

    def __init__(self, opens_at: int = 3000, *, render_mode: str | None = None) -> None:
        self.opens_at = as_count("opens_at", opens_at, least=0)
        self.count_steps(0)
        super().__init__(render_mode=render_mode)

    def count_steps(self, total: int) -> None:
        self.total_steps = total
        self.layout = self.OPEN if total >= self.opens_at else self.SHUT

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[Cell, dict]:
        if seed is not None:
            self.total_steps = 0
        self.total_steps -= 1  # _enter will add 1, but a reset is not a step
        return super().reset(seed=seed)

    @replaceable
    def step(self, action: int) -> Step:
        obs, reward, terminated = self.move(self.agent_position, self.checked(action))
        return self._enter(obs, terminated), reward, terminated, False, {}

    def _enter(self, obs: Cell, ended: bool = False) -> Cell:
        self.count_steps(self.total_steps + 1)
        return super()._enter(obs, ended)
