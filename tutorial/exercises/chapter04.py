"""The exercises of chapter 4: a timer, a slower light, and an average over outcomes."""

from collections.abc import Iterator, Sequence
from itertools import product

from ..envs import TwoPhaseIntersection
from ..envs.core import Outcome
from .exercise import Case, Exercise


def average_reward(outcomes: list[Outcome]) -> float:
    return sum(probability * reward for probability, _, reward, _ in outcomes)


def plain_mean(outcomes: list[Outcome]) -> float:
    """You count all the outcomes as equally likely. A likelier one must count for more."""
    return sum(row[2] for row in outcomes) / len(outcomes)


def plain_sum(outcomes: list[Outcome]) -> float:
    """You add up the rewards as if they all happened. Each happens only some of the time."""
    return sum(row[2] for row in outcomes)


def divides_again(outcomes: list[Outcome]) -> float:
    """You also divide by the number of outcomes. The probabilities already add up to 1."""
    return average_reward(outcomes) / len(outcomes)


def first_only(outcomes: list[Outcome]) -> float:
    """Only the first outcome counts. Is your return inside the loop?"""
    return average_reward(outcomes[:1])


def outcome_cases() -> Iterator[Case]:
    yield {"outcomes": [(1.0, (0, 1, 0), -1, False)]}
    yield {"outcomes": [(0.75, (0, 1, 0), -1, False), (0.25, (1, 2, 0), -3, False)]}
    world = TwoPhaseIntersection(arrival_rates=(0.6, 0.25))
    for obs, action in product(product((0, 1, 4), (0, 3), (0, 1)), (0, 1)):
        rows = world.outcomes(obs, action)
        yield {"outcomes": [(p, tuple(after.tolist()), r, end) for p, after, r, end in rows]}


def timer_action(t: int, first: int, second: int) -> int:
    return int(t % (first + second) in (0, first))


def names_the_road(t: int, first: int, second: int) -> int:
    """You return the road that should have green. An action says only keep (0) or switch (1)."""
    return int(t % (first + second) >= first)


def one_step_late(t: int, first: int, second: int) -> int:
    """You switch one step late. The reset already counts as one step of green for road 0."""
    return int(t > 1 and timer_action(t - 1, first, second))


def counts_from_one(t: int, first: int, second: int) -> int:
    """Your round begins at time 1, with a switch. It begins at the reset, which is time 0."""
    return timer_action(t - 1, first, second)


def one_step_early(t: int, first: int, second: int) -> int:
    """You switch one step early. The action at time t sets which road has green at time t."""
    return timer_action(t + 1, first, second)


def never_switches_back(t: int, first: int, second: int) -> int:
    """You give the green to road 1, but never give it back. Each round has two switches."""
    return int(t % (first + second) == first)


def one_round_only(t: int, first: int, second: int) -> int:
    """Your timer stops after its first round. It must repeat for ever."""
    return int(t in (first, first + second))


def timer_cases() -> Iterator[Case]:
    for (first, second), t in product([(2, 1), (1, 1), (3, 3), (1, 4), (10, 5)], range(1, 32)):
        yield {"t": t, "first": first, "second": second}


Moved = tuple[list[int], int]


def slow_switch(queue: Sequence[int], phase: int, action: int, arrivals: Sequence[int]) -> Moved:
    return TwoPhaseIntersection(lost_time=True).move(queue, phase, action, arrivals)[:2]


def loses_no_time(queue: list[int], phase: int, action: int, arrivals: list[int]) -> Moved:
    """A car still leaves on a step that switches the light."""
    return TwoPhaseIntersection().move(queue, phase, action, arrivals)[:2]


def freezes_arrivals(queue: list[int], phase: int, action: int, arrivals: list[int]) -> Moved:
    """No car arrives while your light switches. Cars keep coming. They only cannot leave."""
    return slow_switch(queue, phase, action, [0, 0] if action else arrivals)


def never_turns(queue: list[int], phase: int, action: int, arrivals: list[int]) -> Moved:
    """The cars wait for the switch, but the phase that you return has not changed."""
    return slow_switch(queue, phase, action, arrivals)[0], phase


def has_no_limit(queue: list[int], phase: int, action: int, arrivals: list[int]) -> Moved:
    """A car joins a road that is already full. A road holds only 4."""
    return TwoPhaseIntersection(capacity=9, lost_time=True).move(queue, phase, action, arrivals)[:2]


def below_zero(queue: list[int], phase: int, action: int, arrivals: list[int]) -> Moved:
    """A car leaves an empty road, so its queue falls below 0."""
    after, green = slow_switch(queue, phase, action, arrivals)
    if not action and queue[green] + arrivals[green] == 0:
        after[green] = -1
    return after, green


def leaves_first(queue: list[int], phase: int, action: int, arrivals: list[int]) -> Moved:
    """A car leaves before the new cars arrive. In the rule of the road, arrivals come first."""
    after, green = slow_switch(queue, phase, action, [0, 0])
    return [min(cars + new, 4) for cars, new in zip(after, arrivals)], green


def move_cases() -> Iterator[Case]:
    queues = [[1, 1], [0, 0], [2, 0], [0, 3], [4, 1], [3, 4]]
    for queue, arrivals, phase, action in product(queues, product((0, 1), (0, 1)), (0, 1), (0, 1)):
        yield {"queue": queue, "phase": phase, "action": action, "arrivals": list(arrivals)}


EXERCISES = {
    "average_reward": Exercise(
        outcome_cases, average_reward, [plain_mean, plain_sum, divides_again, first_only]
    ),
    "slow_switch": Exercise(
        move_cases,
        slow_switch,
        [loses_no_time, freezes_arrivals, never_turns, has_no_limit, below_zero, leaves_first],
    ),
    "timer_action": Exercise(
        timer_cases,
        timer_action,
        [
            names_the_road,
            one_step_late,
            counts_from_one,
            one_step_early,
            never_switches_back,
            one_round_only,
        ],
    ),
}
