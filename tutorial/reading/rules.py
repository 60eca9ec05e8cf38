"""Reads a world's rules: where episodes start, and what each action can lead to."""

import contextlib
import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import envs
from ..agents.actions import count_actions, legal_at
from ..agents.table import as_state
from ..contracts import Obs, Policy, State, World
from ..envs.core import Outcome
from .copies import contained, copy_of
from .findings import NotExact, fault, shown
from .learner import read_policy
from .world import WorldReading, find, read_world

if TYPE_CHECKING:
    from .rules_check import RulesCheck

Row = tuple[State, float, bool]  # the next state, the reward, and whether the episode terminates
Table = dict[Row, float]  # the probability of each row

RESETS = 200  # to see where a world starts


@dataclass(frozen=True)
class Rules:
    """The rules of a private copy of a world, so later edits to the world cannot change them."""

    world: WorldReading
    action_n: int
    outcomes: Callable[[Obs, int], Sequence[Outcome]]
    starts: list[tuple[float, Obs]]
    depth: int  # how many wrappers stand outside the layer that states them
    needs_check: bool  # whether `step` or `reset` could be doing something else
    doubtful_wrapper: str  # the name of one that has its own `step` and no rules of its own, or ""
    # For each length of episode, a check that found no fault. The next question goes on with it.
    passed: dict[int, "RulesCheck"] = field(default_factory=dict, init=False)

    def actions(self, obs: Obs) -> Sequence[int]:
        """The legal actions in a state where the episode goes on."""
        if self.world.legal_actions is None:
            return range(self.action_n)
        if legal := legal_at(obs, self.world.legal_actions, self.action_n):
            return legal
        cure = "Return terminated=True on the step that leads there."
        raise fault("No action is legal", "an action", f"none in state {as_state(obs)}", cure)

    def least_states(self) -> int:
        """A count that needs no search. In our intersection, nearly every observation occurs."""
        sizes = 1 if self.needs_check else getattr(self.world.observation_space, "nvec", 1)
        return int(np.prod(sizes))

    def read_policy(self, policy: object) -> Policy:
        return read_policy(policy, self.action_n, self.world.legal_actions)

    def table(self, obs: Obs, action: int) -> Table:
        listed = self.outcomes(obs, action)
        question = f"outcomes({as_state(obs)}, {action})"
        return as_table(question, "(probability, next_obs, reward, terminated)", listed, listed)


def read_rules(env: World, what_if: bool = True, is_copy: bool = False) -> Rules:
    """The rules of a world as a new episode would find it.

    A wrapper that writes only `outcomes` asks "what if the rules were these?", and is taken at its
    word. With `what_if` false, such a wrapper is passed over, as it is when the world is played.
    is_copy: `env` is already a private copy, so a reset that is known to be harmless may use it.
    """
    world = read_world(env)
    layers, faithful = world.layers, [is_faithful(layer) for layer in world.layers]
    depth = rules_depth(layers, what_if)
    if depth is None:
        raise NotExact(
            f"An exact answer needs the rules of {world.name}. Give it a method "
            "outcomes(obs, action) that returns [(probability, next_obs, reward, terminated), ...]."
        )
    if not (is_copy and all(faithful)):
        world = read_world(copy_of(env, seed=0))
    layers, owner = world.layers, world.layers[depth]
    only_rules = passes_on(owner, "step") or not hasattr(owner, "step")
    with contextlib.nullcontext() if all(faithful) else contained():
        if hasattr(layers[0], "reset"):
            world.reset()
        resets_at = next(i for i in range(depth, len(layers)) if not passes_on(layers[i], "reset"))
        starts = starts_of(layers[: resets_at + 1], 1 if all(faithful) else RESETS)
    start_table(starts)  # refuses a list of the wrong form
    doubtful = (type(layer).__name__ for layer in layers[:depth] if may_change_rules(layer))
    return Rules(
        world,
        world.action_n or count_actions(find(layers, "action_space")),  # which says what is wrong
        outcomes_of(owner),
        [(p, obs) for p, obs in starts if p > 0],
        depth,
        needs_check=not all(faithful[:depth] if only_rules else faithful),
        doubtful_wrapper=next(doubtful, ""),
    )


def rules_depth(layers: tuple[Any, ...], what_if: bool) -> int | None:
    """How many wrappers stand outside the layer that states the rules."""
    for depth, layer in enumerate(layers):
        has_table = isinstance(getattr(layer, "P", None), (dict, list))
        if (hasattr(layer, "outcomes") or has_table) and (what_if or not passes_on(layer, "step")):
            return depth
    return None


def outcomes_of(owner: Any) -> Callable[[Obs, int], Sequence[Outcome]]:
    return getattr(owner, "outcomes", None) or partial(look_up, owner.P)


def look_up(table: Any, obs: Obs, action: int) -> Sequence[Outcome]:
    return table[obs][action]


def is_faithful(layer: Any) -> bool:
    """Whether this layer's `step` and `reset` follow the rules by the way that they are written.

    That holds for our own classes, and for Gymnasium's lake, cliff and usual wrappers. It does not
    hold for a subclass, or for an object that has been given a method of its own.
    """
    faithful = [cls for cls in vars(envs).values() if isinstance(cls, type)]
    if w := sys.modules.get("gymnasium.wrappers"):  # it is loaded if the world came from there
        faithful += w.TimeLimit, w.OrderEnforcing, w.PassiveEnvChecker, w.RecordEpisodeStatistics
    if toys := sys.modules.get("gymnasium.envs.toy_text"):
        faithful += toys.FrozenLakeEnv, toys.CliffWalkingEnv
    return type(layer) in faithful and not any(map(callable, vars(layer).values()))


def may_change_rules(wrapper: Any) -> bool:
    is_time_limit = hasattr(wrapper, "_max_episode_steps")
    return not (is_faithful(wrapper) or passes_on(wrapper, "step") or is_time_limit)


def passes_on(layer: Any, method: str) -> bool:
    """Whether this is a wrapper that still has the method of its base class, which does nothing."""
    owner = next((vars(cls) for cls in type(layer).__mro__ if method in vars(cls)), None)
    is_base = owner is not None and "unwrapped" in owner and "outcomes" not in owner
    return is_base and method not in vars(layer) and layer.unwrapped is not layer


def starts_of(layers: tuple[Any, ...], resets: int) -> list[tuple[float, Obs]]:
    if callable(starts := find(layers, "starts")):
        return list(starts())
    if (probabilities := find(layers, "initial_state_distrib")) is not None:  # Gymnasium's name
        return [(p, obs) for obs, p in enumerate(np.ravel(probabilities).tolist()) if p]
    spare = read_world(copy_of(layers[-1]) if resets > 1 else layers[-1])
    seen = {as_state(obs := spare.reset()): obs for _ in range(resets)}
    if len(seen) > 1:
        raise unlisted_start(f"always {next(iter(seen))}", list(seen)[1])
    return [(1.0, obs)]


def start_table(starts: list[tuple[float, Obs]]) -> Table:
    return as_table("starts()", "(probability, obs)", starts, ((p, s, 0, False) for p, s in starts))


def unlisted_start(expected: str, start: State) -> NotExact:
    return fault(
        "starts does not list what reset does",
        expected,
        f"reset() gave {shown(start)}",
        "Give the world a method starts(self), so that starts() returns [(probability, obs), ...] "
        "for every start. A wrapper that changes the observation needs its own outcomes too.",
    )


def as_table(question: str, form: str, listed: object, rows: Iterable[Outcome]) -> Table:
    """Add up the rows that repeat, and refuse a list that does not have the right form."""
    problem = f"{question.partition('(')[0]} has the wrong form"
    expected, actual = f"[{form}, ...]", f"{question} is {shown(listed)}"
    try:
        numbers = [(float(p), obs, float(reward), bool(end)) for p, obs, reward, end in rows]
    except (TypeError, ValueError):
        cure = "Return a list, even of one. A GridWorld's move returns (obs, reward, terminated)."
        raise fault(problem, expected, actual, cure) from None
    total = sum(p for p, *_ in numbers)
    if not (abs(total - 1) < 1e-6 and all(p >= 0 and math.isfinite(r) for p, _, r, _ in numbers)):
        raise fault(
            problem,
            f"{expected}, with probabilities that sum to 1, none below 0, and finite rewards",
            f"the probabilities sum to {total:.9g}: {actual}",
            "List every case. Write a third as 1 / 3, not as 0.33. If you cut a long list "
            "short, add what is missing to its last case.",
        )
    table: Table = defaultdict(float)
    for p, obs, reward, terminated in numbers:
        if p > 0:
            table[as_state(obs), reward, terminated] += p / total
    return table
