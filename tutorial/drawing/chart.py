"""A small line chart, for learning curves and anything else with an x and a y."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from ..envs.checks import as_number
from .axes import Axis
from .picture import Picture
from .series import MAX_POINTS, USUAL_POINTS, Band, Series, as_numbers, range_to_show
from .svg import FAINT_INK, INK, RULE, number, stroke, tag, text, text_width, through, wrap

WIDTH, HEIGHT = 520, 260  # where the plot ends: on the right, and at the bottom
MAX_LINES = 20
# Okabe and Ito's colours suit colour-blind eyes. The dashes tell lines apart in grey too.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000")
DASHES = (None, "8 3", "2 3", "10 3 2 3", "4 4", "14 4")
CROSS, BOX, TRIANGLE = "m-4-4l8 8m0-8l-8 8", "m-4-4h8v8h-8z", "m0-5l5 8h-10z"
SHAPES = dict(zip(DASHES, cycle([None, CROSS, BOX, TRIANGLE])))  # dots have these, and no dashes
Lines = Mapping[str, ArrayLike]  # some numbers for each label


def chart(
    lines: Lines,
    *,
    x: ArrayLike | Lines | None = None,
    bands: Mapping[str, Band] | None = None,
    levels: Mapping[str, float] | None = None,
    x_label: str = "",
    y_label: str = "",
    title: str = "",
    y_range: tuple[float, float] | None = None,
    log_x: bool = False,
    max_points: int = USUAL_POINTS,
    dots: bool = False,
) -> Picture:
    """Draw `lines`, a dict from each label to its y values. A NaN leaves a gap.

    x: one list for all the lines, or a dict by label. By default 1, 2, 3, ...
    bands: a dict from a line's label to `(low, high)`, two lists to shade between. Without
        it, a lone noisy line gets a band of its own.
    levels: a dict from a label to a number, each drawn as a level line, such as the optimum.
    y_range: `(low, high)`. By default everything shows, except an early outlier.
    max_points: a longer line is smoothed, by drawing the means of neighbouring values.
    dots: leave the points unjoined, as for separate runs.
    """
    series = checked_series(lines, x, bands or {})
    marks = {str(k): as_number(f"The level {k!r}", v) for k, v in (levels or {}).items()}
    all_x, plain = np.hstack([line.x for line in series]), "\n".join(map(summary, series))
    if log_x and all_x.min() <= 0:
        raise ValueError("A log axis cannot show 0 or less. Use x values above 0, or log_x=False.")
    most = MAX_POINTS if dots else max_points
    add_band = len(series) == 1 and bands is None
    notes = [line.shorten(most, log_x, add_band) for line in series]

    up = y_axis(series, list(marks.values()), y_range)
    left = 28 + max(text_width(label, 12) for label in up.ticks().values())
    first = 0 if all_x.min() == 1 and all_x.max() >= 30 and not log_x else all_x.min()
    across = Axis(first, all_x.max(), left + 6, WIDTH - 18, log_x)
    notes.append(off_the_scale(series, up))

    styles = list(zip(series, cycle(COLOURS), cycle(DASHES)))
    curves = [draw_band(line, colour, across, up) for line, colour, _ in styles]
    curves += [draw_line(*style, across, up, dots) for style in styles]
    rules, names_width, names_bottom = draw_levels(marks, across, up)
    key, key_height = draw_legend(styles, left, dots)
    body = (
        draw_axes(across, up, str(x_label), str(y_label), whole=bool((all_x % 1 == 0).all()))
        + tag("svg", *curves, width=WIDTH, height=HEIGHT)  # an inner <svg> cuts off what overflows
        + rules
        + key
    )
    alt = f"A {'dot' if dots else 'line'} chart of {y_label or 'y'} against {x_label or 'x'}, for "
    alt += ", ".join(line.label for line in series) + "."
    alt += "".join(f" A level line marks {level_name(*mark)}." for mark in marks.items())
    height = max(HEIGHT + 46 + key_height, names_bottom)
    return Picture(body, WIDTH + names_width, height, alt, title=title, notes=notes, plain=plain)


def checked_series(lines: Lines, x: ArrayLike | Lines | None, bands: Mapping) -> list[Series]:
    if not isinstance(lines, Mapping):
        raise TypeError('chart needs a dict of lines, as in chart({"returns": [1, 4, 9]}).')
    if len(lines) > MAX_LINES:
        raise ValueError(f"That is {len(lines)} lines. Draw at most {MAX_LINES} in one chart.")
    xs = x if isinstance(x, Mapping) else dict.fromkeys(lines, x)
    for label in [*bands, *xs]:
        if label not in lines:
            raise ValueError(f"No line is called {label!r}. Use one of {list(lines)}.")
    series = [Series(label, y, xs.get(label), bands.get(label)) for label, y in lines.items()]
    if not series or not all(len(line.y) for line in series):
        raise ValueError("There is nothing to draw. Give a line or more, each with some values.")
    return series


def y_axis(series: list[Series], levels: list[float], y_range: ArrayLike | None) -> Axis:
    if y_range is None:
        low, high = range_to_show(series, levels)
        room = (high - low) / 25
        return Axis(low - room, high + room, HEIGHT, 0)
    low, high = as_numbers("y_range", y_range, 2)
    if not low < high:
        raise ValueError(f"y_range is {y_range!r}. Use (low, high), with low below high.")
    return Axis(low - (high - low) / 100, high + (high - low) / 100, HEIGHT, 0)


def summary(line: Series) -> str:
    ends = (f"{number(line.y[i])} at {line.x[i]:g}" for i in (0, -1))
    return f"{line.label}: from {' to '.join(ends)}"


def off_the_scale(series: list[Series], up: Axis) -> str:
    beyond = [y for line in series for y in line.y if y < up.low or y > up.high]
    if not beyond:
        return ""
    count = "1 point is" if len(beyond) == 1 else f"{len(beyond)} points are"
    return f"{count} off the scale, as far as {number(max(beyond, key=lambda y: abs(y - up.low)))}."


def level_name(label: str, value: float) -> str:
    return label if number(value) in label.split() else f"{label} ({number(value)})"


def draw_axes(across: Axis, up: Axis, x_label: str, y_label: str, whole: bool) -> str:
    left, rules, marks, labels = across.start - 6, "", "", []
    for value, label in up.ticks().items():
        rules += f"M{left} {up.pixels(value):.0f}H{WIDTH - 12}"
        labels.append(text(left - 6, up.pixels(value) + 4, label, text_anchor="end"))
    for value, label in across.ticks(whole).items():
        marks += f"M{across.pixels(value):.0f} {HEIGHT}v5"
        labels.append(text(across.pixels(value), HEIGHT + 18, label))
    return tag(
        "g",
        stroke(rules, RULE),
        stroke(f"M{left} 0V{HEIGHT}H{WIDTH - 12}{marks}", FAINT_INK),
        tag("g", *labels, font_size=12, fill=FAINT_INK),
        text((left + WIDTH) / 2, HEIGHT + 38, x_label),
        text(-HEIGHT / 2, 10, y_label, transform="rotate(-90)"),
        text_anchor="middle",
    )


def unbroken(values: np.ndarray) -> list[np.ndarray]:
    """The positions in `values`, split into the stretches that hold no NaN."""
    known = np.flatnonzero(~np.isnan(values))
    return np.split(known, np.flatnonzero(np.diff(known) > 1) + 1) if len(known) else []


def draw_band(line: Series, colour: str, across: Axis, up: Axis) -> str:
    xs, low, high = across.pixels(line.x).round(), up.pixels(line.low), up.pixels(line.high)
    outline = "".join(
        through([*zip(xs[part], low[part].round()), *zip(xs[part][::-1], high[part][::-1].round())])
        for part in unbroken(low + high)
    )
    return tag("path", d=outline, fill=colour, opacity=0.18) if outline else ""


def draw_line(
    line: Series, colour: str, dash: str | None, across: Axis, up: Axis, dots: bool
) -> str:
    points, parts = np.transpose([across.pixels(line.x), up.pixels(line.y)]), unbroken(line.y)
    path = "" if dots else "".join(through(points[part]) for part in parts)
    mark_all = dots or len(points) <= 25
    marked = [points[i] for part in parts for i in part if mark_all or len(part) == 1]
    marks = "".join(dot(x, y, 3.5, colour, SHAPES[dash] if dots else None) for x, y in marked)
    return stroke(path, colour, 2, stroke_dasharray=dash, stroke_linejoin="round") + marks


def dot(x: float, y: float, radius: float, colour: str, shape: str | None) -> str:
    if shape is None:
        return tag("circle", cx=x, cy=y, r=radius, fill=colour)
    return stroke(through([(x, y)]) + shape, colour, 1.8)


def draw_levels(levels: dict[str, float], across: Axis, up: Axis) -> tuple[str, int, int]:
    """The level lines, named at the right where no curve runs. Also the names' width and bottom."""
    drawn, width, bottom = "", 0, -8
    for label, value in sorted(levels.items(), key=lambda level: -level[1]):
        if up.low <= value <= up.high:
            y, name = round(up.pixels(value)), wrap(level_name(label, value), 120, 12)
            drawn += stroke(f"M{across.start - 6} {y}H{WIDTH - 4}", INK, stroke_dasharray="5 4")
            bottom = max(bottom + 3, y - 3 - 7 * len(name))  # stay below the name above
            for words in name:
                width, bottom = max(width, text_width(words, 12)), bottom + 14
                drawn += text(WIDTH, bottom, words, font_size=12)
    return drawn, width, bottom


def draw_legend(
    styles: list[tuple[Series, str, str | None]], left: int, dots: bool
) -> tuple[str, int]:
    """The legend, in as many columns as fit under the plot, and its height."""
    column = 50 + max(text_width(line.label) for line, _, _ in styles)
    drawn, x, y = "", WIDTH, HEIGHT + 42
    for line, colour, dash in styles:
        if x + column > WIDTH:
            x, y = left, y + 19
        sample = stroke(f"M{x} {y - 4}h30", colour, 2.5, stroke_dasharray=dash)
        drawn += dot(x + 24, y - 4, 4, colour, SHAPES[dash]) if dots else sample
        for row, words in enumerate(wrap(line.label, WIDTH - left - 36)):
            y += 16 if row else 0
            drawn += text(x + 36, y, words)
        x += column
    return drawn, y - HEIGHT - 42
