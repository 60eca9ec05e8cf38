"""Shows real source code in a notebook, so that a chapter never holds a pasted copy."""

import inspect
import textwrap
from collections.abc import Callable


class Source:
    """Python code that shows itself, highlighted, as a cell's last value."""

    def __init__(self, code: str) -> None:
        self.code = code

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        fence = "```"
        while fence in self.code:  # the code must not be able to close its own fence
            fence += "`"
        return f"{fence}python\n{self.code}\n{fence}"


def show_source(obj: Callable, *more: Callable) -> Source:
    """The source of one or more classes, functions or methods, as in `show_source(Maze.move)`."""
    parts = []
    for each in (obj, *more):
        try:
            code = textwrap.dedent(inspect.getsource(each)).rstrip()
        except (OSError, TypeError):
            raise TypeError(
                f"{each!r} has no source file to show. Pass a class or a function from a "
                "module, as in show_source(QLearning)."
            ) from None
        owner = getattr(each, "__qualname__", "").rpartition(".")[0]
        parts.append(f"# In class {owner}:\n{code}" if owner.isidentifier() else code)
    return Source("\n\n\n".join(parts))
