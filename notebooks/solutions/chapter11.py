"""Solutions to the exercises of chapter 11."""

from typing import Any

import rlbyhand as rl


def longest_red(phases: list[int], road: int) -> int:
    """The most steps in a row for which `road` had red."""
    longest = stretch = 0
    for phase in phases:
        stretch = 0 if phase == road else stretch + 1
        longest = max(longest, stretch)  # on every step, since the list may end on red
    return longest


def shaped_reward(
    reward: float, before: float, after: float, terminated: bool, gamma: float
) -> float:
    """The reward plus a bonus that cannot change which policy is best."""
    # Along an episode, each potential is added once and taken away once, with the same discount.
    # Only the start's potential is left over, and no action can change that.
    ahead = 0 if terminated else after
    return reward + gamma * ahead - before


class Deadline(rl.Wrapper):
    """Ends the episode after `steps` steps, and shows the agent how many are left."""

    def __init__(self, env: Any, steps: int) -> None:
        super().__init__(env)
        self.steps = self.left = steps
        clock = rl.spaces.Discrete(steps + 1)
        self.observation_space = rl.spaces.Tuple([env.observation_space, clock])

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[Any, dict]:
        obs, info = self.env.reset(seed=seed, options=options)
        self.left = self.steps
        return (obs, self.left), info

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict]:
        obs, reward, terminated, truncated, info = self.env.step(action)
        self.left -= 1
        # The agent can see this end coming, and nothing follows it. So it is not a truncation.
        return (obs, self.left), reward, terminated or self.left == 0, truncated, info
