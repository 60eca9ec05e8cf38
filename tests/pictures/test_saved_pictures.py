import os
import subprocess
import sys

from . import readme_picture

DRAW_EVERYTHING = """
from rlbyhand import *
from rlbyhand.exact import value_iteration
from rlbyhand.pictures import *

lake, changing, roads = FrozenLake(), ShortcutMaze(opens_at=5), TwoPhaseIntersection()
agent = QLearning(lake.action_space)
for picture in (
    replay(changing, lambda obs: [0.25] * 4, max_steps=20, seed=0),
    replay(roads, lambda obs: roads.action_space.sample(), seed=0),
    step_by_step(lake, agent, seed=0),
    learning_film(lake, agent, 200, seed=0),
    sweep_film(lake, value_iteration(lake, 0.9)),
    value_map(lake, agent),
):
    print(picture._repr_html_(), picture)
"""


def test_a_seed_gives_the_same_ascii_in_every_process():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", DRAW_EVERYTHING], env=os.environ | {"PYTHONHASHSEED": hashes}
        )
        for hashes in "12"
    )
    assert first == second and first.isascii() and first.count(b"<img") == 6


def test_the_readme_picture_is_current():
    saved = readme_picture.PATH.read_text(encoding="ascii")
    assert saved == readme_picture.draw().svg, readme_picture.__doc__
