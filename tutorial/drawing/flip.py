"""Turns a list of frames into SVG that plays by itself, with no script."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from .svg import tag

MAX_FRAMES = 200
HOLD = 2  # seconds for the last frame. controls.js has the same number


def thin(count: int, most: int = MAX_FRAMES) -> list[int]:
    """Which of `count` frames to keep: at most `most`, evenly spread, from first to last."""
    if count <= most:
        return list(range(count))
    return [round(i * (count - 1) / (most - 1)) for i in range(most)]


def flip(frames: Sequence[Iterable[str]], seconds: float) -> str:
    """Show each frame, a list of SVG elements, for `seconds`. Then start again.

    An element is written once, however many frames it is in. So the order within a frame is lost:
    to draw one thing over another, flip two layers.
    """
    seen_in = defaultdict(list)
    for index, frame in enumerate(frames):
        for element in dict.fromkeys(frame):
            seen_in[element].append(index)
    groups = defaultdict(list)
    for element, indexes in seen_in.items():
        groups[tuple(indexes)].append(element)
    return "".join(
        shown_in(set(indexes), len(frames), seconds, "".join(elements))
        for indexes, elements in groups.items()
    )


def shown_in(indexes: set[int], count: int, seconds: float, elements: str) -> str:
    """Make `elements` visible in some frames only.

    The loop opens on the last frame, so a viewer that cannot play it shows how things ended.
    """
    if len(indexes) == count or not elements:
        return elements
    last, duration = count - 1, HOLD + (count - 1) * seconds
    values, times = ["inline" if last in indexes else "none"], ["0"]
    for index in sorted({0, *indexes, *(index + 1 for index in indexes)} - {last, count}):
        value = "inline" if index in indexes else "none"
        if value != values[-1]:
            values.append(value)
            times.append(f"{(HOLD + index * seconds) / duration:.4f}".strip("0"))
    animate = tag(
        "animate",
        attributeName="display",
        values=";".join(values),
        keyTimes=";".join(times),
        dur=f"{duration:g}s",
        calcMode="discrete",
        repeatCount="indefinite",
    )
    return tag("g", animate, elements, display=None if last in indexes else "none")
