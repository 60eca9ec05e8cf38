"""Draws a grid world: its ground, its wind, the agent, and the agent's route."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Any

from ..drawing.svg import FAINT_INK, INK, PAPER, rect, stroke, tag, text, through
from ..envs import GridWorld, Maze
from ..envs.grid import AGENT_COLOUR, COLOURS, OFFSETS, OTHER_COLOUR, Cell
from ..envs.wrappers import unwrap

MAX_CELLS = 100_000
ACTIONS = ("up", "down", "left", "right")
AGENT = f"#{AGENT_COLOUR}"


class Board:
    """The cells of a grid world, as large as fits in `room`, which is (width, height)."""

    def __init__(self, env: Any, room: tuple[int, int] = (620, 440), largest: int = 56) -> None:
        self.world = world = unwrap(env)
        if not isinstance(world, GridWorld):
            raise TypeError(
                f"This picture needs a grid world, such as Maze(hard_map), not {env!r}. "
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

    def centre(self, cell: Cell) -> tuple[int, int]:
        return cell[1] * self.size + self.size // 2, cell[0] * self.size + self.size // 2

    def runs(self, rows: Iterable[Sequence]) -> Iterable[tuple[Any, str]]:
        """Each run of equal items in each row, with a path that covers it when stroked."""
        for row, items in enumerate(rows):
            x, y = 0, self.centre((row, 0))[1]
            for item, run in groupby(items):
                length = self.size * len(list(run))
                yield item, f"M{x} {y}h{length}"
                x += length

    def ground(self, layout: Sequence[str]) -> str:
        paths: dict[str, list[str]] = {}
        for symbol, path in self.runs(layout):
            paths.setdefault(f"#{COLOURS.get(symbol, OTHER_COLOUR)}", []).append(path)
        floor = f"#{COLOURS['.']}"
        drawn = [stroke("".join(paths[c]), c, self.size) for c in paths if c != floor]
        under = rect(0, 0, self.width, self.size * self.world.h, floor)
        return tag("g", under, *drawn, shape_rendering="crispEdges")

    def lines(self) -> str:
        """The lines between the cells, and the wind below them."""
        bottom = self.size * self.world.h
        path = "".join(f"M{x} 0V{bottom}" for x in range(0, self.width + 1, self.size))
        path += "".join(f"M0 {y}H{self.width}" for y in range(0, bottom + 1, self.size))
        drawn = stroke(path, INK, opacity=0.14) if self.size >= 12 else ""
        for column, strength in enumerate(self.wind):
            if strength:
                x, words = self.centre((0, column))[0], f"\u2191{strength}"
                drawn += rect(
                    x - self.size // 2, 0, self.size, bottom, "#0072b2", opacity=0.07 * strength
                )
                drawn += text(x, bottom + 18, words, text_anchor="middle", fill="#0072b2")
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
        """A line along every move made. A jump, such as a fall from the cliff, is dotted."""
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
                jumped.append(through([start, end]))
        width = max(2, self.size // 8)
        return tag(
            "g",
            stroke("".join(walked), AGENT, width),
            stroke("".join(jumped), AGENT, width / 2, stroke_dasharray=f"1 {width}"),
            opacity=0.55 if self.size >= 12 else None,
            stroke_linecap="round",
            stroke_linejoin="round",
        )
