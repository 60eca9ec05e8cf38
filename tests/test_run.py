"""run.py, with the programs that it starts recorded and not run. CI runs it for real."""

import shutil
import sys

import pytest

import run


@pytest.fixture
def calls(tmp_path, monkeypatch):
    seen = []
    shutil.copy(run.ROOT / "setup.cfg", tmp_path)
    (tmp_path / ".venv").mkdir()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "call", lambda *command, cwd=None: seen.append(command))
    return seen


def test_it_installs_once_and_again_when_the_requirements_change(calls, tmp_path):
    def installs():
        return sum(".[lab]" in command for command in calls)

    run.main("course")
    run.main("course", "mine", "--no-browser")
    assert installs() == 1 and calls[-1][1:] == ("start", "mine", "--no-browser")
    (tmp_path / "setup.cfg").write_bytes(b"changed")
    run.main("course")
    assert installs() == 2


def test_without_a_browser_it_says_so_and_installs_no_browser_tools(calls, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda program: None)
    run.main("test", "-k", "maze")
    assert "browser tests will be skipped" in capsys.readouterr().out
    assert calls[-2][-1] == ".[test]" and calls[-1][-2:] == ("-k", "maze")


def test_a_failure_is_passed_on():
    with pytest.raises(SystemExit) as stop:
        run.call(sys.executable, "-c", "raise SystemExit(3)")
    assert stop.value.code == 3


def test_an_unknown_job_gets_the_list():
    with pytest.raises(SystemExit, match="course, test"):
        run.main("dance")
