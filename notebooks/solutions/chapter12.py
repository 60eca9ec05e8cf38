"""Solutions to the exercises of chapter 12."""

import rlbyhand as rl

WAIT, HEAT, POUR = 0, 1, 2
CUSTOMERS = {0: 0.2, 1: 0.5, 2: 0.3}  # how many come in a day, and how likely that is


class Kettle(rl.Env):
    """Pour the water when its warmth is exactly 3."""

    def __init__(self) -> None:
        self.observation_space = rl.spaces.Discrete(6)  # 0 to 5 is six values
        self.action_space = rl.spaces.Discrete(3)
        self.warmth = 0

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[int, dict]:
        super().reset(seed=seed)
        self.warmth = 0
        return self.warmth, {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict]:
        if action == POUR:
            return self.warmth, 10 if self.warmth == 3 else 0, True, False, {}
        if action == HEAT:
            self.warmth = min(self.warmth + 2, 5)
        else:
            self.warmth = max(self.warmth - 1, 0)
        return self.warmth, -1, False, False, {}


def stall_outcomes(stock: int, baked: int) -> list[tuple[float, int, float, bool]]:
    """One day at the stall, as [(probability, next_stock, reward, terminated), ...]."""
    loaves = min(stock + baked, 4)
    listed: list[tuple[float, int, float, bool]] = []
    for customers, probability in CUSTOMERS.items():
        sold = min(customers, loaves)  # two rows may now be the same, and that is allowed
        listed.append((probability, loaves - sold, 3 * sold - baked, False))
    return listed


def to_bin(x: float, low: float, high: float, bins: int) -> int:
    """The number of the bin that holds x, from 0 to bins - 1."""
    width = (high - low) / bins
    number = int((x - low) // width)
    return min(max(number, 0), bins - 1)  # high itself would be in bin number `bins`
