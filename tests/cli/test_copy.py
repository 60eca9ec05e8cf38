"""`rlbyhand copy`, and copying the envs folder by hand."""

import inspect
import shutil

import pytest

import rlbyhand
from rlbyhand.cli import main
from rlbyhand.cli.copy import CLASSES
from tests.programs import ROOT, python

from . import behaviour


def test_every_world_and_agent_can_be_copied():
    public = [getattr(rlbyhand, name) for name in dir(rlbyhand)]
    classes = {each for each in public if inspect.isclass(each)}
    assert set(CLASSES.values()) == {
        cls for cls in classes if issubclass(cls, (rlbyhand.Env, rlbyhand.Agent))
    }


@pytest.mark.parametrize("name", CLASSES)
def test_a_copy_is_short_and_tidy_and_works_alone(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["copy", name]) == 0
    cls, code = CLASSES[name], (tmp_path / f"{name}.py").read_text(encoding="ascii")
    assert len(code.splitlines()) <= 430
    assert inspect.getsource(cls) in code
    python("-m", "ruff", "check", "--isolated")
    python("-m", "ruff", "check", "--config", ROOT / "pyproject.toml")
    python("-m", "ruff", "format", "--check", "--config", ROOT / "pyproject.toml")
    packaged = ascii(behaviour.behaviour(rlbyhand, cls.__name__))
    assert python(behaviour.__file__, name, cls.__name__).strip() == packaged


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
