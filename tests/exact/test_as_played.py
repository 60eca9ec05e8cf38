"""An exact figure is the mean that playing would give, or it is refused."""

import random

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.toy_text import FrozenLakeEnv, TaxiEnv
from gymnasium.envs.toy_text.frozen_lake import generate_random_map

import rlbyhand as rl
from rlbyhand.exact import score
from rlbyhand.reading.rules import read_rules
from rlbyhand.reading.rules_check import RulesCheck


class Steady:
    """Pays `paid` a step and lists `listed`. It ends or is cut off at the steps given."""

    action_space = [0, 1]

    def __init__(self, paid=1, listed=1, ends_at=None, cut=lambda: None):
        self.paid, self.listed, self.ends_at, self.cut = paid, listed, ends_at, cut

    def reset(self, *, seed=None, options=None):
        self.steps, self.cut_at = 0, self.cut()
        return 0, {}

    def step(self, action):
        self.steps += 1
        obs = self.steps if self.ends_at else 0
        return obs, self.paid, self.steps == self.ends_at, self.steps == self.cut_at, {}

    def outcomes(self, obs, action):
        return [(1, obs + 1 if self.ends_at else 0, self.listed, obs + 1 == self.ends_at)]


def anything(obs):
    return 0


def test_a_time_limit_counts_but_not_in_solve():
    lake = gymnasium.make("FrozenLake8x8-v1")
    solution = rl.solve(lake, 1)
    assert solution.start_value == pytest.approx(1)
    assert rl.expected_return(lake, solution) == pytest.approx(0.0224, abs=5e-5)
    maze = rl.TimeLimit(rl.Maze(rl.hard_map), 10)
    assert rl.best_return(maze) == rl.best_return(maze, steps=50) == -10
    assert rl.best_return(maze, steps=4) == -4
    assert rl.best_return(maze, gamma=0.5) == pytest.approx(-2 + 2**-9)
    crossing = rl.TwoPhaseIntersection()
    assert rl.timer_return(rl.TimeLimit(crossing, 7), (2, 2)) == rl.timer_return(
        crossing, (2, 2), steps=7
    )


def test_a_world_that_truncates_itself():
    env = Steady(cut=lambda: 60)
    assert rl.best_return(env) == rl.expected_return(env, anything, steps=1000) == 60
    assert rl.best_return(env, steps=10) == 10 and score(env, None, 1000) == 60
    assert rl.best_return(rl.TimeLimit(env, 100)) == 60
    assert rl.best_return(Steady(cut=lambda: 5000), steps=6000) == 5000
    assert rl.solve(env, 0.5).start_value == pytest.approx(2) and rl.check_env(env)


@pytest.mark.parametrize("longest", [70, 3000])
def test_truncation_at_no_fixed_step_is_refused(longest):
    with pytest.raises(rl.NotExact, match="same number of steps"):
        rl.best_return(Steady(cut=lambda: random.randint(50, longest)), steps=3000)


def test_a_wrapper_that_hides_the_time_limit_is_refused():
    class Endless(rl.Wrapper):
        def step(self, action):
            obs, reward, terminated, _, info = self.env.step(action)
            return obs, reward, terminated, False, info

    with pytest.raises(rl.NotExact, match="same number of steps"):
        rl.best_return(Endless(rl.TimeLimit(Steady(), 10)), steps=100)


class FixedTaxi(TaxiEnv):
    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.s = self.encode(0, 0, 0, 2)
        return self.s, {}


class TopTaxi(TaxiEnv):
    def reset(self, *, seed=None, options=None):
        while (result := super().reset(seed=seed))[0] >= 300:  # only the top three rows
            seed = None
        return result


class RichLake(FrozenLakeEnv):
    def __init__(self):
        super().__init__(map_name="8x8")

    def step(self, action):
        obs, reward, *rest = super().step(action)
        return obs, 20 * reward, *rest


class Goal(rl.GridWorld):
    """The goal is drawn at each reset, and is not observed."""

    layout, goal = ("S...", "...."), (0, 3)

    def reset(self, *, seed=None, options=None):
        result = super().reset(seed=seed)
        self.goal = (int(self.np_random.integers(2)), 3)
        return result

    def move(self, cell, action):
        ahead = self.neighbour(cell, action)
        return ahead, -1, ahead == self.goal


class Key(rl.GridWorld):
    """Whether the key has been taken is not observed."""

    layout, has_key = ("K.S.G",), False

    def reset(self, *, seed=None, options=None):
        self.has_key = False
        return super().reset(seed=seed)

    def step(self, action):
        result = super().step(action)
        self.has_key |= result[0] == (0, 0)
        return result

    def move(self, cell, action):
        ahead = self.neighbour(cell, action)
        return ahead, 50 * self.has_key - 1 if ahead == (0, 4) else -1, ahead == (0, 4)


class Blinking(rl.CliffWalking):
    """Its rules change at every step, across episodes."""

    clock = 0

    def reset(self, *, seed=None, options=None):
        self.clock *= seed is None
        return super().reset(seed=seed)

    def step(self, action):
        self.clock += 1
        return super().step(action)

    def move(self, cell, action):
        return super().move(cell, action if self.clock % 2 else 0)


def uniform(env):
    n = len(env.action_space) if isinstance(env.action_space, list) else env.action_space.n
    return lambda obs: [1 / n] * n


WRONG = {
    "fixed start": FixedTaxi,
    "fewer starts": TopTaxi,
    "rare reward": RichLake,
    "every reward": lambda: Steady(paid=-5, listed=-1, ends_at=3),
    "in our wrapper": lambda: rl.Wrapper(Steady(paid=-5, listed=-1, ends_at=3)),
    "in their wrappers": lambda: gymnasium.make(gymnasium.envs.registration.EnvSpec("A", RichLake)),
    "hidden goal": Goal,
    "hidden key": Key,
    "always changing": Blinking,
}


@pytest.mark.parametrize("make", WRONG.values(), ids=WRONG)
def test_rules_that_step_does_not_follow_are_refused_by_every_tool(make):
    env = make()
    assert not rl.check_env(env)
    for tool in (
        lambda: rl.solve(env, 0.99),
        lambda: rl.best_return(env, steps=200),
        lambda: rl.expected_return(env, uniform(env), steps=200),
        lambda: next(rl.value_iteration(env, 0.9)),
        lambda: score(env, None, 200),
    ):
        with pytest.raises(rl.NotExact, match="Cure: "):
            tool()


def test_the_verdict_does_not_depend_on_luck():
    for seed in range(10):
        env = RichLake()
        env.reset(seed=seed)
        with pytest.raises(rl.NotExact, match="step paid 20"):
            rl.best_return(env, steps=200)


def test_taxi_with_a_start_that_it_lists_or_a_passenger_that_it_does_not():
    env = FixedTaxi()
    env.starts = lambda: [(1, env.encode(0, 0, 0, 2))]
    assert rl.best_return(env) == 15
    with pytest.raises(rl.NotExact, match="does not list"):
        rl.best_return(TaxiEnv(fickle_passenger=True))


class Blocking(rl.DynaMaze):
    layout = ("........G", ".........", ".........", "########.", ".........", "...S.....")
    total = 0

    def reset(self, *, seed=None, options=None):
        if seed is not None:
            self.total, self.layout = 0, type(self).layout
        return super().reset(seed=seed)

    def step(self, action):
        self.total += 1
        if self.total == 1000:
            self.layout = (*self.layout[:3], ".########", *self.layout[4:])
        return super().step(action)


@pytest.mark.parametrize("total, route", [(0, 10), (500, 10), (999, 10), (1000, 16)])
def test_a_wall_that_moves_is_solved_where_it_stands(total, route):
    env = Blocking()
    for _ in range(total):
        env.step(1)
    assert rl.solve(env, 0.9).start_value == pytest.approx(0.9 ** (route - 1))
    assert rl.check_env(env) and env.total == total


def test_what_if_rules_are_solved_but_are_never_a_run_s_optimum():
    class Free(rl.Wrapper):
        def outcomes(self, obs, action):
            return [(p, o, 0, end) for p, o, _, end in self.env.outcomes(obs, action)]

    env = rl.TimeLimit(Free(rl.CliffWalking()), 50)
    assert rl.best_return(env) == 0 and score(env, None, 50) == -13
    assert not rl.check_env(env)


def test_a_harmless_wrapper_is_looked_through_whatever_its_name():
    class Counting(gymnasium.Wrapper):
        def step(self, action):
            print("a step")
            return self.env.step(action)

    env = Counting(gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("FrozenLake-v1")))
    assert rl.expected_return(env, rl.solve(env, 0.99)) == pytest.approx(0.7402, abs=5e-5)
    assert rl.check_env(env)


@pytest.mark.parametrize("name", ["FrozenLake-v1", "CliffWalking-v1"])
@pytest.mark.parametrize("slippery", [False, True])
def test_gymnasium_s_worlds_that_the_solver_does_not_play_follow_their_rules(name, slippery):
    assert rl.check_env(gymnasium.make(name, is_slippery=slippery))


def test_checking_leaves_the_shared_generators_as_they_were():
    before = random.getstate(), np.random.get_state()[1].tolist()
    rl.best_return(Steady(ends_at=3, cut=lambda: random.randint(5, 9)))
    rl.check_env(Steady(cut=lambda: random.randint(5, 9)))
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def plain_value_iteration(table, gamma, sweeps):
    p, after, reward, ended = np.array(
        [[(row * 3)[:3] for row in table[s].values()] for s in table], float
    ).transpose(3, 0, 1, 2)
    p, values = p / p.sum(axis=2, keepdims=True), np.zeros(len(table))
    for _ in range(sweeps):
        q = (p * (reward + gamma * (1 - ended) * values[after.astype(int)])).sum(axis=2)
        values = q.max(axis=1)
    return q


@pytest.mark.parametrize("size, slippery, gamma", [(20, False, 0.5), (50, True, 0.9)])
@pytest.mark.parametrize("seed", range(2))
def test_tiny_values_are_not_ties(size, slippery, gamma, seed):
    env = FrozenLakeEnv(desc=generate_random_map(size, 0.9, seed), is_slippery=slippery)
    q, solution = plain_value_iteration(env.P, gamma, 1000), rl.solve(env, gamma)
    assert 0 < q[0].max() < 1e-9 and solution.start_value == pytest.approx(q[0].max(), 1e-4, 0)
    for state in solution.states:
        assert q[state, solution.best_action(state)] >= q[state].max() * (1 - 1e-4)
    plain = rl.expected_return(env, lambda obs: q[obs].argmax())
    assert rl.expected_return(env, solution) == pytest.approx(plain, rel=0.02) and plain > 0
    assert rl.expected_return(env, solution, gamma=gamma) == pytest.approx(q[0].max(), 1e-4, 0)


def test_scoring_a_short_run_in_a_large_world_gives_up():
    env = rl.Maze(rl.random_map(201, 201, seed=0))
    with pytest.raises(rl.NotExact, match="longer than the training"):
        score(env, None, 40_000, effort=1000)
    assert score(env, anything, 5, effort=1000) == -50


def test_both_scores_of_a_run_share_one_reading_and_one_check(monkeypatch):
    class Mine(rl.CliffWalking):
        pass

    explored, explore = [], RulesCheck.explore
    monkeypatch.setattr(RulesCheck, "explore", lambda *a: explored.append(a) or explore(*a))
    history = rl.train(Mine(), rl.QLearning(Mine().action_space), 500, seed=0, quiet=True)
    assert (history.greedy, history.optimum, history.sampled) == (-13, -13, False)
    assert len(explored) == 1


def test_a_shared_check_still_plays_each_policy():
    class Toll(rl.Maze):
        """After 50 bumps in a row, a bump costs more than outcomes says."""

        def reset(self, **options):
            self.bumps = 0
            return super().reset(**options)

        def step(self, action):
            obs, reward, *rest = super().step(action)
            self.bumps = self.bumps + 1 if reward == -10 and action == 0 else 0
            return obs, reward - (self.bumps > 50), *rest

    rules = read_rules(Toll(rl.easy_map))
    assert score(rules, None, 1500) == 991
    with pytest.raises(rl.NotExact, match="wrong reward"):
        score(rules, anything, 1500)


def test_an_agent_whose_values_are_drawn_at_random_is_not_taken_as_steady():
    class Guessing(rl.QLearning):
        def values(self, obs):
            return [random.random() for _ in range(4)]

    with pytest.raises(rl.NotExact, match="different answers"):
        rl.expected_return(rl.CliffWalking(), Guessing(range(4)), steps=10)
