import random

import numpy as np
import pytest

from rlbyhand.envs import Maze, easy_map, hard_map, spaces
from tests.envs.worlds import OPEN_MAP

UP, DOWN, LEFT, RIGHT = range(4)
HARD_ROUTE = [DOWN] * 4 + [RIGHT] * 4 + [UP] * 4 + [RIGHT] * 3 + [DOWN] * 7


def walk(env, *actions):
    return [env.step(action)[:3] for action in actions]


def test_the_hard_maps_route_pays_979():
    steps = walk(Maze(hard_map), *HARD_ROUTE)  # a new maze needs no reset
    assert [reward for _, reward, _ in steps] == [-1] * 21 + [1000]
    assert [ended for *_, ended in steps] == [False] * 21 + [True]


def test_attributes_on_a_map_that_is_not_square():
    env = Maze(OPEN_MAP)
    assert (env.h, env.w, env.action_n, env.agent_position) == (3, 5, 4, (1, 0))
    assert env.action_map == {UP: (-1, 0), DOWN: (1, 0), LEFT: (0, -1), RIGHT: (0, 1)}
    assert env.action_space == spaces.Discrete(4)
    assert env.observation_space == spaces.Tuple([spaces.Discrete(3), spaces.Discrete(5)])
    assert env.map.tolist() == env.initial_map.tolist() == OPEN_MAP


def test_an_observation_indexes_a_dict_and_an_array():
    env = Maze(np.array(OPEN_MAP, dtype=np.uint8))
    for obs in (env.reset()[0], env.step(np.int64(LEFT))[0]):
        assert type(obs) is tuple and [type(part) for part in obs] == [int, int]
        assert np.zeros((3, 5, 4))[obs].shape == (4,)


def test_floor_start_wall_and_goal_pay_their_rewards():
    route = [RIGHT, RIGHT, LEFT, LEFT, LEFT]
    cells = [(1, 1), (1, 1), (1, 0), (1, 4), (1, 3)]
    ends = [False] * 4 + [True]
    assert walk(Maze(OPEN_MAP), *route) == [*zip(cells, [-1, -10, -1, -1, 1000], ends)]
    env = Maze(OPEN_MAP, step_reward=-0.5, wall_reward=-2, goal_reward=7)
    assert walk(env, *route) == [*zip(cells, [-0.5, -2, -0.5, -0.5, 7], ends)]


def test_all_four_edges_wrap():
    steps = walk(Maze(OPEN_MAP), UP, UP, DOWN, LEFT, RIGHT)
    assert [cell for cell, *_ in steps] == [(0, 0), (2, 0), (0, 0), (0, 4), (0, 0)]


def test_a_wall_across_a_wrapped_edge_is_a_wall():
    assert walk(Maze([[2, 3, 1]]), LEFT) == [((0, 0), -10, False)]


def test_without_wrap_an_edge_is_a_wall():
    env = Maze([[2, 0, 3], [0, 0, 0]], wrap=False)
    assert walk(env, UP, LEFT) == [((0, 0), -10, False)] * 2
    assert walk(env, DOWN, RIGHT, RIGHT, DOWN, RIGHT)[-2:] == [((1, 2), -10, False)] * 2
    with pytest.raises(ValueError, match="No goal can be reached"):
        Maze(OPEN_MAP, wrap=False)


def test_a_map_that_wrapping_shortens_asks_which_is_meant():
    corridor = [[2, 0, 0, 3]]
    with pytest.raises(ValueError, match=r"wrap=False .*\(3 steps.*wrap=True .*\(1\)"):
        Maze(corridor)
    assert Maze(corridor, wrap=True).step(LEFT)[2] and not Maze(corridor, wrap=False).step(LEFT)[2]
    assert Maze([[2, 3, 0, 0]]).step(LEFT)[0] == (0, 3)  # no shortcut, so the edges wrap


@pytest.mark.parametrize("action", [LEFT, RIGHT])
def test_any_goal_ends_the_episode(action):
    assert Maze([[3, 2, 3]]).step(action)[1:3] == (1000, True)


def test_the_map_is_copied():
    mine = np.array(OPEN_MAP)
    env = Maze(mine)
    mine[1, 1] = 1
    env.map[0, 0] = 1
    assert env.step(RIGHT)[0] == (1, 1) and mine[0, 0] == 0


def test_an_edit_counts_from_the_next_step_until_reset():
    env = Maze(OPEN_MAP)
    for _ in range(2):
        env.map[1, 1] = 1
        assert walk(env, RIGHT) == [((1, 0), -10, False)]
        assert env.outcomes((1, 0), RIGHT) == [(1.0, (1, 0), -10, False)]
        assert env.text().split("\n")[1] == " A [ ][ ] G    "
        env.map[1][1] = 3
        assert walk(env, RIGHT) == [((1, 1), 1000, True)]
        env.reset()
        assert env.map.tolist() == env.initial_map.tolist() == OPEN_MAP


def test_an_edit_to_initial_map_counts_from_the_next_reset():
    env = Maze(OPEN_MAP)
    env.initial_map[1, 0], env.initial_map[2, 4] = 0, 2
    assert env.reset()[0] == (2, 4)


def test_a_new_map_must_have_the_same_shape():
    env = Maze(OPEN_MAP)
    env.map = np.zeros((3, 5), int)
    assert walk(env, RIGHT, RIGHT)[-1] == ((1, 2), -1, False)
    with pytest.raises(ValueError, match="build a new Maze"):
        env.map = easy_map


def test_view_draws_three_characters_a_cell(capsys):
    env = Maze(OPEN_MAP, render_mode="ansi")
    env.step(UP)
    picture = " A    [ ]      \n S    [ ] G    \n   [ ][ ]      "
    env.view()
    assert capsys.readouterr().out == f"\n{picture}\n" and env.render() == picture


def test_with_view_prints_a_legend(capsys):
    Maze([[3, 2, 3]], with_view=True)
    assert capsys.readouterr().out.splitlines() == [
        "size: 1 x 3",
        "start: (0, 1)",
        "goal: (0, 0), (0, 2)",
        "actions: 0 up, 1 down, 2 left, 3 right",
    ]


def test_a_beginners_program_runs_as_it_is(capsys):
    env, rng, episodes = Maze(easy_map, with_view=True), random.Random(0), 0
    env.reset()
    for _ in range(3000):
        _, _, done, _, _ = env.step(rng.choice(env.action_space))
        env.view()
        if done:
            episodes += 1
            env.reset()
    assert episodes > 0 and capsys.readouterr().out.count(" A ") == 3000


@pytest.mark.parametrize(
    ("cells", "cure"),
    [
        ([[2, 0], [3]], "all of one length"),
        ([2, 0, 3], "rows of numbers"),
        ([], "rows of numbers"),
        (None, "rows of numbers"),
        ("maze.txt", "use read_map"),
        (["203", "000"], "rows of numbers"),
        ([[2, 4, 3]], r"Square \(0, 1\) holds 4"),
        ([[2, 0.5, 3]], "holds 0.5"),
        ([[2, np.nan, 3]], "holds nan"),
        ([["2", "0", "3"]], "holds '2'"),
        (np.array([["2", "0", "3"]]), "holds '2'"),
        ([[0, 0, 3]], "one start.*none"),
        ([[2, 2, 3]], r"\(0, 0\), \(0, 1\)"),
        ([[2, 0, 0]], "Add a goal"),
        ([[2, 1, 3, 1]], "No goal can be reached"),
        (np.zeros((1001, 1000), int), "1,000,000 squares"),
    ],
)
def test_a_bad_map_names_the_cure(cells, cure):
    with pytest.raises(ValueError, match=cure):
        Maze(cells)


def test_a_map_of_floats_is_fine_and_a_reward_of_nan_is_not():
    assert Maze(np.array(OPEN_MAP, dtype=float)).map.dtype.kind == "i"
    with pytest.raises(ValueError, match="wall_reward is nan"):
        Maze(OPEN_MAP, wall_reward=np.nan)
