"""Solutions to the exercises of chapter 2, Gymnasium's interface."""

from collections.abc import Callable
from typing import Any

import rlbyhand as rl


def cell_number(obs: tuple[int, int], height: int, width: int) -> int:
    """The number of the cell `obs`, counting in reading order from 0."""
    row, column = obs
    return row * width + column  # each whole row above holds `width` cells


def count_endings(env: Any, policy: Callable, episodes: int) -> tuple[int, int]:
    """Returns (episodes that terminated, episodes that were only truncated)."""
    real_ends = 0
    for _ in range(episodes):
        obs, _ = env.reset()
        terminated = truncated = False
        while not (terminated or truncated):
            obs, _, terminated, truncated, _ = env.step(policy(obs))
        if terminated:  # even if the time ran out on the same step
            real_ends += 1
    return real_ends, episodes - real_ends


class ThreeLives(rl.Wrapper):
    """Ends the episode at the third bump into a wall."""

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        self.lives = 3
        return self.env.reset(seed=seed, options=options)

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict]:
        obs, reward, terminated, truncated, info = self.env.step(action)
        if reward == -10:
            self.lives -= 1
        # Losing is a rule of the game, and nothing follows it, so it terminates.
        # To discuss in class: the lives are now part of the state, and the agent cannot see them.
        return obs, reward, terminated or self.lives == 0, truncated, info
