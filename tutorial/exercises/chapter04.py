"""The exercises of chapter 4: an expected reward, a shrinking step size, and two lights."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

from itertools import product

from .exercise import Exercise, Mistake, Mistaken

KEEP, SWITCH = 0, 1
CAPACITY = 4


def average_reward(outcomes):
    """The expected reward of one step."""
    total = 0.0
    for probability, _next_obs, reward, _terminated in outcomes:
        total += probability * reward
    return total  # the probabilities add up to 1, so there is nothing to divide by


OUTCOMES = (
    [(1.0, (0, 1, 0), -1, False)],
    [(0.75, (0, 1, 0), -1, False), (0.25, (1, 2, 0), -3, False)],
)


def any_outcomes(r):
    chances = r.pick([0.5, 0.5], [0.1, 0.6, 0.3], [0.3, 0.1, 0.45, 0.15])
    return ([(p, (r.randrange(5), r.randrange(5), 0), r.number(), False) for p in chances],)


AVERAGE_REWARD = Exercise(zip(OUTCOMES), average_reward, [
    Mistake("plain_mean", {"probability * reward": "reward / len(outcomes)"},
        "You count all the outcomes as equally likely. A likelier one must count for more."),
    Mistake("always_a_quarter", {"probability * reward": "0.25 * reward"},
        "You give each outcome 0.25, as in our step by hand. Use the outcome's own probability."),
    Mistake("plain_sum", {"probability * reward": "reward"},
        "You add up the rewards as if they all happened. Each happens only some of the time."),
    Mistake("likeliest_only", {"return total": "return max(outcomes)[2]"},
        "You return the likeliest reward. Every outcome counts, each by its probability."),
    Mistake("divides_again", {"return total": "return total / len(outcomes)"},
        "You also divide by the number of outcomes. The probabilities already add up to 1."),
], draw=any_outcomes)  # fmt: skip


def shrinking_alpha(visits, state, action, power):
    """Count one more update of this state and action, and return its step size."""
    entry = (state, action)  # each entry of the table has its own count
    visits[entry] = visits.get(entry, 0) + 1
    return 1 / visits[entry] ** power


def alphas_in_turn(answer, updates, power):
    visits = {}
    alphas = [answer(visits, state, action, power) for state, action in updates]
    if None in alphas:
        raise Mistaken("no_step_size", "A call gives back None. Each branch needs a `return`.")
    return alphas


ENTRIES = list(product([(0, 2, 0), (1, 1, 1), (2, 0, 0)], (KEEP, SWITCH)))


def any_updates(r):
    return r.choices(ENTRIES[: r.randint(1, 6)], k=r.randint(2, 8)), r.pick(1, 0.5, 0.6)


SHRINKING_ALPHA = Exercise(product([ENTRIES[:1], ENTRIES[:1] * 3], (1, 0.5)), shrinking_alpha, [
    Mistake("one_count_for_a_state", {"= (state, action)": "= state"},
        "The actions of a state share one count. Each (state, action) needs its own."),
    Mistake("one_count_for_an_action", {"= (state, action)": "= action"},
        "All the states share an action's count. Each (state, action) needs its own."),
    Mistake("one_count_for_all", {"= (state, action)": "= 0"},
        "You count all the updates together. Each (state, action) needs its own count."),
    Mistake("count_not_kept", {"visits.get(entry, 0)": "0"},
        "Your count never passes 1. Add 1 to the old count, and store the result in `visits`."),
    Mistake("no_first_count", {"visits.get(entry, 0)": "visits[entry]"},
        "A new entry is not in `visits` yet. Start its count at 0, as visits.get(key, 0) does."),
    Mistake("first_update_is_second", {"entry, 0)": "entry, 1)"},
        "Your count is one too high. On the first update, n is 1, and so is the step size."),
    Mistake("counts_too_late", {"visits[entry] **": "max(visits[entry] - 1, 1) **"},
        "Your count is one too low. Count this update first, and then work out the step size."),
    Mistake("times_the_power", {"** power": "* power"},
        "You multiply by `power`. A power is written with two stars: n ** power."),
    Mistake("power_swapped", {"1 / visits[entry] ** power": "power ** visits[entry]"},
        "You raise `power` to the count. The step size is 1 / n ** power."),
    Mistake("counts_the_entries", {"1 / visits[entry]": "1 / len(visits)"},
        "len(visits) counts the different entries. You need the count of this one entry."),
    Mistake("alpha_grows", {"1 / visits": "visits"},
        "Your step size grows with the count. It is 1 divided by n ** power."),
],
    draw=any_updates, run=alphas_in_turn, may_change=["visits"],
    shows="We start with an empty `visits`, and call your function for each (state, action).",
)  # fmt: skip


def slow_switch(queue, phase, action, arrivals):
    """The rule of the road when no car leaves on a switch. Returns the queues and the phase."""
    after = []
    for cars, new in zip(queue, arrivals):
        after.append(min(cars + new, CAPACITY))
    if action == SWITCH:
        phase = 1 - phase
    elif after[phase] > 0:  # the "elif" is the lost time
        after[phase] -= 1
    return after, phase


def move_cases():
    queues = [1, 1], [0, 0], [2, 0], [0, 3], [4, 1], [3, 4]
    return product(queues, (0, 1), (0, 1), ([0, 0], [0, 1], [1, 0], [1, 1]))


def any_move(r):
    return r.choices(range(5), k=2), r.pick(0, 1), r.pick(0, 1), r.choices((0, 1), k=2)


SLOW_SWITCH = Exercise(move_cases(), slow_switch, [
    Mistake("loses_no_time", {"elif after": "if after"},
        "A car still leaves on a step that switches the light."),
    Mistake("freezes_arrivals", {"cars + new": "cars + new * (action == KEEP)"},
        "No car arrives while your light switches. Cars keep coming. They only cannot leave."),
    Mistake("never_turns", {"phase = 1 - phase": "pass"},
        "The cars wait for the switch, but the phase that you return has not changed."),
    Mistake("nobody_leaves", {"after[phase] -= 1": "pass"},
        "No car ever leaves. On a step that keeps the light, one leaves the green road."),
    Mistake("action_names_the_road", {"phase = 1 - phase": "phase = 1"},
        "Your switch always gives the green to road 1. It must go to the road that had red."),
    Mistake("has_no_limit", {"new, CAPACITY": "new, 99"},
        "A car joins a road that is already full. A road holds only 4."),
    Mistake("limit_comes_last", {"new, CAPACITY": "new, 99", "return after":
        "return np.minimum(after, CAPACITY)"},
        "You limit the queues after a car leaves. A full road turns a car away as it arrives."),
    Mistake("road_from_action", {"after[phase] > 0": "after[0] > 0", "[phase] -= 1": "[0] -= 1"},
        "Cars only ever leave road 0. The green road is `phase`."),
    Mistake("joins_the_lists", {"    if action": "    after = queue + arrivals\n    if action"},
        "Between two lists, + joins them. Add each road's arrival to its own queue."),
    Mistake("below_zero", {"after[phase] > 0": "True"},
        "A car leaves an empty road, so its queue falls below 0."),
    Mistake("leaves_first", {
        "cars + new": "cars",
        "return after": "return np.minimum(np.add(after, arrivals), CAPACITY)"},
        "A car leaves before the new cars arrive. In the rule of the road, arrivals come first."),
], draw=any_move)  # fmt: skip


def timer_action(t, first, second):
    """The action at step t, if road 0 has green for `first` steps and road 1 for `second`."""
    clock = t % (first + second)  # road 0's green starts at 0, and road 1's at `first`
    return SWITCH if clock in (0, first) else KEEP


def any_time(r):
    return r.randint(1, 40), r.randint(1, 10), r.randint(1, 5)


TIMER_ACTION = Exercise(product(range(1, 13), (2, 1, 3), (1, 4)), timer_action, [
    Mistake("names_the_road", {"clock in (0, first)": "clock >= first"},
        "You return the road that should have green. An action says only keep (0) or switch (1)."),
    Mistake("one_step_late", {"= t %": "= (t - 1) %", "if clock": "if t > 1 and clock"},
        "You switch one step late. The reset already counts as one step of green for road 0."),
    Mistake("counts_from_one", {"= t %": "= (t - 1) %"},
        "Your round begins at time 1, with a switch. It begins at the reset, which is time 0."),
    Mistake("one_step_early", {"= t %": "= (t + 1) %"},
        "You switch one step early. The action at time t sets which road has green at time t."),
    Mistake("never_switches_back", {"in (0, first)": "== first"},
        "You give the green to road 1, but never give it back. Each round has two switches."),
    Mistake("two_clocks", {"clock in (0, first)": "t % first == 0 or t % second == 0"},
        "You count `first` and `second` apart. One round lasts first + second steps."),
    Mistake("one_round_only", {"clock in (0, first)": "t in (first, first + second)"},
        "Your timer stops after its first round. It must repeat for ever."),
], draw=any_time)  # fmt: skip
