"""All five learners have the usual shape, and answer mistakes with the cure."""

import copy
import inspect
import pickle
import runpy
from functools import partial

import numpy as np
import pytest

import rlbyhand as rl
from rlbyhand.cli import main
from rlbyhand.deep import DQN, PPO, ActorCritic, OneHot, Reinforce, SarsaLambda

pytestmark = pytest.mark.filterwarnings("error")
WORLD = rl.TwoPhaseIntersection()
START, TWO = np.zeros(3, int), WORLD.action_space
SOON = {
    SarsaLambda: {},
    DQN: {"warm_up": 20, "learn_every": 20, "updates": 3},
    Reinforce: {},
    ActorCritic: {},
    PPO: {"rollout_steps": 64, "epochs": 2},
}
every_kind = pytest.mark.parametrize("kind", SOON)


def build(kind, actions=TWO, **settings):
    return kind(actions, **{"features": OneHot(WORLD.observation_space), **SOON[kind], **settings})


def trained(agent, seed=0, **settings):
    rl.train(rl.TwoPhaseIntersection(), agent, 3, max_steps=50, seed=seed, quiet=True, **settings)
    return mind(agent)


def mind(agent):
    return agent.value(START), agent.probabilities(START), agent.best_action(START)


@every_kind
def test_a_seed_repeats_the_run_whatever_was_asked_before_or_during_it(kind):
    asked = build(kind)
    mind(asked), asked.choose_action(START)
    expected = trained(build(kind))
    assert trained(asked, measure=lambda env, agent: mind(agent)[0]) == expected
    assert trained(build(kind), seed=1) != expected


@every_kind
def test_seeding_keeps_what_was_learned(kind):
    agent = build(kind)
    learned = trained(agent)
    agent.seed(5)
    assert mind(agent) == learned


def test_seeding_keeps_weights_set_by_hand():
    agent = Reinforce(TWO, features=lambda obs: [1], hidden=())
    agent.value(0)
    agent.actor.weights[:] = [0, 0, np.log(3), 0]
    agent.seed(0)
    assert agent.probabilities(0) == pytest.approx([0.75, 0.25])


@every_kind
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_goes_on_learning_as_the_original_would(kind, clone):
    agent = clone(build(kind))
    before = trained(agent)
    twin = clone(agent)
    after = trained(twin, seed=1)
    assert mind(agent) == before != after
    assert trained(agent, seed=1) == after


@every_kind
def test_illegal_actions_are_never_taken_and_never_looked_ahead_to(kind):
    legal = {0: [0, 2], 1: [1], 2: []}
    three = rl.spaces.Discrete(3)
    agent = build(kind, three, features=OneHot(three), legal_actions=legal.get, seed=0)
    if kind is DQN:
        agent.n, agent.updates = 1, 30
    if kind is SarsaLambda:
        agent.epsilon = 0.5
    for _ in range(200):
        for obs in (0, 1):
            action = agent.choose_action(obs)
            assert action in legal[obs]
            agent.update(obs, action, -1 - action, obs + 1, obs == 1)
        agent.end_episode()
    assert (agent.best_action(0), agent.best_action(1)) == (0, 1)
    assert agent.probabilities(1) == [0, 1, 0]
    if kind in (DQN, SarsaLambda):
        assert agent.values(0) == pytest.approx([-2.98, -np.inf, -4.98], abs=0.3)
    with pytest.raises(ValueError, match="No action is legal"):
        agent.best_action(2)


@every_kind
def test_the_exact_tools_accept_it(kind):
    agent = build(kind)
    trained(agent)
    for policy in (agent, agent.probabilities):
        assert -80 < rl.expected_return(WORLD, policy, steps=10) <= rl.best_return(WORLD, steps=10)


@every_kind
def test_help_explains_every_setting(kind):
    described = [line.split(":")[0] for line in inspect.getdoc(kind).splitlines() if ":" in line]
    settings = set(inspect.signature(kind).parameters) - {"action_space"}
    assert settings <= set(", ".join(described).split(", "))


@pytest.mark.parametrize("kind", [DQN, Reinforce, ActorCritic, PPO])
@pytest.mark.parametrize("obs", [(3, 0), 7, np.int64(7), {"row": 1}])
def test_a_state_without_features_points_to_one_hot(kind, obs):
    with pytest.raises(TypeError, match=r"features=OneHot\(env.observation_space\)"):
        kind(TWO).update(obs, 0, 1, obs, False)


@every_kind
def test_bad_steps_name_the_cure_and_change_nothing(kind):
    agent = build(kind, features=np.array)
    before = mind(agent)
    for step, cure in [
        (([0, 0], 0, 1, START, False), "has 3 inputs"),
        (([0, 0, np.nan], 0, 1, START, False), "finite numbers"),
        (([0, 0, 1e60], 0, 1, START, False), "finite numbers"),
        ((START, 2, 1, START, False), "not an action"),
        ((START, 0, np.inf, START, False), "finite number"),
    ]:
        with pytest.raises(ValueError, match=cure):
            agent.update(*step)
    assert (mind(agent), agent.steps) == (before, 0)


@pytest.mark.parametrize(
    ("make", "cure"),
    [
        (partial(PPO, TWO, features=OneHot), r"OneHot\(env.observation_space\)"),
        (partial(PPO, TWO, hidden=64), r"\[64, 64\]"),
        (partial(PPO, TWO, learning_rate=-1), "from 0 to 1"),
        (partial(DQN, TWO, batch_size=0), "1 or more"),
        (partial(DQN, WORLD), "action_space"),
        (lambda: PPO(TWO).choose_action(WORLD.reset()), "Unpack it"),
    ],
)
def test_bad_settings_name_the_cure(make, cure):
    with pytest.raises((TypeError, ValueError), match=cure):
        make()


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        (SarsaLambda, {"features": np.array, "gamma": 1, "alpha": 1}),
        (DQN, dict(hidden=[32] * 4, learning_rate=1, warm_up=0, learn_every=1, target_every=1)),
        (ActorCritic, {"hidden": [32] * 4, "critic_learning_rate": 1, "rollout_steps": 1}),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_a_diverging_run_stops_with_the_cure(kind, settings, seed):
    """A state that leads to one with larger features, which is never updated, pulls values up."""
    agent = kind(TWO, **settings, seed=seed)
    with pytest.raises(ValueError, match="diverged.*learning_rate"):
        for step in range(5000):
            agent.update([1.0], step % 2, 1, [10.0], False)


def test_a_network_asked_for_too_soon_says_how_to_build_it():
    with pytest.raises(AttributeError, match=r"call agent.value\(obs\) first"):
        PPO(TWO).actor.forward(START)


@every_kind
def test_it_cannot_learn_from_an_illegal_action(kind):
    with pytest.raises(ValueError, match=r"Use one of \[0\]"):
        build(kind, legal_actions=lambda obs: [0]).update(START, 1, 0, START, False)


def test_a_run_that_ends_before_the_first_update_says_so(capsys):
    rl.train(rl.TimeLimit(rl.CartPole(), 500), PPO(TWO), steps=2000, seed=0)
    assert "has not begun" in capsys.readouterr().out


@every_kind
def test_a_copied_file_learns_as_the_original_does(kind, tmp_path):
    main(["copy", kind.__name__, "-o", str(tmp_path / "mine.py")])
    mine = runpy.run_path(str(tmp_path / "mine.py"))
    settings = SOON[kind] | ({"epsilon": rl.Decay()} if kind in (DQN, SarsaLambda) else {})
    copied = mine[kind.__name__](TWO, features=OneHot(WORLD.observation_space), **settings)
    assert trained(copied) == trained(build(kind, **settings))


def test_a_replay_memory_too_large_is_refused_at_the_first_observation():
    with pytest.raises(ValueError, match="memory_size=12500 or less"):
        DQN(TWO).values(np.zeros(10_000))
    assert len(DQN(TWO, memory_size=12_500).values(np.zeros(10_000))) == 2
