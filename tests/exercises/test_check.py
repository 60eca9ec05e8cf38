"""`check` with answers as learners write them, on chapter 3's exercise."""

import random
import sys

import numpy as np
import pytest

from rlbyhand.exercises import check
from rlbyhand.exercises.catalog import all_exercises


def update(future=max, ends=True, discounts=True, subtracts=True):
    def answer(q, r, nxt, done, alpha, gamma):
        ahead = 0 if done and ends else future(nxt)
        return q + alpha * (r + (gamma if discounts else 1) * ahead - (q if subtracts else 0))

    return answer


@pytest.mark.parametrize(
    "answer",
    [
        update(),
        update(np.max),
        update(lambda row: row.max()),
        update(lambda row: row[row.index(max(row))]),
        lambda q, r, nxt, done, a, g: (1 - a) * q + a * (r + g * max(nxt) * (not done)),
        lambda q, r, nxt, done, a, g: np.array(q + a * (r + g * np.max(nxt) * (1 - done) - q)),
    ],
)
def test_any_right_answer_passes(answer):
    assert check("q_update", answer).passed


def test_five_classic_mistakes_get_five_diagnoses():
    answers = [
        update(ends=False),
        update(np.argmax),
        update(np.mean),
        update(discounts=False),
        update(subtracts=False),
    ]
    diagnoses = {check("q_update", each).message.split("Likely mistake:")[1] for each in answers}
    assert len(diagnoses) == 5


@pytest.mark.parametrize("result", [17, "a", [1, 2], np.ones(3), float("nan"), {}, object])
def test_any_kind_of_result_is_judged(result):
    verdict = check("q_update", lambda *_: result)
    assert verdict.mistake == (
        "same_every_time" if isinstance(result, (int, float)) else "wrong_shape"
    )


def test_an_unknown_mistake_shows_a_case_and_claims_no_diagnosis():
    verdict = check("q_update", lambda *case: np.sin(update()(*case)))
    assert not verdict and "expected:" in verdict.message and "Likely" not in verdict.message


@pytest.mark.parametrize("stub", [None, ..., lambda *_: None, lambda *_: ...])
def test_other_kinds_of_blank_are_not_attempted_yet(stub):
    assert "not attempted yet" in check("q_update", stub).message


def test_an_error_is_reported_with_the_learners_own_line_and_what_it_printed(capsys):
    def answer(*_):
        print("got here")
        return np.max([])

    message = check("q_update", answer).message
    assert f"line {answer.__code__.co_firstlineno + 2} of your code: return np.max([])" in message
    assert "ValueError" in message and "got here" in message
    assert capsys.readouterr().out == ""


def test_a_rounded_answer_is_told_so():
    assert "unrounded" in check("q_update", lambda *case: update()(*case) + 1e-4).message


@pytest.mark.slow
@pytest.mark.parametrize("error", [TypeError, IndexError, KeyError])
def test_an_unrelated_error_is_not_taken_for_a_known_mistake(error):
    def answer(*_, **__):
        raise error("something else")

    for name in all_exercises():
        verdict = check(name, answer)
        assert not verdict and "Likely" not in verdict.message


def test_an_endless_loop_is_stopped():
    def answer(*_):
        steps = 0
        while True:
            steps += 1

    tracer = sys.gettrace()
    assert check("q_update", answer).mistake == "endless_loop"
    assert sys.gettrace() is tracer


@pytest.mark.slow
def test_an_endless_loop_whose_turns_get_slower_is_stopped():
    def answer(*_):
        values = np.zeros(0)
        while len(values) < 500_000:  # too few lines to be stopped, but it takes many minutes
            values = np.append(values, 1)

    assert check("q_update", answer).mistake == "endless_loop"


def test_a_random_answer_gets_one_verdict_and_leaves_the_generators_alone():
    def answer(*_):
        return random.random() + np.random.random()

    before = random.getstate(), np.random.get_state()[2]
    assert check("q_update", answer) == check("q_update", answer)
    assert (random.getstate(), np.random.get_state()[2]) == before


def test_a_result_in_place_of_the_function_and_a_wrong_name_are_explained():
    assert "without calling it" in check("q_update", 0.5).message
    with pytest.raises(ValueError, match="no exercise 'qupdate'.*q_update"):
        check("qupdate", update())
