"""Marks one notebook. `rlbyhand grade` runs this as a program, in a scratch folder.

It reads `notebook.ipynb`, and writes `0.json` with the exercises' names and any problems. Then it
writes a `Mark` for each exercise, as `1.json`, `2.json` and so on. It skips those that are
already there, so after a crash it can be started again.
"""

import ast
import contextlib
import json
import os
import re
import runpy
import sys
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from .. import exercises
from ..files import write_file
from .attempts import CallsSolution
from .catalog import all_exercises, chapters, exercises_in
from .checking import Verdict, judge
from .exercise import Exercise
from .slips import SLIPS
from .submission import Statement, code_cells, needed_by, statements_of

MAX_MEMORY, MAX_FILE = 2 * 2**30, 100 * 2**20  # bytes


class Mark(NamedTuple):
    passed: bool
    message: str
    mistake: str | None = None
    problem: str = ""  # something that the teacher should look at


def teachers_exercises(path: Path) -> dict[str, Exercise]:
    sys.path.insert(0, str(path.parent))  # it may import the files beside it
    try:
        found = exercises_in(runpy.run_path(str(path), run_name="teachers_file"))
    finally:
        sys.path.remove(str(path.parent))
    if not found:
        raise ValueError("It has no exercise. Give each one a name, as in FIRST = Exercise(...).")
    return found


def checked_in(text: str) -> list[str]:
    return re.findall(r"""\bcheck\(\s*["'](\w+)["']""", text)


def course_exercises(names: set[str]) -> dict[str, Exercise]:
    """All the exercises of each chapter that has one of these names."""
    found = [each for each in chapters(names).values() if names & each.keys()]
    return {name: exercise for chapter in found for name, exercise in chapter.items()}


def refuse_solution(exercise: object) -> NoReturn:
    raise CallsSolution


def mark(exercise: Exercise, statements: list[Statement]) -> Mark:
    """Judge the answer as it stands at its check. If it fails, also as it stands at the end."""
    name, answer, problem = exercise.name, None, ""
    flagged = Mark(
        False, f"{name}: {SLIPS['calls_solution']}", "calls_solution", f"{name} calls the solution."
    )
    places = [
        number
        for number, each in enumerate(statements)
        if name in each.sets | each.changes
        or (name in each.reads and name in checked_in(ast.unparse(each.node)))
    ]
    needed, stop = needed_by(name, statements), max(places, default=-1)
    early, late = [n for n in needed if n <= stop], [n for n in needed if n > stop]
    notebook: dict[str, Any] = {"__name__": "notebook"}
    for numbers in [early, late] if late else [early]:
        for cell, node, *_ in (statements[number] for number in numbers):
            try:
                exec(compile(ast.Module([node], []), cell, "exec"), notebook)
            except CallsSolution:
                return flagged
            except BaseException as error:  # exit() too. The next statement may still be fine
                problem = problem or f"In {cell}, {type(error).__name__}: {str(error)[:200]}"
            if callable(notebook.get(name)):  # a later `for step in ...` is not a new answer
                answer = notebook[name]
        verdict = judge_afresh(exercise, answer)
        if verdict.mistake == "calls_solution":
            return flagged
        if verdict.passed:
            return Mark(*verdict)
    if verdict.mistake in ("endless_loop", "too_much_memory"):
        problem = f"{name} loops for ever, or needs too much memory."
    return Mark(*verdict, problem)


def judge_afresh(exercise: Exercise, answer: object) -> Verdict:
    # A teacher's exercise may replace one of ours, and then there are two solutions to call.
    ours = all_exercises({exercise.name}).get(exercise.name, exercise)
    if ours is not exercise and (verdict := judge(ours, answer)).mistake == "calls_solution":
        return verdict
    return judge(exercise, answer)


def set_limits(cpu_seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_AS: MAX_MEMORY,
            resource.RLIMIT_FSIZE: MAX_FILE,
            resource.RLIMIT_CPU: cpu_seconds,  # in case `rlbyhand grade` itself is killed
        }
        for kind, limit in limits.items():
            with contextlib.suppress(ValueError, OSError):  # macOS may refuse the memory limit
                resource.setrlimit(kind, (limit, limit))


def main(seconds: str, teachers_file: str = "") -> None:
    folder = Path.cwd()
    teachers = teachers_exercises(Path(teachers_file)) if teachers_file else {}
    set_limits(100 * int(seconds))

    def report(number: int, content: object) -> None:
        write_file(folder / f"{number}.json", json.dumps(content).encode(), replace=True)

    try:
        cells = code_cells((folder / "notebook.ipynb").read_bytes())
    except ValueError as error:
        return report(0, [[], [str(error)]])
    statements, problems = [], []
    for cell, text in cells.items():
        try:
            statements += statements_of(cell, text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            problems.append(f"Python cannot read {cell}: {str(error).replace('<unknown>, ', '')}.")
    checked = set(checked_in("\n".join(cells.values()))) - teachers.keys()
    defined = set().union(*(each.sets for each in statements)) - teachers.keys()
    chosen = (course_exercises(checked) or course_exercises(defined)) | teachers
    report(0, [list(chosen), problems if chosen else [*problems, "It holds no exercise."]])
    vars(exercises)["solution"] = refuse_solution
    for number, exercise in enumerate(chosen.values(), start=1):
        if not (folder / f"{number}.json").exists():
            report(number, mark(exercise, statements))


if __name__ == "__main__":
    main(*sys.argv[1:])
    os._exit(0)  # do not wait for threads that an answer has left running
