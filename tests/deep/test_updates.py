"""Each method's update against a hand calculation or finite differences."""

import numpy as np
import pytest

from rlbyhand import Decay, spaces
from rlbyhand.deep import DQN, PPO, ActorCritic, LinearDecay, OneHot, Reinforce, SarsaLambda
from rlbyhand.deep.dqn import ReplayMemory, dqn_gradient, dqn_targets
from rlbyhand.deep.policy_gradient import softmax

from .helpers import feed, finite_differences

pytestmark = pytest.mark.filterwarnings("error")
ONE, TWO = spaces.Discrete(1), spaces.Discrete(2)


@pytest.mark.parametrize(("terminated", "error"), [(True, 2), (False, 2 + 0.5 * 8)])
def test_sarsa_lambda_by_hand(terminated, error):
    agent = SarsaLambda(ONE, features=OneHot(spaces.Discrete(3)), alpha=0.5, gamma=0.5, lam=0.5)
    agent.values(0)
    agent.weights[0, 2] = 8
    for obs, next_obs in [(1, 0), (0, 1)]:
        agent.update(obs, 0, 0, next_obs, False)
    agent.update(1, 0, 2, 2, terminated)  # the second visit sets the trace to 1, and does not add
    assert agent.weights.tolist() == [[0.5 * error * 0.25, 0.5 * error, 8]]
    agent.end_episode()
    assert not agent.traces.any()


def test_sarsa_lambda_takes_the_action_that_its_target_used():
    agent = SarsaLambda(TWO, features=OneHot(TWO), alpha=1, gamma=1, lam=0, epsilon=1, seed=0)
    agent.values(0)
    agent.weights[:, 1] = [10, 20]
    for _ in range(20):
        agent.update(0, 0, 0, 1, False)
        assert agent.values(0)[0] == [10, 20][agent.choose_action(1)]


def test_alpha_is_shared_among_the_active_features():
    agent = SarsaLambda(ONE, features=lambda obs: [1, 1, 0, 1, 1], alpha=0.5)
    agent.update(0, 0, 6, 0, True)
    assert agent.values(0) == [3]


def test_dqn_targets_by_hand():
    next_values = np.array([[1, 4], [9, 9], [-2, -np.inf]])
    targets = dqn_targets(np.array([1, 2, 3]), next_values, np.array([False, True, False]), 0.5)
    assert targets.tolist() == [3, 2, 2]


def test_dqn_gradient_matches_finite_differences():
    rng = np.random.default_rng(0)
    values, actions, targets = rng.normal(size=(9, 3)), rng.integers(3, size=9), rng.normal(size=9)

    def loss():
        return np.mean((values[np.arange(9), actions] - targets) ** 2) / 2

    slopes = finite_differences(loss, values)
    assert dqn_gradient(values, actions, targets) == pytest.approx(slopes, abs=1e-6)


@pytest.mark.parametrize(
    ("terminated", "expected"),
    [(False, [2 + 20 / 4, 4 + 30 / 4, 4 + 30 / 2]), (True, [2 + 20 / 4, 4, 4])],
)
def test_dqn_adds_n_rewards_and_bootstraps_at_a_cut_off(terminated, expected):
    seen = []

    class Watched(DQN):
        def loss_gradient(self, values, actions, targets):
            seen.extend(targets)
            return super().loss_gradient(values, actions, targets)

    agent = Watched(ONE, hidden=(), gamma=0.5, n=2, epsilon=0, warm_up=0)
    feed(agent, [1, 2, 4], terminated)
    agent.network.weights[:] = [10, 0]  # the observation [t] is worth 10 t
    agent.learn_batch([column[: len(agent.memory)] for column in agent.memory.columns])
    assert seen == expected


def test_a_target_adds_no_reward_from_after_an_exploring_action():
    agent = DQN(TWO, hidden=(), gamma=1, warm_up=0)
    agent.values([0.0])
    agent.network.weights[:] = [0, 0, 1, 0]  # action 0 is greedy everywhere
    for t, (action, reward) in enumerate([(0, 1), (0, 2), (1, 4), (0, 8)]):
        agent.epsilon = action
        agent.choose_action([float(t)])
        agent.update([float(t)], action, reward, [t + 1.0], False)
    agent.end_episode()
    _, _, rewards, _, next_x, _, _ = agent.memory.columns
    assert (rewards.tolist(), next_x.ravel().tolist()) == ([3, 2, 12, 8], [2, 2, 4, 4])


def test_a_target_from_the_warm_up_has_only_its_own_reward():
    agent = DQN(ONE, gamma=1, epsilon=0, warm_up=3)
    feed(agent, [1, 2, 4, 8, 16], terminated=True)
    assert agent.memory.columns[2][:5].tolist() == [1, 2, 4 + 8 + 16, 8 + 16, 16]


def test_a_policy_learns_from_the_observation_that_update_is_given():
    agent, obs = ActorCritic(TWO), [1.0]
    agent.choose_action(obs)
    agent.update(obs, 0, 0, obs, False)
    obs[0] = 2.0
    agent.update(obs, 0, 0, obs, False)
    agent.choose_action(obs)
    agent.update([3.0], 0, 0, obs, False)
    assert [step[0].item() for step in agent.recent] == [1, 2, 3]


def test_the_target_network_is_copied_only_every_so_often():
    agent = DQN(ONE, n=1, warm_up=0, learn_every=1, updates=1, target_every=3)
    agent.values([0.0])
    history = []
    for step in range(7):
        history.append(agent.network.weights.copy())
        agent.update([0.0], 0, 1, [1.0], False)
        assert np.array_equal(agent.target_network.weights, history[step // 3 * 3])
        assert not np.array_equal(agent.network.weights, history[-1])


@pytest.mark.parametrize(("added", "kept"), [(3, {0, 1, 2}), (12, {7, 8, 9, 10, 11})])
def test_the_memory_keeps_the_latest_steps_whole(added, kept):
    memory = ReplayMemory(5)
    for t in range(added):
        memory.add(np.array([t, -t]), t)
    [(pairs, times)] = memory.sample(1, 200, np.random.default_rng(0))
    assert set(times) == kept
    assert pairs.tolist() == [[t, -t] for t in times]


def watched(kind, **settings):
    """A learner whose critic gives [t] the value 10 t, and that only records its rollouts."""

    class Watched(kind):
        def improve(self, x, masks, actions, advantages, targets):
            self.seen = advantages.tolist(), targets.tolist()

    agent = Watched(TWO, hidden=(), gamma=0.5, **settings)
    agent.value([0.0])
    agent.critic.weights[:] = [10, 0]
    return agent


# The rewards are 1, 2, 4 and the values 0, 10, 20, then 30. So the TD errors are 6, 2, and
# -1 after a cut-off or -16 at a true end.
@pytest.mark.parametrize(
    ("kind", "settings", "cut_off", "ended"),
    [
        (Reinforce, {}, [6.75, 1.5, -1], [3, -6, -16]),
        (ActorCritic, {"rollout_steps": 6}, [6, 2, -1], [6, 2, -16]),
        (PPO, {"rollout_steps": 6, "lam": 0.5}, [6.4375, 1.75, -1], [5.5, -2, -16]),
    ],
)
def test_advantages_bootstrap_at_a_cut_off_and_never_cross_episodes(kind, settings, cut_off, ended):
    agent = watched(kind, **settings)
    feed(agent, [1, 2, 4], terminated=False)
    first = agent.seen[0] if kind is Reinforce else []
    feed(agent, [1, 2, 4], terminated=True)
    advantages, targets = agent.seen
    assert first + advantages == cut_off + ended
    assert targets[-3:] == [ended[0], ended[1] + 10, ended[2] + 20]


def test_a_rollout_that_fills_in_the_middle_of_an_episode_bootstraps():
    agent = watched(PPO, rollout_steps=2, lam=1)
    feed(agent, [1, 2, 4], terminated=True)
    assert agent.seen[0] == [7, 2]


class Recorder:
    """Stands in for Adam, to keep the gradient that it is given."""

    def step(self, gradient):
        self.gradient = gradient


@pytest.mark.parametrize("kind", [Reinforce, ActorCritic, PPO])
def test_the_actor_and_the_critic_follow_their_objectives(kind):
    rng, agent = np.random.default_rng(0), kind(spaces.Discrete(3), hidden=[5], seed=0)
    agent.dtype = np.float64
    x, actions = rng.normal(size=(40, 2)), rng.integers(2, size=40)
    advantages, targets = rng.normal(size=(2, 40))
    masks = np.zeros((40, 3))
    masks[::2, 2] = -np.inf
    agent.value(x[0])
    agent.actor.weights[:] = rng.normal(size=len(agent.actor.weights)) / 2
    agent.actor_optimizer, agent.critic_optimizer = Recorder(), Recorder()

    def chosen():
        return agent.policy(x, masks)[np.arange(40), actions]

    old = chosen() * rng.uniform(0.6, 1.5, 40)

    def actor_loss():
        if kind is not PPO:
            return -np.sum(advantages * np.log(chosen()))
        ratios = chosen() / old
        return -np.minimum(ratios * advantages, ratios.clip(0.8, 1.2) * advantages).sum()

    def critic_loss():
        return np.sum((agent.critic.forward(x)[:, 0] - targets) ** 2) / 2

    batch = x, masks, actions, advantages, targets
    agent.learn_batch(*batch, old) if kind is PPO else agent.improve(*batch)
    for loss, network, optimizer in [
        (actor_loss, agent.actor, agent.actor_optimizer),
        (critic_loss, agent.critic, agent.critic_optimizer),
    ]:
        slopes = finite_differences(loss, network.weights)
        assert optimizer.gradient == pytest.approx(slopes, abs=1e-6)


def test_softmax_survives_huge_and_illegal_preferences():
    assert softmax(np.array([1000, 1000 + np.log(3), -np.inf])) == pytest.approx([0.25, 0.75, 0])


@pytest.mark.parametrize(
    ("setting", "expected"),
    [(0.3, [0.3] * 3), (Decay(1, 0.3, 0.5), [0.5, 0.3, 0.3]), (LinearDecay(1, 0, 4), [0.5, 0, 0])],
)
def test_epsilon_follows_its_setting(setting, expected):
    agent = DQN(TWO, epsilon=setting)
    for epsilon in expected:
        feed(agent, [0, 0], terminated=True)
        assert agent.epsilon == epsilon
