"""Reads a world: looks through its wrappers, and finds its actions and its limits."""

import contextlib
from dataclasses import dataclass
from typing import Any

from ..agents.actions import count_actions
from ..contracts import LegalActions, Obs, World
from ..envs.checks import as_count
from ..envs.grid import NO_STANDING


@dataclass(frozen=True)
class WorldReading:
    """What is known about a world without playing it."""

    name: str
    layers: tuple[Any, ...]  # the world as it was passed, then what each wrapper holds
    action_n: int | None  # None if the actions are not the numbers 0, 1, 2, ...
    observation_space: Any  # or None
    legal_actions: LegalActions | None  # None if every action is always allowed
    time_limit: int | None
    never_ends: bool
    cells: int  # of a grid, or else 1

    @property
    def inner(self) -> Any:
        """The world inside all the wrappers."""
        return self.layers[-1]

    def step_limit(self, max_steps: int | None) -> int:
        """The most steps in a played episode. There is always a limit, so that play never hangs."""
        asked = None if max_steps is None else as_count("max_steps", max_steps)
        return least(asked, self.time_limit) or (100 if self.never_ends else max(1000, self.cells))

    def has_state(self, obs: Obs) -> bool:
        """Whether an agent could act from here: it is in the space, and not a wall or a goal."""
        if self.observation_space is not None and obs not in self.observation_space:
            return False
        layout = find(self.layers, "layout") if self.cells > 1 else None
        return layout is None or layout[obs[0]][obs[1]] not in NO_STANDING

    def seed_actions(self, seed: int) -> None:
        """Make `action_space.sample()` repeatable. A plain list of actions has nothing to seed."""
        if seed_space := getattr(find(self.layers, "action_space"), "seed", None):
            seed_space(seed)

    def reset(self, seed: int | None = None) -> Obs:
        """Start an episode, and return its first observation."""
        result = self.layers[0].reset() if seed is None else self.layers[0].reset(seed=seed)
        if not is_reset_pair(result):
            raise TypeError(f"reset returned {result!r:.40}. Make it return the pair: obs, {{}}")
        return result[0]


def read_world(env: World) -> WorldReading:
    if isinstance(env, type):
        raise TypeError(f"{env.__name__} is a class. Build a world first: {env.__name__}(...).")
    if not (hasattr(env, "step") or hasattr(env, "outcomes")):
        raise TypeError(f"The world comes first, and a {type(env).__name__} is not a world.")
    layers, action_n = layers_of(env), None
    with contextlib.suppress(TypeError):
        action_n = count_actions(find(layers, "action_space"))
    limits = (getattr(layer, "_max_episode_steps", None) for layer in layers)  # a TimeLimit's
    height, width = find(layers, "h"), find(layers, "w")
    legal_actions = find(layers, "legal_actions")
    return WorldReading(
        name=type(layers[-1]).__name__,
        layers=layers,
        action_n=action_n,
        observation_space=find(layers, "observation_space"),
        legal_actions=legal_actions if callable(legal_actions) else None,
        time_limit=least(*limits),
        never_ends=bool(find(layers, "never_ends")),
        cells=height * width if isinstance(height, int) and isinstance(width, int) else 1,
    )


def least(*limits: int | None) -> int | None:
    """The lowest of some limits. None stands for no limit."""
    return min((n for n in limits if n is not None), default=None)


def layers_of(env: Any) -> tuple[Any, ...]:
    """A world, then what it wraps, then what that wraps, and so on."""
    return (env,) if getattr(env, "unwrapped", env) is env else (env, *layers_of(env.env))


def find(layers: tuple[Any, ...], name: str) -> Any:
    """An attribute, from the outermost layer that has it. None if none has."""
    return next((x for layer in layers if (x := getattr(layer, name, None)) is not None), None)


def is_reset_pair(result: object) -> bool:
    """Whether `reset` returned `(obs, info)`. A bare `(row, column)` does not count."""
    return isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], dict)
