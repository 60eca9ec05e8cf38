"""PPO and DQN beside Stable-Baselines3's, on Gymnasium's CartPole, on one core.

Each timer takes a seed and returns seconds of CPU time. `python -m tests.benchmark.deep` prints
the ratios. It needs `stable-baselines3`, which is imported only by the timers that use it.
"""

import os
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import gymnasium

PPO_STEPS, DQN_STEPS, SOLVED, CHECK_EVERY, GIVE_UP = 10_240, 10_240, 475, 4096, 200_000


def cart_pole():
    return gymnasium.make("CartPole-v1")


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def baselines():
    import stable_baselines3
    import torch

    torch.set_num_threads(1)
    return stable_baselines3, {"net_arch": [64, 64], "activation_fn": torch.nn.ReLU}


def our_training(name, steps, seed, **settings):
    import rlbyhand as rl

    env = cart_pole()
    agent = getattr(rl, name)(env.action_space, **settings)
    return cpu_seconds(lambda: rl.train(env, agent, steps=steps, seed=seed, quiet=True))


def our_ppo(seed):
    rates = {"learning_rate": 3e-4, "critic_learning_rate": 3e-4}
    return our_training("PPO", PPO_STEPS, seed, **rates, rollout_steps=2048)


def their_ppo(seed):
    """Their defaults have the same rollout, epochs and batch. They also clip each gradient."""
    library, layers = baselines()
    model = library.PPO("MlpPolicy", cart_pole(), policy_kwargs=layers, seed=seed, device="cpu")
    return cpu_seconds(lambda: model.learn(PPO_STEPS))


def our_dqn(seed):
    return our_training("DQN", DQN_STEPS, seed)


def their_dqn(seed):
    """With the settings that are our defaults."""
    library, layers = baselines()
    model = library.DQN(
        "MlpPolicy",
        cart_pole(),
        learning_rate=lambda left: 0.004 - 0.0039 * (1 - left) * DQN_STEPS / 40_000,
        buffer_size=100_000,
        learning_starts=1000,
        batch_size=64,
        n_steps=8,
        train_freq=256,
        gradient_steps=128,
        target_update_interval=256,
        exploration_fraction=8000 / DQN_STEPS,
        exploration_final_eps=0.04,
        policy_kwargs=layers,
        seed=seed,
        device="cpu",
    )
    return cpu_seconds(lambda: model.learn(DQN_STEPS))


def learn_until_solved(learn, act):
    """Learn in stretches, until the most likely actions average 475 over five episodes."""
    env = cart_pole()
    for _ in range(GIVE_UP // CHECK_EVERY):
        learn()
        total = 0
        for seed in range(5):
            obs, done = env.reset(seed=seed)[0], False
            while not done:
                obs, reward, terminated, truncated, _ = env.step(act(obs))
                total, done = total + reward, terminated or truncated
        if total / 5 >= SOLVED:
            return
    raise RuntimeError(f"CartPole was not solved in {GIVE_UP} steps.")


def we_solve(seed):
    import rlbyhand as rl

    env = cart_pole()
    agent, seeds = rl.PPO(env.action_space), iter([seed])
    learn_until_solved(
        lambda: rl.train(env, agent, steps=CHECK_EVERY, seed=next(seeds, None), quiet=True),
        agent.best_action,
    )


def they_solve(seed):
    model = baselines()[0].PPO("MlpPolicy", cart_pole(), seed=seed, device="cpu")
    learn_until_solved(
        lambda: model.learn(CHECK_EVERY, reset_num_timesteps=False),
        lambda obs: int(model.predict(obs, deterministic=True)[0]),
    )


def in_new_process(function, seed):
    """All the CPU time of a new Python that calls `function`, its imports included."""
    code = f"from tests.benchmark import deep; deep.{function.__name__}({seed})"
    command = [sys.executable, "-c", f"{code}; print(deep.time.process_time())"]
    one_core = {**os.environ, "OMP_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output(command, env=one_core, cwd=Path(__file__).parents[2]))


def races():
    """What is timed, the peer, the goal, our timer and the peer's timer."""
    peer = "Stable-Baselines3"
    yield f"`PPO`, {PPO_STEPS:,} steps of CartPole", peer, 12, our_ppo, their_ppo
    yield f"`DQN`, {DQN_STEPS:,} steps of CartPole", peer, 8, our_dqn, their_dqn
    cold = partial(in_new_process, we_solve), partial(in_new_process, they_solve)
    yield "`PPO`, from a cold start to a solved CartPole", peer, None, *cold


if __name__ == "__main__":
    for work, _, _, ours, theirs in races():
        times = [(ours(seed), theirs(seed)) for seed in range(5)]
        our_time, their_time = map(statistics.median, zip(*times))
        low, _, middle, _, high = sorted(b / a for a, b in times)
        print(f"{work}: {our_time:.2f} s against {their_time:.2f} s,", end=" ")
        print(f"{middle:.1f}x ({low:.1f} to {high:.1f})", flush=True)
