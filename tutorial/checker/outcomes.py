"""Checks that `outcomes` and `starts` list what `step` and `reset` really do."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..exact.copies import copy_of
from .report import Finding
from .runs import SEEDS, STEPS, frozen, rules_of, shown

Row = tuple[Any, float, bool]  # next observation, reward, terminated
Table = dict[Row, float]  # the probability of each row

SURPRISE = 22  # chance alone is this surprising less than once in a billion tries
ONE_RULE = "Write the rule once, in a method that both of them call."
FORM = "[(probability, next_obs, reward, terminated), ...], with probabilities that sum to 1"


def check_outcomes(env: Any) -> Iterator[Finding]:
    tally = Tally()
    for seed in SEEDS:
        world = rules_of(copy_of(env))
        if finding := compare_steps(world, seed, tally) or compare_starts(world, tally):
            yield finding
            return
    if finding := tally.wrong_reward() or tally.wrong_probability():
        yield finding


def compare_steps(world: Any, seed: int, tally: "Tally") -> Finding | None:
    """Before each step of a random run, ask `outcomes` what may happen."""
    world.action_space.seed(seed + len(SEEDS))
    obs, _ = world.reset(seed=seed)
    asked = {}
    for _ in range(STEPS):
        action = world.action_space.sample()
        question = f"outcomes({frozen(obs)}, {action})"
        asked[question] = obs, action
        listed = world.outcomes(obs, action)
        if (table := as_table(listed)) is None:
            cure = "List every outcome, with four values each. A certain one has probability 1."
            return Finding(
                "outcomes has the wrong form", FORM, f"{question} is {shown(listed)}", cure
            )
        obs, reward, terminated, truncated, _ = world.step(action)
        if not tally.add(question, table, (frozen(obs), reward, terminated)):
            return Finding(
                "step does something that outcomes does not list",
                f"one of {question}, which is {shown(listed)}",
                f"next_obs {shown(obs)}, reward {reward}, terminated {terminated}",
                f"{ONE_RULE} It must leave chance to step, while outcomes lists every case. The "
                "observation must hold everything that the rule depends on.",
            )
        if terminated or truncated:
            obs, _ = world.reset()
    before = {question: as_table(world.outcomes(*pair)) for question, pair in asked.items()}
    world.reset()
    for question, pair in asked.items():
        if (after := as_table(world.outcomes(*pair))) != before[question]:
            return Finding(
                "outcomes depends on more than its arguments",
                f"{question} gives the same answer at any time",
                f"it led to {shown(list(before[question] or ()))}, then {shown(list(after or ()))}",
                "Work from the obs argument, not from where the agent is now. The observation "
                "must hold everything that the rule depends on.",
            )
    return None


def compare_starts(world: Any, tally: "Tally") -> Finding | None:
    has_starts = hasattr(world, "starts")
    listed = list(world.starts()) if has_starts else [(1.0, world.reset()[0])]
    table = as_table((probability, obs, 0, False) for probability, obs in listed)
    if table is None:
        form = "[(probability, obs), ...], with probabilities that sum to 1"
        cure = "Put each probability first, and write a third as 1 / 3, not as 0.33."
        return Finding("starts has the wrong form", form, f"starts() is {shown(listed)}", cure)
    for _ in range(200):
        obs, _ = world.reset()
        if not tally.add("starts()", table, (frozen(obs), 0, False)):
            return Finding(
                "starts does not list what reset does",
                f"one of {shown(listed)}" if has_starts else f"always {shown(listed[0][1])}",
                f"reset() gave {shown(obs)}",
                "A world with a random start needs a starts(self) method. It returns "
                "[(probability, obs), ...] for every start, with probabilities that sum to 1.",
            )
    return None


def as_table(listed: Any) -> Table | None:
    """Add up the rows that repeat. Returns None if `listed` does not have the right form."""
    table: Table = defaultdict(float)
    try:
        for probability, obs, reward, terminated in listed:
            if not probability >= 0 or not math.isfinite(reward):
                return None
            if probability > 0:
                table[frozen(obs), float(reward), bool(terminated)] += probability
    except (TypeError, ValueError):
        return None
    return table if math.isclose(sum(table.values()), 1) else None


class Tally:
    """Counts how often each listed row happens, and keeps the rewards that came with it."""

    def __init__(self) -> None:
        self.tries: Counter[tuple[str, float]] = Counter()  # by (event in words, its probability)
        self.hits: Counter[tuple[str, float]] = Counter()
        self.rewards: dict[tuple[str, Row], list[float]] = defaultdict(list)

    def add(self, question: str, table: Table, seen: Row) -> bool:
        """Count what was seen, and return whether the table lists it."""
        obs, reward, terminated = seen
        alike = [row for row in table if row[0] == obs and row[2] == terminated]
        if not alike:
            return False
        happened = min(alike, key=lambda row: abs(row[1] - reward))  # a reward may be noisy
        self.rewards[question, happened].append(reward)
        for place, (row, probability) in enumerate(table.items(), 1):
            # A large world visits each state rarely, so like rows are also counted together.
            together = f"outcome number {place} in the lists from {question.split('(')[0]}"
            for event in (f"next_obs {row[0]} with reward {row[1]:g} in {question}", together):
                self.tries[event, probability] += 1
                self.hits[event, probability] += row == happened
        return True

    def wrong_reward(self) -> Finding | None:
        """A noisy reward is listed as its mean. With no noise, the allowance is only rounding."""
        noise = max(max(seen) - min(seen) for seen in self.rewards.values())
        for (question, (obs, listed, _)), seen in self.rewards.items():
            n, mean = len(seen), float(np.mean(seen))
            allowance = 7 * np.std(seen) / math.sqrt(n) + SURPRISE * noise / n
            if abs(mean - listed) > allowance + 1e-6 * max(1, abs(listed)):
                return Finding(
                    "outcomes lists the wrong reward",
                    f"{listed:g}, as {question} lists for reaching {obs}",
                    f"step paid {mean:g}" + (f" on average, over {n} tries" if noise else ""),
                    f"{ONE_RULE} List a noisy reward as its mean.",
                )
        return None

    def wrong_probability(self) -> Finding | None:
        for (event, probability), tries in self.tries.items():
            hits = self.hits[event, probability]
            if surprise(hits, tries, probability) > SURPRISE:
                return Finding(
                    "A listed probability is wrong",
                    f"probability {probability:.3g} for {event}",
                    f"it happened {hits} times in {tries}, which is {hits / tries:.3g}",
                    "Keep each probability in one attribute, and use it both to draw and to list.",
                )
        return None


def surprise(hits: int, tries: int, probability: float) -> float:
    """By Chernoff's bound, a count this far out has a chance of at most exp(-surprise)."""
    sides = [(hits, tries * probability), (tries - hits, tries * (1 - probability))]
    return sum(count * math.log(count / expected) for count, expected in sides if count)
