import itertools
import pickle
import sys

import pytest

import rlbyhand as rl
from rlbyhand.training import progress


def maze_and_agent(**settings):
    env = rl.Maze(rl.hard_map)
    return env, rl.QLearning(env.action_space, **settings)


class Spy:
    """The least that `train` asks of an agent."""

    def __init__(self):
        self.flags = []

    def choose_action(self, obs):
        return 0

    def update(self, obs, action, reward, next_obs, terminated):
        self.flags.append(terminated)


def test_one_seed_repeats_a_run_and_its_episodes_differ():
    def run(seed):
        env = rl.TwoPhaseIntersection()
        return rl.train(env, rl.QLearning(env.action_space), 9, seed=seed).returns.tolist()

    assert run(1) == run(1) != run(2)
    assert len(set(rl.train(rl.TwoPhaseIntersection(), Spy(), 9, seed=1).returns)) > 1


def test_the_world_and_the_agent_get_different_seeds():
    env, agent, seeds = rl.FrozenLake(), Spy(), []
    agent.seed = seeds.append
    rl.train(env, agent, 1, seed=5)
    assert len(seeds) == 1 and seeds[0] != env.np_random_seed


@pytest.mark.parametrize(
    "env, max_steps, length",
    [
        (rl.CliffWalking(), None, 1000),
        (rl.CliffWalking(), 7, 7),
        (rl.TimeLimit(rl.CliffWalking(), 1500), None, 1500),
        (rl.TimeLimit(rl.CliffWalking(), 5), 7, 5),
        (rl.TwoPhaseIntersection(), None, 100),
    ],
)
def test_an_episode_is_cut_off_and_that_is_not_an_end(env, max_steps, length):
    agent = Spy()
    history = rl.train(env, agent, 2, max_steps=max_steps)
    assert history.lengths.tolist() == [length] * 2 and agent.flags == [False] * 2 * length


def test_a_history_holds_its_measures_and_the_optimum(capsys):
    env, agent = maze_and_agent()
    history = rl.train(env, agent, 300, seed=0, measure=lambda env, agent: agent.epsilon)
    assert capsys.readouterr().out == ""
    assert history.measures[:2] == pytest.approx([0.99, 0.99**2])
    assert pickle.loads(pickle.dumps(history)).optimum == 979
    assert "optimum" in history.picture().svg and "optimum" not in history.picture("lengths").svg
    with pytest.raises(ValueError, match='"lengths"'):
        history.picture("steps")


def test_a_history_keeps_the_optimum_of_the_world_as_it_was():
    env = rl.Bandit()
    history, best = rl.train(env, Spy(), 5, seed=1), max(env.means)
    rl.train(env, Spy(), 5, seed=2)
    assert history.optimum == best != max(env.means)


@pytest.mark.parametrize(
    "env, episodes, max_steps, words",
    [
        (rl.Maze(rl.hard_map), 5, 10, "goal was never reached"),
        (rl.FrozenLake("SHG"), 5, None, "Every return was 0"),
        (rl.Maze(rl.hard_map), 1, 100_000, "the policy loops"),
    ],
)
def test_a_failure_is_told_in_words(env, episodes, max_steps, words, capsys):
    agent = rl.QLearning(env.action_space, gamma=0)
    rl.train(env, agent, episodes, max_steps=max_steps, seed=0)
    assert words in capsys.readouterr().out


def test_giving_advice_takes_no_step_in_the_real_world():
    env = rl.ShortcutMaze()
    history = rl.train(env, rl.QLearning(env.action_space), 5, seed=0)
    assert env.total_steps == history.lengths.sum()


@pytest.mark.parametrize("learner", [rl.QLearning, rl.Sarsa, rl.NStepSarsa, rl.MonteCarlo])
def test_ctrl_c_leaves_the_agent_usable(learner):
    class Interrupted(rl.Wrapper):
        steps = itertools.count()

        def step(self, action):
            if next(self.steps) == 50:
                raise KeyboardInterrupt
            return self.env.step(action)

    env = Interrupted(rl.Maze(rl.easy_map))
    agent = learner(env.action_space)
    with pytest.raises(KeyboardInterrupt):
        rl.train(env, agent, 500, seed=0)
    assert min(agent.values(env.unwrapped.start)) < 0 and not getattr(agent, "waiting", None)
    assert rl.train(env, agent, 300, seed=0).ended[-10:].all()


@pytest.mark.parametrize(
    "terminal, patience, shown", [(1, -1, True), (1, 1e9, False), (0, -1, False)]
)
def test_the_bar_shows_on_a_long_run_that_is_watched(
    terminal, patience, shown, monkeypatch, capsys
):
    monkeypatch.setattr(progress, "PATIENCE", patience)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    rl.train(rl.Bandit(), Spy(), 3)
    assert ("of 3 episodes" in capsys.readouterr().out) == shown


class OldStep(rl.CliffWalking):
    def step(self, action):
        return (0, 0), 0, False, {}


class Shared(rl.Env):
    def reset(self, **_):
        self.state = [0]
        return self.state, {}

    def step(self, action):
        self.state[0] += 1
        return self.state, 0, False, False, {}


class OldReset(rl.CliffWalking):
    def reset(self, **_):
        return 3, 0


@pytest.mark.parametrize(
    "env, agent, episodes, cure",
    [
        (rl.TwoPhaseIntersection(), maze_and_agent()[1], 1, "built for 4 actions"),
        (rl.CliffWalking(), rl.QLearning(rl.spaces.Discrete(2)), 1, "built for 2 actions"),
        (rl.CliffWalking, Spy(), 1, "Build one first"),
        (rl.CliffWalking(), rl.QLearning, 1, "Build one first"),
        (Spy(), rl.CliffWalking(), 1, "world comes first"),
        (rl.CliffWalking(), print, 1, "choose_action and update"),
        (rl.CliffWalking(), Spy(), 0.5, "whole number"),
        (OldStep(), Spy(), 1, "return five"),
        (Shared(), Spy(), 1, "Return a new one"),
        (OldReset(), Spy(), 1, "return the pair"),
    ],
)
def test_a_mistake_names_its_cure(env, agent, episodes, cure):
    with pytest.raises((ValueError, TypeError), match=cure):
        rl.train(env, agent, episodes)


def test_a_good_policy_that_is_sometimes_slow_gets_no_advice(capsys):
    env, agent = rl.TimeLimit(rl.FrozenLake(), 100), Spy()
    agent.choose_action = agent.best_action = rl.solve(env, 0.99).best_action
    for seed in range(50):  # one episode in ten runs out of time
        rl.train(env, agent, 20, seed=seed)
    assert capsys.readouterr().out == ""
