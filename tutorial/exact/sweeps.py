"""The three classic methods. Each yields a `Solution` after every sweep over all the states."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from ..contracts import World
from ..envs.checks import as_number, count
from ..reading.findings import NotExact
from .equations import policy_values
from .improvement import improve, optimal_values
from .model import Model
from .solution import Solution
from .verify import checked_model

TOLERANCE = 1e-9
MAX_SWEEPS = 100_000
SWEEPS_SUIT = 0.995  # up to this gamma, a few thousand sweeps are enough


def policy_evaluation(env: World | Model, policy: object, gamma: float) -> Iterator[Solution]:
    """What is a policy worth? Give each state the average value of the actions it takes there."""
    model = as_model(env)
    probabilities = model.table_of(policy)  # a table [action, state]
    convergence = Convergence(model, gamma, probabilities)
    values = np.zeros(model.size)
    yield Solution(model, gamma, values)
    while not convergence.reached(values):
        q = model.look_ahead(values, gamma)
        values = (probabilities * q).sum(axis=0)
        yield Solution(model, gamma, values)


def value_iteration(env: World | Model, gamma: float) -> Iterator[Solution]:
    """What is the best that can be done? Give each state the value of its best action."""
    model = as_model(env)
    convergence = Convergence(model, gamma)
    values = np.zeros(model.size)
    yield Solution(model, gamma, values)
    while not convergence.reached(values):
        q = model.look_ahead(values, gamma)  # a table [action, state]
        values = q.max(axis=0)
        yield Solution(model, gamma, values)


def policy_iteration(env: World, gamma: float, policy: object = None) -> Iterator[Solution]:
    """Evaluate a policy exactly, make it greedy, and repeat. By default it starts out random."""
    model, gamma = checked_model(env), as_number("gamma", gamma, 0, 1)
    at_random = model.legal / model.legal.sum(axis=0)
    probabilities = at_random if policy is None else model.table_of(policy)
    for values in improve(model, probabilities, gamma, depth=1):
        yield Solution(model, gamma, values)


def as_model(env: World | Model) -> Model:
    return env if isinstance(env, Model) else checked_model(env)


def true_values(model: Model, gamma: float, policy: np.ndarray | None = None) -> Solution:
    """The values of the model's policy, given as a table, or with None, the optimal values."""
    if gamma <= SWEEPS_SUIT:
        sweeps = (
            value_iteration(model, gamma)
            if policy is None
            else policy_evaluation(model, model.policy, gamma)
        )
        return deque(sweeps, maxlen=1)[0]  # keep only the last sweep
    if policy is None:
        return Solution(model, gamma, optimal_values(model, gamma))
    return Solution(model, gamma, policy_values(model, policy, gamma))


class Convergence:
    """Says when sweeps have come within TOLERANCE of the true values.

    Each sweep shrinks the error by gamma, so a small change proves a small error. Near gamma = 1
    it proves nothing, and the sweeps are held against the answer from the equations instead.
    """

    def __init__(self, model: Model, gamma: float, policy: np.ndarray | None = None) -> None:
        self.gamma, self.sweeps = as_number("gamma", gamma, 0, 1), 0
        self.last = np.full(model.size, np.inf)
        self.unsettled = 0  # a state that was still changing, when all were last looked at
        self.answer = true_values(model, gamma, policy).array if gamma > SWEEPS_SUIT else None

    def reached(self, values: np.ndarray) -> bool:
        last, self.last, self.sweeps = self.last, values, self.sweeps + 1
        if self.answer is None:
            if self.gamma ** (self.sweeps - 1) < 1e-300:  # no float can show what is left to add
                return True
            if not self.settled(values[self.unsettled], last[self.unsettled]):
                return False
            settled = self.settled(values, last)
            self.unsettled = int(settled.argmin())
            return bool(settled.all())
        if np.allclose(values, self.answer, rtol=1e-12, atol=TOLERANCE):
            return True
        if np.array_equal(values, last) or self.sweeps > MAX_SWEEPS:
            raise NotExact(
                f"After {count(self.sweeps - 1, 'sweep')} the values are still not the true ones. "
                "Use a lower gamma, or solve and expected_return, which do not rely on sweeps."
            )
        return False

    def settled(self, values: np.ndarray, last: np.ndarray) -> np.ndarray:
        """Far from a goal, values are tiny and still decide the policy. They must settle too."""
        change = abs(values - last)
        return (change / (1 - self.gamma) < TOLERANCE) & (change <= 1e-6 * abs(values))
