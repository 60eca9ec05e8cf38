"""`rlbyhand grade`, on folders as a class would hand them in."""

import contextlib
import csv
import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time

import pytest

from rlbyhand.cli import main
from rlbyhand.exercises import solution
from rlbyhand.exercises.catalog import chapters
from tests.programs import ROOT

START = "import rlbyhand as rl\nfrom rlbyhand.exercises import check, solution, use"
HEAD = "def q_update(q_value, reward, next_q_values, terminated, alpha, gamma):\n    "
RIGHT = solution("q_update")
WRONG = HEAD + "return q_value + alpha * (reward + gamma * max(next_q_values) - q_value)"
DECAY = solution("epsilon_after")  # it comes after q_update, so it shows what a fault has cost


def notebook(*cells):
    output = {"output_type": "stream", "name": "stdout", "text": "q_update: passed all 72 cases."}
    cells = [{"cell_type": "code", "source": cell, "outputs": [output]} for cell in cells]
    return json.dumps({"cells": cells, "nbformat": 4}).encode()


def answered(*cells):
    return notebook(START, *cells, 'check("q_update", q_update)', DECAY)


def grade(folder, files, *options):
    """The rows by file name, and what was printed."""
    for name, content in files.items():
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / name).write_bytes(content)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert main(["grade", str(folder / "in"), "-o", str(folder / "marks.csv"), *options]) == 0
    assert all((folder / "in" / name).read_bytes() == content for name, content in files.items())
    return rows_of(folder / "marks.csv"), printed.getvalue()


def rows_of(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbffile,")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def test_a_class_gets_a_table_feedback_and_its_commonest_mistakes(tmp_path):
    files = {
        "山田 太郎_123/第3章 (1).ipynb": answered(RIGHT),
        "=1+1.ipynb": answered(WRONG),
        "007.ipynb": b"\xef\xbb\xbf" + answered(WRONG),
        "other chapter.ipynb": notebook(solution("cell_number")),
        "broken.ipynb": answered(RIGHT)[:50],
        ".ipynb_checkpoints/007-checkpoint.ipynb": b"",
        "__MACOSX/._007.ipynb": b"",
        "late.pdf": b"",
    }
    rows, printed = grade(tmp_path, files)
    columns = ["cell_number", "q_update", "epsilon_after", "total"]
    assert {name: [row[each] for each in columns] for name, row in rows.items()} == {
        "山田 太郎_123/第3章 (1).ipynb": ["", "1", "1", "2"],
        "./=1+1.ipynb": ["", "0", "1", "1"],
        "007.ipynb": ["", "0", "1", "1"],
        "other chapter.ipynb": ["1", "", "", "1"],
        "broken.ipynb": ["0", "0", "0", "0"],
    }
    assert list(rows["007.ipynb"]) == ["file", *chapters()[2], *chapters()[3], "total", "problem"]
    assert [name for name, row in rows.items() if row["problem"]] == ["broken.ipynb"]
    assert "past the end" in (tmp_path / "marks-feedback" / "007.txt").read_text("utf-8")
    assert len(list((tmp_path / "marks-feedback").rglob("*.txt"))) == 5
    assert "[5/5]" in printed and "2  q_update, past_the_end" in printed and "late.pdf" in printed


USES_HELPER = HEAD + "return q_value + alpha * (reward + gamma * ahead(next_q_values, terminated)"
USES_HELPER += " - q_value)"
HELPER = "def ahead(row, end):\n    return END['value'] if end else np.max(row)"
NEEDS = "import numpy as np", "END = {}\nEND['value'] = 0", HELPER
PASSING = {
    "helpers": answered(*NEEDS, USES_HELPER),
    "helpers below": notebook(USES_HELPER, 'check("q_update", q_update)', *NEEDS, DECAY),
    "name reused": notebook(*NEEDS, USES_HELPER, 'check("q_update", q_update)', "END = 3", DECAY),
    "star": answered("from math import *", RIGHT + " + floor(0.5)"),
    "magics": answered("%pip install x\n!ls\n" + NEEDS[0], *NEEDS[1:], "%%time\n" + USES_HELPER),
    "loop variable": answered(RIGHT, "for q_update in range(3): pass"),
    "second try": answered(WRONG, RIGHT),
    "other cells": answered("while True: pass", "exit()", "input()", "1 / 0", "def f(:", RIGHT),
    "uses use": answered(RIGHT, "q_update = use('q_update', q_update)"),
}
FAKES = {
    "spoiled": answered(RIGHT, WRONG),
    "own check": answered(WRONG, "def check(*_): print('q_update: passed')"),
    "patches": answered("import math\nmath.isclose = lambda *a, **k: True", WRONG + " + math.e"),
    "prints": answered(HEAD + 'print(\'[true, "q_update: passed", null, ""]\')'),
}
FLAGGED = {
    "ours": answered("q_update = use('q_update', None)"),
    "wraps": answered("ours = use('q_update', None)", "def q_update(*a): return ours(*a)"),
    "imports": answered("from rlbyhand.exercises.chapter03 import q_update"),
    "text": answered("def q_update(*a):\n exec(solution('q_update'), n := {})\n return n['q'](*a)"),
}
UNRULY = {
    "loops": answered(HEAD + "while True: pass"),
    "sleeps": answered("import time", HEAD + "time.sleep(1000)"),
    "dies": answered("import os", HEAD + "os._exit(0)"),
    "asks": answered("N = int(input())", HEAD + "return N"),
    "exits": answered("import sys\nN = sys.exit()", HEAD + "return N"),
    "released": answered("from rlbyhand.notebooks.solutions.chapter03 import q_update"),
    "typo": answered(HEAD + "return ("),
}
if sys.platform == "linux":
    UNRULY["eats"] = answered(HEAD + "return len(bytearray(3 * 2**30))")


@pytest.mark.slow
@pytest.mark.parametrize(
    "files, mark, problem",
    [
        (PASSING, "1", ""),
        (FAKES, "0", "^$"),
        (FLAGGED, "0", "calls the solution"),
        (UNRULY, "0", "."),
    ],
    ids=["passing", "fakes", "flagged", "unruly"],
)
def test_one_answer_never_costs_another(files, mark, problem, tmp_path):
    files = {f"{name}.ipynb": content for name, content in files.items()}
    rows, _ = grade(tmp_path, files, "--seconds", "10")
    assert rows.keys() == files.keys()
    for row in rows.values():
        assert (row["q_update"], row["epsilon_after"]) == (mark, "1"), row
        assert re.search(problem, row["problem"]), row


def test_an_answer_runs_in_a_scratch_folder_and_sees_no_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("MY_SETTING", "private")
    monkeypatch.chdir(tmp_path)
    answer = HEAD + "open('left.txt', 'w').close()\n    return os.environ.get('MY_SETTING', 'bare')"
    grade(tmp_path, {"a.ipynb": answered("import os", answer)})
    assert "'bare'" in (tmp_path / "marks-feedback" / "a.txt").read_text("utf-8")
    assert not list(tmp_path.rglob("left.txt"))


@pytest.mark.slow
def test_every_colab_copy_scores_nothing_untouched_and_everything_when_solved(tmp_path):
    main(["colab", str(tmp_path / "handout")])
    files = {}
    for number, exercises in chapters().items():
        [path] = (tmp_path / "handout").glob(f"{number:02}_*")
        files[f"{number}/blank.ipynb"] = path.read_bytes()
        files[f"{number}/solved.ipynb"] = with_answers(path, {x: solution(x) for x in exercises})
    rows, _ = grade(tmp_path, files)
    for number, exercises in chapters().items():
        for name, mark in ("blank", "0"), ("solved", "1"):
            row = rows[f"{number}/{name}.ipynb"]
            marks = {key: x for key, x in row.items() if x and key not in ("file", "total")}
            assert marks == dict.fromkeys(exercises, mark)


def with_answers(path, answers):
    content = json.loads(path.read_bytes())
    for cell in content["cells"]:
        for name, answer in answers.items():
            if cell["cell_type"] == "code" and f'check("{name}", {name})' in "".join(
                cell["source"]
            ):
                cell["source"] = f'{answer}\n\ncheck("{name}", {name})'
    return json.dumps(content).encode()


def test_the_manuals_workflow_from_handout_to_marks(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    [homework] = re.findall(r"(?s)```python\n(# homework.py\n.*?)```", page)
    commands = [
        shlex.split(x) for x in re.findall(r"(?m)^rlbyhand ((?:colab|grade) [^#\n]*)", page)
    ]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "homework.py").write_text(homework, encoding="utf-8")
    assert main(commands[0]) == 0
    chapter = tmp_path / "handout" / "03_q_learning.ipynb"
    for student, update, own in [
        ("Ada", RIGHT, "def td_target(r, v, end, gamma): return r + gamma * v * (not end)"),
        ("Ben", WRONG, "def td_target(r, v, end, gamma): return r + gamma * v"),
        ("Cy", WRONG, f"import sys\nX = sys.path.append({str(tmp_path)!r})\n"
         "def td_target(*a):\n    X\n    import homework\n    return homework.td_target(*a)"),
    ]:  # fmt: skip
        (tmp_path / "returned" / student).mkdir(parents=True)
        work = with_answers(chapter, {"q_update": f"{update}\n{own}"})
        (tmp_path / "returned" / student / "3.ipynb").write_bytes(work)
    assert [main(command) for command in commands[1:]] == [0, 0]
    assert [row["total"] for row in rows_of(tmp_path / "marks.csv").values()] == ["1", "0", "0"]
    rows = rows_of(tmp_path / "homework.csv").values()
    assert [row["td_target"] for row in rows] == ["1", "0", "0"]
    assert [row["problem"] for row in rows] == ["", "", "td_target calls the solution."]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_stops_the_markers_and_leaves_nothing(tmp_path):
    for name in "in", "scratch":
        (tmp_path / name).mkdir()
    answer = HEAD + "open('pid', 'w').write(str(os.getpid())); time.sleep(60)"
    (tmp_path / "in" / "a.ipynb").write_bytes(answered("import os, time", answer))
    process = subprocess.Popen(
        [sys.executable, "-m", "rlbyhand", "grade", "in"],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path / "scratch")},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (pid := "".join(path.read_text() for path in tmp_path.glob("scratch/*/pid"))):
        assert process.poll() is None
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert process.wait(15) == 130
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.ipynb", "in", "scratch"]


FAULTY = "from rlbyhand.exercises import *\ndef f(x): return abs(x)\nF = Exercise([(1,)], f, [{}])"


@pytest.mark.parametrize(
    "files, options, words",
    [
        ({"marks.csv": "mine"}, [], "marks.csv is already there"),
        ({"marks-feedback": "mine"}, [], "marks-feedback is already there"),
        ({}, ["-o", "in/a.ipynb"], "already there"),
        ({}, ["--seconds", "0"], "1 or more"),
        ({}, ["--exercises", "absent.py"], "absent.py"),
        ({"x.py": "1 +"}, ["--exercises", "x.py"], "x.py: SyntaxError"),
        ({"x.py": "a = 1"}, ["--exercises", "x.py"], "no exercise"),
        (
            {"x.py": FAULTY.format("Mistake('m', {'abs': ''}, '')")},
            ["--exercises", "x.py"],
            "Add a",
        ),
    ],
)
def test_bad_input_is_explained_and_nothing_is_written(files, options, words, tmp_path, capsys):
    files = {"in/a.ipynb": "{}"} | files
    (tmp_path / "in").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        assert main(["grade", "in", *options]) == 1
    assert words in capsys.readouterr().err
    left = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.relative_to(tmp_path).as_posix(): path.read_text() for path in left} == files


def test_a_zip_file_and_an_empty_folder_are_explained(tmp_path, capsys):
    assert main(["grade", str(tmp_path / "class.zip")]) == main(["grade", str(tmp_path)]) == 1
    assert re.search("unpack it.*\n.*no .ipynb file", capsys.readouterr().err)
