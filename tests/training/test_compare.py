import multiprocessing
import random
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import gymnasium
import numpy as np
import pytest

import rlbyhand as rl
from rlbyhand.training import history
from rlbyhand.training.estimates import student_t

from .students import Fixed, MovingWall, PlainMaze, QLearner
from .test_train import generators

AGENTS = {"Q": rl.QLearning, "Sarsa": partial(rl.Sarsa, epsilon=0.3), "mine": QLearner}
ONE_AGENT = rl.QLearning(rl.spaces.Discrete(4))


def numbers(executor=None, agents=AGENTS):
    result = rl.compare(rl.FrozenLake, agents, 200, seeds=4, executor=executor)
    arrays = [table[k].tolist() for table in (result.lengths, result.greedy) for k in agents]
    return arrays, repr(result)


def processes():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


@pytest.mark.parametrize("pool", [processes, ThreadPoolExecutor])
def test_a_pool_gives_the_same_numbers(pool):
    stdout, before = sys.stdout, generators()
    with pool() as executor:
        assert numbers(executor) == numbers()
    assert sys.stdout is stdout and generators() == before


@pytest.mark.slow
def test_a_local_dask_cluster_gives_the_same_numbers():
    from distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        # The global `random` does not repeat in a Dask worker, as the manual says.
        agents = {label: AGENTS[label] for label in ("Q", "Sarsa")}
        assert numbers(client.get_executor(), agents) == numbers(None, agents)


def test_a_lambda_that_cannot_be_sent_gets_a_cure():
    with processes() as executor, pytest.raises(TypeError, match="functools.partial"):
        rl.compare(lambda: rl.FrozenLake(), AGENTS, 1, seeds=2, executor=executor)


def test_exploring_is_kept_apart_from_the_greedy_policy_and_the_optimum():
    agents = {"<Q & 学>": partial(rl.QLearning, epsilon=0.1)}
    result = rl.compare(rl.CliffWalking, agents, 500, seeds=5)
    [returns], [greedy] = result.returns.values(), result.greedy.values()
    assert returns.shape == (5, 500) and returns[:, -100:].mean() < -30
    assert greedy.tolist() == [-13] * 5 and result.optimum == -13
    assert "+/- 0 " not in repr(result) and "-13 in every sample" in repr(result)
    assert result.sampled == {"<Q & 学>": False}
    assert "<Q & 学>" in repr(result) and "<Q" not in result._repr_html_()


def test_the_printed_table_fits_in_80_columns():
    agents = {
        "Expected Sarsa": rl.ExpectedSarsa,
        "dice": lambda space: Fixed(lambda obs: random.randrange(4)),
    }
    printed = repr(rl.compare(rl.CliffWalking, agents, 5, seeds=2))
    assert all(word in printed for word in ("(sampled)", "optimum", "worst seed", "best seed"))
    assert max(map(len, printed.splitlines())) <= 80


def test_a_row_is_the_run_of_train_with_that_seed():
    env = rl.FrozenLake()
    alone = rl.train(env, rl.QLearning(env.action_space), 50, seed=2)
    assert (rl.compare(rl.FrozenLake, AGENTS, 50, seeds=3).lengths["Q"][2] == alone.lengths).all()


def test_without_rules_the_greedy_return_is_sampled_and_there_is_no_optimum():
    result = rl.compare(partial(gymnasium.make, "Blackjack-v1"), AGENTS, 20, seeds=2)
    assert result.optimum is None and "sampled" in repr(result) and "optimum" not in repr(result)


@pytest.mark.parametrize("freedom, published", [(1, 12.706), (4, 2.776), (29, 2.045), (999, 1.962)])
def test_student_s_t_matches_the_published_table(freedom, published):
    assert student_t(freedom) == pytest.approx(published, abs=5e-4)


def test_95_of_100_intervals_hold_the_true_mean():
    result = rl.estimate(np.random.default_rng(0).normal(size=(4, 20_000)))
    assert np.mean((result.low < 0) & (result.high > 0)) == pytest.approx(0.95, abs=0.006)


@pytest.mark.parametrize(
    "make_env, agents, seeds, cure",
    [
        (rl.FrozenLake(), AGENTS, 2, "new world"),
        (rl.FrozenLake, {"Q": ONE_AGENT}, 2, "new agent"),
        (rl.FrozenLake, {"Q": lambda space, one=ONE_AGENT: one}, 2, "new agent"),
        (rl.FrozenLake, AGENTS, 1, "2 or more"),
        (rl.FrozenLake, AGENTS, [0, 1], "whole number"),
    ],
)
def test_a_mistake_names_its_cure(make_env, agents, seeds, cure):
    with pytest.raises((ValueError, TypeError), match=cure):
        rl.compare(make_env, agents, 1, seeds=seeds)


def test_a_band_is_the_interval_of_the_mean_that_is_drawn(monkeypatch):
    drawn = {}
    monkeypatch.setattr(history, "chart", lambda lines, **options: drawn.update(options))
    result = rl.compare(rl.CliffWalking, AGENTS, 40, seeds=3)
    result.picture(max_points=4)
    _, low, high = rl.estimate(result.returns["Q"][:, 30:].mean(axis=1))
    assert [edge[30:].mean() for edge in drawn["bands"]["Q"]] == pytest.approx([low, high])
    with pytest.raises(ValueError, match="measure="):
        result.picture("measures")


def test_a_function_from_a_notebook_that_a_process_cannot_load_gets_a_cure(monkeypatch):
    def from_a_cell(space):
        return rl.QLearning(space)

    from_a_cell.__module__, from_a_cell.__qualname__ = "__main__", "from_a_cell"
    monkeypatch.setattr(sys.modules["__main__"], "from_a_cell", from_a_cell, raising=False)
    with processes() as executor, pytest.raises(RuntimeError, match="from a .py file"):
        rl.compare(rl.FrozenLake, {"Q": from_a_cell}, 1, seeds=2, executor=executor)


@pytest.mark.slow
def test_seeds_that_agree_claim_no_certainty_and_the_extremes_are_named():
    few = repr(rl.compare(rl.CliffWalking, {"S": rl.Sarsa}, 300, seeds=5))
    assert "+/- 0 " not in few and "in 45% of runs, all 5 seeds may miss it" in few
    result = rl.compare(rl.CliffWalking, {"S": rl.Sarsa}, 300, seeds=20)
    greedy = result.greedy["S"]
    assert greedy.min() <= -1000 and f"{greedy.min():g} (seed {greedy.argmin()})" in repr(result)
    assert f"{greedy.max():g} (seed {greedy.argmax()})" in result._repr_html_()


def test_only_the_label_that_was_sampled_is_marked():
    agents = {"Q": rl.QLearning, "dice": lambda space: Fixed(lambda obs: random.randrange(4))}
    result = rl.compare(rl.FrozenLake, agents | {"TD": rl.TDPrediction}, 5, seeds=2)
    assert result.sampled == {"Q": False, "dice": True}
    assert [row.split()[0] for row in repr(result).splitlines() if "sampled" in row] == ["dice"]
    assert "for Q, dice (sampled)." in result.picture("greedy").alt


def test_chapter_1_s_maze_and_chapter_3_s_agent_are_compared():
    result = rl.compare(PlainMaze, {"mine": QLearner, "ours": rl.QLearning}, 300, seeds=2)
    assert min(min(greedy) for greedy in result.greedy.values()) >= 989
    assert result.sampled == {"mine": True, "ours": True}


def test_building_a_world_and_an_agent_is_seeded_too():
    def run():
        agents = {"Q": lambda space: rl.QLearning(space, initial_value=np.random.random())}
        return repr(rl.compare(lambda: rl.Bandit([random.random(), 0]), agents, 9, seeds=2))

    assert run() == run()


def test_named_measures_are_gathered_and_drawn():
    def measure(env, agent):
        return {"epsilon": agent.epsilon, "start": max(agent.q[0, 0])}

    result = rl.compare(rl.FrozenLake, AGENTS, 7, seeds=2, measure=measure)
    assert result.measures["Q"]["epsilon"].shape == (2, 7)
    assert "Sarsa: start" in result.picture("measures").alt


@pytest.mark.slow
def test_the_blocking_maze_figure():
    settings = {"alpha": 1, "gamma": 0.95, "epsilon": 0.1, "planning_steps": 10}
    agents = {"Q": partial(rl.DynaQ, **settings), "Q+": partial(rl.DynaQPlus, **settings)}
    result = rl.compare(MovingWall, agents, steps=3000, seeds=6)
    assert {sum(lengths) for lengths in result.lengths["Q"] + result.lengths["Q+"]} == {3000}
    assert len({len(returns) for returns in result.returns["Q+"]}) > 1
    after = {k: np.mean([h.rewards[2000:].sum() for h in result.histories[k]]) for k in agents}
    assert after["Q+"] > after["Q"] + 5
    assert "total reward against step" in result.picture("total_reward").alt
    assert "of 3,000 steps" in repr(result) and "against step" in result.picture().alt
