"""The API reference: lists the public names, and has Sphinx's autodoc show their docstrings."""

import inspect
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from .tools import write

MODULES = ["rlbyhand", "rlbyhand.exercises", "rlbyhand.spaces", "rlbyhand.gym"]
TITLES = {  # a part that is not here goes by its own name
    "envs": "Worlds",
    "deep": "Features and networks",
    "exact": "Exact answers",
    "drawing": "Charts",
    "checker": "Checking a world",
    "gym": "The bridge to Gymnasium",
}


def public_names() -> dict[str, object]:
    """Every public class, function and constant, by its full name."""
    found = {}
    for name in MODULES:
        module = import_module(name)
        defined = [
            each
            for each, value in vars(module).items()
            if each[0] != "_" and getattr(value, "__module__", None) == module.__name__
        ]
        for each in getattr(module, "__all__", defined):
            found[f"{name}.{each}"] = getattr(module, each)
    return {name: value for name, value in found.items() if not inspect.ismodule(value)}


def is_constant(value: object) -> bool:
    return not (inspect.isclass(value) or inspect.isfunction(value))


def entry(name: str, value: object) -> str:
    if is_constant(value):
        return f".. py:data:: {name}\n\n   ::\n\n" + "".join(
            f"      {line}\n" for line in repr(value).splitlines()
        )
    if not inspect.isclass(value):
        return f".. autofunction:: {name}\n"
    inherits = value.__bases__ != (object,)
    return f".. autoclass:: {name}\n" + ("   :show-inheritance:\n" if inherits else "")


def write_pages(source: Path) -> list[str]:
    """Write a page for each part of the package. Returns their paths within `source`."""
    parts = defaultdict(list)
    for name, value in public_names().items():
        home = name if name.count(".") > 1 else getattr(value, "__module__", "rlbyhand.envs")
        parts[home.split(".")[1]].append(entry(name, value))
    for part, entries in parts.items():
        title = TITLES.get(part, part.capitalize())
        write(source / "api" / f"{part}.rst", "\n".join([title, "=" * len(title), "", *entries]))
    return [f"api/{part}" for part in parts]
