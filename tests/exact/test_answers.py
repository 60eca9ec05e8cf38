"""The solver against linear algebra, brute force, breadth-first search and real Gymnasium."""

import copy
import itertools
import pickle
import tracemalloc

import gymnasium
import numpy as np
import pytest

import rlbyhand as rl
from tests.exact.worlds import Table, random_table

GAMMAS = [0, 0.5, 0.99, 0.9999, 1]
TAXI = max(name for name in gymnasium.registry if name.startswith("Taxi"))


def by_algebra(moves, rewards, chances, gamma):
    chain = np.einsum("as,ast->st", chances, moves)
    return np.linalg.solve(np.eye(len(chain)) - gamma * chain, (chances * rewards).sum(axis=0))


@pytest.mark.parametrize("gamma", GAMMAS)
@pytest.mark.parametrize("seed", range(10))
def test_the_optimum_is_the_best_of_all_policies(seed, gamma):
    env, moves, rewards = random_table(seed)
    policies = [np.eye(2)[:, list(each)] for each in itertools.product((0, 1), repeat=5)]
    best = np.max([by_algebra(moves, rewards, each, gamma) for each in policies], axis=0)
    solution = rl.solve(env, gamma)
    assert [solution.value(s) for s in solution.states] == pytest.approx(
        best[solution.states], abs=1e-8
    )
    assert rl.expected_return(env, solution, gamma=gamma) == pytest.approx(best[0], abs=1e-8)
    for method in (rl.value_iteration, rl.policy_iteration):
        assert list(method(env, gamma))[-1].value(0) == pytest.approx(best[0], abs=1e-8)


@pytest.mark.parametrize("gamma", GAMMAS)
@pytest.mark.parametrize("seed", range(10))
def test_a_random_policy_is_evaluated_as_linear_algebra_does(seed, gamma):
    env, moves, rewards = random_table(seed, states=30, actions=3)
    chances = np.random.default_rng(seed).dirichlet([1] * 3, size=30)
    value = pytest.approx(by_algebra(moves, rewards, chances.T, gamma)[0], abs=1e-8)
    assert rl.expected_return(env, lambda obs: chances[obs], gamma=gamma) == value
    assert list(rl.policy_evaluation(env, lambda obs: chances[obs], gamma))[-1].value(0) == value


@pytest.mark.parametrize("gamma", [0.9, 1])
@pytest.mark.parametrize("seed", range(5))
def test_the_solution_walks_a_shortest_route_even_where_rounding_hides_the_goal(seed, gamma):
    env = rl.Maze(rl.random_map(41, 60, seed=seed))
    episode = rl.record(env, rl.solve(env, gamma))
    assert len(episode.actions) == rl.shortest_route(env.initial_map)


def test_sweeps_start_at_zero_and_carry_the_goal_one_step_each():
    sweeps = list(rl.value_iteration(rl.Maze(rl.hard_map), 1))
    assert [each.start_value for each in sweeps] == [*range(0, -22, -1), 979]


def test_each_round_of_policy_iteration_is_no_worse():
    rounds = [each.array for each in rl.policy_iteration(rl.FrozenLake(rl.LAKE_8X8), 0.99)]
    assert len(rounds) > 2 and (np.diff(rounds, axis=0) > -1e-12).all()


def test_ties_are_all_listed_and_an_end_has_none():
    solution = rl.solve(rl.Gridworld4x4(), 1)
    assert solution.best_actions((3, 0)) == [0, 3] and solution.values((0, 1)) == [-2, -3, -1, -3]
    assert solution.best_actions((0, 0)) == [] and solution.value((0, 0)) == 0


def test_with_no_discount_the_best_action_never_dawdles():
    for env in (rl.DynaMaze(), rl.FrozenLake(rl.LAKE_8X8)):
        assert rl.expected_return(env, rl.solve(env, 1)) == pytest.approx(1)


def test_a_state_that_the_start_never_reaches_is_solved_when_asked():
    env = rl.TwoPhaseIntersection()
    solution = rl.solve(env, 0.9)
    ahead = [
        sum(p * (r + 0.9 * solution.value(o)) for p, o, r, _ in env.outcomes((4, 4, 0), action))
        for action in (0, 1)
    ]
    assert (4, 4, 0) not in solution
    env.lost_time = True  # the solution is of the world as it was
    assert solution.values(np.array([4, 4, 0])) == pytest.approx(ahead)


@pytest.mark.parametrize("obs", [(0, 0), (10, 1), (-1, 1), 3])
def test_a_wall_or_a_place_off_the_map_has_no_value(obs):
    with pytest.raises(ValueError, match="can never be in"):
        rl.solve(rl.Maze(rl.hard_map), 0.9).value(obs)


def test_many_starts_are_averaged():
    env = Table([[[(1, 0, 1, True)]], [[(1, 0, 5, True)]]])
    env.starts = lambda: [(0.25, 0), (0.75, 1)]
    assert rl.best_return(env) == rl.expected_return(env, lambda obs: 0) == 4


def test_taxi_s_optimum_is_what_playing_it_from_each_start_earns():
    env = gymnasium.make(TAXI)
    solution, taxi, totals = rl.solve(env, 1), env.unwrapped, []
    for start in np.flatnonzero(taxi.initial_state_distrib):
        env.reset()
        taxi.s = obs = start
        total, terminated = 0, False
        while not terminated:
            obs, reward, terminated, _, _ = env.step(solution.best_action(obs))
            total += reward
        totals.append(total)
    assert solution.start_value == pytest.approx(np.mean(totals)) == pytest.approx(7.93)


def test_gymnasium_s_cliff_ends_although_its_goal_does_not_absorb():
    assert rl.best_return(gymnasium.make("CliffWalking-v1")) == -13


def test_an_exact_return_agrees_with_sampled_episodes():
    env = rl.TwoPhaseIntersection(**rl.RUSH_HOUR)
    totals = [
        rl.record(env, lambda obs: [0.8, 0.2], max_steps=20, seed=s).total for s in range(900)
    ]
    exact = rl.expected_return(env, lambda obs: [0.8, 0.2], steps=20)
    assert abs(np.mean(totals) - exact) < 4 * np.std(totals) / 30


def test_a_timer_agrees_with_one_played_by_hand():
    env = rl.TwoPhaseIntersection(arrival_rates=(1, 1), capacity=9, lost_time=True)
    played = sum(env.step(int(step % 5 in (3, 0)))[1] for step in range(1, 13))
    assert rl.timer_return(env, (3, 2), steps=12) == played


def test_solving_leaves_the_world_as_it_was_and_prints_nothing(capsys):
    env = rl.FrozenLake(render_mode="human")
    env.reset(seed=0)
    env.step(1)
    capsys.readouterr()
    twin, solution = copy.deepcopy(env), rl.solve(env, 0.9)
    assert capsys.readouterr().out == ""
    assert (env.agent_position, env.np_random.random()) == (
        twin.agent_position,
        twin.np_random.random(),
    )
    assert pickle.loads(pickle.dumps(solution)).start_value == solution.start_value


@pytest.mark.slow
def test_a_301_by_301_maze_is_solved_in_far_less_than_a_gigabyte():
    env = rl.Maze(rl.random_map(301, 301, seed=0))
    tracemalloc.start()
    value = rl.best_return(env)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert value == 1001 - rl.shortest_route(env.initial_map) and peak < 200e6


def test_one_action_with_very_many_outcomes_takes_no_more_memory_than_they_need():
    n = 3000
    rules = [[[(1, s + 1, s, s == n - 1)], [(1, s, 0, True)]] for s in range(n)]
    rules[0][1] = [(1 / n, s, 0, False) for s in range(1, n)] + [(1 / n, 0, 0, True)]
    values = [0.0]
    for s in reversed(range(1, n)):
        values.append(s + 0.5 * values[-1])
    tracemalloc.start()
    solution = rl.solve(Table(rules), 0.5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert solution.value(0) == pytest.approx(0.5 * np.mean(values), abs=1e-8) and peak < 10e6


def room(height, width, **rewards):
    cells = np.zeros((height, width), int)
    cells[0, 0], cells[-1, -1] = 2, 3
    return rl.Maze(cells, wrap=False, **rewards)


@pytest.mark.parametrize("gamma", [0.999, 1])
@pytest.mark.parametrize("shape", [(20, 23), (40, 35), (6, 90)])
def test_a_walk_on_open_ground_is_evaluated_as_linear_algebra_does(shape, gamma):
    env, chances = room(*shape), np.array([0.2, 0.3, 0.26, 0.24])
    size = env.h * env.w
    moves, rewards = np.zeros((4, size, size)), np.zeros((4, size))
    for action, state in np.ndindex(4, size):
        (row, column), rewards[action, state], ended = env.move(divmod(state, env.w), action)
        moves[action, state, row * env.w + column] = not ended
    value = by_algebra(moves, rewards, np.outer(chances, np.ones(size)), gamma)[0]
    assert rl.expected_return(env, lambda obs: chances, gamma=gamma) == pytest.approx(value, 1e-9)


def test_an_end_that_takes_ages_to_reach_loses_nothing_to_rounding():
    env = room(30, 30, step_reward=0, wall_reward=0, goal_reward=1)
    assert rl.expected_return(env, lambda obs: [0.45, 0.05] * 2) == pytest.approx(1, 1e-12)


def test_a_random_walk_in_a_room_of_200_by_200_is_answered():
    env = room(200, 200, step_reward=0, wall_reward=0, goal_reward=1)
    assert rl.expected_return(env, lambda obs: [0.25] * 4) == pytest.approx(1, 1e-10)


@pytest.mark.parametrize(
    "rewards, steps, best",
    [
        ({}, 2500, 903),
        ({}, 97, -97),
        ({"goal_reward": -2000}, 2500, -2097),
        ({"goal_reward": -3000}, 2500, -2500),
        ({"step_reward": 0, "goal_reward": -1}, 2500, 0),
        ({"step_reward": 1}, 2500, 3499),
    ],
)
def test_a_step_limit_in_a_large_world_counts_whenever_it_matters(rewards, steps, best):
    assert rl.best_return(room(50, 50, **rewards), steps=steps) == best
