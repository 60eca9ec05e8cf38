"""Chapter 15: its claims on other seeds than it shows."""

import numpy as np
import pytest

import rlbyhand as rl

from .test_chapters_16_and_17 import names_after, runs

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def chapter():
    return names_after("15_deep_q_learning")


def test_one_weight_diverges_only_with_the_whole_triad(chapter):
    last = {name: values[-1] for name, values in chapter["tiny_runs"].items()}
    assert last.pop("all three") == pytest.approx(1.08**30)
    assert last == pytest.approx({"a table": 1.8, "no bootstrapping": 0, "on-policy": 0}, abs=0.05)


def test_the_intersection_needs_replay_but_not_a_target_network(chapter):
    both, no_replay, no_target = (
        np.mean([run.greedy for run in runs(chapter["roads"], make_agent, 5000)])
        for make_agent in chapter["learners"].values()
    )
    assert min(both, no_target) > -255 and no_replay < both - 25


def test_cartpoles_values_pass_any_true_value_only_without_a_target_network():
    def upright_value(target_every, seed):
        pole = rl.TimeLimit(rl.CartPole(), 500)
        agent = rl.DQN(pole.action_space, target_every=target_every)
        rl.train(pole, agent, steps=4000, seed=seed, quiet=True)
        return agent.value(np.zeros(4))

    without = [upright_value(1, seed) for seed in range(100, 120)]
    assert min(without) > 100 and np.median(without) > 1000
    assert all(0 < upright_value(128, seed) < 100 for seed in range(100, 110))
