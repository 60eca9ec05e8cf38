"""Learners that use more real rewards, and less of their own estimate."""

from dataclasses import dataclass
from functools import partial

from ..contracts import Obs
from ..envs.checks import as_count
from .agent import Agent
from .sarsa import Sarsa, expected_value
from .schedules import ByVisits
from .trajectory import Trajectory


@dataclass(eq=False, repr=False, kw_only=True)
class NStepSarsa(Sarsa):
    """Sarsa that waits for `n` real rewards. With n = 1 it is Sarsa. Other settings: see `Agent`.

    If an episode is cut off, the expected value of its last state completes the returns.
    """

    n: int = 4
    alpha: float | ByVisits = 0.1

    def __post_init__(self, seed: int | None) -> None:
        super().__post_init__(seed)
        self.n = as_count("n", self.n)
        self.trajectory = Trajectory(self, partial(expected_value, self))

    def update(
        self, obs: Obs, action: int, reward: float, next_obs: Obs, terminated: bool | None = None
    ) -> None:
        """Keep this step, and learn from each step whose n-step return is now known."""
        self.check(obs, action, reward, terminated)
        self.trajectory.add(obs, action, reward, next_obs)
        ready = []
        if terminated:
            ready = self.trajectory.take_all(future=0.0)
        elif len(self.trajectory.steps) == self.n:
            ready = self.trajectory.take_oldest(future=self.pick_next(next_obs))
        for state, taken, n_step_return in ready:
            td_error = n_step_return - self.q[state][taken]
            self.q[state][taken] += self.step_size(state, taken) * td_error

    def end_episode(self) -> None:
        """Learn from the steps that are left, and advance epsilon's schedule."""
        self.trajectory.cut_off()
        super().end_episode()


@dataclass(eq=False, repr=False, kw_only=True)
class MonteCarlo(Agent):
    """Every-visit Monte Carlo control: its target is the whole return. Settings: see `Agent`.

    The step size is constant. With `alpha=ByVisits(1)` it averages the returns, as the book does.
    If an episode is cut off, the expected value of its last state completes the returns.
    """

    alpha: float | ByVisits = 0.02
    on_policy = True  # its values include its exploring

    def __post_init__(self, seed: int | None) -> None:
        super().__post_init__(seed)
        self.trajectory = Trajectory(self, partial(expected_value, self), newest_first=True)

    def update(
        self, obs: Obs, action: int, reward: float, next_obs: Obs, terminated: bool | None = None
    ) -> None:
        """Keep this step. At the end, learn from every step, from the last to the first."""
        self.check(obs, action, reward, terminated)
        self.trajectory.add(obs, action, reward, next_obs)
        if terminated:
            for state, taken, whole_return in self.trajectory.take_all(future=0.0):
                error = whole_return - self.q[state][taken]
                self.q[state][taken] += self.step_size(state, taken) * error

    def end_episode(self) -> None:
        """Learn from the steps that are left, and advance epsilon's schedule."""
        self.trajectory.cut_off()
        super().end_episode()
