"""The exercises of chapter 10."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from .exercise import Case, Exercise, plain


def episodes() -> Iterator[Case]:
    episode = [("A", 1, 0, "B", False), ("B", 0, 8, "G", True)]
    for steps, gamma in product((episode[1:], episode), (1, 0.5)):
        yield {"q": {state: [0.0, 0.0] for state in "ABG"}, "steps": steps, "gamma": gamma}
    rng = random.Random(10)
    for length, ends, gamma in product(range(1, 7), (True, False), (0.5, 0.9)):
        q = {state: [float(rng.randint(-9, 9)) for _ in range(2)] for state in "ABCG"}
        path = [*rng.choices("ABC", k=length), "G" if ends else "A"]
        steps = [
            (state, rng.randrange(2), rng.randint(-2, 2), ahead, ahead == "G")
            for state, ahead in zip(path, path[1:])
        ]
        yield {"q": q, "steps": steps, "gamma": gamma}


def replay_backwards(q: dict, steps: list, gamma: float) -> dict:
    for state, action, reward, next_state, terminated in reversed(steps):
        q[state][action] = reward + (0 if terminated else gamma * max(q[next_state]))
    return q


def forwards(q: dict, steps: list, gamma: float) -> dict:
    """the steps are replayed first to last, so the news travels back only one step."""
    return replay_backwards(q, steps[::-1], gamma)


def adds_target(q: dict, steps: list, gamma: float) -> dict:
    """the target is added to the old value. With alpha 1, nothing of the old value is left."""
    for state, action, reward, next_state, terminated in reversed(steps):
        q[state][action] += reward + (0 if terminated else gamma * max(q[next_state]))
    return q


def past_the_end(q: dict, steps: list, gamma: float) -> dict:
    """it looks ahead even when the episode has ended. Nothing comes after the end."""
    return replay_backwards(q, [(*step[:4], False) for step in steps], gamma)


def stops_early(q: dict, steps: list, gamma: float) -> dict:
    """only one step is replayed. Is the return inside the loop?"""
    return replay_backwards(q, steps[-1:], gamma)


def undiscounted(q: dict, steps: list, gamma: float) -> dict:
    """gamma is not used. What comes after the reward must be discounted."""
    return replay_backwards(q, steps, 1)


def waits() -> Iterator[Case]:
    yield {"values": [2, 5], "last_tried": [9, 9], "time": 10, "kappa": 0}
    yield {"values": [5, 4], "last_tried": [99, 0], "time": 100, "kappa": 0.5}
    yield {"values": [5, 4], "last_tried": [99, 0], "time": 100, "kappa": 0.1}
    yield {"values": [5, 4.1], "last_tried": [9, 6], "time": 10, "kappa": 1}  # a close race
    rng = random.Random(10)
    for n, kappa, _ in product((2, 3, 4), (0.1, 0.5, 2), range(5)):
        values, last_tried = rng.sample(range(-3, 7), n), rng.sample(range(100), n)
        yield {"values": values, "last_tried": last_tried, "time": 100, "kappa": kappa}


def curious_action(values: list, last_tried: list, time: int, kappa: float) -> int:
    scores = [value + kappa * (time - last) ** 0.5 for value, last in zip(values, last_tried)]
    return scores.index(max(scores))


def kappa_inside(values: list, last_tried: list, time: int, kappa: float) -> int:
    """kappa is inside the square root. Only the wait belongs there."""
    return curious_action(values, last_tried, time, kappa**0.5)


def no_root(values: list, last_tried: list, time: int, kappa: float) -> int:
    """the bonus grows too fast. It needs the square root of the wait."""
    return curious_action(values, [time - (time - last) ** 2 for last in last_tried], time, kappa)


def favours_recent(values: list, last_tried: list, time: int, kappa: float) -> int:
    """the bonus goes to actions tried lately. It should grow with the time since the last try."""
    return curious_action(values, [time - last for last in last_tried], time, kappa)


def no_kappa(values: list, last_tried: list, time: int, kappa: float) -> int:
    """kappa is not used. It sets the size of the bonus."""
    return curious_action(values, last_tried, time, 1)


def gives_score(values: list, last_tried: list, time: int, kappa: float) -> float:
    """this is the highest score. Return the action that has it."""
    return max(value + kappa * (time - last) ** 0.5 for value, last in zip(values, last_tried))


def memories() -> Iterator[Case]:
    seen = [("B", 0, False), ("G", 1, True), ("B", -1, False), ("H", 0, True)]
    yield {"results": seen[:1]}
    yield {"results": seen[:2]}
    yield {"results": [seen[0], seen[1], seen[0], seen[0]]}
    rng = random.Random(10)
    for n in range(3, 20):
        yield {"results": rng.choices(seen, k=n)}


def in_order(answer: Callable, results: list) -> Any:
    """The answer's outcomes, sorted by what happens, since any order is right."""
    outcomes = plain(answer(results))
    if isinstance(outcomes, (list, tuple)) and all(isinstance(x, (list, tuple)) for x in outcomes):
        return sorted(outcomes, key=lambda outcome: [str(part) for part in outcome[1:]])
    return outcomes


def counted_outcomes(results: list) -> list:
    return [(count / len(results), *result) for result, count in Counter(results).items()]


def wrong_total(results: list) -> list:
    """each count is divided by the number of different results. Chances must add up to 1."""
    return [(count / len(set(results)), *result) for result, count in Counter(results).items()]


def raw_counts(results: list) -> list:
    """these are counts. Probabilities must add up to 1."""
    return [(count, *result) for result, count in Counter(results).items()]


def all_equal(results: list) -> list:
    """each different result gets the same chance, however often it was seen."""
    return counted_outcomes(list(set(results)))


def repeats(results: list) -> list:
    """a result that was seen twice is listed twice, so the chances add up to more than 1."""
    return [(results.count(result) / len(results), *result) for result in results]


def unmerged(results: list) -> list:
    """a result that was seen twice is listed twice. Give it one entry, with its whole chance."""
    return [(1 / len(results), *result) for result in results]


def nested(results: list) -> list:
    """each result sits in a tuple of its own. An outcome is one flat tuple of four things."""
    return [(outcome[0], outcome[1:]) for outcome in counted_outcomes(results)]


EXERCISES = {
    "replay_backwards": Exercise(
        episodes, replay_backwards, [forwards, adds_target, past_the_end, stops_early, undiscounted]
    ),
    "curious_action": Exercise(
        waits, curious_action, [kappa_inside, no_root, favours_recent, no_kappa, gives_score]
    ),
    "counted_outcomes": Exercise(
        memories,
        counted_outcomes,
        [wrong_total, raw_counts, all_equal, repeats, unmerged, nested],
        run=in_order,
    ),
}
