"""Says when a run falls clearly short, and what to try, since a failed run raises no error."""

import contextlib
import pickle
import random
from collections import defaultdict
from itertools import chain

import numpy as np

from .. import exact
from ..agents import DoubleQLearning, QLearning
from ..agents.agent import TableLearner
from ..contracts import Learner
from ..deep.approximator import Approximator
from ..envs.checks import count
from ..reading.learner import read_learner
from ..reading.spaces import is_continuous
from ..reading.world import WorldReading, read_world
from .episodes import Transition
from .estimates import estimate
from .history import History
from .scoring import mean_return


def advice(history: History, world: WorldReading, agent: Learner) -> str:
    """What went wrong and what to try, or "" if the run was good."""
    judge = history.judge
    if needs_more_time(history, world):
        return more_time(history, world, agent)
    if judge.greedy is None or judge.policy is None:
        return ""
    score, optimum = judge.greedy[0], judge.find_optimum()
    rival, target = best_seen(history, world) if optimum is None else ("the optimum is", optimum)
    shortfall = target - score.high
    unpaid = not history.rewards.any() and score.mean == 0 and optimum != 0
    if not (unpaid or shortfall > 0.1 * abs(target) + 1e-9):
        return ""
    # A shortfall is also small if it is tiny beside what there was to learn, from random play.
    at_random = random_play(history, world)
    if at_random and not unpaid and shortfall < 0.01 * (target - mean_return(at_random).mean):
        return ""
    verdict = f"The greedy policy earns {score.mean:.4g}{' (sampled)' * history.sampled}, but "
    verdict += f"{rival} {target:.4g}."
    if unpaid:
        verdict = "Every return was 0, so there was nothing to learn from."
    return f"{verdict}\n{cure(history, world, agent, at_random + judge.sample(judge.policy))}"


def needs_more_time(history: History, world: WorldReading) -> bool:
    """Whether every episode was cut off with nothing earned, in a world that may have an end."""
    judge, limit = history.judge, history.max_steps
    if world.never_ends or history.ended.any() or history.returns.max() > 0:
        return False
    if history.lengths.max() < limit or judge.env is None:  # something else cut them off
        return False
    with contextlib.suppress(exact.NotExact):  # with no end, the costs mount as fast for ever
        long = 10 * max(100, limit)
        with_time = exact.score(read_world(judge.env).inner, None, long, judge.effort)
        return with_time / long > exact.score(judge.env, None, limit, judge.effort) / limit / 2
    return True


def more_time(history: History, world: WorldReading, agent: Learner) -> str:
    limit = max(1000, 10 * history.max_steps)
    how = f"Raise the limit, with max_steps={limit}"
    if history.max_steps == world.time_limit:
        how = f"That is the world's time limit. Raise it, with TimeLimit(env.unwrapped, {limit})"
    how += f", and train for {history.budget(times=5)}."
    if read_learner(agent, world.action_n).learning_rate:
        how += "\nA network explores by luck alone. SarsaLambda with Tiles seeks out new states."
    return (
        f"No episode reached an end in {count(history.max_steps, 'step')}.\n{how}\n"
        "(If this world has no end, give its class the line never_ends = True.)"
    )


def random_play(history: History, world: WorldReading) -> list[list[Transition]]:
    legal = world.legal_actions or (lambda obs: range(world.action_n or 0))
    return history.judge.sample(lambda obs: random.choice([*legal(obs)])) if world.action_n else []


def best_seen(history: History, world: WorldReading) -> tuple[str, float]:
    """A return that can surely be had, and words for it. It stands in for an unknown optimum."""
    seen = {"its best episodes in training averaged over": best_stretch(history)}
    never_improved = (history.greedy or 0) <= history.returns[:10].max()
    if never_improved and len(at_random := random_play(history, world)) > 1:
        seen["random play earns over"] = mean_return(at_random).low
    return max(seen.items(), key=lambda each: each[1])


def best_stretch(history: History) -> float:
    """A mean return that the agent surely reached in the best tenth of its training."""
    returns = history.returns[: history.finished]
    tenths = np.array_split(returns, max(1, min(10, len(returns) // 10)))
    return max((estimate(tenth).low for tenth in tenths if len(tenth) > 1), default=-np.inf)


def cure(
    history: History, world: WorldReading, agent: Learner, played: list[list[Transition]]
) -> str:
    """The cure that fits this learner, and what the `played` episodes show of the world."""
    learner, longer = read_learner(agent, world.action_n), history.budget(times=5)
    if isinstance(agent, Approximator) and agent.has_first_weights():
        return "It gathers steps before it learns, and has not begun. Train for steps=30_000."
    if not learner.has_table or is_continuous(world.observation_space):
        rate = learner.learning_rate
        slower = f"learning_rate={rate / 5:.1g}" if rate else "a smaller step size"
        return f"Train for {longer}. If the returns fall or never rise, start again with {slower}."
    results, endings = defaultdict(set), defaultdict(set)
    for step in chain(*played):
        move, next_state = (pickle.dumps(step.obs), int(step.action)), pickle.dumps(step.next_obs)
        results[move].add((next_state, float(step.reward)))
        endings[move, next_state].add(bool(step.terminated))
    lost = history.judge.optimum is None and not all(each[-1].terminated for each in played)
    if lost and any(len(seen) > 1 for seen in endings.values()):
        return (
            "The same step ended some episodes and not others, so the observation may hide "
            "something. If the goal moves, put its position in the observation."
        )
    wanted: dict[str, object] = {"gamma": 0.99} if (learner.gamma or 0) < 0.95 else {}
    if any(len(seen) > 1 for seen in results.values()):
        why = "This world has chance, so each value must average many visits."
        alpha = "ByVisits(0.6)" if isinstance(agent, TableLearner) else 0.1
        wanted |= {"alpha": alpha, "epsilon": 0.2} | ({"gamma": 0.9} if world.never_ends else {})
        if learner.planning_steps:
            why += " A model that keeps only the latest result cannot do that."
            wanted["planning_steps"] = 0
    elif learner.on_policy:
        why = "This learner's values include its random exploring, so they need a small step size."
        wanted["alpha"] = min(0.1, learner.alpha or 0.1)
    else:
        why = "This world showed no chance, so Q-learning can take each value from one visit."
        if not isinstance(agent, (QLearning, DoubleQLearning)):  # its target is not known
            why += "\nIf your learner is Sarsa or Monte Carlo, use alpha=0.1 in the next line."
        wanted["alpha"] = 1
    if history.rewards.min() >= 0 and np.count_nonzero(history.rewards) <= history.ended.sum():
        wanted["initial_value"] = f"{max(1, history.rewards.max()):g}"  # to find a rare reward
    lacks = {name for name, value in vars(learner).items() if value is None}
    settings = ", ".join(f"{k}={v}" for k, v in wanted.items() if k not in lacks)
    start = f"Start a new agent with {settings}, and train" if settings else "Train"
    return f"{why}\n{start} for {longer}."
