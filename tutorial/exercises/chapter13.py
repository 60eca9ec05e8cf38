"""The exercises of chapter 13: linear values, tile coding and traces."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

import numpy as np

from .exercise import Exercise, Mistake, Mistaken


def not_a_list(result):
    """The chapter goes on to calculate with the result, and `2 * result` would repeat a list."""
    if isinstance(result, list):
        raise Mistaken("list_for_array", "You give back a list. Make it an array, with np.array.")
    return result


def one_array(answer, *arguments):
    return not_a_list(answer(*arguments))


def linear_update(weights, x, target, alpha):
    """The new weights, after one update towards the target."""
    value = weights @ x
    error = target - value
    return weights + alpha * error * x


def any_update(r):
    n = r.randint(1, 4)
    return r.array(n), r.array(n), r.number(), r.pick(0.1, 0.25, 0.5, 1)


UPDATES = [
    (np.array([2.0, 1.0, 5.0]), np.array([1.0, 2.0, 0.0]), 14, 0.1),
    (np.array([1.0, 3.0]), np.array([-1.0, 0.5]), -2, 0.5),
]
LINEAR_UPDATE = Exercise(UPDATES, linear_update, [
    Mistake("every_weight_moves_alike", {"error * x": "error"},
        "Every weight moves by the same amount. Multiply each one's change by its own feature."),
    Mistake("features_as_flags", {"error * x": "error * (x != 0)"},
        "You ask only whether a feature is 0. A feature of 2 moves its weight twice as far as 1."),
    Mistake("products_not_added", {"weights @ x": "weights * x"},
        "weights * x is an array of products. The value is one number: their sum."),
    Mistake("value_without_features", {"weights @ x": "weights.sum()"},
        "You add up the weights alone. Multiply each weight by its feature first."),
    Mistake("error_of_each_weight", {"weights @ x": "weights"},
        "You compare the target with each weight. Compare it with the value, which is one number."),
    Mistake("target_for_error", {"target - value": "target"},
        "You use the target as the error. The error is the target minus the present value."),
    Mistake("moves_away", {"target - value": "value - target"},
        "The value moves away from the target. The error is the target minus the value."),
    Mistake("error_changes_midway", {"return weights + alpha * error * x": (
        "for i in range(len(x)):\n        weights[i] += alpha * (target - weights @ x) * x[i]\n"
        "    return weights")},
        "You work out the error again after each weight has changed. Work it out once, first."),
    Mistake("error_without_brackets", {"alpha * error * x": "alpha * target - value * x"},
        "Put brackets round the error, target - value, before you multiply it."),
    Mistake("only_the_change", {"return weights + ": "return "},
        "This is only the change. Add it to the old weights."),
    Mistake("value_for_weights", {"return weights + ": "return value + "},
        "You add the change to the value. Add it to the weights."),
], draw=any_update, run=one_array, may_change=["weights"])  # fmt: skip


def tile_numbers(position, tilings, tiles):
    """The tile that holds the position, in each tiling."""
    numbers = []
    for tiling in range(tilings):
        shift = tiling / tilings
        numbers.append(int(position * tiles + shift))
    return numbers


def any_position(r):
    """A position that is not on a tile's edge, where rounding could decide."""
    return r.randint(1, 96) / 97, r.randint(1, 5), r.randint(1, 10)


PLACES = [(0.37, 1, 10), (0.37, 2, 10), (0.36, 4, 10), (0.0, 2, 4), (0.25, 2, 4), (1.0, 2, 4)]
TILE_NUMBERS = Exercise(PLACES, tile_numbers, [
    Mistake("nearest_tile", {"int(": "round("},
        "You round to the nearest number. 3.7 is still inside tile 3, so round down, with int."),
    Mistake("tile_not_whole", {"int(": "float("},
        "A tile's number is a whole number. Round down, with int."),
    Mistake("no_shift", {"tiling / tilings": "0"},
        "All your tilings are the same. Add each tiling's shift before you round down."),
    Mistake("shift_after_rounding", {"tiles + shift))": "tiles) + shift)"},
        "You round down before you add the shift. Add the shift first."),
    Mistake("shift_of_whole_tiles", {"tiling / tilings": "tiling"},
        "You shift by whole tiles. Each shift is only a part of one tile."),
    Mistake("shift_over_tiles", {"tiling / tilings": "tiling / tiles"},
        "You divide the shift by the number of tiles. Divide by the number of tilings."),
    Mistake("shift_of_the_position", {"position * tiles + shift": "(position + shift) * tiles"},
        "You add the shift to the position. It is a part of one tile, so multiply by tiles first."),
    Mistake("always_quarters", {"tiling / tilings": "tiling / 4"},
        "You always shift by quarters. That is right only for 4 tilings."),
    Mistake("one_shift_for_all", {"tiling / tilings": "1 / tilings"},
        "Every tiling gets the same shift. The shift must grow with the tiling's number."),
    Mistake("tilings_from_1", {"tiling / tilings": "(tiling + 1) / tilings"},
        "Your first tiling is shifted. Count the tilings from 0."),
    Mistake("no_extra_tile", {"return numbers": "return [min(n, tiles - 1) for n in numbers]"},
        "You stop at tile `tiles - 1`. Each tiling has one extra tile, so no limit is needed."),
], draw=any_position)  # fmt: skip


def next_traces(traces, x, action, decay):
    """The traces, after this action is taken in a state with the features x."""
    faded = decay * traces
    faded[action, x == 1] = 1
    return faded


def any_traces(r):
    actions, n = r.randint(1, 3), r.randint(2, 4)
    traces = np.array([[r.pick(0.0, 0.25, 0.5, 1.0) for _ in range(n)] for _ in range(actions)])
    x = np.array([r.pick(0.0, 1.0) for _ in range(n)])
    return traces, x, r.randrange(actions), r.pick(0, 0.5, 0.9, 1)


TRACES = [(np.array([[1.0, 1.0, 0.0], [0.0, 0.5, 0.5]]), np.array([0.0, 0.0, 1.0]), 1, 0.5)]
NEXT_TRACES = Exercise(TRACES, next_traces, [
    Mistake("traces_add_up", {"] = 1": "] += 1"},
        "You add 1 to a trace. Here a trace is set to 1, whatever it was before."),
    Mistake("fades_the_new_trace", {"] = 1": "] = decay"},
        "The new traces fade too. Let the old ones fade first, and then set the new ones."),
    Mistake("adds_and_then_fades", {"] = 1": "] += decay"},
        "You add 1, and then let it fade. Fade first, and then set the new traces to 1."),
    Mistake("row_replaced", {"[action, x == 1] = 1": "[action] = x"},
        "You replace the action's whole row. Where a feature is 0, the faded trace must stay."),
    Mistake("whole_row_set", {"[action, x == 1]": "[action]"},
        "You set the action's whole row to 1. Set only the traces whose feature is 1."),
    Mistake("every_action_traced", {"[action, x == 1]": "[:, x == 1]"},
        "You set traces for every action. Set them only in the row of the action that was taken."),
    Mistake("features_pick_rows", {"[action, x == 1]": "[x == 1]"},
        "Your condition picks rows, which are actions. First pick the action's row."),
    Mistake("one_row_fades", {"decay * traces": "traces.copy(); faded[action] *= decay"},
        "Only the action's row fades. Every trace fades, in every row."),
    Mistake("other_rows_fade", {"* traces": "* traces; faded[action] = traces[action]"},
        "The action's own row does not fade. Every trace fades, in every row."),
    Mistake("only_one_feature", {"x == 1] = 1": "x.argmax()] = 1"},
        "You set only one trace. With tiles, several features are 1 at the same time."),
    Mistake("features_as_indices", {"x == 1]": "x.astype(int)]"},
        "You use the 0s and 1s in x as positions. Pick the positions where x == 1."),
    Mistake("only_the_row", {"return faded": "return faded[action]"},
        "You give back one row. Give back the traces of all the actions."),
], draw=any_traces, run=one_array, may_change=["traces"])  # fmt: skip
