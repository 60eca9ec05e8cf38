"""Spaces say which actions and observations exist. They sample exactly as Gymnasium's do."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .checks import as_count
from .core import Seeded


class Space(Seeded):
    """A set of values. Each kind has `sample()` and `contains(x)`."""

    shape: tuple[int, ...] | None = None
    dtype: np.dtype | None = None

    def seed(self, seed: int | None = None) -> Any:
        self._seed(seed)
        return self._np_random_seed

    def __contains__(self: Any, x: Any) -> bool:
        return self.contains(x)

    def __eq__(self, other: object) -> bool:
        with np.printoptions(threshold=2**62):  # or the repr of a long array leaves entries out
            return isinstance(other, Space) and repr(self) == repr(other)


class Discrete(Space):
    """The `n` whole numbers 0, 1, ..., n - 1."""

    shape, dtype = (), np.dtype(np.int64)

    def __init__(self, n: int, seed: int | None = None) -> None:
        self.n = as_count("n", n)
        self.seed(seed)

    def sample(self) -> int:
        return int(self.np_random.integers(self.n))

    def contains(self, x: Any) -> bool:
        x = x.item() if isinstance(x, np.ndarray) and x.ndim == 0 else x
        return isinstance(x, (int, np.integer)) and 0 <= int(x) < self.n

    def __len__(self) -> int:
        return self.n

    def __getitem__(self, index: int) -> int:
        return range(self.n)[index]

    def __repr__(self) -> str:
        return f"Discrete({self.n})"


class MultiDiscrete(Space):
    """Integer arrays whose entry i runs from 0 to nvec[i] - 1."""

    dtype = np.dtype(np.int64)

    def __init__(self, nvec: Any, seed: int | None = None) -> None:
        for n in np.ravel(nvec).tolist():
            as_count("An entry of nvec", n)
        self.nvec = np.array(nvec, dtype=np.int64)
        self.shape = self.nvec.shape
        self.seed(seed)

    def sample(self) -> np.ndarray:
        return (self.np_random.random(self.nvec.shape) * self.nvec).astype(np.int64)

    def contains(self, x: Any) -> bool:
        try:
            x = np.asarray(x)
        except ValueError:  # rows of different lengths
            return False
        fits = x.shape == self.shape and np.can_cast(x.dtype, np.int64)
        return fits and bool(np.all((x >= 0) & (x < self.nvec)))

    def __repr__(self) -> str:
        return f"MultiDiscrete({self.nvec})"


class Tuple(Space):
    """Tuples with one part from each of several spaces."""

    def __init__(self, spaces: Iterable[Any], seed: int | None = None) -> None:
        self.spaces = tuple(spaces)
        if not all(hasattr(space, "sample") for space in self.spaces):
            raise TypeError("A Tuple is made of spaces, as in Tuple([Discrete(3), Discrete(4)]).")
        if seed is not None:
            self.seed(seed)

    def seed(self, seed: int | None = None) -> Any:
        seeds = self._seed(seed).integers(2**31 - 1, size=len(self.spaces)).tolist()
        return tuple(space.seed(n) for space, n in zip(self.spaces, seeds))

    def sample(self) -> tuple:
        return tuple(space.sample() for space in self.spaces)

    def contains(self, x: Any) -> bool:
        x = x.tolist() if isinstance(x, np.ndarray) else x
        fits = isinstance(x, (tuple, list)) and len(x) == len(self.spaces)
        return fits and all(part in space for part, space in zip(x, self.spaces))

    def __len__(self) -> int:
        return len(self.spaces)

    def __getitem__(self, index: int) -> Any:
        return self.spaces[index]

    def __repr__(self) -> str:
        return f"Tuple({', '.join(map(repr, self.spaces))})"
