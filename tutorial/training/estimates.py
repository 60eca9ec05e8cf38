"""A mean over independent runs, and how far it can be trusted."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..envs.checks import count


class Estimate(NamedTuple):
    """A mean, and the two ends of its 95% interval. Each is a number, or an array by episode."""

    mean: Any
    low: Any
    high: Any

    def __repr__(self) -> str:
        if np.ndim(self.mean):
            return f"Estimate of {count(np.size(self.mean), 'mean')}, with .mean, .low and .high"
        margin = float(self.high - self.mean)
        if margin <= 1e-9 * abs(self.mean):
            return f"{self.mean:.6g} in every sample"  # not "+/- 0": the next one may differ
        digits = max(0, 1 - int(np.floor(np.log10(margin))))  # two digits of the margin
        return f"{self.mean:.{digits}f} +/- {margin:.{digits}f}"


def estimate(samples: ArrayLike) -> Estimate:
    """The mean of independent samples (or of each column of them), with Student's 95% interval."""
    samples = np.atleast_1d(np.asarray(samples, float))
    n = len(samples)
    if n < 2 or not np.isfinite(samples).all():
        raise ValueError("An interval needs two samples or more, all finite. Use more seeds.")
    mean, standard_error = samples.mean(axis=0), samples.std(axis=0, ddof=1) / np.sqrt(n)
    margin = student_t(n - 1) * standard_error
    return Estimate(mean, mean - margin, mean + margin)


@cache
def student_t(degrees_of_freedom: int) -> float:
    """How many standard errors a 95% interval reaches: 1.96 for many samples, more for few."""
    # Written as t = sqrt(n) * tan(angle), the density of t is a power of cos(angle).
    n = degrees_of_freedom
    edges = np.linspace(0, np.pi / 2, 20_001)
    area = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (n - 1))
    return float(np.sqrt(n) * np.tan(np.interp(0.95 * area[-1], area, edges[1:])))
