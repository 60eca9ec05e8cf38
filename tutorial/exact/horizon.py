"""The values of episodes that last a fixed number of steps."""

import numpy as np

from .model import Model, TooLarge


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
