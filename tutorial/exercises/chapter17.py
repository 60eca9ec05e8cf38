"""The exercises of chapter 17: importance sampling, advantages, and the clipped objective."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

from itertools import product

import numpy as np

from .exercise import Exercise, Mistake


def importance_estimate(actions, rewards, old, new):
    """The new policy's mean reward, estimated from the old policy's steps."""
    total = 0.0
    for action, reward in zip(actions, rewards):
        ratio = new[action] / old[action]
        total += ratio * reward
    return total / len(rewards)


def any_sample(r):
    policies = [0.5, 0.25, 0.25], [0.1, 0.4, 0.5], [0.2, 0.7, 0.1]
    actions = np.array([r.randrange(3) for _ in range(r.randint(1, 5))])
    return (
        actions,
        r.array(len(actions)),
        np.array(r.choice(policies)),
        np.array(r.choice(policies)),
    )


def sample_cases():
    steps = np.array([0, 0, 1, 0, 0]), np.array([1.0, 1.0, 3.0, 1.0, 1.0])
    return [(*steps, np.array([0.8, 0.2]), np.array([0.4, 0.6]))]


IMPORTANCE_ESTIMATE = Exercise(sample_cases(), importance_estimate, [
    Mistake("ratio_reversed", {"new[action] / old[action]": "old[action] / new[action]"},
        "Your ratio is old / new. It is new / old: what the new policy does more counts more."),
    Mistake("plain_mean", {"ratio * reward": "reward"},
        "That is the old policy's mean reward. Multiply each reward by its ratio."),
    Mistake("only_new", {" / old[action]": ""},
        "You multiply by the new probability. Divide by the old one too."),
    Mistake("difference", {"/ old[action]": "- old[action]"},
        "You subtract the probabilities. A ratio divides them."),
    Mistake("no_mean", {" / len(rewards)": ""},
        "You return the sum. Divide it by the number of steps."),
    Mistake("divides_in_loop", {"total += ratio * reward":
        "total = (total + ratio * reward) / len(rewards)", "total / len(rewards)": "total"},
        "You divide the total in every turn of the loop. Divide once, after the loop."),
    Mistake("divides_by_actions", {"len(rewards)": "len(old)"},
        "You divide by the number of possible actions. Divide by the number of steps."),
    Mistake("divides_by_five", {"len(rewards)": "5"},
        "You always divide by 5. Divide by the number of steps, which may be any number."),
    Mistake("divides_by_ratios", {"len(rewards)": "sum(new[actions] / old[actions])"},
        "You divide by the sum of the ratios. That is another method, called weighted importance "
        "sampling. Here, divide by the number of steps."),
    Mistake("product_of_means", {"ratio * reward": "ratio * np.mean(rewards)"},
        "You multiply the mean ratio by the mean reward. Multiply each reward by its own ratio."),
    Mistake("reward_by_action", {"ratio * reward": "ratio * rewards[action]"},
        "You look up the reward by the action. rewards has one item for each step."),
    Mistake("ratio_by_step", {"action, reward in zip(actions, rewards)":
        "action, reward in enumerate(rewards)"},
        "You look up the probabilities by the step's number. Use the action of that step."),
    Mistake("whole_policies", {"new[action] / old[action]": "new / old"},
        "You use the ratios of all the actions. A step needs one: that of the action taken."),
], draw=any_sample)  # fmt: skip


def gae(errors, gamma, lam):
    """Each step's advantage, from the TD errors of one episode."""
    advantages = np.zeros(len(errors))
    later = 0.0  # the advantage of the next step
    for t in reversed(range(len(errors))):
        advantages[t] = errors[t] + gamma * lam * later
        later = advantages[t]
    return advantages


def any_errors(r):
    return r.array(r.randint(1, 5)), r.pick(0.5, 0.9, 1), r.pick(0, 0.25, 0.8, 1)


GAE = Exercise([(np.array([1.0, -2.0, 8.0]), gamma, 0.5) for gamma in (1, 0.9)], gae, [
    Mistake("forwards", {"reversed(range(len(errors)))": "range(len(errors))"},
        "You add the earlier errors to each step. Add the later ones: start from the last step."),
    Mistake("left_reversed", {"return advantages": "return advantages[::-1]"},
        "Your advantages are in reverse order. The first step's must come first."),
    Mistake("one_later_error", {"later = advantages[t]": "later = errors[t]"},
        "You add only the next TD error. Add the next advantage, which holds all the later ones."),
    Mistake("plain_later_sum", {"later = advantages[t]": "later += errors[t]"},
        "All the later errors count equally. Each step further away multiplies by gamma * lam."),
    Mistake("no_lam", {"gamma * lam * later": "gamma * later"},
        "lam is not used. The next advantage is multiplied by gamma and by lam."),
    Mistake("no_gamma", {"gamma * lam * later": "lam * later"},
        "Gamma is not used. The next advantage is multiplied by gamma and by lam."),
    Mistake("fades_own_error", {"errors[t] + gamma * lam * later":
        "gamma * lam * (errors[t] + later)"},
        "You multiply the step's own error by gamma * lam too. It counts in full."),
    Mistake("power_from_start", {"errors[t] + gamma * lam * later":
        "errors[t] * (gamma * lam) ** t + later"},
        "Your power counts steps from the start of the episode. Count them from this step."),
    Mistake("power_of_lam_only", {"errors[t] + gamma * lam * later":
        "sum(gamma * lam**k * error for k, error in enumerate(errors[t:]))"},
        "Your power applies to lam alone. Put brackets round gamma * lam."),
    Mistake("no_last_error", {"reversed(range(len(errors)))": "reversed(range(len(errors) - 1))"},
        "You leave out the last step. Its advantage is its own TD error."),
    Mistake("stops_before_first", {"return advantages": "return [errors[0], *advantages[1:]]"},
        "Your loop stops before step 0. range(n, 0, -1) leaves out 0: use range(n, -1, -1)."),
    Mistake("last_error_twice", {"later = 0.0": "later = errors[-1]"},
        "The last TD error counts twice. Nothing follows the last step, so start from 0."),
    Mistake("past_the_end", {"lam * later": "lam * advantages[t + 1]"},
        "You read the advantage after the last step, and there is none. Use 0 there."),
    Mistake("only_first", {"return advantages": "return advantages[0]"},
        "You return only the first step's advantage. Return one for each step."),
], draw=any_errors)  # fmt: skip


def clipped_objective(ratio, advantage, clip):
    """What PPO tries to raise, for one step."""
    clipped = min(max(ratio, 1 - clip), 1 + clip)
    return min(ratio * advantage, clipped * advantage)


def any_ratio(r):
    """No ratio is exactly at a limit, where the slope has two right answers."""
    return r.randrange(1, 40, 2) / 20, r.number(), r.pick(0.1, 0.2, 0.3, 0.5)


RATIO_CASES = list(product((1.1, 1.5, 0.5, 0.9), (2.0, -2.0, 0.5, -0.5), [0.2]))

CLIPPED_OBJECTIVE = Exercise(RATIO_CASES, clipped_objective, [
    Mistake("not_clipped", {"min(ratio * advantage, clipped * advantage)": "ratio * advantage"},
        "Nothing is clipped, so the objective rises without limit."),
    Mistake("always_clipped", {"min(ratio * advantage, ": "("},
        "You always use the clipped ratio, which hides a move in the wrong direction. Return the "
        "smaller of the two products."),
    Mistake("smaller_ratio", {"min(ratio * advantage, clipped * advantage)":
        "min(ratio, clipped) * advantage"},
        "You take the smaller ratio, and then multiply. With a negative advantage that is the "
        "larger product. Multiply first."),
    Mistake("larger_product", {"return min": "return max"},
        "You return the larger product. Return the smaller one."),
    Mistake("no_lower_limit", {"max(ratio, 1 - clip)": "ratio"},
        "You clip only ratios above 1 + clip. Clip those below 1 - clip too."),
    Mistake("always_upper_limit", {"clipped * advantage": "(1 + clip) * advantage"},
        "You always use 1 + clip as the clipped ratio. Use it only for a ratio that is higher."),
    Mistake("no_upper_limit", {"min(max(ratio, 1 - clip), 1 + clip)": "max(ratio, 1 - clip)"},
        "You clip only ratios below 1 - clip. Clip those above 1 + clip too."),
    Mistake("around_zero", {"1 - clip), 1 + clip": "-clip), clip"},
        "Your limits are -clip and clip. An unchanged ratio is 1, so they are 1 - clip and "
        "1 + clip."),
    Mistake("limits_swapped", {"1 - clip), 1 + clip": "1 + clip), 1 - clip"},
        "Your limits are swapped. The lower one is 1 - clip, and the upper one is 1 + clip."),
    Mistake("clip_as_ratio", {"clipped * advantage": "clip * advantage"},
        "You multiply by clip itself. The clipped ratio is the ratio, moved into the range from "
        "1 - clip to 1 + clip."),
    Mistake("smallest_of_three", {"clipped * advantage":
        "(1 - clip) * advantage, (1 + clip) * advantage"},
        "You use the limits even for a ratio that lies between them. Such a ratio stays as it is."),
    Mistake("numpy_min", {"return min": "return np.min"},
        "np.min takes one array. For the smaller of two numbers, use min or np.minimum."),
    Mistake("clips_product", {"max(ratio,": "max(ratio * advantage,", "clipped * advantage":
        "clipped"}, "You clip the product. Clip the ratio, and then multiply by the advantage."),
    Mistake("fixed_clip", {"1 - clip), 1 + clip": "0.8), 1.2"},
        "Your limits are always 0.8 and 1.2. Work them out from clip."),
], draw=any_ratio)  # fmt: skip


def clipped_slope(ratio, advantage, clip):
    """How fast the clipped objective changes as the ratio rises."""
    if advantage > 0 and ratio > 1 + clip:
        return 0.0  # a good action has risen enough
    if advantage < 0 and ratio < 1 - clip:
        return 0.0  # a bad action has fallen enough
    return advantage


CLIPPED_SLOPE = Exercise(RATIO_CASES, clipped_slope, [
    Mistake("flat_on_both_sides", {"advantage > 0 and ": "", "advantage < 0 and ": ""},
        "You return 0 for every ratio outside the limits. After a move in the wrong direction, "
        "the slope is still the advantage, so that the move can be undone."),
    Mistake("sides_swapped", {"advantage > 0": "0 > advantage", "advantage < 0": "0 < advantage"},
        "Your flat parts are on the wrong sides. A good action stops at the upper limit."),
    Mistake("only_good_stop", {"advantage < 0 and ratio < 1 - clip": "False"},
        "A bad action never stops falling. Its slope is 0 below 1 - clip."),
    Mistake("only_bad_stop", {"advantage > 0 and ratio > 1 + clip": "False"},
        "A good action never stops rising. Its slope is 0 above 1 + clip."),
    Mistake("one_limit", {"advantage > 0 and ": "", "advantage < 0 and ratio < 1 - clip": "False"},
        "You look only at the upper limit. Which limit counts depends on the advantage's sign."),
    Mistake("only_lower_limit", {"advantage < 0 and ": "", "advantage > 0 and ratio > 1 + clip":
        "False"}, "You look only at the lower limit. A good action stops at the upper one."),
    Mistake("height", {"return advantage": "return ratio * advantage"},
        "ratio * advantage is the height of the line. Its slope is the advantage alone."),
    Mistake("slope_one", {"return advantage": "return 1"},
        "Where the line is not flat, you return 1. Its slope there is the advantage."),
    Mistake("slope_from_chart", {"return advantage": "return 2 * np.sign(advantage)"},
        "The slopes are 2 and -2 only in the chart. They depend on the advantage."),
    Mistake("never_falls", {"return advantage": "return abs(advantage)"},
        "Your slope is never negative. With a negative advantage, the line goes down."),
    Mistake("around_zero", {"1 + clip": "clip", "1 - clip": "-clip"},
        "Your limits are -clip and clip. They are 1 - clip and 1 + clip."),
    Mistake("fixed_clip", {"1 + clip": "1.2", "1 - clip": "0.8"},
        "Your limits are always 0.8 and 1.2. Work them out from clip."),
], draw=any_ratio)  # fmt: skip
