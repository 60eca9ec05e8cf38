"""What happened in one training run."""

import contextlib
import copy
from functools import cached_property
from typing import Any

import numpy as np

from ..drawing import Drawable, Picture, chart
from ..exact import best_return
from ..exact.rules import bare_world

AXES = {"returns": "return while exploring", "lengths": "steps", "measures": "measure"}


class History(Drawable):
    """Arrays with one entry an episode: `returns`, `lengths`, `ended` and any `measures`.

    As a cell's last value it draws its learning curve.
    """

    def __init__(self, env: Any, max_steps: int, results: list, measures: list) -> None:
        returns, lengths, ended = zip(*results)
        self.returns, self.lengths = np.array(returns, float), np.array(lengths)
        self.ended, self.measures = np.array(ended, bool), np.array(measures, float)
        self.max_steps, self.world, self.problem = max_steps, None, ""
        with contextlib.suppress(TypeError, ValueError):  # not every world lists its rules
            self.world = copy.copy(bare_world(env))  # as it is now: it may be changed later

    @cached_property
    def optimum(self) -> float | None:
        """The best average return that any policy can get, or None if it cannot be worked out."""
        try:
            return None if self.world is None else best_return(self.world, steps=self.max_steps)
        except (TypeError, ValueError) as error:
            self.problem = f" There is no optimum to show. {error}"
            return None

    def picture(self, what: str = "returns", **options: Any) -> Picture:
        """Draw "returns", "lengths" or "measures". The options are those of `chart`."""
        return curves(what, {what: getattr(self, what, None)}, self, options)

    def __repr__(self) -> str:
        last = self.returns[-max(1, len(self.returns) // 10) :]
        best = "" if self.optimum is None else f" The optimum is {self.optimum:.6g}."
        return (
            f"{len(self.returns):,} episodes, {self.lengths.sum():,} steps. Mean return of the "
            f"last {len(last):,}, while exploring: {last.mean():.6g}.{best}{self.problem}"
        )


def curves(what: str, lines: dict, source: Any, options: dict) -> Picture:
    """A chart by episode, with the optimum of `source` as a level line if it shows returns."""
    if what not in AXES or not all(map(len, lines.values())):
        raise ValueError(
            f'There are no {what!r} to draw. Use "returns", "lengths", or "measures" after a run '
            "with measure=..."
        )
    if what == "returns" and "levels" not in options and source.optimum is not None:
        options = {"levels": {"optimum": source.optimum}, **options}
    return chart(lines, **{"x_label": "episode", "y_label": AXES[what], **options})
