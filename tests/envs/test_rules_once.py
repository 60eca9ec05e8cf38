"""A subclass that writes `outcomes` or `starts` gets a `step` or `reset` that samples from it."""

import pickle
from collections import Counter

import numpy as np
import pytest

from rlbyhand import envs
from rlbyhand.spaces import Discrete
from tests.envs.worlds import ALL, WORLDS, plain, trajectory

UP, DOWN, LEFT, RIGHT = range(4)
every_listed = pytest.mark.parametrize("name", WORLDS)


def build(name, *classes):
    """One of the built-in worlds, under a chain of subclasses with these bodies."""
    make = ALL[name]
    cls = make.func
    for body in classes:
        cls = body(cls)
    return cls(*make.args, **make.keywords)


def lottery(base):
    class Lottery(base):
        def outcomes(self, obs, action):
            listed = super().outcomes(obs, action)
            prizes = [(0.25, 7), (0.75, 8), (0, 9)]
            return [(p * q, to, prize, end) for p, to, _, end in listed for q, prize in prizes]

    return Lottery


def fined_step(base):
    class FinedStep(base):
        def step(self, action):
            obs, reward, *rest = super().step(action)
            return obs, reward - 5000, *rest

    return FinedStep


def fined_outcomes(base):
    class FinedOutcomes(base):
        def outcomes(self, obs, action):
            return [(p, to, r - 5000, end) for p, to, r, end in super().outcomes(obs, action)]

    return FinedOutcomes


def fined(base):
    class Fined(base):
        def step(self, action):
            obs, reward, *rest = super().step(action)
            return obs, reward - 5000, *rest

        def outcomes(self, obs, action):
            return [(p, to, r - 5000, end) for p, to, r, end in super().outcomes(obs, action)]

    return Fined


def rewards(env, steps=50):
    return [row[1] for row in trajectory(env, 0, steps) if type(row) is tuple and len(row) == 5]


@every_listed
def test_step_draws_from_new_outcomes(name):
    env = build(name, lottery)
    paid = Counter(rewards(env, 1000))
    assert paid.keys() == {7, 8} and abs(paid[7] - 250) < 70  # five standard errors
    assert trajectory(env, 3, 100) == trajectory(env, 3, 100)
    obs, _ = env.reset()
    after = env.step(0)[0]
    assert type(after) is type(obs)
    assert plain(after) in [plain(row[1]) for row in env.outcomes(obs, 0)]


@every_listed
@pytest.mark.parametrize("below", [(), (lottery,)])
@pytest.mark.parametrize("fine", [(fined,), (fined_step, fined_outcomes)])
def test_a_fine_in_both_step_and_outcomes_is_charged_once(name, below, fine):
    before = rewards(build(name, *below))
    assert rewards(build(name, *below, *fine)) == [reward - 5000 for reward in before]


def test_outcomes_may_come_from_a_mixin():
    class Teleport:
        def outcomes(self, obs, action):
            return [(1, (0, 5), 3, False)]

    class Strange(Teleport, envs.CliffWalking):
        pass

    assert Strange().step(UP)[:2] == ((0, 5), 3)


def test_the_shortcut_still_opens():
    env = build("shortcut", lottery)
    rewards(env, 49)
    env.reset()
    assert env.layout == env.SHUT
    env.step(UP)
    assert env.layout == env.OPEN and env.total_steps == 50


@pytest.mark.parametrize(
    ("name", "a", "b"),
    [
        ("easy", (1, 1), (3, 4)),
        ("lake", (0, 1), (2, 2)),
        ("shortcut", (0, 1), (2, 2)),
        ("intersection", (1, 2, 0), (4, 4, 1)),
        ("walk", 1, 5),
        ("bias", 0, 1),
        ("car", (0.25, 0), (-1, 0)),
    ],
)
def test_reset_draws_from_starts(name, a, b):
    env = build(name, lambda base: type("S", (base,), {"starts": lambda _: [(0.2, a), (0.8, b)]}))
    env.reset(seed=0)
    seen = Counter(plain(env.reset()[0]) for _ in range(1000))
    assert seen.keys() == {a, b} and abs(seen[a] - 200) < 65
    assert plain(env.reset()[0]) == plain(env.obs)


class Gambler(envs.Env):
    def __init__(self):
        self.action_space, self.observation_space = Discrete(6), Discrete(11)

    def starts(self):
        return [(0.5, 2), (0.5, 8)]

    def legal_actions(self, coins):
        return list(range(1, min(coins, 10 - coins) + 1))

    def outcomes(self, coins, stake):
        won, lost = coins + stake, coins - stake
        return [(0.4, won, int(won == 10), won == 10), (0.6, lost, 0, lost == 0)]


def test_a_plain_env_needs_only_starts_and_outcomes():
    env, wins = Gambler(), 0
    env.reset(seed=0)
    for _ in range(2000):
        coins, _ = env.reset()
        _, reward, terminated, truncated, info = env.step(np.int64(2))
        wins += reward
    assert abs(wins - 400) < 90 and (truncated, info) == (False, {})
    assert trajectory(pickle.loads(pickle.dumps(env)), 1, 0) == trajectory(env, 1, 0)


def test_bad_steps_name_the_cure_and_change_nothing():
    env = Gambler()
    with pytest.raises(RuntimeError, match="reset"):
        env.step(1)
    env.reset(seed=0)
    before = pickle.dumps(env)
    with pytest.raises(ValueError, match=r"Action 3 is not legal at [28]. Use one of \[1, 2\]"):
        env.step(3)
    assert pickle.dumps(env) == before
    while not env.step(1)[2]:
        pass
    with pytest.raises(RuntimeError, match="has ended"):
        env.step(1)


def test_a_reset_that_skips_ours_is_named():
    class Forgetful(Gambler):
        def reset(self, *, seed=None, options=None):
            self.obs = 5
            return self.obs, {}

    (env := Forgetful()).reset()
    with pytest.raises(RuntimeError, match=r"must call super\(\).reset"):
        env.step(1)


def test_a_step_may_be_written_as_the_first_releases_manual_showed(capsys):
    class Slippery(envs.CliffWalking):
        def step(self, action):
            cell, reward, terminated = self.move(self.agent_position, self.checked(action))
            self.agent_position, self.ended = cell, terminated
            self.redraw()
            return cell, reward, terminated, False, {}

    assert Slippery(render_mode="human").step(UP)[0] == (2, 0)
    assert capsys.readouterr().out.count(" A ") == 1


def test_probabilities_must_add_up():
    class Leaky(envs.CliffWalking):
        def outcomes(self, obs, action):
            return [(0.5, obs, 0, False), (0.25, obs, 1, False)]

    with pytest.raises(ValueError, match="add up to 0.75"):
        Leaky().step(UP)


@pytest.mark.parametrize("name", ["hard", "lake", "intersection", "bandit", "pole"])
def test_a_built_in_world_refuses_only_the_illegal_actions(name):
    env = build(name, lambda base: type("L", (base,), {"legal_actions": lambda _, obs: [1]}))
    with pytest.raises(ValueError, match="Action 0 is not legal"):
        env.step(0)
    for seed in range(20):  # the lake may slide in a direction that cannot be chosen
        env.reset(seed=seed)
        assert len(env.step(1)) == 5


def test_a_grid_with_a_key():
    class KeyAndDoor(envs.GridWorld):
        layout = ("KS.G",)
        extra_parts = (2,)

        def move(self, obs, action):
            row, column = self.neighbour(obs, action)
            key = 1 if self.layout[row][column] == "K" else obs[2]
            return (row, column, key), -1, self.layout[row][column] == "G" and key == 1

    env = KeyAndDoor()
    assert env.reset()[0] == (0, 1, 0) and (0, 3, 1) in env.observation_space
    steps = [env.step(action) for action in (UP, LEFT, RIGHT, RIGHT, RIGHT)]
    assert [step[0] for step in steps] == [(0, 1, 0), (0, 0, 1), (0, 1, 1), (0, 2, 1), (0, 3, 1)]
    assert steps[-1][2] and env.text() == " K  S     A "


def test_a_class_with_its_own_step_and_reset_is_left_alone():
    class Mine(envs.Env):
        def ended(self):
            return "mine"

        def reset(self, *, seed=None, options=None):
            super().reset(seed=seed)
            return self.np_random.random(), {}

        def step(self, action):
            return self.ended()

    class Described(Mine):
        starts, outcomes = Gambler.starts, Gambler.outcomes

    env = Described()
    assert env.reset(seed=0)[0] == np.random.default_rng(0).random() and env.step(0) == "mine"
