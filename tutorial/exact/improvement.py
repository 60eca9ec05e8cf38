"""Improves a policy round by round, until nothing can beat it."""

from collections.abc import Iterator

import numpy as np

from .endings import refuse_idling, require_an_end, towards_an_end
from .equations import policy_values
from .model import Model
from .solution import Solution, rounding


def improve(model: Model, policy: np.ndarray, gamma: float, depth: int) -> Iterator[np.ndarray]:
    """Yield a policy's values, switch it to better actions, and repeat.

    `depth` is how many steps each round looks ahead. The textbook looks one step.
    """
    if gamma == 1:
        require_an_end(model, model.legal, "no episode can ever end")
    while True:
        values = policy_values(model, policy, gamma)
        yield values
        before, best_q = policy, np.full(policy.shape, np.nan)  # nan: the state has not improved
        for _ in range(depth):
            q = model.look_ahead(values, gamma)
            highest = q.max(axis=0)
            better = highest > values + rounding(model, values)
            if not better.any():
                break
            values = np.where(better, highest, values)
            np.copyto(best_q, q, where=better)  # a tie changes nothing, as it could make a loop
        policy = np.where(np.isnan(best_q), policy, model.as_table(best_q.argmax(axis=0)))
        if np.array_equal(policy, before):
            break
        if gamma == 1:  # an improvement gives up on ending only if a loop pays
            require_an_end(model, policy > 0, "a loop pays for ever and the values diverge")
    if gamma == 1:
        refuse_idling(model, values, Solution(model, gamma, values).best)


def optimal_values(model: Model, gamma: float) -> np.ndarray:
    """Policy iteration from a good first guess: head for the nearest end."""
    actions = towards_an_end(model, model.legal)
    actions = np.where(actions >= 0, actions, model.legal.argmax(axis=0))
    *_, values = improve(model, model.as_table(actions), gamma, depth=1000)
    return values
