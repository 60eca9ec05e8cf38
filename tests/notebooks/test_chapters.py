"""What every chapter promises."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from .kernel import CHAPTERS, complaints, execute, printed, read

FIRST_CELL = Path(__file__).with_name("first_cell.txt").read_text(encoding="ascii").strip()
each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def test_there_are_twelve_chapters():
    assert [path.name[:3] for path in CHAPTERS] == [f"{n:02}_" for n in range(1, 13)]


@each_chapter
def test_it_runs_clean_in_a_fresh_kernel(path, pytestconfig):
    saved = read(path)
    fresh = execute(saved)
    assert complaints(fresh) == []
    if pytestconfig.getoption("--saved-outputs"):  # other versions may print or round differently
        stale = [old.id for old, new in zip(saved.cells, fresh.cells) if old != new]
        assert stale == [], f"Run: python run.py notebooks notebooks/{path.name}"


@each_chapter
def test_it_is_saved_small_with_clean_outputs(path):
    notebook = read(path)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in cells(notebook, "code")]
    assert counts == list(range(1, len(counts) + 1))
    assert complaints(notebook) == []
    assert path.stat().st_size < 600_000


@each_chapter
def test_it_has_three_exercises_that_are_left_for_the_learner(path):
    checks = {
        name: printed(cell)
        for cell in cells(read(path), "code")
        for name in re.findall(r'\bcheck\(\s*"(\w+)"', cell.source)
    }
    assert sum("not attempted yet" in verdict.lower() for verdict in checks.values()) >= 3


@each_chapter
def test_it_links_to_its_neighbours_and_to_no_file_that_a_learner_lacks(path):
    prose = "\n".join(cell.source for cell in cells(read(path), "markdown"))
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", prose)
    links = set(re.findall(r"\]\((?!https?:)([^)#]+)", prose))
    names, here = [chapter.name for chapter in CHAPTERS], CHAPTERS.index(path)
    neighbours = set(names[max(here - 1, 0) : here + 2]) - {path.name}
    assert neighbours <= links <= set(names)


@each_chapter
def test_its_first_code_cell_is_the_standard_one(path):
    assert cells(read(path), "code")[0].source == FIRST_CELL


def test_the_last_chapter_runs_without_gymnasium():
    [path] = [path for path in CHAPTERS if path.name.startswith("12_")]
    notebook = execute(read(path), setup="import sys; sys.modules['gymnasium'] = None")
    assert complaints(notebook) == []


@pytest.mark.parametrize("folder", ["other", "rlbyhand"])
def test_without_the_package_the_first_cell_says_how_to_install_it(folder, tmp_path):
    (tmp_path / folder).mkdir()  # a clone named rlbyhand would import, as an empty package
    no_packages = [sys.executable, "-S", "-E", "-c", FIRST_CELL]
    result = subprocess.run(no_packages, cwd=tmp_path, capture_output=True, text=True)
    message = result.stderr.partition("\nModuleNotFoundError: ")[2]
    assert message.count("%pip install") == 1
    assert "git" in message and "ZIP" in message
