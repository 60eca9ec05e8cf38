"""Checks that one seed always gives one run, whatever happened before the reset."""

from collections.abc import Iterator
from typing import Any

from ..contracts import World
from ..reading.copies import copy_of, generator_of, seeded_globals
from ..reading.findings import Finding, shown
from ..reading.world import layers_of, read_world
from .runs import SEEDS, call, frozen, is_generator, run

IGNORES_SEED = "The randomness ignores the seed"
USE_NP_RANDOM = (
    "Subclass Env, begin reset with super().reset(seed=seed), and draw every random number from "
    "self.np_random."
)


def check_repeats(env: World) -> Iterator[Finding]:
    # Bad seeding would also look like a bad reset, so only the first fault is reported.
    if finding := unseeded_generator(env) or twins_differ(env) or incomplete_reset(env):
        yield finding


def unseeded_generator(env: World) -> Finding | None:
    """Each generator that the world uses must follow the seed, and nothing else."""
    one, same_seed, other_seed = (copy_of(env, seed=0) for _ in range(3))
    for world, seed in (one, 0), (same_seed, 0), (other_seed, 1):
        world.reset(seed=seed)
    before, same, other = generators(one), generators(same_seed), generators(other_seed)
    unseeded = [name for name, x in before.items() if same.get(name) != x or other.get(name) == x]
    for _ in run(read_world(one), 0) if unseeded else ():
        for name in unseeded:
            if frozen(generator_of(attributes(one)[name])) != before[name]:  # it is in use
                actual = f"self.{name.removeprefix('_')} was not restarted from that seed"
                expected = "reset(seed=...) decides the luck"
                return Finding(IGNORES_SEED, expected, actual, USE_NP_RANDOM)
    return None


def generators(world: World) -> dict[str, Any]:
    """The state of each generator among the world's attributes."""
    found = {name: generator_of(value) for name, value in attributes(world).items()}
    return {name: frozen(value) for name, value in found.items() if is_generator(value)}


def attributes(world: World) -> dict[str, Any]:
    return {k: v for layer in layers_of(world) for k, v in getattr(layer, "__dict__", {}).items()}


def twins_differ(env: World) -> Finding | None:
    for seed in SEEDS:
        if difference := first_difference(copy_of(env), copy_of(env), seed, other_luck=1):
            expected = "two copies of the world, given the same seed and actions, do the same"
            if not first_difference(copy_of(env), copy_of(env), seed):
                cure = f"{USE_NP_RANDOM} Do not use random or np.random directly."
                return Finding(IGNORES_SEED, expected, difference, cure)
            return Finding(
                "The world depends on something outside it",
                expected,
                difference,
                "Look for a global list or array that step changes, and copy it in reset. Or it "
                "may read the clock, or make a new generator that has no seed.",
            )
    return None


def incomplete_reset(env: World) -> Finding | None:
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
                "after reset(seed=...), a world that has been played does the same as a new one",
                difference,
                "In reset, restore everything that step changes, and copy any list or array that "
                "you restore it from. A count that runs across episodes starts again when reset is "
                "given a seed." + (f" Look at {', '.join(left)}." if left else ""),
            )
    return None


def first_difference(one: World, other: World, seed: int, other_luck: int = 0) -> str | None:
    """Play two worlds, and say where they first part. `info` may hold a clock, so it is left out.

    other_luck: the seed of `random` and `np.random` for the second world. The first has 0.
    """
    runs = []
    for world, luck in (one, 0), (other, other_luck):
        with seeded_globals(luck):
            runs.append([(a, frozen(result[:-1])) for a, result in run(read_world(world), seed)])
    for count, ((action, a), (_, b)) in enumerate(zip(*runs), 1):
        if a != b:
            return (
                f"with seed {seed}, call {count} was {call(action)}. "
                f"One returned {shown(a)} and the other {shown(b)}"
            )
    return None
