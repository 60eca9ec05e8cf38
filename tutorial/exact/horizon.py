"""The values of episodes that last a fixed number of steps."""

import contextlib

import numpy as np

from ..reading.findings import NotExact
from .improvement import optimal_values
from .model import Model, TooLarge

LONG = 2000  # states. In a smaller world, sweeps are as quick as the equations


def best_route(model: Model, steps: int) -> float | None:
    """The best return with no discount, if the limit of `steps` surely makes no difference.

    With no chance, the best route visits no state twice, so it needs at most a step for each.
    It is then the best plan, unless walking until the time is up would cost less.
    """
    moves = model.transitions
    if LONG < model.size <= steps and (moves.probability == 1).all():
        never_ending = steps * model.reward.take(moves.pair).max(initial=-np.inf)
        with contextlib.suppress(NotExact):
            values = optimal_values(model, gamma=1)
            if all(values[state] >= never_ending for _, state in model.starts):
                return model.at_start(values)
    return None


def backward_induction(
    model: Model, policy: np.ndarray | None, steps: int, gamma: float, most: float = np.inf
) -> np.ndarray:
    """With no steps left, every state is worth 0. Each sweep adds one more step.

    policy: a table `[action, state]` of probabilities, or None to take the best action.
    most: the number of sweeps after which to give up.
    """
    values = np.zeros(model.size)
    for sweep in range(steps):
        if sweep > most:
            raise TooLarge(f"This takes more than {most:,.0f} sweeps.")
        last, q = values, model.look_ahead(values, gamma)
        values = q.max(axis=0) if policy is None else (policy * q).sum(axis=0)
        if values.tobytes() == last.tobytes():  # nothing changed, so nothing ever will
            break
    return values
