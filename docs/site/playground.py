"""Play: the front page's maze, and the agent that learns it. This file runs in the browser."""

import json
import random

import numpy as np

import rlbyhand as rl

FLOOR, WALL, START, GOAL = 0, 1, 2, 3
MAP = [
    [2, 0, 0, 1, 0, 0, 0],
    [1, 1, 0, 1, 0, 1, 0],
    [0, 0, 0, 1, 0, 1, 3],
    [0, 1, 1, 1, 0, 1, 0],
    [0, 0, 0, 0, 0, 0, 0],
    [0, 1, 0, 1, 1, 0, 1],
]
GAMMA, EPSILON, ALPHA = 0.9, 0.3, 0.8
MAX_STEPS = 15  # in one episode


class Playground:
    """A maze that the visitor edits. The agent keeps its table, so it has to relearn."""

    def __init__(self, seed: int | None = None) -> None:
        self.rng, self.grid = random.Random(seed), np.array(MAP)
        self.rebuild()
        self.forget()

    def forget(self) -> None:
        """Start again with an agent that knows nothing."""
        actions, seed = self.env.action_space, self.rng.randrange(10**9)
        self.agent = rl.QLearning(actions, gamma=GAMMA, epsilon=EPSILON, alpha=ALPHA, seed=seed)
        self.episodes = 0
        self.begin_episode()

    def maze(self) -> rl.Maze:
        """The maze as it now stands. `Maze` refuses a map with no route, but takes an edit."""
        env = rl.Maze(MAP, wrap=False)
        env.initial_map[:] = self.grid
        return env

    def rebuild(self) -> None:
        self.env = self.maze()
        self.solution = rl.solve(self.env, GAMMA)
        self.begin_episode()

    def begin_episode(self) -> None:
        """Exploring starts: a random square, then a random action. They find a change anywhere."""
        self.env.reset()
        self.obs = self.env.agent_position = self.rng.choice(self.solution.states)
        self.steps = 0

    def edit(self, row: int, column: int, tool: str) -> str:
        """Add or remove a wall, or move the goal. Returns the reason, if it cannot be done."""
        if self.grid[row, column] == START:
            return "The start stays where it is. Choose another square."
        if tool == "goal":
            self.grid[self.grid == GOAL] = FLOOR
            self.grid[row, column] = GOAL
        elif self.grid[row, column] == GOAL:
            return 'That is the goal. To move it, choose "Move the goal" and then another square.'
        else:
            self.grid[row, column] = FLOOR if self.grid[row, column] == WALL else WALL
        self.rebuild()
        return ""

    def learn(self, steps: int, epsilon: float = EPSILON, alpha: float = ALPHA) -> None:
        for _ in range(steps):
            self.agent.epsilon, self.agent.alpha = epsilon, alpha
            is_first = self.steps == 0
            action = self.rng.randrange(4) if is_first else self.agent.choose_action(self.obs)
            next_obs, reward, terminated, _, _ = self.env.step(action)
            self.agent.update(self.obs, action, reward, next_obs, terminated)
            self.obs, self.steps = next_obs, self.steps + 1
            if terminated or self.steps == MAX_STEPS:
                self.agent.end_episode()
                self.episodes += 1
                self.begin_episode()

    def routes(self) -> tuple[int | None, int | None]:
        """The steps in the agent's greedy route, and in the shortest. None if it never arrives."""
        env = self.maze()
        obs, _ = env.reset()
        shortest = rl.shortest_route(self.grid, wrap=False)
        for steps in range(1, self.grid.size):
            obs, _, terminated, _, _ = env.step(self.agent.best_action(obs))
            if terminated:
                return steps, shortest
        return None, shortest

    def verdict(self) -> str:
        learned, shortest = self.routes()
        if shortest is None:
            return "The walls cut off the goal. Remove a wall, or move the goal."
        best = "1 step" if shortest == 1 else f"{shortest} steps"
        if learned is None:
            return f"The arrows from S do not reach the goal yet. The shortest route is {best}."
        if learned > shortest:
            return f"The arrows from S reach the goal in {learned} steps. The shortest is {best}."
        return f"The arrows from S follow a shortest route: {best}."

    def state(self) -> str:
        """All that the page shows, as JSON."""
        table = {square: self.agent.values(square) for square in self.solution.states}
        learned, optimum = rl.value_map(self.env, table, self.solution).panels  # one colour scale
        state = {
            "learned": learned.svg,
            "optimum": optimum.svg,
            "grid": self.grid.tolist(),
            "agent": self.obs,
            "episodes": self.episodes,
            "verdict": self.verdict(),
            "cutOff": self.routes()[1] is None,
        }
        return json.dumps(state)

    def film(self) -> str:
        """A film of the agent as it learns, to show while Python loads."""
        return rl.learning_film(self.maze(), self.agent, episodes=60, seed=0).svg
