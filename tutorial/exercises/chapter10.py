"""The exercises of chapter 10: planning."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

from collections import Counter
from itertools import count, product
from math import sqrt

from .exercise import Exercise, Mistake, Mistaken, plain, same


def dyna_update(step, model, learn, pick, planning_steps):
    """Learn from the real step, remember it, and then plan."""
    obs, action, reward, next_obs, terminated = step
    learn(obs, action, reward, next_obs, terminated)
    model[obs, action] = (reward, next_obs, terminated)
    for _ in range(planning_steps):
        state, taken = pick(list(model))
        paid, next_state, ended = model[state, taken]
        learn(state, taken, paid, next_state, ended)


def watched(answer, step, model, planning_steps):
    """What an answer learns from, and the model that it leaves."""
    calls, turns = [], count(1)

    def learn(obs, action, reward, next_obs, terminated):
        calls.append((obs, action, reward, next_obs, terminated))

    def pick(items):
        if not isinstance(items, (list, tuple)):
            raise Mistaken("picks_from_dict", "pick needs a list. list(model) lists the keys.")
        # Sorting makes any order of the items right.
        items = sorted(items, key=str)
        return items[next(turns) % len(items)]

    answer(step, model, learn, pick, planning_steps)
    if not same(model.get(step[:2]), step[2:]):
        words = f"The real step is not remembered. model[{step[:2]}] must become {step[2:]}."
        raise Mistaken("not_remembered", words)
    if len(calls) != 1 + planning_steps:
        words = "Call learn once for the real step, and once in each turn of the planning loop."
        raise Mistaken("calls_of_learn", f"Your number of updates is {len(calls)}. {words}")
    return {"calls of learn": calls, "model": model}


def any_memories(r):
    ends = r.choices("ABG", k=4)
    steps = [(r.choice("AB"), r.randrange(2), r.number(), to, to == "G") for to in ends]
    return steps[0], {step[:2]: step[2:] for step in steps[r.randint(1, 4) :]}, r.randrange(5)


DYNA_UPDATE = Exercise([(("A", 1, 0, "B", False), {}, n) for n in (0, 2)], dyna_update, [
    Mistake("remembers_late", {"model[obs, action] = (reward, next_obs, terminated)": "pass",
        "next_state, ended)": "next_state, ended)\n    model[step[:2]] = step[2:]"},
        "You plan before you remember, so the model can be empty or out of date."),
    Mistake("picks_once", {
        "for _ in": "pair = pick(list(model))\n    for _ in",
        "taken = pick(list(model))": "taken = pair"},
        "You pick one memory and repeat it. Pick again inside the loop."),
    Mistake("repeats_real_step", {"learn(state, taken, paid, next_state, ended)": "learn(*step)"},
        "Planning repeats the real step. Learn from the step that you picked."),
    Mistake("real_result", {"= model[state, taken]": "= step[2:]"},
        "You join the picked pair to the real step's result. Look up its own result in the model."),
    Mistake("real_pair", {"learn(state, taken,": "learn(obs, action,"},
        "You give the picked result to the real step's state and action. Use the picked pair."),
    Mistake("real_step_out_of_order", {
        "action, reward, next_obs, terminated)": "action, next_obs, reward, terminated)"},
        "The reward comes before next_obs in the arguments of learn."),
    Mistake("real_end", {"next_state, ended)": "next_state, terminated)"},
        "Planning uses the real step's terminated. Use the remembered one."),
    Mistake("pair_and_result", {
        "state, taken, paid, next_state, ended": "(state, taken), model[state, taken]"},
        "learn takes five separate arguments. Unpack the pair and its result first."),
    Mistake("one_argument", {"learn(obs, action, reward, next_obs, terminated)": "learn(step)"},
        "learn takes five separate arguments, and not one tuple."),
],
    draw=any_memories, run=watched, may_change=["model"],
    shows="Our pick takes the items in turn, so that the result can be checked. What happens:",
)  # fmt: skip


def replay_backwards(q, steps, gamma):
    """Replay the steps from last to first, with alpha 1, and return the table."""
    for state, action, reward, next_state, terminated in reversed(steps):
        future = 0 if terminated else max(q[next_state])  # the last update has just refreshed it
        q[state][action] = reward + gamma * future
    return q


def episode_cases():
    steps = [("A", 1, 0, "B", False), ("B", 0, 8, "G", True)]
    return product([{state: [0.0, 0.0] for state in "ABG"}], (steps[1:], steps), (1, 0.5))


def any_episode(r):
    path = [*r.choices("ABC", k=r.randint(1, 6)), r.pick("G", "A")]
    steps = [(s, r.randrange(2), r.number(), to, to == "G") for s, to in zip(path, path[1:])]
    return {state: r.numbers(2) for state in "ABCG"}, steps, r.pick(0.5, 0.9)


REPLAY_BACKWARDS = Exercise(episode_cases(), replay_backwards, [
    Mistake("forwards", {"reversed(steps)": "steps"},
        "The steps are replayed first to last, so the news travels back only one step."),
    Mistake("adds_target", {"[action] =": "[action] +="},
        "The target is added to the old value. With alpha 1, nothing of the old value is left."),
    Mistake("past_the_end", {"if terminated": "if False"},
        "It looks ahead even when the episode has ended. Nothing comes after the end."),
    Mistake("same_action", {"max(q[next_state])": "q[next_state][action]"},
        "You look at the same action in the next state. The target uses the best one there."),
    Mistake("replaces_row", {"q[state][action] =": "q[state] ="},
        "You replace the state's whole row. Set only the value of the action that was taken."),
    Mistake("skips_the_end", {
        "        future =": "        if terminated: continue\n        future ="},
        "You skip the step that ends the episode. Its target is its reward."),
    Mistake("sums_next_values", {"max(q": "sum(q"},
        "You add up the next state's values. The target uses only the best one."),
    Mistake("no_last_reward", {"= reward +": "= 0 if terminated else reward +"},
        "At the end, your target is 0. It is the reward: only the next value counts as 0."),
    Mistake("discounts_reward", {
        "reward + gamma * future": "reward if terminated else gamma * (reward + future)"},
        "You discount the reward too. Only the next value is multiplied by gamma."),
    Mistake("stops_at_the_end", {"* future\n": "* future\n        if terminated: break\n"},
        "You stop at the step that ends the episode. Going backwards, that is only the first one."),
    Mistake("overwrites_return", {
        "    for state": "    total = 0\n    for state", "max(q[next_state])": "total",
        "] = reward": "] = total = reward"},
        "You add up the later rewards. Q-learning's target uses the best value in the next state."),
    Mistake("undiscounted", {"gamma * future": "future"},
        "Gamma is not used. What comes after the reward must be discounted."),
], draw=any_episode, may_change=["q"])  # fmt: skip


def curious_action(values, last_tried, time, kappa):
    """The action with the highest value plus bonus."""
    scores = [value + kappa * sqrt(time - last) for value, last in zip(values, last_tried)]
    return scores.index(max(scores))


def wait_cases():
    yield [2, 5], [9, 9], 10, 0
    yield [-5, -1], [9, 9], 10, 0  # every score is below 0
    yield from (([5, 4], [99, 0], 100, kappa) for kappa in (0.5, 0.1))
    yield [5, 4.1], [9, 6], 10, 1  # a close race


def any_waits(r):
    n = r.randint(2, 4)
    values = [x + i / 100 for i, x in enumerate(r.numbers(n))]  # no ties: one action is right
    return values, r.sample(range(100), n), 100, r.pick(0.1, 0.5, 2)


CURIOUS_ACTION = Exercise(wait_cases(), curious_action, [
    Mistake("kappa_inside", {"kappa * sqrt": "sqrt(kappa) * sqrt"},
        "Kappa is inside the square root. Only the wait belongs there."),
    Mistake("no_root", {"sqrt(time - last)": "(time - last)"},
        "The bonus grows too fast. It needs the square root of the wait."),
    Mistake("favours_recent", {"time - last": "last"},
        "The bonus goes to actions tried lately. It should grow with the time since the last try."),
    Mistake("squares", {"sqrt(time - last)": "(time - last) ** 2"},
        "You square the wait. The bonus needs its square root, which is ** 0.5."),
    Mistake("always_the_last", {"scores.index(max(scores))": "len(scores) - 1"},
        "You always return the last action. Do you keep the best score as you search?"),
    Mistake("no_kappa", {"kappa * sqrt": "sqrt"},
        "Kappa is not used. It sets the size of the bonus."),
    Mistake("gives_score", {"scores.index(max(scores))": "max(scores)"},
        "This is the highest score. Return the action that has it."),
], draw=any_waits)  # fmt: skip


def counted_outcomes(results):
    """One (probability, next_state, reward, terminated) for each different result."""
    counts = Counter(results)  # whole results: one next state may come with different rewards
    return [(n / len(results), *result) for result, n in counts.items()]


SEEN = [("B", 0, False), ("G", 1, True), ("B", -1, False), ("H", 0, True)]


def any_results(r):
    return (r.choices(SEEN, k=r.randint(3, 12)),)


def as_outcomes(listed):
    """An answer's result, if it has the form of a world's outcomes."""
    listed = plain(listed)
    if not isinstance(listed, (list, tuple)):
        return None
    if not all(isinstance(row, (list, tuple)) and len(row) == 4 for row in listed):
        words = "Each item of the list is one flat tuple: probability, state, reward, terminated."
        raise Mistaken("not_four_values", words)
    return listed


def in_order(answer, results):
    """The answer's outcomes, sorted by what happens, since any order is right."""
    given = answer(results)
    listed = as_outcomes(given)
    if listed is None or any(isinstance(row[0], str) for row in listed):
        return given
    if not same(total := sum(row[0] for row in listed), 1):
        words = "List each different result once, with its count divided by the number of results."
        raise Mistaken("not_probabilities", f"Your probabilities add up to {total:.7g}. {words}")
    return sorted(listed, key=lambda outcome: [str(part) for part in outcome[1:]])


COUNTED_OUTCOMES = Exercise([(SEEN[:1],), (SEEN[:2],)], counted_outcomes, [
    Mistake("all_equal", {"Counter(results)": "Counter(results := set(results))"},
        "Each different result gets the same chance, however often it was seen."),
    Mistake("unmerged", {"counts.items()": "[(each, 1) for each in results]"},
        "A result that was seen twice is listed twice. Give it one entry, with its whole chance."),
    Mistake("reward_before_state", {"*result": "result[1], result[0], result[2]"},
        "In an outcome, the next state comes before the reward."),
    Mistake("by_state_only", {
        "Counter(results)": "Counter({r[0]: r for r in results}[r[0]] for r in results)"},
        "You count next states. Two results with the same state and different rewards differ."),
], draw=any_results, run=in_order)  # fmt: skip
