"""Says in words when training has failed, since a failed run raises no error."""

import contextlib
from typing import Any

from ..exact.copies import copy_of, silence
from .episodes import record
from .history import History
from .runs import has_greedy_policy, never_ends

TRIALS = 5  # in a world with chance, even a good policy sometimes runs out of time


def advice(env: Any, agent: Any, history: History) -> str:
    """What went wrong and what to try, or "" if nothing did."""
    if never_ends(env):
        return ""
    if not history.ended.any():
        return (
            f"The goal was never reached: no episode ended within {history.max_steps:,} steps.\n"
            "Raise max_steps, train for longer, or explore more.\n"
            "(If this world has no end, give its class the line never_ends = True.)"
        )
    if not has_greedy_policy(agent):
        return ""
    if not history.returns.any():
        return (
            "Every return was 0, so there was nothing to learn from: the goal was never reached.\n"
            "Train for longer, or explore more, with a higher epsilon or initial_value."
        )
    with contextlib.suppress(TypeError), silence():  # not every world can be copied
        spare = copy_of(env)
        for _ in range(TRIALS):
            trial = record(spare, agent, max_steps=history.max_steps)
            if trial.terminated:
                return ""
        return (
            f"The greedy policy did not reach an end when it was tried.\n{trial.ending}\n"
            "Train for longer, explore more, or raise gamma if the goal is far away."
        )
    return ""
