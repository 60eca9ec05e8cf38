"""Sarsa and Expected Sarsa learn the value of what the agent really does, exploring included."""

from ..contracts import Obs
from .agent import Agent


class Sarsa(Agent):
    """Its target uses the action that it will really take next. Settings: see `Agent`.

    `update` picks that action, and the following `choose_action` returns it.
    """

    on_policy = True  # its values include its exploring
    picked: tuple[list[float], int] | None = None  # the next state's row, and the action there

    def update(
        self, obs: Obs, action: int, reward: float, next_obs: Obs, terminated: bool | None = None
    ) -> None:
        """Move one value towards the reward plus the value of the next action."""
        self.check(obs, action, reward, terminated)
        row = self.q[obs]
        future = 0.0 if terminated else self.pick_next(next_obs)
        td_error = float(reward) + self.gamma * future - row[action]
        row[action] += self.step_size(obs, action) * td_error

    def pick_next(self, next_obs: Obs) -> float:
        """Pick the next action now, and return its value."""
        row, next_action = self.picked = self.q[next_obs], super().choose_action(next_obs)
        return row[next_action]

    def choose_action(self, obs: Obs) -> int:
        """The action that `update` picked for this state, or else an epsilon-greedy one."""
        picked, self.picked = self.picked, None
        if picked and picked[0] is self.q[obs]:
            return picked[1]
        return super().choose_action(obs)

    def end_episode(self) -> None:
        """Forget the picked action, and advance epsilon's schedule."""
        self.picked = None
        super().end_episode()


def expected_value(agent: Agent, obs: Obs) -> float:
    """Each action's value, times the probability that the agent takes it, all added up."""
    return sum([p * value for p, value in zip(agent.probabilities(obs), agent.q[obs]) if p > 0])


class ExpectedSarsa(Agent):
    """Its target averages over the actions that it might take next. Settings: see `Agent`."""

    on_policy = True

    def update(
        self, obs: Obs, action: int, reward: float, next_obs: Obs, terminated: bool | None = None
    ) -> None:
        """Move one value towards the reward plus the expected value of the next action."""
        self.check(obs, action, reward, terminated)
        row = self.q[obs]
        future = 0.0 if terminated else expected_value(self, next_obs)
        td_error = float(reward) + self.gamma * future - row[action]
        row[action] += self.step_size(obs, action) * td_error
