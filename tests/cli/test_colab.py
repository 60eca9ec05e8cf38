"""`rlbyhand colab`. With --colab-python=PYTHON, every copy runs where the package is absent."""

import inspect
import re
import sys
from itertools import zip_longest

import nbformat
import pytest

from rlbyhand import QLearning
from rlbyhand.cli import main
from tests.notebooks.kernel import (
    CHAPTERS,
    NOTEBOOKS,
    complaints,
    execute,
    notebook_of,
    printed,
    read,
)
from tests.programs import output


def pytest_generate_tests(metafunc):
    if "chapter" in metafunc.fixturenames:
        chapters = CHAPTERS if metafunc.config.getoption("--colab-python") else CHAPTERS[2:3]
        metafunc.parametrize("chapter", [path.name for path in chapters])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colab")
    assert main(["colab", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def python(pytestconfig, folder):
    if bare := pytestconfig.getoption("--colab-python"):
        search = "import importlib.util as u; print(u.find_spec('rlbyhand'))"
        assert output(bare, "-c", search, cwd=folder).strip() == "None"
    return bare or sys.executable


def test_a_copy_runs_to_the_end(chapter, folder, python):
    notebook = execute(read(folder / chapter), python=python)
    assert complaints(notebook) == []
    shown = "".join(printed(cell) for cell in notebook.cells if cell.cell_type == "code")
    assert shown.lower().count("not attempted yet") >= 3


def test_source_exercises_tracebacks_and_commands_work(folder, python):
    notebook = notebook_of(
        read(folder / CHAPTERS[0].name).cells[0].source,
        "import os, pathlib, tempfile\n"
        "home = pathlib.Path(rl.__file__).parent\n"
        "print(home.parents[1].samefile(tempfile.gettempdir()), *os.listdir(home))",
        "from rlbyhand.pictures import show_source\nshow_source(rl.QLearning)",
        "from rlbyhand.exercises import check, solution\n"
        "exec(solution('q_update'))\n"
        "check('q_update', q_update).passed",
        "rl.Maze(rl.hard_map).step('north')",
        "%run -m rlbyhand copy maze",
    )
    cells = execute(notebook, python=python, allow_errors=True).cells
    _, files, source, exercise, mistake, command = cells
    unpacked, *names = printed(files).split()
    assert unpacked == "True" and "envs" in names and "notebooks" not in names
    assert printed(source) == inspect.getsource(QLearning).rstrip()
    assert printed(exercise) == "True"
    traceback = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(mistake.outputs[0].traceback))
    assert re.search(r"-> *\d+ +raise ", traceback)  # a line of the package's own source
    assert printed(command).startswith("Wrote maze.py")


def test_a_copy_is_its_chapter_with_one_collapsed_cell_and_no_dead_link(folder):
    assert sorted(path.name for path in folder.iterdir()) == [path.name for path in NOTEBOOKS]
    for path, following in zip_longest(CHAPTERS, CHAPTERS[1:]):
        copy = read(folder / path.name)
        nbformat.validate(copy)
        first, *cells = copy.cells
        assert first.metadata.cellView == "form" and first.metadata.jupyter.source_hidden
        assert len(first.source.splitlines()) < 25 and len(first.source) < 220_000
        code = [cell for cell in read(path).cells if cell.cell_type == "code"]
        assert first.source.endswith(code[0].source)  # later cells may use any name from it
        assert [cell for cell in cells if cell.cell_type == "code"] == code[1:]
        prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        assert ".ipynb)" not in prose and (not following or f"`{following.name}`" in prose)


def test_the_glossary_travels_too_and_carries_no_package(folder):
    glossary = read(folder / "glossary.ipynb")
    nbformat.validate(glossary)
    assert {cell.cell_type for cell in glossary.cells} == {"markdown"}
    assert not any(".ipynb)" in cell.source for cell in glossary.cells)


def test_it_never_overwrites(tmp_path, capsys):
    mine = tmp_path / CHAPTERS[-1].name
    mine.write_bytes(b"my work")
    assert main(["colab", str(tmp_path)]) == 1
    assert list(tmp_path.iterdir()) == [mine] and mine.read_bytes() == b"my work"
    assert "already there" in capsys.readouterr().err
