"""Updates of DQN and PPO against PyTorch's, from the same weights and the same batches."""

import numpy as np
import pytest

from rlbyhand import spaces
from rlbyhand.deep import DQN, PPO

pytestmark = pytest.mark.slow
THREE, MASKS = spaces.Discrete(3), np.zeros((64, 3), np.float32)


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


def twin(torch, network):
    """The same layers and weights in PyTorch, which keeps each `w` transposed."""
    layers = []
    for w, b in network.layers:
        linear = torch.nn.Linear(*w.shape)
        linear.load_state_dict({"weight": torch.tensor(w.T), "bias": torch.tensor(b)})
        layers += [linear, torch.nn.ReLU()]
    return torch.nn.Sequential(*layers[:-1])


def descend(optimizer, loss):
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()


def assert_same(network, adam, model, optimizer):
    """Adam's step hides the gradient's size, so its running mean is compared too."""

    def flat(tensors):
        return np.concatenate([each.detach().numpy().T.ravel() for each in tensors])

    means = flat(optimizer.state[each]["exp_avg"] for each in model.parameters())
    np.testing.assert_allclose(0.1 * adam.total, means, rtol=1e-3, atol=1e-6)
    np.testing.assert_allclose(network.weights, flat(model.parameters()), atol=1e-5)


def test_dqn(torch):
    rng, agent = np.random.default_rng(0), DQN(THREE, seed=0)
    agent.values(np.zeros(4))
    model, target = twin(torch, agent.network), twin(torch, agent.network)
    optimizer = torch.optim.Adam(model.parameters(), agent.optimizer.learning_rate)
    for _ in range(3):
        x, next_x = rng.normal(size=(2, 64, 4)).astype(np.float32)
        actions, ended = rng.integers(3, size=64), rng.random(64) < 0.3
        rewards = rng.normal(size=64).astype(np.float32)
        agent.learn_batch([x, actions, rewards, np.full(64, 0.9), next_x, MASKS, ended])

        x, next_x, actions, ended, rewards = map(torch.tensor, (x, next_x, actions, ended, rewards))
        targets = rewards + 0.9 * ~ended * target(next_x).detach().amax(1)
        values = model(x).gather(1, actions[:, None])[:, 0]
        descend(optimizer, torch.nn.functional.mse_loss(values, targets) / 2)
        assert_same(agent.network, agent.optimizer, model, optimizer)


def test_ppo(torch):
    rng, agent = np.random.default_rng(0), PPO(THREE, seed=0)
    agent.value(np.zeros(4))
    actor, critic = twin(torch, agent.actor), twin(torch, agent.critic)
    actor_optimizer = torch.optim.Adam(actor.parameters(), agent.learning_rate)
    critic_optimizer = torch.optim.Adam(critic.parameters(), agent.critic_learning_rate)
    for _ in range(3):
        x, actions = rng.normal(size=(64, 4)).astype(np.float32), rng.integers(3, size=64)
        advantages, targets = rng.normal(size=(2, 64)).astype(np.float32)
        old = rng.uniform(0.2, 0.5, 64).astype(np.float32)  # so some ratios are clipped each way
        agent.learn_batch(x, MASKS, actions, advantages, targets, old)

        x, actions, advantages, targets = map(torch.tensor, (x, actions, advantages, targets))
        logs = torch.distributions.Categorical(logits=actor(x)).log_prob(actions)
        ratios = torch.exp(logs - torch.tensor(old).log())
        objective = torch.min(ratios * advantages, ratios.clamp(0.8, 1.2) * advantages)
        descend(actor_optimizer, -objective.sum())
        descend(critic_optimizer, (critic(x)[:, 0] - targets).square().sum() / 2)
        assert_same(agent.actor, agent.actor_optimizer, actor, actor_optimizer)
        assert_same(agent.critic, agent.critic_optimizer, critic, critic_optimizer)
