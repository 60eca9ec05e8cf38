"""Every exercise of every chapter. For one chapter: pytest tests/exercises --slow -k ch03"""

import ast
import difflib
import json
from pathlib import Path

import pytest

from rlbyhand.exercises import check, solution
from rlbyhand.exercises.attempts import attempt
from rlbyhand.exercises.catalog import all_exercises, chapters
from rlbyhand.exercises.changes import slips, small_changes, variants
from rlbyhand.exercises.checking import judge
from rlbyhand.exercises.diagnosis import MAX_LINES, wrong_answer
from rlbyhand.exercises.guard import guarded_copy
from rlbyhand.exercises.slips import SLIPS
from rlbyhand.exercises.source import text_of, with_helpers

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
EXERCISES = {
    f"ch{n:02}-{name}": (n, each) for n, found in chapters().items() for name, each in found.items()
}
every_exercise = pytest.mark.parametrize("chapter, exercise", EXERCISES.values(), ids=EXERCISES)


def test_no_two_exercises_share_a_name():
    assert len(all_exercises()) == len(EXERCISES) >= 38


@every_exercise
def test_the_solution_passes_when_pasted_into_an_empty_notebook(chapter, exercise):
    pasted = {"__name__": "notebook"}
    exec(solution(exercise.name), pasted)
    verdict = check(exercise.name, pasted[exercise.name])
    assert verdict.passed, verdict.message
    assert "exercises" not in solution(exercise.name)


@every_exercise
def test_the_guard_lets_the_solution_through(chapter, exercise):
    assert judge(exercise, guarded_copy(exercise.right, with_helpers(exercise.right)), own=False)


@every_exercise
def test_ours_does_not_pass_as_the_learners(chapter, exercise):
    assert check(exercise.name, exercise.right).mistake == "calls_solution"


def signatures(definition):
    functions = [node for node in ast.walk(definition) if isinstance(node, ast.FunctionDef)]
    return {function.name: ast.unparse(function.args) for function in functions}


@every_exercise
def test_the_stub_has_the_solutions_signature_and_is_not_attempted_yet(chapter, exercise):
    name = exercise.name
    [path] = NOTEBOOKS.glob(f"{chapter:02}_*.ipynb")
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    [source] = [text for text in sources if f'check("{name}", {name})' in text]
    [stub] = [node for node in ast.parse(source).body if getattr(node, "name", "") == name]
    assert signatures(stub).items() <= signatures(ast.parse(text_of(exercise.right))).items()
    namespace = {}
    exec("import numpy as np, rlbyhand as rl\n" + ast.unparse(stub), namespace)
    message = check(name, namespace[name]).message
    assert message.startswith(f"{name}: not attempted yet.") and f'solution("{name}")' in message


@every_exercise
def test_mistakes_have_names_of_their_own_and_edits_that_apply(chapter, exercise):
    names = [mistake.name for mistake in exercise.mistakes]
    assert len(set(names) - SLIPS.keys()) == len(names) >= 2
    assert all(callable(wrong_answer(exercise, mistake)) for mistake in exercise.mistakes)


@pytest.mark.slow
@every_exercise
def test_each_known_mistake_fails_and_gets_its_own_name(chapter, exercise):
    for mistake in exercise.mistakes:
        verdict = judge(exercise, wrong_answer(exercise, mistake), own=False)
        assert not verdict.passed and verdict.mistake == mistake.name, verdict.message
        assert "".join(mistake.words.split()) in "".join(verdict.message.split())
        assert " at 0x" not in verdict.message


@pytest.mark.slow
@every_exercise
def test_every_mutant_that_differs_is_refused(chapter, exercise):
    """A mutant differs if it fails any of 1,000 random cases, drawn apart from the checker's."""
    assert exercise.draw, "Give the exercise a draw=, which makes one random case."

    def with_results(cases):
        unique = {repr(case): case for case in cases}.values()
        tried = [(case, attempt(exercise, exercise.right, case)) for case in unique]
        assert not [(case, right.error) for case, right in tried if right.error]
        return [(case, right.result) for case, right in tried]

    def first_failure(answer, cases):
        for case, expected in cases:
            if not attempt(exercise, answer, case, MAX_LINES).solves(exercise, case, expected):
                return case

    checked = with_results(exercise.all_cases())
    unseen = with_results(exercise.all_cases(1000, seed=1))
    right = ast.unparse(ast.parse(with_helpers(exercise.right)))
    mutants = {text for change in (small_changes, slips) for _, _, text in variants(right, change)}
    assert mutants
    missed = []
    for text in sorted(mutants):
        mutant = guarded_copy(exercise.right, text)
        if not first_failure(mutant, checked) and (case := first_failure(mutant, unseen)):
            changed = difflib.ndiff(right.splitlines(), text.splitlines())
            missed += [*(line for line in changed if line[0] == "+"), f"  needs a case like {case}"]
    assert not missed, "\n".join(missed)
