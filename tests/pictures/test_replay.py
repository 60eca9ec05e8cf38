import re
from itertools import accumulate

import gymnasium
import pytest

import rlbyhand as rl
from rlbyhand.exact import solve
from rlbyhand.pictures import replay
from rlbyhand.pictures.board import AGENT
from rlbyhand.pictures.crossing import CAR_COLOURS
from rlbyhand.training import record
from tests.drawing.reading import kilobytes, parse, points, shown, words

from .looking import agent_square, colours
from .worlds import Ice

GRIDS = [
    rl.Maze(rl.random_map(7, 13, seed=0)),
    rl.TimeLimit(rl.Maze(rl.hard_map), 10),
    rl.CliffWalking(),
    rl.DynaMaze(),
    rl.FrozenLake(),
    rl.Gridworld4x4(),
    rl.Gridworld5x5(),
    rl.WindyGridworld(),
]


def at_random(env):
    return lambda obs: env.action_space.sample()


def route(picture):
    return [p for p in shown(picture, "path") if p.get("stroke") == AGENT]


@pytest.mark.parametrize("env", GRIDS, ids=lambda env: type(env).__name__)
def test_each_frame_is_a_step_of_the_episode(env):
    episode = record(env, at_random(env), max_steps=15, seed=1)
    picture = replay(env, at_random(env), max_steps=15, seed=1)
    assert picture.clock[0] == len(episode.observations)
    for step, total in enumerate(accumulate(episode.rewards, initial=0)):
        assert agent_square(picture, step) == episode.observations[step]
        assert f"step {step}, return {total}" in words(picture, step)
        assert step == 0 or f"reward {episode.rewards[step - 1]}" in words(picture, step)


def test_the_still_shows_the_walls_the_whole_route_and_the_result():
    env = rl.Maze(rl.hard_map)
    picture, episode = replay(env, solve(env, 0.9)), record(env, solve(env, 0.9))
    squares = [(y // 44, x // 44) for x, y in points(route(picture)[0])]
    assert squares == episode.observations and "step 22, return 979" in words(picture)
    walls = {square for square, colour in colours(picture).items() if colour == "#3d4451"}
    assert walls == set(zip(*(env.initial_map == 1).nonzero()))
    assert repr(picture).count("*") == 21 and kilobytes(picture) < 30


def test_a_wrapped_move_leaves_by_the_edge_and_a_fall_is_dotted():
    walked, jumped = route(replay(rl.Maze([[2, 0, 1, 3]]), lambda obs: 2))
    assert points(walked) == [(28, 28), (-28, 0), (196, 28), (28, 0)] and not jumped.get("d")
    moves = iter([0, 3, 3, 1])
    _, jumped = route(replay(rl.CliffWalking(), lambda obs: next(moves), max_steps=4))
    assert jumped.get("d").count("M") == 1 and jumped.get("stroke-dasharray")


def test_a_wall_that_opens_is_seen_to_open():
    picture = replay(rl.ShortcutMaze(opens_at=3), lambda obs: 3, max_steps=5, seed=0)
    assert [(3, 8) in colours(picture, step) for step in range(6)] == [True] * 3 + [False] * 3


def test_a_large_maze_is_thinned_and_says_so():
    env = rl.Maze(rl.random_map(101, 101, seed=0))
    episode, picture = (show(env, solve(env, 0.99)) for show in (record, replay))
    assert f"Showing 200 of {len(episode.observations):,} frames." in picture.alt
    assert agent_square(picture) == episode.observations[-1] and kilobytes(picture) < 400
    assert len(points(route(picture)[0])) == len(episode.observations)  # the route is not thinned


def test_a_policy_that_loops_is_stopped_and_named():
    assert "the policy loops" in " ".join(words(replay(rl.Maze(rl.hard_map), lambda obs: 0)))


@pytest.mark.parametrize("settings", [{}, rl.RUSH_HOUR, {"capacity": 30, "lost_time": True}])
def test_the_cars_and_lights_are_those_of_the_episode(settings):
    env = rl.TwoPhaseIntersection(**settings)
    episode, picture = (
        show(env, at_random(env), max_steps=40, seed=2) for show in (record, replay)
    )
    for step, (*queue, phase) in enumerate(episode.observations):
        cars = [r.get("fill") for r in shown(picture, "rect", step)]
        assert [cars.count(colour) for colour in CAR_COLOURS] == [min(n, 7) for n in queue]
        downwards = sorted(shown(picture, "text", step), key=lambda text: int(text.get("y")))
        texts = [text.text for text in downwards]
        assert [int(text.split()[0]) for text in texts if "waiting" in text] == queue
        assert [text for text in texts if text in ("GO", "STOP")].index("GO") == phase


def test_a_gymnasium_world_replays_its_text():
    env = gymnasium.make(
        max(name for name in gymnasium.registry if name.startswith("Taxi")), render_mode="ansi"
    )
    picture = replay(env, at_random(env), max_steps=8, seed=0)
    last = re.sub(r"\x1b\[[\d;]*m", "", env.render()).strip("\n")
    assert set(last.splitlines()) <= set(words(picture)) and last in repr(picture)
    assert sum(r.get("width") == "9" for r in shown(picture, "rect")) == 1  # the taxi


@pytest.mark.slow
def test_a_gymnasium_world_replays_its_pixels(monkeypatch):
    pytest.importorskip("pygame")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    env = gymnasium.make("Acrobot-v1")
    picture = replay(env, at_random(env), seed=0)
    assert len(parse(picture.svg).findall(".//image")) >= 15 and kilobytes(picture) < 300
    assert env.unwrapped.render_mode is None


class Corridor:
    action_space = (0,)

    def reset(self, seed=None):
        self.place = 0
        return 0, {}

    def step(self, action):
        self.place += 1
        return self.place, -1, self.place == 3, False, {}


class Printed(Corridor):
    def view(self):
        print(" " * self.place + "<\u4eba&")


class Returned(Corridor):
    def render(self):
        return " " * self.place + "<\u4eba&"


@pytest.mark.parametrize("env", [Printed(), Returned()])
def test_a_plain_class_replays_its_text(env, capsys):
    picture = replay(env, lambda obs: 0)
    for step in range(4):
        assert [w for w in words(picture, step) if "&" in w] == [" " * step + "<\u4eba&"]
    assert capsys.readouterr().out == ""


def test_a_world_that_cannot_draw_itself_is_told_how():
    with pytest.raises(TypeError, match="needs a render"):
        replay(Corridor(), lambda obs: 0)


def test_a_grid_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="at most 100,000 squares"):
        replay(rl.Maze([[2, 3] + [0] * 400] + [[0] * 402] * 250), lambda obs: 3)


def test_a_slide_is_drawn_straight():
    picture = replay(Ice(), lambda obs: 3, max_steps=1)
    assert route(picture)[1].get("d") == "M28 28q84 0 168 0"
