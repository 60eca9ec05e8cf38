"""Compares learners over many seeds, since one run can be lucky."""

import contextlib
import pickle
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from ..envs.checks import as_count
from ..exact import expected_return
from .episodes import record
from .loop import Measure, train
from .progress import progress
from .results import Comparison, Run
from .runs import has_greedy_policy

TRIALS = 100  # episodes to judge a greedy policy, where the world does not list its rules
NEW_AGENT = (
    'Each run needs a new agent. Pass a dict of functions that build one, as in {"Q": QLearning} '
    'or {"slow": lambda space: QLearning(space, alpha=0.1)}.'
)


def compare(
    make_env: Callable[[], Any],
    agents: Mapping[Any, Callable[[Any], Any]],
    episodes: int,
    *,
    seeds: int = 20,
    max_steps: int | None = None,
    measure: Measure | None = None,
    executor: Any = None,
) -> Comparison:
    """Train each agent afresh with each of the seeds 0, 1, 2, ..., and gather the results.

    make_env: builds a world, as `CliffWalking` or `lambda: Maze(hard_map)` does.
    agents: a dict from a label to a function that builds an agent from the action space.
    executor: a `concurrent.futures` executor to share out the runs. The numbers stay the same.
    `max_steps` and `measure` are as in `train`.
    """
    if not callable(make_env):
        raise TypeError(
            "Each run needs a new world. Pass a function, as in lambda: Maze(hard_map)."
        )
    if not (isinstance(agents, Mapping) and agents and all(map(callable, agents.values()))):
        raise TypeError(NEW_AGENT)
    seeds = as_count("seeds", seeds, least=2)
    run = partial(one_run, make_env, episodes, max_steps, measure, [None])
    jobs = [(make, seed, i == 0) for i, make in enumerate(agents.values()) for seed in range(seeds)]
    if executor is None:
        runs = [run(*jobs[i]) for i in progress(len(jobs), "runs")]
    else:
        runs = share_out(executor, run, jobs)
    return Comparison({label: runs[i * seeds : (i + 1) * seeds] for i, label in enumerate(agents)})


def one_run(
    make_env: Callable,
    episodes: int,
    max_steps: int | None,
    measure: Measure | None,
    last_agent: list,  # one slot, shared by the runs, to notice an agent that is used again
    make_agent: Callable,
    seed: int,
    with_optimum: bool,  # the same for every agent, so it is worked out once for each seed
) -> Run:
    env = make_env()
    agent = make_agent(env.action_space)
    if agent is last_agent[0]:
        raise TypeError(NEW_AGENT)
    last_agent[0] = agent
    past = train(env, agent, episodes, max_steps=max_steps, seed=seed, measure=measure, quiet=True)
    optimum = past.optimum if with_optimum else None
    greedy, exact = greedy_return(env, agent, past.max_steps)
    return Run(past.returns, past.lengths, past.measures, greedy, exact, optimum)


def greedy_return(env: Any, agent: Any, steps: int) -> tuple[float | None, bool]:
    """What the agent earns once it stops exploring, and whether that figure is exact."""
    if not has_greedy_policy(agent):
        return None, False
    with contextlib.suppress(TypeError, ValueError):
        return expected_return(env, agent, steps=steps), True
    return float(np.mean([record(env, agent, max_steps=steps).total for _ in range(TRIALS)])), False


def share_out(executor: Any, run: Callable, jobs: list[tuple]) -> list[Run]:
    futures = [executor.submit(run, *job) for job in jobs]
    try:
        return [futures[i].result() for i in progress(len(jobs), "runs")]
    except (pickle.PicklingError, AttributeError) as error:
        if "pickle" not in str(error) and "local object" not in str(error):
            raise
        raise TypeError(
            "A lambda or an inner function cannot be sent to another process. Use a class, or "
            "functools.partial(QLearning, alpha=0.1), or a function at the top of a module."
        ) from error
    finally:
        for future in futures:  # after an error or Ctrl-C, do not leave the rest running
            future.cancel()
