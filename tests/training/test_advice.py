"""Each cure is read from the printed advice, and followed as a learner would follow it."""

import re
from functools import partial
from itertools import product

import gymnasium
import pytest

import rlbyhand as rl

from .students import Fixed, MovingGoal, PlainMaze, QLearner

TAXI = next(name for name in gymnasium.registry if name.startswith("Taxi"))
slow = partial(pytest.param, marks=pytest.mark.slow)
SEEDS = [0, *map(slow, range(1, 5))]


class Careful(QLearner):
    """A student's Sarsa."""

    picked = None

    def choose_action(self, obs):
        picked, self.picked = self.picked, None
        return super().choose_action(obs) if picked is None else picked

    def update(self, obs, action, reward, next_obs, terminated):
        self.picked = None if terminated else super().choose_action(next_obs)
        future = 0.0 if terminated else self.q[next_obs][self.picked]
        self.q[obs][action] += self.alpha * (reward + self.gamma * future - self.q[obs][action])

    def end_episode(self):
        self.picked = None
        super().end_episode()


@pytest.fixture
def run(capsys):
    def run(env, learner, episodes, seed, **settings):
        history = rl.train(env, learner(env.action_space), episodes, seed=seed, **settings)
        return history, capsys.readouterr().out

    return run


def followed(words):
    """The settings and the number of episodes that the advice names."""
    settings = re.search(r"agent with (.*), and train", words)
    episodes = re.search(r"rain for ([\d,]+) episodes", words)[1].replace(",", "")
    return eval(f"dict({settings[1] if settings else ''})", vars(rl)), int(episodes)


def maze(size):
    return lambda: rl.Maze(rl.random_map(size, size, seed=0))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "make_env, learner, episodes, reason",
    [
        slow(partial(gymnasium.make, TAXI), rl.QLearning, 500, "no chance"),
        slow(partial(rl.TwoPhaseIntersection, **rl.RUSH_HOUR), rl.QLearning, 500, "has chance"),
        slow(maze(41), rl.QLearning, 500, "no chance"),
        (maze(25), rl.QLearning, 100, "no chance"),
        (partial(rl.Maze, rl.hard_map), partial(rl.QLearning, gamma=0), 50, "gamma=0.99"),
        (maze(25), QLearner, 60, "no chance"),
        (partial(rl.Maze, rl.hard_map), rl.MonteCarlo, 60, "small step size"),
    ],
)
def test_the_cure_works(make_env, learner, episodes, reason, seed, run):
    _, words = run(make_env(), learner, episodes, seed)
    assert "The greedy policy earns" in words and reason in words
    settings, episodes = followed(words)
    cured, words = run(make_env(), partial(learner, **settings), episodes, seed)
    assert words == "" and cured.greedy == pytest.approx(cured.optimum, rel=0.05)


@pytest.mark.slow
@pytest.mark.parametrize(
    "make_env, learner, episodes, good",
    [
        (rl.CliffWalking, partial(rl.Sarsa, epsilon=0.1), 300, -17),
        (rl.FrozenLake, rl.QLearning, 500, 0.7),
        (partial(rl.FrozenLake, rl.LAKE_8X8), rl.QLearning, 500, 0.7),
        (rl.FrozenLake, QLearner, 500, 0.7),
        (rl.FrozenLake, rl.DynaQ, 500, 0.7),
        (rl.FrozenLake, type("Dreamer", (rl.DynaQPlus,), {}), 500, 0.7),
    ],
)
def test_the_cure_mends_most_runs_that_fail_only_on_some_seeds(
    make_env, learner, episodes, good, run
):
    scores = []
    for seed in range(10):
        if words := run(make_env(), learner, episodes, seed)[1]:
            settings, longer = followed(words)
            scores.append(run(make_env(), partial(learner, **settings), longer, seed)[0].greedy)
    assert len(scores) >= 2 and sum(score >= good for score in scores) >= 0.75 * len(scores)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "learner, on_policy",
    [
        *product([rl.Sarsa, rl.ExpectedSarsa, rl.NStepSarsa, rl.MonteCarlo], [True]),
        *product([rl.QLearning, rl.DoubleQLearning, rl.DynaQ], [False]),
    ],
)
def test_the_step_size_suits_the_learner_whatever_its_name(learner, on_policy, seed, run):
    renamed = type("Mine" if on_policy else "BetterThanSarsa", (learner,), {})
    _, words = run(maze(25)(), renamed, 3, seed, max_steps=5000)
    assert ("small step size" in words, "alpha=1" in words) == (on_policy, not on_policy)
    assert "If your learner" not in words


@pytest.mark.parametrize("learner", [QLearner, Careful])
def test_advice_makes_no_update_of_its_own(learner, run):
    updates = []

    class Logged(learner):
        def update(self, *step):
            updates.append(step)
            super().update(*step)

    history, words = run(maze(25)(), Logged, 3, 0, max_steps=5000)
    assert "alpha=1" in words and "Sarsa or Monte Carlo, use alpha=0.1" in words
    assert len(updates) == len(history.rewards)


@pytest.mark.slow
def test_a_students_sarsa_is_mended_by_the_step_size_named_for_it(run):
    scores, learner = [], partial(Careful, epsilon=0.1)
    for seed in range(24):
        if words := run(rl.CliffWalking(), learner, 150, seed)[1]:
            settings, episodes = followed(words)
            settings["alpha"] = float(re.search(r"Monte Carlo, use alpha=(\S+)", words)[1])
            cured, _ = run(rl.CliffWalking(), partial(learner, **settings), episodes, seed)
            scores.append(cured.greedy)
    assert len(scores) >= 2 and sum(score >= -17 for score in scores) >= 0.75 * len(scores)


def test_only_a_learner_that_plans_is_told_to_stop(run):
    assert "planning_steps=0" in run(rl.FrozenLake(), type("Mine", (rl.DynaQ,), {}), 10, 0)[1]
    _, words = run(rl.FrozenLake(), type("NotDyna", (rl.QLearning,), {}), 10, 0)
    assert "has chance" in words and "model" not in words and "planning" not in words


@pytest.mark.parametrize("seed", SEEDS)
def test_an_agent_that_was_always_worse_than_random_play_is_told_so(seed, run):
    class Stuck:
        def __init__(self, action_space):
            self.choose_action = self.best_action = lambda obs: 0

        def update(self, *step):
            pass

    _, words = run(rl.TimeLimit(rl.CartPole(), 200), Stuck, 200, seed)
    assert "random play earns over" in words and "never rise" in words


@pytest.mark.slow
def test_a_lower_learning_rate_mends_most_runs_that_are_advised_it(capsys):
    def run(seed, learning_rate):
        env = rl.TimeLimit(rl.CartPole(), 200)
        agent = rl.Reinforce(env.action_space, learning_rate=learning_rate)
        score = rl.train(env, agent, steps=20_000, seed=seed).greedy
        return score, re.search(r"start again with learning_rate=(.*)\.", capsys.readouterr().out)

    scores = [run(seed, float(hint[1]))[0] for seed in range(80) if (hint := run(seed, 0.05)[1])]
    assert len(scores) >= 10 and sum(score >= 180 for score in scores) >= 0.75 * len(scores)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hidden_goal_is_named_and_showing_it_cures(seed, run):
    history, words = run(MovingGoal(), rl.QLearning, 300, seed)
    assert "(sampled)" in words and "put its position in the observation" in words
    cured, words = run(MovingGoal(shown=True), rl.QLearning, 300, seed)
    assert words == "" and cured.greedy == 8 and history.greedy < -100


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("make_maze", [rl.Maze, PlainMaze])
def test_a_short_time_limit_is_told_from_short_max_steps(make_maze, seed, run):
    env = rl.TimeLimit(make_maze(rl.hard_map), 10)
    _, words = run(env, rl.QLearning, 60, seed)
    assert "max_steps" not in words
    env = eval(re.search(r"TimeLimit\(.*?\)", words)[0], {"env": env, "TimeLimit": rl.TimeLimit})
    cured, after = run(env, rl.QLearning, followed(words)[1], seed)
    assert after == "" and cured.greedy == 979
    _, words = run(make_maze(rl.hard_map), rl.QLearning, 60, seed, max_steps=10)
    assert "max_steps=1000" in words and "TimeLimit" not in words


@pytest.mark.parametrize("seed", SEEDS)
def test_optimism_cures_a_run_that_found_no_reward(seed, run):
    lake = partial(rl.FrozenLake, ["S.......", "HHHHHHH.", "G......."], slippery=False)
    _, words = run(lake(), rl.QLearning, 100, seed)
    assert "Every return was 0" in words
    settings, episodes = followed(words)
    assert run(lake(), partial(rl.QLearning, **settings), 2 * episodes, seed)[0].greedy == 1


class Shop(rl.Env):
    """Costs for ever, and does not say `never_ends`."""

    action_space = rl.spaces.Discrete(2)

    def starts(self):
        return [(1.0, 0)]

    def outcomes(self, obs, action):
        return [(1.0, 0, -1 - action, False)]


def balance(obs):
    return int(obs[2] + obs[3] / 2 + obs[1] / 20 > 0)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "make_env, learner, episodes",
    [
        (partial(gymnasium.make, "CartPole-v1"), lambda space: Fixed(balance), 3),
        (lambda: rl.TimeLimit(rl.CartPole(), 500), lambda space: Fixed(balance), 3),
        (rl.CliffWalking, partial(rl.Sarsa, alpha=0.1, epsilon=0.1), 1000),  # the safe path
        (lambda: rl.TimeLimit(Shop(), 20), partial(rl.QLearning, gamma=0.9), 100),
        (PlainMaze, QLearner, 300),
        (rl.RandomWalk, rl.TDPrediction, 20),
        (
            partial(gymnasium.make, "Blackjack-v1"),
            lambda space: Fixed(lambda obs: int(obs[0] < 17)),
            500,
        ),
        (
            lambda: rl.TimeLimit(rl.FrozenLake(), 100),
            lambda space: Fixed(rl.solve(rl.FrozenLake(), 0.99).best_action),
            20,
        ),
    ],
)
def test_a_good_run_says_nothing(make_env, learner, episodes, seed, run):
    assert run(make_env(), learner, episodes, seed)[1] == ""


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("first, cure", [(1000, "has not begun"), (2100, "learning_rate=6e-05")])
def test_a_network_is_told_to_train_longer_until_that_has_worked(first, cure, seed, capsys):
    env, steps = rl.Maze(rl.easy_map), first
    agent = rl.PPO(env.action_space, features=rl.OneHot(env.observation_space))
    rl.train(env, agent, steps=steps, seed=seed)
    for _ in range(2):
        if words := capsys.readouterr().out:
            assert cure in words and "alpha" not in words
            steps = int(re.sub("[,_]", "", re.search(r"Train for (?:steps=)?([\d,_]+)", words)[1]))
            history = rl.train(env, agent, steps=steps, seed=seed)
    assert steps > first and history.greedy > 980 and capsys.readouterr().out == ""


@pytest.mark.slow
@pytest.mark.parametrize("seed, network", [(0, rl.PPO), (1, rl.PPO), (2, rl.PPO), (0, rl.DQN)])
def test_a_network_that_never_climbs_the_mountain_is_pointed_to_tiles(seed, network, run):
    env = gymnasium.make("MountainCar-v0")
    _, words = run(env, network, 30, seed)
    assert "SarsaLambda with Tiles" in words
    learner = partial(rl.SarsaLambda, features=rl.Tiles(env.observation_space))
    cured, words = run(env, learner, followed(words)[1], seed)
    assert words == "" and cured.greedy > -180


def test_a_table_of_binned_floats_is_not_told_that_one_visit_is_enough(run):
    class Forgets(QLearner):
        def choose_action(self, obs):
            return balance(obs)

        def best_action(self, obs):
            return 0

        def update(self, *step):
            pass

    _, words = run(rl.TimeLimit(rl.CartPole(), 100), Forgets, 5, 0)
    assert "smaller step size" in words and "alpha=1" not in words
