"""A policy is a function from an observation to an action, or to a probability for each action."""

import random
from collections.abc import Callable
from typing import Any

from ..envs.checks import as_action

Policy = Callable[[Any], Any]


def as_policy(policy: Any, env: Any) -> Policy:
    """Return a policy as it is, and an agent's or a solution's `best_action`."""
    check_fit(getattr(policy, "__self__", policy), env)  # a method knows its agent
    function = getattr(policy, "best_action", policy)
    if isinstance(policy, type) or not callable(function):
        raise TypeError(
            f"Expected a policy, and got {policy!r:.40}. Pass an agent, a solution, or a function "
            "from observation to action, such as agent.best_action or lambda obs: table[obs]."
        )
    return function


def check_fit(agent: Any, env: Any) -> None:
    """Refuse an agent that was built for another number of actions."""
    has = getattr(agent, "action_n", None)
    needs = getattr(getattr(env, "action_space", None), "n", None)
    if has and needs and has != needs:
        raise ValueError(
            f"This {type(agent).__name__} was built for {has} actions, and this world has {needs}. "
            "Build a new one for this world, as in QLearning(env.action_space)."
        )


def is_random(choice: Any) -> bool:
    """Whether a policy answered with a probability for each action."""
    return isinstance(choice, (list, tuple)) or getattr(choice, "ndim", 0) == 1


def as_chances(choice: Any, action_n: int) -> list[float]:
    """A policy's answer, as a probability for each action."""
    if not is_random(choice):
        chances = [0.0] * action_n
        chances[as_action(choice, action_n)] = 1.0
        return chances
    chances = [float(chance) for chance in choice]
    total = sum(chances)
    if len(chances) != action_n or min(chances) < 0 or not abs(total - 1) < 1e-6:
        raise ValueError(
            f"The policy returned {chances}. Return one action, or {action_n} probabilities that "
            "sum to 1."
        )
    return [chance / total for chance in chances]


def draw_action(choice: Any, action_n: int, rng: random.Random) -> int:
    """One action, drawn with the probabilities in a policy's answer."""
    return rng.choices(range(action_n), as_chances(choice, action_n))[0]
