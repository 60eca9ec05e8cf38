"""Checks a world that you wrote, and says how to mend it. It needs no Gymnasium."""

import traceback
from typing import Any

from ..exact.copies import copy_of, silence
from .interface import check_interface, check_values
from .outcomes import check_outcomes
from .repeats import check_repeats
from .report import Finding, Report
from .runs import SEEDS, STEPS, rules_of

__all__ = ["Finding", "Report", "check_env"]


def check_env(env: Any) -> Report:
    """Play copies of `env` at random, and report what is wrong. `env` itself is not touched."""
    if isinstance(env, type):
        raise TypeError(f"Build the world first, then check it: check_env({env.__name__}(...)).")
    name = type(copy_of(env)).__name__
    stages = {
        "its spaces, reset and step have the right form": check_interface,
        f"{len(SEEDS) * STEPS:,} random steps return good, fresh values": check_values,
        "a seed repeats a long run, and reset forgets the past": check_repeats,
    }
    if hasattr(rules_of(env), "outcomes"):
        stages["outcomes agrees with step"] = check_outcomes
    confirmed: list[str] = []
    findings: dict[str, Finding] = {}
    for claim, stage in stages.items():
        try:
            with silence():
                for finding in stage(env):
                    findings.setdefault(finding.problem, finding)  # one example of each will do
        except Exception as error:
            findings["crash"] = crash(error)
        if findings:  # each stage relies on the ones before it
            break
        confirmed.append(claim)
    return Report(name, list(findings.values()), confirmed, list(stages)[len(confirmed) + 1 :])


def crash(error: Exception) -> Finding:
    """Describe an error by the last two lines of the world's own code that led to it."""
    frames = [
        f"line {line}, in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith("rlbyhand.")
    ]
    place = f" ({', called from '.join(frames[:-3:-1])})" if frames else ""
    return Finding(
        "The world raised an error",
        "reset and step run, for every action in action_space",
        f"{type(error).__name__}: {error}{place}",
        f"{'Mend that line' if frames else 'Look at what your methods return'}. "
        "To see the whole traceback, play the world yourself in a loop.",
    )
