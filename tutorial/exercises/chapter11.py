"""The exercises of chapter 11: a second measure, a safe bonus, and a real deadline."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

from itertools import product

import rlbyhand as rl

from .exercise import Exercise, Mistake, Mistaken


def longest_red(phases, road):
    """The most steps in a row for which `road` had red."""
    longest = stretch = 0
    for phase in phases:
        stretch = 0 if phase == road else stretch + 1
        longest = max(longest, stretch)  # on every step, since the list may end on red
    return longest


def phase_cases():
    for length in range(1, 6):
        yield from product(map(list, product((0, 1), repeat=length)), (1, 0))


def any_phases(r):
    return r.choices((0, 1), k=r.randint(1, 14)), r.pick(0, 1)


LONGEST_RED = Exercise(phase_cases(), longest_red, [
    Mistake("counts_green", {"phase == road": "phase != road"},
        "You measure the longest green. The phase names the road that may go."),
    Mistake("counts_all_red", {"0 if phase": "stretch if phase"},
        "You count all the red steps together. A green step starts the count again."),
    Mistake("misses_the_last", {
        "in phases:": "in phases[: max([0] + [i for i, p in enumerate(phases) if p == road])]:"},
        "You miss a red light that is still on when the list ends."),
    Mistake("fails_without_red", {"return longest": "return longest or max([])"},
        "Your code fails when the road never had red. The answer is then 0."),
    Mistake("keeps_the_first", {
        "        stretch = 0 if":
        "        if stretch and phase == road:\n            break\n        stretch = 0 if"},
        "You stop at the end of the first red. A later one may be longer."),
    Mistake("loops_over_indices", {"in phases:": "in range(len(phases)):"},
        "You compare the road with a position in the list. Compare it with the phase there."),
    Mistake("adds_the_counts", {"max(longest, stretch)": "longest + stretch"},
        "You add the counts together. Keep only the largest one."),
    Mistake("keeps_the_latest", {"return longest": "return stretch"},
        "You return the last count. An earlier red light may have been longer."),
], draw=any_phases)  # fmt: skip


def shaped_reward(reward, before, after, terminated, gamma):
    """The reward plus a bonus that cannot change which policy is best."""
    # Along an episode, each potential is added once and taken away once, with the same discount.
    # Only the start's potential is left over, and no action can change that.
    ahead = 0 if terminated else after
    return reward + gamma * ahead - before


def any_step(r):
    return r.number(), r.number(), r.number(), r.pick(False, True), r.pick(1, 0.5, 0.99)


SHAPED_REWARD = Exercise(product([-1], [2], [4], (False, True), (1, 0.5)), shaped_reward, [
    Mistake("no_discount", {"gamma * ahead": "ahead"},
        "The new potential is not discounted. It comes one step later than the old one."),
    Mistake("discounts_both", {"- before": "- gamma * before"},
        "You discount both potentials. Only the new one lies in the future."),
    Mistake("ignores_end", {"if terminated": "if False"},
        "You use the new potential even when the episode has ended. There it counts as 0."),
    Mistake("no_last_bonus", {"return reward": "return reward if terminated else reward"},
        "You drop the whole bonus on the last step. The old potential must still be paid back."),
    Mistake("backwards", {"+ gamma": "- gamma", "- before": "+ before"},
        "Your bonus has the wrong sign: it pays the agent for moving to a lower potential."),
    Mistake("swaps_potentials", {"gamma * ahead - before": "gamma * before - ahead"},
        "The potentials have changed places. Add the new one, discounted, and subtract the old."),
    Mistake("discounts_the_reward", {"reward + gamma * ahead": "gamma * (reward + ahead)"},
        "You discount the reward too. Only the new potential is multiplied by gamma."),
    Mistake("bonus_alone", {"reward + gamma": "gamma"},
        "You return only the bonus. The world's own reward is lost."),
    Mistake("last_bonus_alone", {"return reward": "return -before if terminated else reward"},
        "On a terminated step you return only the bonus. The reward still counts."),
], draw=any_step)  # fmt: skip


class Deadline(rl.Wrapper):
    """Ends the episode after `steps` steps, and shows the agent how many are left."""

    def __init__(self, env, steps):
        super().__init__(env)
        self.steps = self.left = steps
        clock = rl.spaces.Discrete(steps + 1)
        self.observation_space = rl.spaces.Tuple([env.observation_space, clock])

    def reset(self, *, seed=None, options=None):
        obs, info = self.env.reset(seed=seed, options=options)
        self.left = self.steps
        return (obs, self.left), info

    def step(self, action):
        obs, reward, terminated, truncated, info = self.env.step(action)
        self.left -= 1
        # The agent can see this end coming, and nothing follows it. So it is not a truncation.
        return (obs, self.left), reward, terminated or self.left == 0, truncated, info


class ShowsSeed(rl.Wrapper):
    def reset(self, *, seed=None, options=None):
        return self.env.reset()[0], {"seed": seed}

    def step(self, action):
        return *self.env.step(action)[:4], {"action": action}


def last_result(env, calls):
    """What the last call returns. A call is "reset", or the action of a step."""
    result = [env.reset(seed=7) if call == "reset" else env.step(call) for call in calls][-1]
    if calls[-1] != "reset" and isinstance(result, (tuple, list)) and len(result) != 5:
        words = "step returns five values: obs, reward, terminated, truncated and info."
        raise Mistaken("not_five_values", words)
    return result


def in_a_corridor(wrapper, steps, calls):
    corridor = ShowsSeed(rl.TimeLimit(rl.Maze([[2, 0, 3]], wrap=False), 4))
    result = last_result(wrapper(corridor, steps), calls)
    if isinstance(result, tuple) and result[0] == corridor.unwrapped.obs:
        words = "The result must begin with the new observation, which is a pair"
        raise Mistaken("no_clock", f"{words}: (obs, steps left).")
    return result


def deadline_cases():
    for steps, calls in (1, [3]), (3, [3, 3]), (2, [3, "reset", 3, 3]), (5, [0, 3, 2, 1]):
        for length in range(len(calls) + 1):
            yield steps, ["reset", *calls[:length]]


def any_deadline(r):
    steps = r.randint(1, 6)
    return steps, ["reset", *r.choices((0, 1, 2), k=r.randrange(min(steps, 4))), r.randrange(4)]


DEADLINE = Exercise(deadline_cases(), Deadline, [
    Mistake("truncates", {"or self.left == 0, truncated": ", truncated or self.left == 0"},
        "You report the deadline as truncated. It is part of the task, so it is a real end."),
    Mistake("loses_the_cut", {"0, truncated": "0, False"},
        "Your truncated is always false. The world inside may have a time limit of its own."),
    Mistake("loses_the_goal", {"terminated or self": "self"},
        "Only the deadline ends your episodes. The world inside can end one too."),
    Mistake("ends_late", {"left == 0": "left < 0"},
        "The episode goes on when no steps are left. Do you test the count before you lower it?"),
    Mistake("never_rewinds", {"self.left = self.steps": "pass"},
        "The count of steps carries on from the last episode. Each reset must start it again."),
    Mistake("counts_up", {
        "self.left), info": "0), info", "self.left), reward": "self.steps - self.left), reward"},
        "Your observation shows the steps taken. It must show the steps left."),
    Mistake("keeps_info_in_obs", {"obs, info = self": "info, obs = {}, self"},
        "The inner reset returns two values. Unpack them: obs, info = self.env.reset(...)."),
    Mistake("shows_old_count", {"self.left), reward": "self.left + 1), reward"},
        "Your observation shows the count from before the step. Lower it first."),
    Mistake("clock_first", {
        "(obs, self.left), i": "(self.left, obs), i", "(obs, self.left), r": "(self.left, obs), r"},
        "In the pair, the inner observation comes first, and the steps left come second."),
    Mistake("never_counts", {"self.left -= 1": "pass"},
        "The number of steps left never changes. Lower it by 1 in each step."),
    Mistake("loses_info", {"0, truncated, info": "0, truncated, {}"},
        "Your step drops the inner world's info. Pass it on."),
    Mistake("loses_reset_info", {"left), info": "left), {}"},
        "Your reset drops the inner world's info. Pass it on."),
    Mistake("loses_the_seed", {"seed=seed,": "seed=None,"},
        "Your reset does not give the seed to the world inside, so no run can be repeated."),
],
    draw=any_deadline, run=in_a_corridor,
    shows="Inside is the maze [[2, 0, 3]], with a time limit of 4. Its reset gets seed=7, and "
    "info reports the seed or the action. A number is a step. The last call returns:",
)  # fmt: skip
