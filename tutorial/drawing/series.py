"""The numbers behind a chart: checking them, shortening them, and finding their range."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..envs.checks import as_count, count
from .axes import round_step

USUAL_POINTS, MAX_POINTS = 100, 2000
Band = tuple[ArrayLike, ArrayLike]  # the low edge, and the high edge


def as_numbers(name: str, values: ArrayLike, length: int | None = None) -> np.ndarray:
    """Return `values` as an array of floats, with NaN for anything that is not finite."""
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError):
        raise TypeError(f"{name} is not a list of numbers. Use a list or an array.") from None
    if array.ndim != 1 or length not in (None, len(array)):
        wanted = "numbers" if length is None else f"{count(length, 'number')}, one for each point"
        raise ValueError(f"{name} has shape {array.shape}. Use one flat list of {wanted}.")
    return np.where(np.isfinite(array), array, np.nan)


class Series:
    """One line: arrays `x` and `y`, and its band's edges `low` and `high` (NaN without one)."""

    def __init__(self, label: str, y: ArrayLike, x: ArrayLike | None, band: Band | None) -> None:
        self.label, self.y = str(label), as_numbers(f"The line {label!r}", y)
        n = len(self.y)
        self.x = np.arange(1.0, n + 1) if x is None else as_numbers(f"x for {label!r}", x, n)
        if np.isnan(self.x).any():
            raise ValueError(f"x for {label!r} holds NaN or infinity. Use finite numbers.")
        if band is not None and len(band) != 2:
            raise ValueError(f"The band of {label!r} needs two lists, as (low, high).")
        edges = [np.full(n, np.nan)] * 2 if band is None else band
        self.low, self.high = (as_numbers(f"The band of {label!r}", edge, n) for edge in edges)

    def shorten(self, most: int, log_x: bool, add_band: bool) -> str:
        """Replace a line of over `most` points by the means of its bins, and say so."""
        raw, n = self.y, len(self.y)
        starts, sizes = bins(n, most, log_x)
        if len(starts) == n:
            return ""
        which = "the values near it" if log_x else f"{sizes[0]:,} values"
        note = f"Each point is the mean of {which}."
        self.x, self.y = means(self.x, starts), means(self.y, starts)
        self.low, self.high = means(self.low, starts), means(self.high, starts)
        noisy = (np.diff(raw) > 0).any() and (np.diff(raw) < 0).any()
        if add_band and noisy and n >= 4 * len(starts) and np.isnan(self.low).all():
            variance = means((raw - np.repeat(self.y, sizes)) ** 2, starts)
            error = np.sqrt(variance / np.maximum(sizes - 1, 1))
            self.low, self.high = self.y - 2 * error, self.y + 2 * error
            note += " The band reaches two standard errors to each side."
        return note


def bins(n: int, most: int, log_x: bool) -> tuple[np.ndarray, np.ndarray]:
    """Split `n` points into at most `most` bins. Returns where each starts, and its size."""
    most = min(as_count("max_points", most, least=2), MAX_POINTS)
    if n <= most:
        starts = np.arange(n)
    elif log_x:  # bins that look equally wide
        starts = np.unique(np.geomspace(1, n, most, endpoint=False).astype(int)) - 1
    else:
        starts = np.arange(0, n, round(round_step(n / most)))
    return starts, np.diff(starts, append=n)


def means(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The mean of each bin, leaving out NaN. A bin runs from one start to the next."""
    counts = np.add.reduceat(~np.isnan(values), starts, dtype=int)
    return np.add.reduceat(np.nan_to_num(values), starts) / np.where(counts, counts, np.nan)


def range_to_show(lines: list[Series], levels: list[float]) -> tuple[float, float]:
    """The lowest and highest values, less any early outliers that would flatten the rest."""
    points = np.hstack([(line.y, line.low, line.high) for line in lines])
    y, suspect = points[0], np.hstack([early_extremes(line.y) for line in lines])
    rest = np.append(y[~suspect & ~np.isnan(y)], levels)
    if np.isnan(y).all():
        return min(levels, default=0), max(levels, default=1)
    if len(rest) and not math.isclose(rest.min(), rest.max()):
        beyond = np.maximum(rest.min() - y, y - rest.max()) / np.ptp(rest)
        if np.nanmax(beyond) > 3:  # the rest would get under a quarter of the height
            points = points[:, beyond < 0.5]
    shown = np.append(points, levels)
    return float(np.nanmin(shown)), float(np.nanmax(shown))


def early_extremes(y: np.ndarray) -> np.ndarray:
    """Marks the two points in a line's first tenth that lie farthest from its median."""
    marked = np.zeros(len(y), dtype=bool)
    if len(y) >= 20 and not np.isnan(y).all():
        marked[np.argsort(-abs(y[: len(y) // 10] - np.nanmedian(y)), kind="stable")[:2]] = True
    return marked
