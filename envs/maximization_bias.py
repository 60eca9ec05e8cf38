"""Sutton and Barto's Example 6.7: a small world where noise looks like profit."""

from .core import Outcome, Step
from .spaces import Discrete
from .world import World


class MaximizationBias(World):
    """From A, going right ends with 0 and going left leads to B. Leaving B pays N(-0.1, 1).

    B has ten actions, so A has ten too: the even ones go left and the odd ones go right.
    Exploring at random in A is then a fair coin, as in the book.
    """

    A, B, END = 0, 1, 2
    LEFT = (0, 2, 4, 6, 8)

    def __init__(self, *, render_mode: str | None = None) -> None:
        super().__init__(10, Discrete(3), render_mode)
        self.state = self.A

    def outcomes(self, obs: int, action: int) -> list[Outcome]:
        """B's noisy reward is listed as its mean."""
        if obs == self.B:
            return [(1.0, self.END, -0.1, True)]
        if action in self.LEFT:
            return [(1.0, self.B, 0.0, False)]
        return [(1.0, self.END, 0.0, True)]

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[int, dict]:
        super().reset(seed=seed)
        self.state, self.ended = self.A, False
        self.redraw()
        return self.state, {}

    def step(self, action: int) -> Step:
        [(_, next_state, reward, terminated)] = self.outcomes(self.state, self.checked(action))
        if self.state == self.B:
            reward += self.np_random.normal()
        self.state, self.ended = next_state, terminated
        self.redraw()
        return next_state, reward, terminated, False, {}

    def text(self) -> str:
        a, b, end = (
            f"[{name}]" if state == self.state else f" {name} "
            for state, name in enumerate(("A", "B", "end"))
        )
        return f"{b} <- {a} -> {end}"
