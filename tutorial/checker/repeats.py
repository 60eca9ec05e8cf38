"""Checks that one seed always gives one run, whatever happened before the reset."""

from collections.abc import Iterator
from typing import Any

from ..envs.wrappers import unwrap
from ..exact.copies import copy_of
from .report import Finding
from .runs import SEEDS, call, frozen, is_generator, run, shown

IGNORES_SEED = "The randomness ignores the seed"
USE_NP_RANDOM = (
    "Subclass Env, begin reset with super().reset(seed=seed), and draw every random number from "
    "self.np_random."
)


def check_repeats(env: Any) -> Iterator[Finding]:
    # Bad seeding would also look like a bad reset, so only the first fault is reported.
    if finding := unseeded_generator(env) or twins_differ(env) or incomplete_reset(env):
        yield finding


def unseeded_generator(env: Any) -> Finding | None:
    """Different seeds must start each generator that the world uses in different places."""
    one, other = copy_of(env), copy_of(env)
    one.reset(seed=0)
    other.reset(seed=1)
    if getattr(one, "np_random_seed", 0) not in (0, -1):  # -1 means a generator of its own
        actual = "self.np_random was not restarted from that seed"
        return Finding(IGNORES_SEED, "reset(seed=0) restarts self.np_random", actual, USE_NP_RANDOM)
    before = generators(one)
    unseeded = [name for name, state in generators(other).items() if before.get(name) == state]
    for _ in run(one, 0):
        for name in unseeded:
            if generators(one)[name] != before[name]:  # it is in use
                expected = "different seeds give different random numbers"
                actual = f"self.{name} gives the same numbers for seeds 0 and 1"
                return Finding(IGNORES_SEED, expected, actual, USE_NP_RANDOM)
    return None


def generators(world: Any) -> dict[str, Any]:
    """The state of each generator among the world's attributes. A space has one too."""
    found = {name: getattr(x, "_np_random", x) for name, x in attributes(world).items()}
    return {name: frozen(x) for name, x in found.items() if is_generator(x)}


def attributes(world: Any) -> dict[str, Any]:
    return getattr(unwrap(world), "__dict__", {}) | getattr(world, "__dict__", {})


def twins_differ(env: Any) -> Finding | None:
    for seed in SEEDS:
        if difference := first_difference(copy_of(env), copy_of(env), seed):
            return Finding(
                IGNORES_SEED,
                "two copies of the world, given the same seed and actions, do the same",
                difference,
                f"{USE_NP_RANDOM} Do not use random or np.random directly. If nothing is random, "
                "the copies share a global that step changes: copy it in reset.",
            )
    return None


def incomplete_reset(env: Any) -> Finding | None:
    used = copy_of(env)
    for seed in (0, *SEEDS):  # the first run makes it a used world
        new, again = copy_of(env), copy_of(used)
        if difference := first_difference(copy_of(env), used, seed):
            new.reset(seed=seed)
            again.reset(seed=seed)
            was, now = attributes(new), attributes(again)
            left = [f"self.{name}" for name in now if frozen(was.get(name)) != frozen(now[name])]
            return Finding(
                "reset is incomplete",
                "after reset, a world that has been played does the same as a new one",
                difference,
                "In reset, restore everything that step changes, and copy any list or array that "
                "you restore it from." + (f" Look at {', '.join(left)}." if left else ""),
            )
    return None


def first_difference(one: Any, other: Any, seed: int) -> str | None:
    """Play two worlds side by side, and say where they first part."""
    for count, ((action, a), (_, b)) in enumerate(zip(run(one, seed), run(other, seed)), 1):
        if frozen(a) != frozen(b):
            return (
                f"with seed {seed}, call {count} was {call(action)}. "
                f"One returned {shown(a)} and the other {shown(b)}"
            )
    return None
