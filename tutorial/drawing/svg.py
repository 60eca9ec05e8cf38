"""Small helpers that write SVG. Lengths are pixels, x runs right, and y runs down."""

import math
import re
from collections.abc import Iterable

PAPER, INK, FAINT_INK, RULE = "#fff", "#1f2430", "#5b6370", "#e3e5e8"
MARGIN = 16
ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "$": "&#36;"})
NOT_ALLOWED_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"


def escape(words: object) -> str:
    """Make any text safe to put inside a tag or an attribute. The result is ASCII."""
    allowed = re.sub(NOT_ALLOWED_IN_XML, "\ufffd", str(words))
    return allowed.translate(ESCAPES).encode("ascii", "xmlcharrefreplace").decode()


def tag(name: str, *inside: str, **attributes: object) -> str:
    """One element. `stroke_width=2` becomes stroke-width="2", and a None is left out."""
    written = ""
    for key, value in attributes.items():
        if value is not None:
            value = f"{round(value, 2):g}" if isinstance(value, float) else value
            written += f' {key.replace("_", "-")}="{value}"'
    return f"<{name}{written}>{''.join(inside)}</{name}>" if inside else f"<{name}{written}/>"


def text(x: float, y: float, words: object, **style: object) -> str:
    return tag("text", escape(words), x=round(x), y=round(y), **style)


def rect(x: float, y: float, width: float, height: float, fill: str, **style: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **style)


def stroke(path: str, colour: str, width: float = 1, **style: object) -> str:
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=width, **style)


def through(points: Iterable[tuple[float, float]]) -> str:
    """The path that joins some points."""
    return "M" + " ".join(f"{round(x, 1):g} {round(y, 1):g}" for x, y in points)


def moved(x: float, y: float, *inside: str, **style: object) -> str:
    return tag("g", *inside, transform=f"translate({x:g} {y:g})", **style)


def text_width(words: str, size: float = 13) -> int:
    """A generous guess, since only the browser knows the font. CJK characters are square."""
    return math.ceil(size * sum(1 if ord(letter) >= 0x2E80 else 0.56 for letter in words))


def wrap(words: str, width: float, size: float = 13) -> list[str]:
    """Break text into lines that fit in `width`, at spaces where there are any."""
    lines = [""]
    for piece in re.findall(r"\S{1,14}\s*", words):
        if lines[-1] and text_width(lines[-1] + piece.rstrip(), size) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines if line]


def number(value: float, digits: int = 4) -> str:
    """A number to a few significant digits. A large one keeps its whole part."""
    if 10**digits - 0.5 <= abs(value) < 1e7:
        return f"{value:.0f}"
    return f"{value + 0.0:.{digits}g}"  # adding 0.0 turns -0.0 into 0.0
