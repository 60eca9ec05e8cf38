"""The exercises of chapter 7: learning values from experience."""

from collections.abc import Callable, Iterator
from itertools import product
from statistics import fmean

from .chapter06 import all_returns, discounted
from .exercise import Case, Exercise

Steps = list[tuple[str, float, str, bool]]  # state, reward, next_state, terminated
Values = dict[str, float]

VALUES = {"A": 10, "B": 20, "C": 30}
FINISHED: list[Steps] = [
    [("A", 1, "C", True)],
    [("A", 1, "B", False), ("B", 6, "C", True)],
    [("A", 2, "B", False), ("B", 4, "A", False), ("A", 8, "C", True)],
    [("B", -1, "B", False), ("B", 0, "A", False), ("A", 3, "B", False), ("B", -5, "C", True)],
]
EPISODES = sorted(FINISHED + [steps[:-1] for steps in FINISHED[1:]], key=len)  # some are cut off


def endless(steps: Steps) -> Steps:
    """The steps as they look to code that ignores `terminated`."""
    return [(state, reward, next_state, False) for state, reward, next_state, _ in steps]


def error_cases() -> Iterator[Case]:
    for steps, gamma in product(EPISODES, (1, 0.5, 0.9)):
        yield {"steps": steps, "values": VALUES, "gamma": gamma}


def td_errors(steps: Steps, values: Values, gamma: float) -> list[float]:
    return [n_step_target([step], values, 1, gamma) - values[step[0]] for step in steps]


def errors_past_the_end(steps: Steps, values: Values, gamma: float) -> list[float]:
    """You bootstrap past the end. Nothing follows a terminated step, whatever the table says."""
    return td_errors(endless(steps), values, gamma)


def only_the_targets(steps: Steps, values: Values, gamma: float) -> list[float]:
    """These are the targets. An error says how far a target is from the state's value."""
    return [n_step_target([step], values, 1, gamma) for step in steps]


def bare_last_reward(steps: Steps, values: Values, gamma: float) -> list[float]:
    """On a terminated step you give just the reward. That is its target, not yet its error."""
    errors = td_errors(steps, values, gamma)
    return [reward if end else error for (_, reward, _, end), error in zip(steps, errors)]


def errors_reversed(steps: Steps, values: Values, gamma: float) -> list[float]:
    """Your sign is reversed. A step that goes better than expected has a positive error."""
    return [-error for error in td_errors(steps, values, gamma)]


def errors_with_no_discount(steps: Steps, values: Values, gamma: float) -> list[float]:
    """You do not discount the next state's value."""
    return td_errors(steps, values, 1)


def visit_cases() -> Iterator[Case]:
    batches = [[steps] for steps in FINISHED] + [FINISHED[:2], FINISHED[1:3], FINISHED[1:]]
    for episodes, gamma in product(batches, (1, 0.5, 0.9)):
        yield {"episodes": episodes, "gamma": gamma}


def averages(episodes: list[Steps], gamma: float, visits: slice, mean: Callable = fmean) -> Values:
    """The mean return of each state, from the chosen visits to it in each episode."""
    found: dict[str, list[float]] = {}
    for steps in episodes:
        returns = all_returns([reward for _, reward, _, _ in steps], gamma)
        for state in dict.fromkeys(step[0] for step in steps):
            here = [each for step, each in zip(steps, returns) if step[0] == state]
            found.setdefault(state, []).extend(here[visits])
    return {state: mean(returns) for state, returns in found.items()}


def first_visit_values(episodes: list[Steps], gamma: float) -> Values:
    return averages(episodes, gamma, slice(1))


def every_visit(episodes: list[Steps], gamma: float) -> Values:
    """You count every visit to a state. Take only one return for it from each episode."""
    return averages(episodes, gamma, slice(None))


def last_visit(episodes: list[Steps], gamma: float) -> Values:
    """You use each state's last visit. Going backwards, the first one you meet is the last."""
    return averages(episodes, gamma, slice(-1, None))


def over_all_episodes(episodes: list[Steps], gamma: float) -> Values:
    """You divide by the number of episodes, even those that never visit the state."""
    return averages(episodes, gamma, slice(1), lambda returns: sum(returns) / len(episodes))


def target_cases() -> Iterator[Case]:
    for steps, n, gamma in product(EPISODES, (1, 2, 3, 5), (1, 0.5)):
        yield {"steps": steps, "values": VALUES, "n": n, "gamma": gamma}


def parts(steps: Steps, values: Values, n: int, gamma: float) -> tuple[float, float]:
    """The discounted sum of up to n rewards, and the guess after them, not yet discounted."""
    _, rewards, next_states, ends = zip(*steps[:n])
    return discounted(list(rewards), gamma), 0 if ends[-1] else values[next_states[-1]]


def n_step_target(steps: Steps, values: Values, n: int, gamma: float) -> float:
    real, guess = parts(steps, values, n, gamma)
    return real + gamma ** len(steps[:n]) * guess


def target_past_the_end(steps: Steps, values: Values, n: int, gamma: float) -> float:
    """You add a guess after the episode has ended, when nothing more can come."""
    return n_step_target(endless(steps), values, n, gamma)


def guess_discounted_once(steps: Steps, values: Values, n: int, gamma: float) -> float:
    """You discount the guess once, as in one-step TD. How many steps away is it?"""
    real, guess = parts(steps, values, n, gamma)
    return real + gamma * guess


def guess_always_n_away(steps: Steps, values: Values, n: int, gamma: float) -> float:
    """You discount the guess for n steps, even when there were fewer."""
    real, guess = parts(steps, values, n, gamma)
    return real + gamma**n * guess


def guess_a_step_early(steps: Steps, values: Values, n: int, gamma: float) -> float:
    """You discount the guess as much as the last reward, but it comes one step later."""
    real, guess = parts(steps, values, n, gamma)
    return real + gamma ** (len(steps[:n]) - 1) * guess


def asks_the_last_step(steps: Steps, values: Values, n: int, gamma: float) -> float:
    """You ask whether the whole episode terminates. Ask it of the last step that you used."""
    return (no_guess if steps[-1][3] else n_step_target)(steps, values, n, gamma)


def no_guess(steps: Steps, values: Values, n: int, gamma: float) -> float:
    """You stop after the real rewards, as if the episode always ended there."""
    return parts(steps, values, n, gamma)[0]


EXERCISES = {
    "td_errors": Exercise(
        error_cases,
        td_errors,
        [
            errors_past_the_end,
            only_the_targets,
            bare_last_reward,
            errors_reversed,
            errors_with_no_discount,
        ],
    ),
    "first_visit_values": Exercise(
        visit_cases, first_visit_values, [every_visit, last_visit, over_all_episodes]
    ),
    "n_step_target": Exercise(
        target_cases,
        n_step_target,
        [
            target_past_the_end,
            guess_discounted_once,
            guess_always_n_away,
            guess_a_step_early,
            asks_the_last_step,
            no_guess,
        ],
    ),
}
