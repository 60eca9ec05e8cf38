"""The base class of every world. It mirrors `gymnasium.Env` and does not need it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any, TypeVar

import numpy as np

from .checks import as_action, as_count

Step = tuple[Any, float, bool, bool, dict]  # observation, reward, terminated, truncated, info
Outcome = tuple[float, Any, float, bool]  # probability, next observation, reward, terminated
Method = TypeVar("Method", bound=Callable)


class Seeded:
    """Owns a random number generator, `np_random`, which a seed can restart."""

    _np_random: np.random.Generator | None = None
    _np_random_seed: int | None = None

    def _seed(self, seed: int | None) -> np.random.Generator:
        entropy: Any = np.random.SeedSequence().entropy if seed is None else seed
        self._np_random_seed = as_count("seed", entropy, least=0)
        self._np_random = np.random.default_rng(self._np_random_seed)
        return self._np_random

    @property
    def np_random(self) -> np.random.Generator:
        return self._np_random or self._seed(None)

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._np_random, self._np_random_seed = generator, -1  # -1 means "seed unknown"

    @property
    def np_random_seed(self) -> int | None:
        self._np_random = self.np_random  # makes the generator, if there is none yet
        return self._np_random_seed


def replaceable(step: Method) -> Method:
    """Marks a `step` of ours. It gives way when a subclass writes new `outcomes`."""
    step.replaceable = True  # type: ignore[attr-defined]
    return step


class Env(Seeded):
    """A world. A subclass sets the two spaces, and writes `reset` and `step`.

    It may write `starts()` in place of `reset`, and `outcomes(obs, action)` in place of `step`.
    The missing method then samples from that list, and keeps the observation in `self.obs`.
    """

    metadata: dict[str, Any] = {"render_modes": []}  # noqa: RUF012 (a subclass may replace it)
    render_mode: str | None = None
    action_space: Any
    observation_space: Any
    obs: Any
    ended: bool

    def __init_subclass__(cls: Any, **options: Any) -> None:
        """Python calls this for each new subclass. It fills in a missing `step` or `reset`."""
        super().__init_subclass__(**options)
        newest = next(base for base in cls.__mro__ if {"step", "outcomes"} & vars(base).keys())
        if "step" not in vars(newest) and hasattr(cls.step, "replaceable"):
            # Keep this class's outcomes, or a subclass with a fine in both methods would pay twice.
            cls.step, cls._step_outcomes = Env.step, cls.outcomes
        if cls.reset is Env.reset and hasattr(cls, "starts"):
            cls.reset = Env._reset_from_starts

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        """Start an episode. A subclass calls this first, then returns `(observation, info)`."""
        if seed is not None:
            self._seed(seed)
        if hasattr(self, "_step_outcomes"):  # otherwise the name `ended` is the subclass's to use
            self.ended = False

    def _reset_from_starts(self: Any, *, seed: int | None = None, options: Any = None) -> Any:
        Env.reset(self, seed=seed)
        _, obs = draw(self.starts(), self.np_random)
        return copy(self._enter(obs)), {}  # a copy, as the agent may keep it or change it

    @replaceable
    def step(self, action: Any) -> Step:
        """Take one action. Returns `(observation, reward, terminated, truncated, info)`."""
        if not hasattr(self, "_step_outcomes"):
            raise NotImplementedError(f"Give {type(self).__name__} a step(self, action) method.")
        if not (hasattr(self, "obs") and hasattr(self, "ended")):
            cure = "A reset of your own must call super().reset(seed=seed), and set self.obs."
            raise RuntimeError(f"Call env.reset() first. {cure}")
        listed = self._step_outcomes(self.obs, self.checked(action))
        _, obs, reward, terminated = draw(listed, self.np_random)
        return copy(self._enter(obs, terminated)), reward, bool(terminated), False, {}

    def checked(self, action: Any) -> int:
        """Return `action` as an int, if the world can take it now."""
        if self.ended:
            raise RuntimeError("The episode has ended. Call env.reset() before the next step.")
        action = as_action(action, self.action_space.n)
        if hasattr(self, "legal_actions") and action not in (legal := self.legal_actions(self.obs)):
            raise ValueError(f"Action {action} is not legal at {self.obs}. Use one of {legal}.")
        return action

    def _enter(self, obs: Any, ended: bool = False) -> Any:
        """Put the world in the state `obs`, and return what the agent then observes."""
        self.obs, self.ended = obs, ended
        self.redraw()
        return self.obs

    def redraw(self) -> None:
        if self.render_mode == "human":  # in this mode, each reset and step shows itself
            self.render()

    def render(self) -> Any:
        """Draw the world, in the way that `render_mode` names."""
        raise NotImplementedError(f"Give {type(self).__name__} a render(self) that returns text.")

    def close(self) -> None:
        """Release anything that the world holds open."""

    @property
    def unwrapped(self) -> Any:
        return self

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def draw(listed: Iterable[tuple], rng: np.random.Generator) -> tuple:
    """One row of a list whose rows each begin with their probability."""
    rows = list(listed)
    total = sum([row[0] for row in rows])
    if not abs(total - 1) < 1e-4:
        raise ValueError(f"The probabilities in {rows} add up to {total}. Make them add up to 1.")
    left = total * rng.random()
    for row in rows:
        left -= row[0]
        if left < 0:
            break
    return row
