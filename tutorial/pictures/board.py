"""Draws a grid world: its ground, its wind, the agent, and the agent's route."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from ..drawing.axes import round_step
from ..drawing.svg import FAINT_INK, INK, PAPER, rect, stroke, tag, text, through
from ..envs.grid import AGENT_COLOUR, COLOURS, OTHER_COLOUR
from ..reading.grid import Grid, Layout, Numbers, Square, is_straight_on

MAX_SQUARES, MAX_MAPS = 100_000, 16
ROOM, ROOM_IN_A_PAIR = (540, 440), (400, 440)  # the width and height that a map may take
ROOM_FOR_LETTERS = 12  # the smallest square that holds a letter or has lines round it, in pixels
AGENT, WIND = f"#{AGENT_COLOUR}", "#0072b2"


def paint(colours: Iterable[Iterable[str]], wide: int, high: int) -> list[str]:
    """A path for each colour in a grid of them. One thick stroke covers a run of equal squares."""
    strokes = defaultdict(list)
    for row, squares in enumerate(colours):
        x = 0
        for colour, run in groupby(squares):
            length = wide * len(list(run))
            strokes[colour].append(f"M{x} {high * (row + 0.5):g}h{length}")
            x += length
    return [tag("path", d="".join(strokes[c]), stroke=c) for c in strokes if c]


def map_name(key: Numbers, names: Sequence[str] = ()) -> str:
    """What tells one map of a world from the next, such as "obs[2] = True"."""
    names = [*names, *(f"obs[{i + 2}]" for i in range(len(names), len(key)))]
    return ", ".join(f"{name} = {value}" for name, value in zip(names, key))


class Board:
    """The squares of a grid world, as large as fits in `room`."""

    def __init__(self, grid: Grid, room: tuple[int, int] = ROOM, largest: int = 56) -> None:
        if grid.h * grid.w > MAX_SQUARES:
            raise ValueError(f"A picture holds at most {MAX_SQUARES:,} squares. Use a smaller map.")
        fits = min(room[0] // grid.w, room[1] // grid.h, largest)
        self.grid, self.size = grid, max(2, fits + fits % 2)  # even, so a centre is a whole pixel
        self.width, self.bottom = self.size * grid.w, self.size * grid.h
        self.height = self.bottom + (24 if grid.wind else 0)
        self.name = f"a grid of {grid.h} by {grid.w} squares"
        self.ground = cache(self.new_ground)  # most frames share a layout, so draw each one once

    def centre(self, square: Square) -> tuple[int, int]:
        return square[1] * self.size + self.size // 2, square[0] * self.size + self.size // 2

    def brush(self, *paths: str) -> str:
        """Make the strokes of some paths one square thick."""
        return tag("g", *paths, stroke_width=self.size, shape_rendering="crispEdges")

    def new_ground(self, layout: Layout) -> str:
        """The floor, the walls and the rest. A web page finds the squares by the floor's class."""
        floor = {"class": "board", "data-rows": self.grid.h, "data-columns": self.grid.w}
        drawn = [rect(0, 0, self.width, self.bottom, f"#{COLOURS['.']}", **floor)]
        for column, strength in enumerate(self.grid.wind):
            path = f"M{self.centre((0, column))[0]} 0V{self.bottom}"
            drawn.append(tag("path", d=path, stroke=WIND, opacity=0.08 * strength))
        colours = {s: f"#{COLOURS.get(s, OTHER_COLOUR)}" for s in set("".join(layout))} | {".": ""}
        return self.brush(
            *drawn, *paint([[colours[s] for s in row] for row in layout], self.size, self.size)
        )

    def lines(self) -> str:
        """The lines between the squares, and the wind below them."""
        bottom = self.bottom
        path = "".join(f"M{x} 0V{bottom}" for x in range(0, self.width + 1, self.size))
        path += "".join(f"M0 {y}H{self.width}" for y in range(0, bottom + 1, self.size))
        drawn = stroke(path, INK, opacity=0.14) if self.size >= ROOM_FOR_LETTERS else ""
        for column, strength in enumerate(self.grid.wind):
            if strength:
                x, words = self.centre((0, column))[0], f"\u2191{strength}"
                drawn += text(x, bottom + 18, words, text_anchor="middle", fill=WIND)
        return drawn + (text(0, bottom + 18, "wind", fill=FAINT_INK) if self.grid.wind else "")

    def letters(self, layout: Layout, centred: str = "HCG") -> str:
        """The layout's letters. One that is not `centred` stands in its square's corner."""
        drawn = ""
        for row, symbols in enumerate(layout if self.size >= ROOM_FOR_LETTERS else []):
            for column, symbol in enumerate(symbols):
                if symbol not in ".#":
                    x, y = self.centre((row, column))
                    font = min(22, round(self.size * 0.6))
                    if symbol not in centred and self.size >= 30:
                        x, y, font = x - self.size // 2 + 7, y - self.size // 2 + 8, 12
                    fill = PAPER if symbol in "HC" else None
                    drawn += text(x, y + 0.36 * font, symbol, font_size=font, fill=fill)
        return tag("g", drawn, text_anchor="middle", font_weight="bold")

    def numbers(self) -> str:
        """Row numbers down the left side, and column numbers along the top."""
        h, w, every = self.grid.h, self.grid.w, round(round_step(max(1, 20 / self.size)))
        drawn = [text(-11, self.centre((n, 0))[1] + 4, n) for n in range(0, h, every)]
        drawn += [text(self.centre((0, n))[0], -5, n) for n in range(0, w, every)]
        return tag("g", *drawn, text_anchor="middle", font_size=11, fill=FAINT_INK)

    def pointer(self, square: Square, action: int, reach: float, length: int) -> str:
        """The path of a triangle that points the action's way, its tip `reach` from the centre.

        An action that is no move gets a small block, in the square's corner.
        """
        (x, y), move = self.centre(square), self.grid.moves.get(action, (0, 0))
        if not any(move):
            return f"M{x + round(reach)} {y + round(reach)}h{-length}v{-length}h{length}z"
        down, right = (n / math.hypot(*move) for n in move)
        side = round(length * (0.75 * down - right)), round(length * (-0.75 * right - down))
        base = round(-1.5 * length * down), round(1.5 * length * right)
        tip = round(x + right * reach), round(y + down * reach)
        return "M{} {}l{} {} {} {}z".format(*tip, *side, *base)

    def agent(self, square: Square, action: int | None, share: float = 0.28) -> str:
        """A disc, marked with the last action where there is room."""
        (x, y), radius = self.centre(square), max(5, round(self.size * share))
        disc = tag("circle", cx=x, cy=y, r=radius, fill=AGENT)
        if action is None or radius < 7:
            return disc
        arrow = self.pointer(square, action, radius * 0.55, round(radius * 0.85))
        return disc + tag("path", d=arrow, fill=PAPER)

    def route(self, moves: Iterable[tuple[Square, Square, int | None]]) -> str:
        """A line along every move. A long slide is dotted, and any other jump is a dotted arc."""
        walked, jumped, pen, grid = [], [], None, self.grid
        for here, there, action in dict.fromkeys(moves):
            start, end = self.centre(here), self.centre(there)
            down, right = there[0] - here[0], there[1] - here[1]
            meant = (0, 0) if action is None else grid.moves.get(action, (0, 0))
            if abs(down) + abs(right) <= 1 or (down, right) == meant or grid.wind:
                walked.append(f" {end[0]} {end[1]}" if pen == here else through([start, end]))
                pen = there
            elif (down - meant[0]) % grid.h == (right - meant[1]) % grid.w == 0:  # round an edge
                y, x = (self.size // 2 * n for n in meant)
                walked.append(f"{through([start])}l{x} {y}{through([end])}l{-x} {-y}")
                pen = None
            else:
                bend = 0 if is_straight_on(here, there, meant) else self.size // 4
                x, y = end[0] - start[0], end[1] - start[1]
                arc = f"q{x // 2 + down * bend} {y // 2 - right * bend} {x} {y}"
                jumped.append(through([start]) + arc)
        width = min(6, max(2, self.size // 5))
        return tag(
            "g",
            stroke("".join(walked), AGENT, width),
            stroke("".join(jumped), AGENT, width / 2, stroke_dasharray=f"1 {width}"),
            opacity=0.55 if self.size >= ROOM_FOR_LETTERS else None,
            stroke_linecap="round",
            stroke_linejoin="round",
        )
