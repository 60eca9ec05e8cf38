"""Colours the cells of a board by value, and marks their numbers and best actions."""

from collections.abc import Sequence

import numpy as np

from ..drawing.flip import flip
from ..drawing.svg import FAINT_INK, number, rect, tag, text
from ..envs.grid import NO_STANDING
from .board import AGENT, Board
from .knowledge import Knowledge

# From blue to yellow, growing lighter all the way, so the order needs no colour vision.
RAMP = np.array([(112, 140, 212), (88, 186, 200), (150, 220, 160), (252, 236, 110)])
STEPS = 32
SHADES = [
    "#" + bytes(round(np.interp(step, range(4), channel)) for channel in RAMP.T).hex()
    for step in np.linspace(0, 3, STEPS)
]
KEY_WIDTH, KEY_HEIGHT = 300, 40
ROOM_FOR_NUMBERS, ROOM_FOR_ARROWS = 36, 10  # the smallest cells that hold them, in pixels


class Shading:
    """One colour scale, which covers every value in `tables`."""

    def __init__(self, board: Board, tables: Sequence[Knowledge]) -> None:
        values = [value for table in tables for value, _ in table.values()]
        self.board, self.low, self.high = board, min(values, default=0), max(values, default=0)
        self.empty = not values
        self.note = "Arrows mark the best actions."
        if board.size < ROOM_FOR_ARROWS:
            self.note = "The cells are too small for arrows."
        elif not any(best for table in tables for _, best in table.values()):
            self.note = "No values have been learned." if self.empty else ""
        floor = sum(symbol not in NO_STANDING for row in board.world.layout for symbol in row)
        if values and min(map(len, tables)) < floor:
            self.note += " Pale cells have no value."
        if board.size < ROOM_FOR_NUMBERS:
            self.note += " The start is ringed."

    def colour(self, value: float) -> str:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return SHADES[round(share * (STEPS - 1))]

    def label(self, value: float) -> str:
        """A short number, to the precision that suits the whole scale."""
        largest = max(abs(self.low), abs(self.high))
        if not 0.01 <= largest < 10_000:
            return number(value, 2) if abs(value) < 99 else f"{value:.0e}".replace("e+0", "e")
        decimals = 2 if largest < 5 else 1 if largest < 100 else 0
        return f"{round(value, decimals) + 0.0:g}"

    def fills(self, known: Knowledge) -> list[str]:
        rows = [[""] * self.board.world.w for _ in range(self.board.world.h)]
        for (row, column), (value, _) in known.items():
            rows[row][column] = self.colour(value)
        return self.board.paint(rows)

    def marks(self, known: Knowledge) -> list[str]:
        board, drawn = self.board, []
        for (row, column), (value, best) in sorted(known.items()):
            x, y = board.centre((row, column))
            if board.size >= ROOM_FOR_NUMBERS:
                drawn.append(text(x, y + 4, self.label(value)))
                reach, length = board.size / 2 - 2, board.size // 7
            else:  # a lone arrow can take the middle of the cell
                reach, length = board.size * 0.42, round(board.size * 0.26)
                if len(best) == 1:
                    reach, length = board.size * 0.2, round(board.size * 0.36)
            if best and board.size >= ROOM_FOR_ARROWS:
                arrows = (board.pointer((row, column), action, reach, length) for action in best)
                drawn.append(tag("path", d="".join(arrows)))
        return drawn

    def draw(self, frames: Sequence[tuple[Sequence[str], Knowledge]], seconds: float = 1) -> str:
        """The board, with one frame for each pair of a layout and what is known."""
        board = self.board
        fills = flip([self.fills(known) for _, known in frames], seconds)
        marks = flip([self.marks(known) for _, known in frames], seconds)
        (x, y), small = board.centre(board.world.start), board.size < ROOM_FOR_NUMBERS
        ring = tag("circle", cx=x, cy=y, r=max(6, board.size * 0.65), fill="none", stroke_width=2)
        letters = [[row.replace("S", ".") if small else row for row in rows] for rows, _ in frames]
        return (
            flip([[board.ground(layout)] for layout, _ in frames], seconds)
            + board.brush(fills)
            + board.lines()
            + flip([[board.letters(layout)] for layout in letters], seconds)
            + (tag("g", ring, stroke=AGENT) if small else "")
            + tag("g", marks, text_anchor="middle", font_size=min(12, board.size // 4 + 1))
        )

    def thumbnail(self, layout: Sequence[str], known: Knowledge, scale: float) -> str:
        """The colours alone, made smaller."""
        drawn = self.board.ground(layout) + self.board.brush(*self.fills(known))
        return tag("g", drawn, transform=f"scale({scale:.3f})")

    def key(self) -> str:
        if self.empty:
            return ""
        values = np.linspace(self.low, self.high, STEPS)
        bar = [rect(40 + 8 * i, 12, 8, 12, self.colour(value)) for i, value in enumerate(values)]
        return tag(
            "g",
            tag("g", *bar, shape_rendering="crispEdges"),
            text(0, 22, "value"),
            text(40, 38, self.label(self.low)),
            text(168, 38, self.label((self.low + self.high) / 2), text_anchor="middle"),
            text(296, 38, self.label(self.high), text_anchor="end"),
            font_size=12,
            fill=FAINT_INK,
        )

    def plain(self, layout: Sequence[str], known: Knowledge) -> str:
        """The values and the best actions (^ v < >) as text, unless the grid is too large."""
        if max(len(layout), len(layout[0])) > 16:
            return ""
        rows = [list(symbols) for symbols in layout]
        for (row, column), (value, best) in known.items():
            rows[row][column] = self.label(value) + "".join("^v<>"[action] for action in best)
        width = 1 + max(len(cell) for cells in rows for cell in cells)
        return "\n".join("".join(cell.rjust(width) for cell in cells) for cells in rows)
