"""The ways to draw an episode: on a grid, as text, or as the pixels that the world renders."""

import math
import re
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..drawing.flip import flip, thin
from ..drawing.png import as_png
from ..drawing.svg import rect, tag, text, text_width
from ..reading.grid import Grid, Layout, Numbers, Square, layout_of
from ..reading.looks import rendered_pixels
from ..reading.world import WorldReading
from ..training import Episode, text_of
from .board import MAX_MAPS, ROOM, ROOM_IN_A_PAIR, Board, map_name

LONGEST_SIDE, MAX_IMAGES, IMAGE_BYTES = 320, 60, 200_000  # of a replay in pixels
Shot = TypeVar("Shot")  # what a scene keeps of one step


class Stage(NamedTuple):
    """One panel of a replay."""

    under: str  # the background
    frames: list[list[str]]
    width: int
    height: int
    plain: str = ""
    title: str = ""


class Scene(Generic[Shot]):
    """Takes a `shot` of the world at each step, and draws the shots afterwards."""

    name, note, seconds = "", "", 0.4  # the seconds are for each step

    def __init__(self, world: WorldReading) -> None:
        self.world = world
        self.shots: list[Shot] = []

    def watch(self, episode: Episode) -> None:
        self.shots.append(self.shot(episode))

    def frames_to_keep(self, count: int) -> list[int]:
        return thin(count)

    def shot(self, episode: Episode) -> Shot:
        raise NotImplementedError

    def draw(self, episode: Episode, kept: list[int]) -> list[Stage]:
        raise NotImplementedError


class GridScene(Scene[tuple[Layout, Square, Numbers]]):
    seconds = 0.3

    def __init__(self, world: WorldReading, grid: Grid) -> None:
        super().__init__(world)
        self.grid, self.name = grid, Board(grid).name

    def shot(self, episode: Episode) -> tuple[Layout, Square, Numbers]:
        # Walls can change. Reading a large layout is slow, so that is done only now and then.
        look = len(self.shots) % (1 + self.grid.h * self.grid.w // 500) == 0
        layout = layout_of(self.world.inner) if look else self.shots[-1][0]
        return layout, *self.grid.position(episode.observations[-1])

    def draw(self, episode: Episode, kept: list[int]) -> list[Stage]:
        """One map for each value of whatever is observed beside the square, such as a key."""
        layouts, squares, keys = zip(*self.shots)
        if len(set(keys)) > MAX_MAPS:  # a clock, perhaps. One map still shows where the agent went
            keys = ((),) * len(keys)
        board = Board(self.grid, ROOM_IN_A_PAIR if len(set(keys)) > 1 else ROOM)
        actions = [None, *(int(a) if self.grid.observed else None for a in episode.actions)]
        grounds = {x: board.ground(x) + board.letters(x, "HC") for x in {layouts[i] for i in kept}}
        under, stages = flip([[grounds[layouts[step]]] for step in kept]) + board.lines(), []
        for key in dict.fromkeys(keys):
            steps = [i for i in range(len(keys)) if keys[i] == key]
            moves = [(squares[i], squares[i + 1], actions[i + 1]) for i in steps if i < kept[-1]]
            frames = [[board.agent(squares[i], actions[i])] if keys[i] == key else [] for i in kept]
            plain = route_as_text(layouts[-1], [squares[i] for i in steps])
            size = board.width, board.height
            stages.append(Stage(under + board.route(moves), frames, *size, plain, map_name(key)))
        return stages


def route_as_text(layout: Layout, squares: list[Square]) -> str:
    """The map, with a * on each floor square of the route, unless it is large."""
    rows = [[{".": "   ", "#": "[ ]"}.get(s, f" {s} ") for s in row] for row in layout]
    for row, column in squares:
        rows[row][column] = rows[row][column].replace("   ", " * ")
    rows[squares[-1][0]][squares[-1][1]] = " A "
    return "\n".join(map("".join, rows)) if max(len(rows), len(rows[0])) <= 30 else ""


class TextScene(Scene[str]):
    name = "a world drawn as text"

    def shot(self, episode: Episode) -> str:
        return text_of(self.world.layers[0])

    def draw(self, episode: Episode, kept: list[int]) -> list[Stage]:
        pages = [self.shots[step].expandtabs().splitlines() for step in kept]
        frames = [[typed(line, row) for row, line in enumerate(page)] for page in pages]
        longest = max((text_width(bare(line), 16.1) for page in pages for line in page), default=0)
        width, height = max(300, longest + 24), 19 * max(map(len, pages)) + 18
        under = rect(0, 0, width, height, "#f4f1ea", rx=6)
        return [Stage(under, frames, width, height, bare(self.shots[-1]))]


def bare(words: str) -> str:
    """Text without a terminal's colour codes."""
    return re.sub(r"\x1b\[[\d;]*m", "", words)


def typed(line: str, row: int) -> str:
    """One line of a text frame, 9 pixels to a letter."""
    y, marks = 23 + 19 * row, ""
    for found in re.finditer(r"\x1b\[4\d[\d;]*m", line):  # Gymnasium marks its agent by colour
        marks += rect(12 + 9 * len(bare(line[: found.start()])), y - 14, 9, 19, "#f7cf4d")
    return marks + text(12, y, bare(line), font_family="monospace", style="white-space:pre")


def stride_at(step: int) -> int:
    """The first of 1, 2, 4, 8 ... steps between images that keeps them to `MAX_IMAGES` so far."""
    return int(2 ** (step // MAX_IMAGES).bit_length())


class PixelScene(Scene[str]):
    name, seconds = "a world drawn in pixels", 0.15

    def shot(self, episode: Episode) -> str:
        # Rendering is slow, so the longer an episode goes on, the fewer steps are rendered.
        step = len(self.shots)
        return self.image() if step % stride_at(step) == 0 else ""

    def image(self) -> str:
        """The world as it is now, made small by taking the mean of each block of pixels."""
        pixels = rendered_pixels(self.world)
        block = math.ceil(max(pixels.shape) / LONGEST_SIDE)
        for axis in (0, 1):
            starts = np.arange(0, pixels.shape[axis], block)
            sums = np.add.reduceat(pixels, starts, axis, dtype=np.uint32).swapaxes(axis, 2)
            pixels = (sums // np.diff(starts, append=pixels.shape[axis])).swapaxes(axis, 2)
        rows, columns, _ = pixels.shape
        self.height = math.ceil(400 * rows / max(rows, columns))
        self.width = math.ceil(400 * columns / max(rows, columns))
        sharp = "pixelated" if max(pixels.shape) < 100 else None
        address = as_png(pixels.astype(np.uint8))
        return tag(
            "image", href=address, width=self.width, height=self.height, image_rendering=sharp
        )

    def frames_to_keep(self, count: int) -> list[int]:
        self.shots[-1] = self.image()
        stride = stride_at(count - 1)
        while True:
            kept = [*range(0, count - 1, stride), count - 1]
            if len(kept) <= 2 or sum(map(len, {self.shots[i] for i in kept})) <= IMAGE_BYTES:
                return kept
            stride *= 2

    def draw(self, episode: Episode, kept: list[int]) -> list[Stage]:
        return [Stage("", [[self.shots[step]] for step in kept], self.width, self.height)]
