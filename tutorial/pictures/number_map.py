"""Values and best actions in a world that shows one, two or three numbers."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..drawing import Picture, chart
from ..drawing.axes import Axis
from ..drawing.series import MAX_POINTS
from ..drawing.svg import FAINT_INK, INK, PAPER, moved, rect, stroke, tag, text, text_width
from ..reading.grid import Numbers
from ..reading.knowledge import Knowledge
from .board import MAX_MAPS, paint
from .shading import KEY_WIDTH, Scale, values_in

MAX_SIDE, ROOM = 110, 330  # the most values along a side of a table, and the pixels for them
# One for each action. Neighbours differ in lightness as well as colour.
TINTS = ("#cfe6f7", "#ee9a3a", "#3fa37f", "#f0e442", "#cc79a7", "#7d9fd6", "#e8c9b0", "#a0a0a0")
TIE, BLANK = "#d9c9a8", "#f7f7f7"


def line_charts(
    tables: Sequence[Knowledge], labels: list[str], name: str, actions: Sequence[str]
) -> list[Picture]:
    """For one number: a chart of the values, and a chart of every best action for each table."""
    if not any(tables):
        raise ValueError("No values have been learned, so there is nothing to draw.")
    if max(map(len, tables)) > MAX_POINTS:
        raise ValueError(f"A chart holds {MAX_POINTS:,} states. Pass a dict of some of them.")
    lines, xs, policies = {}, {}, []
    for i, (label, table) in enumerate(zip(labels, tables), 1):
        rows = [(x, value, best) for (x,), (value, best) in sorted(table.items())]
        if values := {x: value for x, value, _ in rows if value is not None}:
            line = label or (f"source {i}" if len(tables) > 1 else "value")
            line += f" ({i})" if line in lines else ""  # two sources may have the same label
            lines[line], xs[line] = list(values.values()), list(values)
        key, dots = "a best action", [(x, action) for x, _, best in rows for action in best]
        if len(dots) > MAX_POINTS:
            key, dots = "the first best action", [(x, best[0]) for x, _, best in rows if best]
        if dots:
            x, y = zip(*dots)
            key += "".join(f", {action} = {words}" for action, words in enumerate(actions))
            policies.append(
                chart({key: y}, x=x, dots=True, x_label=name, y_label="action", title=label)
            )
    if not lines:
        return policies
    return [chart(lines, x=xs, x_label=name, y_label="value", max_points=MAX_POINTS), *policies]


class Look(NamedTuple):
    """How a square of a table is drawn: its colour, and up to two lines of text."""

    colour: str = BLANK
    first: str = ""
    second: str = ""


class Table:
    """Rows for the first number, and columns for the second. A Box is drawn as x and y instead."""

    def __init__(self, states: set[Numbers], names: Sequence[str], continuous: bool) -> None:
        first, second = (sorted({state[part] for state in states}) for part in (0, 1))
        self.rows, self.columns, self.names, self.continuous = first, second, names, continuous
        if continuous:  # x runs across, and y runs up
            self.rows, self.columns, self.names = second[::-1], first, [names[1], names[0]]
        self.thirds = sorted({state[2:] for state in states})
        if max(len(first), len(second)) > MAX_SIDE or len(self.thirds) > MAX_MAPS:
            raise ValueError(
                f"A table holds {MAX_SIDE} by {MAX_SIDE} states, for {MAX_MAPS} values of a third "
                f"number. This needs {len(first)} by {len(second)}, for {len(self.thirds)}. "
                "Pass a dict of some of the states."
            )
        self.wide = min(52, ROOM // len(self.columns))
        self.high = min(34, ROOM // len(self.rows))
        self.left = 26 + max(text_width(label) for _, label in spaced(self.rows, self.high, 16))

    def squares(
        self, known: Knowledge, third: Numbers, look: Callable[..., Look]
    ) -> list[list[Look]]:
        def at(row: float, column: float) -> Look:
            state = (column, row, *third) if self.continuous else (row, column, *third)
            return look(*known[state]) if state in known else Look()

        return [[at(row, column) for column in self.columns] for row in self.rows]

    def words(self, squares: list[list[Look]]) -> str:
        """The numbers along the sides, and the text in the squares if it fits."""
        wide, high, drawn = self.wide, self.high, ""
        for r, label in spaced(self.rows, high, 16):
            drawn += text(-4, high * (r + 0.5) + 4, label, text_anchor="end", fill=FAINT_INK)
        for c, label in spaced(self.columns, wide, 0):
            drawn += text(wide * (c + 0.5), high * len(squares) + 15, label, fill=FAINT_INK)
        fits = high >= 13 and all(text_width(x.first, 12) <= wide for row in squares for x in row)
        for r, row in enumerate(squares if fits else []):
            for c, square in enumerate(row):
                x, y = wide * (c + 0.5), high * (r + 0.5) + (-3 if square.second else 4)
                drawn += text(x, y, square.first) if square.first else ""
                drawn += text(x, y + 14, square.second) if square.second else ""
        return tag("g", drawn, font_size=12)

    def picture(
        self, squares: list[list[Look]], key: tuple[str, int], what: str, title: str
    ) -> Picture:
        """`key` is the drawing that goes below the table, and its height."""
        wide, high = self.wide, self.high
        width, height = wide * len(self.columns), high * len(self.rows)
        colours = paint([[square.colour for square in row] for row in squares], wide, high)
        lines = "".join(f"M{x} 0V{height}" for x in range(0, width, wide))
        lines += "".join(f"M0 {y}H{width}" for y in range(0, height, high))
        drawn = (
            tag("g", *colours, stroke_width=high, shape_rendering="crispEdges"),
            stroke(lines, PAPER) if min(wide, high) >= 13 else "",
            self.words(squares),
            text(width / 2, height + 33, self.names[1]),
            text(-height / 2, 10 - self.left, self.names[0], transform="rotate(-90)"),
        )
        body = moved(self.left, 0, *drawn, text_anchor="middle") + moved(0, height + 36, key[0])
        rows = [" ".join(f"{square.first or '.':<6}" for square in row).rstrip() for row in squares]
        alt = f"A table of {what}. Down: {self.names[0]}. Across: {self.names[1]}."
        size = max(self.left + width + 8, KEY_WIDTH), height + 36 + key[1]
        plain = "\n".join(rows) if len(self.columns) <= 12 else ""
        return Picture(body, *size, alt, title=title, plain=plain)


def spaced(values: Sequence[float], pixels: int, room: int) -> list[tuple[float, str]]:
    """The places along a side that get a label, counted in squares, and their labels."""
    if isinstance(values[0], float) and len(values) > 1:  # round numbers, between the samples
        low, high = min(values), max(values)
        axis = Axis(low, high, values.index(low), values.index(high))
        ticks = [(float(axis.pixels(value)), label) for value, label in axis.ticks().items()]
        return ticks[:: 1 if room or len(ticks) < 7 else 2]
    labels = list(map(str, values))
    every = math.ceil((room or 8 + max(map(text_width, labels))) / pixels)
    return [(i, labels[i]) for i in range(0, len(labels), every)]


def tables_of(
    table: Table, known: Knowledge, scale: Scale, third: Numbers, actions: Sequence[str], title: str
) -> list[Picture]:
    """The best actions. The values share their squares if there is room, or else get a table."""
    roomy, pictures = table.wide >= 44 and table.high >= 30, []
    tints = dict(zip(actions, TINTS))
    if len(actions) > len(TINTS):  # so many actions are usually amounts, which have an order
        amounts = Scale(range(len(actions)))
        tints = {name: amounts.colour(action) for action, name in enumerate(actions)}

    def policy(value: float | None, best: list[int]) -> Look:
        word = actions[best[0]] if len(best) == 1 else "either" if len(actions) == 2 else "a tie"
        return Look(tints.get(word, TIE), word, scale.label(value) if roomy else "")

    has_actions = any(best for _, best in known.values())
    if values_in(known) and not (roomy and has_actions):
        squares = table.squares(known, third, lambda v, _: Look(scale.colour(v), scale.label(v)))
        pictures.append(table.picture(squares, (scale.key(), scale.key_height), "values", title))
    if has_actions or not pictures:
        squares = table.squares(known, third, policy)
        used = {word: colour for row in squares for colour, word, _ in row}
        order = [word for word in (*actions, "either", "a tie", "") if word in used]
        key = legend({word or "not reached or not learned": used[word] for word in order})
        pictures.append(table.picture(squares, key, "the best actions", title))
    return pictures


def legend(colours: dict[str, str]) -> tuple[str, int]:
    drawn, x, y = "", 0, 20
    for words, colour in colours.items():
        if x > 0 and x + 18 + text_width(words) > KEY_WIDTH:
            x, y = 0, y + 20
        drawn += rect(x, y - 12, 14, 14, colour, stroke=INK, stroke_width=0.3)
        drawn += text(x + 18, y, words)
        x += 30 + text_width(words)
    return drawn, y + 4
