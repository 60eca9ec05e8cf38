"""Plays one episode with a fixed policy, and writes down what happened."""

import copy
import pickle
import random
from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np

from ..agents.policies import draw_action, is_random
from ..contracts import Obs, Policy, World
from ..envs.checks import count
from ..reading.copies import contained, copy_of
from ..reading.learner import read_policy
from ..reading.world import read_world
from .seeding import seeded_run

PATIENCE = 30  # steps of going round the same loop, before it is looked into


class Transition(NamedTuple):
    """One step. `drawn` says that the action was drawn from probabilities, and so might differ."""

    obs: Obs
    action: Any
    reward: float
    next_obs: Obs
    terminated: bool
    drawn: bool

    def key(self) -> bytes:
        """Where the step led, and how. Any observation can be compared this way."""
        return pickle.dumps((self.action, self.next_obs, bool(self.terminated)))


def transitions(
    env: World, policy: Policy, obs: Obs, limit: int, rng: random.Random
) -> Iterator[Transition]:
    """Follow a policy from `obs`, until the episode is over or `limit` steps have passed."""
    action_n, keep = read_world(env).action_n, copier_for(obs) or (lambda obs: obs)
    obs = keep(obs)
    for _ in range(limit):
        action, drawn = policy(obs), False
        if action_n and is_random(action):
            drawn = max(action) < 1
            action = draw_action(action, action_n, rng)
        result = env.step(action)
        try:
            next_obs, reward, terminated, truncated, _info = result
        except (TypeError, ValueError):
            raise bad_step(result) from None
        next_obs = keep(next_obs)
        yield Transition(obs, action, reward, next_obs, terminated, drawn)
        if terminated or truncated:
            return
        obs = next_obs


def copier_for(obs: Obs) -> Callable[[Obs], Obs] | None:
    """How to copy observations like this one, since a world may change a list that it returned."""
    try:
        hash(obs)
    except TypeError:
        return copy.copy if isinstance(obs, np.ndarray) else copy.deepcopy
    return None  # numbers and tuples cannot change


def bad_step(result: object) -> ValueError:
    return ValueError(
        f"step returned {result!r:.60}. Make it return five values: obs, reward, terminated, "
        "truncated, info. check_env(env) can tell you more."
    )


class Episode:
    """One played episode.

    observations, actions, rewards: lists. `observations` holds the start too, so it is one longer.
    total: the return.
    terminated: whether it reached an end.
    ending: how it ended, in words.
    """

    def __init__(self, obs: Obs) -> None:
        self.observations = [obs]
        self.actions: list[Any] = []
        self.rewards: list[float] = []
        self.total, self.terminated, self.ending = 0.0, False, ""

    def __repr__(self) -> str:
        return f"{self.ending} Return {self.total:g}.".strip()


def record(
    env: World,
    policy: object,
    *,
    max_steps: int | None = None,
    seed: int | None = None,
    watch: Callable[[Episode], None] = lambda episode: None,
) -> Episode:
    """Play one episode without learning. `watch` is called at the start and after each step.

    Without `max_steps`, a policy that would go round one loop for nothing is stopped early.
    """
    world = read_world(env)
    choose = read_policy(policy, world.action_n, world.legal_actions)
    limit = world.step_limit(max_steps)
    finder, loop = LoopFinder(env, max(limit, world.step_limit(None))), 0
    with seeded_run(env, None, seed) as obs:
        episode = Episode(copy.deepcopy(obs))
        watch(episode)
        for step in transitions(env, choose, obs, limit, random.Random(seed and int(seed))):
            episode.observations.append(step.next_obs)
            episode.actions.append(step.action)
            episode.rewards.append(step.reward)
            episode.total += step.reward
            episode.terminated = step.terminated
            watch(episode)
            if not (world.never_ends or loop or step.terminated):
                loop = finder.loop_after(step)
            if loop and max_steps is None:
                break

    steps = count(len(episode.actions), "step")
    if episode.terminated:
        episode.ending = f"The episode ended after {steps}."
    elif loop:
        habit = "stays at" if loop == 1 else f"goes round {loop} steps, through"
        episode.ending = f"Stopped after {steps}: the policy loops. It {habit} {step.next_obs}."
    else:
        episode.ending = f"Stopped after {steps}{'' if world.never_ends else ', with no end yet'}."
    return episode


class LoopFinder:
    """Notices when the same steps come round again and again, and checks that they always will."""

    def __init__(self, env: World, limit: int) -> None:
        self.env, self.limit = env, limit
        self.steps: list[Transition] = []
        self.last_seen: dict[bytes, int] = {}
        self.length = self.repeats = 0

    def loop_after(self, step: Transition) -> int:
        """The number of steps in the loop that the policy is stuck in, or 0."""
        self.steps.append(step)
        key, now = step.key(), len(self.steps)
        gap, self.last_seen[key] = now - self.last_seen.get(key, now), now
        self.repeats = self.repeats + 1 if 0 < gap == self.length and not step.drawn else 0
        self.length = gap
        if self.repeats != max(PATIENCE, gap) or now >= self.limit:
            return 0
        loop = self.steps[-gap:]
        return gap if sum(each.reward for each in loop) <= 0 and self.goes_on(loop) else 0

    def goes_on(self, loop: list[Transition]) -> bool:
        """The world may be changing where the agent cannot see, so go on looping in a copy."""
        actions, left = cycle(step.action for step in loop), self.limit - len(self.steps)
        try:
            spare = copy_of(self.env)
        except TypeError:
            return False
        with contained():
            future = transitions(
                spare, lambda obs: next(actions), loop[0].obs, left, random.Random()
            )
            return all(a.key() == b.key() for a, b in zip(future, cycle(loop)))
