"""The exercises of chapter 2: numbering squares, the two kinds of ending, and a wrapper."""

# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated"

from itertools import product

import numpy as np

import rlbyhand as rl

from .exercise import Exercise, Mistake, Mistaken

CORRIDOR = [[1, 2, 0, 3]]
LEFT, RIGHT = 2, 3


def cell_number(obs, height, width):
    """The number of the square `obs`, counting along the rows from 0."""
    row, column = obs
    return row * width + column


def any_cell(r):
    height, width = r.randint(1, 12), r.randint(1, 12)
    return (r.randrange(height), r.randrange(width)), height, width


CELL_NUMBER = Exercise([(obs, 2, 3) for obs in np.ndindex(2, 3)], cell_number, [
    Mistake("times_height", {"row * width": "row * height"},
        "You use the height as the length of a row. How many squares does one row hold?"),
    Mistake("down_the_columns", {"row * width + column": "column * height + row"},
        "You count down the columns. Count along each row first."),
    Mistake("pair_swapped", {"row, column =": "column, row ="},
        "You read the pair as (x, y). The row comes first."),
    Mistake("just_added", {"row * width": "row"},
        "You add the row and the column, so (0, 1) and (1, 0) get the same number."),
    Mistake("counts_from_one", {"width + column": "width + column + 1"},
        "You count from 1. The first square has the number 0."),
], draw=any_cell)  # fmt: skip


def count_endings(env, policy, episodes):
    """Returns (episodes that terminated, episodes that were only truncated)."""
    real_ends = 0
    for _ in range(episodes):
        obs, _ = env.reset()
        terminated = truncated = False
        while not (terminated or truncated):
            obs, _, terminated, truncated, _ = env.step(policy(obs))
        if terminated:  # even if the time ran out on the same step
            real_ends += 1
    return real_ends, episodes - real_ends


POLICIES = "right", "left", "right, but left in column 2", "right for 2 steps, then always left"


class NotAnObservation(Exception):
    pass


class Strict(rl.TimeLimit):
    """A time limit that refuses to go on, where a real one would let a wrong loop run for ever."""

    steps_in_all, over = 0, True

    def reset(self, *, seed=None, options=None):
        if seed is not None:
            raise Mistaken("seeds", "Give reset no seed. The code that calls you seeds once.")
        self.over = False
        return super().reset(seed=seed, options=options)

    def step(self, action):
        if self.over:
            words = "You call step outside an episode. Call reset before each episode, and leave "
            raise Mistaken("no_episode", words + "its loop as soon as either flag is true.")
        if callable(action):
            raise Mistaken("policy_not_called", "You give step the policy. Give it policy(obs).")
        result = super().step(action)
        self.steps_in_all, self.over = self.steps_in_all + 1, result[2] or result[3]
        return result


def in_the_corridor(answer, episodes, time_limit, policy_goes):
    def policy(obs):
        if obs not in env.observation_space:
            raise NotAnObservation(f"The policy was given {obs!r}, which is not an observation.")
        if "column 2" in policy_goes:
            return LEFT if obs[1] == 2 else RIGHT
        if "2 steps" in policy_goes:
            return RIGHT if env.steps_in_all < 2 else LEFT
        return RIGHT if policy_goes == "right" else LEFT

    env = Strict(rl.Maze(CORRIDOR), time_limit)
    return answer(env, policy, episodes)


def any_ending(r):
    return r.randrange(7), r.randint(1, 6), r.choice(POLICIES)


COUNT_ENDINGS = Exercise(product((1, 2, 5, 0), (3, 1, 2), POLICIES), count_endings, [
    Mistake("counted_twice", {
        "real_ends = 0": "real_ends = cuts = 0",
        "if terminated:": "cuts += truncated\n        if terminated:",
        "episodes - real_ends": "cuts"},
        "An episode that reaches the goal on its very last step is counted twice. Count it once."),
    Mistake("truncated_wins", {"if terminated:": "if not truncated:"},
        "When both flags are true, you count a truncation. But that episode reached a real end."),
    Mistake("counts_steps", {"real_ends = 0": "real_ends = steps = 0",
        "policy(obs))": "policy(obs)); steps += 1", "episodes - real_ends": "steps - real_ends"},
        "You count steps. Count once for each episode, after it is over."),
    Mistake("one_episode", {"range(episodes)": "range(min(episodes, 1))",
        "episodes - real_ends": "min(episodes, 1) - real_ends"},
        "Only one episode counts. Is a `return` inside the loop, or a count set to 0 there? "
        "Or is a flag still true from the episode before?"),
    Mistake("old_flags", {
        "terminated = truncated = False":
        "if not env.steps_in_all: terminated = truncated = False"},
        "You play the first episode and count it every time. Are its flags still true in the "
        "next?"),
    Mistake("one_step", {"while not (terminated or truncated)": "if True",
        "return real_ends, episodes - real_ends": "return real_ends, cuts",
        "real_ends = 0": "real_ends = cuts = 0",
        "real_ends += 1": "real_ends += 1\n        cuts += truncated and not terminated"},
        "You play only one step of each episode. Add an inner loop that runs until it is over."),
    Mistake("stale_obs", {"obs, _, terminated": "_, _, terminated"},
        "Your policy is always given the first observation. After a step, use the new one."),
],
    draw=any_ending, run=in_the_corridor,
    shows=f"The world is Maze({CORRIDOR}), with that time limit and that policy.",
)  # fmt: skip


class ThreeLives(rl.Wrapper):
    """Ends the episode at the third bump into a wall."""

    def reset(self, *, seed=None, options=None):
        self.lives = 3
        return self.env.reset(seed=seed, options=options)

    def step(self, action):
        obs, reward, terminated, truncated, info = self.env.step(action)
        if reward == -10:
            self.lives -= 1
        # Losing is a rule of the game, and nothing follows it, so it terminates.
        return obs, reward, terminated or self.lives == 0, truncated, info


GAMES = ["L", "LL", "LLL", "RR", "RLR", "LRLLL", "LLRR", "RLRLRL", "LL L", "LLL R", "RR LRLLRR"]


def game(letters):
    return ([["left" if x == "L" else "right" for x in route] for route in letters.split()],)


def any_game(r):
    return game("L" + "".join(r.choices("LLLRR ", k=r.randrange(10))))


class WithInfo(rl.TimeLimit):
    """A time limit whose info is not empty, so that we can see it being passed on."""

    def step(self, action):
        return *super().step(action)[:4], {"action": action}


def last_step(wrapper, episodes):
    """The last step of the last episode."""
    env, answer = wrapper(WithInfo(rl.Maze(CORRIDOR), 6)), None
    for route in episodes:
        if env.reset(seed=7) != ((0, 1), {}) or env.np_random_seed != 7:
            words = "Your reset must call self.env.reset with its seed, and return the answer."
            raise Mistaken("reset_not_passed_on", words)
        for name in route:
            answer = env.step(LEFT if name == "left" else RIGHT)
            if answer and (answer[2] or answer[3]):
                break
    return answer


THREE_LIVES = Exercise(map(game, GAMES), ThreeLives, [
    Mistake("truncates", {"or self.lives == 0, truncated": ", truncated or self.lives == 0"},
        "You set truncated. But losing is a real end, by a rule of the game: nothing follows it."),
    Mistake("sets_both", {"0, truncated": "0, truncated or self.lives == 0"},
        "You set both flags. Only one of them describes a game that is lost."),
    Mistake("loses_the_goal", {"terminated or self": "self"},
        "You replace the inner world's terminated, so the goal no longer ends the episode."),
    Mistake("loses_the_limit", {"0, truncated": "0, False"},
        "You drop the inner world's truncated, so a time limit inside your wrapper is lost."),
    Mistake("loses_info", {"0, truncated, info": "0, truncated, {}"},
        "You drop the inner world's info. Pass it on unchanged."),
    Mistake("ends_a_step_late", {"if reward": "lost = self.lives == 0\n        if reward",
        "or self.lives == 0": "or lost"},
        "You look at the lives before you take one away, so the episode ends one step late."),
    Mistake("lives_set_once", {"lives = 3": "lives = vars(self).get('lives', 3)"},
        "You set the lives only once. Set them in reset, so that each episode starts with three."),
    Mistake("never_loses", {" or self.lives == 0": ""},
        "Your episode goes on after the third wall. Keep the count in self.lives, set it only in "
        "reset, and end the episode when it reaches 0."),
    Mistake("four_lives", {"lives = 3": "lives = 4"},
        "Your episode ends too late. It must end on the very step that takes the third life."),
    Mistake("every_step_costs", {"reward == -10": "True"},
        "A step on the floor costs a life too. Only a bump does, and its reward is -10."),
    Mistake("no_new_lives", {"lives = 3": "lives = vars(self).get('lives', 3)", "== 0": "<= 0"},
        "Lost lives stay lost in the next episode. Each episode starts with three."),
],
    draw=any_game, run=last_step,
    shows=f"We wrap TimeLimit(Maze({CORRIDOR}), 6), and play these episodes, with a reset "
    "before each. We stop an episode when it is over. The last step returns:",
)  # fmt: skip
