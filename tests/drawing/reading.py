"""Reads a picture back with an XML parser, as a viewer would see it at one moment."""

import re
from xml.etree import ElementTree

from rlbyhand.drawing.flip import HOLD


def parse(svg):
    root = ElementTree.fromstring(svg)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def visible(element, time=None):
    """The elements on show after `time` seconds. With no time, to a viewer that cannot animate."""
    display, animate = element.get("display"), element.find("animate")
    if animate is not None and time is not None:
        share = time / float(animate.get("dur").removesuffix("s")) % 1
        steps = zip(animate.get("keyTimes").split(";"), animate.get("values").split(";"))
        display = [value for start, value in steps if float(start) <= share][-1]
    if display != "none":
        yield element
        for child in element:
            yield from visible(child, time)


def shown(picture, tag, frame=None):
    """The elements of one kind in a frame, or in the still."""
    time = None
    if frame is not None:
        count, seconds = picture.clock
        time = HOLD / 2 if frame == count - 1 else HOLD + (frame + 0.5) * seconds
    return [element for element in visible(parse(picture.svg), time) if element.tag == tag]


def words(picture, frame=None):
    return [element.text for element in shown(picture, "text", frame)]


def points(element):
    """The corners of a path that holds only coordinates."""
    numbers = [float(n) for n in re.findall(r"-?[\d.]+", element.get("d"))]
    return list(zip(numbers[::2], numbers[1::2]))


def kilobytes(picture):
    """The size of the whole output, as a notebook stores it."""
    return (len(picture._repr_html_()) + len(repr(picture))) / 1000
