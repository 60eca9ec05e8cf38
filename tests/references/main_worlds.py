"""The maze and the intersection."""

from functools import cache, partial
from itertools import product

import numpy as np

import rlbyhand as rl
from rlbyhand.cli.traffic import green_is_empty, red_is_longer
from tests.references.rows import CountingSteps, at_random, exact, sampled


def count_routes(env):
    solution = rl.solve(env, 1)

    @cache
    def routes(cell):
        return sum(routes(env.move(cell, a)[0]) for a in solution.best_actions(cell)) or 1

    return routes(env.start)


def maze():
    """The maze"""
    for name, cells, figures in [
        ("Easy", rl.easy_map, "10 991 47 381.2947 904.8690 286.85"),
        ("Hard", rl.hard_map, "22 979 2 100.5132 790.7007 1813.13"),
    ]:
        env = rl.Maze(cells)
        ours = {
            "shortest route": len(rl.record(env, rl.solve(env, 1)).actions),
            "its return": rl.best_return(env),
            "number of shortest routes": count_routes(env),
            "start value, gamma 0.9": rl.best_return(env, gamma=0.9),
            "start value, gamma 0.99": rl.best_return(env, gamma=0.99),
            "mean steps of a random walk": rl.expected_return(CountingSteps(env), at_random),
        }
        for (what, value), figure in zip(ours.items(), figures.split()):
            yield exact(f"{name}: {what}", figure, value)
    moves = iter([1] * 4 + [3] * 4 + [0] * 4 + [3] * 3 + [1] * 7)
    walked = rl.record(env, lambda obs: next(moves))
    yield exact("Hard: return of down 4, right 4, up 4, right 3, down 7", "979", walked.total)
    corridor = rl.Maze([[2] + [0] * 1339 + [3]], wrap=False)
    for gamma in (0.99, 1):
        steps = len(rl.record(corridor, rl.solve(corridor, gamma)).actions)
        yield exact(f"Route along a corridor, gamma {gamma}", "1340", steps)
    solution = rl.solve(corridor, 0.9)
    seen = sum(solution.value(cell) > -10 + 1e-6 for cell in solution.states)
    what = "Steps from which the goal adds over 1e-6 to a value, gamma 0.9 (to the nearest 10)"
    yield exact(what, "200", round(seen, -1))


class CountingCars(rl.TwoPhaseIntersection):
    """Pays 1 for each car that is turned away: one that arrives at a full queue."""

    def outcomes(self, obs, action):
        lost = sum(rate for rate, cars in zip(self.arrival_rates, obs) if cars == self.capacity)
        return [(p, after, lost, end) for p, after, _, end in super().outcomes(obs, action)]


def intersection():
    """The intersection, over 100 steps"""
    score = partial(rl.expected_return, steps=100)
    for name, settings, figures in [
        ("Default", {}, "-212.963 -212.963 -228.865 -286.288 -311.514 -329.482 -384.000"),
        ("Rush hour", rl.RUSH_HOUR, "-169.746 -169.51 -172.38 -268.282 -275.32"),
    ]:
        env = rl.TwoPhaseIntersection(**settings)
        timers = [rl.timer_return(env, green) for green in product(range(1, 13), repeat=2)]
        ours = {
            "greedy for gamma 0.99": score(env, rl.solve(env, 0.99)),
            "best, if it may read the clock": rl.best_return(env, steps=100),
            "switch when green is empty and red is not": score(env, green_is_empty),
            "switch when red's queue is longer": score(env, red_is_longer),
            "best fixed timer": max(timers),
            "random": score(env, lambda obs: [0.5, 0.5]),
            "never switch": score(env, lambda obs: 0),
        }
        for (what, value), figure in zip(ours.items(), figures.split()):
            yield exact(f"{name}: {what}", figure, value)
    env, wide = rl.TwoPhaseIntersection(), rl.TwoPhaseIntersection(capacity=30)
    best = rl.solve(env, 0.99)
    yield exact("Reachable states", "40", len(best.states))
    yield exact("Cars turned away by the optimum", "4.76", score(CountingCars(), best))
    yield exact("By the longer-queue rule", "2.62", score(CountingCars(), red_is_longer))
    yield exact("Capacity 30: the optimum", "-377.53", rl.best_return(wide, steps=100))
    yield exact("Capacity 30: the longer-queue rule", "-377.53", score(wide, red_is_longer))
    for name, policy in [("the optimum", best), ("the longer-queue rule", red_is_longer)]:
        totals = [rl.record(env, policy, seed=seed).total for seed in range(1000)]
        spreads = np.reshape(totals, (20, 50)).std(axis=1, ddof=1)
        yield sampled(f"Standard deviation of one episode, {name}", "run", (50, 100), spreads)


def learned_intersection():
    """Q-learning at the intersection: 5,001 episodes, gamma 0.9, epsilon 0.1"""
    for alpha, share in [(rl.ByVisits(0.6), 1), (0.1, 0.5)]:
        agents = {0: partial(rl.QLearning, alpha=alpha, gamma=0.9, epsilon=0.1)}
        result = rl.compare(rl.TwoPhaseIntersection, agents, 5001, seeds=10)
        found = result.greedy[0] > result.optimum - 5e-4
        yield sampled(f"Share of seeds that find the optimum, alpha {alpha}", "run", share, found)
