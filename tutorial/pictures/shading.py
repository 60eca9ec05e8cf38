"""Colours squares by value, and marks their numbers and best actions."""

from collections.abc import Sequence

import numpy as np

from ..drawing.flip import flip
from ..drawing.svg import FAINT_INK, number, rect, tag, text
from ..envs.grid import NO_STANDING
from ..reading.grid import DOWN, LEFT, RIGHT, UP, Layout
from ..reading.knowledge import Knowledge
from .board import AGENT, Board, paint

# From blue to yellow, growing lighter all the way, so the order needs no colour vision.
RAMP = np.array([(112, 140, 212), (88, 186, 200), (150, 220, 160), (252, 236, 110)])
STEPS = 32
SHADES = [
    "#" + bytes(round(np.interp(step, range(4), channel)) for channel in RAMP.T).hex()
    for step in np.linspace(0, 3, STEPS)
]
SIGNS = {UP: "^", DOWN: "v", LEFT: "<", RIGHT: ">"}
KEY_WIDTH, KEY_HEIGHT = 264, 40
ROOM_FOR_NUMBERS, ROOM_FOR_ARROWS = 36, 10  # the smallest squares that hold them, in pixels


def values_in(*tables: Knowledge) -> list[float]:
    """A policy alone has none."""
    return [value for table in tables for value, _ in table.values() if value is not None]


class Scale:
    """One colour scale, which covers all of `values`."""

    def __init__(self, values: Sequence[float]) -> None:
        self.low, self.high = min(values, default=0), max(values, default=0)
        self.key_height = KEY_HEIGHT if values else 0

    def colour(self, value: float | None) -> str:
        if value is None:
            return ""
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return SHADES[round(share * (STEPS - 1))]

    def label(self, value: float | None) -> str:
        """A short number, to the precision that suits the whole scale."""
        if value is None:
            return ""
        largest = max(abs(self.low), abs(self.high))
        if not 0.01 <= largest < 100_000:
            return number(value, 2) if abs(value) < 99 else f"{value:.0e}".replace("e+0", "e")
        decimals = 2 if largest < 5 else 1 if largest < 100 else 0
        return f"{round(value, decimals) + 0.0:g}"

    def key(self) -> str:
        values = np.linspace(self.low, self.high, STEPS)
        bar = [rect(40 + 7 * i, 12, 7, 12, self.colour(value)) for i, value in enumerate(values)]
        key = tag(
            "g",
            tag("g", *bar, shape_rendering="crispEdges"),
            text(0, 22, "value"),
            text(40, 38, self.label(self.low)),
            text(152, 38, self.label((self.low + self.high) / 2), text_anchor="middle"),
            text(KEY_WIDTH, 38, self.label(self.high), text_anchor="end"),
            fill=FAINT_INK,
        )
        return key if self.key_height else ""


class Shading(Scale):
    """Draws `tables`, each from square to what is known there, on a board."""

    def __init__(self, board: Board, tables: Sequence[Knowledge]) -> None:
        super().__init__(values_in(*tables))
        self.board, self.note = board, "Arrows mark the best actions."
        if any(best and value is None for table in tables for value, best in table.values()):
            self.note = "Arrows mark the policy's actions."  # it has no values, and may be bad
        actions = {action for table in tables for _, best in table.values() for action in best}
        if board.size < ROOM_FOR_ARROWS:
            self.note = "The squares are too small for arrows."
        elif not actions:
            self.note = "" if any(tables) else "No values have been learned."
        elif not all(any(board.grid.moves.get(action, ())) for action in actions):
            self.note += " A small block marks an action that is no move."
        floor = sum(symbol not in NO_STANDING for row in board.grid.layout for symbol in row)
        if self.key_height and min(map(len, tables)) < floor:
            self.note += " Pale squares have no value."
        if board.size < ROOM_FOR_NUMBERS and board.grid.starts:
            self.note += " The start is ringed."

    def fills(self, known: Knowledge) -> list[str]:
        rows = [[""] * self.board.grid.w for _ in range(self.board.grid.h)]
        for (row, column), (value, _) in known.items():
            rows[row][column] = self.colour(value)
        return paint(rows, self.board.size, self.board.size)

    def marks(self, known: Knowledge) -> list[str]:
        board, drawn = self.board, []
        for (row, column), (value, best) in sorted(known.items()):
            x, y = board.centre((row, column))
            if board.size >= ROOM_FOR_NUMBERS:
                drawn.append(text(x, y + 4, self.label(value)))
                reach, length = board.size / 2 - 2, board.size // 7
            elif len(best) == 1:  # a lone arrow can take the middle of the square
                reach, length = board.size * 0.2, round(board.size * 0.36)
            else:
                reach, length = board.size * 0.42, round(board.size * 0.26)
            if best and board.size >= ROOM_FOR_ARROWS:
                arrows = (board.pointer((row, column), action, reach, length) for action in best)
                drawn.append(tag("path", d="".join(arrows)))
        return drawn

    def draw(self, frames: Sequence[tuple[Layout, Knowledge]]) -> str:
        """The board, with one frame for each pair of a layout and what is known."""
        board, small = self.board, self.board.size < ROOM_FOR_NUMBERS
        fills = flip([self.fills(known) for _, known in frames])
        marks = flip([self.marks(known) for _, known in frames])
        centres = map(board.centre, board.grid.starts)
        rings = [tag("circle", cx=x, cy=y, r=max(6, board.size * 0.65)) for x, y in centres]
        letters = [
            tuple(row.replace("S", ".") if small else row for row in rows) for rows, _ in frames
        ]
        return (
            flip([[board.ground(layout)] for layout, _ in frames])
            + board.brush(fills)
            + board.lines()
            + flip([[board.letters(layout)] for layout in letters])
            + (tag("g", *rings, stroke=AGENT, fill="none", stroke_width=2) if small else "")
            + tag("g", marks, text_anchor="middle", font_size=min(12, board.size // 4 + 1))
        )

    def thumbnail(self, layout: Layout, known: Knowledge, scale: float) -> str:
        """The colours alone, made smaller."""
        drawn = self.board.ground(layout) + self.board.brush(*self.fills(known))
        return tag("g", drawn, transform=f"scale({scale:.3f})")

    def plain(self, layout: Layout, known: Knowledge) -> str:
        """The values and the best actions (^ v < >) as text, unless the grid is too large."""
        if max(len(layout), len(layout[0])) > 16:
            return ""
        signs = {action: SIGNS.get(move, "*") for action, move in self.board.grid.moves.items()}
        rows = [list(symbols) for symbols in layout]
        for (row, column), (value, best) in known.items():
            arrows = "".join(signs.get(action, "*") for action in best)
            rows[row][column] = self.label(value) + arrows
        width = 1 + max(len(square) for squares in rows for square in squares)
        return "\n".join("".join(square.rjust(width) for square in squares) for squares in rows)
