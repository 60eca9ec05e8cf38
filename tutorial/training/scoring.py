"""Scores a run: what its greedy policy earns, and the most that any policy can earn."""

import contextlib
import copy
import random
from functools import cached_property

from .. import exact
from ..contracts import Learner, Policy, World
from ..exact.model import TooLarge
from ..reading.copies import contained, copy_of, quick_copies
from ..reading.learner import read_learner
from ..reading.rules import Rules, read_rules
from ..reading.spaces import is_continuous
from ..reading.world import read_world
from .episodes import Transition, transitions
from .estimates import Estimate, estimate

TRIALS = 100  # the most episodes that are sampled
LEAST_STEPS = 5000  # that sampling may take, however short the training was


class Judge:
    """Keeps copies of a world and an agent as training left them, and scores them when asked.

    effort: the steps that training took. Scoring is given about as long.
    """

    def __init__(
        self, env: World, agent: Learner | None, max_steps: int, effort: int, seed: int | None
    ) -> None:
        self.max_steps, self.effort, self.seed = max_steps, effort, int(seed or 0)
        self.env: World | None = None
        self.policy: Policy | None = None
        self.rules: Rules | None = None
        self.optimum: float | None = None
        self.tried = False
        self.fault = self.problem = ""  # why the greedy return, or the optimum, is missing
        try:
            self.env = copy_of(env)
            if agent is not None:  # if the agent holds the world, its copy holds the world's copy
                world = read_world(self.env)
                copies = dict(zip(map(id, read_world(env).layers), world.layers))
                agent = copy.deepcopy(agent, copies | quick_copies(agent))
                self.policy = read_learner(agent, world.action_n, world.legal_actions).greedy
        except Exception as error:  # a fault in scoring must not cost the learner their run
            self.fault = f"There is no score, since copying failed: {error}"

    def score(self, env: World, policy: Policy | None, effort: int | None) -> float:
        """An exact return. The rules are read once, for both scores."""
        self.rules = self.rules or read_rules(env, what_if=False, is_copy=True)
        return exact.score(self.rules, policy, self.max_steps, effort)

    def find_optimum(self, patient: bool = False) -> float | None:
        """The optimum, if it can be worked out with the usual effort, or with any if `patient`."""
        if self.optimum is None and self.env is not None and (patient or not self.tried):
            self.tried, effort = True, None if patient else self.effort
            try:
                self.optimum = self.score(self.env, None, effort)
            except Exception as error:
                self.problem = f"There is no optimum to show. {error}"
                if is_continuous(read_world(self.env).observation_space):
                    self.problem = "A world with continuous observations has no exact optimum."
                if isinstance(error, TooLarge) and not patient:
                    self.problem += " After train, history.optimum takes the time that it needs."
        return self.optimum

    @cached_property
    def greedy(self) -> tuple[Estimate, bool] | None:
        """The greedy policy's mean return, and whether it had to be sampled."""
        if self.env is None or self.policy is None:
            return None
        with contextlib.suppress(Exception), contained(self.seed):
            mean = self.score(self.env, self.policy, self.effort)
            return Estimate(mean, mean, mean), False
        episodes = self.sample(self.policy)
        return (mean_return(episodes), True) if episodes else None

    def sample(self, policy: Policy) -> list[list[Transition]]:
        """Episodes played for a quarter of the effort. Each is in a new copy, as worlds change."""
        assert self.env is not None
        episodes: list[list[Transition]] = []
        rng, steps_left = random.Random(self.seed), max(LEAST_STEPS, self.effort // 4)
        try:
            with contained(rng.getrandbits(32)):
                while steps_left > 0 and len(episodes) < TRIALS:
                    spare = copy_of(self.env, rng.getrandbits(32))
                    world = read_world(spare)
                    episode = list(transitions(spare, policy, world.reset(), self.max_steps, rng))
                    episodes.append(episode)
                    steps_left -= len(episode) + world.cells // 10  # a large copy takes time too
        except Exception as error:
            self.fault = f"Playing a copy of the world failed: {error!r}."
            return []
        return episodes

    def finish(self) -> None:
        """Work out both figures now, and let the copies go."""
        self.find_optimum()
        _ = self.greedy  # it is cached
        self.env = self.policy = self.rules = None

    def __getstate__(self) -> dict[str, object]:
        """For pickle: keep the score, and not the agent, which may hold a lambda."""
        return {**vars(self), "greedy": self.greedy, "policy": None, "rules": None}


def mean_return(episodes: list[list[Transition]]) -> Estimate:
    """One episode gives no interval, so it is taken at its word."""
    returns = [float(sum(step.reward for step in episode)) for episode in episodes]
    return estimate(returns) if len(returns) > 1 else Estimate(*returns * 3)
