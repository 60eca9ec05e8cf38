"""Where there is no right number, there is an error."""

import itertools
import random
from types import SimpleNamespace

import gymnasium
import pytest

import rlbyhand as rl
from rlbyhand.exact import equations, model
from tests.exact.worlds import Table


def maze(**rewards):
    return rl.Maze(rl.hard_map, **rewards)


@pytest.mark.parametrize("method", [rl.solve, rl.value_iteration, rl.policy_iteration])
@pytest.mark.parametrize(
    "env, words",
    [
        (rl.TwoPhaseIntersection(), "no episode can ever end"),
        (maze(step_reward=1e-6), "diverge"),
        (maze(step_reward=0, goal_reward=-1), "best plan never ends"),
        (Table([[[(0.5, 0, 1, True), (0.5, 1, 0, False)]], [[(1, 1, -1, False)]]]), "state 1"),
    ],
)
def test_values_that_are_not_defined_without_a_discount(env, words, method):
    with pytest.raises(ValueError, match=f"{words}.*gamma below 1"):
        list(method(env, 1))


def test_a_policy_that_never_ends_has_a_value_only_with_a_discount_or_a_limit():
    with pytest.raises(ValueError, match="never ends"):
        rl.expected_return(maze(), lambda obs: 0)
    with pytest.raises(ValueError, match="never ends"):
        next(rl.policy_evaluation(maze(), lambda obs: 0, 1))
    assert rl.expected_return(maze(), lambda obs: 0, steps=7) == -70
    assert rl.expected_return(maze(), lambda obs: 0, gamma=0.999999) == pytest.approx(-1e7)


@pytest.mark.parametrize(
    "outcomes",
    [
        [(0.5, 0, 0, True), (0.4, 0, 0, True)],
        [(1.5, 0, 0, True), (-0.5, 0, 0, True)],
        [(1, 0, float("nan"), True)],
        [(0, 0, 0, True)],
    ],
)
def test_bad_probabilities_or_rewards_are_named(outcomes):
    with pytest.raises(rl.NotExact, match=r"sum to 1.*\n.*outcomes\(0, 0\)"):
        rl.solve(Table([[outcomes]]), 0.9)


@pytest.mark.parametrize("outcomes", [None, [], (1, 0, 0, True), [(1, 0, 0)]])
def test_outcomes_of_the_wrong_shape(outcomes):
    with pytest.raises(rl.NotExact, match=r"\[\(probability, next_obs"):
        rl.solve(Table([[outcomes]]), 0.9)


def test_an_endless_state_space_is_refused_at_the_limit():
    env = Table([[[]]])
    env.outcomes = lambda obs, action: [(1, obs + 1, 0, False)]
    with pytest.raises(ValueError, match=f"{model.MAX_STATES:,} states"):
        rl.solve(env, 0.9)


def test_a_huge_intersection_is_refused_without_a_search(monkeypatch):
    asked, outcomes = [], rl.TwoPhaseIntersection.outcomes
    monkeypatch.setattr(
        rl.TwoPhaseIntersection, "outcomes", lambda *a: asked.append(a) or outcomes(*a)
    )
    with pytest.raises(rl.NotExact, match="too large"):
        rl.solve(rl.TwoPhaseIntersection(capacity=1000), 0.9)
    assert not asked


def test_equations_past_their_limit_point_to_sweeps(monkeypatch):
    monkeypatch.setattr(equations, "MAX_TERMS", 10)
    with pytest.raises(ValueError, match="0.995 or less"):
        rl.solve(rl.FrozenLake(rl.LAKE_8X8), 1)


class Doubled(rl.Wrapper):
    def step(self, action):
        obs, reward, *rest = self.env.step(action)
        return obs, 2 * reward, *rest


@pytest.mark.parametrize(
    "env",
    [
        rl.TimeLimit(Doubled(maze()), 50),
        gymnasium.wrappers.TransformReward(gymnasium.make("FrozenLake-v1"), lambda r: -r),
        gymnasium.wrappers.FlattenObservation(gymnasium.make("FrozenLake-v1")),
    ],
)
def test_a_wrapper_that_changes_the_rules(env):
    with pytest.raises(rl.NotExact, match="wrapper.*needs its own outcomes"):
        rl.solve(env, 0.9)


def test_a_wrapper_is_not_believed_about_states_that_play_did_not_reach():
    class Treasure(rl.Wrapper):
        def step(self, action):
            obs, reward, *rest = self.env.step(action)
            return obs, reward + 5 * (obs == (99, 1)), *rest

    with pytest.raises(rl.NotExact, match="Treasure may change rewards|wrong reward"):
        rl.best_return(Treasure(rl.Maze(rl.random_map(101, 101, seed=0))), steps=300)


def test_probabilities_that_nearly_sum_to_one_show_their_sum():
    with pytest.raises(rl.NotExact, match="sum to 0.999992:"):
        rl.solve(Table([[[(0.5, 0, 0, True), (0.499992, 0, 1, True)]]]), 1)


def test_a_wrapper_that_keeps_the_rules_or_states_its_own():
    class Stated(Doubled):
        def outcomes(self, obs, action):
            return [(p, o, 2 * r, end) for p, o, r, end in self.env.outcomes(obs, action)]

    assert rl.best_return(rl.Wrapper(rl.TimeLimit(maze(), 50))) == 979
    assert rl.best_return(rl.TimeLimit(Stated(maze()), 50)) == 2 * 979


def test_a_subclass_that_changes_step_and_not_outcomes():
    class Bonus(rl.CliffWalking):
        bonus = 0

        def step(self, action):
            obs, reward, *rest = super().step(action)
            return obs, reward + self.bonus, *rest

    assert rl.best_return(Bonus()) == -13
    Bonus.bonus = 0.5
    with pytest.raises(ValueError, match="wrong reward"):
        rl.best_return(Bonus())


def test_a_subclass_of_gymnasium_s_world_that_changes_step_and_not_p():
    class Costly(type(gymnasium.make("FrozenLake-v1").unwrapped)):
        def step(self, action):
            obs, reward, *rest = super().step(action)
            return obs, reward - 0.01, *rest

    with pytest.raises(ValueError, match="step paid -0.01"):
        rl.solve(Costly(), 0.9)


class Slippery(rl.CliffWalking):
    def move(self, cell, action):
        return super().move(cell, action if self.np_random.random() < 0.7 else 0)


class Noisy(rl.CliffWalking):
    def move(self, cell, action):
        ahead, reward, terminated = super().move(cell, action)
        return ahead, reward + self.np_random.normal(), terminated


class IgnoresObs(rl.CliffWalking):
    step = rl.CliffWalking.step

    def outcomes(self, obs, action):
        return super().outcomes(self.agent_position, action)


@pytest.mark.parametrize("world", [Slippery, Noisy, IgnoresObs])
def test_outcomes_that_draw_at_random_or_ignore_the_observation(world):
    with pytest.raises(ValueError, match="Work from the obs argument"):
        rl.solve(world(), 0.9)
    assert rl.train(world(), rl.QLearning(rl.spaces.Discrete(4)), 1, quiet=True).optimum is None


@pytest.mark.parametrize("starts", [[((0, 0), 1.0)], [(0, 0)], [0], [(0.33, 0)] * 3])
def test_starts_of_the_wrong_shape(starts):
    env = Table([[[(1, 0, 0, True)]]])
    env.starts = lambda: starts
    with pytest.raises((TypeError, ValueError), match=r"\[\(probability, obs\)"):
        rl.solve(env, 1)


def test_a_world_without_rules_or_with_an_unlisted_random_start():
    with pytest.raises(rl.NotExact, match=r"outcomes\(obs, action\)"):
        rl.solve(gymnasium.make("Blackjack-v1"), 1)

    class Anywhere(Table):
        def reset(self, *, seed=None, options=None):
            return random.randrange(2), {}

    with pytest.raises(rl.NotExact, match=r"starts\(\)"):
        rl.solve(Anywhere([[[(1, 0, 0, True)]]] * 2), 1)


def test_a_policy_that_samples_or_remembers():
    env, clock = rl.TwoPhaseIntersection(), itertools.count(1)
    agent = rl.QLearning(env.action_space, seed=0)
    own = SimpleNamespace(best_action=lambda obs: random.randrange(2))
    own.best_action.__name__ = "best_action"
    for policy in (agent.choose_action, own, lambda obs: int(next(clock) % 10 == 0)):
        with pytest.raises(ValueError, match="different answers"):
            rl.expected_return(env, policy, steps=10)


@pytest.mark.parametrize("policy", [lambda obs: 4, lambda obs: [0.5] * 4, lambda obs: None, {}])
def test_a_bad_policy(policy):
    with pytest.raises((ValueError, TypeError), match="action"):
        rl.expected_return(maze(), policy, steps=3)


@pytest.mark.parametrize("gamma", [-0.1, 1.1, float("nan"), "0.9", None])
def test_a_bad_gamma(gamma):
    with pytest.raises(ValueError, match="gamma"):
        rl.solve(maze(), gamma)
