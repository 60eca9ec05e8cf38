"""The exercises of chapter 8."""

import random
from collections.abc import Iterator
from itertools import pairwise, product

from .exercise import Case, Exercise


def walks() -> Iterator[Case]:
    for steps, action_n, epsilon in product((1, 2, 10, 0), (4, 2, 5), (0.4, 0.1, 1.0, 0.0)):
        yield {"epsilon": epsilon, "action_n": action_n, "steps": steps}


def fall_chance(epsilon: float, action_n: int, steps: int) -> float:
    return 1 - (1 - epsilon / action_n) ** steps


def always_falls(epsilon: float, action_n: int, steps: int) -> float:
    """every random action counts as a fall. Only one of the actions leads over the edge."""
    return fall_chance(epsilon, 1, steps)


def never_the_best(epsilon: float, action_n: int, steps: int) -> float:
    """the best action is left out of the random choice. An explorer picks from all of them."""
    return fall_chance(epsilon, action_n - 1, steps)


def adds_chances(epsilon: float, action_n: int, steps: int) -> float:
    """the steps' chances are added, so a long walk could pass 1. Think of never falling."""
    return steps * epsilon / action_n


def stays_safe(epsilon: float, action_n: int, steps: int) -> float:
    """this is the chance of getting across safely, the opposite of what is asked."""
    return 1 - fall_chance(epsilon, action_n, steps)


def falls_each_time(epsilon: float, action_n: int, steps: int) -> float:
    """this is the chance of falling at every step. One fall is enough."""
    return (epsilon / action_n) ** steps


def episodes() -> Iterator[Case]:
    q = {"A": [1, 2], "B": [-8, 4]}
    yield {"q": q, "episode": [("A", 0, -1)], "gamma": 1}
    for gamma in (1, 0.5):
        yield {"q": q, "episode": [("A", 1, -1), ("B", 0, 10)], "gamma": gamma}
    yield {"q": q, "episode": [("A", 0, -1), ("B", 1, -1), ("A", 0, -1)], "gamma": 1}  # a repeat
    rng = random.Random(8)
    for length, gamma in product(range(2, 8), (1, 0.9, 0.5)):
        q = {state: rng.sample(range(-9, 10), 3) for state in "ABC"}
        episode = [(rng.choice("ABC"), rng.randrange(3), rng.randint(-5, 5)) for _ in range(length)]
        yield {"q": q, "episode": episode, "gamma": gamma}


def sarsa_targets(q: dict, episode: list, gamma: float) -> list:
    futures = [q[state][action] for state, action, _ in episode[1:]] + [0]
    return [reward + gamma * future for (_, _, reward), future in zip(episode, futures)]


def best_next(q: dict, episode: list, gamma: float) -> list:
    """these are Q-learning's targets. Sarsa looks at the action that was really taken next."""
    return sarsa_targets({s: [max(row)] * len(row) for s, row in q.items()}, episode, gamma)


def same_action(q: dict, episode: list, gamma: float) -> list:
    """the next state is looked up with this step's action. The next step has its own."""
    return [r + gamma * q[s][a] for (_, a, r), (s, _, _) in pairwise(episode)] + [episode[-1][2]]


def same_step(q: dict, episode: list, gamma: float) -> list:
    """each target uses the value of its own step. A target looks one step ahead."""
    return [r + gamma * q[s][a] for s, a, r in episode[:-1]] + [episode[-1][2]]


def drops_last(q: dict, episode: list, gamma: float) -> list:
    """the last step has no target. Nothing follows it, but it still has a reward."""
    return sarsa_targets(q, episode, gamma)[:-1]


def past_the_end(q: dict, episode: list, gamma: float) -> list:
    """the last step looks for a step after it, and there is none. It needs its own rule."""
    raise IndexError


def undiscounted(q: dict, episode: list, gamma: float) -> list:
    """gamma is not used. What comes after the reward must be discounted."""
    return sarsa_targets(q, episode, 1)


def rows() -> Iterator[Case]:
    tables = [0, 10], [-10, -100, -14, -12], [5, 5], [4, 1, 4], [2.5, -1, 0, 7, 3], [0, -3, 0, 0]
    for values, epsilon in product(tables, (0.2, 0.1, 0.5, 1.0, 0.0)):
        yield {"values": values, "epsilon": epsilon}


def exploring_value(values: list, epsilon: float) -> float:
    return (1 - epsilon) * max(values) + epsilon * sum(values) / len(values)


def never_explores(values: list, epsilon: float) -> float:
    """this is the best value, as in Q-learning. The agent sometimes takes other actions."""
    return max(values)


def always_four(values: list, epsilon: float) -> float:
    """epsilon is shared among four actions, as on the cliff. Here their number varies."""
    return (1 - epsilon) * max(values) + epsilon * sum(values) / 4


def swapped(values: list, epsilon: float) -> float:
    """epsilon is used as the chance of being greedy. It is the chance of exploring."""
    return exploring_value(values, 1 - epsilon)


def only_others(values: list, epsilon: float) -> float:
    """exploring leaves out the best action. A random pick can land on that one too."""
    return (1 - epsilon) * max(values) + epsilon * (sum(values) - max(values)) / (len(values) - 1)


def loses_a_share(values: list, epsilon: float) -> float:
    """the chances add up to less than 1. The best action can also be picked at random."""
    return exploring_value(values, epsilon) - epsilon * max(values) / len(values)


def ties_twice(values: list, epsilon: float) -> float:
    """with a tie, the chances add up to more than 1. Tied actions share the greedy chance."""
    extra = values.count(max(values)) - 1
    return exploring_value(values, epsilon) + extra * (1 - epsilon) * max(values)


EXERCISES = {
    "fall_chance": Exercise(
        walks,
        fall_chance,
        [always_falls, never_the_best, adds_chances, stays_safe, falls_each_time],
    ),
    "sarsa_targets": Exercise(
        episodes,
        sarsa_targets,
        [best_next, same_action, same_step, drops_last, past_the_end, undiscounted],
    ),
    "exploring_value": Exercise(
        rows,
        exploring_value,
        [never_explores, always_four, swapped, only_others, loses_a_share, ties_twice],
    ),
}
