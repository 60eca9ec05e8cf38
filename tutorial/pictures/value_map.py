"""A map of what an agent has learned, or of the exact answer."""

from collections.abc import Sequence
from typing import Any

from ..drawing import Picture
from ..drawing.svg import moved, number, text, wrap
from ..envs import TwoPhaseIntersection
from ..envs.wrappers import unwrap
from .board import Board
from .crossing import Crossing
from .knowledge import grid_knowledge
from .policy_table import MAX_CAPACITY, choices, policy_key, policy_table
from .shading import KEY_HEIGHT, KEY_WIDTH, Shading

GAP = 20


def value_map(
    env: Any, *sources: Any, labels: Sequence[str] | None = None, title: str = ""
) -> Picture:
    """Colour each cell by its value, with an arrow for each best action.

    A source is an agent, an exact solution, a dict from observation to action values, or an array
    `[row, column, action]`. Several share one colour key, and `labels` names them. With no source,
    this draws the world alone. For the intersection it draws the policy by queue lengths, and
    a source may also be a function from observation to action.
    """
    names = [""] * len(sources) if labels is None else [str(label) for label in labels]
    if isinstance(labels, str) or len(names) != len(sources):
        raise ValueError(f"labels is {labels!r}. Use a list of {len(sources)}, one for each map.")
    if isinstance(unwrap(env), TwoPhaseIntersection):
        return traffic_map(unwrap(env), sources, names, title)
    return grid_map(env, sources, names, title) if sources else bare_grid(Board(env), title)


def bare_grid(board: Board, title: str) -> Picture:
    layout = board.world.layout
    body = board.ground(layout) + board.lines() + board.letters(layout, centred="".join(layout))
    alt, plain = f"A map of {board.name}.", "\n".join(layout) if board.size >= 12 else ""
    return Picture(body, max(board.width, 200), board.height, alt, title=title, plain=plain)


def grid_map(env: Any, sources: Sequence, names: list[str], title: str) -> Picture:
    board = Board(env)
    across = min(len(sources), 1 if board.world.w > 2 * board.world.h else 2)  # wide ones stack
    if across == 2:
        board = Board(env, room=(400, 440))
    layout = board.world.layout
    tables = [grid_knowledge(source, layout) for source in sources]
    shading = Shading(board, tables)
    panels = [shading.draw([(layout, known)]) for known in tables]
    body, width, height = arrange(panels, names, max(board.width, 120), board.height, across)
    alt = f"A value map of {board.name}."
    for name, known in zip(names, tables):
        start = known.get(board.world.start)
        worth = f"is worth {number(start[0])}" if start else "has no value yet"
        alt += f" {name}: the start {worth}." if name else f" The start {worth}."
    return Picture(
        body + moved(0, height, shading.key()),
        max(width, KEY_WIDTH),
        height + (0 if shading.empty else KEY_HEIGHT),
        alt,
        title=title,
        notes=[shading.note],
        plain=listed(names, [shading.plain(layout, known) for known in tables]),
    )


def traffic_map(world: Any, sources: Sequence, names: list[str], title: str) -> Picture:
    if not sources:
        crossing = Crossing(world.capacity)
        body = crossing.ground() + "".join(crossing.traffic(world.queue, world.phase))
        alt = "The intersection from above, with its queues and lights."
        return Picture(body, crossing.width, crossing.height, alt, title=title, plain=world.text())
    shape = (world.capacity + 1, world.capacity + 1, 2)
    if world.capacity > MAX_CAPACITY:
        raise ValueError(f"A policy table needs a capacity of at most {MAX_CAPACITY}. Use less.")
    tables = [policy_table(choices(source, shape), world.capacity) for source in sources]
    panels, widths, heights, texts = zip(*tables)
    body, width, height = arrange(panels, names, widths[0], heights[0], across=1)
    body += moved(0, height, policy_key())
    alt = "A table of when to keep the light and when to switch it, by queue lengths and phase."
    return Picture(body, width, height + 26, alt, title=title, plain=listed(names, texts))


def arrange(
    panels: Sequence[str], names: list[str], width: int, height: int, across: int
) -> tuple[str, int, int]:
    """Set panels in rows, each under its name. Returns the SVG, and its width and height."""
    headings = [wrap(name, width, 15) for name in names]
    top = 18 * max(map(len, headings)) + (6 if any(names) else 0)
    body, y = "", 0
    for i, (panel, heading) in enumerate(zip(panels, headings)):
        x, y = i % across * (width + GAP), i // across * (top + height + GAP)
        for row, line in enumerate(heading):
            body += text(x, y + 14 + 18 * row, line, font_size=14, font_weight="bold")
        body += moved(x, y + top, panel)
    return body, across * (width + GAP) - GAP, y + top + height


def listed(names: list[str], texts: Sequence[str]) -> str:
    return "\n\n".join(f"{name}\n{words}".strip("\n") for name, words in zip(names, texts))
