"""Turns the last frame of a picture into a PDF. It knows only the SVG that this package writes."""

import math
import re
import zlib
from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, fromstring

from .png import pixels_of

LATIN = "/Encoding/WinAnsiEncoding"  # the next four fonts are in every PDF reader
FONTS = {"Helvetica": LATIN, "Helvetica-Bold": LATIN, "Courier": LATIN, "Symbol": ""}
SYMBOLS = dict(zip("αβγδεηθκλμπρστφωΔΣ↑↓←→≤≥∞−", "abgdehqklmprstfwDS\xad\xaf\xac\xae\xa3\xb3\xa5-"))
STROKES = {
    "stroke-width": "{} w",
    "stroke-dasharray": "[{}]0 d",
    "stroke-linecap": "1 J",  # round, which is the only kind that we draw
    "stroke-linejoin": "1 j",
}
NUMBER = r"-?[\d.]+"


def as_pdf(svg: str, every_letter: bool = False) -> bytes:
    """A letter that the fonts lack becomes "?". With `every_letter`, it is an error."""
    root = fromstring(svg)
    lacking = [
        c for c in "".join(root.itertext()) if not (c in SYMBOLS or c.encode("cp1252", "ignore"))
    ]
    if lacking and every_letter:
        raise ValueError(f"The PDF's fonts have no {lacking[0]!r}. Save the picture as .svg.")
    width, height = root.get("width"), root.get("height")
    commands = f"1 0 0 -1 0 {height} cm " + " ".join(draw(root, {}))  # in a PDF, y runs up
    stream = zlib.compress(commands.encode())
    alphas = "".join(
        f"/A{n}<</ca {int(n) / 100}/CA {int(n) / 100}>>"
        for n in sorted(set(re.findall(r"/A(\d+)", commands)))
    )
    fonts = "".join(f"/{n}<</Type/Font/Subtype/Type1/BaseFont/{n}{FONTS[n]}>>" for n in FONTS)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} {height}]/Contents 4 0 R"
        f"/Resources<</Font<<{fonts}>>/ExtGState<<{alphas}>>>>>>".encode(),
        b"<</Length %d/Filter/FlateDecode>>stream\n%s\nendstream" % (len(stream), stream),
    ]
    pdf, index = b"%PDF-1.4\n", b"xref\n0 5\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(pdf)
        pdf += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    return pdf + index + b"trailer<</Size 5/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % len(pdf)


def draw(element: Element, inherited: dict[str, str]) -> Iterator[str]:
    """The PDF commands for an element and everything in it. A command follows its numbers."""
    name, own = element.tag.rpartition("}")[2], element.attrib
    if own.get("display") == "none" or name in ("desc", "animate"):
        return
    style = inherited | own
    x, y, w, h = (float(own.get(key, 0)) for key in ("x", "y", "width", "height"))
    yield "q"
    yield from settings(own)
    shape = outline(own.get("d", ""))
    if name == "svg":
        yield f"0 0 {w} {h} re W n"  # cut off what overflows
    elif name == "text":
        yield lettering(element.text or "", x, y, style)
    elif name == "image":
        pixels = pixels_of(own["href"])
        rows, columns, _ = pixels.shape
        yield f"{w} 0 0 {-h} {x} {y + h} cm BI/W {columns}/H {rows}/CS/RGB/BPC 8/F/AHx ID"
        yield f"{pixels.tobytes().hex()}> EI"
    elif name == "rect":
        shape = f"{x} {y} {w} {h} re"
    elif name == "circle":  # four curves. 0.55 is the bend that makes each a quarter circle
        x, y, r = (float(own[key]) for key in ("cx", "cy", "r"))
        shape = f"{x + r:g} {y:g} m"
        for turn in (1, 1j, -1, -1j):
            points = (complex(x, y) + r * turn * p for p in (1 + 0.55j, 0.55 + 1j, 1j))
            shape += "".join(f" {p.real:.1f} {p.imag:.1f}" for p in points) + " c"
    if shape:
        yield shape + (" S" if style["fill"] == "none" else " B" if "stroke" in style else " f")
    for child in element:
        yield from draw(child, style)
    yield "Q"


def settings(attributes: dict[str, str]) -> Iterator[str]:
    for key, value in attributes.items():
        if key in ("fill", "stroke") and value != "none":
            digits = value[1:] if len(value) == 7 else "".join(2 * digit for digit in value[1:])
            yield from (f"{level / 255:.2f}" for level in bytes.fromhex(digits))
            yield "rg" if key == "fill" else "RG"
        elif key == "opacity":
            yield f"/A{round(100 * float(value))} gs"
        elif key == "transform":
            yield from (transform(*found) for found in re.findall(r"(\w+)\(([^)]*)\)", value))
        elif key in STROKES:
            yield STROKES[key].format(value)


def transform(kind: str, numbers: str) -> str:
    if kind == "translate":
        return f"1 0 0 1 {numbers} cm"
    if kind == "scale":
        return f"{numbers} 0 0 {numbers} 0 0 cm"
    angle = math.radians(float(numbers))
    cos, sin = math.cos(angle), math.sin(angle)
    return f"{cos:.3f} {sin:.3f} {-sin:.3f} {cos:.3f} 0 0 cm"


def outline(path: str) -> str:
    """In an SVG path, a capital letter goes to a place, and a small one moves by an amount."""
    x = y = 0.0
    commands = []
    for letter, written in re.findall(r"([A-Za-z])([^A-Za-z]*)", path):
        numbers, kind = [float(n) for n in re.findall(NUMBER, written)], letter.lower()
        if kind in "hv":
            same_x, same_y = (0, 0) if letter == kind else (x, y)
            numbers = [numbers[0], same_y] if kind == "h" else [same_x, numbers[0]]
        for i, (a, b) in enumerate(zip(numbers[::2], numbers[1::2])):
            a, b = (x + a, y + b) if letter == kind else (a, b)
            if (kind, i) == ("q", 0):  # the point that a curve bends towards
                commands.append(f"{a:g} {b:g}")
            else:
                x, y = a, b
                command = "v" if kind == "q" else "m" if (kind, i) == ("m", 0) else "l"
                commands.append(f"{x:g} {y:g} {command}")
        if kind == "z":
            commands.append("h")
    return " ".join(commands)


def lettering(words: str, x: float, y: float, style: dict[str, str]) -> str:
    size, font = style["font-size"], "Helvetica-Bold" if "font-weight" in style else "Helvetica"
    if style["font-family"] == "monospace":
        font = "Courier"
    width = sum(
        0.28 if c in " .,:;fijlt" else 0.33 if c in "-()r" else 0.8 if c in "mwMW" else 0.55
        for c in words
    )
    x -= float(size) * width * {"middle": 0.5, "end": 1}.get(style.get("text-anchor", ""), 0)
    commands = f"BT 1 0 0 -1 {x:.1f} {y} Tm"
    for is_symbol, run in groupby(words, SYMBOLS.__contains__):
        codes = "".join(SYMBOLS.get(c, c) for c in run).encode("cp1252", "replace")
        commands += f"/{'Symbol' if is_symbol else font} {size} Tf<{codes.hex()}>Tj"
    return commands + " ET"
