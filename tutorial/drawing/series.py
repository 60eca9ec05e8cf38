"""The numbers behind a chart: checking them, shortening them, and finding their range."""

import math
from typing import Any

import numpy as np

from .axes import round_step

MAX_POINTS = 300  # in one line. A longer one is drawn as means of neighbouring values


def as_numbers(name: str, values: Any, length: int | None = None) -> np.ndarray:
    """Return `values` as an array of floats, with NaN for anything that is not finite."""
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError):
        raise TypeError(f"{name} is not a list of numbers. Use a list or an array.") from None
    if array.ndim != 1 or length not in (None, len(array)):
        wanted = "numbers" if length is None else f"{length} numbers, one for each point"
        raise ValueError(f"{name} has shape {array.shape}. Use one flat list of {wanted}.")
    return np.where(np.isfinite(array), array, np.nan)


class Series:
    """One line: arrays `x` and `y`, and its band's edges `low` and `high` (NaN without one)."""

    def __init__(self, label: Any, y: Any, x: Any, band: Any) -> None:
        self.label, self.y = str(label), as_numbers(f"The line {label!r}", y)
        n = len(self.y)
        self.x = np.arange(1.0, n + 1) if x is None else as_numbers(f"x for {label!r}", x, n)
        if np.isnan(self.x).any():
            raise ValueError(f"x for {label!r} holds NaN or infinity. Use finite numbers.")
        if band is not None and len(band) != 2:
            raise ValueError(f"The band of {label!r} needs two lists, as (low, high).")
        edges = [np.full(n, np.nan)] * 2 if band is None else band
        self.low, self.high = (as_numbers(f"The band of {label!r}", edge, n) for edge in edges)

    def shorten(self, log_x: bool, spread: bool) -> str:
        """Replace a long line by the means of its bins. Return a note that says so."""
        n = len(self.y)
        if n <= MAX_POINTS:
            return ""
        size = round(round_step(n / MAX_POINTS))
        starts = np.arange(0, n, size)
        note = f"Each point is the mean of {size:,} values."
        if log_x:  # bins that look equally wide
            starts = np.unique(np.geomspace(1, n, MAX_POINTS, endpoint=False).astype(int)) - 1
            note = "Each point is the mean of the values near it."
        spread = spread and size >= 5 and np.isnan(self.low).all()
        bins = [part[~np.isnan(part)] for part in np.split(self.y, starts[1:])] if spread else []
        for name in ("x", "y", "low", "high"):
            setattr(self, name, means(getattr(self, name), starts))
        if spread:
            edges = [np.percentile(part, (10, 90)) if len(part) else [np.nan] * 2 for part in bins]
            self.low, self.high = np.transpose(edges)
            note += " The band holds the middle 80% of them."
        return note


def means(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The mean of each bin, leaving out NaN. A bin runs from one start to the next."""
    counts = np.add.reduceat(~np.isnan(values), starts, dtype=int)
    return np.add.reduceat(np.nan_to_num(values), starts) / np.where(counts, counts, np.nan)


def range_to_show(lines: list[Series], levels: list[float]) -> tuple[float, float]:
    """The lowest and highest values, leaving out early outliers that would flatten the rest.

    An outlier is one of at most two points a line, in its first tenth, with a gap between it and
    the rest that is over twice their whole range. A steady rise from a low start has no such gap.
    """
    points = np.hstack([(line.y, line.low, line.high) for line in lines])
    early = np.hstack([np.arange(len(line.y)) < len(line.y) // 10 for line in lines])
    points, early = points[:, ~np.isnan(points[0])], early[~np.isnan(points[0])]
    if not points.size:
        return min(levels, default=0), max(levels, default=1)
    farthest_first = np.argsort(-abs(points[0] - np.median(points[0])), kind="stable")
    for count in range(min(2 * len(lines), len(early) - 1), -1, -1):
        odd, rest = farthest_first[:count], farthest_first[count:]
        shown = np.append(points[:, rest], levels)
        low, high = np.nanmin(shown), np.nanmax(shown)
        gaps = np.maximum(low - points[0, odd], points[0, odd] - high)
        if early[odd].all() and not math.isclose(low, high) and (gaps > 2 * (high - low)).all():
            break
    return float(low), float(high)
