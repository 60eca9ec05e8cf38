"""What a world, a learner and a policy are. No base class is needed to be one."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Protocol

Obs = Any  # what a world shows: a number, a tuple, an array or a dict
State = Hashable  # an observation as a dictionary key
Policy = Callable[[Obs], Any]  # gives an action, or a probability for each action
LegalActions = Callable[[Obs], Iterable[int]]


class World(Protocol):
    """Something to act in. It may also have:

    observation_space: the observations that it can show.
    outcomes(obs, action): its rules, as `[(probability, next_obs, reward, terminated), ...]`.
        Gymnasium's table `P` serves too.
    starts(): where episodes begin, as `[(probability, obs), ...]`, if that is random.
    legal_actions(obs): the actions that are allowed, if not all are.
    never_ends = True, if no episode ever terminates.
    render() or view(): a way to be drawn.
    """

    action_space: Any  # a space, or a list of the numbers from 0

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[Obs, dict]:
        """Start an episode. Return `(obs, info)`."""

    def step(self, action: Any, /) -> tuple[Obs, float, bool, bool, dict]:
        """Take one action. Return `(obs, reward, terminated, truncated, info)`."""


class Learner(Protocol):
    """Something that learns by acting. It may also have:

    end_episode(): called after each episode, however it ended.
    seed(seed): restarts its random numbers.
    best_action(obs): its greedy policy.
    values(obs), or a table `q`: what it thinks each action is worth.
    probabilities(obs): its exploring policy.
    on_policy = True, if its values include its exploring, as Sarsa's do.
    """

    def choose_action(self, obs: Obs, /) -> int:
        """Pick an action. This may explore."""

    def update(
        self, obs: Obs, action: int, reward: float, next_obs: Obs, terminated: bool, /
    ) -> None:
        """Learn from one step."""
