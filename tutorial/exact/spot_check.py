"""A quick look at whether a learner's `outcomes` can be believed. `check_env` looks harder."""

import contextlib
import copy
import math
import random
from typing import Any

from ..agents.table import as_state
from .copies import copy_of, silence
from .rules import defined_by, first_observation, is_known, outcomes_of


def spot_check(world: Any) -> None:
    """Play a copy of the world at random, and refuse rules that do not describe what happens."""
    if is_known(defined_by(world, "step", "move", "outcomes")):
        return
    newest = vars(defined_by(world, "step", "outcomes"))
    if "step" not in newest:
        return  # new outcomes on an old step ask "what if the rules were these?"
    # A new step on old outcomes may have changed one rare reward, so it gets a longer look.
    # Elsewhere rewards are not compared, since a noisy one is listed as its mean.
    stale, outcomes = "outcomes" not in newest, outcomes_of(world)
    for obs, action, (after, reward, ended) in random_steps(world, 10_000 if stale else 200):
        listed, again = (
            [(as_state(o), r, end) for _, o, r, end in outcomes(obs, action)] for _ in range(2)
        )
        rewards = [r for o, r, end in listed if (o, end) == (after, ended)]
        fits = any(math.isclose(r, reward) or not stale for r in rewards)
        if not fits or listed != again:
            raise ValueError(
                f"The rules of {type(world).__name__} do not describe its step. Action {action} in "
                f"state {as_state(obs)} gave {after, reward, ended}, and they list {listed}. Give "
                "it an outcomes(obs, action) that works from obs alone, and lists every result "
                "without drawing one at random. check_env(env) can tell you more."
            )


def random_steps(world: Any, steps: int) -> list[tuple[Any, int, tuple]]:
    """Observations, actions and what followed. A world that cannot be played gives none."""
    rng, over, played = random.Random(0), True, []
    with silence(), contextlib.suppress(Exception):
        spare = copy_of(world)
        for _ in range(steps):
            if over:
                obs = first_observation(spare.reset())
            before, action = copy.copy(obs), rng.randrange(world.action_space.n)
            obs, reward, terminated, truncated, _ = spare.step(action)
            played.append((before, action, (as_state(obs), reward, terminated)))
            over = terminated or truncated
    return played
