"""A row sets one of our figures beside a reference, and says how close the two must be."""

from typing import NamedTuple

import numpy as np

import rlbyhand as rl

ERRORS = 4  # standard errors allowed: chance goes beyond that once in 16,000 times


class Row(NamedTuple):
    what: str
    source: str  # exact, book, plot or run
    reference: str
    ours: str
    allowed: str
    agrees: bool


def exact(what, reference, ours):
    """`reference` is text, so that it shows how many digits must match."""
    rounded = f"{ours:.{len(reference.partition('.')[2])}f}"
    return Row(what, "exact", reference, rounded, "last digit", rounded == reference)


def sampled(what, source, reference, samples, rough=0.0):
    """`reference` is a number or a range. `rough` is how roughly it was read or stated."""
    ends = np.atleast_1d(reference)
    mean, error = np.mean(samples), np.std(samples, ddof=1) / len(samples) ** 0.5
    allowed = ERRORS * error + rough
    agrees = bool(ends.min() - allowed <= mean <= ends.max() + allowed)
    ours = f"{mean:.4g} (s.e. {error:.2g}, n = {len(samples):,})"
    return Row(what, source, " to ".join(f"{x:g}" for x in ends), ours, f"{allowed:.2g}", agrees)


def at_random(obs):
    return [0.25] * 4


class CountingSteps(rl.Wrapper):
    """Each step pays 1, so a return is a number of steps."""

    def outcomes(self, obs, action):
        return [(p, after, 1, end) for p, after, _, end in self.env.outcomes(obs, action)]


class Exploring(rl.Wrapper):
    """The world itself swaps one action in ten for a random one, as epsilon = 0.1 would."""

    def outcomes(self, obs, action):
        return [
            ((0.025 + 0.9 * (taken == action)) * p, *rest)
            for taken in range(4)
            for p, *rest in self.env.outcomes(obs, taken)
        ]
