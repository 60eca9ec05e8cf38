"""Weighs what was seen in play against the probabilities and rewards that the rules list."""

import math
from collections import defaultdict

import numpy as np

from ..contracts import State
from ..envs.checks import count
from .findings import fault
from .rules import Table

SURE = 21  # chance alone gives this much evidence less than once in a billion tries: e ** -21
DOUBT = 2  # from here on, it is worth playing some more
ONE_RULE = "Write the rule once, in a method that both step and outcomes call."


class Counts:
    """How often each outcome happened, and the evidence that the listed probabilities are wrong.

    Before each draw, the counts so far predict it too. The evidence is the logarithm of how much
    better they predicted than the listed probabilities did.
    """

    def __init__(self, name: str, probabilities: tuple[float, ...]) -> None:
        self.name, self.probabilities = name, probabilities
        self.counts, self.tries, self.evidence = [0] * len(probabilities), 0, 0.0

    def add(self, outcome: int) -> None:
        listed, n = self.probabilities[outcome], len(self.counts)
        counted = (self.counts[outcome] + n * listed) / (self.tries + n)
        self.evidence += math.log(counted / listed)
        self.counts[outcome] += 1
        self.tries += 1
        if self.evidence > SURE:
            raise fault(
                "A listed probability is wrong",
                f"probability {listed:.3g} for outcome number {outcome + 1} in {self.name}",
                f"it happened {count(self.counts[outcome], 'time')} in {self.tries}",
                "Keep each probability in one attribute, and use it both to draw and to list. If "
                "you changed step or reset, write outcomes or starts() to match.",
            )


class Evidence:
    """All that has been seen. A question is a call such as "outcomes(3, 1)" or "starts()"."""

    def __init__(self) -> None:
        self.counts: dict[object, Counts] = {}
        self.rewards: dict[tuple[str, State, float], list[float]] = defaultdict(list)
        self.noisy = False  # whether any reward has differed from the listed one

    def add(self, question: str, table: Table, state: State, reward: float, end: bool) -> bool:
        """Count what happened, and return whether the table lists it."""
        rows, row = list(table), (state, reward, end)
        if row not in table:  # a noisy reward is listed as its mean, so take the nearest
            if not (alike := [each for each in rows if each[0] == state and each[2] == end]):
                return False
            row, self.noisy = min(alike, key=lambda each: abs(each[1] - reward)), True
        self.rewards[question, state, row[1]].append(reward)
        if len(rows) > 1:  # a large world visits each state rarely, so like lists count together
            probabilities = tuple(table.values())
            for key, name in (question, question), (probabilities, f"lists like {question}"):
                if key not in self.counts:
                    self.counts[key] = Counts(name, probabilities)
                self.counts[key].add(rows.index(row))
        return True

    def in_doubt(self) -> bool:
        return self.noisy or any(each.evidence > DOUBT for each in self.counts.values())

    def check_rewards(self) -> None:
        """Each listed reward must be the mean paid. With no noise, only rounding is allowed."""
        if not self.noisy:
            return
        noise = max(max(paid) - min(paid) for paid in self.rewards.values())
        groups = {(f"{q} lists for reaching {s}", r): x for (q, s, r), x in self.rewards.items()}
        for (_, _, listed), paid in self.rewards.items():  # like rewards count together too
            groups.setdefault(("outcomes lists", listed), []).extend(paid)
        for (where, listed), paid in groups.items():
            n, mean = len(paid), sum(paid) / len(paid)
            error = abs(mean - listed) - SURE * noise / n - 1e-6 * abs(listed)
            if not (error <= 1e-12 or error <= 7 * np.std(paid) / math.sqrt(n)):
                raise fault(
                    "outcomes lists the wrong reward",
                    f"{listed:.9g}, as {where}",
                    f"step paid {mean:.9g}" + (f" on average, over {n} tries" if noise else ""),
                    f"{ONE_RULE} A wrapper that changes rewards needs its own outcomes. List a "
                    "noisy reward as its mean, and a rare prize as an outcome of its own.",
                )
