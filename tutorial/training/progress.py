"""A progress bar that appears only if the work turns out to be long."""

import sys
import time
from collections.abc import Iterator

from ..envs.screen import in_notebook

PATIENCE, WIDTH = 2.0, 30  # seconds before the bar appears, and its length in characters


def progress(total: int, unit: str) -> Iterator[int]:
    """Count like `range(total)`, with a bar that is gone at the end. A pipe gets no bar."""
    if not (in_notebook() or sys.stdout.isatty()):
        yield from range(total)
        return
    due, line = time.monotonic() + PATIENCE, ""
    try:
        for done in range(total):
            if time.monotonic() > due:
                line = f"[{'#' * (WIDTH * done // total):.<{WIDTH}}] {done:,} of {total:,} {unit}"
                print("\r" + line, end="", flush=True)
                due = time.monotonic() + 0.2
            yield done
    finally:
        if line:
            print("\r" + " " * len(line) + "\r", end="", flush=True)
