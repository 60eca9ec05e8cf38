"""Where each action can lead, laid out so that numpy can average over it quickly."""

import numpy as np


class Transitions:
    """The transitions that do not end the episode. Those of one state and action come together.

    Each has a `pair` (its place in a table `[action, state]`, flattened), a `next_state` and a
    `probability`.
    """

    def __init__(
        self, shape: tuple[int, int], pair: np.ndarray, next_state: np.ndarray, p: np.ndarray
    ) -> None:
        self.shape, self.pair, self.next_state, self.probability = shape, pair, next_state, p
        # Layer k is a table of each pair's k-th transition, with probability 0 where it has none.
        # A layer that would be nearly empty is not made: its transitions are left in a list.
        place, size = np.arange(len(pair)), shape[0] * shape[1]
        k = place - np.maximum.accumulate(place * (pair != pair[place - 1]))
        depth = np.count_nonzero(np.bincount(k) > size / 5)
        fits, slot = k < depth, k * size + pair
        self.next_states = np.zeros((depth, *shape), np.intp)
        self.probabilities = np.zeros((depth, *shape))
        self.next_states.put(slot[fits], next_state[fits])
        self.probabilities.put(slot[fits], p[fits])
        self.left = pair[~fits], next_state[~fits], p[~fits]

    def average(self, values: np.ndarray) -> np.ndarray:
        """A table `[action, state]` of the next state's average value. An end counts as 0."""
        ahead = values.take(self.next_states, mode="wrap")  # numpy's quickest mode. Nothing wraps
        table = np.einsum("kas,kas->as", self.probabilities, ahead)  # multiply, and sum over k
        pair, next_state, probability = self.left
        if pair.size:
            table += add_up(self.shape, pair, probability * values[next_state])
        return table


def add_up(shape: tuple[int, int], pair: np.ndarray, amounts: np.ndarray) -> np.ndarray:
    """Add up an amount for each transition into a table `[action, state]`."""
    return np.bincount(pair, amounts, shape[0] * shape[1]).reshape(shape)
