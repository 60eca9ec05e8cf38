"""Every exercise of every chapter: its solution, its stub, and each of its known mistakes."""

import ast
import importlib
import inspect
import json
from pathlib import Path

import pytest

from rlbyhand.exercises import check
from rlbyhand.exercises.checking import all_exercises

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
CHAPTERS = {n: importlib.import_module(f"rlbyhand.exercises.chapter{n:02}") for n in range(1, 13)}
EXERCISES = [(n, name) for n, module in CHAPTERS.items() for name in module.EXERCISES]
MISTAKES = [(name, m) for name, each in all_exercises().items() for m in each.mistakes]


def one_line(text):
    return "".join(text.split())


def test_each_chapter_has_three_exercises_with_names_of_their_own():
    assert min(len(module.EXERCISES) for module in CHAPTERS.values()) >= 3
    assert len(all_exercises()) == len(EXERCISES)


@pytest.mark.parametrize("chapter, name", EXERCISES)
def test_the_solution_passes(chapter, name):
    solutions = importlib.import_module(f"rlbyhand.notebooks.solutions.chapter{chapter:02}")
    verdict = check(name, getattr(solutions, name))
    assert verdict.passed, verdict.message


@pytest.mark.parametrize("chapter, name", EXERCISES)
def test_the_stub_in_the_notebook_is_not_attempted_yet(chapter, name):
    [path] = NOTEBOOKS.glob(f"{chapter:02}_*.ipynb")
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    [source] = [text for text in sources if text.endswith(f'check("{name}", {name})')]
    [stub] = [node for node in ast.parse(source).body if getattr(node, "name", "") == name]
    namespace = {}
    exec("import numpy as np, rlbyhand as rl\n" + ast.unparse(stub), namespace)
    assert check(name, namespace[name]) == (False, f"{name}: not attempted yet.")


@pytest.mark.parametrize("name", all_exercises())
def test_an_exercise_has_many_steady_cases_and_two_mistakes(name):
    exercise = all_exercises()[name]
    assert len(list(exercise.cases())) >= 5
    assert len({inspect.getdoc(mistake) for mistake in exercise.mistakes} - {None}) >= 2
    assert check(name, exercise.mistakes[0]) == check(name, exercise.mistakes[0])


@pytest.mark.parametrize(
    "name, mistake", MISTAKES, ids=lambda each: getattr(each, "__name__", each)
)
def test_a_known_mistake_gets_its_own_diagnosis(name, mistake):
    verdict = check(name, mistake)
    assert not verdict.passed
    assert one_line(inspect.getdoc(mistake)) in one_line(verdict.message)
    assert "expected:" in verdict.message and "yours:" in verdict.message
    assert verdict.message.isascii() and " at 0x" not in verdict.message
