"""The exercises of chapter 3: the update, epsilon's decay, and the greedy route."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

import contextlib
from itertools import product

import numpy as np

import rlbyhand as rl

from .exercise import Exercise, Mistake


def q_update(q_value, reward, next_q_values, terminated, alpha, gamma):
    """The new value, after one Q-learning update."""
    future = 0.0 if terminated else max(next_q_values)  # nothing follows the end
    target = reward + gamma * future
    return q_value + alpha * (target - q_value)


def update_cases():
    rows = [0, 0, 0, 0], [20, 40, 0, 0], [-8, -6, -2, -4]
    return product((0.0, 10.0), (-1.0, 1000.0), rows, (False, True), [0.5], [0.9])


def any_update(r):
    row, alpha, gamma = r.numbers(r.randint(2, 5)), r.pick(0.1, 0.25, 1.0), r.pick(0, 0.5, 0.99, 1)
    return r.number(), r.number(), row, r.pick(False, False, True), alpha, gamma


def array_or_list(answer, q, reward, row, *rest):
    """An answer may need an array, as row.max() does, or a list, as row.index(...) does."""
    try:
        return answer(q, reward, np.array(row, dtype=float), *rest)
    except (AttributeError, TypeError, ValueError):
        with contextlib.suppress(Exception):
            return answer(q, reward, row, *rest)
        raise  # the chapter passes an array, so that error is the one to show


Q_UPDATE = Exercise(update_cases(), q_update, [
    Mistake("past_the_end", {"if terminated": "if False"},
        "You look ahead (bootstrap) past the end. When the episode has terminated, no more reward"
        " can come, so the next state's values must not count."),
    Mistake("end_reversed", {"if terminated": "if not terminated"},
        "Your test of terminated is the wrong way round. The future counts while the game goes "
        "on."),
    Mistake("jumps_at_end", {"return q_value": "return reward if terminated else q_value"},
        "At the end of an episode you return the reward itself. That is the target, and the value"
        " still moves only a part of the way to it."),
    Mistake("loses_reward", {"= reward +": "= 0 if terminated else reward +"},
        "At the end of an episode you drop the reward as well as the future. That reward counts."),
    Mistake("skips_the_end", {"return q_value": "return q_value if terminated else q_value"},
        "You change nothing at the end of an episode, so the agent never learns about the goal."),
    Mistake("uses_argmax", {"max(next_q_values)": "np.array(next_q_values).argmax()"},
        "You use argmax (or index), which gives the best action. The target needs its value."),
    Mistake("uses_mean", {"max(next_q_values)": "np.mean(next_q_values)"},
        "You use the mean of the next values. That is what a random action is worth, and "
        "Q-learning expects to play as well as it can."),
    Mistake("uses_sum", {"max(next_q_values)": "sum(next_q_values)"},
        "You add up the next values. The agent takes only one next action: the best."),
    Mistake("uses_first", {"max(next_q_values)": "next_q_values[0]"},
        "You always use the first of the next values. The target needs the best one."),
    Mistake("uses_last", {"max(next_q_values)": "next_q_values[-1]"},
        "You always use the last of the next values. The target needs the best one."),
    Mistake("zero_at_end", {"return q_value": "return 0 if terminated else q_value"},
        "At the end of an episode you return 0. Only the future is 0 there. The reward counts."),
    Mistake("no_reward", {"reward + gamma * future": "reward if terminated else gamma * future"},
        "Your target leaves out the reward, except at the end. It counts on every step."),
    Mistake("weights_reversed", {"+ alpha": "+ (1 - alpha)"},
        "You keep alpha of the old value. Alpha is the part that comes from the target."),
    Mistake("whole_row", {"max(next_q_values)": "next_q_values"},
        "You use all of the next values. The target needs just one of them."),
    Mistake("no_discount", {"gamma * future": "future"},
        "There is no discount: gamma is not used. Later rewards should count for less."),
    Mistake("discounts_all", {"reward + gamma * future": "gamma * (reward + future)"},
        "You multiply the reward by gamma too. That reward comes now, so it counts in full."),
    Mistake("bad_bracket", {"- q_value)": "- gamma * q_value)"},
        "Gamma multiplies the old value too. Check your brackets."),
    Mistake("adds_target", {"target - q_value": "target"},
        "You never subtract the old q_value, so the value would grow without limit. Move by a "
        "part of the gap to the target, not by a part of the target."),
    Mistake("loses_old", {"q_value + alpha * (target - q_value)": "alpha * target"},
        "The old value cancels out, or is not used. Check your brackets: alpha multiplies the "
        "gap."),
    Mistake("swapped", {"alpha, gamma)": "gamma, alpha)"},
        "Alpha and gamma are swapped. Gamma is the discount, and alpha is the step size."),
    Mistake("only_target", {"q_value + alpha * (target - q_value)": "target"},
        "You return the target, and alpha is not used. Move only a part of the way there."),
    Mistake("only_change", {"q_value + alpha": "alpha"},
        "You return how much the value changes. Return the new value itself."),
    Mistake("moves_away", {"+ alpha": "- alpha"},
        "Your value moves away from the target. Check the order of your subtraction."),
], draw=any_update, run=array_or_list)  # fmt: skip


def epsilon_after(episodes, start, end, rate):
    """Epsilon, once this many episodes have ended."""
    return max(end, start * rate**episodes)


def any_decay(r):
    episodes = r.pick(0, 1, 2, 10, 100, 500)
    return episodes, r.pick(1.0, 0.8, 0.3), r.pick(0, 0.1), r.pick(0.9, 0.99, 1)


EPSILON_AFTER = Exercise([(n, 1.0, 0.2, 0.5) for n in range(4)], epsilon_after, [
    Mistake("no_floor", {"max(end,": "max(0,"},
        "Your epsilon falls below end, so in time the agent would stop exploring."),
    Mistake("passes_the_floor", {"max(end, start * rate**episodes)":
        "next((e for n in range(episodes) if (e := start * rate**n) <= end), "
        "start * rate**episodes)"},
        "You test epsilon before you multiply, so the last multiplication takes it below end."),
    Mistake("uses_min", {"max(end": "min(end"},
        "You take the smaller of the two numbers, so epsilon is never above end. It must"
        " never be below end."),
    Mistake("decays_once", {"**episodes": "**1"},
        "You multiply by rate only once. It happens after every episode."),
    Mistake("one_too_few", {"**episodes": "**max(episodes - 1, 0)"},
        "You multiply by rate one time too few. After 1 episode, it has happened once."),
    Mistake("one_too_many", {"**episodes": "**(episodes + 1)"},
        "You multiply by rate one time too many. After 0 episodes, epsilon is still start."),
    Mistake("times_episodes", {"**episodes": "*episodes"},
        "You multiply by the number of episodes. To multiply by rate many times is a power."),
    Mistake("subtracts", {"* rate**episodes": "- rate * episodes"},
        "You subtract rate after each episode. Multiply by it."),
    Mistake("start_in_power", {"start * rate**": "(start * rate)**"},
        "The power applies to start too. Only rate is multiplied in many times."),
    Mistake("decays_the_gap", {"max(end, start *": "(end + (start - end) *"},
        "You shrink the gap between start and end. Shrink epsilon itself, and stop it at end."),
    Mistake("starts_at_one", {"start * rate": "rate"},
        "Your epsilon always begins at 1. It should begin at start."),
], draw=any_decay)  # fmt: skip


def greedy_route(env, q, max_steps):
    """The squares that the greedy policy visits, from the start."""
    obs, _ = env.reset()
    squares = [obs]
    for _ in range(max_steps):
        action = q[obs].index(max(q[obs]))  # where the highest value stands, not the value itself
        obs, _, terminated, _, _ = env.step(action)
        squares.append(obs)
        if terminated:
            break
    return squares


def route_cases():
    left, right = [-7.5, -6.5, -1.5, -2.5], [-5.5, -4.5, 6.5, 8.5]  # rows with that best action
    for max_steps, rows in product((5, 1, 2), [(right, right), (right, left), (left, right)]):
        yield [[1, 2, 0, 3]], dict(zip([(0, 1), (0, 2)], rows)), max_steps
    q = {(0, 0): [0.5, 7.5, 2.5, 1.5], (1, 0): right, (1, 1): right, (1, 2): [9.5, 0.5, 4.5, 2.5]}
    yield from (([[2, 1, 3], [0, 0, 0]], q, max_steps) for max_steps in (3, 4, 20))


def any_table(r):
    squares = (0, 0), (1, 0), (1, 1), (1, 2)
    q = {square: [x + 0.5 for x in r.sample(range(-9, 5), 4)] for square in squares}
    return [[2, 1, 3], [0, 0, 0]], q, r.randint(1, 6)


class NotAnAction(Exception):
    """An error of its own, so that no other slip is taken for this one."""


class Strict(rl.Maze):
    def step(self, action):
        if isinstance(action, float):
            raise NotAnAction(f"{action} is not an action. Use 0, 1, 2 or 3.")
        return super().step(action)


def in_a_maze(answer, maze, q, max_steps):
    env = Strict(maze, wrap=True)
    env.reset()
    env.step(3)  # so that an answer which never resets is caught
    return answer(env, q, max_steps)


GREEDY_ROUTE = Exercise(route_cases(), greedy_route, [
    Mistake("value_as_action", {"q[obs].index(max(q[obs]))": "max(q[obs])"},
        "You pass the highest value to step. It needs the action: where that value is in the row."),
    Mistake("no_reset", {"obs, _ = env.reset()": "obs = env.agent_position"},
        "You never start a new episode, so your route begins where the agent was left."),
    Mistake("lists_actions", {"= [obs]": "= []", "append(obs)": "append(action)"},
        "Your list holds actions. It should hold the squares: the observations."),
    Mistake("start_twice", {"squares.append(obs)": "pass",
        "obs, _, terminated": "squares.append(obs)\n        obs, _, terminated"},
        "You add each square before the step, so the start is there twice. Add it after the step."),
    Mistake("whole_table", {"q[obs].index(max(q[obs]))": "np.argmax(q)"},
        "You look for the best action in the whole table. Look in this square's row, q[obs]."),
    Mistake("no_start", {"squares = [obs]": "squares = []"},
        "Your list leaves out the start. The first square comes from reset."),
    Mistake("no_last_cell", {"return squares": "return squares[:-1]"},
        "Your list leaves out the last square. A route of 2 steps visits 3 squares."),
    Mistake("no_goal", {"squares.append(obs)": "squares += [] if terminated else [obs]"},
        "Your list leaves out the goal. Add the square first, and then test terminated."),
    Mistake("counts_squares", {"range(max_steps)": "range(max_steps - 1)"},
        "You stop one step early. max_steps counts steps, and the start is not a step."),
    Mistake("past_the_goal", {"break": "pass"},
        "You go on after the goal, and look for its row in the table. Stop when the episode ends."),
    Mistake("stale_obs", {"q[obs].index(max(q[obs]))": "np.argmax(q[squares[0]])"},
        "You keep reading the start's row of the table. After a step, use the new observation."),
],
    draw=any_table, run=in_a_maze,
    shows="env is Maze(maze), left in the middle of an episode. The route is:",
)  # fmt: skip
