"""The exercises of chapter 2: numbering cells, the two kinds of ending, and a wrapper."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from ..envs import Maze, TimeLimit, Wrapper
from ..envs.core import Step
from ..envs.grid import Cell
from .exercise import Case, Exercise

CORRIDOR = [[1, 2, 0, 3]]
LEFT, RIGHT = 2, 3


def cell_cases() -> Iterator[Case]:
    for height, width in [(2, 3), (3, 2), (1, 4), (4, 12)]:
        for obs in np.ndindex(height, width):
            yield {"obs": obs, "height": height, "width": width}


def cell_number(obs: Cell, height: int, width: int) -> int:
    return obs[0] * width + obs[1]


def times_height(obs: Cell, height: int, width: int) -> int:
    """You use the height as the length of a row. How many cells does one row hold?"""
    return obs[0] * height + obs[1]


def down_the_columns(obs: Cell, height: int, width: int) -> int:
    """You count down the columns. Reading order goes along each row first."""
    return obs[1] * height + obs[0]


def pair_swapped(obs: Cell, height: int, width: int) -> int:
    """You read the pair as (x, y). The row comes first."""
    return obs[1] * width + obs[0]


def just_added(obs: Cell, height: int, width: int) -> int:
    """You add the row and the column, so (0, 1) and (1, 0) get the same number."""
    return obs[0] + obs[1]


def ending_cases() -> Iterator[Case]:
    for episodes, limit, policy_goes in product((1, 2, 5), (3, 1, 2), ("right", "left")):
        yield {"episodes": episodes, "time_limit": limit, "policy_goes": policy_goes}
    yield {"episodes": 0, "time_limit": 3, "policy_goes": "right"}
    yield {"episodes": 2, "time_limit": 3, "policy_goes": "right, but left in column 2"}
    yield {"episodes": 3, "time_limit": 3, "policy_goes": "right for 2 steps, then always left"}


class NotAnObservation(Exception):
    pass


class Strict(TimeLimit):
    """A time limit that refuses to go on, where a real one would let a wrong loop run for ever."""

    steps_in_all = 0

    def step(self, action: Any) -> Step:
        if self._elapsed_steps >= self._max_episode_steps or self.env.ended:
            raise RuntimeError("The episode is over. Call env.reset() before the next step.")
        self.steps_in_all += 1
        return super().step(action)


def in_the_corridor(answer: Callable, episodes: int, time_limit: int, policy_goes: str) -> Any:
    def policy(obs: Any) -> int:
        if obs not in env.observation_space:
            raise NotAnObservation(f"The policy was given {obs!r}, which is not an observation.")
        if "column 2" in policy_goes:
            return LEFT if obs[1] == 2 else RIGHT
        if "2 steps" in policy_goes:
            return RIGHT if env.steps_in_all < 2 else LEFT
        return RIGHT if policy_goes == "right" else LEFT

    env = Strict(Maze(CORRIDOR), time_limit)
    return answer(env, policy, episodes)


def last_flags(env: Any, policy: Callable, episodes: int, stop: Callable = any) -> np.ndarray:
    """A row for each episode, with its last `terminated` and `truncated`."""
    flags = np.zeros((episodes, 2), dtype=bool)
    for row in flags:
        obs, _ = env.reset()
        while not stop(row):
            obs, _, row[0], row[1], _ = env.step(policy(obs))
    return flags


def count_endings(env: Any, policy: Callable, episodes: int) -> tuple[int, int]:
    terminated = last_flags(env, policy, episodes)[:, 0].sum()
    return terminated, episodes - terminated


def counted_twice(env: Any, policy: Callable, episodes: int) -> Any:
    """An episode that reaches the goal on its very last step is counted twice. Count it once."""
    return last_flags(env, policy, episodes).sum(axis=0)


def truncated_wins(env: Any, policy: Callable, episodes: int) -> Any:
    """When both flags are true, you count a truncation. But that episode reached a real end."""
    truncated = last_flags(env, policy, episodes)[:, 1].sum()
    return episodes - truncated, truncated


def ignores_truncated(env: Any, policy: Callable, episodes: int) -> Any:
    """Your loop goes on after the time limit. An episode is over when either flag is true."""
    return len(last_flags(env, policy, episodes, stop=lambda flags: flags[0])), 0


def resets_once(env: Any, policy: Callable, episodes: int) -> Any:
    """You do not reset the world between episodes. Each episode needs a fresh start."""
    counts = count_endings(env, policy, min(episodes, 1))
    return env.step(RIGHT) if episodes > 1 else counts


def old_flags(env: Any, policy: Callable, episodes: int) -> Any:
    """You play the first episode and count it every time. Are its flags still true in the next?"""
    return episodes * np.array(count_endings(env, policy, 1))


def keeps_the_pair(env: Any, policy: Callable, episodes: int) -> Any:
    """You use all that reset returns as the observation. It returns two values."""
    return policy(env.reset()) if episodes else (0, 0)


def stale_obs(env: Any, policy: Callable, episodes: int) -> Any:
    """Your policy is always given the first observation. After a step, use the new one."""
    first, _ = env.reset()
    return count_endings(env, lambda obs: policy(first), episodes)


def lives_cases() -> Iterator[Case]:
    games = ["L", "LL", "LLL", "RR", "RLR", "LRLLL", "LLRR", "RLRLRL", "LL L", "LLL R", "RR LRLLRR"]
    names = {"L": "left", "R": "right"}
    for game in games:
        yield {"episodes": [[names[letter] for letter in route] for route in game.split()]}


def last_step(wrapper: Callable, episodes: list[list[str]]) -> Any:
    """The last step of the last episode."""
    env, answer = wrapper(TimeLimit(Maze(CORRIDOR), 6)), None
    for route in episodes:
        if env.reset(seed=7) != ((0, 1), {}) or env.np_random_seed != 7:
            raise ValueError("reset must pass its seed to the inner world, and return its answer.")
        for name in route:
            answer = env.step(LEFT if name == "left" else RIGHT)
            if answer and (answer[2] or answer[3]):
                break
    return answer


class ThreeLives(Wrapper):
    bumps = 0

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        self.bumps = 0
        return self.env.reset(seed=seed, options=options)

    def step(self, action: Any) -> Step:
        obs, reward, terminated, truncated, info = self.env.step(action)
        self.bumps += reward == -10
        return obs, reward, *self.flags(terminated, truncated), info

    def flags(self, terminated: bool, truncated: bool) -> tuple[bool, bool]:
        return terminated or self.bumps >= 3, truncated


class Truncates(ThreeLives):
    """You set truncated. But losing is a real end, by a rule of the game: nothing follows it."""

    def flags(self, terminated: bool, truncated: bool) -> tuple[bool, bool]:
        return terminated, truncated or self.bumps >= 3


class SetsBoth(ThreeLives):
    """You set both flags. Only one of them describes a game that is lost."""

    def flags(self, terminated: bool, truncated: bool) -> tuple[bool, bool]:
        return terminated or self.bumps >= 3, truncated or self.bumps >= 3


class LosesTheGoal(ThreeLives):
    """You replace the inner world's terminated, so the goal no longer ends the episode."""

    def flags(self, terminated: bool, truncated: bool) -> tuple[bool, bool]:
        return self.bumps >= 3, truncated


class LosesTheLimit(ThreeLives):
    """You drop the inner world's truncated, so a time limit inside your wrapper is lost."""

    def flags(self, terminated: bool, truncated: bool) -> tuple[bool, bool]:
        return terminated or self.bumps >= 3, False


class FourLives(ThreeLives):
    """Your episode ends too late. It must end on the very step that takes the third life."""

    def flags(self, terminated: bool, truncated: bool) -> tuple[bool, bool]:
        return terminated or self.bumps > 3, truncated


class EveryStepCosts(ThreeLives):
    """A step on the floor costs a life too. Only a bump does, and its reward is -10."""

    def step(self, action: Any) -> Step:
        obs, reward, terminated, truncated, info = self.env.step(action)
        self.bumps += 1
        return obs, reward, *self.flags(terminated, truncated), info


class NoNewLives(ThreeLives):
    """Lost lives stay lost in the next episode. Each episode starts with three."""

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        return self.env.reset(seed=seed, options=options)


EXERCISES = {
    "cell_number": Exercise(
        cell_cases, cell_number, [times_height, down_the_columns, pair_swapped, just_added]
    ),
    "count_endings": Exercise(
        ending_cases,
        count_endings,
        [
            counted_twice,
            truncated_wins,
            ignores_truncated,
            resets_once,
            old_flags,
            keeps_the_pair,
            stale_obs,
        ],
        run=in_the_corridor,
        shows=f"The world is Maze({CORRIDOR}), with that time limit and that policy.",
    ),
    "ThreeLives": Exercise(
        lives_cases,
        ThreeLives,
        [Truncates, SetsBoth, LosesTheGoal, LosesTheLimit, FourLives, EveryStepCosts, NoNewLives],
        run=last_step,
        shows=f"We wrap TimeLimit(Maze({CORRIDOR}), 6), and play these episodes, with a reset "
        "before each. We stop an episode when it is over. The last step returns:",
    ),
}
