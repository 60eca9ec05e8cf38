"""Finds squares, arrows and the agent in a picture, from the coordinates in its SVG."""

import re

import numpy as np

from rlbyhand.pictures.board import AGENT
from tests.drawing.reading import shown

MOVES = [(-1, 0), (1, 0), (0, -1), (0, 1)]  # up, down, left, right


def square_at(picture, x, y):
    size = int(next(g for g in shown(picture, "g") if g.get("shape-rendering")).get("stroke-width"))
    return int(float(y) // size), int(float(x) // size)


def agent_square(picture, frame=None):
    [disc] = [c for c in shown(picture, "circle", frame) if c.get("fill") == AGENT]
    return square_at(picture, disc.get("cx"), disc.get("cy"))


def numbers(picture, frame=None):
    """The number written in each square of a value map."""
    marks = next(g for g in shown(picture, "g", frame) if set(g.attrib) == MARKS)
    visible = {(t.get("x"), t.get("y"), t.text) for t in shown(picture, "text", frame)}
    written = {(t.get("x"), t.get("y"), t.text) for t in marks.iter("text")}
    return {square_at(picture, x, y): float(value) for x, y, value in written & visible}


MARKS = {"text-anchor", "font-size"}


def arrows(picture, frame=None, moves=MOVES):
    """The actions that each square's triangles point to."""
    found = {}
    for path in shown(picture, "path", frame):
        triangle = r"M(\d+) (\d+)l(-?\d+) (-?\d+) (-?\d+) (-?\d+)z"
        for x, y, *edges in re.findall(triangle, path.get("d")):
            side, base = np.array(edges, int).reshape(2, 2)
            way = -(side + base / 2)  # from the middle of the base to the tip
            right, down = np.round(way / abs(way).max()).astype(int).tolist()
            found.setdefault(square_at(picture, x, y), []).append(moves.index((down, right)))
    return found


def colours(picture, frame=None):
    """The topmost colour painted on each square."""
    found = {}
    for path in shown(picture, "path", frame):
        for x, y, length in re.findall(r"M(\d+) (\d+)h(\d+)", path.get("d")):
            (row, first), (_, end) = (
                square_at(picture, x, y),
                square_at(picture, int(x) + int(length), y),
            )
            found.update({(row, column): path.get("stroke") for column in range(first, end)})
    return found
