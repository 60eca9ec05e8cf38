"""The exercises of chapter 7: learning values from experience."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

from itertools import product

from .exercise import Exercise, Mistake

VALUES = {"A": 10, "B": 20, "C": 30}
FINISHED = [  # each step is (state, reward, next_state, terminated)
    [("A", 1, "C", True)],
    [("A", 1, "B", False), ("B", 6, "C", True)],
    [("A", 2, "B", False), ("B", 4, "A", False), ("A", 8, "C", True)],
]
EPISODES = sorted(FINISHED + [steps[:-1] for steps in FINISHED[1:]], key=len)  # some are cut off


def any_steps(r, ends):
    path = r.choices("AB", k=r.randint(1, 5)) + ["C" if ends else "A"]
    return [(state, r.number(), ahead, ahead == "C") for state, ahead in zip(path, path[1:])]


def td_errors(steps, values, gamma):
    """The TD target minus the value of the state, for each step."""
    errors = []
    for state, reward, next_state, terminated in steps:
        future = 0.0 if terminated else values[next_state]  # an end is worth 0
        errors.append(reward + gamma * future - values[state])
    return errors


def any_errors(r):
    return any_steps(r, r.pick(True, False)), dict(zip("ABC", r.numbers(3))), r.pick(1, 0.5, 0.9)


TD_ERRORS = Exercise(product(EPISODES, [VALUES], (1, 0.5)), td_errors, [
    Mistake("errors_past_the_end", {"if terminated": "if False"},
        "You bootstrap past the end. Nothing follows a terminated step, whatever the table says."),
    Mistake("only_the_targets", {"future - values[state]": "future"},
        "These are the targets. An error says how far a target is from the state's value."),
    Mistake("bare_last_reward", {"append(reward": "append(reward if terminated else reward"},
        "On a terminated step you give just the reward. That is its target, not yet its error."),
    Mistake("errors_reversed", {"return errors": "return [-error for error in errors]"},
        "Your sign is reversed. A step that goes better than expected has a positive error."),
    Mistake("errors_with_no_discount", {"gamma * future": "future"},
        "You do not discount the next state's value."),
    Mistake("discounts_the_old_value", {"future - values[state]": "(future - values[state])"},
        "Gamma multiplies this state's value too. Discount only the next state's value."),
    Mistake("error_without_sign", {"return errors": "return [abs(error) for error in errors]"},
        "A TD error keeps its sign, which says whether the value must go up or down."),
    Mistake("no_error_at_the_end", {"append(reward": "append(0 if terminated else reward"},
        "A terminated step has an error too. Only the next state's value counts as 0."),
    Mistake("discounts_this_reward", {"reward + gamma * future": "gamma * (reward + future)"},
        "You discount the reward too. It comes now, so it counts in full."),
    Mistake("states_swapped", {"state, reward, next_state,": "next_state, reward, state,"},
        "The two states have changed places. Add the next state's value, and subtract this one's."),
    Mistake("last_step_always_ends", {"if terminated": "if len(errors) == len(steps) - 1"},
        "You treat the last step as the end. It may not have terminated, so ask `terminated`."),
    Mistake("only_the_last_error", {"return errors": "return errors[-1:]"},
        "Only the last step's error is kept. Is your append inside the loop?"),
], draw=any_errors)  # fmt: skip


def first_visit_values(episodes, gamma):
    """Each state's average return, counted from its first visit in each episode."""
    returns = {}
    for steps in episodes:
        first, later = {}, 0.0
        for state, reward, _, _ in reversed(steps):
            later = reward + gamma * later
            first[state] = later  # going backwards, an earlier visit overwrites a later one
        for state, value in first.items():
            returns.setdefault(state, []).append(value)
    return {state: sum(each) / len(each) for state, each in returns.items()}


def any_episodes(r):
    return [any_steps(r, True) for _ in range(r.randint(1, 3))], r.pick(1, 0.5, 0.9)


FIRST_VISIT_VALUES = Exercise([([steps], 1) for steps in FINISHED], first_visit_values, [
    Mistake("every_visit", {"first[state] = later": "returns.setdefault(state, []).append(later)"},
        "You count every visit to a state. Take only one return for it from each episode."),
    Mistake("last_visit", {"first[state] = later": "first.setdefault(state, later)"},
        "You use each state's last visit. Going backwards, the first one you meet is the last."),
    Mistake("over_all_episodes", {"len(each)": "len(episodes)"},
        "You divide by the number of episodes, even those that never visit the state."),
    Mistake("forwards", {
        "reversed(steps)": "steps", "[state] = later": ".setdefault(state, later)"},
        "You add up the rewards that came before. A return adds up those that come after."),
    Mistake("forwards_to_last_visit", {"reversed(steps)": "steps"},
        "You add up the rewards that came before. Go through the episode backwards."),
    Mistake("whole_episode", {"append(value)": "append(later)"},
        "Every state gets the whole episode's return. Count from that state's first visit."),
    Mistake("only_the_reward", {"first[state] = later": "first[state] = reward"},
        "You average one step's reward. A return includes all the later rewards too."),
    Mistake("return_carried_over", {
        "returns = {}": "returns, later = {}, 0", "{}, 0.0": "{}, later"},
        "The return carries over from one episode to the next. Start it at 0 for each."),
    Mistake("discounts_the_reward", {"reward + gamma * later": "gamma * (reward + later)"},
        "You discount a step's own reward. Only the later rewards are discounted."),
    Mistake("last_episode_only", {
        "setdefault(state, []).append(value)": "update({state: [value]})"},
        "Each episode's return replaces the one before. Keep them all, and average them."),
    Mistake("first_episode_only", {"sum(each) / len(each)": "each[0]"},
        "Only a state's first episode counts. Empty your list of seen states for each episode."),
    Mistake("not_averaged", {"sum(each) / len(each)": "each"},
        "You give each state's list of returns. Give their average."),
    Mistake("gamma_on_each_reward", {"reward + gamma * later": "gamma * reward + later"},
        "Gamma multiplies the reward. It should multiply the return that comes after it."),
    Mistake("discounts_from_the_start", {
        "state, reward, _, _ in reversed(steps)": "t, (state, reward, _, _) in "
        "reversed(list(enumerate(steps)))", "reward + gamma * later": "gamma**t * reward + later"},
        "You discount from the start of the episode. Count the steps from the state's visit."),
    Mistake("own_reward_left_out", {"[state] = later": "[state] = (later - reward) / gamma"},
        "You store the return before you add this step's reward. Add it first."),
    Mistake("visits_carried_over", {
        "returns = {}": "returns, first = {}, {}", "{}, 0.0": "first, 0"},
        "An earlier episode's returns count again. Empty your dict of visits for each episode."),
], draw=any_episodes)  # fmt: skip


def n_step_target(steps, values, n, gamma):
    """Up to n real rewards, and then the value of the state that was reached."""
    used = steps[:n]
    _, _, reached, terminated = used[-1]
    target = 0.0 if terminated else values[reached]
    for _, reward, _, _ in reversed(used):  # each step back discounts all that follows once more
        target = reward + gamma * target
    return target


def any_target(r):
    steps, values, gamma = any_errors(r)
    return steps, values, r.randint(1, 6), gamma


N_STEP_TARGET = Exercise(product(EPISODES, [VALUES], (1, 2, 3), (1, 0.5)), n_step_target, [
    Mistake("target_past_the_end", {"if terminated": "if False"},
        "You add an estimate after the episode has ended, when nothing more can come."),
    Mistake("guess_discounted_once", {
        "values[reached]": "values[reached] / gamma ** (len(used) - 1)"},
        "You discount the estimate once, as in one-step TD. How many steps away is it?"),
    Mistake("guess_always_n_away", {
        "values[reached]": "values[reached] * gamma ** (n - len(used))"},
        "You discount the estimate for n steps, even when there were fewer."),
    Mistake("guess_a_step_early", {"values[reached]": "values[reached] / gamma"},
        "You discount the estimate as much as the last reward, but it comes one step later."),
    Mistake("asks_the_last_step", {"if terminated": "if steps[-1][3]"},
        "You ask whether the whole episode terminates. Ask it of the last step that you used."),
    Mistake("no_guess", {"values[reached]": "0"},
        "You stop after the real rewards, as if the episode always ended there."),
    Mistake("rewards_undiscounted", {
        "values[reached]": "values[reached] * gamma ** len(used)", "gamma * target": "target"},
        "You discount the estimate but not the rewards. Each later reward counts less too."),
    Mistake("value_of_the_state_left", {"values[reached]": "values[used[-1][0]]"},
        "You use the state where the last step began. Use its next_state."),
    Mistake("value_of_the_last_state", {"values[reached]": "values[steps[-1][2]]"},
        "You use the state at the end of the whole list. Use the one reached after n steps."),
    Mistake("needs_n_steps", {"steps[:n]": "[steps[i] for i in range(n)]"},
        "The list may hold fewer than n steps. steps[:n] gives as many as there are."),
    Mistake("guess_undiscounted", {"values[reached]": "values[reached] / gamma ** len(used)"},
        "You do not discount the value of the state reached. It comes after all the rewards."),
    Mistake("list_end_is_the_end", {"if terminated": "if len(steps) <= n"},
        "You treat the end of the list as the end of the episode. Ask `terminated`."),
    Mistake("one_step_too_many", {"steps[:n]": "steps[: n + 1]"},
        "You use n + 1 rewards. steps[:n] holds the first n steps."),
    Mistake("first_reward_discounted", {"reward + gamma * target": "gamma * (reward + target)"},
        "You discount the first reward. It comes now, so its factor is gamma ** 0."),
    Mistake("each_discounted_once", {"values[reached]": "values[reached] * gamma ** len(used)",
        "reward + gamma * target": "gamma * reward + target"},
        "Each reward is discounted once. Their factors are 1, gamma, gamma ** 2, and so on."),
], draw=any_target)  # fmt: skip
