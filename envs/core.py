"""The base class of every world. It mirrors `gymnasium.Env` and does not need it."""

from __future__ import annotations

from typing import Any

import numpy as np

from .checks import as_count

Step = tuple[Any, float, bool, bool, dict]  # observation, reward, terminated, truncated, info
Outcome = tuple[float, Any, float, bool]  # probability, next observation, reward, terminated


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


class Env(Seeded):
    """A world. A subclass sets the two spaces, and writes `reset` and `step`."""

    metadata: dict[str, Any] = {"render_modes": []}  # noqa: RUF012 (a subclass may replace it)
    render_mode: str | None = None
    action_space: Any
    observation_space: Any

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> Any:
        """Start an episode. A subclass calls this first, then returns `(observation, info)`."""
        if seed is not None:
            self._seed(seed)

    def step(self, action: Any) -> Step:
        """Take one action. Return `(observation, reward, terminated, truncated, info)`."""
        raise NotImplementedError(f"Give {type(self).__name__} a step(self, action) method.")

    def render(self) -> Any:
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
