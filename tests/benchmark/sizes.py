"""Each feature at its usual size and at ten times that. A job takes the scale, 1 or 10."""

import contextlib
import io
import itertools
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

import rlbyhand as rl
from rlbyhand.cli import main
from rlbyhand.exercises import check
from tests.benchmark.peers import duration, seconds

WORLDS = [rl.TwoPhaseIntersection, rl.Bandit, rl.RandomWalk, rl.Gridworld5x5, rl.Gridworld4x4]
WORLDS += [rl.WindyGridworld, rl.CliffWalking, rl.FrozenLake, rl.MaximizationBias, rl.DynaMaze]
WORLDS += [rl.ShortcutMaze]
LEARNERS = [rl.QLearning, rl.Sarsa, rl.ExpectedSarsa, rl.DoubleQLearning, rl.NStepSarsa]
LEARNERS += [rl.MonteCarlo, rl.DynaQ, rl.DynaQPlus, rl.EpsilonGreedy, rl.UCB, rl.TDPrediction]
LEARNERS += [rl.MonteCarloPrediction]


def maze(scale, side=31):
    """A maze with `scale` times the cells."""
    side = round(side * scale**0.5)
    return rl.Maze(rl.random_map(side, side, seed=7))


def map_file(folder, env):
    np.savetxt(folder / "map.txt", env.initial_map, fmt="%d")
    return str(folder / "map.txt")


def walk(env, steps):
    env.reset(seed=0)
    for step in range(steps):
        if env.step(step * step // 7 % env.action_n)[2]:
            env.reset()


def learn(learner, env, episodes):
    return rl.train(env, learner(env.action_space), episodes, max_steps=100, seed=0, quiet=True)


def jobs(scale, folder):
    """Each job's name, and a function that does it. Only that function is timed."""
    env, large, fresh = maze(scale), maze(scale, 95), itertools.count()
    solution, agent = rl.solve(env, 0.99), partial(rl.QLearning, env.action_space)
    yield "Maze, 10,000 steps", partial(walk, env, 10_000 * scale)
    for world in WORLDS:
        yield f"{world.__name__}, 10,000 steps", partial(walk, world(), 10_000 * scale)
    yield "1,000 resets of 9,000 cells", lambda: [large.reset() for _ in range(1000)]
    yield "`random_map` and `Maze`, 9,000 cells", partial(maze, scale, 95)
    yield "`read_map`, 9,000 cells", partial(rl.read_map, map_file(folder, large))
    for learner in LEARNERS:
        name = f"{learner.__name__}, 10,000 steps in 1,000 cells"
        yield name, partial(learn, learner, env, 100 * scale)
    corridor = rl.Maze([[2] + [0] * 5000 * scale + [3]], wrap=False)
    for gamma in (0.99, 1):
        yield f"`solve`, 9,000 cells, gamma {gamma}", partial(rl.solve, large, gamma)
        yield f"`solve`, corridor of 5,000, gamma {gamma}", partial(rl.solve, corridor, gamma)
    yield "`best_return`, 9,000 cells and steps", partial(rl.best_return, large, steps=9000 * scale)
    lake = rl.FrozenLake(open_lake(round(32 * scale**0.5)))
    yield "`solve`, lake of 1,000 cells, gamma 1", partial(rl.solve, lake, 1)
    at_random = partial(rl.expected_return, large, lambda obs: [0.25] * 4)
    yield "`expected_return`, random policy, 9,000 cells", at_random
    agents = {"Q": rl.QLearning}
    yield "`compare`, 5 seeds", partial(rl.compare, rl.CliffWalking, agents, 500, seeds=5 * scale)
    history = learn(rl.EpsilonGreedy, rl.Bandit(), 5000 * scale)
    yield "Curve of 5,000 episodes", history.picture
    yield "`replay`, 1,000 cells", partial(rl.replay, env, solution)
    yield "`value_map`, 1,000 cells", partial(rl.value_map, env, solution)
    yield "`learning_film`, 1,000 cells", lambda: rl.learning_film(env, agent(), 20, seed=0)
    yield "`sweep_film`, 1,000 cells", lambda: rl.sweep_film(env, rl.value_iteration(env, 0.99))
    yield "`step_by_step`, 20 steps", lambda: rl.step_by_step(env, agent(), 20 * scale, seed=0)
    yield "`check_env`, 1,000 cells", partial(rl.check_env, env)
    yield "`check`, one answer", lambda: [check("q_update", lambda *_: 0) for _ in range(scale)]
    yield "`rlbyhand maze`, 170 cells", partial(main, ["maze", map_file(folder, maze(scale, 13))])
    if scale == 1:  # these have no size
        yield "`rlbyhand traffic`", partial(main, ["traffic"])
        for command in (["copy", "maze", "-o"], ["colab"]):
            name = f"`rlbyhand {command[0]}`"
            yield name, lambda words=command: main([*words, str(folder / f"{next(fresh)}.py")])


def open_lake(side):
    cells = np.random.default_rng(7).choice(["F", "H"], (side, side), p=[0.9, 0.1])
    cells[0, 0], cells[-1, -1] = "S", "G"
    return cells.tolist()


def cost(job):
    with contextlib.redirect_stdout(io.StringIO()):
        taken = seconds(job)[0]
        tracemalloc.start()  # this slows the job, so memory gets a run of its own
        job()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return f"{duration(taken)}, {peak / 1e6:.1f} MB"


def table():
    yield "| Job, at the usual size | Usual | Ten times |"
    yield "| --- " * 3 + "|"
    with tempfile.TemporaryDirectory() as folder:
        usual, large = ({name: cost(job) for name, job in jobs(n, Path(folder))} for n in (1, 10))
    for name in usual:
        yield f"| {name} | {usual[name]} | {large.get(name, '')} |"
