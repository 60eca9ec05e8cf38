"""The front page's Python, run here without a browser."""

import json
import random
import re

import pytest

from docs.site.playground import ALPHA, EPSILON, MAX_STEPS, Playground
from docs.site.tools import HERE

BUDGET = 9000  # steps: half a minute at the page's first speed
EDITS = {  # and the shortest route after each. Before, it is 16 steps
    "a wall removed": ((0, 3, "wall"), 8),
    "a wall added": ((4, 5, "wall"), 20),
    "the goal moved near": ((5, 0, "goal"), 9),
    "the goal moved off every route": ((0, 4, "goal"), 16),
}


def learns(playground, shortest):
    for _ in range(BUDGET // 300):
        playground.learn(300)
        if playground.routes() == (shortest, shortest):
            return True
    return False


@pytest.mark.parametrize("seeds", [3, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize("edit, shortest", EDITS.values(), ids=EDITS)
def test_it_relearns_after_an_edit(edit, shortest, seeds):
    for seed in range(seeds):
        playground = Playground(seed)
        playground.learn(3000)
        assert learns(playground, 16)
        assert playground.edit(*edit) == ""
        assert learns(playground, shortest), f"seed {seed}"


def test_its_values_come_to_be_the_exact_ones():
    playground = Playground(0)
    playground.learn(3000)
    playground.edit(5, 0, "goal")
    playground.learn(20_000)
    for square in playground.solution.states:
        assert max(playground.agent.values(square)) == pytest.approx(
            playground.solution.value(square)
        )


def test_it_says_when_the_goal_is_cut_off_and_recovers():
    playground = Playground(0)
    playground.edit(0, 1, "wall")
    playground.learn(300)
    assert "cut off the goal" in json.loads(playground.state())["verdict"]
    playground.edit(0, 1, "wall")
    assert learns(playground, 16)


def test_the_start_and_the_goal_cannot_be_walled_in():
    playground = Playground(0)
    before = playground.grid.tolist()
    for edit in (0, 0, "wall"), (0, 0, "goal"), (2, 6, "wall"):
        assert playground.edit(*edit) and playground.grid.tolist() == before


def test_any_run_of_edits_can_be_drawn():
    playground, rng = Playground(0), random.Random(0)
    for _ in range(100):
        playground.edit(rng.randrange(6), rng.randrange(7), rng.choice(["wall", "wall", "goal"]))
        playground.learn(rng.choice([0, 1, 50]), rng.choice([0, 1]), rng.choice([0.05, 1]))
        state = json.loads(playground.state())
        assert state["learned"].count('class="board"') == 1  # the page lays its buttons over this
        assert state["grid"][state["agent"][0]][state["agent"][1]] in (0, 2)


def test_the_sliders_reach_the_agent():
    def after(epsilon, alpha):
        playground = Playground(0)
        playground.learn(300, epsilon, alpha)
        return playground.state()

    assert len({after(0.3, 0.8), after(0.3, 0.8), after(1, 0.8), after(0.3, 0.1)}) == 3


def test_the_page_starts_with_the_settings_that_are_tested_here():
    page = (HERE / "index.md").read_text(encoding="utf-8")
    sliders = dict(re.findall(r'<input id="(\w+)".* value="(.*)">', page))
    assert (float(sliders["epsilon"]), float(sliders["alpha"])) == (EPSILON, ALPHA)
    assert f"{MAX_STEPS} steps at most" in page
