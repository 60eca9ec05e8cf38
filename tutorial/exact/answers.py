"""The questions that a learner asks: what is the best, and how good is mine?"""

from dataclasses import replace
from functools import partial

import numpy as np

from ..agents.table import as_state
from ..contracts import Obs, Policy, World
from ..envs.checks import as_count, as_number
from ..envs.core import Outcome
from ..reading.findings import NotExact
from ..reading.rules import Rules, read_rules
from ..reading.world import least
from .horizon import backward_induction, best_route
from .model import MAX_TRANSITIONS, Model, TooLarge
from .solution import Solution
from .sweeps import MAX_SWEEPS, true_values
from .verify import verify


def solve(env: World, gamma: float) -> Solution:
    """The exact optimum: the best value of every state, and the actions that earn it.

    These are the values that learners aim at, so a time limit does not count. For the best return
    within one, use `best_return`.
    """
    gamma, model = as_number("gamma", gamma, 0, 1), Model(read_rules(env))
    solution = None
    try:
        solution = true_values(model, gamma)
    finally:  # wrong rules are the better explanation, even when they gave no answer
        verify(model, best=solution)
    solution.solve_from = partial(solve_from, solution)
    return solution


def solve_from(known: Solution, obs: Obs) -> Solution:
    """Solve a state that the start never reaches, building on what is `known`."""
    rules = known.model.rules
    if not rules.world.has_state(obs):
        raise ValueError(f"The agent can never be in state {as_state(obs)}. Use one of .states.")

    def outcomes(here: Obs, action: int) -> list[Outcome]:
        listed = []
        for p, after, reward, ended in rules.outcomes(here, action):
            solved = not ended and as_state(after) in known.model.index  # so look no further
            rest = known.gamma * known.value(after) if solved else 0
            listed.append((p, after, reward + rest, ended or solved))
        return listed

    return true_values(Model(replace(rules, outcomes=outcomes, starts=[(1.0, obs)])), known.gamma)


def expected_return(
    env: World, policy: object, *, steps: int | None = None, gamma: float = 1.0
) -> float:
    """A policy's exact average return, until the episode ends, the time limit, or `steps` steps.

    The policy is an agent or a solution (acting greedily), or a function from an observation to
    an action, or to a probability for each action.
    """
    rules = read_rules(env)
    return exact_return(rules, rules.read_policy(policy), steps, gamma)


def best_return(env: World, *, steps: int | None = None, gamma: float = 1.0) -> float:
    """The highest `expected_return` of any policy, even one that knows how many steps are left."""
    return exact_return(read_rules(env), None, steps, gamma)


def score(env: World | Rules, policy: object, steps: int, effort: int | None = None) -> float:
    """The exact return of a training run's policy, or with None, the run's optimum.

    Raises NotExact if there is none, or if it would cost much more than `effort` training steps.
    """
    try:
        rules = env if isinstance(env, Rules) else read_rules(env, what_if=False)
        choose = None if policy is None else rules.read_policy(policy)
        transitions = MAX_TRANSITIONS if effort is None else max(50_000, 2 * effort)
        return exact_return(rules, choose, steps, 1, min(transitions, MAX_TRANSITIONS))
    except TooLarge:
        if effort is None:
            raise
        raise TooLarge("Working it out exactly would take longer than the training did.") from None
    except Exception as error:  # a fault in `outcomes` must not cost the learner their run
        raise NotExact(str(error)) from error


def exact_return(
    rules: Rules,
    policy: Policy | None,
    steps: int | None,
    gamma: float,
    transitions: int = MAX_TRANSITIONS,
) -> float:
    """The return of `policy`, or the best return if it is None."""
    gamma = as_number("gamma", gamma, 0, 1)
    steps = None if steps is None else as_count("steps", steps, least=0)
    model = Model(rules, policy, transitions)
    table = None if policy is None else model.table_of(policy)
    steps = played_horizon(model, table, steps)
    if steps is not None:
        if table is None and gamma == 1 and (best := best_route(model, steps)) is not None:
            return best
        # One transition takes about as long to read as to sweep 500 times.
        most = 500 * transitions / (model.transitions.pair.size + 2000)
        most = most if transitions < MAX_TRANSITIONS else np.inf
        return model.at_start(backward_induction(model, table, steps, gamma, most))
    return true_values(model, gamma, table).start_value


def played_horizon(model: Model, policy: np.ndarray | None, steps: int | None) -> int | None:
    """Check the model in play, and return the most steps in an episode. None for no limit."""
    stated = least(steps, model.rules.world.time_limit)
    if (stated or 0) > MAX_SWEEPS:
        raise NotExact(
            f"An episode may last {stated:,} steps. Use steps={MAX_SWEEPS} or fewer, or no limit."
        )
    check = verify(model, policy, stated)
    limit = check.time_limit() if check else None
    return least(stated, limit)
