"""A student's worlds and agents, and Gymnasium's, are drawn rightly or refused."""

import runpy

import gymnasium
import numpy as np
import pytest

import rlbyhand as rl
from rlbyhand.cli import main
from rlbyhand.drawing.png import pixels_of
from rlbyhand.pictures.board import AGENT
from tests.drawing.reading import kilobytes, points, shown, words

from .looking import MOVES, agent_square, arrows, numbers
from .worlds import Gambler, Ice, KeyAndDoor, OwnState, QLearner, chapter_1_maze

UP, DOWN, LEFT, RIGHT = MOVES


@pytest.mark.parametrize("origin", ["chapter 1", "copy"])
def test_their_maze_and_agent_get_the_same_pictures_as_ours(origin, tmp_path, monkeypatch):
    theirs, ours = chapter_1_maze(), rl.Maze(rl.hard_map)
    if origin == "copy":
        monkeypatch.chdir(tmp_path)
        main(["copy", "maze"])
        theirs = runpy.run_path("maze.py")["Maze"](rl.hard_map)

    def pictures(env):
        agent = QLearner()
        yield rl.step_by_step(env, agent, 10, seed=0)
        yield rl.learning_film(env, agent, 60, seed=0)
        learned = {square: max(row) for square, row in agent.q.items() if any(row)}
        assert numbers(rl.value_map(env, agent)) == pytest.approx(learned, abs=0.5)
        yield rl.replay(env, agent, seed=0)
        yield rl.value_map(env)
        yield rl.sweep_film(env, rl.value_iteration(ours, 0.9))

    assert [each.svg for each in pictures(theirs)] == [each.svg for each in pictures(ours)]


def test_an_update_that_is_not_q_learning_is_refused_with_both_numbers():
    class Forgetful(QLearner):
        def update(self, obs, action, reward, next_obs, terminated):
            self.q[obs][action] = reward

    with pytest.raises(TypeError, match="to -1, where Q-learning gives -0.5"):
        rl.step_by_step(rl.Gridworld4x4(), Forgetful(), seed=0)


@pytest.mark.parametrize("world", [KeyAndDoor, OwnState])
def test_a_key_gets_a_map_of_its_own(world):
    env, best = world(), rl.solve(KeyAndDoor(), 1)
    film = rl.sweep_film(env, rl.value_iteration(KeyAndDoor(), 1))
    for picture in rl.value_map(env, best), film:
        assert [panel.title for panel in picture.panels] == ["obs[2] = 0", "obs[2] = 1"]
        for key, panel in enumerate(picture.panels):
            states = [state for state in best.states if state[2] == key]
            assert numbers(panel) == {state[:2]: best.value(state) for state in states}
            assert arrows(panel) == {state[:2]: best.best_actions(state) for state in states}
    panels = rl.replay(env, best).panels
    for step, (*square, key) in enumerate(rl.record(env, best).observations):
        assert agent_square(panels[key], step) == tuple(square)
        assert not shown(panels[1 - key], "circle", step)
    assert "(0, 2, 0)" in repr(rl.step_by_step(env, QLearner(), 200, seed=0))


@pytest.mark.parametrize(
    "name, width, moves",
    [
        ("FrozenLake-v1", 4, [LEFT, DOWN, RIGHT, UP]),
        ("CliffWalking-v1", 12, [UP, RIGHT, DOWN, LEFT]),
    ],
)
def test_gymnasiums_grids_have_their_own_arrows(name, width, moves):
    env = gymnasium.make(name)
    best = rl.solve(env, 0.9)
    expected = {divmod(state, width): best.best_actions(state) for state in best.states}
    assert arrows(rl.value_map(env, best), moves=moves) == expected
    picture = rl.replay(env, best, seed=0)
    for step, obs in enumerate(rl.record(env, best, seed=0).observations):
        assert agent_square(picture, step) == divmod(obs, width)


class Swapped(rl.Wrapper):
    def step(self, action):
        return self.env.step([0, 3, 1, 2][action])


class Transposed(rl.Wrapper):
    def step(self, action):
        obs, *rest = self.env.step(action)
        return obs[::-1], *rest


@pytest.mark.parametrize("wrapper", [Swapped, Transposed])
def test_arrows_that_would_be_wrong_are_never_drawn(wrapper):
    env = wrapper(rl.Maze(np.diag([2, 0, 0, 0, 0, 3]), wrap=False))
    agent = rl.QLearning(env.action_space)
    rl.train(env, agent, 20, seed=0, quiet=True)
    assert "A table of" in rl.value_map(env, agent).alt
    with pytest.raises(TypeError, match="that its steps follow"):
        rl.learning_film(env, agent, 5)
    assert agent_square(rl.replay(env, lambda obs: 1, max_steps=2)) == env.unwrapped.agent_position


def test_diagonal_moves_get_diagonal_arrows():
    class Kings(rl.Gridworld4x4):
        def __init__(self):
            super().__init__()
            self.action_map = dict(enumerate(moves))

    moves = [(-1, -1), (1, 1), (1, -1), (-1, 1)]
    picture = rl.value_map(Kings(), lambda obs: obs[0])
    assert all(found == [row] for (row, _), found in arrows(picture, moves=moves).items())
    assert len(arrows(picture, moves=moves)) == 14


def test_one_number_gets_a_curve_of_values_and_a_dot_for_each_best_action():
    env = Gambler()
    best = rl.solve(env, 1)
    values, policy = rl.value_map(env, best, observation_names=["money"]).panels
    heights = [float(dot.get("cy")) for dot in shown(values, "circle")]
    assert np.corrcoef(heights, [best.value(n) for n in range(1, 16)])[0, 1] < -0.9999
    dots = [(float(dot.get("cx")), -float(dot.get("cy"))) for dot in shown(policy, "circle")]
    dots.pop()  # the legend's
    pairs = [(money, stake) for money in range(1, 16) for stake in best.best_actions(money)]
    assert all(
        np.corrcoef(a, b)[0, 1] > 0.9999 for a, b in zip(np.transpose(dots), np.transpose(pairs))
    )
    assert "money" in words(policy) and min(stake for _, stake in pairs) == 1


def squares_of(panel):
    return [line.split() for line in panel.plain.splitlines()]


def test_blackjack_gets_tables_with_and_without_an_ace():
    table = {
        (total, card, ace): [total - 17.5, card / 100]
        for total in range(12, 22)
        for card in range(1, 11)
        for ace in (0, 1)
    }
    panels = rl.value_map(gymnasium.make("Blackjack-v1"), table).panels
    assert [panel.title[-1] for panel in panels] == list("0011")
    assert squares_of(panels[1]) == [["hit"] * 10] * 6 + [["stick"] * 10] * 4
    assert squares_of(panels[0])[0][-1] == "0.1" and "player's sum" in words(panels[0])


@pytest.mark.parametrize("table", [{(1, 2): [0, 5]}, {((1, 2), 1): 5}, {(1, 2): {1: 5}}])
def test_a_world_with_no_spaces_is_drawn_from_the_table(table):
    class Inventory:
        action_space = (0, 1)

        def reset(self, seed=None):
            return (0, 0), {}

        def step(self, action):
            return (1, 2), 0, False, False, {}

    panel = rl.value_map(Inventory(), table, action_names=["wait", "order"])
    assert squares_of(panel) == [["order"]] and "5" in words(panel)


def test_a_box_is_drawn_with_its_first_number_across_and_its_second_upwards():
    class Linear:
        def values(self, obs):
            return [-obs[1], -1, obs[1]]

    values, policy = rl.value_map(rl.MountainCar(), Linear()).panels
    top, bottom = (p for p in shown(policy, "path") if p.get("d").count("h320") == 20)
    key = dict(zip(words(policy)[-2:], [r.get("fill") for r in shown(policy, "rect")][-2:]))
    assert (top.get("stroke"), bottom.get("stroke")) == (key["right"], key["left"])
    assert "Across: position" in values.alt and kilobytes(values) < 40


def test_the_pole_and_the_car_are_where_the_episode_had_them():
    env, policy = rl.TimeLimit(rl.CartPole(), 500), lambda obs: int(obs[2] + obs[3] > 0)
    picture, episode = rl.replay(env, policy, seed=0), rl.record(env, policy, seed=0)
    position, _, angle, _ = episode.observations[-1]
    [pole] = [path for path in shown(picture, "path") if path.get("stroke-width") == "7"]
    (x, _), (lean, _) = points(pole)
    assert (x, lean) == pytest.approx((210 + 75 * position, 95 * np.sin(angle)), abs=0.6)
    assert kilobytes(picture) < 120
    picture = rl.replay(rl.MountainCar(), lambda obs: 2 * int(obs[1] >= 0), seed=0, max_steps=200)
    [car] = [disc for disc in shown(picture, "circle") if disc.get("fill") == AGENT]
    assert "ended after" in picture.alt and int(car.get("cx")) >= 386 and kilobytes(picture) < 100


class Screen:
    metadata, action_space = {"render_modes": ("rgb_array",)}, (0,)  # noqa: RUF012

    def __init__(self, render):
        self.render = lambda: render(self.time)

    def reset(self, seed=None):
        self.time = 0
        return 0, {}

    def step(self, action):
        self.time += 1
        return self.time, 0, False, False, {}


def test_each_frame_of_pixels_is_the_step_that_it_names():
    env = Screen(lambda time: np.full((401, 603, 3), (time, 0, 255), np.uint8))
    picture = rl.replay(env, lambda obs: 0, max_steps=135)
    for frame in range(picture.clock[0]):
        [image], [caption] = (
            shown(picture, "image", frame),
            [w for w in words(picture, frame) if w.startswith("step")],
        )
        assert (pixels_of(image.get("href")) == (int(caption[5:].split(",")[0]), 0, 255)).all()
    assert "step 135, return 0" in words(picture)


def test_pixels_stay_within_the_stated_size_and_bad_ones_are_refused():
    env = Screen(lambda time: np.random.default_rng(time).integers(256, size=(60, 60, 3)))
    assert kilobytes(rl.replay(env, lambda obs: 0, max_steps=500)) < 300
    with pytest.raises(ValueError, match="whole numbers from 0 to 255"):
        rl.replay(Screen(lambda time: np.zeros((5, 5))), lambda obs: 0)


def test_a_pair_plays_in_step_and_the_shorter_waits_at_its_end():
    env = rl.CliffWalking()
    pair = rl.side_by_side(*(rl.replay(env, lambda obs: 0, max_steps=n) for n in (2, 5)))
    for frame in range(6):
        for panel, steps in zip(pair.panels, (2, 5)):
            assert f"step {min(frame, steps)}, return {-min(frame, steps)}" in words(panel, frame)


def test_a_long_film_shows_progress_and_takes_it_away(monkeypatch, capsys):
    monkeypatch.setattr("rlbyhand.training.progress.PATIENCE", -1)
    monkeypatch.setattr("rlbyhand.training.progress.in_terminal", lambda: True)
    env = rl.Gridworld4x4()
    rl.learning_film(env, QLearner(), 7, seed=0)
    rl.sweep_film(env, rl.value_iteration(env, 1))
    printed = capsys.readouterr().out
    assert "of 7 episodes" in printed and "0 sweeps" in printed and printed.count(" \r") == 2


def test_a_dict_of_numbers_is_drawn_under_its_own_names():
    class Shop:
        action_space = (0, 1)

        def reset(self, seed=None):
            return {"stock": 3, "day": 0}, {}

        def legal_actions(self, obs):
            return [1] if obs["stock"] else [0]

        def step(self, action):
            return {"stock": 2, "day": 1}, 8, True, False, {}

    agent = rl.QLearning(Shop.action_space)
    rl.train(Shop(), agent, 1, quiet=True)
    panel = rl.value_map(Shop(), agent)
    assert squares_of(panel) == [["1"]] and "Down: day. Across: stock." in panel.alt


def test_a_policy_is_asked_only_where_an_agent_can_act():
    env = chapter_1_maze()
    best = rl.solve(rl.Maze(rl.hard_map), 0.9)
    table = {state: best.best_action(state) for state in best.states}
    assert arrows(rl.value_map(env, lambda obs: table[obs])) == {s: [table[s]] for s in table}


def test_a_world_can_be_seen_before_its_rules_are_written():
    class Unfinished(rl.GridWorld):
        layout = ("S.G",)

    assert words(rl.value_map(Unfinished())) == ["S", "G"]


class OneHotObservations(rl.Wrapper):
    def reset(self, **settings):
        return np.eye(10, dtype=int)[list(self.env.reset(**settings)[0])].ravel(), {}

    def step(self, action):
        obs, *rest = self.env.step(action)
        return np.eye(10, dtype=int)[list(obs)].ravel(), *rest


@pytest.mark.parametrize("maze", [rl.Maze(rl.hard_map), rl.DynaMaze(), rl.WindyGridworld()])
def test_numbers_that_only_look_like_a_square_are_not_believed(maze):
    picture = rl.replay(OneHotObservations(maze), lambda obs: 1, max_steps=3)
    assert agent_square(picture) == maze.agent_position != maze.start and not picture.panels


def test_no_slippery_lake_is_taken_for_a_world_with_wrong_arrows():
    from gymnasium.envs.toy_text.frozen_lake import generate_random_map

    for seed in range(40):
        rows = generate_random_map(3 + seed % 6, 0.7, seed)
        for env in rl.FrozenLake(rows), gymnasium.make("FrozenLake-v1", desc=rows):
            assert "A value map" in rl.value_map(env, {}).alt


@pytest.mark.parametrize("numbered", [False, True])
def test_an_agent_may_keep_its_table_in_nested_lists(numbered):
    env, agent = gymnasium.make("FrozenLake-v1") if numbered else rl.FrozenLake(), QLearner()
    table = np.zeros((4, 4, 4))
    table[3, 2, 1] = 0.5
    agent.q = (table.reshape(16, 4) if numbered else table).tolist()
    picture = rl.value_map(env, agent)
    assert numbers(picture) == {(3, 2): 0.5} and arrows(picture) == {(3, 2): [1]}


class SameValuesEverywhere:
    def __init__(self, row):
        self.row = row

    def values(self, obs):
        return self.row


@pytest.mark.parametrize("row", [[np.nan] * 4, [np.inf] * 4, [1, 2, 3, 4, 5]])
def test_a_values_method_is_checked_as_a_table_is(row):
    with pytest.raises(ValueError, match="one for each of the actions 0 to 3"):
        rl.value_map(rl.FrozenLake(), SameValuesEverywhere(row))


def test_illegal_actions_do_not_make_a_state_look_learned():
    with pytest.raises(ValueError, match="No values have been learned"):
        rl.value_map(Gambler(), SameValuesEverywhere([0] * 9))


def test_two_sources_with_one_label_both_get_a_line():
    picture = rl.value_map(rl.RandomWalk(), {1: 0.25}, {1: 0.75}, labels=["TD", "TD"])
    assert "TD: from 0.25" in picture.plain and "TD (2): from 0.75" in picture.plain


def test_a_world_that_only_shares_the_intersections_name_is_drawn_as_it_renders():
    class TwoPhaseIntersection:
        action_space, queue = [0, 1], [0, 0]

        def reset(self, *, seed=None, options=None):
            return (0, 0), {}

        def step(self, action):
            return (0, 0), 0, True, False, {}

        def render(self):
            return "my own roads"

    assert "my own roads" in words(rl.replay(TwoPhaseIntersection(), lambda obs: 0))


def test_a_grid_where_the_agent_slides_gets_its_arrows():
    picture = rl.value_map(Ice(), rl.solve(Ice(), gamma=1))
    assert arrows(picture) == {(0, 0): [1, 3], (0, 3): [1], (2, 0): [3]}
