"""What all the built-in worlds share: refusing a bad step, and showing themselves."""

from collections.abc import Callable
from typing import Any

from .checks import as_action
from .core import Env
from .screen import show
from .spaces import Discrete


class World(Env):
    """An `Env` with numbered actions. A subclass writes `text()`, which draws it."""

    metadata = {"render_modes": ["human", "ansi"], "render_fps": 5}  # noqa: RUF012
    text: Callable[[], str]

    def __init__(self, action_n: int, observation_space: Any, render_mode: str | None) -> None:
        modes = self.metadata["render_modes"]
        if render_mode not in (None, *modes):
            raise ValueError(f"render_mode is {render_mode!r}. Use None or one of {modes}.")
        self.action_n, self.action_space = action_n, Discrete(action_n)
        self.observation_space, self.render_mode = observation_space, render_mode
        self.ended = False

    def checked(self, action: Any) -> int:
        """Return `action` as an int, if the world can take it now."""
        if self.ended:
            raise RuntimeError("The episode has ended. Call env.reset() before the next step.")
        if type(action) is int and 0 <= action < self.action_n:
            return action
        return as_action(action, self.action_n)

    def view(self, override: bool = True) -> None:
        """Print the world, in place of the last frame unless `override` is false."""
        show(self.text(), override)

    def render(self) -> Any:
        return self.text() if self.render_mode == "ansi" else self.view()

    def redraw(self) -> None:
        if self.render_mode == "human":  # in this mode, each reset and step shows itself
            self.view()
