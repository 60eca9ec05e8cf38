"""`use`, `solution`, and a teacher's own exercise."""

import subprocess
import sys

import numpy as np
import pytest

from rlbyhand.exercises import Exercise, Mistake, check, solution, use
from rlbyhand.exercises.exercise import Mistaken

from .typing_in import typed


def test_use_gives_the_learners_answer_once_it_passes(capsys):
    def mine(obs, height, width):
        return obs[0] * width + obs[1]

    assert use("cell_number", mine) is mine
    assert capsys.readouterr().out == "Using your cell_number.\n"
    assert use("cell_number", lambda *_: print("noise"))((1, 1), 2, 3) == 4
    [line] = capsys.readouterr().out.splitlines()
    assert line.startswith("Using our cell_number.")


def test_an_answer_that_leans_on_ours_does_not_pass():
    ours = use("cell_number", None)

    def wraps(*case):
        try:
            return ours(*case)
        except Exception:
            return 0

    class Kettle(use("Kettle", None)):
        pass

    assert check("cell_number", wraps).mistake == "calls_solution"
    assert check("Kettle", Kettle).mistake == "calls_solution"


def test_a_solution_is_shown_as_code_with_its_imports():
    shown = solution("curious_action")
    assert repr(shown).startswith("from math import sqrt\n\n\ndef curious_action(values, last")
    assert shown._repr_markdown_().startswith("```python\n")


def test_a_check_imports_only_its_own_chapter():
    code = (
        "import sys; from rlbyhand.exercises import check; check('q_update', None);"
        "print(*[m for m in sys.modules if 'chapter' in m or 'pictures' in m or 'IPython' in m])"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded.split() == ["rlbyhand.exercises.chapter03"]


def softmax(scores):
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()


SOFTMAX = Exercise(
    [(np.array([0.0, 1.0]),), {"scores": np.array([1000.0, 1000.0])}],
    softmax,
    [
        Mistake("overflows", {" - scores.max()": ""}, "Large scores overflow."),
        Mistake("no_exp", lambda scores: scores / scores.sum(), "The exponential is missing."),
    ],
    draw=lambda r: (r.array(3),),
)


def test_a_teachers_exercise_on_arrays():
    def in_place(scores):
        scores -= scores.max()
        return np.exp(scores) / np.exp(scores).sum()

    assert check(SOFTMAX, softmax).passed
    assert check(SOFTMAX, typed("softmax", solution(SOFTMAX))).passed
    assert check(SOFTMAX, lambda x: np.exp(x) / np.exp(x).sum()).mistake == "overflows"
    assert check(SOFTMAX, lambda x: x / sum(x)).mistake == "no_exp"
    assert check(SOFTMAX, in_place).mistake == "changes_argument"
    assert not check(SOFTMAX, lambda x: softmax(x)[:, None])
    assert "solution(" not in check(SOFTMAX, None).message


def test_whole_numbers_must_be_equal():
    def power(n):
        return 2**n

    assert not check(Exercise([(30,)], power), lambda n: 2**n - 1)
    verdict = check(Exercise([(30,)], power), lambda n: 2.0**n - 1e-3)
    assert verdict.message == "power: passed its one case."


def test_a_run_can_name_a_mistake_that_it_sees():
    def run(answer, scores):
        if (result := answer(scores)).min() < 0:
            raise Mistaken("negative", "A probability is below 0.")
        return result

    verdict = check(Exercise(SOFTMAX.cases, softmax, run=run), lambda x: -x)
    assert verdict.mistake == "negative" and "A probability is below 0." in verdict.message


def test_a_faulty_exercise_is_explained():
    with pytest.raises(ValueError, match="no cases"):
        Exercise([], softmax)
    with pytest.raises(TypeError, match="made with def"):
        Exercise([(1,)], lambda x: x)
    with pytest.raises(ValueError, match=r"arguments: scores. A tuple of one is written \(x,\)"):
        check(Exercise([[1, 2]], softmax), softmax)
    with pytest.raises(ValueError, match="right answer to softmax fails on"):
        check(Exercise([("a",)], softmax), softmax)
    with pytest.raises(ValueError, match="'tanh' must stand once"):
        check(Exercise(SOFTMAX.cases, softmax, [Mistake("x", {"tanh": ""}, "")]), lambda x: x)
