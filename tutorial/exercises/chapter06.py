"""The exercises of chapter 6: the exact answer."""

import math
from collections.abc import Callable, Iterator
from itertools import product
from statistics import fmean

from .exercise import Case, Exercise

Numbers = list[float]
Rules = dict[str, list[list[tuple[float, str, float, bool]]]]
Values = dict[str, float]

WORLDS: list[Rules] = [
    {"A": [[(1.0, "A", 1, False)]]},
    {"A": [[(1.0, "A", 3, True)]]},
    {"A": [[(1.0, "A", -2, False)], [(1.0, "A", -3, True)]]},
    {"A": [[(1.0, "A", 3, True)], [(0.5, "A", 4, False), (0.5, "A", 0, True)]]},
    {"A": [[(1.0, "B", 1, False)]], "B": [[(1.0, "A", 2, False)]]},
    {
        "A": [[(0.25, "B", 8, False), (0.75, "A", -1, False)], [(1.0, "B", 2, True)]],
        "B": [[(1.0, "A", 0, False)], [(0.1, "B", 5, True), (0.9, "B", -1, False)]],
    },
]


def reward_cases() -> Iterator[Case]:
    lists = [4], [0, 4], [4, 0], [1, 2, 8], [10, 0, 0, 0, 0], [-1, 3, -1, 0.5, -1, 20]
    for rewards, gamma in product(lists, (0.5, 0.9, 0.1)):
        yield {"rewards": rewards, "gamma": gamma}


def episode_cases() -> Iterator[Case]:
    yield from reward_cases()
    yield from ({"rewards": [1, 2, 8], "gamma": gamma} for gamma in (1, 0))


def discounted(rewards: Numbers, gamma: float) -> float:
    return sum(gamma**wait * reward for wait, reward in enumerate(rewards))


def all_returns(rewards: Numbers, gamma: float) -> Numbers:
    return [discounted(rewards[t:], gamma) for t in range(len(rewards))]


def left_backwards(rewards: Numbers, gamma: float) -> Numbers:
    """Your returns are right, but your list runs from the last step to the first."""
    return all_returns(rewards, gamma)[::-1]


def discounts_from_the_start(rewards: Numbers, gamma: float) -> Numbers:
    """You count the waiting from the episode's start. Each return counts it from its own step."""
    return [gamma**t * each for t, each in enumerate(all_returns(rewards, gamma))]


def discounts_the_first_reward(rewards: Numbers, gamma: float) -> Numbers:
    """You discount once too often. A step's own reward counts in full."""
    return [gamma * each for each in all_returns(rewards, gamma)]


def sums_the_past(rewards: Numbers, gamma: float) -> Numbers:
    """You add up the rewards before each step. A return is about what comes after."""
    return all_returns(rewards[::-1], gamma)[::-1]


def loop_value(rewards: Numbers, gamma: float) -> float:
    return discounted(rewards, gamma) / (1 - gamma ** len(rewards))


def one_lap(rewards: Numbers, gamma: float) -> float:
    """You count only one lap. After it the agent is back at the start, which has a value too."""
    return discounted(rewards, gamma)


def lap_of_one_step(rewards: Numbers, gamma: float) -> float:
    """You discount the next lap as if it began one step later. How long does a lap take?"""
    return discounted(rewards, gamma) / (1 - gamma)


def flat_lap(rewards: Numbers, gamma: float) -> float:
    """You discount from lap to lap, but not the rewards inside a lap."""
    return sum(rewards) / (1 - gamma ** len(rewards))


def close_enough(yours: float, expected: float, case: Case) -> bool:
    """Adding up many laps is a right answer too, though it is never quite exact."""
    return math.isclose(yours, expected, rel_tol=1e-4)


def look_ahead(rules: Rules, values: Values, gamma: float) -> dict[str, Numbers]:
    """What each action is worth, by state."""
    return {
        state: [
            sum(p * (reward + (0 if end else gamma * values[to])) for p, to, reward, end in action)
            for action in actions
        ]
        for state, actions in rules.items()
    }


def endless(rules: Rules) -> Rules:
    """The rules as they look to code that ignores `terminated`."""
    return {s: [[(p, to, r, False) for p, to, r, _ in a] for a in rules[s]] for s in rules}


def gap_cases() -> Iterator[Case]:
    for rules, values, gamma in product(WORLDS, ([0, 0], [10, 4], [4, -6]), (1, 0.5)):
        yield {"rules": rules, "values": dict(zip(rules, values)), "gamma": gamma}


def bellman_gap(rules: Rules, values: Values, gamma: float) -> float:
    return max(abs(max(q) - values[s]) for s, q in look_ahead(rules, values, gamma).items())


def signed_gap(rules: Rules, values: Values, gamma: float) -> float:
    """Your gap can be negative. A value that is too high is as wrong as one that is too low."""
    return max(max(q) - values[s] for s, q in look_ahead(rules, values, gamma).items())


def other_signed_gap(rules: Rules, values: Values, gamma: float) -> float:
    """Your gap can be negative. A value that is too low is as wrong as one that is too high."""
    return max(values[s] - max(q) for s, q in look_ahead(rules, values, gamma).items())


def gap_from_zero(rules: Rules, values: Values, gamma: float) -> float:
    """Your search for the best action begins at 0, but every look-ahead may be negative."""
    return max(abs(max(0, *q) - values[s]) for s, q in look_ahead(rules, values, gamma).items())


def gap_past_the_end(rules: Rules, values: Values, gamma: float) -> float:
    """You add the next state's value even when the outcome ends the episode."""
    return bellman_gap(endless(rules), values, gamma)


def gap_with_no_discount(rules: Rules, values: Values, gamma: float) -> float:
    """You do not discount the next state's value."""
    return bellman_gap(rules, values, 1)


def gap_of_every_action(rules: Rules, values: Values, gamma: float) -> float:
    """You measure the distance to every action. Only a state's best action should match it."""
    return max(abs(q - values[s]) for s, qs in look_ahead(rules, values, gamma).items() for q in qs)


def clock_cases() -> Iterator[Case]:
    for steps, rules in product((1, 2, 3, 6, 0), WORLDS):
        yield {"rules": rules, "steps": steps}


def steps_left_values(rules: Rules, steps: int, best: Callable = max) -> Values:
    values = dict.fromkeys(rules, 0.0)
    for _ in range(steps):
        values = {state: best(q) for state, q in look_ahead(rules, values, 1).items()}
    return values


def sweeps_in_place(rules: Rules, steps: int) -> Values:
    """You change the values in the middle of a sweep, so later states count too many steps."""
    values = dict.fromkeys(rules, 0.0)
    for _, state in product(range(steps), rules):
        values[state] = max(look_ahead(rules, values, 1)[state])
    return values


def averages_the_actions(rules: Rules, steps: int) -> Values:
    """You average over the actions. That evaluates the random policy, not the best one."""
    return steps_left_values(rules, steps, fmean)


def never_below_zero(rules: Rules, steps: int) -> Values:
    """Your search for the best action begins at 0, but every action may be worth less."""
    return steps_left_values(rules, steps, lambda q: max(0, *q))


def plays_past_the_end(rules: Rules, steps: int) -> Values:
    """You go on collecting rewards after an outcome that ends the episode."""
    return steps_left_values(endless(rules), steps)


EXERCISES = {
    "all_returns": Exercise(
        episode_cases,
        all_returns,
        [left_backwards, discounts_from_the_start, discounts_the_first_reward, sums_the_past],
    ),
    "loop_value": Exercise(
        reward_cases, loop_value, [one_lap, lap_of_one_step, flat_lap], accept=close_enough
    ),
    "bellman_gap": Exercise(
        gap_cases,
        bellman_gap,
        [
            signed_gap,
            other_signed_gap,
            gap_from_zero,
            gap_past_the_end,
            gap_with_no_discount,
            gap_of_every_action,
        ],
    ),
    "steps_left_values": Exercise(
        clock_cases,
        steps_left_values,
        [sweeps_in_place, averages_the_actions, never_below_zero, plays_past_the_end],
    ),
}
