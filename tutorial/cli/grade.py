"""Mark a folder of returned notebooks, and write a feedback file for each.

Marking runs the students' code, with your rights to files and the network. Use an account or a
machine that holds nothing private.
"""

import argparse
import csv
import io
import os
import textwrap
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from ..exercises.catalog import all_exercises
from ..exercises.checking import judge
from ..exercises.diagnosis import wrong_answer
from ..exercises.exercise import Exercise
from ..exercises.marker import teachers_exercises
from ..exercises.slips import SLIPS
from ..files import write_file
from .marking import Marked, mark_notebook


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="the notebooks, in any subfolders")
    add("-o", "--output", type=Path, default="marks.csv", metavar="FILE", help="default: marks.csv")
    add("--exercises", type=Path, metavar="FILE", help="a Python file of your own exercises")
    add("--seconds", type=int, default=20, metavar="N", help="for each answer. Default: 20")


def run(args: argparse.Namespace) -> int:
    if args.seconds < 1:
        raise ValueError("--seconds must be 1 or more.")
    notebooks = notebooks_in(args.folder)
    feedback = args.output.parent / f"{args.output.stem}-feedback"
    for path in args.output, feedback:
        if os.path.lexists(path):
            raise ValueError(f"{path} is already there. Choose another name with -o.")
    write_file(args.output, b"")  # if this cannot be written, say so before the long work
    args.output.unlink()
    teachers_file = args.exercises and args.exercises.resolve(strict=True)
    known = all_exercises() | (tried_out(teachers_file) if teachers_file else {})

    results, stop = {}, Event()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ThreadPoolExecutor(cores) as pool:
        try:
            jobs = {
                name: pool.submit(mark_notebook, path, teachers_file, args.seconds, stop)
                for name, path in notebooks.items()
            }
            for name, job in jobs.items():
                results[name] = marked = job.result()
                line = f"[{len(results)}/{len(jobs)}] {name}: {score(marked)}"
                print(printable(" ".join([line, *marked.problems])), flush=True)
        finally:  # Ctrl-C must not leave markers running
            stop.set()
            pool.shutdown(cancel_futures=True)

    columns = [name for name in known if any(name in each.marks for each in results.values())]
    write_file(args.output, table(results, columns).encode("utf-8-sig"))  # Excel needs this mark
    for name, marked in results.items():
        parts = [f"{printable(name)}: {score(marked)}", *marked.problems]
        text = "\n\n".join([*parts, *(mark.message for mark in marked.marks.values())]) + "\n"
        write_file((feedback / name).with_suffix(".txt"), text.encode(errors="backslashreplace"))
    print(summary(list(results.values()), {name: known[name] for name in columns}))
    print(f"\nThe marks are in {args.output}, and the feedback is in {feedback}.")
    return 0


def notebooks_in(folder: Path) -> dict[str, Path]:
    """Each notebook, by its path from the folder. Jupyter's and macOS's own copies are left out."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. If the download is a ZIP file, unpack it.")
    notebooks, others = {}, []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if {".ipynb_checkpoints", "__MACOSX"} & set(name.parts) or name.name.startswith("._"):
            continue
        if path.is_file() and path.suffix.lower() == ".ipynb":
            notebooks[name.as_posix()] = path
        elif path.is_file() and not name.name.startswith("."):
            others.append(printable(name.as_posix()))
    if not notebooks:
        raise ValueError(f"There is no .ipynb file in {folder}, or in its subfolders.")
    if others:
        more = f" and {len(others) - 10} more" * (len(others) > 10)
        print(f"Not notebooks, so not marked: {', '.join(others[:10])}{more}")
    return notebooks


def tried_out(path: Path) -> dict[str, Exercise]:
    """The teacher's exercises. A fault in them is reported now, and is not charged to students."""
    try:
        found = teachers_exercises(path)
        for exercise in found.values():
            if not (verdict := judge(exercise, exercise.right, own=False)):
                raise ValueError(f"The right answer does not pass. {verdict}")
            for mistake in exercise.mistakes:
                if judge(exercise, wrong_answer(exercise, mistake), own=False):
                    cure = "Add a case that it fails."
                    raise ValueError(f"The mistake {mistake.name} passes. {cure}")
    except Exception as error:
        raise ValueError(f"{path.name}: {type(error).__name__}: {error}") from None
    return found


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() or letter == "\u3000" else " " for letter in text)


def score(marked: Marked) -> str:
    return f"{sum(mark.passed for mark in marked.marks.values())} of {len(marked.marks)}."


def table(results: dict[str, Marked], columns: list[str]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["file", *columns, "total", "problem"])
    for name, (marks, problems) in results.items():
        # Excel runs a cell that starts with =, +, - or @. With ./ it is text, and the same path.
        name = printable(name if name[0].isalnum() else f"./{name}")
        points = {each: int(mark.passed) for each, mark in marks.items()}
        row = [points.get(each, "" if marks else 0) for each in columns]
        writer.writerow([name, *row, sum(points.values()), printable(" ".join(problems))])
    return text.getvalue()


def summary(results: list[Marked], exercises: dict[str, Exercise]) -> str:
    """How many passed each exercise, and the ten commonest mistakes."""
    lines, mistakes = [""], Counter[tuple[str, str]]()
    for name in exercises:
        marks = [each.marks[name] for each in results if name in each.marks]
        lines.append(f"{name}: {sum(mark.passed for mark in marks)} of {len(marks)} passed")
        mistakes.update((name, mark.mistake) for mark in marks if mark.mistake)
    if mistakes:
        lines += ["", "The commonest mistakes:"]
    for (name, mistake), count in mistakes.most_common(10):
        words = SLIPS | {each.name: each.words for each in exercises[name].mistakes}
        lines.append(f"{count:4}  {name}, {mistake}")
        text = words.get(mistake, "").replace("{}", "...")
        lines += textwrap.wrap(text, 90, initial_indent=" " * 6, subsequent_indent=" " * 6)
    return "\n".join(lines)
