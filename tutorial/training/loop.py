"""The training loop."""

from collections.abc import Callable
from typing import Any

from ..envs.checks import as_count
from .advice import advice
from .history import History
from .progress import progress
from .runs import five_values, guarded, start_run, step_limit

Measure = Callable[[Any, Any], Any]  # gives a number, or a list of numbers


def train(
    env: Any,
    agent: Any,
    episodes: int,
    *,
    max_steps: int | None = None,
    seed: int | None = None,
    measure: Measure | None = None,
    quiet: bool = False,
) -> History:
    """Let `agent` learn in `env`, and return the history of its episodes.

    max_steps: where an episode is cut off. By default, the world's time limit if it has one, 100
        in a world that never ends, and otherwise 1,000 (or the number of cells in a larger grid).
    seed: makes the whole run repeatable.
    measure: `measure(env, agent)` is called after each episode, and kept in `history.measures`.
    quiet: show no progress bar, and give no advice when learning has failed.
    """
    obs = start_run(env, agent, seed)
    episodes, max_steps = as_count("episodes", episodes), step_limit(env, max_steps)
    if not (hasattr(agent, "choose_action") and hasattr(agent, "update")):
        raise TypeError("An agent needs choose_action and update, as QLearning has.")
    world, results, measures = guarded(env, obs), [], []
    with five_values():
        for episode in range(episodes) if quiet else progress(episodes, "episodes"):
            if episode > 0:
                obs, _ = env.reset()  # no seed here, or each episode would replay the same luck
            results.append(run_episode(world, agent, obs, max_steps))
            if measure:
                measures.append(measure(env, agent))
    history = History(env, max_steps, results, measures)
    if not quiet and (words := advice(env, agent, history)):
        print(words)
    return history


def run_episode(env: Any, agent: Any, obs: Any, max_steps: int) -> tuple[float, int, bool]:
    """Learn from one episode. Returns its return, its length, and whether it reached an end."""
    total, steps = 0.0, 0
    try:
        while steps < max_steps:
            action = agent.choose_action(obs)
            next_obs, reward, terminated, truncated, _ = env.step(action)
            agent.update(obs, action, reward, next_obs, terminated)  # truncated is not an end
            obs, total, steps = next_obs, total + reward, steps + 1
            if terminated or truncated:
                break
    finally:  # even after Ctrl-C, so that the agent is ready for more
        if hasattr(agent, "end_episode"):
            agent.end_episode()
    return total, steps, terminated
