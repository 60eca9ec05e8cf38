"""The exercises of chapter 6: the exact answer."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

import math
from itertools import product

from .exercise import Exercise, Mistake

WORLDS = [
    {"A": [[(1.0, "A", 1, False)]]},
    {"A": [[(1.0, "A", 3, True)]]},
    {"A": [[(1.0, "A", -2, False)], [(1.0, "A", -3, True)]]},
    {"A": [[(1.0, "A", 3, True)], [(0.5, "A", 4, False), (0.5, "A", 0, True)]]},
    {"A": [[(1.0, "B", 1, False)]], "B": [[(1.0, "A", 2, False)]]},
]


def any_rules(r):
    def action():
        chances = r.pick([1.0], [0.25, 0.75])
        return [(p, r.choice("AB"), r.number(), r.random() < 0.3) for p in chances]

    return {state: [action() for _ in range(r.randint(1, 2))] for state in "AB"}


def any_values(r):
    return any_rules(r), {"A": r.number(), "B": r.number()}, r.pick(1, 0.5, 0.9)


def value_cases():
    for rules, values, gamma in product(WORLDS, ([0, 0], [10, 4], [4, -6]), (1, 0.5)):
        yield rules, dict(zip(rules, values)), gamma


def action_value(outcomes, values, gamma):
    """What one action is worth, if `values` says what each next state is worth."""
    total = 0.0
    for probability, next_state, reward, terminated in outcomes:
        future = 0.0 if terminated else values[next_state]
        total += probability * (reward + gamma * future)
    return total


def action_cases():
    for rules, values, gamma in value_cases():
        yield rules["A"][-1], values, gamma
    yield [(0.5, "A", 0, False), (0.5, "goal", 1, True)], {"A": 4}, 0.5  # an end has no value


def any_action(r):
    rules, values, gamma = any_values(r)
    return rules["A"][0], values, gamma


ACTION_VALUE = Exercise(action_cases(), action_value, [
    Mistake("value_past_the_end", {"if terminated": "if False"},
        "You look up the next state's value even when the outcome ends the episode."),
    Mistake("end_found_by_its_key", {"0.0 if terminated else values[next_state]":
        "values.get(next_state, 0)"},
        "An episode can end in a state that has a value. Use `terminated` to find an end."),
    Mistake("skips_the_last_reward", {"total += p": "total += (not terminated) * p"},
        "You skip an outcome that ends the episode. Its reward still counts."),
    Mistake("last_reward_is_certain", {"+= probability": "+= (1 if terminated else probability)"},
        "An outcome that ends the episode has a probability too. Multiply its reward by it."),
    Mistake("stops_at_an_end", {"future)\n": "future)\n        if terminated: break\n"},
        "You stop as soon as one outcome ends the episode. The other outcomes count too."),
    Mistake("returns_at_an_end", {"future)\n":
        "future)\n        if terminated: return probability * reward\n"},
        "You return as soon as one outcome ends the episode. The other outcomes count too."),
    Mistake("returns_an_ends_reward", {"future)\n":
        "future)\n        if terminated: return reward\n"},
        "You return the reward of one outcome that ends the episode. Add up all the outcomes."),
    Mistake("reward_only_at_an_end", {"(reward +": "(reward * terminated +"},
        "You count a reward only when the episode ends. In other worlds, any step can pay."),
    Mistake("best_outcome", {"total = 0.0\n": "total = -np.inf\n",
        "+= probability * (": "= max(total, "},
        "You take the best outcome. The agent cannot choose its luck, so average the outcomes."),
    Mistake("every_end_pays_1", {"(reward +": "((1 if terminated else reward) +"},
        "You count 1 for every end, as for the lake's goal. Use the outcome's own reward."),
    Mistake("state_for_its_value", {"values[next_state]": "next_state"},
        "You calculate with the next state itself. Look up its value in `values`."),
    Mistake("always_a_third", {"+= probability": "+= 1 / 3"},
        "You give each outcome the lake's 1/3. Use the outcome's own probability."),
    Mistake("best_of_all_states", {"values[next_state]": "max(values.values())"},
        "You use the highest value of all the states. Use the value of the next state."),
    Mistake("equally_likely", {"+= probability": "+= 1 / len(outcomes)"},
        "You count all the outcomes as equally likely. Multiply each by its probability."),
    Mistake("divides_again", {"return total": "return total / len(outcomes)"},
        "You also divide by the number of outcomes. The probabilities already add up to 1."),
    Mistake("reward_not_weighted", {"probability * (reward + ": "reward + probability * ("},
        "The probability must multiply the reward too: probability * (reward + ...)."),
    Mistake("discounts_the_reward", {"(reward + gamma * future)": "gamma * (reward + future)"},
        "You discount the reward too. It comes now, so it counts in full."),
], draw=any_action)  # fmt: skip


def optimal_sweep(rules, values, gamma, look_ahead):
    """A new dict, in which each state has the value of its best action."""
    new_values = {}  # a new dict, so that every state looks at the old values
    for state in rules:
        row = [look_ahead(outcomes, values, gamma) for outcomes in rules[state]]
        new_values[state] = max(row)
    return new_values


def one_sweep(answer, rules, values, gamma):
    return answer(rules, values, gamma, action_value)


OPTIMAL_SWEEP = Exercise(value_cases(), optimal_sweep, [
    Mistake("sweeps_in_place", {"new_values = {}": "new_values = values = dict(values)"},
        "You change the values in the middle of the sweep. Read the old dict, and fill a new one."),
    Mistake("averages_the_actions", {"max(row)": "np.mean(row)"},
        "You average over the actions. That evaluates the random policy. Take the highest."),
    Mistake("sums_the_actions", {"max(row)": "sum(row)"},
        "You add up the actions. The agent takes only one, so use the highest."),
    Mistake("best_carries_over", {"max(row)": "max(*row, *new_values.values(), -np.inf)"},
        "One state's best carries over to the next state. Start the search again for each state."),
    Mistake("keeps_an_old_value", {"max(row)": "max(*row, values[state])"},
        "You keep the old value when it is higher. It was only a guess, so it may go down."),
    Mistake("adds_to_the_old_value", {"max(row)": "values[state] + max(row)"},
        "You add to the old value. The best look-ahead replaces it."),
    Mistake("first_action_only", {"max(row)": "row[0]"},
        "Only each state's first action counts. Look ahead with all of them, and take the best."),
    Mistake("last_action_only", {"max(row)": "row[-1]"},
        "Only each state's last action counts. Look ahead with all of them, and take the best."),
    Mistake("all_actions_at_once", {"look_ahead(outcomes,": "look_ahead(rules[state],"},
        "You give look_ahead all of rules[state]. Call it once for each action's list."),
    Mistake("always_four_actions", {"in rules[state]]": "in [rules[state][a] for a in range(4)]]"},
        "You expect four actions, as on the lake. A state has len(rules[state]) actions."),
    Mistake("keeps_every_action", {"max(row)": "row"},
        "You give each state a list. It needs one number: the highest in that list."),
    Mistake("returns_the_old_values", {"return new_values": "return values"},
        "You return the old values. Return the new dict."),
], draw=any_values, run=one_sweep)  # fmt: skip


def all_returns(rewards, gamma):
    """The discounted return from each step of an episode."""
    returns, later = [], 0.0
    for reward in reversed(rewards):  # each return builds on the one after it
        later = reward + gamma * later
        returns.append(later)
    return returns[::-1]


REWARDS = [4], [0, 4], [4, 0], [1, 2, 8]


def any_episode(r):
    return r.numbers(r.randint(1, 6)), r.pick(0.5, 0.9, 0.1, 1, 0)


ALL_RETURNS = Exercise(product(REWARDS, [0.5]), all_returns, [
    Mistake("left_backwards", {"returns[::-1]": "returns"},
        "Your returns are right, but your list runs from the last step to the first."),
    Mistake("discounts_from_the_start", {
        "returns[::-1]": "[gamma**t * g for t, g in enumerate(returns[::-1])]"},
        "You count the waiting from the episode's start. Each return counts it from its own step."),
    Mistake("discounts_the_first_reward", {"reward + gamma * later": "gamma * (reward + later)"},
        "You discount once too often. A step's own reward counts in full."),
    Mistake("discounts_only_once", {"returns[::-1]":
        "[r + gamma * sum(rewards[t + 1:]) for t, r in enumerate(rewards)]"},
        "You discount all the later rewards once. Each step of waiting multiplies by gamma again."),
    Mistake("discounts_the_wrong_part", {"reward + gamma * later": "gamma * reward + later"},
        "You discount the step's own reward. Discount the return that comes after it."),
    Mistake("each_reward_alone", {"returns[::-1]": "[gamma**t * r for t, r in enumerate(rewards)]"},
        "You list the discounted rewards. Each return is a sum, from its own step to the end."),
    Mistake("sums_the_past", {"reversed(rewards)": "rewards", "returns[::-1]": "returns"},
        "You add up the rewards before each step. A return is about what comes after."),
], draw=any_episode)  # fmt: skip


def loop_value(rewards, gamma):
    """The discounted return of `rewards`, repeated for ever."""
    lap = sum(gamma**wait * reward for wait, reward in enumerate(rewards))
    # After a lap we are back at the start, so value = lap + gamma ** len(rewards) * value.
    return lap / (1 - gamma ** len(rewards))


def any_loop(r):
    return r.numbers(r.randint(1, 6)), r.pick(0.5, 0.9, 0.1)


def close_enough(yours, expected, case):
    """Adding up laps until they no longer count is right too, though never quite exact."""
    return math.isclose(yours, expected, rel_tol=1e-4, abs_tol=1e-6)


LOOP_VALUE = Exercise([*product(REWARDS, [0.5]), ([1], 0.99)], loop_value, [
    Mistake("one_lap", {"lap / (1 - gamma ** len(rewards))": "lap"},
        "You count only one lap. After it the agent is back at the start, which has a value too."),
    Mistake("lap_of_one_step", {"gamma ** len(rewards))": "gamma)"},
        "You discount the next lap as if it began one step later. How long does a lap take?"),
    Mistake("lap_of_five_steps", {"gamma ** len(rewards))": "gamma**5)"},
        "Your lap always takes five steps, as P's does. Its length is that of `rewards`."),
    Mistake("flat_lap", {"gamma**wait * reward": "reward"},
        "You discount from lap to lap, but not the rewards inside a lap."),
    Mistake("discounts_the_first_reward", {"gamma**wait": "gamma ** (wait + 1)"},
        "You discount once too often. The first reward comes now, so it counts in full."),
    Mistake("too_few_laps", {"return lap": "return (1 - gamma ** (100 * len(rewards))) * lap"},
        "You stop after 100 laps. With gamma near 1, the later laps still count."),
], draw=any_loop, accept=close_enough)  # fmt: skip


def best_value(actions, values, gamma):
    """The highest look-ahead of one state's actions."""
    row = []
    for outcomes in actions:
        total = 0.0
        for probability, next_state, reward, terminated in outcomes:
            future = 0.0 if terminated else values[next_state]
            total += probability * (reward + gamma * future)
        row.append(total)
    return max(row)


def bellman_gap(rules, values, gamma):
    """How far `values` are from satisfying the Bellman optimality equation."""
    gaps = []
    for state, actions in rules.items():
        best = best_value(actions, values, gamma)
        gaps.append(abs(best - values[state]))
    return max(gaps)


BELLMAN_GAP = Exercise(value_cases(), bellman_gap, [
    Mistake("signed_gap", {"abs(best": "(best"},
        "Your gap can be negative. A value that is too high is as wrong as one that is too low."),
    Mistake("other_signed_gap", {"abs(best": "-(best"},
        "Your gap can be negative. A value that is too low is as wrong as one that is too high."),
    Mistake("gap_past_the_end", {"if terminated": "if False"},
        "You add the next state's value even when the outcome ends the episode."),
    Mistake("gap_with_no_discount", {"gamma * future": "future"},
        "You do not discount the next state's value."),
    Mistake("gap_of_every_action", {"max(row)": "np.array(row)", "abs(best - values[state])":
        "max(abs(best - values[state]))"},
        "You measure the distance to every action. Only a state's best action should match it."),
    Mistake("last_gap_only", {"max(gaps)": "gaps[-1]"},
        "You return the last state's distance. Return the largest one."),
    Mistake("sums_the_gaps", {"max(gaps)": "sum(gaps)"},
        "You add up the states' distances. Return the largest one."),
], draw=any_values)  # fmt: skip


def steps_left_values(rules, steps):
    """The best value of each state, with `steps` steps left to play."""
    values = {state: 0.0 for state in rules}  # with no steps left, nothing can be earned
    for _ in range(steps):
        new_values = {}  # a new table, so that each state looks at the old one
        for state, actions in rules.items():
            new_values[state] = best_value(actions, values, 1)
        values = new_values
    return values


def any_clock(r):
    return any_rules(r), r.randrange(7)


STEPS_LEFT_VALUES = Exercise(product(WORLDS, (1, 2, 3, 0)), steps_left_values, [
    Mistake("sweeps_in_place", {"new_values = {}": "new_values = values"},
        "You change the values in the middle of a sweep, so later states count too many steps."),
    Mistake("averages_the_actions", {"max(row)": "np.mean(row)"},
        "You average over the actions. That evaluates the random policy, not the best one."),
    Mistake("plays_past_the_end", {"if terminated": "if False"},
        "You go on collecting rewards after an outcome that ends the episode."),
    Mistake("discounts", {"values, 1)": "values, 0.9)"},
        "You discount by 0.9. With a limit on the steps, use gamma 1."),
    Mistake("one_sweep_only", {"range(steps)": "range(min(steps, 1))"},
        "Only one step counts. Each sweep must start from the values that the last one gave."),
], draw=any_clock)  # fmt: skip
