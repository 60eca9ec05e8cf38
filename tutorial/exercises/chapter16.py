"""The exercises of chapter 16: softmax, its gradient, REINFORCE, and the critic's TD errors."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

import math

import numpy as np

from .exercise import Exercise, Mistake


def softmax(preferences):
    """The probability of each action."""
    powers = np.exp(preferences - max(preferences))  # the highest is now 0, so none is too large
    return powers / sum(powers)


def with_math_exp(preferences):
    return [math.exp(each) / sum(map(math.exp, preferences)) for each in preferences]


def softmax_cases():
    rows = [1, 0], [0, 0], [2, -1, 0], [1000, 999], [-1000, -999], [0, 1000, -1000]
    return [(np.array(row, dtype=float),) for row in rows]


SOFTMAX = Exercise(softmax_cases(), softmax, [
    Mistake("overflows", {" - max(preferences)": ""},
        "np.exp(1000) is too large for the computer. Subtract the highest preference first."),
    Mistake("overflows_in_math", with_math_exp,
        "math.exp(1000) is too large for the computer. Subtract the highest preference first."),
    Mistake("subtracts_another", {"- max(": "- np.mean("},
        "A power can still be too large. Subtract the highest preference, so that none is over 0."),
    Mistake("subtracts_from_highest", {"preferences - max(preferences)":
        "max(preferences) - preferences"},
        "You subtract each preference from the highest. Subtract the highest from each."),
    Mistake("divides_by_highest", {"- max(": "/ max("},
        "You divide the preferences by the highest one, and should subtract it."),
    Mistake("no_exp", {"np.exp(preferences - max(preferences))": "preferences"},
        "You divide the preferences themselves, and they can be negative. Use np.exp first."),
    Mistake("shifted_no_exp", {"np.exp(": "("},
        "After you subtract the highest preference, take np.exp of each number."),
    Mistake("not_divided", {" / sum(powers)": ""},
        "Your numbers do not add up to 1. Divide each power by the sum of the powers."),
    Mistake("sums_preferences", {"sum(powers)": "sum(preferences)"},
        "You divide by the sum of the preferences. Divide by the sum of the powers."),
    Mistake("sums_before_exp", {"sum(powers)": "sum(preferences - max(preferences))"},
        "You add up the numbers before np.exp. Divide by the sum of the powers."),
    Mistake("exp_of_sum", {"sum(powers)": "np.exp(sum(preferences - max(preferences)))"},
        "You divide by the power of the sum. Take the powers first, and then add them up."),
    Mistake("shifts_the_top", {"sum(powers)": "sum(np.exp(preferences))"},
        "You subtract the highest preference above the dividing line, but not below it."),
    Mistake("divides_by_count", {"sum(powers)": "len(powers)"},
        "You divide by the number of actions. Divide by the sum of the powers."),
    Mistake("subtracts_late", {" - max(preferences))": ") - max(preferences)"},
        "You subtract the highest preference after np.exp. Subtract it before."),
    Mistake("wrong_base", {"np.exp(": "2.0 ** ("},
        "You take powers of 2. Softmax takes powers of e, with np.exp."),
], draw=lambda r: (r.array(r.randint(2, 4)),))  # fmt: skip


def log_gradient(probabilities, action):
    """The direction for the preferences that makes this action more likely."""
    gradient = -probabilities  # a new array
    gradient[action] += 1
    return gradient


def any_choice(r):
    weights = np.array([r.randint(1, 4) for _ in range(r.randint(2, 4))])
    return weights / weights.sum(), r.randrange(len(weights))


LOG_GRADIENT = Exercise([(np.array([0.8, 0.2]), 1), (np.array([0.5, 0.2, 0.3]), 0)], log_gradient, [
    Mistake("others_stay", {"= -probabilities":
        "= -probabilities * (np.arange(len(probabilities)) == action)"},
        "The other actions get 0. Each should get minus its own probability."),
    Mistake("others_rise", {"= -probabilities":
        "= probabilities * np.where(np.arange(len(probabilities)) == action, -1, 1)"},
        "The other actions get their probability. They need a minus sign, so that they fall."),
    Mistake("action_as_number", {"gradient[action] += 1": "gradient += action"},
        "You compute with the action's number. It only says where the 1 stands."),
    Mistake("ones_reversed", {"= -probabilities": "= 1 - probabilities", "+= 1": "-= 1"},
        "The action that was taken gets the 0, and the others get a 1. Do the opposite."),
    Mistake("no_minus", {"-probabilities": "probabilities.copy()"},
        "You add the probabilities. Subtract them."),
    Mistake("sets_one", {"+= 1": "= 1"},
        "The action that was taken gets 1. It should get 1 minus its probability."),
    Mistake("only_one_hot", {"-probabilities": "0 * probabilities"},
        "You never subtract the probabilities."),
    Mistake("one_for_all", {"gradient[action] +=": "gradient +="},
        "Every action gets 1 minus its probability. Only the action that was taken gets the 1."),
    Mistake("one_probability", {"-probabilities": "0 * probabilities - probabilities[action]"},
        "You subtract the taken action's probability everywhere. Each action subtracts its own."),
    Mistake("one_number", {"return gradient": "return gradient[action]"},
        "You return one number. Return an array, with a number for each action."),
    Mistake("less_likely", {"return gradient": "return -gradient"},
        "Your signs are reversed, so the action would become less likely."),
    Mistake("takes_log", {"-probabilities": "-np.log(probabilities)"},
        "No logarithm is needed here. Subtract the probabilities themselves."),
], draw=any_choice)  # fmt: skip


def reinforce_gradient(directions, rewards, baseline):
    """One episode's estimate of the gradient."""
    total = np.zeros(len(directions[0]))
    for t in range(len(rewards)):
        weight = sum(rewards[t:]) - baseline  # an action cannot change the earlier rewards
        total += weight * directions[t]
    return total


def episode_cases():
    directions = np.array([[-0.8, 0.8], [0.2, -0.2], [-0.8, 0.8]])
    return [(directions, np.array([-1.0, -1.0, -1.0]), baseline) for baseline in (0, -10)]


def any_episode(r):
    steps = r.randint(1, 4)
    return r.array(steps, r.randint(2, 3)), r.array(steps), r.number()


REINFORCE_GRADIENT = Exercise(episode_cases(), reinforce_gradient, [
    Mistake("one_reward", {"sum(rewards[t:])": "rewards[t]"},
        "You judge an action by its own reward only. Add all the later rewards too."),
    Mistake("whole_episode", {"rewards[t:]": "rewards"},
        "You judge every action by all the rewards. Leave out those that came before it."),
    Mistake("earlier_rewards", {"rewards[t:]": "rewards[:t + 1]"},
        "You add up the rewards until this step. Add them from this step to the end."),
    Mistake("only_earlier", {"rewards[t:]": "rewards[:t]"},
        "You add up the rewards before this step. Add them from this step to the end."),
    Mistake("skips_own_reward", {"rewards[t:]": "rewards[t + 1:]"},
        "The return from a step leaves out that step's own reward. It counts."),
    Mistake("skips_last_reward", {"rewards[t:]": "rewards[t:-1]"},
        "Your returns leave out the last reward. To slice to the end, write rewards[t:]."),
    Mistake("returns_reversed", {"rewards[t:]": "rewards[-1 - t:]"},
        "Your returns are in reverse order, so the first action gets the last step's return."),
    Mistake("no_baseline", {" - baseline": ""},
        "You never subtract the baseline from the return."),
    Mistake("baseline_each_reward", {"]) - baseline": "] - baseline)"},
        "You subtract the baseline from every reward. Subtract it once from each return."),
    Mistake("baseline_outside", {" - baseline": "", "directions[t]": "directions[t] - baseline"},
        "Subtract the baseline from the return first, and then multiply by the direction."),
    Mistake("baseline_at_end", {" - baseline": "", "return total": "return total - baseline"},
        "You subtract the baseline from the result. Subtract it from each step's return."),
    Mistake("not_added_up", {"np.zeros(len(directions[0]))": "[]",
        "total += weight * directions[t]": "total.append(weight * directions[t])"},
        "You return a row for each step. Add the rows up, into one."),
    Mistake("joins_lists", {"np.zeros(len(directions[0]))": "[]",
        "weight * directions[t]": "list(weight * directions[t])"},
        "For a list, + joins and does not add. Keep the total in a numpy array."),
    Mistake("averages", {"return total": "return total / len(rewards)"},
        "You take the mean over the steps. Take the sum."),
    Mistake("one_number", {"return total": "return sum(total)"},
        "You add everything into one number. Keep a number for each action."),
], draw=any_episode)  # fmt: skip


def critic_advantages(rewards, values, last_value, gamma):
    """How much better each step turned out than the critic expected."""
    next_values = np.array(list(values[1:]) + [last_value])
    return rewards + gamma * next_values - values


def any_steps(r):
    steps = r.randint(1, 4)
    return r.array(steps), r.array(steps), r.number(), r.pick(0.5, 0.9, 1)


def step_cases():
    rewards, values = np.array([-1.0, -1.0, -1.0]), np.array([-12.0, -10.0, -6.0])
    return [(rewards, values, 0, 1), (rewards, values, -4, 0.5)]


CRITIC_ADVANTAGES = Exercise(step_cases(), critic_advantages, [
    Mistake("only_targets", {"next_values - values": "next_values"},
        "You return the targets. Subtract the value of the state where each step began."),
    Mistake("same_state", {"gamma * next_values": "gamma * values"},
        "Your target uses the value of the same state. It needs the value of the next one."),
    Mistake("past_the_end", {"list(values[1:]) + [last_value]":
        "[values[t + 1] for t in range(len(values))]"},
        "values has no item after the last step. Use last_value there."),
    Mistake("always_last_value", {"gamma * next_values": "gamma * last_value"},
        "You use last_value for every step. It follows only the last one."),
    Mistake("ends_with_zero", {"[last_value]": "[0]"},
        "After the last step you use 0. Use last_value, because the episode may not be over."),
    Mistake("previous_state", {"list(values[1:]) + [last_value]": "[last_value, *values[:-1]]"},
        "You use the value of the state before. Use that of the state after, values[t + 1]."),
    Mistake("not_shifted", {"values[1:]": "values[:-1]"},
        "Step t leads to the state with values[t + 1], and you use values[t]."),
    Mistake("adds_last_value", {"list(values[1:]) + [last_value]": "values + last_value"},
        "For an array, + adds last_value to every item. To put it at the end, use a list."),
    Mistake("values_swapped", {"next_values - values": "values - next_values"},
        "The two values are swapped. Add the next state's value, and subtract this state's."),
    Mistake("no_discount", {"gamma * next_values": "next_values"},
        "Gamma is not used. It multiplies the next value."),
    Mistake("discounts_both", {"next_values - values": "(next_values - values)"},
        "Gamma multiplies only the next value. Check your brackets."),
    Mistake("discounts_reward", {"rewards + gamma": "gamma * rewards + gamma"},
        "You multiply the reward by gamma too. That reward comes now, so it counts in full."),
    Mistake("reversed_error", {"rewards + gamma * next_values - values":
        "values - rewards - gamma * next_values"},
        "You subtract the target from the value. Subtract the value from the target."),
], draw=any_steps)  # fmt: skip
