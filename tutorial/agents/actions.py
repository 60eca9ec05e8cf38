"""Counting actions, listing the legal ones, and choosing between them by their values."""

import math
import random
from typing import Any

from ..contracts import LegalActions, Obs


def count_actions(space: Any) -> int:
    """How many actions there are in a Discrete space, or in a list of the numbers 0, 1, 2, ..."""
    if isinstance(space, (list, tuple, range)) and space and list(space) == [*range(len(space))]:
        return len(space)
    is_discrete = hasattr(space, "n") and not hasattr(space, "step")
    if is_discrete and getattr(space, "shape", ()) == () and getattr(space, "start", 0) == 0:
        return int(space.n)
    raise TypeError(f"Expected env.action_space: a Discrete or a list, from 0. Got {space!r}.")


def legal_at(obs: Obs, legal_actions: LegalActions, action_n: int) -> list[int]:
    """What `legal_actions` lists, as ints in order. A terminal state may list none."""
    listed = list(legal_actions(obs))
    if len(legal := set(listed).intersection(range(action_n))) < len(listed):
        cure = f"List actions from 0 to {action_n - 1}, once each. For a mask, use np.flatnonzero."
        raise ValueError(f"legal_actions({obs}) gave {listed}. {cure}")
    return sorted(map(int, legal))


def argmax(row: list[float], rng: random.Random | None = None) -> int:
    """Where the highest value stands. A tie goes to the first, or is broken at random by `rng`."""
    best = max(row)
    if row.count(best) > 1 and rng:
        return rng.choice([action for action, value in enumerate(row) if value == best])
    return row.index(best)


def epsilon_greedy(row: list[float], epsilon: float, random_ties: bool = True) -> list[float]:
    """The legal actions share a probability of epsilon, and the best ones share the rest."""
    best, explore = max(row), epsilon / (len(row) - row.count(-math.inf))
    ties = {a for a, value in enumerate(row) if value == best} if random_ties else {argmax(row)}
    exploit = (1 - epsilon) / len(ties)
    return [explore * (value > -math.inf) + exploit * (a in ties) for a, value in enumerate(row)]
