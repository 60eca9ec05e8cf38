"""Draws a grid world: its ground, its wind, the agent, and the agent's route."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Any

from ..drawing.axes import round_step
from ..drawing.svg import FAINT_INK, INK, PAPER, rect, stroke, tag, text, through
from ..envs import GridWorld, Maze
from ..envs.grid import AGENT_COLOUR, COLOURS, OFFSETS, OTHER_COLOUR, Cell
from ..envs.wrappers import unwrap

MAX_CELLS = 100_000
ACTIONS = ("up", "down", "left", "right")
AGENT, WIND = f"#{AGENT_COLOUR}", "#0072b2"


class Board:
    """The cells of a grid world, as large as fits in `room`, which is (width, height)."""

    def __init__(self, env: Any, room: tuple[int, int] = (620, 440), largest: int = 56) -> None:
        self.world = world = unwrap(env)
        if not isinstance(world, GridWorld):
            raise TypeError(
                f"This picture needs a grid world first, built as in Maze(hard_map), not {env!r}. "
                "For other worlds, use replay, or draw the values with chart."
            )
        if world.h * world.w > MAX_CELLS:
            raise ValueError(f"A picture holds at most {MAX_CELLS:,} cells. Use a smaller map.")
        fits = min(room[0] // world.w, room[1] // world.h, largest)
        self.size = max(2, fits + fits % 2)  # even, so that a cell's centre is a whole pixel
        self.wind = getattr(world, "wind", ())
        self.width = self.size * world.w
        self.height = self.size * world.h + (24 if self.wind else 0)
        self.name = f"a grid of {world.h} by {world.w} cells"
        self.grounds: dict[tuple[str, ...], str] = {}

    def centre(self, cell: Cell) -> tuple[int, int]:
        return cell[1] * self.size + self.size // 2, cell[0] * self.size + self.size // 2

    def paint(self, colours: Iterable[Sequence[str]]) -> list[str]:
        """A path for each colour in a grid of them. One stroke covers a run of equal cells."""
        strokes = defaultdict(list)
        for row, cells in enumerate(colours):
            x, y = 0, self.centre((row, 0))[1]
            for colour, run in groupby(cells):
                length = self.size * len(list(run))
                strokes[colour].append(f"M{x} {y}h{length}")
                x += length
        return [tag("path", d="".join(strokes[c]), stroke=c) for c in strokes if c]

    def brush(self, *paths: str) -> str:
        """Make the strokes of some paths one cell thick."""
        return tag("g", *paths, stroke_width=self.size, shape_rendering="crispEdges")

    def ground(self, layout: Sequence[str]) -> str:
        """The floor, the walls and the rest. Most frames share a layout, so each is drawn once."""
        if tuple(layout) not in self.grounds:
            self.grounds[tuple(layout)] = self.new_ground(layout)
        return self.grounds[tuple(layout)]

    def new_ground(self, layout: Sequence[str]) -> str:
        bottom = self.size * self.world.h
        drawn = [rect(0, 0, self.width, bottom, f"#{COLOURS['.']}")]
        for column, strength in enumerate(self.wind):
            path = f"M{self.centre((0, column))[0]} 0V{bottom}"
            drawn.append(tag("path", d=path, stroke=WIND, opacity=0.08 * strength))
        colours = {s: f"#{COLOURS.get(s, OTHER_COLOUR)}" for s in set("".join(layout))} | {".": ""}
        return self.brush(*drawn, *self.paint([colours[s] for s in row] for row in layout))

    def lines(self) -> str:
        """The lines between the cells, and the wind below them."""
        bottom = self.size * self.world.h
        path = "".join(f"M{x} 0V{bottom}" for x in range(0, self.width + 1, self.size))
        path += "".join(f"M0 {y}H{self.width}" for y in range(0, bottom + 1, self.size))
        drawn = stroke(path, INK, opacity=0.14) if self.size >= 12 else ""
        for column, strength in enumerate(self.wind):
            if strength:
                x, words = self.centre((0, column))[0], f"\u2191{strength}"
                drawn += text(x, bottom + 18, words, text_anchor="middle", fill=WIND)
        return drawn + (text(0, bottom + 18, "wind", fill=FAINT_INK) if self.wind else "")

    def letters(self, layout: Sequence[str], centred: str = "HCG") -> str:
        """The layout's letters. One that is not `centred` stands in its cell's corner."""
        drawn = ""
        for row, symbols in enumerate(layout if self.size >= 12 else []):
            for column, symbol in enumerate(symbols):
                if symbol not in ".#":
                    x, y = self.centre((row, column))
                    small = symbol not in centred and self.size >= 30
                    font = 12 if small else min(22, round(self.size * 0.6))
                    if small:
                        x, y = x - self.size // 2 + 7, y - self.size // 2 + 8
                    fill = PAPER if symbol in "HC" else None
                    drawn += text(x, y + 0.36 * font, symbol, font_size=font, fill=fill)
        return tag("g", drawn, text_anchor="middle", font_weight="bold")

    def numbers(self) -> str:
        """Row numbers down the left side, and column numbers along the top."""
        h, w, every = self.world.h, self.world.w, round(round_step(max(1, 20 / self.size)))
        drawn = [text(-11, self.centre((n, 0))[1] + 4, n) for n in range(0, h, every)]
        drawn += [text(self.centre((0, n))[0], -5, n) for n in range(0, w, every)]
        return tag("g", *drawn, text_anchor="middle", font_size=11, fill=FAINT_INK)

    def pointer(self, cell: Cell, action: int, reach: float, length: int) -> str:
        """The path of a triangle that points the action's way, its tip `reach` from the centre."""
        (x, y), (down, right), half = self.centre(cell), OFFSETS[action], round(length * 0.75)
        tip = f"M{round(x + right * reach)} {round(y + down * reach)}"
        if down:
            return f"{tip}l{half} {-down * length}h{-2 * half}z"
        return f"{tip}l{-right * length} {half}v{-2 * half}z"

    def agent(self, cell: Cell, action: int | None, share: float = 0.28) -> str:
        """A disc, marked with the last action where there is room."""
        (x, y), radius = self.centre(cell), max(5, round(self.size * share))
        disc = tag("circle", cx=x, cy=y, r=radius, fill=AGENT)
        if action is None or radius < 7:
            return disc
        arrow = self.pointer(cell, action, radius * 0.55, round(radius * 0.85))
        return disc + tag("path", d=arrow, fill=PAPER)

    def route(self, cells: Sequence[Cell]) -> str:
        """A line along every move made. A jump, such as a fall from the cliff, is a dotted arc."""
        walked, jumped, pen = [], [], None
        for here, there in dict.fromkeys(pairwise(cells)):
            start, end = self.centre(here), self.centre(there)
            down, right = there[0] - here[0], there[1] - here[1]
            if abs(down) + abs(right) <= 1 or self.wind:
                walked.append(f" {end[0]} {end[1]}" if pen == here else through([start, end]))
                pen = there
            elif isinstance(self.world, Maze):  # out through one edge, and in through the other
                out = -self.size / 2 / max(abs(down), abs(right))
                walked.append(f"{through([start])}l{right * out:g} {down * out:g}")
                walked.append(f"{through([end])}l{-right * out:g} {-down * out:g}")
                pen = None
            else:
                bend, x, y = self.size // 4, end[0] - start[0], end[1] - start[1]
                arc = f"q{x // 2 + down * bend} {y // 2 - right * bend} {x} {y}"
                jumped.append(through([start]) + arc)
        width = min(6, max(2, self.size // 5))
        return tag(
            "g",
            stroke("".join(walked), AGENT, width),
            stroke("".join(jumped), AGENT, width / 2, stroke_dasharray=f"1 {width}"),
            opacity=0.55 if self.size >= 12 else None,
            stroke_linecap="round",
            stroke_linejoin="round",
        )
