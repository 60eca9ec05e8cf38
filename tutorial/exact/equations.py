"""Solves a policy's Bellman equations directly, by substitution, as one would at school.

Sweeps carry news one step at a time, which is slow in a long corridor or with gamma near 1.
This needs no sweeps. Each state has one equation:

    value = (reward + sum of weight * another value) / (stop + sum of weights)

Steps that stay in place cancel out, and nothing is subtracted, so little is lost to rounding.
"""

import heapq
from typing import NamedTuple

import numpy as np

from ..reading.findings import NotExact
from .endings import require_an_end
from .model import Model

MAX_TERMS = 30_000_000  # worked out in all, which takes some seconds
TOO_WIDE = (
    "Episodes wander too widely here to be solved by equations. Use a smaller world, "
    "or solve or expected_return with a gamma of 0.995 or less."
)


class Equations(NamedTuple):
    stop: np.ndarray  # these two have an entry for each state
    reward: np.ndarray
    state: np.ndarray  # these three have one for each term, in the order of `state`
    other: np.ndarray
    weight: np.ndarray


def policy_values(model: Model, policy: np.ndarray, gamma: float) -> np.ndarray:
    """Each state's value under a policy, given as a table `[action, state]` of probabilities."""
    if gamma == 1:
        require_an_end(model, policy > 0, "this policy never ends")
    moves = model.transitions
    state, other = moves.pair % model.size, moves.next_state
    weight = gamma * moves.probability * policy.take(moves.pair)
    used = (weight > 0) & (state != other)
    stop = 1 - gamma + gamma * (policy * model.ending).sum(axis=0)
    reward = (policy * model.reward).sum(axis=0)
    equations = Equations(stop, reward, state[used], other[used], weight[used])
    # On open ground, equations grow long as states are taken out. Blocks are then quicker.
    width = int(abs(state - other)[used].max(initial=32))
    longest = max(40, width**2 / 4000) if model.size * width < MAX_TERMS else np.inf
    values = one_by_one(equations, longest)
    return in_blocks(equations, width) if values is None else values


def one_by_one(equations: Equations, longest: float) -> np.ndarray | None:
    """Take out the least entangled state, and repeat. None if one takes over `longest` terms."""
    stop, reward, *columns = (array.tolist() for array in equations)
    terms: list[dict[int, float]] = [{} for _ in reward]  # each equation's weights, by state
    users: list[set[int]] = [set() for _ in reward]  # the equations in which each state appears
    for state, other, weight in zip(*columns):
        terms[state][other] = terms[state].get(other, 0.0) + weight
        users[other].add(state)

    queue, order, work = [(0, state) for state in range(len(reward))], [], 0
    while queue:
        old_cost, state = heapq.heappop(queue)
        cost = len(users[state]) * len(terms[state])
        if cost > old_cost:
            heapq.heappush(queue, (cost, state))
            continue
        if cost > longest:
            return None
        total, work = stop[state] + sum(terms[state].values()), work + cost
        # Later states are more entangled, so the work to come can be foreseen.
        if work + cost * len(queue) / 3 > MAX_TERMS or total < 1e-200:
            raise NotExact(TOO_WIDE)
        order.append((state, total))
        for other in terms[state]:
            users[other] |= users[state]
            users[other] -= {state, other}
        for user in users[state]:  # put this state's equation in place of its value
            theirs = terms[user]
            share = theirs.pop(state) / total
            reward[user] += share * reward[state]
            stop[user] += share * stop[state]
            for other, weight in terms[state].items():
                theirs[other] = theirs.get(other, 0.0) + share * weight
            theirs.pop(user, None)

    values = [0.0] * len(reward)
    for state, total in reversed(order):  # the last equation has no unknowns left
        ahead = sum(weight * values[other] for other, weight in terms[state].items())
        values[state] = (reward[state] + ahead) / total
    return np.array(values)


def in_blocks(equations: Equations, width: int) -> np.ndarray:
    """Take out `width` states at a time. No term may join two states that are further apart.

    A block then depends only on the block before and the block after. Each of its rows holds
    a weight for each of those states, then `stop`, then `reward`.
    """
    stop, reward, state, other, weight = equations
    solved: list[np.ndarray] = []
    for first in range(0, len(stop), width):
        end = min(first + width, len(stop))
        low, high = max(first - width, 0), min(end + width, len(stop))
        rows = np.zeros((end - first, high - low + 2))
        own = slice(*state.searchsorted([first, end]))
        np.add.at(rows, (state[own] - first, other[own] - low), weight[own])
        rows[:, -2], rows[:, -1] = stop[first:end], reward[first:end]
        if solved:  # put the last block's equations in place of its values
            known, rows = rows[:, :width] @ solved[-1], rows[:, width:]
            rows[:, : end - first] += known[:, :-2]
            rows[:, -2:] += known[:, -2:]
        solved.append(solve_block(rows))
    values = [np.zeros(0)]
    for rows in reversed(solved):
        values.append(rows[:, -1] + rows[:, :-2] @ values[-1])
    return np.concatenate(values[::-1])


def solve_block(rows: np.ndarray) -> np.ndarray:
    """Solve n rows for the first n columns' states, half at a time, and drop those columns."""
    if len(rows) == 1:
        if (total := rows[0, 1:-1].sum()) < 1e-200:
            raise NotExact(TOO_WIDE)
        return rows[:, 1:] / total
    half = len(rows) // 2
    top = solve_block(rows[:half])
    bottom = solve_block(rows[half:, half:] + rows[half:, :half] @ top)
    rest = len(bottom)
    return np.concatenate([top[:, rest:] + top[:, :rest] @ bottom, bottom])
