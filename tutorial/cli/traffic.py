"""Learn the traffic light, and set it beside simple rules and the optimum.

Each figure is the exact average return of 100 steps: minus the waiting cars, added up.
"""

import argparse
from itertools import product

from ..agents import ByVisits, QLearning
from ..contracts import Obs, Policy
from ..envs import RUSH_HOUR, TwoPhaseIntersection
from ..envs.checks import count
from ..envs.intersection import KEEP, SWITCH
from ..exact import best_return, expected_return, timer_return
from ..training import train

STEPS, EPISODES = 100, 3000
GREEN_TIMES = range(1, 13)  # the steps of green that the timers try for each road


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rush-hour", action="store_true", help="one busy road, and a step lost at each switch"
    )
    parser.add_argument("--seed", type=int, default=0, help="another seed learns with other luck")


def run(args: argparse.Namespace) -> int:
    env = TwoPhaseIntersection(**RUSH_HOUR if args.rush_hour else {})
    policies = {"Q-learning": learn(env, args.seed), **RULES}
    returns = {name: expected_return(env, each, steps=STEPS) for name, each in policies.items()}
    timers = product(GREEN_TIMES, GREEN_TIMES)
    value, green = max((timer_return(env, green, steps=STEPS), green) for green in timers)
    returns[f"best fixed timer ({green[0]} and {count(green[1], 'step')})"] = value
    optimum = best_return(env, steps=STEPS)

    print(f"Exact average return of {STEPS} steps. Closer to 0 is better.")
    for name, value in [("optimum", optimum), *sorted(returns.items(), key=lambda row: -row[1])]:
        print(f"  {name:<42}{value:9.3f}")
    print(f"Q-learning is {abs(returns['Q-learning'] / optimum - 1):.2%} short of the optimum.")
    return 0


def learn(env: TwoPhaseIntersection, seed: int) -> QLearning:
    """Cars arrive by chance, so the step size must shrink quickly for the values to settle.

    Small steps forget a bad first guess slowly. So the values start near the truth: two or three
    cars wait at each step, and gamma 0.95 looks about 20 steps ahead.
    """
    agent = QLearning(
        env.action_space, alpha=ByVisits(0.8), gamma=0.95, epsilon=0.4, initial_value=-50
    )
    train(env, agent, EPISODES, max_steps=STEPS, seed=seed)
    return agent


def green_is_empty(obs: Obs) -> int:
    green, red = obs[obs[2]], obs[1 - obs[2]]
    return SWITCH if green == 0 and red > 0 else KEEP


def red_is_longer(obs: Obs) -> int:
    green, red = obs[obs[2]], obs[1 - obs[2]]
    return SWITCH if red > green else KEEP


RULES: dict[str, Policy] = {
    "switch when green is empty and red is not": green_is_empty,
    "switch when red's queue is longer": red_is_longer,
    "switch at random": lambda obs: [0.5, 0.5],
    "never switch": lambda obs: KEEP,
}
