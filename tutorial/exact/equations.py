"""Solves a policy's Bellman equations directly, by substitution, as one would at school.

Sweeps carry news one step at a time, which is slow in a long corridor or with gamma near 1.
This needs no sweeps, and keeps only the terms that are not zero.
"""

import heapq

import numpy as np

from ..reading.findings import NotExact
from .endings import require_an_end
from .model import Model

MAX_TERMS = 30_000_000  # substituted in all, which takes some seconds


def policy_values(model: Model, policy: np.ndarray, gamma: float) -> np.ndarray:
    """Each state's value under a policy, given as a table `[action, state]` of probabilities."""
    if gamma == 1:
        require_an_end(model, policy > 0, "this policy never ends")
    # For each state: value = (reward + sum of weight * another value) / (stop + sum of weights).
    # Steps that stay in place cancel out, and nothing is subtracted, so little is lost to rounding.
    reward = (policy * model.reward).sum(axis=0).tolist()
    stop = (1 - gamma + gamma * (policy * model.ending).sum(axis=0)).tolist()
    terms: list[dict[int, float]] = [{} for _ in reward]  # each equation's weights, by state
    users: list[set[int]] = [set() for _ in reward]  # the equations in which each state appears
    moves = model.transitions
    weights = gamma * moves.probability * policy.take(moves.pair)
    columns = (moves.pair % model.size, moves.next_state, weights)
    for state, other, weight in zip(*(column[weights > 0].tolist() for column in columns)):
        if other != state:
            terms[state][other] = terms[state].get(other, 0.0) + weight
            users[other].add(state)

    queue, order, work = [(0, state) for state in range(model.size)], [], 0
    while queue:  # take out one state at a time, the least entangled first
        old_cost, state = heapq.heappop(queue)
        cost = len(users[state]) * len(terms[state])
        if cost > old_cost:
            heapq.heappush(queue, (cost, state))
            continue
        total, work = stop[state] + sum(terms[state].values()), work + cost
        # Later states are more entangled, so the work to come can be foreseen.
        if work + cost * len(queue) / 3 > MAX_TERMS or total < 1e-200:
            raise NotExact(
                "Episodes wander too widely here to be solved by equations. Use a smaller world, "
                "or solve or expected_return with a gamma of 0.995 or less."
            )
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

    values = [0.0] * model.size
    for state, total in reversed(order):  # the last equation has no unknowns left
        values[state] = (
            reward[state] + sum(w * values[s] for s, w in terms[state].items())
        ) / total
    return np.array(values)
