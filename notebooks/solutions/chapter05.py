"""Solutions for chapter 5: explore or exploit."""

import math


def fading_average(start: float, rewards: list[float], alpha: float) -> float:
    """The estimate after learning from each reward, with a constant step size."""
    estimate = start
    for reward in rewards:
        # Each update keeps 1 - alpha of all that came before, so the start fades away.
        estimate += alpha * (reward - estimate)
    return estimate


def pull_chances(estimates: list[float], epsilon: float) -> list[float]:
    """The probability of each arm under epsilon-greedy, with random ties."""
    chances = [epsilon / len(estimates)] * len(estimates)  # exploring treats all arms alike
    best_arms = [arm for arm, value in enumerate(estimates) if value == max(estimates)]
    for arm in best_arms:
        chances[arm] += (1 - epsilon) / len(best_arms)  # the best arms share the exploiting
    return chances


def total_regret(means: list[float], pulls: list[int]) -> float:
    """The reward lost, on average, against always pulling the best arm."""
    best = max(means)
    return sum(count * (best - mean) for mean, count in zip(means, pulls))


def plausible_arms(estimates: list[float], pulls: list[int], t: int, c: float) -> list[int]:
    """The arms that could still be the best one."""
    bonuses = [c * math.sqrt(math.log(t) / n) for n in pulls]
    # Some arm is probably worth at least this. It need not be the arm with the highest estimate.
    bar = max(estimate - bonus for estimate, bonus in zip(estimates, bonuses))
    return [arm for arm in range(len(estimates)) if estimates[arm] + bonuses[arm] >= bar]
