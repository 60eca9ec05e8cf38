"""The exercises of chapter 9: luck and bias."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

from itertools import product
from math import sqrt
from statistics import mean, stdev

from .exercise import Exercise, Mistake, same


def gap_interval(a, b):
    """A rough 95% interval, (low, high), for the mean of a minus the mean of b."""
    error_a = stdev(a) / sqrt(len(a))  # stdev divides by n - 1, like np.std(a, ddof=1)
    error_b = stdev(b) / sqrt(len(b))
    error = sqrt(error_a**2 + error_b**2)  # independent errors add as squares
    gap = mean(a) - mean(b)
    return gap - 2 * error, gap + 2 * error


def any_scores(r):
    return r.sample(range(20), r.randint(2, 8)), r.sample(range(20), r.randint(2, 8))


GAP_INTERVAL = Exercise([([4, 6], [1, 1]), ([7, 13], [0, 8])], gap_interval, [
    Mistake("adds_errors", {"sqrt(error_a**2 + error_b**2)": "error_a + error_b"},
        "You add the standard errors, which is too wide. Add their squares, and take the root."),
    Mistake("uses_spread", {"/ sqrt(len(a))": "/ 1", "/ sqrt(len(b))": "/ 1"},
        "This uses the spread of single scores. A mean's error shrinks as scores are added."),
    Mistake("divides_by_n", {"stdev(a)": "np.std(a)", "stdev(b)": "np.std(b)"},
        "The standard deviation divides by n, as numpy does by default. A sample needs n - 1."),
    Mistake("one_error", {"- 2 * error": "- error", "+ 2 * error": "+ error"},
        "The interval reaches only one standard error each way. It would miss one time in three."),
    Mistake("unsigned", {"mean(a) - mean(b)": "abs(mean(a) - mean(b))"},
        "The gap has lost its sign. It should be negative when b has the higher mean."),
    Mistake("no_last_root", {"sqrt(error_a**2 + error_b**2)": "error_a**2 + error_b**2"},
        "After you add the squared errors, take the square root."),
    Mistake("errors_not_squared", {"error_a**2 + error_b**2": "error_a + error_b"},
        "Square each standard error before you add them."),
    Mistake("no_root_of_n", {"sqrt(len(a))": "len(a)", "sqrt(len(b))": "len(b)"},
        "A standard error divides the standard deviation by the square root of n, not by n."),
    Mistake("one_length", {"len(b)": "len(a)"},
        "You use one length for both lists. Each has its own n."),
    Mistake("factor_196", {"- 2 * error": "- 1.96 * error", "+ 2 * error": "+ 1.96 * error"},
        "1.96 is right for very many runs. This exercise asks for exactly 2."),
    Mistake("gap_and_margin", {"gap - 2 * error, gap + 2 * error": "gap, 2 * error"},
        "You return the gap and how far the interval reaches. Return the interval's two ends."),
    Mistake("n_minus_1_twice", {"len(a)": "len(a) - 1", "len(b)": "len(b) - 1"},
        "Only the standard deviation uses n - 1. Then divide by the square root of n itself."),
], draw=any_scores)  # fmt: skip


def expected_max(guesses, action_n):
    """The exact average of the highest of `action_n` guesses."""
    rows = product(guesses, repeat=action_n)  # every possible row, all equally likely
    return mean(max(row) for row in rows)


def any_guesses(r):
    return r.numbers(r.randint(1, 4)), r.randint(1, 3)


EXPECTED_MAX = Exercise(product(([-1, 1], [0, 3, 9], [-5, -1]), (2, 1, 4)), expected_max, [
    Mistake("mean_first", {"max(row)": "mean(row)"},
        "This is the mean guess, which has no bias. Take each row's highest before you average."),
    Mistake("always_lucky", {"max(row)": "max(guesses)"},
        "This is the highest possible guess. In some rows no action is that lucky."),
    Mistake("miscounts", {"return mean": "return 1 / len(guesses) / action_n * sum"},
        "The total is divided by len(guesses) * action_n. That is not the number of rows."),
    Mistake("always_two", {"repeat=action_n": "repeat=2"},
        "There are always two actions here. A row must hold action_n guesses."),
    Mistake("divides_by_guesses", {"return mean": "return 1 / len(guesses) * sum"},
        "You divide by the number of guesses. Divide by the number of rows."),
    Mistake("divides_by_actions", {"return mean": "return 1 / action_n * sum"},
        "You divide by the number of actions. Divide by the number of rows."),
    Mistake("only_the_total", {"return mean": "return sum"},
        "This is the total. Divide it by the number of rows."),
    Mistake("rows_of_two_guesses", {"return mean": "return 1 / 2**action_n * sum"},
        "There are 2 ** action_n rows only for two guesses. Count the rows."),
], draw=any_guesses)  # fmt: skip


def double_target(reward, picker, judge, terminated, gamma):
    """Double Q-learning's target for one step."""
    if terminated:
        return reward
    action = picker.index(max(picker))
    return reward + gamma * judge[action]


def any_rows(r):
    picker = r.numbers(r.randint(2, 6), -5, 3)
    judge = r.sample(range(-9, 6), len(picker))
    return r.number(), picker, judge, r.pick(False, False, True), r.pick(1, 0.5)


def any_best_pick(yours, expected, case):
    """The picker may take any of the actions that tie for its best."""
    reward, picker, judge, terminated, gamma = case.values()
    worth = [value for pick, value in zip(picker, judge) if pick == max(picker)]
    return any(same(yours, reward + gamma * value * (not terminated)) for value in worth)


DOUBLE_TARGET = Exercise(product([1], [[1, 5]], [[3, 2]], (False, True), (1, 0.5)), double_target, [
    Mistake("picker_alone", {"judge[action]": "picker[action]"},
        "The picker also values its own pick. That is plain Q-learning, with all its bias."),
    Mistake("judge_alone", {"judge[action]": "max(judge)"},
        "The judge's highest value is used. That is still the highest of noisy guesses."),
    Mistake("roles_swapped", {"picker, judge,": "judge, picker,"},
        "The two rows have swapped jobs: the judge picks, and the picker gives the value."),
    Mistake("adds_action", {"judge[action]": "action"},
        "The number of the picked action is added, in place of what that action is worth."),
    Mistake("past_the_end", {"if terminated": "if False"},
        "It looks ahead even when the episode has ended. Nothing comes after the end."),
    Mistake("undiscounted", {"gamma * judge": "judge"},
        "Gamma is not used. What comes after the reward must be discounted."),
    Mistake("nothing_at_the_end", {"return reward\n": "return 0\n"},
        "When the episode has terminated, the last reward still counts."),
    Mistake("value_as_action", {"picker.index(max(picker))": "max(picker)"},
        "You use the picker's highest value as an action. You need the position of that value."),
    Mistake("mean_of_both", {"judge[action]": "(picker[action] + judge[action]) / 2"},
        "You average both tables, so the picker's luck still counts. Use only the judge's value."),
    Mistake("reward_discounted", {
        "reward + gamma * judge[action]": "gamma * (reward + judge[action])"},
        "You discount the reward too. It comes now, so it counts in full."),
], draw=any_rows, accept=any_best_pick)  # fmt: skip
