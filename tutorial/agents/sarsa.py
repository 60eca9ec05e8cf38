"""Sarsa and Expected Sarsa learn the value of what the agent really does, exploring included."""

from typing import Any

from .agent import Agent


class Sarsa(Agent):
    """Looks ahead to the action that it will really take next.

    `update` picks that action, and the following `choose_action` returns it. The last step of
    a cut-off episode looks ahead like any other, and the action picked for it is dropped.
    """

    picked: tuple[list[float], int] | None = None  # the next state's row, and the action there

    def update(
        self, obs: Any, action: int, reward: float, next_obs: Any, terminated: bool | None = None
    ) -> None:
        action = self.checked(action, reward, terminated)
        future = 0.0 if terminated else self.pick_next(next_obs)
        target = reward + self.gamma * future
        self.q.nudge(obs, action, target, self.alpha)

    def pick_next(self, next_obs: Any) -> float:
        """Pick the next action now, and return its value."""
        row, next_action = self.picked = self.q.row(next_obs), super().choose_action(next_obs)
        return row[next_action]

    def choose_action(self, obs: Any) -> int:
        picked, self.picked = self.picked, None
        if picked and picked[0] is self.q.row(obs):
            return picked[1]
        return super().choose_action(obs)

    def end_episode(self) -> None:
        self.picked = None
        super().end_episode()


class ExpectedSarsa(Agent):
    """Looks ahead to the average over the actions that it might take next.

    A cut-off episode needs nothing special: its last step looks ahead like any other.
    """

    def update(
        self, obs: Any, action: int, reward: float, next_obs: Any, terminated: bool | None = None
    ) -> None:
        action = self.checked(action, reward, terminated)
        future = 0.0 if terminated else self.expected_value(next_obs)
        target = reward + self.gamma * future
        self.q.nudge(obs, action, target, self.alpha)
