"""Worlds and agents as a student would write them."""

import random
import re
from collections import defaultdict
from pathlib import Path

import rlbyhand as rl


def chapter_1_maze():
    """The plain class, as the README gives it."""
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    [code] = [c for c in re.findall(r"```python\n(.*?)```", readme, re.S) if "class Maze" in c]
    exec(code, names := {})
    return names["Maze"](names["hard_map"])


class QLearner:
    def __init__(self, alpha=0.5, gamma=0.99):
        self.q = defaultdict(lambda: [0.0] * 4)
        self.alpha, self.gamma = alpha, gamma

    def best_action(self, obs):
        return random.choice([a for a in range(4) if self.q[obs][a] == max(self.q[obs])])

    def choose_action(self, obs):
        return random.randrange(4) if random.random() < 0.3 else self.best_action(obs)

    def update(self, obs, action, reward, next_obs, terminated):
        future = 0.0 if terminated else max(self.q[next_obs])
        self.q[obs][action] += self.alpha * (reward + self.gamma * future - self.q[obs][action])


class KeyAndDoor(rl.GridWorld):
    layout, extra_parts = ("K.S#G", "...D."), (2,)

    def move(self, obs, action):
        row, column = self.neighbour(obs, action)
        ground = self.layout[row][column]
        if ground == "D" and not obs[2]:
            return obs, -1, False
        return (row, column, int(obs[2] or ground == "K")), -1, ground == "G"


class OwnState(KeyAndDoor):
    """It keeps its own state, so the `agent_position` that it inherits never moves."""

    def reset(self, *, seed=None, options=None):
        self.state = (0, 2, 0)
        return self.state, {}

    def step(self, action):
        self.state, reward, terminated = self.move(self.state, action)
        return self.state, reward, terminated, False, {}


class Gambler(rl.Env):
    def __init__(self, goal=16):
        self.goal = goal
        self.observation_space = rl.spaces.Discrete(goal + 1)
        self.action_space = rl.spaces.Discrete(goal // 2 + 1)

    def starts(self):
        return [(1 / (self.goal - 1), money) for money in range(1, self.goal)]

    def legal_actions(self, money):
        return range(1, min(money, self.goal - money) + 1)

    def outcomes(self, money, stake):
        won = money + stake == self.goal
        return [(0.4, money + stake, int(won), won), (0.6, money - stake, 0, money == stake)]


class Ice(rl.GridWorld):
    """The agent slides until something stops it."""

    layout = ("S...", "....", "...G")

    def move(self, square, action):
        while self.neighbour(square, action) != square:
            square = self.neighbour(square, action)
        return square, -1, square == (2, 3)
