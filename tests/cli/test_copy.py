"""`rlbyhand copy`, and copying the envs folder by hand."""

import ast
import inspect
import re
import runpy
import shutil
from types import SimpleNamespace

import pytest
from gymnasium.utils.env_checker import check_env

import rlbyhand
from rlbyhand.cli import main
from rlbyhand.cli.copy import CLASSES
from rlbyhand.cli.excerpt import defines
from rlbyhand.gym import as_gymnasium
from tests.programs import ROOT, python

from . import behaviour

QUICK = ["maze", "env", "qlearning", "ppo"]
SLOW = [pytest.param(name, marks=pytest.mark.slow) for name in CLASSES if name not in QUICK]
MOST_LINES = {"maze": 536, "qlearning": 249, "dqn": 545, "ppo": 540}


def test_every_world_learner_and_feature_can_be_copied():
    public = [getattr(rlbyhand, name) for name in dir(rlbyhand)]
    classes = {each for each in public if inspect.isclass(each)}
    wanted = {cls for cls in classes if cls.__module__.split(".")[1] in ("envs", "agents", "deep")}
    assert set(CLASSES.values()) >= wanted >= {rlbyhand.Maze, rlbyhand.QLearning}


@pytest.mark.parametrize("name", QUICK + SLOW)
def test_a_copy_is_tidy_and_works_alone(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["copy", name]) == 0
    cls, code = CLASSES[name], (tmp_path / f"{name}.py").read_text(encoding="ascii")
    assert len(code.splitlines()) <= MOST_LINES.get(name, 485)
    line = int(re.match(rf'"""Start reading at class {cls.__name__}, on line (\d+)', code)[1])
    assert "".join(code.splitlines(keepends=True)[line - 1 :]).startswith(inspect.getsource(cls))
    names = [name for statement in ast.parse(code).body for name in defines(statement)]
    assert len(names) == len(set(names)), "Two modules use one name for different things."
    python("-m", "ruff", "check", "--isolated")
    python("-m", "ruff", "check", "--config", ROOT / "pyproject.toml")
    python("-m", "ruff", "format", "--check", "--config", ROOT / "pyproject.toml")
    packaged = ascii(behaviour.behaviour(rlbyhand, cls.__name__))
    assert python(behaviour.__file__, name, cls.__name__).strip() == packaged


@pytest.fixture
def copied(tmp_path):
    def load(name):
        main(["copy", name, "-o", str(path := tmp_path / f"{name}.py")])
        return SimpleNamespace(**runpy.run_path(str(path)))

    return load


def test_copied_files_mix_with_each_other_and_the_package(copied):
    maze, base, limit, learner = map(copied, ["maze", "env", "timelimit", "qlearning"])
    env = maze.Maze(rlbyhand.easy_map)
    assert env.action_space == base.Discrete(4) == rlbyhand.spaces.Discrete(4)
    assert ((2, 2), 1) in base.Tuple([env.observation_space, rlbyhand.spaces.Discrete(2)])
    pairs = [
        (limit.TimeLimit(env, 200), learner.QLearning, rlbyhand.Decay),
        (rlbyhand.TimeLimit(env, 200), rlbyhand.QLearning, copied("decay").Decay),
        (limit.TimeLimit(rlbyhand.Maze(maze.easy_map), 200), learner.QLearning, rlbyhand.Decay),
    ]
    for world, make, decay in pairs:
        agent = make(world.action_space, alpha=1, epsilon=decay(1, 0.5))
        rlbyhand.train(world, agent, 150, seed=0, quiet=True)
        assert rlbyhand.expected_return(world, agent) == rlbyhand.best_return(world) == 991
    check_env(as_gymnasium(maze.Maze)(maze.hard_map), skip_render_check=True)


def test_a_copy_keeps_comments_and_leaves_out_what_it_does_not_need(tmp_path):
    main(["copy", "CliffWalking", "-o", str(tmp_path / "cliff.py")])
    code = (tmp_path / "cliff.py").read_text(encoding="ascii")
    assert "# (row, column), counted from the top left" in code
    assert "class WindyGridworld" not in code and "class MultiDiscrete" not in code


@pytest.mark.parametrize(
    "spelling, file", [("Q-learning", "qlearning.py"), ("TwoPhaseIntersection", "intersection.py")]
)
def test_a_name_may_be_spelled_as_people_spell_it(spelling, file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["copy", spelling]) == 0
    assert (tmp_path / file).exists()


def test_it_never_overwrites(tmp_path, capsys):
    mine = tmp_path / "maze.py"
    mine.write_bytes(b"my work")
    assert main(["copy", "maze", "-o", str(mine)]) == 1
    assert mine.read_bytes() == b"my work"
    assert "-o FILE" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["Maze", "TwoPhaseIntersection"])
def test_the_envs_folder_works_under_another_name(name, tmp_path):
    shutil.copytree(ROOT / "envs", tmp_path / "my_worlds")
    packaged = ascii(behaviour.behaviour(rlbyhand, name))
    assert python(behaviour.__file__, "my_worlds", name, cwd=tmp_path).strip() == packaged
