"""The exercises of chapter 15: a batch's targets, its gradient, and drawing it from the memory."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

import numpy as np

from .exercise import Exercise, Mistake, Mistaken


def dqn_targets(rewards, next_values, terminated, gamma):
    """Q-learning's target for each step of a batch."""
    best = next_values.max(axis=1)
    future = np.where(terminated, 0, best)
    return rewards + gamma * future


def any_steps(r):
    n = r.randint(1, 4)
    terminated = np.array([r.pick(False, False, True) for _ in range(n)])
    return r.array(n), r.array(n, r.randint(2, 3)), terminated, r.pick(0.5, 0.9, 1.0)


def target_cases():
    next_values = np.array([[4.0, 6.0], [8.0, 2.0]])
    return [(np.array([1.0, 5.0]), next_values, np.array([False, True]), 0.5)]


DQN_TARGETS = Exercise(target_cases(), dqn_targets, [
    Mistake("best_of_batch", {"max(axis=1)": "max()"},
        "You take the highest value of the whole batch. Each step needs the highest of its row."),
    Mistake("best_of_column", {"axis=1": "axis=0"},
        "You take the highest value of each column. A step is a row, so use axis=1."),
    Mistake("best_action", {".max(": ".argmax("},
        "argmax gives the number of the best action. The target needs its value: use max."),
    Mistake("sum_of_values", {".max(": ".sum("},
        "You add up the next values. Q-learning takes the highest."),
    Mistake("last_column", {".max(axis=1)": "[:, 1]"},
        "You always use the value of action 1. Use the highest value of each row."),
    Mistake("mean_value", {".max(": ".mean("},
        "You take the mean of the next values. Q-learning takes the highest."),
    Mistake("every_action", {"next_values.max(axis=1)": "next_values"},
        "You use all the next values. Each step needs one: the highest of its row."),
    Mistake("ignores_the_end", {"np.where(terminated, 0, best)": "best"},
        "You add a next value after the episode has terminated. There, the target is the reward."),
    Mistake("end_reversed", {"0, best": "best, 0"},
        "You add the next value only where terminated is True. Add it only where it is False."),
    Mistake("one_end_for_all", {"(terminated,": "(terminated.any(),"},
        "One terminated step changes all your targets. Decide for each step separately."),
    Mistake("end_only_if_all", {"(terminated,": "(terminated.all(),"},
        "You test terminated once for the whole batch. Decide for each step separately."),
    Mistake("if_on_an_array", {"np.where(terminated, 0, best)": "0 if terminated else best"},
        "terminated is an array, and `if` needs one True or False. Use np.where, or a loop."),
    Mistake("last_reward_lost", {"rewards +": "rewards * ~terminated +"},
        "Your target is 0 where the episode terminated. That step's reward still counts."),
    Mistake("reward_only_at_end", {"rewards +": "rewards * terminated +"},
        "You add the reward only where the episode terminated. Every target starts with it."),
    Mistake("skips_the_end", {"rewards + gamma * future": "(rewards + gamma * best)[~terminated]"},
        "You leave out the terminated steps. Each has a target too: its reward."),
    Mistake("discounts_the_reward", {"rewards + gamma * future": "gamma * (rewards + future)"},
        "You discount the reward too. Multiply only the next value by gamma."),
    Mistake("discounts_only_the_reward", {"rewards + gamma * future":
        "np.where(terminated, rewards, gamma * rewards + best)"},
        "You multiply the reward by gamma. Multiply the next value by it instead."),
    Mistake("discount_by_row", {"gamma * future": "gamma ** np.arange(1, len(best) + 1) * future"},
        "Your discount changes from row to row. The rows are separate steps: each uses gamma."),
], draw=any_steps)  # fmt: skip


def dqn_gradient(values, actions, targets):
    """The loss's slope for each of the network's outputs."""
    gradient = np.zeros(values.shape)
    rows = np.arange(len(values))
    errors = values[rows, actions] - targets
    gradient[rows, actions] = errors / len(values)
    return gradient


def any_batch(r):
    n, action_n = r.randint(1, 4), r.randint(2, 3)
    return r.array(n, action_n), np.array([r.randrange(action_n) for _ in range(n)]), r.array(n)


def gradient_cases():
    return [(np.array([[3.0, 7.0], [2.0, 9.0]]), np.array([1, 0]), np.array([4.0, 5.0]))]


DQN_GRADIENT = Exercise(gradient_cases(), dqn_gradient, [
    Mistake("error_reversed", {"values[rows, actions] - targets":
        "targets - values[rows, actions]"},
        "You compute target - value. The slope is value - target, and Adam moves against it."),
    Mistake("no_mean", {" / len(values)": ""},
        "The loss is a mean, so divide each slope by the number of rows."),
    Mistake("divides_by_outputs", {"/ len(values)": "/ values.size"},
        "You divide by the number of outputs. Each row has one error: divide by the rows."),
    Mistake("divides_by_actions", {"/ len(values)": "/ values.shape[1]"},
        "You divide by the number of actions. Divide by the number of rows."),
    Mistake("divides_by_two", {"/ len(values)": "/ 2"},
        "You divide by 2. The example has two rows, but a batch may have any number."),
    Mistake("sign_lost", {"errors /": "abs(errors) /"},
        "Your slopes are never negative. Keep the error's sign: it says which way to move."),
    Mistake("fixed_shape", {"values.shape": "(2, 2)"},
        "Your array always has the example's shape. Use np.zeros(values.shape)."),
    Mistake("flat_zeros", {"values.shape": "len(values)"},
        "Your array has one item for each row. It needs one for each value: use values.shape."),
    Mistake("positions_swapped", {"values[rows, actions]": "values[actions, rows]",
        "gradient[rows, actions]": "gradient[actions, rows]"},
        "Your two positions are swapped. The row comes first, and then the action."),
    Mistake("not_halved", {"errors /": "2 * errors /"},
        "Your slopes are twice too large. This loss is half the square, so the 2 cancels."),
    Mistake("returns_the_loss", {"errors /": "errors**2 / 2 /"},
        "You square the error. That is the loss. Its slope is the error itself."),
    Mistake("starts_from_ones", {"np.zeros": "np.ones"},
        "The actions that were not taken have a slope of 1. Start from np.zeros."),
    Mistake("mean_error", {"errors / len(values)": "errors.mean()"},
        "Every row gets the mean error. Each needs its own error, divided by the number of rows."),
    Mistake("keeps_other_values", {"np.zeros(values.shape)": "values.copy()"},
        "The actions that were not taken keep their values. Their slopes are 0: start from zeros."),
    Mistake("every_action", {"return gradient":
        "return (values - targets.reshape(-1, 1)) / len(values)"},
        "You move every action towards the target. Only the action taken has a slope."),
    Mistake("whole_row", {"return gradient":
        "return np.ones(values.shape) * errors.reshape(-1, 1) / len(values)"},
        "You fill the whole row with the slope. Only the action taken has one."),
    Mistake("only_the_errors", {"return gradient": "return errors / len(values)"},
        "You return one number for each row. Put each in an array of zeros shaped like values."),
    Mistake("highest_value", {"values[rows, actions]": "values.max(axis=1)"},
        "You use the highest value of the row. Use the value of the action that was taken."),
    Mistake("whole_columns", {"values[rows,": "values[:,", "gradient[rows,": "gradient[:,"},
        "[:, actions] picks whole columns. [rows, actions] picks one item from each row."),
    Mistake("sets_whole_columns", {"gradient[rows,": "gradient[:,"},
        "You assign to [:, actions], which is whole columns. Assign to [rows, actions]."),
    Mistake("actions_as_rows", {"values[rows, ": "values[", "gradient[rows, ": "gradient["},
        "values[actions] picks whole rows. An item needs a row's number and then its action."),
    Mistake("whole_numbers", {"values.shape)": "values.shape, dtype=int)"},
        "Your array holds whole numbers, so fractions are cut off. Use np.zeros(values.shape)."),
], draw=any_batch)  # fmt: skip


def replay_batch(memory, picks):
    """Five arrays: inputs, actions, rewards, next inputs and terminated."""
    steps = [memory[i] for i in picks]
    arrays = []
    for part in range(5):
        arrays.append(np.array([step[part] for step in steps]))
    return arrays


def five_arrays(answer, memory, picks):
    """The answer's result. Later cells need arrays, and actions that can serve as indices."""
    result = answer(memory, picks)
    if isinstance(result, (list, tuple)) and len(result) == 5:
        if not all(isinstance(part, np.ndarray) for part in result):
            raise Mistaken("not_arrays", "Turn each of the five parts into an array with np.array.")
        if result[1].size and (result[1].dtype.kind, result[4].dtype.kind) != ("i", "b"):
            raise Mistaken(
                "wrong_types",
                "The second array holds the actions, as whole numbers, and the fifth holds True "
                "or False. np.array(a_list) keeps the type of the list's items.",
            )
    return result


def any_memory(r):
    memory = [
        (r.array(2), r.randrange(3), float(r.number()), r.array(2), r.pick(False, True))
        for _ in range(r.randint(1, 4))
    ]
    return memory, np.array([r.randrange(len(memory)) for _ in range(r.randint(1, 4))])


def memory_cases():
    a, b, c, d = np.array([[0.0, 1.0], [2.0, 3.0], [4.0, 5.0], [6.0, 7.0]])
    memory = [(a, 1, -1.0, b, False), (b, 1, -2.0, c, False), (c, 0, 9.0, d, True)]
    return [(memory, np.array([2, 0]))]


REPLAY_BATCH = Exercise(memory_cases(), replay_batch, [
    Mistake("whole_memory", {"[memory[i] for i in picks]": "memory"},
        "You use every step in the memory. Use only the steps whose positions are in picks."),
    Mistake("first_steps", {"in picks]": "in range(len(picks))]"},
        "You take the first steps of the memory. The positions to take are the items of picks."),
    Mistake("memory_order", {"in picks]": "in sorted(picks)]"},
        "Your steps are in the memory's order. Keep the order of picks."),
    Mistake("no_repeats", {"in picks]": "in sorted(set(picks))]"},
        "You go through the memory. Go through picks: keep its order, and its repeats."),
    Mistake("list_by_array", {"[memory[i] for i in picks]": "memory[picks]"},
        "memory is a list, so it takes one position at a time. Loop over picks."),
    Mistake("returns_steps", {"return arrays": "return steps"},
        "You return the steps. Return five arrays, each with one part of every picked step."),
    Mistake("one_array", {"= [memory[i] for i in picks]": "= np.array([memory[i] for i in picks])"},
        "A step's parts have different shapes, so they do not fit in one array. Make five."),
    Mistake("rows_joined", {"np.array(": "np.hstack("},
        "Your inputs are joined into one long row. np.array(a_list) keeps a row for each step."),
    Mistake("only_last_pick", {"in picks]": "in picks[-1:]]"},
        "Only the last picked step is left. Make the lists before the loop, and append to them."),
    Mistake("one_step", {"[step[part] for step in steps]": "steps[-1][part]"},
        "Your arrays hold the parts of one step. Collect the parts of every picked step."),
    Mistake("stacked", {"return arrays": "return np.array(arrays)"},
        "The five arrays have different shapes. Return them in a tuple, not in one array."),
    Mistake("part_before_step", {"step[part] for step in steps": "memory[part][i] for i in picks"},
        "Your two positions are swapped. memory[i] is a step, and memory[i][2] is its reward."),
    Mistake("inputs_twice", {"range(5)": "(0, 1, 2, 0, 4)"},
        "Your fourth array repeats the inputs. It holds the next inputs."),
    Mistake("part_missing", {"range(5)": "range(4)"},
        "You return four arrays. The fifth is terminated."),
    Mistake("next_before_reward", {"range(5)": "(0, 1, 3, 2, 4)"},
        "Your rewards and next inputs are swapped. Keep the order that a step has."),
], draw=any_memory, run=five_arrays)  # fmt: skip
