"""Prints what a class does under fixed seeds. It imports only the module that it is given."""

import sys
from importlib import import_module
from random import Random
from types import SimpleNamespace


def world(env):
    env.action_space.seed(1)
    seen = [env.reset(seed=2), env.observation_space]
    for _ in range(500):
        action = env.action_space.sample()
        seen.append(step := env.step(action))
        seen.append(env.reset() if step[2] else env.outcomes(step[0], action))
        seen.append(env.text())
    try:
        env.step("north")
    except TypeError as error:
        seen.append(str(error))
    return seen


def agent(learner):
    luck, obs, actions = Random(3), 0, []
    for _ in range(500):
        actions.append(action := learner.choose_action(obs))
        next_obs, terminated = (obs + action) % 5, luck.random() < 0.1
        learner.update(obs, action, luck.gauss(action, 1), next_obs, terminated)
        obs = next_obs
        if terminated:
            learner.end_episode()
    return actions, [learner.value(obs) for obs in range(5)]


def behaviour(module, name):
    """Base classes are tried through a small subclass, as a learner would use them."""
    cls = getattr(module, name)
    if name == "Agent":

        class Greedy(cls):
            def update(self, obs, action, reward, next_obs, terminated):
                self.q.nudge(obs, action, reward, self.alpha)

        cls = Greedy
    if name == "GridWorld":

        class Room(cls):
            layout = ("S.#", "...")

            def move(self, cell, action):
                return self.neighbour(cell, action), -1, False

        cls = Room
    if name == "Env":
        spaces = getattr(module, "spaces", module)
        space = spaces.Tuple([spaces.Discrete(9), spaces.MultiDiscrete([5, 7])], seed=4)
        (env := cls()).reset(seed=5)
        return env.np_random.random(), [space.sample() for _ in range(20)]
    if name in ("Wrapper", "TimeLimit"):
        idle = SimpleNamespace(
            reset=lambda **_: (0, {}), step=lambda action: (action, 1, False, False, {})
        )
        env = cls(idle, 3) if name == "TimeLimit" else cls(idle)
        return env.reset(), [env.step(action) for action in range(3)]
    if hasattr(cls, "update"):
        return agent(cls(SimpleNamespace(n=3), seed=6))
    return world(cls(module.hard_map) if name == "Maze" else cls())


if __name__ == "__main__":
    sys.modules.update(rlbyhand=None, IPython=None, gymnasium=None)  # importing one now fails
    sys.path.insert(0, "")
    print(ascii(behaviour(import_module(sys.argv[1]), sys.argv[2])))
