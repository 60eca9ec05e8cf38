"""The rules of the textbook's worlds. The cliff and the lake are checked against Gymnasium."""

from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.toy_text.frozen_lake import generate_random_map

from rlbyhand import envs

UP, DOWN, LEFT, RIGHT = range(4)


def assert_same_transitions(ours, theirs, their_actions):
    def merged(rows):
        total = Counter()
        for probability, *outcome in rows:
            total[tuple(outcome)] += probability
        return total

    assert divmod(theirs.reset()[0], ours.w) == ours.reset()[0]
    assert len(theirs.P) == ours.h * ours.w
    for state, rows in theirs.P.items():
        row, column = cell = divmod(state, ours.w)
        if ours.layout[row][column] not in "GHC":  # no step starts from these
            for action, their_action in enumerate(their_actions):
                listed = [(p, divmod(s, ours.w), r, end) for p, s, r, end in rows[their_action]]
                assert merged(ours.outcomes(cell, action)) == pytest.approx(merged(listed))


def test_the_cliff_is_gymnasiums():
    theirs = gymnasium.make("CliffWalking-v1").unwrapped
    assert_same_transitions(envs.CliffWalking(), theirs, [0, 2, 3, 1])


@pytest.mark.parametrize("slippery", [True, False])
@pytest.mark.parametrize(
    ("rows", "their_map"),
    [
        (envs.LAKE_4X4, {"map_name": "4x4"}),
        (envs.LAKE_8X8, {"map_name": "8x8"}),
        (["HFFGF", "FFSHG"], None),
        (generate_random_map(12, seed=0), None),
    ],
)
def test_the_lake_is_gymnasiums(rows, their_map, slippery):
    theirs = gymnasium.make("FrozenLake-v1", is_slippery=slippery, **their_map or {"desc": rows})
    ours = envs.FrozenLake(rows, slippery=slippery)
    assert_same_transitions(ours, theirs.unwrapped, [3, 1, 0, 2])
    assert envs.FrozenLake(theirs.unwrapped.desc).layout == ours.layout


def test_the_5x5_gridworld():
    env = envs.Gridworld5x5()
    for action in env.action_space:
        assert env.move((0, 1), action) == ((4, 1), 10, False)
        assert env.move((0, 3), action) == ((2, 3), 5, False)
    assert env.move((4, 4), RIGHT) == ((4, 4), -1, False)
    assert env.move((0, 0), RIGHT) == ((0, 1), 0, False)


def test_the_4x4_gridworld():
    env = envs.Gridworld4x4()
    assert env.move((0, 1), LEFT) == ((0, 0), -1, True)
    assert env.move((2, 3), DOWN) == ((3, 3), -1, True)
    assert env.move((0, 1), UP) == ((0, 1), -1, False)


def test_the_wind_blows_from_the_column_being_left():
    env = envs.WindyGridworld()
    assert env.move((3, 2), RIGHT) == ((3, 3), -1, False)
    assert env.move((3, 6), RIGHT) == ((1, 7), -1, False)
    assert env.move((6, 7), DOWN) == ((5, 7), -1, False)
    steps = [env.step(action) for action in [RIGHT] * 9 + [DOWN] * 4 + [LEFT] * 2]
    assert steps[-1][:3] == ((3, 7), -1, True)


def route_length(env):
    grid = np.array([[".#SG".index(symbol) for symbol in row] for row in env.layout])
    return envs.shortest_route(grid, wrap=False)


def test_the_dyna_maze():
    env = envs.DynaMaze()
    assert (env.h, env.w, env.start, route_length(env)) == (6, 9, (2, 0), 14)
    assert env.move((1, 8), UP) == ((0, 8), 1, True)
    assert env.move((2, 1), RIGHT) == ((2, 1), 0, False)


def test_the_shortcut_opens_on_time_across_episodes():
    env = envs.ShortcutMaze()
    for _ in range(3000):
        assert env.move((4, 8), UP)[0] == (4, 8)
        env.reset()
        env.step(DOWN)
    assert env.move((4, 8), UP)[0] == (3, 8) and route_length(env) == 10
    env.reset(seed=0)
    assert route_length(env) == 16


def test_the_testbed_draws_its_means_from_the_seed():
    env, means = envs.Bandit(), []
    for seed in range(300):
        env.reset(seed=seed)
        env.reset()
        assert env.means == np.random.default_rng(seed).normal(size=10).tolist()
        assert env.best_arm == np.argmax(env.means)
        means.append(max(env.means))
    assert abs(np.mean(means) - 1.5387) < 4 * np.std(means) / np.sqrt(300)


def test_a_bandit_keeps_the_means_it_is_given():
    env = envs.Bandit([1, 5, 2], noise=3)
    env.reset(seed=0)
    rewards = [(env.step(1)[1], env.reset())[0] for _ in range(2500)]
    assert np.mean(rewards) == pytest.approx(5, abs=4 * 3 / 50)
    assert np.std(rewards) == pytest.approx(3, abs=4 * 3 / 70)


def test_the_random_walk():
    env = envs.RandomWalk(19, left_reward=-1)
    assert env.reset()[0] == 10
    assert env.outcomes(1, 0) == [(0.5, 0, -1, True), (0.5, 2, 0, False)]
    assert env.outcomes(19, 0) == [(0.5, 18, 0, False), (0.5, 20, 1, True)]


def test_maximization_bias():
    env = envs.MaximizationBias()
    from_a = Counter(env.outcomes(env.A, action)[0] for action in env.action_space)
    assert from_a == {(1, env.B, 0, False): 5, (1, env.END, 0, True): 5}
    env.reset(seed=0)
    rewards = [(env.step(0), env.step(3)[1], env.reset())[1] for _ in range(10_000)]
    assert np.mean(rewards) == pytest.approx(-0.1, abs=4 / 100)
    assert np.std(rewards) == pytest.approx(1, abs=4 / 141)


@pytest.mark.parametrize(
    ("mistake", "cure"),
    [
        (lambda: envs.FrozenLake("SFX FFG"), "This one has F G S X"),
        (lambda: envs.FrozenLake("SFF FFF"), "with a G"),
        (lambda: envs.FrozenLake("SFF FG"), "equal length"),
        (lambda: envs.FrozenLake("SFS FFG"), "exactly one S"),
        (lambda: envs.FrozenLake("8x8"), "rows of S, F, H and G"),
        (lambda: envs.FrozenLake([[2, 0, 3]]), "rows of S, F, H and G"),
        (lambda: envs.Bandit([]), "one mean for each arm"),
        (lambda: envs.Bandit(10), "one mean for each arm"),
        (lambda: envs.Bandit(noise=-1), "noise is -1"),
        (lambda: envs.RandomWalk(0), "1 or more"),
        (lambda: envs.ShortcutMaze(-1), "0 or more"),
        (lambda: type("Mine", (envs.GridWorld,), {"layout": "S..G"})(), "list of strings"),
        (lambda: type("Mine", (envs.GridWorld,), {"layout": [[2, 3]]})(), "list of strings"),
    ],
)
def test_mistakes_name_the_cure(mistake, cure):
    with pytest.raises(ValueError, match=cure):
        mistake()
