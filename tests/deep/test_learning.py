"""The defaults learn. None of these seeds was used to choose them."""

import gymnasium
import numpy as np
import pytest

import rlbyhand as rl

SEEDS = range(100, 120)


def greedy_return(name, make_agent, steps, seed, episodes=20):
    """Train in one of Gymnasium's worlds, and then play new episodes without exploring."""
    env = gymnasium.make(name)
    agent, total = make_agent(env), 0
    rl.train(env, agent, steps=steps, seed=seed, quiet=True)
    for _ in range(episodes):
        obs, done = env.reset()[0], False
        while not done:
            obs, reward, terminated, truncated, _ = env.step(agent.best_action(obs))
            total, done = total + reward, terminated or truncated
    return total / episodes


def sarsa_with_tiles(env):
    return rl.SarsaLambda(env.action_space, features=rl.Tiles(env.observation_space))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "make_agent", "steps", "goal", "needed"),
    [
        pytest.param("CartPole-v1", lambda e: rl.PPO(e.action_space), 30_000, 475, 19, id="PPO"),
        pytest.param("CartPole-v1", lambda e: rl.DQN(e.action_space), 50_000, 475, 18, id="DQN"),
        pytest.param("MountainCar-v0", sarsa_with_tiles, 50_000, -129.99, 19, id="SarsaLambda"),
    ],
)
def test_the_defaults_reach_the_goal_on_most_seeds(name, make_agent, steps, goal, needed):
    returns = [greedy_return(name, make_agent, steps, seed) for seed in SEEDS]
    print(returns)
    assert sum(each >= goal for each in returns) >= needed


@pytest.mark.parametrize(
    ("kind", "steps"),
    [
        (rl.SarsaLambda, 6500),
        (rl.Reinforce, 6500),
        (rl.ActorCritic, 6500),
        (rl.PPO, 6500),
        pytest.param(rl.DQN, 15_000, marks=pytest.mark.slow),  # it explores for the first 8,000
    ],
)
@pytest.mark.parametrize("seed", SEEDS[:2])
def test_the_defaults_find_the_way_out_of_a_small_grid(kind, steps, seed):
    env = rl.Maze([[2, 0, 0], [1, 1, 0], [3, 0, 0]], wrap=False)
    agent = kind(env.action_space, features=rl.OneHot(env.observation_space))
    rl.train(env, agent, steps=steps, seed=seed, quiet=True)
    assert rl.expected_return(env, agent) == 995


class Choice(rl.Env):
    """Two states and two actions. `rules[state][action]` lists the outcomes."""

    action_space = observation_space = rl.spaces.Discrete(2)

    def __init__(self, *rules):
        self.rules = rules

    def starts(self):
        return [(1.0, 0)]

    def outcomes(self, state, action):
        return self.rules[state][action]


def sure(reward):
    return [(1.0, 0, reward, True)]


GAMBLE = [sure(1), [(0.1, 0, 100, True), (0.9, 0, 0, True)]]


def learn_choice(rules, kind, steps, seed, **settings):
    env = Choice(*rules)
    agent = kind(env.action_space, features=rl.OneHot(env.observation_space), **settings)
    rl.train(env, agent, steps=steps, seed=seed, quiet=True)
    return agent


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_dqn_gives_a_rare_large_reward_its_mean(seed):
    certain, risky = learn_choice([GAMBLE], rl.DQN, 5000, seed).values(0)
    assert certain == pytest.approx(1, abs=0.5)
    assert risky == pytest.approx(10, abs=3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        (rl.ActorCritic, {}),
        (rl.PPO, {}),
        (rl.Reinforce, {"learning_rate": 0.0005}),
        (rl.SarsaLambda, {"alpha": 0.01, "epsilon": 0.1}),
    ],
)
def test_the_others_take_the_gamble_with_the_manuals_settings(kind, settings):
    for seed in SEEDS[:10]:
        assert learn_choice([GAMBLE], kind, 5000, seed, **settings).best_action(0) == 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS[:10])
def test_dqn_does_not_blame_an_action_for_what_the_untrained_network_did_next(seed):
    rules = [sure(8), [(1.0, 1, 0, False)]], [sure(10), sure(-50)]
    agent = learn_choice(rules, rl.DQN, 15_000, seed)
    assert agent.values(0) == pytest.approx([8, 0.99 * 10], abs=0.5)


@pytest.mark.slow
def test_reinforce_finds_the_best_mixed_policy_in_the_short_corridor():
    """The book's example 13.1: the three cells look alike, and the middle one swaps the actions."""
    chances = []
    for seed in SEEDS[:3]:
        agent = rl.Reinforce([0, 1], features=lambda cell: [1], hidden=(), gamma=1, seed=seed)
        agent.value(0)
        agent.actor.weights[:] = [0, 0, 2, 0]  # it goes right 12% of the time
        for episode in range(3000):
            cell = 0
            while cell < 3:
                right = agent.choose_action(cell)
                next_cell = max(0, cell + (1 if right != (cell == 1) else -1))
                agent.update(cell, right, -1, next_cell, next_cell == 3)
                cell = next_cell
            agent.end_episode()
            chances += [agent.probabilities(0)[1]] if episode >= 1500 else []
    print(np.mean(chances))
    assert np.mean(chances) == pytest.approx(2 - 2**0.5, abs=0.05)
