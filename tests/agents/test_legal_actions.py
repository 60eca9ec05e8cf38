"""No learner takes an illegal action, or lets one into a target."""

import math
import random

import numpy as np
import pytest

import rlbyhand as rl
from tests.agents.test_updates import ALL, CONTROL

GOAL = 6


def stakes(obs):
    """A generator of numpy integers, which is empty at both ends of the game."""
    money = obs["money"]
    return (stake for stake in np.arange(1, min(money, GOAL - money) + 1))


def gamble(agent, episodes, seed, limit=100):
    """Every step costs 1, so a value of 0 for an illegal action would look best."""
    rng = random.Random(seed)
    for _ in range(episodes):
        obs = {"money": rng.randrange(1, GOAL)}
        for _ in range(limit):
            stake = agent.choose_action(obs)
            assert stake in stakes(obs)
            next_obs = {"money": obs["money"] + rng.choice([stake, -stake])}
            terminated = next_obs["money"] in (0, GOAL)
            agent.update(obs, stake, -1, next_obs, terminated)
            obs = next_obs
            if terminated:
                break
        agent.end_episode()


@pytest.mark.parametrize("learner", ALL)
@pytest.mark.parametrize("limit", [2, 100])
def test_only_legal_actions_are_taken_and_valued(learner, limit):
    agent = learner(range(4), legal_actions=stakes, seed=0)
    gamble(agent, 100, 0, limit)
    for obs in [{"money": money} for money in range(1, GOAL)]:
        assert -100 < agent.value(obs) < 0
        if hasattr(agent, "best_action"):
            legal = [action for action, value in enumerate(agent.values(obs)) if value > -math.inf]
            assert legal == list(stakes(obs)) and agent.best_action(obs) in legal
    assert agent.value({"money": 0}) == 0


@pytest.mark.parametrize("learner, future", [(rl.QLearning, -2), (rl.ExpectedSarsa, -2.2)])
def test_a_target_by_hand(learner, future):
    agent = learner(range(3), alpha=1, gamma=1, epsilon=0.2, legal_actions=lambda obs: {2, 1})
    agent.q["next"][1:] = [-2.0, -4.0]
    agent.update("here", 1, 0, "next", False)
    assert agent.probabilities("next") == pytest.approx([0, 0.9, 0.1])
    assert agent.q["here"] == pytest.approx([-math.inf, future, 0])


@pytest.mark.parametrize("learner", CONTROL)
def test_allowing_every_action_changes_nothing(learner):
    env = rl.CliffWalking()
    agents = [learner(range(4), legal_actions=legal) for legal in (None, lambda obs: range(4))]
    for agent in agents:
        rl.train(env, agent, 3, max_steps=100, seed=0, quiet=True)
    assert agents[0].q == agents[1].q


@pytest.mark.parametrize("listed", [[1, 0, 1, 1], np.array([True, False] * 2), [2, 4], ["up"]])
def test_a_mask_or_an_unknown_action_is_refused(listed):
    agent = rl.QLearning(range(4), legal_actions=lambda obs: listed)
    with pytest.raises(ValueError, match="from 0 to 3, once each.*flatnonzero"):
        agent.choose_action(0)


@pytest.mark.parametrize("learner", ALL)
def test_an_update_with_an_illegal_action_is_refused(learner):
    agent = learner(range(4), legal_actions=stakes)
    with pytest.raises(ValueError, match=r"Use one of \[1, 2\]"):
        agent.update({"money": 2}, 3, 0, {"money": 5}, False)
