"""Whether episodes end. With gamma = 1 a return is a plain sum, so it exists only if they do."""

import numpy as np

from ..agents.table import as_state
from ..reading.findings import NotExact
from .model import Model


def towards_an_end(model: Model, allowed: np.ndarray) -> np.ndarray:
    """For each state, an allowed action that can lead closer to an end. -1 if there is none."""
    arrivals: list[list[int]] = [[] for _ in range(model.size)]
    moves = model.transitions
    used = allowed.take(moves.pair)
    for pair, state in zip(moves.pair[used].tolist(), moves.next_state[used].tolist()):
        arrivals[state].append(pair)
    actions = [-1] * model.size
    queue = np.flatnonzero(allowed & (model.ending > 0)).tolist()
    for pair in queue:  # search backwards from the ends. The queue grows as we go
        action, state = divmod(pair, model.size)
        if actions[state] < 0:
            actions[state] = action
            queue += arrivals[state]
    return np.array(actions)


def require_an_end(model: Model, allowed: np.ndarray, problem: str) -> None:
    """Raise an error if there is a state from which the allowed actions never reach an end."""
    refuse(model, towards_an_end(model, allowed) < 0, problem)


def refuse_idling(model: Model, values: np.ndarray, best: np.ndarray) -> None:
    """Raise an error if circling for ever at no cost would beat ending at a loss."""
    circling = best & (model.ending == 0) & (values < -1e-9)
    while (circling & (model.reward >= 0)).any():  # a circle of pure costs is never free
        leaves = model.transitions.average(1.0 - circling.any(axis=0)) > 0
        if not (circling & leaves).any():
            refuse(model, circling.any(axis=0), "the best plan never ends")
        circling &= ~leaves


def refuse(model: Model, states: np.ndarray, problem: str) -> None:
    if states.any():
        raise NotExact(
            f"From state {as_state(model.observations[states.argmax()])} {problem}, so with "
            "gamma = 1 its value is not defined. Use a gamma below 1, or add up a fixed number of "
            "steps with steps=... in expected_return or best_return."
        )
