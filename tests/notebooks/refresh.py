"""Re-executes chapters and saves their outputs. A chapter that does not run clean is left alone."""

import argparse
import re
import sys
import time
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError

from .kernel import CHAPTERS, complaints, execute, read


def refresh(path):
    """Run one notebook, save it if it ran clean, and return whether it did."""
    start = time.perf_counter()
    try:
        notebook = execute(read(path))
        problems = complaints(notebook)
    except CellExecutionError as error:
        problems = [re.sub(r"\x1b\[[\d;]*m", "", str(error))]  # without the colours
    if problems:
        print(f"{path.name} was NOT saved:", *problems, sep="\n", flush=True)
        return False
    seconds = time.perf_counter() - start
    size = path.write_bytes(f"{nbformat.writes(notebook)}\n".encode())
    words = sum(len(cell.source.split()) for cell in notebook.cells if cell.cell_type == "markdown")
    print(f"{path.name:40} {seconds:5.1f} s {size / 1000:5.0f} kB {words:5} words", flush=True)
    return True


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.notebooks.refresh", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, default=CHAPTERS, help="default: all")
    paths = parser.parse_args().notebooks
    for path in paths:
        if not path.is_file():
            parser.error(f"there is no notebook {path}")
    return 0 if all([refresh(path) for path in paths]) else 1


if __name__ == "__main__":
    sys.exit(main())
