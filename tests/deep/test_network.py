"""The network's gradients against finite differences, and Adam against a hand calculation."""

import copy
import pickle

import numpy as np
import pytest

from rlbyhand.deep import Adam, Network

from .helpers import finite_differences

pytestmark = pytest.mark.filterwarnings("error")


def test_forward_by_hand():
    network = Network([2, 2, 1])
    network.weights[:] = [1, -1, 2, 0, 0.5, 0.5, 3, 4, -1]
    assert network.forward([1, 2]).tolist() == [15.5]  # the hidden units give 5.5 and 0
    assert network.forward([[1, 2], [-1, 0]]).tolist() == [[15.5], [5]]


@pytest.mark.parametrize("sizes", [[3, 2], [1, 4, 1], [3, 5, 4, 2]])
def test_backward_matches_finite_differences(sizes):
    rng, network = np.random.default_rng(0), Network(sizes, seed=1)
    x, y = rng.normal(size=(7, sizes[0])), rng.normal(size=(7, sizes[-1]))
    gradient = network.backward(network.forward(x) - y)
    slopes = finite_differences(lambda: np.sum((network.forward(x) - y) ** 2) / 2, network.weights)
    assert gradient == pytest.approx(slopes, abs=1e-6)


def test_adam_by_hand():
    weights = np.array([1.0, 1.0])
    adam = Adam(weights, 0.1)
    adam.step(np.array([2.0, -300.0]))
    assert weights == pytest.approx([0.9, 1.1])
    adam.step(np.array([0.0, -300.0]))
    assert weights == pytest.approx([0.9 - 0.1 * (0.18 / 0.19) / (0.003996 / 0.001999) ** 0.5, 1.2])


def test_adam_leaves_no_denormal_numbers_when_a_gradient_stops():
    adam = Adam(np.zeros(2, np.float32))
    adam.step(np.array([1, 1e-19], np.float32))
    for step in range(1200):
        adam.step(np.zeros(2, np.float32))
        sizes = np.abs([*adam.total, *adam.squares])
        assert step < 100 or np.all((sizes == 0) | (sizes >= np.finfo(np.float32).tiny))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_fits_a_curve_and_leaves_the_original_alone(clone):
    original = Network([1, 32, 1], seed=0)
    network, adam = clone((original, Adam(original.weights, 0.02)))
    x = np.linspace(-1, 1, 30)[:, None]
    for _ in range(300):
        adam.step(network.backward(network.forward(x) - x**2))
    assert np.abs(network.forward(x) - x**2).max() < 0.05
    assert np.array_equal(original.weights, Network([1, 32, 1], seed=0).weights)


def test_mistakes_name_the_cure():
    network = Network([2, 1])
    with pytest.raises(ValueError, match="Call forward"):
        network.backward([[1]])
    with pytest.raises(ValueError, match="rows of 2 numbers"):
        network.forward([1, 2, 3])
    network.forward(np.zeros((3, 2)))
    with pytest.raises(ValueError, match="same shape as the outputs"):
        network.backward(np.zeros((3, 3)))  # what (3, 1) minus (3,) gives
    with pytest.raises(ValueError, match="List inputs"):
        Network(4)
    with pytest.raises(ValueError, match="one gradient for each weight"):
        Adam(network.weights).step(np.zeros(1))


@pytest.mark.parametrize("bad", [np.nan, np.inf, 1e30])
def test_adam_refuses_a_diverged_gradient_and_keeps_the_weights(bad):
    weights = np.ones(2, np.float32)
    with pytest.raises(ValueError, match="diverged. Lower the learning_rate"):
        Adam(weights).step(np.array([1, bad], np.float32))
    assert weights.tolist() == [1, 1]
