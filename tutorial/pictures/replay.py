"""One episode, recorded as a picture that plays by itself."""

import re
from itertools import accumulate
from typing import Any

from ..drawing import Picture
from ..drawing.flip import flip, thin
from ..drawing.svg import FAINT_INK, moved, number, rect, text, text_width
from ..envs import GridWorld, TwoPhaseIntersection
from ..envs.wrappers import unwrap
from ..training import Episode, record, text_of
from .board import ACTIONS, Board
from .crossing import TIMELINE_HEIGHT, Crossing


def replay(
    env: Any,
    policy: Any,
    *,
    max_steps: int | None = None,
    seed: int | None = None,
    title: str = "",
) -> Picture:
    """Play one episode, and draw it with the step count and the return so far.

    The policy is an agent, an exact solution, or a function from observation to action.
    """
    world = unwrap(env)
    scene: GridScene | TrafficScene | TextScene
    if isinstance(world, GridWorld):
        scene = GridScene(world)
    elif isinstance(world, TwoPhaseIntersection):
        scene = TrafficScene(world)
    else:
        scene = TextScene(env)
    episode = record(env, policy, max_steps=max_steps, seed=seed, watch=scene.watch)

    steps, returns = len(episode.actions), [0.0, *accumulate(episode.rewards)]
    kept = thin(steps + 1)
    seconds = round(max(0.06, min(scene.seconds, 40 / len(kept))), 2)
    under, frames, width, height = scene.draw(episode, kept, seconds)
    width = max(width, 300)
    for frame, step in zip(frames, kept):
        frame.append(text(0, -10, f"step {step}, return {number(returns[step], 5)}"))
        if step > 0:
            reward = f"reward {number(episode.rewards[step - 1], 5)}"
            frame.append(text(width, -10, reward, text_anchor="end", fill=FAINT_INK))
    body = moved(0, 24, under, flip(frames, seconds), font_size=15)
    thinned = f"Showing {len(kept)} of {steps + 1:,} frames." if len(kept) <= steps else ""
    return Picture(
        body,
        width,
        height + 26,
        f"A replay of {steps:,} steps on {scene.name}, with a return of {number(returns[-1], 5)}.",
        title=title,
        notes=[episode.ending, scene.note, thinned],
        plain=scene.plain(),
        clock=(len(kept), seconds),
    )


Drawn = tuple[str, list[list[str]], int, int]  # the background, the frames, the width and height


class GridScene:
    seconds, note = 0.3, ""

    def __init__(self, world: GridWorld) -> None:
        self.world, self.board = world, Board(world)
        self.name = self.board.name
        self.cells: list[tuple[int, int]] = []
        self.layouts: list[tuple[str, ...]] = []

    def watch(self, episode: Episode) -> None:
        # Walls can change. Reading a large layout is slow, so that is done only now and then.
        look = len(self.cells) % (1 + self.world.h * self.world.w // 500) == 0
        last = self.layouts[-1] if self.layouts else ()
        layout = tuple(self.world.layout) if look else last
        self.layouts.append(last if layout == last else layout)
        self.cells.append(self.world.agent_position)

    def draw(self, episode: Episode, kept: list[int], seconds: float) -> Drawn:
        board, layouts = self.board, [self.layouts[step] for step in kept]
        grounds = {each: board.ground(each) + board.letters(each, "HC") for each in set(layouts)}
        under = flip([[grounds[layout]] for layout in layouts], seconds)
        actions = [None, *(int(a) if a in range(len(ACTIONS)) else None for a in episode.actions)]
        frames = [[board.agent(self.cells[step], actions[step])] for step in kept]
        return under + board.lines() + board.route(self.cells), frames, board.width, board.height

    def plain(self) -> str:
        """The world's own text, with a * on each floor cell of the route."""
        rows = [list(line) for line in self.world.text().splitlines()]
        for row, column in set(self.cells):
            if rows[row][3 * column + 1] == " " and self.layouts[-1][row][column] == ".":
                rows[row][3 * column + 1] = "*"
        return "\n".join(map("".join, rows)) if self.world.w <= 30 >= self.world.h else ""


class TrafficScene:
    name, seconds = "the intersection", 0.5
    note = "The bars show each queue over time. A green line marks when that road had green."

    def __init__(self, world: TwoPhaseIntersection) -> None:
        self.world = world
        self.states: list[tuple[tuple[int, ...], int]] = []

    def watch(self, episode: Episode) -> None:
        self.states.append((tuple(self.world.queue), self.world.phase))

    def draw(self, episode: Episode, kept: list[int], seconds: float) -> Drawn:
        crossing = Crossing(self.world.capacity)
        states = [self.states[step] for step in kept]
        frames = [
            [*crossing.traffic(*state), crossing.cursor(frame, len(kept))]
            for frame, state in enumerate(states)
        ]
        under = crossing.ground() + crossing.timeline(states)
        return under, frames, crossing.width, crossing.height + TIMELINE_HEIGHT

    def plain(self) -> str:
        return self.world.text()


class TextScene:
    name, seconds, note = "a world drawn as text", 0.4, ""

    def __init__(self, env: Any) -> None:
        self.env = env
        self.texts: list[str] = []

    def watch(self, episode: Episode) -> None:
        self.texts.append(text_of(self.env))

    def draw(self, episode: Episode, kept: list[int], seconds: float) -> Drawn:
        pages = [self.texts[step].expandtabs().splitlines() for step in kept]
        frames = [[typed(line, row) for row, line in enumerate(page)] for page in pages]
        longest = max((text_width(bare(line), 16.1) for page in pages for line in page), default=0)
        width, height = max(300, longest + 24), 19 * max(map(len, pages)) + 18
        return rect(0, 0, width, height, "#f4f1ea", rx=6), frames, width, height

    def plain(self) -> str:
        return bare(self.texts[-1])


def bare(words: str) -> str:
    """Text without a terminal's colour codes."""
    return re.sub(r"\x1b\[[\d;]*m", "", words)


def typed(line: str, row: int) -> str:
    """One line of a text frame, 9 pixels to a letter."""
    y, marks = 23 + 19 * row, ""
    for found in re.finditer(r"\x1b\[4\d[\d;]*m", line):  # Gymnasium marks its agent by colour
        marks += rect(12 + 9 * len(bare(line[: found.start()])), y - 14, 9, 19, "#f7cf4d")
    return marks + text(12, y, bare(line), font_family="monospace", style="white-space:pre")
