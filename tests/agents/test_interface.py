"""The table, the settings and the spaces, as a student meets them."""

import inspect
import pydoc
import runpy
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from IPython.lib.pretty import pretty

import rlbyhand as rl
from rlbyhand.agents.table import as_state
from tests.agents.test_updates import ALL, CONTROL, TWO


def test_the_table_is_a_mapping_that_takes_arrays():
    q = rl.QLearning(TWO).q
    q[np.array([1, 2])][1] = 5.0
    q[[3, 4]] = np.array([1, 2])
    assert dict(q) == q.rows == {(1, 2): [0, 5], (3, 4): [1, 2]}
    assert np.array([1, 2]) in q and (9, 9) not in q and q.row((1, 2)) is q[1, 2]


def test_a_large_table_prints_small():
    q = rl.QLearning(TWO).q
    for state in range(1000):
        q[state] = [state, 0.5]
    lines = pretty(q).splitlines()
    assert len(lines) == 13 and lines[3].split() == ["3", "3", "0.5"] and "1000" in lines[-1]


@pytest.mark.parametrize("learner", ALL)
def test_asking_about_a_state_adds_no_row(learner):
    agent = learner(TWO)
    for name in ("values", "value", "best_action", "probabilities"):
        getattr(agent, name, repr)(7)
    assert not agent.q


@pytest.mark.parametrize("learner", ALL)
def test_help_lists_every_setting(learner):
    settings = inspect.signature(learner).parameters
    assert {"alpha", "gamma", "initial_value", "legal_actions", "seed"} <= set(settings)
    assert settings["seed"].default is None
    assert all(f"{name}:" in pydoc.render_doc(learner) for name in settings)
    with pytest.raises(TypeError, match="epsilonn"):
        learner(TWO, epsilonn=0.1)


def test_a_learner_has_only_the_methods_that_make_sense_for_it():
    assert not hasattr(rl.TDPrediction, "best_action") and not hasattr(rl.UCB, "probabilities")
    assert all(len(cls.__bases__) == 1 for learner in ALL for cls in learner.__mro__[:-1])


def test_an_agents_settings_are_ordinary_attributes():
    loaded = rl.QLearning(TWO)
    vars(loaded).update(vars(rl.QLearning(TWO, alpha=0.25, epsilon=0.125)))
    assert (loaded.alpha, loaded.epsilon) == (0.25, 0.125)


def test_a_subclass_may_have_its_own_init():
    class Mine(rl.QLearning):
        def __init__(self, action_space, extra=3, **settings):
            super().__init__(action_space, **settings)
            self.extra = extra

    ours, mine = rl.QLearning(TWO, seed=1), Mine(TWO, seed=1)
    assert all(ours.choose_action(0) == mine.choose_action(0) for _ in range(30))


@pytest.mark.parametrize(
    "space", [[0, 1, 2], (0, 1, 2), range(3), rl.spaces.Discrete(3), gymnasium.spaces.Discrete(3)]
)
def test_an_action_space_may_be_a_list(space):
    assert rl.QLearning(space).values(0) == [0, 0, 0]


@pytest.mark.parametrize(
    "space",
    [[], [1, 2], ["up"], gymnasium.spaces.Discrete(2, start=1), gymnasium.spaces.MultiBinary(2)],
)
def test_actions_count_from_0(space):
    with pytest.raises(TypeError, match="from 0"):
        rl.QLearning(space)


def test_dicts_and_integer_arrays_are_states():
    obs = {"target": np.array([3, 4]), "agent": np.array([0, 1], dtype=np.uint8)}
    assert as_state(obs) == as_state({"agent": (0, 1), "target": [3, 4]}) == as_state(as_state(obs))
    assert as_state(obs) != as_state({"agent": (3, 4), "target": (0, 1)})
    assert as_state(np.eye(2, dtype=int)) == ((1, 0), (0, 1))
    assert as_state({"inner": {"a": np.int64(1)}}) == (("inner", (("a", 1),)),)


def test_a_continuous_observation_points_to_features():
    with pytest.raises(ValueError, match="Tiles with SarsaLambda"):
        rl.QLearning(TWO).choose_action({"speed": np.array([0.5])})


@pytest.mark.parametrize("learner", CONTROL)
def test_schedules_from_a_copied_file_work_here(learner, copied):
    def trained(source):
        env = rl.FrozenLake()
        settings = {"alpha": source["ByVisits"](0.7), "epsilon": source["Decay"](1, 0.1, 0.9)}
        agent = learner(env.action_space, initial_value=1, **settings)
        rl.train(env, agent, 20, seed=0, quiet=True)
        return agent.q, agent.epsilon

    assert trained(copied) == trained(vars(rl))


@pytest.fixture(scope="module")
def copied(tmp_path_factory):
    file = tmp_path_factory.mktemp("copy") / "agent.py"
    subprocess.run([sys.executable, "-m", "rlbyhand", "copy", "qlearning", "-o", file], check=True)
    return runpy.run_path(str(file))
