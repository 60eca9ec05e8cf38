"""The exercises of chapter 14: a network's forward pass, its gradient, and Adam."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

import numpy as np

from .chapter13 import not_a_list, one_array
from .exercise import Exercise, Mistake, Mistaken


def three_arrays(answer, *arguments):
    result = answer(*arguments)
    if isinstance(result, np.ndarray):
        raise Mistaken("one_of_three", "You give back one array. Return all three, with commas.")
    return tuple(map(not_a_list, result)) if isinstance(result, (tuple, list)) else result


def layer_forward(inputs, w, b, relu):
    """A row of outputs for each row of inputs."""
    sums = inputs @ w + b
    if relu:
        return np.maximum(sums, 0)
    return sums


def any_layer(r):
    rows, m, n = r.randint(1, 3), r.randint(1, 3), r.randint(1, 3)
    return r.array(rows, m), r.array(m, n), r.array(n), r.pick(True, False)


INPUTS, W, B = np.array([[1.0, 2.0]]), np.array([[1.0, -3.0], [2.0, 1.0]]), np.array([0.5, -1.0])
LAYER_FORWARD = Exercise([(INPUTS, W, B, False), (INPUTS, W, B, True)], layer_forward, [
    Mistake("star_for_at", {"inputs @ w": "inputs * w"},
        "* multiplies item by item, and adds nothing up. Weighted sums need @."),
    Mistake("weights_transposed", {"inputs @ w": "inputs @ w.T"},
        "You use the rows of w as the units. Each unit has a column, so no .T is needed."),
    Mistake("no_bias", {" + b": ""}, "You leave out the bias. Add b to the weighted sums."),
    Mistake("bias_after_relu", {"(sums, 0)": "(sums - b, 0) + b"},
        "You add the bias after ReLU. ReLU comes last."),
    Mistake("relu_on_the_inputs", {"(sums, 0)": "(inputs, 0) @ w + b"},
        "You apply ReLU to the inputs. Apply it to the sums."),
    Mistake("always_relu", {"if relu": "if True"},
        "You always apply ReLU. When relu is False, negative outputs stay negative."),
    Mistake("relu_not_kept", {"return np.maximum": "np.maximum"},
        "ReLU has no effect. np.maximum gives a new array, so return that array."),
    Mistake("max_for_maximum", {"np.maximum": "np.max"},
        "np.max finds the largest item. np.maximum compares each item with 0."),
    Mistake("pythons_max", {"np.maximum": "max"},
        "Python's max cannot compare each item of an array with 0. np.maximum can."),
    Mistake("sign_removed", {"np.maximum(sums, 0)": "np.abs(sums)"},
        "You make negative numbers positive. ReLU makes them 0."),
    Mistake("flags_for_relu", {"np.maximum(sums, 0)": "1.0 * (sums > 0)"},
        "You give back only whether each sum is positive. ReLU keeps a positive sum as it is."),
], draw=any_layer, run=one_array)  # fmt: skip


def finite_differences(loss, weights, h):
    """The slope of the loss for each weight, measured by changing that weight a little."""
    slopes = np.zeros(len(weights))
    for i in range(len(weights)):
        up, down = weights.copy(), weights.copy()
        up[i] += h
        down[i] -= h
        slopes[i] = (loss(up) - loss(down)) / (2 * h)
    return slopes


LOSSES = {
    "the sum of the weights' squares": lambda weights: np.sum(weights**2),
    "the cube of the weights' sum": lambda weights: np.sum(weights) ** 3,
}
SQUARES, CUBE = LOSSES


def with_a_loss(answer, loss, weights, h):
    return answer(LOSSES[loss], weights, h)


def any_loss(r):
    return r.pick(SQUARES, CUBE), r.array(r.randint(1, 4)), r.pick(0.01, 0.1, 0.5)


SLOPES = [(SQUARES, np.array([3.0, -1.0]), 0.1), (CUBE, np.array([1.0, 2.0]), 0.5)]
FINITE_DIFFERENCES = Exercise(SLOPES, finite_differences, [
    Mistake("divides_by_h", {"(2 * h)": "h"},
        "You divide by h. The two weights that you compare are 2 * h apart."),
    Mistake("times_h", {"(2 * h)": "2 * h"},
        "/ 2 * h divides by 2, and then multiplies by h. Put brackets round 2 * h."),
    Mistake("change_for_slope", {" / (2 * h)": ""},
        "This is the change in the loss. Divide it by the change in the weight."),
    Mistake("one_side_only", {"loss(down)) / (2 * h)": "loss(weights)) / h"},
        "You compare with the unchanged weights. Compare h higher with h lower: it is more exact."),
    Mistake("all_weights_at_once", {"up[i] +=": "up +=", "down[i] -=": "down -="},
        "You change all the weights together. Change one at a time."),
    Mistake("one_array_twice", {"weights.copy(), weights.copy()": "[weights.copy()] * 2"},
        "Your two arrays are the same array. = does not copy an array: use weights.copy()."),
    Mistake("changes_pile_up", {
        "    for i": "    up, down = weights.copy(), weights.copy()\n    for i",
        "        up, down = weights.copy(), weights.copy()\n": ""},
        "Earlier weights stay changed. Start from the original weights for each slope."),
    Mistake("weight_left_low", {"(2 * h)": "(2 * h); weights = down"},
        "Each weight stays h lower after its turn. Put it back, or use a new copy each time."),
    Mistake("down_from_up", {"down[i] -= h": "down[i] -= 0"},
        "Your lower weight is the original one. From h higher, it must go down by 2 * h."),
    Mistake("loss_of_one_weight", {"loss(up) - loss(down)": "loss(up[i]) - loss(down[i])"},
        "You give the loss one weight. It needs all the weights, with one of them changed."),
], draw=any_loss, run=with_a_loss)  # fmt: skip


def layer_backward(inputs, w, gradient):
    """The gradients for the inputs, for w and for b."""
    for_inputs = gradient @ w.T
    for_w = inputs.T @ gradient
    for_b = gradient.sum(axis=0)
    return for_inputs, for_w, for_b


def any_gradient(r):
    inputs, w, b, _ = any_layer(r)
    return inputs, w, r.array(len(inputs), len(b))


GRADIENTS = [
    (INPUTS, W, np.array([[10.0, 1.0]])),
    (np.array([[1.0, 2.0], [0.0, 3.0]]), W, np.array([[10.0, 1.0], [2.0, -1.0]])),
]
LAYER_BACKWARD = Exercise(GRADIENTS, layer_backward, [
    Mistake("w_not_transposed", {"w.T": "w"},
        "For the inputs, you add up over the wrong side of w. The sum is over the units: use w.T."),
    Mistake("inputs_not_transposed", {"inputs.T": "inputs"},
        "For w, the sum is over the rows of the batch. Turn the inputs round, with inputs.T."),
    Mistake("w_gradient_transposed", {"inputs.T @ gradient": "gradient.T @ inputs"},
        "Your gradient for w has rows and columns swapped. It needs a row for each input."),
    Mistake("inputs_gradient_transposed", {"gradient @ w.T": "w @ gradient.T"},
        "Your gradient for the inputs has rows and columns swapped. It needs their shape."),
    Mistake("w_gradient_not_summed", {"inputs.T @ gradient": "inputs.T * gradient"},
        "* multiplies item by item. The gradient for w also adds up over the rows, so it needs @."),
    Mistake("bias_not_summed", {".sum(axis=0)": ""},
        "The gradient for b is one number for each unit. Add up the rows of the gradient."),
    Mistake("bias_summed_across", {"axis=0": "axis=1"},
        "For b, you add up over the units. Add up over the rows, with axis=0."),
    Mistake("bias_one_number", {"axis=0": ""},
        "For b, you add everything into one number. Each unit has its own bias: use axis=0."),
    Mistake("bias_of_first_row", {".sum(axis=0)": "[0]"},
        "For b, you use only the first row. Every row uses the bias, so add them all up."),
    Mistake("bias_averaged", {".sum(": ".mean("},
        "You average over the rows. Add them up: the loss has already taken the mean."),
    Mistake("w_gradient_averaged", {"inputs.T @ gradient": "inputs.T @ gradient / len(inputs)"},
        "You divide by the number of rows. Only add up: the loss has already taken the mean."),
    Mistake("w_gradient_first", {"for_inputs, for_w, for_b": "for_w, for_inputs, for_b"},
        "Your first two results are swapped. The gradient for the inputs comes first."),
    Mistake("inputs_gradient_last", {"for_inputs, for_w, for_b": "for_w, for_b, for_inputs"},
        "The order is wrong. Return the gradient for the inputs, then for w, then for b."),
], draw=any_gradient, run=three_arrays)  # fmt: skip


def adam_direction(gradient, mean, square, t):
    """Adam's direction at update number t, and the two new averages."""
    mean = 0.9 * mean + 0.1 * gradient
    square = 0.999 * square + 0.001 * gradient**2
    full_mean = mean / (1 - 0.9**t)
    full_square = square / (1 - 0.999**t)
    direction = full_mean / (np.sqrt(full_square) + 1e-8)
    return direction, mean, square


def any_averages(r):
    n = r.randint(1, 3)
    return r.array(n), r.array(n), r.array(n, low=1), r.randint(1, 20)


AVERAGES = [
    (np.array([50.0, -2.0]), np.zeros(2), np.zeros(2), 1),
    (np.array([2.0, -1.0]), np.array([1.0, 0.5]), np.array([0.5, 2.0]), 2),
    (np.array([0.0, 1e-6]), np.zeros(2), np.zeros(2), 1),
]
ADAM_DIRECTION = Exercise(AVERAGES, adam_direction, [
    Mistake("averages_not_corrected", {" / (1 - 0.9**t)": "", " / (1 - 0.999**t)": ""},
        "You use the averages as they are. They began at 0, so correct them first (line 3)."),
    Mistake("corrected_averages_kept", {
        "direction, mean, square": "direction, full_mean, full_square"},
        "You return the corrected averages. Use those only for the direction, under new names."),
    Mistake("old_averages_kept", {
        "    mean = 0.9": "    old = mean, square\n    mean = 0.9",
        "direction, mean, square": "direction, *old"},
        "You return the old averages. Return the new ones, from lines 1 and 2."),
    Mistake("direction_from_old_averages", {
        "    mean = 0.9": "    old = mean, square\n    mean = 0.9",
        "= mean / ": "= old[0] / ", "= square / ": "= old[1] / "},
        "Your direction uses the old averages. Line 3 needs the new ones, from lines 1 and 2."),
    Mistake("power_of_the_bracket", {"0.9**t)": "0.9) ** t", "0.999**t)": "0.999) ** t"},
        "You subtract from 1, and then take the power. Take the power first: 1 - 0.9**t."),
    Mistake("two_nines", {"0.999 * square + 0.001": "0.99 * square + 0.01", "0.999**t": "0.99**t"},
        "The square's numbers are 0.999 and 0.001. Count the digits."),
    Mistake("no_power", {"0.9**t": "0.9", "0.999**t": "0.999"},
        "Your correction is the same at every update. Raise 0.9 and 0.999 to the power t."),
    Mistake("t_as_a_factor", {"0.9**t": "0.9 * t", "0.999**t": "0.999 * t"},
        "You multiply by t. A power is written **."),
    Mistake("one_rate_for_both", {"0.999**t": "0.9**t"},
        "You correct the square with 0.9. Each average is corrected with its own number."),
    Mistake("gradient_not_squared", {"gradient**2": "gradient"},
        "The second average is of the gradient's square."),
    Mistake("no_square_root", {"np.sqrt(full_square)": "full_square"},
        "You divide by the mean square. The gradient's usual size is the square root of that."),
    Mistake("no_small_number", {" + 1e-8": ""},
        "A gradient of 0 makes you divide by 0. Divide by (the square root + 1e-8), in brackets."),
    Mistake("small_number_inside", {"full_square) + 1e-8": "full_square + 1e-8)"},
        "You add 1e-8 inside the square root. Add it afterwards."),
], draw=any_averages, run=three_arrays, may_change=["mean", "square"])  # fmt: skip
