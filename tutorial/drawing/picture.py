"""A picture that shows itself in a notebook, and saves itself to a file."""

import os
from base64 import b64encode
from collections.abc import Iterable
from copy import copy
from pathlib import Path

from .files import sealed, write_picture
from .flip import Clock, timed
from .pdf import as_pdf
from .svg import FAINT_INK, INK, MARGIN, PAPER, escape, moved, rect, tag, text, wrap

ROW_WIDTH = 1000  # in a file, pictures that stand side by side start a new row here
STACK_BELOW, SMALLEST = 0.8, 0.66  # on a page they shrink, then stack, shrink more, and then scroll


class Picture:
    """A drawing on its own light paper, with a title above and notes below.

    svg: the whole picture, as the text of an SVG file.
    alt: what it shows, in words. Its `repr` is the plain-text form: these words, then `plain`.
    clock: for a moving picture, the number of frames and the seconds that each one lasts.
    panels: the pictures that it is made of, if it came from `side_by_side`.
    """

    def __init__(
        self,
        body: str,
        width: float,
        height: float,
        alt: str,
        *,
        title: str = "",
        notes: str | Iterable[str] = (),
        plain: str = "",
        clock: Clock | None = None,
        panels: Iterable["Picture"] = (),
    ) -> None:
        self.title, self.notes = str(title), " ".join(as_sentences(notes))
        self.content = body, width, height, alt
        parts, y = [], MARGIN
        for line in wrap(self.title, width, 17):
            parts.append(text(MARGIN, y + 14, line, font_size=16, font_weight="bold"))
            y += 22
        y += 8 if parts else 0
        parts.append(moved(MARGIN, y, body))
        y += round(height)
        for line in wrap(self.notes, width, 12):
            y += 17
            parts.append(text(MARGIN, y, line, fill=FAINT_INK))
        self.drawing, self.clock, self.plain = "".join(parts), clock, plain
        self.width, self.height, self.panels = round(width) + 2 * MARGIN, y + MARGIN, list(panels)
        self.alt = joined(self.title, f"{alt} {self.notes}").strip()

    @property
    def svg(self) -> str:
        drawn = tag(
            "svg",
            tag("desc", escape(self.alt)),
            rect(0, 0, self.width, self.height, PAPER, rx=8),  # or a dark theme hides the ink
            timed(self.drawing, self.clock) if self.clock else self.drawing,
            xmlns="http://www.w3.org/2000/svg",
            width=self.width,
            height=self.height,
            viewBox=f"0 0 {self.width} {self.height}",
            font_family="Helvetica,Arial,sans-serif",
            font_size=13,
            fill=INK,
        )
        return sealed(drawn.encode(), ".svg").decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .svg file, or a .pdf of the last frame.

        It replaces a picture that was saved this way and not edited since, and never another file.
        """
        path = Path(path)
        if path.suffix.lower() == ".svg":
            write_picture(path, self.svg.encode())
        elif path.suffix.lower() == ".pdf":
            write_picture(path, sealed(as_pdf(self.svg, every_letter=True), ".pdf"))
        else:
            raise ValueError(f"Use a name that ends in .svg or .pdf, not {path}.")

    def __repr__(self) -> str:
        return f"{self.alt}\n{self.plain}".rstrip()

    def _repr_html_(self) -> str:
        # A notebook that is not trusted loses inline SVG and scripts, but keeps an <img>.
        onload = escape(controls(self.clock)) if self.clock else None
        first, *others = self.panels or [self]
        images = [first.image(onload), *(each.image() for each in others)]
        style = "display:flex;flex-wrap:wrap;align-items:flex-start;overflow-x:auto"
        row = tag("div", *images, style=style)
        if not self.panels:
            return row
        title = tag("p", tag("b", escape(self.title))) if self.title else ""
        notes = tag("p", escape(self.notes), style=f"font-size:12px;margin:0 {MARGIN}px 1em")
        return tag("div", title, row, notes if self.notes else "")

    def image(self, onload: str | None = None) -> str:
        """An <img>, which never shrinks so far that its text cannot be read."""
        source = "data:image/svg+xml;base64," + b64encode(self.svg.encode()).decode()
        style = (
            f"width:100%;max-width:{self.width}px;min-width:{SMALLEST * self.width:.0f}px;"
            f"flex:1 1 {STACK_BELOW * self.width:.0f}px;margin:0 2px 2px 0"
        )
        return tag("img", alt=escape(self.alt), src=source, style=style, onload=onload)

    def _repr_pdf_(self) -> bytes:
        # An export through LaTeX takes no HTML, and takes SVG only if Inkscape is installed.
        return as_pdf(self.svg)


def controls(clock: Clock) -> str:
    """The script that gives a moving picture its buttons, without its comments."""
    from importlib.resources import files

    script = files(__package__).joinpath("controls.js").read_text(encoding="ascii")
    code = [line.strip() for line in script.splitlines() if not line.lstrip().startswith("//")]
    return f"{' '.join(code)} addControls(this.parentNode, {clock[0]}, {clock[1]:g});"


class Drawable:
    """Inherit this and write `picture()`, and the object shows itself as a cell's last value."""

    def picture(self) -> Picture:
        raise NotImplementedError(f"Give {type(self).__name__} a picture(self) method.")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a .svg or .pdf file, as `Picture.save` does."""
        self.picture().save(path)

    def _repr_html_(self) -> str:
        return self.picture()._repr_html_()

    def _repr_pdf_(self) -> bytes:
        return self.picture()._repr_pdf_()


def side_by_side(
    *pictures: Picture | Drawable, title: str = "", notes: str | Iterable[str] = ()
) -> Picture:
    """Several pictures as one. They stack in a narrow window, and moving ones play in step."""
    given = [each.picture() if isinstance(each, Drawable) else each for each in pictures]
    if not given or not all(isinstance(each, Picture) for each in given):
        raise TypeError("side_by_side needs pictures, as in side_by_side(chart(...), chart(...)).")
    groups = [each for each in given if each.panels and not each.title]  # these can be opened up
    panels = [
        copy(panel) for each in given for panel in (each.panels if each in groups else [each])
    ]
    clock = max((panel.clock for panel in panels if panel.clock), default=None)
    body, x, y, width, height = "", 0, 0, 0, 0
    for panel in panels:
        if x > 0 and x + panel.width > ROW_WIDTH:
            x, y = 0, height
        body += moved(x - MARGIN, y - MARGIN, panel.drawing)  # each brings its own margin
        panel.clock, x = clock, x + panel.width
        width, height = max(width, x), max(height, y + panel.height)
    return Picture(
        body,
        width - 2 * MARGIN,
        height - 2 * MARGIN,
        " ".join(panel.alt for panel in panels),
        title=title,
        notes=[each.notes for each in groups] + as_sentences(notes),
        plain="\n\n".join(
            f"{each.title}\n{each.plain}".strip("\n") for each in panels if each.plain
        ),
        clock=clock,
        panels=panels,
    )


def captioned(panels: list[Picture], title: str, notes: list[str]) -> Picture:
    """Panels under one title, with notes below. A lone panel takes them onto its own paper."""
    first, *others = panels
    if others:
        return side_by_side(*panels, title=title, notes=notes)
    title, notes = joined(title, first.title), [first.notes, *notes]
    return Picture(*first.content, title=title, notes=notes, plain=first.plain, clock=first.clock)


def as_sentences(notes: str | Iterable[str]) -> list[str]:
    """One note or several, without the empty ones and the repeats."""
    given = [notes] if isinstance(notes, str) else notes
    return list(dict.fromkeys(note.strip() for note in given if note))


def joined(*names: str) -> str:
    return ": ".join(str(name) for name in names if name)
