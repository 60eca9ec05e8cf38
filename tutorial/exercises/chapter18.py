"""The exercises of chapter 18: group baselines, the KL penalty, its optimum, and comparisons."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

import numpy as np

from .exercise import Exercise, Mistake


def group_advantages(rewards):
    """How much better each answer is than the mean of its group."""
    baseline = np.mean(rewards)
    return rewards - baseline


def any_group(r):
    return (r.array(r.randint(2, 6)),)


GROUPS = [(np.array(rewards),) for rewards in ([0.0, 1.0, 0.0, 0.0], [1.0, 1.0, 1.0])]

GROUP_ADVANTAGES = Exercise(GROUPS, group_advantages, [
    Mistake("no_baseline", {"rewards - baseline": "rewards"},
        "You return the rewards as they are. Subtract their mean from each."),
    Mistake("only_baseline", {"rewards - baseline": "baseline"},
        "You return the baseline. Return each reward minus the baseline."),
    Mistake("sign_reversed", {"rewards - baseline": "baseline - rewards"},
        "Your signs are reversed. An answer above the mean has a positive advantage."),
    Mistake("sum_as_baseline", {"np.mean": "np.sum"},
        "You subtract the sum of the rewards. Subtract their mean."),
    Mistake("best_as_baseline", {"np.mean": "np.max"},
        "You subtract the highest reward. Subtract the mean."),
    Mistake("worst_as_baseline", {"np.mean": "np.min"},
        "You subtract the lowest reward. Subtract the mean."),
    Mistake("divides_by_mean", {"rewards - baseline": "rewards / baseline"},
        "You divide by the mean. Subtract it."),
    Mistake("median_as_baseline", {"np.mean": "np.median"},
        "You subtract the middle reward. Subtract the mean."),
    Mistake("fixed_baseline", {"np.mean(rewards)": "0.25"},
        "Your baseline is always 0.25. Work it out from the rewards."),
    Mistake("fixed_group", {"np.mean(rewards)": "np.sum(rewards) / 4"},
        "You always divide by 4. A group may have any number of answers."),
    Mistake("others_mean", {"np.mean(rewards)": "(np.sum(rewards) - rewards) / (len(rewards) - 1)"},
        "You use the mean of the other answers. That works too, but here use the mean of all."),
    Mistake("divides_by_spread", {"rewards - baseline":
        "(rewards - baseline) / (np.std(rewards) or 1)"},
        "You divide by the standard deviation. Here, only subtract the mean: we divide later."),
    Mistake("distance", {"rewards - baseline": "abs(rewards - baseline)"},
        "Your advantages are never negative. An answer below the mean needs a negative one."),
], draw=any_group)  # fmt: skip


def penalised_reward(reward, now, reference, beta):
    """One answer's reward, minus its KL penalty."""
    ratio = np.prod(now) / np.prod(reference)
    return reward - beta * np.log(ratio)


def any_answer(r):
    token_n = r.randint(1, 4)
    now = np.array([r.pick(0.1, 0.2, 0.5, 0.8) for _ in range(token_n)])
    reference = np.array([r.pick(0.1, 0.25, 0.4) for _ in range(token_n)])
    return r.number(), now, reference, r.pick(0, 0.25, 0.5, 2)


ANSWERS = [(1.0, np.array([0.3, 0.6, 0.1]), np.array([0.15, 0.15, 0.1]), 0.25)]

PENALISED_REWARD = Exercise(ANSWERS, penalised_reward, [
    Mistake("penalty_as_bonus", {"reward - beta": "reward + beta"},
        "You pay the model for leaving the reference. Subtract beta * log(now / reference)."),
    Mistake("no_logarithm", {"np.log(ratio)": "ratio"},
        "You use the ratio itself. Use its logarithm, which is 0 when nothing has changed."),
    Mistake("other_logarithm", {"np.log(": "np.log10("},
        "Use np.log, the logarithm that undoes np.exp."),
    Mistake("base_two", {"np.log(": "np.log2("},
        "You use np.log2. Use np.log, the logarithm that undoes np.exp."),
    Mistake("beta_inside", {"beta * np.log(": "np.log(beta * "},
        "Beta is inside the logarithm. Take the logarithm first, and then multiply."),
    Mistake("divides_after", {"np.log(ratio)": "np.log(np.prod(now)) / np.prod(reference)"},
        "You divide after the logarithm. The whole ratio goes inside np.log."),
    Mistake("last_token", {"np.prod(now) / np.prod(reference)": "now[-1] / reference[-1]"},
        "You use only the last token. Multiply the probabilities of all the tokens."),
    Mistake("no_beta", {"beta * ": ""},
        "Beta is not used. Multiply the logarithm by it."),
    Mistake("only_penalty", {"reward - beta": "beta"},
        "You return the penalty. Subtract it from the reward."),
    Mistake("beta_on_reward", {"reward - beta * np.log(ratio)": "beta * (reward - np.log(ratio))"},
        "You multiply the reward by beta too. Beta multiplies only the logarithm."),
    Mistake("adds_probabilities", {"np.prod(now) / np.prod(reference)":
        "np.sum(now) / np.sum(reference)"},
        "You add the tokens' probabilities. An answer's probability is their product."),
    Mistake("adds_ratios", {"np.prod(now) / np.prod(reference)": "np.sum(now / reference)"},
        "You add the tokens' ratios. Multiply them, or add their logarithms."),
    Mistake("one_for_each_token", {"np.prod(now) / np.prod(reference)": "now / reference"},
        "You return a number for each token. Multiply the tokens' probabilities first."),
    Mistake("one_token", {"np.prod(now) / np.prod(reference)": "now[0] / reference[0]"},
        "You use only the first token. Multiply the probabilities of all the tokens."),
    Mistake("mean_of_logarithms", {"np.log(ratio)": "np.log(ratio) / len(now)"},
        "You take the mean of the tokens' logarithms. The whole answer needs their sum."),
    Mistake("product_of_logarithms", {"np.log(ratio)": "np.prod(np.log(now / reference))"},
        "You multiply the logarithms. Multiply the ratios, and then take one logarithm."),
    Mistake("ratio_of_logarithms", {"np.log(ratio)":
        "np.log(np.prod(now)) / np.log(np.prod(reference))"},
        "You divide two logarithms. Divide the probabilities, and then take one logarithm."),
    Mistake("weighted_logarithms", {"np.log(ratio)": "np.sum(now * np.log(now / reference))"},
        "You multiply each logarithm by its probability. Sampling does that for us: leave it out."),
    Mistake("never_a_bonus", {"np.log(ratio)": "abs(np.log(ratio))"},
        "Your penalty is never negative. It is negative for an answer that has become rarer."),
    Mistake("no_reference", {" / np.prod(reference)": ""},
        "The reference is not used. Divide by the answer's probability under the reference."),
], draw=any_answer)  # fmt: skip


def best_policy(reference, rewards, beta):
    """Each answer's probability, under the policy with the best mean penalised reward."""
    products = reference * np.exp(rewards / beta)
    return products / np.sum(products)


def any_answers(r):
    reference = r.pick([0.5, 0.5], [0.2, 0.7, 0.1], [0.4, 0.1, 0.25, 0.25])
    return np.array(reference), r.array(len(reference)), r.pick(0.25, 0.5, 1, 2)


CHOICES = [(np.array([0.1, 0.9]), np.array([1.0, 0.0]), 0.25)]

BEST_POLICY = Exercise(CHOICES, best_policy, [
    Mistake("only_products", {" / np.sum(products)": ""},
        "You return the products. Divide them by their sum, so that they add up to 1."),
    Mistake("no_reference", {"reference * ": ""},
        "The reference is not used. Multiply each power by the answer's reference probability."),
    Mistake("adds_reference", {"reference * ": "reference + "},
        "You add the reference probability to the power. Multiply them."),
    Mistake("times_beta", {"rewards / beta": "rewards * beta"},
        "You multiply the rewards by beta. Divide: a larger beta must change the policy less."),
    Mistake("beta_outside", {"rewards / beta": "rewards"},
        "Beta has no effect on your result. Divide the rewards by beta inside np.exp."),
    Mistake("no_power", {"np.exp(rewards / beta)": "rewards / beta"},
        "You multiply by reward / beta. Multiply by e to that power, with np.exp."),
    Mistake("negative_power", {"rewards / beta": "-rewards / beta"},
        "Your policy prefers low rewards. The power is reward / beta, with no minus sign."),
    Mistake("reference_inside", {"reference * np.exp(": "np.exp(reference * "},
        "The reference probability is inside np.exp. Multiply by it afterwards."),
    Mistake("sum_of_powers", {"np.sum(products)": "np.sum(np.exp(rewards / beta))"},
        "You divide by the sum of the powers. Multiply by the reference first, and then add up."),
    Mistake("divides_by_count", {"np.sum(products)": "len(products)"},
        "You divide by the number of answers. Divide by the sum of the products."),
    Mistake("divides_by_largest", {"np.sum(products)": "np.max(products)"},
        "You divide by the largest product. Divide by the sum of the products."),
    Mistake("fixed_beta", {"rewards / beta": "rewards / 0.25"},
        "Your beta is always 0.25. Use the argument."),
], draw=any_answers)  # fmt: skip


def comparison_gradient(winner, loser):
    """The direction for the two scores that makes the judge's choice more likely."""
    agree = np.exp(winner) / (np.exp(winner) + np.exp(loser))
    push = 1 - agree
    return [push, -push]


def any_score_pair(r):
    return r.number(), r.number()


COMPARISON_GRADIENT = Exercise([(1.0, 0.0), (0.0, 1.0), (2.0, 2.0)], comparison_gradient, [
    Mistake("pushes_reversed", {"[push, -push]": "[-push, push]"},
        "You lower the winner and raise the loser. The winner's number is first, and positive."),
    Mistake("higher_score_wins", {"1 - agree": "(winner > loser) - agree"},
        "You raise the higher score. The judge chose the winner, even if its score is lower."),
    Mistake("both_rise", {"-push]": "push]"},
        "You raise both scores. The loser's number is negative."),
    Mistake("only_winner", {"[push, -push]": "push"},
        "You return one number. Return two: the winner's, and then the loser's."),
    Mistake("loser_stays", {"-push]": "0]"},
        "You leave the loser's score alone. It falls as much as the winner's rises."),
    Mistake("pushes_when_sure", {"1 - agree": "agree"},
        "You push hardest when the winner is already far ahead. Use 1 minus its probability."),
    Mistake("only_softmax", {"[push, -push]": "[agree, push]"},
        "You return the probabilities. Subtract them from [1, 0]."),
    Mistake("one_minus_both", {"-push]": "agree]"},
        "You subtract both probabilities from 1. Subtract the loser's from 0."),
    Mistake("loser_gets_winners", {"-push]": "-agree]"},
        "The loser's number uses the winner's probability. Use the loser's own."),
    Mistake("loser_chosen", {"1 - agree": "-agree"},
        "You subtract the probabilities from [0, 1]. The winner is first, so use [1, 0]."),
    Mistake("no_powers", {"np.exp(winner) / (np.exp(winner) + np.exp(loser))":
        "winner / (winner + loser)"},
        "You divide the scores themselves. Softmax first takes np.exp of each."),
    Mistake("no_softmax", {"[push, -push]": "[1 - winner, -loser]"},
        "You subtract the scores from [1, 0]. Turn them into probabilities first, with softmax."),
    Mistake("power_of_sum", {"(np.exp(winner) + np.exp(loser))": "np.exp(winner + loser)"},
        "You add the scores inside np.exp. Take np.exp of each, and then add."),
    Mistake("only_powers", {"[push, -push]": "[1 - np.exp(winner), -np.exp(loser)]"},
        "You use the powers as probabilities. Divide each by their sum first."),
    Mistake("score_gap", {"1 - agree": "winner - loser"},
        "You return the difference of the scores. Subtract their softmax from [1, 0]."),
    Mistake("no_choice", {"[push, -push]": "[-agree, -push]"},
        "You lower both scores. Add 1 for the winner, which the judge chose."),
    Mistake("higher_as_winner", {"1 - agree": "min(agree, 1 - agree)"},
        "You treat the higher score as the winner's. The judge's winner may have the lower one."),
    Mistake("fixed_push", {"1 - agree": "1"},
        "You always return [1, -1]. The push must shrink as the winner's probability grows."),
], draw=any_score_pair)  # fmt: skip
