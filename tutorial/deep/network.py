"""A neural network: the forward pass, the backward pass, and Adam to change the weights."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ..envs.checks import as_count, as_number

Array = np.ndarray
Seed = int | np.random.Generator | None


class Network:
    """Layers that each compute `x @ w + b`. Between layers, ReLU turns negative numbers into 0.

    sizes: the number of inputs, of units in each hidden layer, and of outputs, as in [4, 64, 2].
    seed: makes the first weights repeatable.
    dtype: `np.float32` is faster, and too rough for a check by finite differences.

    `weights` is one flat array. `layers` holds each layer's `(w, b)`, which are parts of that same
    array. So change them in place, as in `network.weights -= 0.1 * gradient`.
    """

    def __init__(self, sizes: Sequence[int], seed: Seed = None, dtype: DTypeLike = float) -> None:
        if np.ndim(sizes) != 1 or len(sizes) < 2:
            raise ValueError(f"sizes is {sizes!r}. List inputs, hidden units, outputs: [4, 64, 2].")
        self.sizes = [as_count("The size of a layer", size) for size in sizes]
        self.weights = np.zeros(sum((m + 1) * n for m, n in pairwise(sizes)), dtype)
        self.layers = self.split(self.weights)
        self.layer_inputs: list[Array] = []
        rng = np.random.default_rng(seed)
        for w, b in self.layers:
            limit = 1 / np.sqrt(len(w))  # a unit with more inputs gets smaller weights
            w[:], b[:] = rng.uniform(-limit, limit, w.shape), rng.uniform(-limit, limit, b.shape)

    def forward(self, inputs: ArrayLike) -> Array:
        """The outputs for one input, or a row of outputs for each row of inputs."""
        x = np.asarray(inputs, self.weights.dtype)
        if x.shape[-1:] != (self.sizes[0],):
            raise ValueError(f"The input has shape {x.shape}. Use rows of {self.sizes[0]} numbers.")
        self.layer_inputs = []  # the backward pass needs them
        for i, (w, b) in enumerate(self.layers):
            if i > 0:  # ReLU. numpy is faster with an array of zeros than with one 0
                x = np.maximum(x, np.zeros(x.shape, x.dtype))
            self.layer_inputs.append(x)
            x = x.dot(w)
            x += b
        return x

    def backward(self, output_gradient: ArrayLike) -> Array:
        """From a loss's gradient for the last `forward`'s outputs, its gradient for `weights`."""
        gradient = np.asarray(output_gradient, self.weights.dtype)
        if not self.layer_inputs or gradient.shape != (len(self.layer_inputs[0]), self.sizes[-1]):
            cure = "Call forward on rows of inputs, then backward on the same shape as the outputs."
            raise ValueError(f"The gradient has shape {gradient.shape}. {cure}")
        ones = np.ones(len(gradient), gradient.dtype)  # ones @ gradient adds up the rows, quickly
        parts: list[Array] = []
        for i in reversed(range(len(self.layers))):
            x, (w, _) = self.layer_inputs[i], self.layers[i]
            w_gradient, b_gradient = x.T.dot(gradient), ones.dot(gradient)
            parts = [w_gradient.ravel(), b_gradient, *parts]
            if i > 0:
                gradient = gradient.dot(w.T)
                gradient *= x > 0  # where ReLU gave 0, it passes nothing back
        return np.concatenate(parts)

    def split(self, flat: Array) -> list[tuple[Array, Array]]:
        """Cut the weights, or their gradient, into each layer's `(w, b)`. Nothing is copied."""
        layers = []
        for m, n in pairwise(self.sizes):
            w, b, flat = np.split(flat, [m * n, m * n + n])
            layers.append((w.reshape(m, n), b))
        return layers

    def __setstate__(self, state: dict) -> None:
        """In a copied or loaded network, make the layers parts of `weights` again."""
        vars(self).update(state)
        self.layers = self.split(self.weights)


def as_hidden(hidden: Sequence[int]) -> list[int]:
    """Return the sizes of the hidden layers as a list, if they are whole numbers."""
    if np.ndim(hidden) != 1:
        raise ValueError(f"hidden is {hidden!r}. List the units in each layer, as in [64, 64].")
    return [as_count("The size of a hidden layer", size) for size in hidden]


class Adam:
    """Gradient descent in which each weight moves about `learning_rate` a step, at most.

    weights: the array to change in place, such as `network.weights`.
    """

    def __init__(self, weights: Array, learning_rate: float = 0.001) -> None:
        if not isinstance(weights, np.ndarray):
            raise TypeError("Adam changes an array in place. Pass one, such as network.weights.")
        self.weights = weights
        self.learning_rate = as_number("learning_rate", learning_rate, 0, 1)
        self.total = np.zeros_like(weights)  # a fading sum of the gradients
        self.squares = np.zeros_like(weights)  # and one of their squares
        self.steps = 0

    def direction(self, gradient: Array) -> Array:
        """The mean of the recent gradients, divided by their usual size."""
        self.total *= 0.9
        self.total += gradient
        self.squares *= 0.999
        self.squares += gradient**2
        # Each sum is divided by its own fading count of the steps, which makes it a mean:
        # (total / count) / (sqrt(squares / square_count) + 1e-8), with the single numbers first.
        count, square_count = (1 - 0.9**self.steps) / 0.1, (1 - 0.999**self.steps) / 0.001
        root = square_count**0.5
        return root / count * self.total / (np.sqrt(self.squares) + root * 1e-8)

    def step(self, gradient: Array) -> None:
        """Move the weights against the gradient, so that the loss falls."""
        if gradient.shape != self.weights.shape:
            raise ValueError("Give one gradient for each weight, as network.backward returns.")
        if not np.vdot(gradient, gradient) < 1e30:
            cure = "Lower the learning_rate, and keep the inputs and the targets of moderate size."
            raise ValueError(f"The gradient is huge or not a number: learning has diverged. {cure}")
        self.steps += 1
        self.weights -= self.learning_rate * self.direction(gradient)
        if self.steps % 100 == 0:  # processors are very slow with numbers that are almost 0
            self.total[np.abs(self.total) < 1e-20] = 0
            self.squares[self.squares < 1e-30] = 0
