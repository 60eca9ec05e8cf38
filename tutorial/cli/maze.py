"""Learn a maze with Q-learning, and play the route.

Give a map file, or leave it out for the built-in hard map.
"""

import argparse
import shutil

from ..agents import QLearning
from ..envs import Maze, hard_map, read_map, shortest_route
from ..envs.checks import as_count, count
from ..training import play, record

BUDGET = 5_000_000  # steps: twice what the longest corridor in 41 x 41 cells needs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", help="a map of # wall, . floor, S start and G goal")
    parser.add_argument(
        "--wrap",
        action=argparse.BooleanOptionalAction,
        default=False,
        help="let each edge lead to the opposite edge. Otherwise the edges are walls",
    )
    parser.add_argument(
        "--budget", type=int, default=BUDGET, help=f"steps to learn for, at most ({BUDGET:,})"
    )


def run(args: argparse.Namespace) -> int:
    grid = hard_map if args.file is None else read_map(args.file)
    shortest = shortest_route(grid, args.wrap)
    if shortest is None:  # read_map has found a route, so that route must wrap
        raise ValueError("The only way to the goal is over an edge. Use --wrap, or add a gap.")
    env = Maze(grid, wrap=args.wrap)
    agent = learn(env, as_count("--budget", args.budget))
    if agent is None:
        raise RuntimeError(
            f"This maze is too large to learn within the budget of {count(args.budget, 'step')}. "
            f"Its shortest route is {count(shortest, 'step')}. "
            "Use a smaller maze, or raise --budget."
        )
    route = record(env, agent).observations
    show_route(env, agent, route)
    if any(abs(a[0] - b[0]) + abs(a[1] - b[1]) > 1 for a, b in zip(route, route[1:])):
        print("The route crosses a wrapped edge, out at one side and in at the other.")
    print(f"learned {count(len(route) - 1, 'step')}, shortest {shortest:,}")
    return 0


def learn(env: Maze, budget: int) -> QLearning | None:
    """An agent that knows a shortest route, or None if `budget` steps were too few.

    A maze has no chance in it, so one visit teaches all there is (alpha = 1), and optimism does
    the exploring (epsilon = 0). Ties break the same way each time: with random ties, the one route
    that `best_action` takes across an open room would seldom be walked, and so seldom corrected.
    """
    agent = QLearning(
        env.action_space,
        alpha=1,
        gamma=1,
        epsilon=0,
        initial_value=env.goal_reward,
        random_ties=False,
    )
    while budget > 0:
        hoped_for = agent.value(env.start)  # never less than the best possible return
        (obs, _), earned, terminated = env.reset(), 0.0, False
        while budget > 0 and not terminated:
            action = agent.choose_action(obs)
            next_obs, reward, terminated, _, _ = env.step(action)
            agent.update(obs, action, reward, next_obs, terminated)
            obs, earned, budget = next_obs, earned + reward, budget - 1
        if terminated and earned == hoped_for:  # so this route is the best
            return agent
    return None


def show_route(env: Maze, agent: QLearning, route: list[tuple[int, int]]) -> None:
    """Play the route if the maze fits the screen. Otherwise draw it once, with * on the route."""
    columns, lines = shutil.get_terminal_size()
    if 3 * env.w <= columns and env.h + 2 <= lines:
        play(env, agent, pause=min(0.15, 4 / len(route)))
        return
    rows = [list(row) for row in env.layout]
    for row, column in route[1:-1]:
        rows[row][column] = "*"
    print("\n".join(map("".join, rows)))
