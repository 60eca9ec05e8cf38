"""Draws the cart with its pole, and the car in its valley, from the numbers in their `state`."""

import math

import numpy as np

from ..drawing.svg import FAINT_INK, INK, rect, stroke, tag, through
from ..training import Episode
from .board import AGENT
from .scenes import Scene, Stage

WIDTH, HEIGHT, SKY = 420, 190, "#eef5fa"


class PhysicsScene(Scene[tuple[float, ...]]):
    seconds = 0.04

    def shot(self, episode: Episode) -> tuple[float, ...]:
        return tuple(map(float, self.world.inner.state))


class CartPoleScene(PhysicsScene):
    name = "the cart and pole"
    note = "The posts mark the ends of the track. The line below shows the pole's angle over time."

    def draw(self, episode: Episode, kept: list[int]) -> list[Stage]:
        frames = []
        for position, _, angle, _ in (self.shots[step] for step in kept):
            x = round(WIDTH / 2 + 75 * position)
            pole = f"M{x} 114l{95 * math.sin(angle):.0f} {-95 * math.cos(angle):.0f}"
            frames.append([rect(x - 22, 114, 44, 20, "#3d4451"), stroke(pole, AGENT, 7)])
        angles = [(WIDTH * step / kept[-1], 166 - 90 * self.shots[step][2]) for step in kept]
        under = rect(0, 0, WIDTH, 140, SKY) + stroke(f"M0 135H{WIDTH}M30 120v15M390 120v15", INK, 2)
        under += stroke(f"M0 166H{WIDTH}", FAINT_INK, 0.5) + stroke(through(angles), AGENT, 1.5)
        return [Stage(under, frames, WIDTH, HEIGHT)]


def on_the_hill(position: float, above: int = 0) -> tuple[int, int]:
    return round(12 + (position + 1.2) * 220), round(108 - 65 * math.sin(3 * position) - above)


class MountainCarScene(PhysicsScene):
    name = "the mountain"
    note = "The pale line marks the ground that the car covered."

    def draw(self, episode: Episode, kept: list[int]) -> list[Stage]:
        positions = [position for position, _ in self.shots]
        hill = through(map(on_the_hill, np.linspace(-1.254, 0.654, 50))) + f"V{HEIGHT}H0z"
        covered = through(map(on_the_hill, np.linspace(min(positions), max(positions), 40)))
        flag = through([on_the_hill(0.5)]) + "v-36l20 7-20 7"
        under = rect(0, 0, WIDTH, HEIGHT, SKY) + tag("path", d=hill, fill="#b5d3a7")
        under += stroke(covered, AGENT, 4, opacity=0.4)
        under += tag("path", d=flag, fill="#f7cf4d", stroke=INK)
        places = (on_the_hill(positions[step], above=9) for step in kept)
        frames = [[tag("circle", cx=x, cy=y, r=8, fill=AGENT)] for x, y in places]
        return [Stage(under, frames, WIDTH, HEIGHT)]
