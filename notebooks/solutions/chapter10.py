"""Solutions to the exercises of chapter 10, Planning."""

from collections import Counter
from math import sqrt

Table = dict[str, list[float]]
Step = tuple[str, int, float, str, bool]  # state, action, reward, next state, terminated
Result = tuple[str, float, bool]  # next state, reward, terminated


def replay_backwards(q: Table, steps: list[Step], gamma: float) -> Table:
    """Replay the steps from last to first, with alpha 1, and return the table."""
    for state, action, reward, next_state, terminated in reversed(steps):
        future = 0 if terminated else max(q[next_state])  # the last update has just refreshed it
        q[state][action] = reward + gamma * future
    return q


def curious_action(values: list[float], last_tried: list[int], time: int, kappa: float) -> int:
    """The action with the highest value plus bonus."""
    scores = [value + kappa * sqrt(time - last) for value, last in zip(values, last_tried)]
    return scores.index(max(scores))


def counted_outcomes(results: list[Result]) -> list[tuple[float, str, float, bool]]:
    """One (probability, next_state, reward, terminated) for each different result."""
    counts = Counter(results)  # whole results: one next state may come with different rewards
    return [(count / len(results), *result) for result, count in counts.items()]
