"""The exercises of chapter 5: explore or exploit."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

import math
from itertools import product

from .exercise import Exercise, Mistake


def fading_average(start, rewards, alpha):
    """The estimate after learning from each reward, with a constant step size."""
    estimate = start
    for reward in rewards:
        # Each update keeps 1 - alpha of all that came before, so the start fades away.
        estimate += alpha * (reward - estimate)
    return estimate


def any_rewards(r):
    return r.number(), r.numbers(r.randint(1, 6)), r.pick(0.5, 0.1, 1)


FADING_AVERAGE = Exercise(product((0, 5), ([4], [1, 2]), [0.5]), fading_average, [
    Mistake("adds_rewards", {"(reward - estimate)": "reward"},
        "Your estimate only adds up rewards. Move it a part of the way to each reward."),
    Mistake("restarts", {"+= alpha * (reward - estimate)": "= start + alpha * (reward - start)"},
        "Each of your updates begins again from `start`. It should build on the update before."),
    Mistake("starts_at_zero", {"estimate = start": "estimate = 0"},
        "Your estimate begins at 0, so the optimistic start is lost."),
    Mistake("alpha_backwards", {"alpha * (": "(1 - alpha) * ("},
        "You keep a fraction alpha of the old estimate. Alpha is the share of the new reward."),
    Mistake("moves_away", {"reward - estimate": "estimate - reward"},
        "Your estimate moves away from each reward. Check the order of your subtraction."),
    Mistake("plain_average", {"return estimate": "return np.mean(rewards)"},
        "This is the plain average, with step size 1 / n. Use alpha in every update."),
], draw=any_rewards)  # fmt: skip


def pull_chances(estimates, epsilon):
    """The probability of each arm under epsilon-greedy, with random ties."""
    chances = [epsilon / len(estimates)] * len(estimates)  # exploring treats all arms alike
    best = max(estimates)
    best_arms = [arm for arm, value in enumerate(estimates) if value == best]
    for arm in best_arms:
        chances[arm] += (1 - epsilon) / len(best_arms)  # the best arms share the exploiting
    return chances


def any_estimates(r):
    return r.numbers(r.randint(2, 5), -3, 2), r.pick(0.2, 0, 0.5, 1)


def to_two_places(yours, expected, case):
    """Rounded chances are right too."""
    return all(abs(a - b) < 0.006 for a, b in zip(yours, expected, strict=True))


PULL_CHANCES = Exercise(product(([1, 0], [0, 1], [0, 0]), [0.2]), pull_chances, [
    Mistake("first_of_a_tie", {"== best]": "== best][:1]"},
        "This is the tie bug: of several best arms, only the first is ever exploited."),
    Mistake("ties_not_shared", {"/ len(best_arms)": "/ 1"},
        "Each tied arm gets the whole chance of exploiting, so your list sums to more than 1."),
    Mistake("best_never_explored", {"chances[arm] +=": "chances[arm] ="},
        "Your best arms are pulled only when exploiting. A random pull can hit them too."),
    Mistake("explores_only_the_others", {
        "epsilon / len(estimates)": "epsilon / (sum(np.less(estimates, max(estimates))) or 1)",
        "chances[arm] +=": "chances[arm] ="},
        "You share epsilon among the worse arms only. A random pull can hit a best arm too."),
    Mistake("best_gets_the_rest", {"epsilon / len(estimates)": "epsilon / (len(estimates) - 1)",
        "+= (1 - epsilon) / len(best_arms)": "= 1 - epsilon"},
        "A random pull can hit a best arm too, and tied arms must share the exploiting."),
    Mistake("epsilon_backwards", {"    chances = ": "    epsilon = 1 - epsilon\n    chances = "},
        "You exploit with probability epsilon. Epsilon is the chance to explore."),
    Mistake("epsilon_not_shared", {"epsilon / len(estimates)": "epsilon"},
        "Each arm gets the whole of epsilon. The arms must share it."),
    Mistake("always_four_arms", {"epsilon / len(estimates)": "epsilon / 4"},
        "You share epsilon among four arms, as in the example. The number of arms varies."),
    Mistake("never_explores", {"epsilon / len(estimates)": "0"},
        "The worse arms get no chance. With probability epsilon, any arm can be pulled."),
], draw=any_estimates, accept=to_two_places)  # fmt: skip


def ucb_scores(estimates, pulls, c):
    """Each arm's estimate plus its bonus."""
    t = sum(pulls) + 1  # the pull that we are choosing counts too
    scores = []
    for estimate, n in zip(estimates, pulls):
        if n == 0:
            scores.append(math.inf)  # higher than any number, so an untried arm goes first
        else:
            scores.append(estimate + c * math.sqrt(math.log(t) / n))
    return scores


def any_past(r):
    pulls = r.choices((0, 1, 2, 4, 10, 85), k=r.randint(2, 4))
    return r.numbers(len(pulls)), pulls, r.pick(1, 2, 0.5, 0)


UCB_SCORES = Exercise(product([[1, 2]], ([1, 1], [4, 1], [0, 3], [0, 0]), (1, 2)), ucb_scores, [
    Mistake("t_one_too_low", {"sum(pulls) + 1": "sum(pulls)"},
        "Your t is one too low. It counts the pull that is being chosen, so add 1."),
    Mistake("t_counts_the_arms", {"sum(pulls)": "len(pulls)"},
        "Your t counts the arms. It must count the pulls of all the arms."),
    Mistake("t_of_one_arm", {"log(t)": "log(n + 1)"},
        "Your t counts one arm's pulls. It must count the pulls of all the arms."),
    Mistake("t_still_growing", {"log(t)": "log(sum(pulls[: len(scores) + 1]) + 1)"},
        "Your t grows inside the loop. Add up the pulls of all the arms first."),
    Mistake("t_is_100", {"sum(pulls) + 1": "100"},
        "Your t is always 100, as in the example. Work it out from `pulls`."),
    Mistake("no_square_root", {"math.sqrt": ""}, "The square root is missing from your bonus."),
    Mistake("untried_scores_0", {"math.inf": "0"},
        "An untried arm scores 0, so it may never be pulled. Give it math.inf."),
    Mistake("untried_has_no_bonus", {"math.inf": "estimate"},
        "An untried arm gets no bonus, so it may never be pulled. Give it math.inf."),
    Mistake("untried_not_handled", {"n == 0": "False"},
        "For an arm with no pulls, you divide by 0. Give that arm math.inf."),
    Mistake("untried_left_out", {"scores.append(math.inf)": "pass"},
        "An untried arm is missing from your list. Give it math.inf."),
    Mistake("untried_ends_it", {"scores.append(math.inf)": "return math.inf"},
        "At an untried arm you return math.inf alone. Put it in the list, and go on."),
    Mistake("n_one_too_high", {"n == 0": "False", "/ n)": "/ (n + 1))"},
        "You divide by n + 1. Divide by n, and give math.inf to an arm with no pulls."),
    Mistake("log_base_10", {"math.log": "math.log10"}, "Use math.log, the natural logarithm."),
    Mistake("c_under_the_root", {"c * math.sqrt(": "math.sqrt(c * "},
        "Your c is inside the square root. Take the root first, and then multiply by c."),
    Mistake("only_the_bonus", {"estimate + c": "c"},
        "You return only the bonus. A score is the estimate plus the bonus."),
    Mistake("returns_an_arm", {"return scores": "return np.argmax(scores)"},
        "You return the arm to pull. Return the list of all the scores."),
], draw=any_past)  # fmt: skip


def total_regret(means, pulls):
    """The reward lost, on average, against always pulling the best arm."""
    best = max(means)
    return sum(count * (best - mean) for mean, count in zip(means, pulls))


def regret_cases():
    yield from product(([1, 3], [3, 1], [-1, -4], [2, 2]), ([1, 0], [2, 5], [0, 0]))
    yield [1, 1, 2], [1, 5, 0]  # two arms with the same mean


def any_pulls(r):
    n = r.randint(2, 5)
    return r.numbers(n), r.choices(range(20), k=n)


TOTAL_REGRET = Exercise(regret_cases(), total_regret, [
    Mistake("each_arm_once", {"count * (best": "(best"},
        "You count each arm once. Every pull of a worse arm adds to the regret."),
    Mistake("negative_regret", {"best - mean": "mean - best"},
        "Your sign is reversed. Regret is a loss, counted as 0 or more."),
    Mistake("counts_wrong_pulls", {"best - mean": "mean < best"},
        "You count the pulls of worse arms. Regret also depends on how much worse they are."),
    Mistake("best_is_most_pulled", {"max(means)": "means[np.argmax(pulls)]"},
        "You compare with the arm that was pulled most. The best arm has the highest mean."),
    Mistake("best_is_2", {"max(means)": "2"},
        "Your best mean is always 2, as in the example. Find it from `means`."),
    Mistake("regret_of_one_pull", {"return sum": "return 1 / sum(pulls) * sum"},
        "You divide by the number of pulls. Return the total, not the average."),
    Mistake("finds_arm_by_mean", {"count *": "pulls[means.index(mean)] *"},
        "You find an arm by its mean. When two arms have the same mean, index finds only the "
        "first."),
], draw=any_pulls)  # fmt: skip


def plausible_arms(estimates, pulls, t, c):
    """The arms that could still be the best one."""
    bonuses = [c * math.sqrt(math.log(t) / n) for n in pulls]
    # Some arm is probably worth at least this. It need not be the arm with the highest estimate.
    bar = max(estimate - bonus for estimate, bonus in zip(estimates, bonuses))
    return [arm for arm in range(len(estimates)) if estimates[arm] + bonuses[arm] >= bar]


def bound_cases():
    for estimates, pulls in product(([0, 3], [2, 1], [1, 1]), ([4, 4], [10, 85], [50, 1])):
        yield estimates, pulls, sum(pulls) + 1, 1
    yield [0, 0, 5], [50, 50, 50], 150, 1  # two arms to drop, side by side
    yield [1, 2, 1.5], [300, 1, 200], 502, 0.5  # the leader does not have the highest lower bound
    yield [1, 2, 2], [4, 4, 4], 13, 0  # an upper bound that only just reaches the bar


def any_bounds(r):
    pulls = r.choices((1, 4, 10, 50, 200), k=r.randint(2, 6))
    return r.numbers(len(pulls), -2, 2), pulls, sum(pulls) + 1, r.pick(1, 2, 0.5)


def in_any_order(answer, *arguments):
    arms = answer(*arguments)
    return sorted(arms) if hasattr(arms, "__iter__") else arms


PLAUSIBLE_ARMS = Exercise(bound_cases(), plausible_arms, [
    Mistake("trusts_the_leader", {"estimate - bonus": "estimate"},
        "You compare with the highest estimate, as if it were certain. It could be too high."),
    Mistake("asks_only_the_leader", {">= bar": ">= max(estimates) - bonuses[np.argmax(estimates)]"},
        "You compare only with the arm that looks best. Another may have a higher lower bound."),
    Mistake("returns_the_dropped", {">= bar": "< bar"},
        "These are the arms that we can drop. Return the ones that stay."),
    Mistake("no_upper_bound", {"estimates[arm] + bonuses[arm]": "estimates[arm]"},
        "You judge an arm by its estimate. It could be too low, so use its upper bound."),
    Mistake("returns_estimates", {"[arm for": "[estimates[arm] for"},
        "You return the arms' estimates. Return their numbers: 0, 1, 2, ..."),
    Mistake("log_base_10", {"math.log": "math.log10"}, "Use log, the natural logarithm."),
    Mistake("lowest_bar", {"bar = max": "bar = min"},
        "You never drop an arm. It takes only one other arm that is surely better."),
], draw=any_bounds, run=in_any_order)  # fmt: skip
