"""Checks a world that you wrote, and says how to mend it. It needs no Gymnasium."""

import traceback
from collections.abc import Iterator
from dataclasses import replace

from ..contracts import World
from ..exact.model import Model, TooLarge
from ..exact.verify import verify
from ..reading.copies import contained, copy_of
from ..reading.findings import Finding, NotExact
from ..reading.rules import read_rules, rules_depth
from ..reading.rules_check import RulesCheck
from ..reading.world import layers_of
from .form import check_form, note_on_spaces
from .repeats import check_repeats
from .report import Report
from .runs import SEEDS, STEPS
from .values import check_values

__all__ = ["Finding", "Report", "check_env"]


def check_env(env: World) -> Report:
    """Play copies of `env`, and report what is wrong. `env` itself is not touched."""
    if isinstance(env, type):
        raise TypeError(f"Build the world first, then check it: check_env({env.__name__}(...)).")
    layers = layers_of(copy_of(env))
    stages = {
        "its actions, reset and step have the right form": check_form,
        f"{len(SEEDS) * STEPS:,} random steps return good, fresh values": check_values,
        "a seed repeats a long run, and reset forgets the past": check_repeats,
    }
    if rules_depth(layers, what_if=True) is not None:
        stages["outcomes agrees with step"] = check_rules
    confirmed: list[str] = []
    findings: dict[str, Finding] = {}
    for claim, stage in stages.items():
        try:
            with contained():
                for finding in stage(env):
                    findings.setdefault(finding.problem, finding)  # one example of each will do
        except Exception as error:
            findings["crash"] = crash(error.__cause__ or error)
        if findings:  # each stage relies on the ones before it
            break
        confirmed.append(claim)
    waiting, name = list(stages)[len(confirmed) + 1 :], type(layers[-1]).__name__
    return Report(name, list(findings.values()), confirmed, waiting, note_on_spaces(env))


def check_rules(env: World) -> Iterator[Finding]:
    """The check that every exact answer makes, with longer play."""
    try:
        rules = replace(read_rules(env), needs_check=True, doubtful_wrapper="")
        try:
            verify(Model(rules), steps=2 * STEPS)
        except TooLarge:
            RulesCheck(rules).explore(2 * STEPS, STEPS)
    except NotExact as error:
        if not isinstance(error.args[0], Finding):
            raise
        yield error.args[0]


def crash(error: BaseException) -> Finding:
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
