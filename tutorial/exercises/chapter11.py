"""The exercises of chapter 11: a second measure, a safe bonus, and a real deadline."""

from collections.abc import Iterator
from itertools import groupby, product
from typing import Any

from ..envs import Maze, TimeLimit, Wrapper
from ..envs.core import Step
from .exercise import Case, Exercise


def red_stretches(phases: list[int], road: int) -> list[int]:
    return [len(list(steps)) for phase, steps in groupby(phases) if phase != road]


def longest_red(phases: list[int], road: int) -> int:
    return max(red_stretches(phases, road), default=0)


def counts_green(phases: list[int], road: int) -> int:
    """You measure the longest green. The phase names the road that may go."""
    return longest_red(phases, 1 - road)


def counts_all_red(phases: list[int], road: int) -> int:
    """You count all the red steps together. A green step starts the count again."""
    return sum(red_stretches(phases, road))


def misses_the_last(phases: list[int], road: int) -> int:
    """You miss a stretch of red that is still going on when the list ends."""
    finished = red_stretches([*phases, 1 - road], road)[:-1]
    return max(finished, default=0)


def keeps_the_latest(phases: list[int], road: int) -> int:
    """You return the count as it stands at the end. An earlier stretch may have been longer."""
    return red_stretches([*phases, 1 - road], road)[-1] - 1


def phase_cases() -> Iterator[Case]:
    for length in range(1, 7):
        for phases, road in product(product((0, 1), repeat=length), (1, 0)):
            yield {"phases": list(phases), "road": road}


def shaped_reward(reward: float, before: float, after: float, ended: bool, gamma: float) -> float:
    return reward + (0 if ended else gamma * after) - before


def no_discount(reward: float, before: float, after: float, ended: bool, gamma: float) -> float:
    """The new potential is not discounted. It comes one step later than the old one."""
    return shaped_reward(reward, before, after, ended, 1)


def discounts_both(reward: float, before: float, after: float, ended: bool, gamma: float) -> float:
    """You discount both potentials. Only the new one lies in the future."""
    return shaped_reward(reward, gamma * before, after, ended, gamma)


def ignores_end(reward: float, before: float, after: float, ended: bool, gamma: float) -> float:
    """You use the new potential even when the episode has ended. There it counts as 0."""
    return shaped_reward(reward, before, after, False, gamma)


def no_last_bonus(reward: float, before: float, after: float, ended: bool, gamma: float) -> float:
    """You drop the whole bonus on the last step. The old potential must still be paid back."""
    return reward if ended else shaped_reward(reward, before, after, ended, gamma)


def backwards(reward: float, before: float, after: float, ended: bool, gamma: float) -> float:
    """Your bonus has the wrong sign: it pays the agent for moving to a lower potential."""
    return reward - shaped_reward(0, before, after, ended, gamma)


def bonus_alone(reward: float, before: float, after: float, ended: bool, gamma: float) -> float:
    """You return only the bonus. The world's own reward is lost."""
    return shaped_reward(0, before, after, ended, gamma)


def shaping_cases() -> Iterator[Case]:
    potentials = [(2, 4), (4, 2), (0, 0), (-60, -30), (-30, -30)]
    for ended, gamma, (before, after) in product((False, True), (1, 0.5, 0.99), potentials):
        reward = 1000 if ended else -1
        yield dict(reward=reward, before=before, after=after, terminated=ended, gamma=gamma)


class Deadline(Wrapper):
    def __init__(self, env: Any, steps: int) -> None:
        super().__init__(env)
        self.steps = self.left = steps

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        obs, info = self.env.reset(seed=seed)
        self.left = self.steps
        return (obs, self.left), info

    def step(self, action: int) -> Step:
        obs, reward, terminated, truncated, info = self.env.step(action)
        self.left -= 1
        return (obs, self.left), reward, *self.flags(terminated, truncated), info

    def flags(self, terminated: bool, truncated: bool) -> tuple[bool, bool]:
        return terminated or self.left == 0, truncated


class Truncates(Deadline):
    """You report the deadline as truncated. It is part of the task, so it is a real end."""

    def flags(self, terminated: bool, truncated: bool) -> tuple[bool, bool]:
        return terminated, truncated or self.left == 0


class LosesTheCut(Deadline):
    """Your truncated is always false. The world inside may have a time limit of its own."""

    def flags(self, terminated: bool, truncated: bool) -> tuple[bool, bool]:
        return super().flags(terminated, False)


class LosesTheGoal(Deadline):
    """Only the deadline ends your episodes. The world inside can end one too."""

    def flags(self, terminated: bool, truncated: bool) -> tuple[bool, bool]:
        return self.left == 0, truncated


class EndsLate(Deadline):
    """The episode goes on when no steps are left. Do you test the count before you lower it?"""

    def flags(self, terminated: bool, truncated: bool) -> tuple[bool, bool]:
        return terminated, truncated


class NeverRewinds(Deadline):
    """The count of steps carries on from the last episode. Each reset must start it again."""

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        self.steps = self.left
        return super().reset(seed=seed)


class LosesTheSeed(Deadline):
    """Your reset does not give the seed to the world inside, so no run can be repeated."""

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        return super().reset()


class ShowsSeed(Wrapper):
    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        return self.env.reset()[0], {"seed": seed}


def last_result(env: Any, calls: list) -> Any:
    """What the last call returns. A call is "reset", or the action of a step."""
    return [env.reset(seed=7) if call == "reset" else env.step(call) for call in calls][-1]


def in_a_corridor(wrapper: Any, steps: int, calls: list) -> Any:
    corridor = ShowsSeed(TimeLimit(Maze([[2, 0, 3]], wrap=False), 4))
    return last_result(wrapper(corridor, steps), calls)


def deadline_cases() -> Iterator[Case]:
    for steps, calls in [
        (1, ["reset", 3]),
        (3, ["reset", 3, 3]),
        (2, ["reset", 3, "reset", 3, 3]),
        (5, ["reset", 0, 3, 2, 1]),
    ]:
        for length in range(1, len(calls) + 1):
            yield {"steps": steps, "calls": calls[:length]}


EXERCISES = {
    "longest_red": Exercise(
        phase_cases, longest_red, [counts_green, counts_all_red, misses_the_last, keeps_the_latest]
    ),
    "shaped_reward": Exercise(
        shaping_cases,
        shaped_reward,
        [no_discount, discounts_both, ignores_end, no_last_bonus, backwards, bonus_alone],
    ),
    "Deadline": Exercise(
        deadline_cases,
        Deadline,
        [Truncates, LosesTheCut, LosesTheGoal, EndsLate, NeverRewinds, LosesTheSeed],
        run=in_a_corridor,
        shows="Inside is the maze [[2, 0, 3]], with a time limit of 4. Its reset gets seed=7, and "
        "reports the seed in info. A number is a step with that action. The last call returns:",
    ),
}
