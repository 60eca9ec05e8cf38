"""The one check of rules against `step`. The exact functions and `check_env` share it."""

import copy
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..agents.table import as_state
from ..contracts import Obs, State
from .copies import copy_of
from .evidence import ONE_RULE, Evidence
from .findings import NotExact, fault, shown
from .rules import RESETS, Rules, Table, outcomes_of, start_table, unlisted_start
from .world import read_world

Chooser = Callable[[Obs, State], int]
ROUNDS = 10  # play goes on for up to this many times as long, while there is doubt
CHANGES = 3  # how often a world may change its rules for good, as one does that moves a wall


class Answer(NamedTuple):
    """What `outcomes` said about one state and action."""

    question: str
    obs: Obs
    table: Table
    risk: float  # the probability that the episode terminates


class RulesCheck:
    """Plays a seeded copy of a world, and raises NotExact where it does not follow its rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.world = rules, read_world(copy_of(rules.world.layers[0], seed=1))
        self.rng, self.evidence, self.changes = random.Random(0), Evidence(), 0
        self.answers: dict[tuple[State, int], Answer] = {}
        self.tries: Counter[tuple[State, int]] = Counter()
        self.paid: set[float] = set()
        self.truncated_at: Counter[int] = Counter()
        self.longest = 0  # the most steps after which an episode still went on

    def explore(self, steps: int, cut: int) -> None:
        """Check the starts, then explore in two ways."""
        spare = read_world(copy_of(self.world.layers[0], seed=2))
        table = start_table(self.rules.starts)
        for _ in range(RESETS + min(3 * len(table), 3000)):
            if not self.evidence.add("starts()", table, start := as_state(spare.reset()), 0, False):
                raise unlisted_start(f"one of {shown(self.rules.starts)}", start)
        self.play(self.least_tried, steps, cut)
        self.play(self.safest, steps, cut)

    def least_tried(self, obs: Obs, state: State) -> int:
        """A way to explore that soon tries everything near the start."""
        actions = self.rules.actions(obs)
        return min(actions, key=lambda a: self.tries[state, a] + self.rng.random())

    def safest(self, obs: Obs, state: State) -> int:
        """A way to explore that makes episodes long, and so finds a hidden time limit."""
        actions = self.rules.actions(obs)
        return min(actions, key=lambda a: (self.ask(obs, state, a).risk, self.rng.random()))

    def play(
        self, choose: Chooser, steps: int, cut: int, until: Callable[[], bool] = lambda: True
    ) -> None:
        """Play whole episodes of up to `cut` steps: `steps` in all, and more while in doubt.

        until: says whether all that matters has been seen.
        """
        for _ in range(ROUNDS):
            try:
                played = 0
                while played < steps:
                    played += self.episode(choose, cut)
                self.evidence.check_rewards()
            except NotExact:
                if not self.follow_a_change():
                    raise
                continue
            unsure_of_limit = self.truncated_at.total() in (1, 2) and not self.world.time_limit
            if until() and not (unsure_of_limit or self.evidence.in_doubt()):
                return

    def episode(self, choose: Chooser, cut: int) -> int:
        env, obs = self.world.layers[0], self.world.reset()
        state = as_state(obs)
        for step in range(1, cut + 1):
            action = choose(obs, state)
            answer = self.ask(obs, state, action)
            self.tries[state, action] += 1
            obs, reward, terminated, truncated, _ = env.step(action)
            state, reward, terminated = as_state(obs), float(reward), bool(terminated)
            self.paid.add(reward)
            if not self.evidence.add(answer.question, answer.table, state, reward, terminated):
                raise fault(
                    "step does something that outcomes does not list",
                    f"what {answer.question} lists: {shown(list(answer.table))}",
                    f"next_obs {state}, reward {reward:g}, terminated {terminated}",
                    f"{ONE_RULE} The observation must hold everything that the rule depends on. "
                    "When time runs out, return truncated, not terminated.",
                )
            if truncated and not terminated:
                self.truncated_at[step] += 1
            if terminated or truncated:
                break
            self.longest = max(self.longest, step)
        return step

    def ask(self, obs: Obs, state: State, action: int) -> Answer:
        if (answer := self.answers.get((state, action))) is None:
            table = self.rules.table(obs, action)
            risk = sum(p for (_, _, terminated), p in table.items() if terminated)
            answer = Answer(f"outcomes({state}, {action})", copy.deepcopy(obs), table, risk)
            self.answers[state, action] = answer
            if (again := self.rules.table(obs, action)) != table:
                raise unsteady(answer, again)
        return answer

    def difference(self, rules: Rules) -> NotExact | None:
        """An error that shows an answer which `rules` no longer give. None if there is none."""
        for (_, action), answer in self.answers.items():
            if (now := rules.table(answer.obs, action)) != answer.table:
                return unsteady(answer, now)
        return None

    def follow_a_change(self) -> bool:
        """After a mismatch: if the world has changed for good, go on with its new rules.

        A change that a reset undoes, or draws afresh, is a part of the state that is not observed.
        """
        new = self.rules_now(seed=0)
        if not (error := self.difference(new)):
            error = self.difference(self.rules_now(seed=None))
        elif self.changes < CHANGES:
            self.rules, self.evidence, self.changes = new, Evidence(), self.changes + 1
            asked, self.answers = self.answers, {}
            for (state, action), answer in asked.items():
                self.ask(answer.obs, state, action)
            if not (error := self.difference(self.rules_now(seed=3))):
                return True
        if error:
            raise error from None
        return False

    def rules_now(self, seed: int | None) -> Rules:
        """The rules of the world in play. With a seed, those that it would have after a reset."""
        world = read_world(copy_of(self.world.layers[0], seed))
        if seed is not None:
            world.reset()
        outcomes = outcomes_of(world.layers[self.rules.depth])
        return replace(self.rules, world=world, outcomes=outcomes)

    def time_limit(self) -> int | None:
        """The step at which every episode is truncated, by a wrapper or by the world itself."""
        limit = min(self.truncated_at, default=self.world.time_limit)
        sure = limit == self.world.time_limit or self.truncated_at[limit or 0] > 2
        if limit is None or (sure and self.longest < limit):
            return limit
        raise NotExact(
            f"{self.world.name} does not truncate all its episodes after the same number of steps, "
            "so its rules do not say how long one lasts. Leave the time limit to TimeLimit. If the "
            "world's own rules end the episode, return terminated, and list that in outcomes."
        )


def unsteady(answer: Answer, later: Table) -> NotExact:
    before = [(p, *row) for row, p in answer.table.items() if later.get(row) != p]
    after = [(p, *row) for row, p in later.items() if answer.table.get(row) != p]
    return fault(
        "outcomes depends on more than its arguments",
        f"{answer.question} gives the same answer at any time",
        f"it listed {shown(before)}, and later {shown(after)}",
        "Work from the obs argument, not from where the agent is now, and list every case without "
        "drawing one at random. The observation must hold everything that the rule depends on.",
    )
