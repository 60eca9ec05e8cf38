"""The exercises of chapter 3: the update, epsilon's decay, and the greedy route."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from ..envs import Maze
from ..envs.core import Step
from ..envs.grid import Cell
from .exercise import Case, Exercise


def update_cases() -> Iterator[Case]:
    settings = [(0.5, 0.9), (0.1, 0.99), (1.0, 0.5), (0.25, 0.0), (0.3, 1.0)]
    rows = [[0, 0, 0, 0], [20, 40, 0, 0], [-8, -6, -2, -4], [7.5, -30], [1, 2, 3, 3, 9]]
    for (alpha, gamma), row, old, reward, terminated in product(
        settings, rows, (0.0, 10.0, -2.5), (-1.0, 1000.0), (False, True)
    ):
        case = {"q_value": old, "reward": reward, "next_q_values": row}
        yield {**case, "terminated": terminated, "alpha": alpha, "gamma": gamma}


def array_or_list(answer: Callable, q: float, reward: float, row: list, *rest: Any) -> Any:
    """An answer may need an array, as row.max() does, or a list, as row.index(...) does."""
    try:
        return answer(q, reward, np.array(row, dtype=float), *rest)
    except (AttributeError, TypeError, ValueError):
        return answer(q, reward, row, *rest)


def q_update(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    target = reward if end else reward + gamma * max(row)
    return q + alpha * (target - q)


def past_the_end(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """You look ahead (bootstrap) past the end. When the episode has terminated, no more reward
    can come, so the next state's values must not count."""
    return q_update(q, reward, row, False, alpha, gamma)


def end_reversed(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """Your test of terminated is the wrong way round. The future counts while the game goes on."""
    return q_update(q, reward, row, not end, alpha, gamma)


def jumps_at_end(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """At the end of an episode you return the reward itself. That is the target, and the value
    still moves only a part of the way to it."""
    return q_update(q, reward, row, end, 1 if end else alpha, gamma)


def loses_reward(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """At the end of an episode you drop the reward as well as the future. That reward counts."""
    return q_update(q, 0 if end else reward, row, end, alpha, gamma)


def skips_the_end(
    q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float
) -> float:
    """You change nothing at the end of an episode, so the agent never learns about the goal."""
    return q if end else q_update(q, reward, row, end, alpha, gamma)


def uses_argmax(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """You use argmax (or index), which gives the best action. The target needs its value."""
    return q_update(q, reward, [np.argmax(row)], end, alpha, gamma)


def uses_mean(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """You use the mean of the next values. That is what a random action is worth, and Q-learning
    expects to play as well as it can."""
    return q_update(q, reward, [np.mean(row)], end, alpha, gamma)


def whole_row(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> Any:
    """You use all of the next values. The target needs just one of them."""
    return q + alpha * ((reward if end else reward + gamma * row) - q)


def no_discount(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """There is no discount: gamma is not used. Later rewards should count for less."""
    return q_update(q, reward, row, end, alpha, 1)


def discounts_all(
    q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float
) -> float:
    """You multiply the reward by gamma too. That reward comes now, so it counts in full."""
    return q_update(q, gamma * reward, row, end, alpha, gamma)


def bad_bracket(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """Gamma multiplies the old value too. Check your brackets."""
    return q + q_update(gamma * q, reward, row, end, alpha, gamma) - gamma * q


def adds_target(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """You never subtract the old q_value, so the value would grow without limit. Move by a part
    of the gap to the target, not by a part of the target."""
    return q + q_update(0, reward, row, end, alpha, gamma)


def loses_old(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """The old value cancels out, or is not used. Check your brackets: alpha multiplies the gap."""
    return q_update(0, reward, row, end, alpha, gamma)


def swapped(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """Alpha and gamma are swapped. Gamma is the discount, and alpha is the step size."""
    return q_update(q, reward, row, end, gamma, alpha)


def only_target(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """You return the target, and alpha is not used. Move only a part of the way there."""
    return q_update(q, reward, row, end, 1, gamma)


def only_change(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """You return how much the value changes. Return the new value itself."""
    return q_update(q, reward, row, end, alpha, gamma) - q


def moves_away(q: float, reward: float, row: Any, end: bool, alpha: float, gamma: float) -> float:
    """Your value moves away from the target. Check the order of your subtraction."""
    return q_update(q, reward, row, end, -alpha, gamma)


def decay_cases() -> Iterator[Case]:
    schedules = [(1.0, 0.2, 0.5), (0.8, 0.1, 0.9), (1.0, 0.05, 0.99), (0.3, 0.0, 1.0)]
    for (start, end, rate), episodes in product(schedules, (0, 1, 2, 3, 10, 100, 500)):
        yield {"episodes": episodes, "start": start, "end": end, "rate": rate}


def epsilon_after(episodes: int, start: float, end: float, rate: float) -> float:
    return max(end, start * rate**episodes)


def no_floor(episodes: int, start: float, end: float, rate: float) -> float:
    """Your epsilon falls below end, so in time the agent would stop exploring."""
    return start * rate**episodes


def uses_min(episodes: int, start: float, end: float, rate: float) -> float:
    """You take the smaller of the two numbers, which makes end a ceiling. It is a floor."""
    return min(end, start * rate**episodes)


def decays_once(episodes: int, start: float, end: float, rate: float) -> float:
    """You multiply by rate only once. It happens after every episode."""
    return epsilon_after(1, start, end, rate)


def one_too_few(episodes: int, start: float, end: float, rate: float) -> float:
    """You multiply by rate one time too few. After 1 episode, it has happened once."""
    return epsilon_after(max(episodes - 1, 0), start, end, rate)


def times_episodes(episodes: int, start: float, end: float, rate: float) -> float:
    """You multiply by the number of episodes. To multiply by rate many times is a power."""
    return max(end, start * rate * episodes)


def starts_at_one(episodes: int, start: float, end: float, rate: float) -> float:
    """Your epsilon always begins at 1. It should begin at start."""
    return epsilon_after(episodes, 1, end, rate)


def route_cases() -> Iterator[Case]:
    left, right = [-7.5, -6.5, -1.5, -2.5], [-5.5, -4.5, 6.5, 8.5]  # rows with that best action
    for max_steps, rows in product((5, 1, 2), [(right, right), (right, left), (left, right)]):
        yield {
            "maze": [[1, 2, 0, 3]],
            "q": dict(zip([(0, 1), (0, 2)], rows)),
            "max_steps": max_steps,
        }
    q = {(0, 0): [0.5, 7.5, 2.5, 1.5], (1, 0): right, (1, 1): right, (1, 2): [9.5, 0.5, 4.5, 2.5]}
    for max_steps in (3, 4, 20):
        yield {"maze": [[2, 1, 3], [0, 0, 0]], "q": q, "max_steps": max_steps}


class NotAnAction(Exception):
    """An error of its own, so that no other slip is taken for this one."""


class Strict(Maze):
    def step(self, action: Any) -> Step:
        if isinstance(action, float):
            raise NotAnAction(f"{action} is not an action. Use 0, 1, 2 or 3.")
        return super().step(action)


def in_a_maze(answer: Callable, maze: list, q: dict, max_steps: int) -> Any:
    env = Strict(maze)
    env.reset()
    env.step(3)  # so that an answer which never resets is caught
    return answer(env, q, max_steps)


def greedy_route(env: Maze, q: dict, max_steps: int, pick: Callable = np.argmax) -> list[Cell]:
    cells = [env.reset()[0]]
    while len(cells) <= max_steps and not env.ended:
        cells.append(env.step(pick(q[cells[-1]]))[0])
    return cells


def value_as_action(env: Maze, q: dict, max_steps: int) -> list[Cell]:
    """You pass the highest value to step. It needs the action: where that value is in the row."""
    return greedy_route(env, q, max_steps, pick=max)


def no_start(env: Maze, q: dict, max_steps: int) -> list[Cell]:
    """Your list leaves out the start. The first cell comes from reset."""
    return greedy_route(env, q, max_steps)[1:]


def no_last_cell(env: Maze, q: dict, max_steps: int) -> list[Cell]:
    """Your list leaves out the last cell. A route of 2 steps visits 3 cells."""
    return greedy_route(env, q, max_steps)[:-1]


def no_goal(env: Maze, q: dict, max_steps: int) -> list[Cell]:
    """You leave the loop before you add the goal to your list."""
    cells = greedy_route(env, q, max_steps)
    return cells[:-1] if env.ended else cells


def counts_cells(env: Maze, q: dict, max_steps: int) -> list[Cell]:
    """You stop one step early. max_steps counts steps, and the start is not a step."""
    return greedy_route(env, q, max_steps - 1)


def past_the_goal(env: Maze, q: dict, max_steps: int) -> Any:
    """You go on after the goal, and look for its row in the table. Stop when the episode ends."""
    cells = greedy_route(env, q, max_steps)
    return q[cells[-1]] if len(cells) <= max_steps else cells


def stale_obs(env: Maze, q: dict, max_steps: int) -> list[Cell]:
    """You keep reading the start's row of the table. After a step, use the new observation."""
    return greedy_route(env, dict.fromkeys(q, q[env.start]), max_steps)


# fmt: off
EXERCISES = {
    "q_update": Exercise(update_cases, q_update, [
        past_the_end, end_reversed, jumps_at_end, loses_reward, skips_the_end, uses_argmax,
        uses_mean, whole_row, no_discount, discounts_all, bad_bracket, adds_target, loses_old,
        swapped, only_target, only_change, moves_away,
    ], run=array_or_list),
    "epsilon_after": Exercise(decay_cases, epsilon_after, [
        no_floor, uses_min, decays_once, one_too_few, times_episodes, starts_at_one,
    ]),
    "greedy_route": Exercise(route_cases, greedy_route, [
        value_as_action, no_start, no_last_cell, no_goal, counts_cells, past_the_goal, stale_obs,
    ], run=in_a_maze, shows="env is Maze(maze), left in the middle of an episode. The route is:"),
}
# fmt: on
