"""Each feature at its usual size and at ten times that. A job takes the scale, 1 or 10."""

import contextlib
import io
import itertools
import json
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

import rlbyhand as rl
from rlbyhand.cli import main
from rlbyhand.cli.files import chapters
from rlbyhand.exercises import check
from tests.benchmark.peers import duration, seconds

WORLDS = [rl.TwoPhaseIntersection, rl.Bandit, rl.RandomWalk, rl.Gridworld5x5, rl.Gridworld4x4]
WORLDS += [rl.WindyGridworld, rl.CliffWalking, rl.FrozenLake, rl.MaximizationBias, rl.DynaMaze]
WORLDS += [rl.ShortcutMaze, rl.CartPole, rl.MountainCar]
LEARNERS = [rl.QLearning, rl.Sarsa, rl.ExpectedSarsa, rl.DoubleQLearning, rl.NStepSarsa]
LEARNERS += [rl.MonteCarlo, rl.DynaQ, rl.DynaQPlus, rl.EpsilonGreedy, rl.UCB, rl.TDPrediction]
LEARNERS += [rl.MonteCarloPrediction]


def maze(scale, side=31):
    """A maze with `scale` times the squares."""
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
    yield "1,000 resets of 9,000 squares", lambda: [large.reset() for _ in range(1000)]
    yield "`random_map` and `Maze`, 9,000 squares", partial(maze, scale, 95)
    yield "`read_map`, 9,000 squares", partial(rl.read_map, map_file(folder, large))
    for learner in LEARNERS:
        name = f"{learner.__name__}, 10,000 steps in 1,000 squares"
        yield name, partial(learn, learner, env, 100 * scale)
    car = rl.TimeLimit(rl.MountainCar(), 200)
    tiles = partial(rl.SarsaLambda, features=rl.Tiles(car.observation_space))
    for learner in (tiles, rl.DQN, rl.Reinforce, rl.ActorCritic, rl.PPO):
        name = f"{type(learner(car.action_space)).__name__}, 5,000 steps"
        yield name, partial(learn, learner, car, 50 * scale)
    yield "`random_map`, a route of 40 in 170 squares", partial(route_map, scale)
    yield "A short run's summary, 9,000 squares", lambda: repr(learn(rl.QLearning, large, 20))
    own = type("Own", (rl.Maze,), {})(env.initial_map)
    yield "`solve`, a subclass, 1,000 squares", partial(rl.solve, own, 0.99)
    yield (
        "`replay`, 50 steps of the car",
        partial(rl.replay, car.env, lambda obs: 2, max_steps=50 * scale),
    )
    yield "`rlbyhand grade`, 12 notebooks", partial(grade, submissions(folder, 12 * scale), fresh)
    corridor = rl.Maze([[2] + [0] * 5000 * scale + [3]], wrap=False)
    for gamma in (0.99, 1):
        yield f"`solve`, 9,000 squares, gamma {gamma}", partial(rl.solve, large, gamma)
        yield f"`solve`, corridor of 5,000, gamma {gamma}", partial(rl.solve, corridor, gamma)
    yield (
        "`best_return`, 9,000 squares and steps",
        partial(rl.best_return, large, steps=9000 * scale),
    )
    lake = rl.FrozenLake(open_lake(round(32 * scale**0.5)))
    yield "`solve`, lake of 1,000 squares, gamma 1", partial(rl.solve, lake, 1)
    at_random = partial(rl.expected_return, large, lambda obs: [0.25] * 4)
    yield "`expected_return`, random policy, 9,000 squares", at_random
    agents = {"Q": rl.QLearning}
    yield "`compare`, 5 seeds", partial(rl.compare, rl.CliffWalking, agents, 500, seeds=5 * scale)
    history = learn(rl.EpsilonGreedy, rl.Bandit(), 5000 * scale)
    yield "Curve of 5,000 episodes", history.picture
    yield "`replay`, 1,000 squares", partial(rl.replay, env, solution)
    yield "`value_map`, 1,000 squares", partial(rl.value_map, env, solution)
    yield "`learning_film`, 1,000 squares", lambda: rl.learning_film(env, agent(), 20, seed=0)
    yield "`sweep_film`, 1,000 squares", lambda: rl.sweep_film(env, rl.value_iteration(env, 0.99))
    yield "`step_by_step`, 20 steps", lambda: rl.step_by_step(env, agent(), 20 * scale, seed=0)
    yield "`check_env`, 1,000 squares", partial(rl.check_env, env)
    yield "`check`, one answer", lambda: [check("q_update", lambda *_: 0) for _ in range(scale)]
    yield "`rlbyhand maze`, 170 squares", partial(main, ["maze", map_file(folder, maze(scale, 13))])
    if scale == 1:  # these have no size
        yield "`rlbyhand traffic`", partial(main, ["traffic"])
        for command in (["copy", "maze", "-o"], ["colab"]):
            name = f"`rlbyhand {command[0]}`"
            yield name, lambda words=command: main([*words, str(folder / f"{next(fresh)}.py")])


def route_map(scale):
    side = round(13 * scale**0.5)
    return rl.random_map(side, side, seed="Ada", route_length=40 * scale)


def submissions(folder, count):
    """Copies of chapter 3, each with a wrong answer to one exercise."""
    chapter = json.loads(chapters()[2].read_bytes())
    answer = "def q_update(q, reward, row, end, alpha, gamma):\n    return q + alpha * reward"
    chapter["cells"].append({**chapter["cells"][1], "source": answer, "id": "answer"})
    (folder := folder / f"class of {count}").mkdir()
    for student in range(count):
        (folder / f"{student}.ipynb").write_text(json.dumps(chapter), encoding="utf-8")
    return folder


def grade(folder, fresh):
    assert main(["grade", str(folder), "-o", f"{folder} {next(fresh)}.csv"]) == 0


def open_lake(side):
    cells = np.random.default_rng(7).choice(["F", "H"], (side, side), p=[0.9, 0.1])
    cells[0, 0], cells[-1, -1] = "S", "G"
    return cells.tolist()


def cost(job):
    """Seconds, and the peak of allocated memory in bytes."""
    with contextlib.redirect_stdout(io.StringIO()):
        taken = seconds(job)[0]
        tracemalloc.start()  # this slows the job, so memory gets a run of its own
        job()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return taken, peak


def table():
    """Print every job. Yield the rows of those whose cost grows faster than their size."""
    yield "| Job, at the usual size | Usual | Ten times |"
    yield "| --- " * 3 + "|"
    with tempfile.TemporaryDirectory() as folder:
        usual, large = ({name: cost(job) for name, job in jobs(n, Path(folder))} for n in (1, 10))
    for name in usual:
        costs = [each[name] for each in (usual, large) if name in each]
        row = " | ".join(f"{duration(taken)}, {peak / 1e6:.1f} MB" for taken, peak in costs)
        if costs[-1][0] > max(0.3, 15 * costs[0][0]):
            yield f"| {name} | {row} |"
        else:
            print(f"| {name} | {row} |", flush=True)
