"""What a policy does at the intersection, for each pair of queue lengths."""

from typing import Any

import numpy as np

from ..drawing.svg import FAINT_INK, INK, PAPER, moved, rect, tag, text
from ..envs.checks import as_action
from ..envs.intersection import ROADS
from .knowledge import State, knowledge

MAX_CAPACITY = 40
# The three choices differ in lightness as well as colour.
LOOKS = {
    (0,): ("keep", "#cfe6f7"),
    (1,): ("switch", "#ee9a3a"),
    (0, 1): ("either", "#d9c9a8"),
    (): ("", "#f7f7f7"),
}


def choices(source: Any, shape: State) -> dict[State, tuple[int, ...]]:
    """The best actions in each state. A hand-written rule has no values, so it is just asked."""
    if callable(source) and not isinstance(source, type):
        return {state: (as_action(source(np.array(state)), 2),) for state in np.ndindex(*shape)}
    return {state: tuple(best) for state, (_, best) in knowledge(source, shape, 2).items()}


def policy_table(best: dict[State, tuple[int, ...]], capacity: int) -> tuple[str, int, int, str]:
    """One panel for each phase. Returns the SVG, its width and height, and plain text."""
    queues, wide = range(capacity + 1), min(52, 308 // (capacity + 1))
    high = min(wide, 30)
    panel, bottom = 64 + wide * len(queues), 26 + high * len(queues)
    body, plain = "", []
    for phase, road in enumerate(ROADS):
        cells, words = [], []
        plain.append(f"{road} has green (down: {ROADS[0]} queue, across: {ROADS[1]} queue)")
        for row in queues:
            looks = [LOOKS[best.get((row, column, phase), ())] for column in queues]
            plain.append(" ".join(f"{word or '.':<6}" for word, _ in looks).rstrip())
            for column, (word, colour) in enumerate(looks):
                x, y = 40 + wide * column, 26 + high * row
                cells.append(rect(x, y, wide, high, colour))
                if word and wide >= 14:
                    words.append(
                        text(x + wide / 2, y + high / 2 + 4, word if wide > 40 else word[0])
                    )
        for n in queues[:: 1 if wide >= 18 else 5]:
            words.append(text(30, 30 + high * (n + 0.5), n, fill=FAINT_INK))
            words.append(text(40 + wide * (n + 0.5), bottom + 15, n, fill=FAINT_INK))
        middle = 40 + wide * len(queues) / 2
        words.append(text(middle, 15, f"{road} has green", font_size=14))
        words.append(text(middle, bottom + 32, f"{ROADS[1]} queue"))
        words.append(text(-13 - bottom / 2, 11, f"{ROADS[0]} queue", transform="rotate(-90)"))
        drawn = tag("g", *cells, stroke=PAPER) + tag("g", *words, text_anchor="middle")
        body += moved(phase * panel, 0, drawn, font_size=12)
    return body, max(2 * panel - 24, 440), bottom + 40, "\n".join(plain)


def policy_key() -> str:
    drawn = ""
    for i, (word, colour) in enumerate(LOOKS.values()):
        drawn += rect(40 + 80 * i, 10, 14, 14, colour, stroke=INK, stroke_width=0.3)
        drawn += text(60 + 80 * i, 22, word or "not reached or not learned", font_size=12)
    return drawn
