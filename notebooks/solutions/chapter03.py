"""Solutions to the exercises of chapter 3, Q-learning by hand."""

from typing import Any

import numpy as np


def q_update(
    q_value: float,
    reward: float,
    next_q_values: np.ndarray,
    terminated: bool,
    alpha: float,
    gamma: float,
) -> float:
    """The new value, after one Q-learning update."""
    future = 0.0 if terminated else max(next_q_values)  # nothing follows the end
    target = reward + gamma * future
    return q_value + alpha * (target - q_value)


def epsilon_after(episodes: int, start: float, end: float, rate: float) -> float:
    """Epsilon, once this many episodes have ended."""
    return max(end, start * rate**episodes)  # max, because `end` is a floor


def greedy_route(env: Any, q: dict, max_steps: int) -> list[tuple[int, int]]:
    """The cells that the greedy policy visits, from the start."""
    obs, _ = env.reset()
    cells = [obs]
    for _ in range(max_steps):
        action = q[obs].index(max(q[obs]))  # where the highest value stands, not the value itself
        obs, _, terminated, _, _ = env.step(action)
        cells.append(obs)
        if terminated:
            break
    return cells
