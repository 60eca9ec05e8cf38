"""The results of a comparison: arrays, a table and a picture."""

from typing import Any, NamedTuple

import numpy as np

from ..drawing import Drawable, Picture
from ..drawing.series import USUAL_POINTS, bins
from ..drawing.svg import escape, tag
from .estimates import estimate
from .history import curves


class Run(NamedTuple):
    """One agent, trained with one seed."""

    returns: np.ndarray
    lengths: np.ndarray
    measures: np.ndarray
    greedy: float | None
    greedy_is_exact: bool
    optimum: float | None


class Comparison(Drawable):
    """Each attribute is a dict by label. Pass any array to `estimate` for a mean and an interval.

    returns, lengths, measures: arrays `[seed, episode]`, from training, so exploring is included.
    greedy: for each seed, the average return of the final policy with no exploring.
    `optimum` is one number: the best average return of any policy, or None if it is not known.
    """

    def __init__(self, runs: dict[Any, list[Run]]) -> None:
        def gather(field: str) -> dict[Any, np.ndarray]:
            table = {label: [getattr(run, field) for run in runs[label]] for label in runs}
            return {k: np.array(v) for k, v in table.items() if not any(x is None for x in v)}

        self.returns, self.lengths = gather("returns"), gather("lengths")
        self.measures, self.greedy = gather("measures"), gather("greedy")
        self.exact = all(run.greedy_is_exact for label in self.greedy for run in runs[label])
        self.optimum = next((float(optima.mean()) for optima in gather("optimum").values()), None)

    def picture(self, what: str = "returns", **options: Any) -> Picture:
        """Draw "returns", "lengths" or "measures", with 95% bands. The options are `chart`'s."""
        lines, bands = {}, {}
        smoothing = options.get("max_points", USUAL_POINTS), options.get("log_x", False)
        for label, runs in getattr(self, what, self.returns).items():
            # The chart draws the mean of each bin of episodes, so the interval is of that mean.
            starts, sizes = bins(runs.shape[1], *smoothing)
            _, low, high = estimate(np.add.reduceat(runs, starts, axis=1) / sizes)
            lines[label], bands[label] = runs.mean(axis=0), (low.repeat(sizes), high.repeat(sizes))
        return curves(what, lines, self, {"bands": bands, **options})

    def table(self) -> tuple[str, list[tuple[str, str, str]]]:
        """A heading, and rows of text: a label, the return while exploring, the greedy return."""
        seeds, episodes = next(iter(self.returns.values())).shape
        last = max(1, episodes // 10)
        greedy = f"greedy ({'exact' if self.exact else 'sampled'})" if self.greedy else ""
        rows = [("", f"exploring (last {last:,})", greedy)]
        for label, returns in self.returns.items():
            final = str(estimate(self.greedy[label])) if label in self.greedy else ""
            rows.append((str(label), str(estimate(returns[:, -last:].mean(axis=1))), final))
        if self.optimum is not None and self.greedy:
            rows.append(("optimum", "", f"{self.optimum:.6g}"))
        heading = f"Mean return over {seeds:,} seeds of {episodes:,} episodes, with 95% intervals"
        return heading, rows

    def __repr__(self) -> str:
        heading, rows = self.table()
        a, b, c = (max(map(len, column)) for column in zip(*rows))
        table = [f"{row[0]:<{a}}   {row[1]:>{b}}   {row[2]:>{c}}".rstrip() for row in rows]
        return "\n".join([heading, *table])

    def _repr_html_(self) -> str:
        heading, rows = self.table()
        cells = ["".join(tag("td", escape(words)) for words in row) for row in rows]
        table = tag("table", tag("caption", heading), *(tag("tr", row) for row in cells))
        return super()._repr_html_() + table
