"""Draws the intersection from above: two roads, their queues and their lights."""

from collections.abc import Sequence
from itertools import pairwise

from ..drawing import Picture
from ..drawing.svg import FAINT_INK, INK, PAPER, rect, stroke, tag, text
from ..envs.intersection import ROADS, TwoPhaseIntersection
from ..training import Episode
from .scenes import Scene, Stage

MOST_CARS = 7  # drawn on one road. The number beside the road is always the whole queue
CAR, ROAD, GRASS = 32, 48, "#eef3e8"  # the room that a car takes, a road's width, and the ground
CAR_COLOURS, GREEN = ("#56b4e9", "#f0c14b"), "#00875f"
TIMELINE_LEFT, TIMELINE_HEIGHT = 76, 100
Traffic = tuple[Sequence[int], int]  # the queues, and the phase


class TrafficScene(Scene[Traffic]):
    name, seconds = "the intersection", 0.5
    note = "The bars show each queue over time. A green line marks when that road had green."

    def shot(self, episode: Episode) -> Traffic:
        return tuple(self.world.inner.queue), self.world.inner.phase

    def draw(self, episode: Episode, kept: list[int]) -> list[Stage]:
        crossing, states = Crossing(self.world.inner.capacity), [self.shots[step] for step in kept]
        frames = [
            [*crossing.traffic(*state), crossing.cursor(frame, len(kept))]
            for frame, state in enumerate(states)
        ]
        under = crossing.ground() + crossing.timeline(states)
        height = crossing.height + TIMELINE_HEIGHT
        return [Stage(under, frames, crossing.width, height, self.world.inner.text())]


def still_crossing(world: TwoPhaseIntersection, title: str) -> Picture:
    crossing = Crossing(world.capacity)
    body = crossing.ground() + "".join(crossing.traffic(world.queue, world.phase))
    alt = "The intersection from above, with its queues and lights."
    return Picture(body, crossing.width, crossing.height, alt, title=title, plain=world.text())


class Crossing:
    """Road 0 comes down from the top, and road 1 comes in from the left."""

    def __init__(self, capacity: int) -> None:
        self.capacity, self.places = capacity, min(capacity, MOST_CARS)
        self.stop = self.places * CAR + 22  # how far the crossing is from the top
        self.left = max(self.stop, 190)
        self.width, self.height = self.left + ROAD + 190, self.stop + ROAD + 66

    def ground(self) -> str:
        x, y, tarmac = self.left, self.stop, "#59616e"
        arrows = f"M{x + 24} {y + 64}v28m-7-8l7 8 7-8M{x + 72} {y + 24}h28m-8-7l8 7-8 7"
        return (
            rect(0, 0, self.width, self.height, GRASS, rx=6)
            + rect(x, 0, ROAD, self.height, tarmac)
            + rect(0, y, self.width, ROAD, tarmac)
            + stroke(f"M{x} {y - 3}h{ROAD}M{x - 3} {y}v{ROAD}{arrows}", PAPER, 2.5)
            + text(x + ROAD + 14, y - 64, ROADS[0], font_weight="bold")
            + text(x - 182, y + ROAD + 24, ROADS[1], font_weight="bold")
        )

    def traffic(self, queue: Sequence[int], phase: int) -> list[str]:
        """The cars, the lights and the counts, each as an element of its own."""
        x, y = self.left, self.stop
        drawn = [self.car(road, n) for road in (0, 1) for n in range(min(queue[road], self.places))]
        lights = [(x + ROAD + 14, y - 36), (x - 74, y + ROAD + 12)]
        counts = [(x + ROAD + 14, y - 46), (x - 182, y + ROAD + 42)]
        for road in (0, 1):
            full = " (full)" if queue[road] == self.capacity else ""
            drawn.append(text(*counts[road], f"{queue[road]} waiting{full}"))
            drawn.append(light(*lights[road], green=road == phase))
        return drawn

    def timeline(self, states: Sequence[Traffic]) -> str:
        """A whole episode at a glance, below the roads: each queue, and when it had green."""
        drawn, edges = "", [self.moment(n, len(states)) for n in range(len(states) + 1)]
        for road, name in enumerate(ROADS):
            floor = self.height + 42 + 48 * road
            bars, green = f"M{edges[0]} {floor}", ""
            for (queue, phase), (left, right) in zip(states, pairwise(edges)):
                bars += f"V{floor - 32 * queue[road] / self.capacity:.0f}H{right}"
                green += f"M{left} {floor + 4}H{right}" if phase == road else ""
            drawn += rect(edges[0], floor - 32, edges[-1] - edges[0], 32, "#f3f4f6")
            drawn += tag("path", d=f"{bars}V{floor}", fill=CAR_COLOURS[road])
            drawn += stroke(green, GREEN, 4) + text(0, floor - 12, name)
        return tag("g", drawn, font_size=12, fill=FAINT_INK)

    def moment(self, frame: float, frames: int) -> int:
        """Where a frame stands along the timeline."""
        return round(TIMELINE_LEFT + (self.width - TIMELINE_LEFT) * frame / frames)

    def cursor(self, frame: int, frames: int) -> str:
        return rect(self.moment(frame + 0.5, frames) - 1, self.height + 7, 2, 92, INK)

    def car(self, road: int, place: int) -> str:
        back = CAR * (place + 1) + 4
        if road == 0:
            where = f"translate({self.left + 34} {self.stop - back}) rotate(90)"
        else:
            where = f"translate({self.left - back} {self.stop + 14})"
        windows = tag("path", d="M16 4l5-1v14l-5-1zM4 4h3v12h-3z", opacity=0.65)
        return tag("g", rect(0, 0, 27, 20, CAR_COLOURS[road], rx=6), windows, transform=where)


def light(x: int, y: int, green: bool) -> str:
    """The light says its meaning in a word too, for eyes that cannot tell red from green."""
    colour, word, ink = ("#5fdba7", "GO", INK) if green else ("#b3261e", "STOP", PAPER)
    lamp = rect(x, y, 60, 24, colour, rx=12, stroke=INK, stroke_width=2)
    return lamp + text(x + 30, y + 17, word, fill=ink, font_weight="bold", text_anchor="middle")
