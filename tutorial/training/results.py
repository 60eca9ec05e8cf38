"""The results of a comparison: arrays, a table and a picture."""

from typing import Any

import numpy as np

from ..drawing import Drawable, Picture
from ..drawing.series import USUAL_POINTS, bins
from ..drawing.svg import escape, tag
from .estimates import estimate
from .history import History, draw, stack

Column = tuple[str, ...]  # its name, then an entry for each label
EXTREMES = ("worst seed", "best seed")


class Comparison(Drawable):
    """Many runs. Each attribute but `optimum` is a dict by label. `estimate` gives intervals.

    returns, lengths, measures: arrays `[seed, episode]`, from training, so exploring is included.
        With a budget in steps, runs differ in length, so each is a list with one array a seed.
    greedy: for each seed, the mean return of the final policy with no exploring.
    sampled: whether `greedy` comes from played episodes, and is not exact.
    histories: each seed's `History`.
    optimum: the best mean return of any policy. None if it is not known, or differs by label.
    """

    def __init__(self, histories: dict[Any, list[History]]) -> None:
        self.histories, self.by_steps = histories, next(iter(histories.values()))[0].by_steps
        join: Any = list if self.by_steps else np.array
        self.returns = {k: join(v) for k, v in self.gather("returns").items()}
        self.lengths = {k: join(v) for k, v in self.gather("lengths").items()}
        self.measures = {
            k: v if self.by_steps else stack(v) for k, v in self.gather("measures").items()
        }
        self.greedy = {k: np.array(v) for k, v in self.gather("greedy").items()}
        self.sampled = {k: any(v) for k, v in self.gather("sampled").items() if k in self.greedy}
        self.optima = {k: float(np.mean(v)) for k, v in self.gather("optimum").items()}
        shared = len(self.optima) == len(histories) and len(set(self.optima.values())) == 1
        self.optimum = max(self.optima.values()) if shared else None

    def gather(self, name: str) -> dict[Any, list[Any]]:
        """One attribute of every run, for each label whose runs all have it."""
        table = {k: [getattr(run, name) for run in runs] for k, runs in self.histories.items()}
        return {k: values for k, values in table.items() if all(v is not None for v in values)}

    def picture(self, what: str = "returns", **options: Any) -> Picture:
        """Draw "returns", "lengths", "measures" or "total_reward", with 95% bands, or "greedy".

        "greedy" is one dot for each seed. The options are `chart`'s.
        """
        if what == "greedy" and self.greedy:
            dots = {f"{k}{' (sampled)' * self.sampled[k]}": v for k, v in self.greedy.items()}
            x = np.arange(len(next(iter(dots.values()))))
            usual = {"x": x, "x_label": "seed", "dots": True}
            return draw(dots, what, False, self.optimum, usual | options)
        lines, bands = {}, {}
        smoothing = options.get("max_points", USUAL_POINTS), options.get("log_x", False)
        for label, histories in self.histories.items():
            curves = [history.curves(what) for history in histories]
            for name in curves[0]:
                length = min(len(each[name]) for each in curves)
                runs = np.array([each[name][:length] for each in curves])
                # The chart draws the mean of each bin of points, so the interval is of that mean.
                starts, sizes = bins(length, *smoothing)
                _, low, high = estimate(np.add.reduceat(runs, starts, axis=1) / sizes)
                key = label if len(curves[0]) == 1 else f"{label}: {name}"
                lines[key], bands[key] = runs.mean(axis=0), (low.repeat(sizes), high.repeat(sizes))
        optimum = self.optimum if what == "returns" else None
        return draw(lines, what, self.by_steps, optimum, {"bands": bands, **options})

    def table(self) -> tuple[str, list[Column], str]:
        """A heading, columns of text, and a note on what so few seeds can miss."""
        rows = [["", "exploring (last tenth)", "greedy", *EXTREMES, "optimum"]]
        for label, runs in self.histories.items():
            exploring = np.array([run.last_returns().mean() for run in runs])
            greedy, scores = "", self.greedy.get(label, exploring)
            if label in self.greedy:
                greedy = f"{estimate(scores)}{' (sampled)' * self.sampled[label]}"
            extremes = [f"{scores[i]:.4g} (seed {i})" for i in (scores.argmin(), scores.argmax())]
            optimum = f"{self.optima[label]:.6g}" if label in self.optima else ""
            rows.append([str(label), str(estimate(exploring)), greedy, *extremes, optimum])
        labels, *columns = zip(*rows)
        seeds = len(runs)
        heading = f"Mean return over {seeds:,} seeds of {runs[0].budget()}, with 95% intervals"
        unseen = 100 * (1 - 0.05 ** (1 / seeds))  # a result this common is missed one time in 20
        note = f"If something happens in {unseen:.2g}% of runs, all {seeds:,} seeds may miss it."
        return heading, [labels, *(column for column in columns if any(column[1:]))], note

    def __repr__(self) -> str:
        """The table in two parts, so that it fits a terminal."""
        heading, (labels, *columns), note = self.table()
        means = aligned(labels, [column for column in columns if column[0] not in EXTREMES])
        extremes = aligned(labels, [column for column in columns if column[0] in EXTREMES])
        return f"{heading}\n{means}\n\n{extremes}\n{note}"

    def _repr_html_(self) -> str:
        heading, columns, note = self.table()
        rows = [tag("tr", *(tag("td", escape(words)) for words in row)) for row in zip(*columns)]
        return super()._repr_html_() + tag("table", tag("caption", heading), *rows) + tag("p", note)


def aligned(labels: Column, columns: list[Column]) -> str:
    """Lines of text, with the labels to the left and each column to the right."""
    lines = [label.ljust(max(map(len, labels))) for label in labels]
    for column in columns:
        width = max(map(len, column))
        lines = [f"{line}  {words:>{width}}" for line, words in zip(lines, column)]
    return "\n".join(line.rstrip() for line in lines)
