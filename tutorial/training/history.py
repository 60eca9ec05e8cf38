"""What happened in one training run."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..drawing import Drawable, Picture, chart
from ..envs.checks import count
from .scoring import Judge

Measures = np.ndarray | dict[str, np.ndarray]
AXES = {
    "returns": "return while exploring",
    "lengths": "steps",
    "measures": "measure",
    "total_reward": "total reward",
    "greedy": "return of the greedy policy",
}


class History(Drawable):
    """One training run. As a cell's last value it draws its learning curve.

    returns, lengths, ended: arrays with one entry an episode. With a budget in steps, the last
        episode may be unfinished. The summary and the curves leave that one out.
    measures: likewise, or a dict of such arrays if `measure` returned dicts.
    rewards: an array with one entry a step.
    """

    def __init__(
        self,
        rewards: list[float],
        results: list[tuple[float, int, bool]],
        measures: list[Any],
        judge: Judge,
        by_steps: bool,
        unfinished: bool,
    ) -> None:
        returns, lengths, ended = zip(*results)
        self.returns, self.lengths = np.array(returns, float), np.array(lengths)
        self.ended, self.rewards = np.array(ended, bool), np.fromiter(rewards, float, len(rewards))
        self.measures: Measures = stack(measures)
        self.judge, self.max_steps, self.by_steps = judge, judge.max_steps, by_steps
        self.finished = max(1, len(returns) - unfinished)  # the number of whole episodes

    @property
    def optimum(self) -> float | None:
        """The best mean return that any policy can get, or None if it cannot be worked out."""
        return self.judge.find_optimum(patient=True)

    @property
    def greedy(self) -> float | None:
        """The mean return of the final policy with no exploring, or None if there is no score."""
        return None if self.judge.greedy is None else float(self.judge.greedy[0].mean)

    @property
    def sampled(self) -> bool:
        """Whether `greedy` is the mean of some played episodes, and not an exact figure."""
        return self.judge.greedy is not None and self.judge.greedy[1]

    def budget(self, times: int = 1) -> str:
        """How long the run was, or so many times that, in words."""
        n, unit = (len(self.rewards), "step") if self.by_steps else (len(self.returns), "episode")
        return count(times * n, unit)

    def last_returns(self) -> np.ndarray:
        """The returns of the last tenth of the finished episodes."""
        return self.returns[self.finished - max(1, self.finished // 10) : self.finished]

    def curves(self, what: str) -> dict[str, np.ndarray]:
        """The named lines of a picture: by episode, or by step if the budget was in steps."""
        if what == "total_reward":
            return {what: self.rewards.cumsum()}
        values = {"returns": self.returns, "lengths": self.lengths, "measures": self.measures}
        lines: Any = values.get(what, [])
        if not len(lines):
            raise ValueError(
                f'There is no {what!r} to draw. Use "returns", "lengths" or "total_reward"; '
                '"measures" after a run with measure=...; or "greedy" for a comparison of policies.'
            )
        if not isinstance(lines, dict):
            columns = np.reshape(lines, (len(lines), -1)).T
            lines = {f"{what} {i}" if len(columns) > 1 else what: y for i, y in enumerate(columns)}
        if not self.by_steps:
            return lines
        # Each step shows the latest finished episode. If it showed its own, long episodes would
        # count more than short ones, and a mean could rise above the optimum.
        latest = self.lengths.cumsum().searchsorted(np.arange(len(self.rewards)) + 1, "right") - 1
        return {name: y[latest.clip(0, self.finished - 1)] for name, y in lines.items()}

    def picture(self, what: str = "returns", **options: Any) -> Picture:
        """Draw "returns", "lengths", "measures" or "total_reward". The options are `chart`'s."""
        wanted = what == "returns" and "levels" not in options
        optimum = self.judge.find_optimum() if wanted else None
        return draw(self.curves(what), what, self.by_steps, optimum, options)

    def __repr__(self) -> str:
        last, optimum = self.last_returns(), self.judge.find_optimum()
        words = [f"{count(len(self.returns), 'episode')}, {count(len(self.rewards), 'step')}."]
        words += [f"Mean return of the last {len(last):,}, while exploring: {last.mean():.6g}."]
        if self.greedy is not None:
            words += [f"Greedy policy: {self.greedy:.6g}{' (sampled)' * self.sampled}."]
        elif self.judge.fault:
            words += [self.judge.fault]
        words += [self.judge.problem if optimum is None else f"The optimum is {optimum:.6g}."]
        return " ".join(words).strip()


def draw(
    lines: dict[Any, Any], what: str, by_steps: bool, optimum: float | None, options: dict[str, Any]
) -> Picture:
    """A chart with the usual labels, unless `options` gives others."""
    x_label = "step" if by_steps or what == "total_reward" else "episode"
    levels = {} if optimum is None else {"optimum": optimum}
    usual: dict[str, Any] = {"x_label": x_label, "y_label": AXES[what], "levels": levels}
    if by_steps:  # the steps of one episode share its return, so their spread gives no band
        usual["bands"] = {}
    return chart(lines, **{**usual, **options})


def stack(rows: list[Any]) -> Measures:
    """Rows as one array, or dicts of rows as one dict of arrays."""
    if rows and isinstance(rows[0], dict):
        return {name: np.array([row[name] for row in rows]) for name in rows[0]}
    return np.array(rows, float)


def as_measurement(value: Any, earlier: list[Any]) -> Any:
    """A copy of what `measure` returned. It is checked at once, before more training is spent."""
    try:
        if isinstance(value, Mapping):
            result: Any = {name: float(number) for name, number in value.items()}
        else:
            result = np.array(value) * 1.0  # multiplying refuses text and None
        if form(result) != set() and (not earlier or form(result) == form(earlier[0])):
            return result
    except (TypeError, ValueError):
        pass
    raise TypeError(
        f"measure returned {value!r:.60}. Make it return a number, a list of numbers or a dict of "
        "numbers, with the same length or the same names each time."
    )


def form(measurement: Any) -> object:
    return set(measurement) if isinstance(measurement, dict) else np.shape(measurement)
