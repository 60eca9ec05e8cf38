"""Reads the text of a function or class, and builds a new one from changed text."""

import ast
import contextlib
import functools
import inspect
import linecache
import textwrap
from collections.abc import Callable, Mapping
from types import FunctionType, ModuleType
from typing import Any

import numpy as np


def functions_of(answer: Callable) -> list[FunctionType]:
    """A function itself, or the methods of a class."""
    parts = vars(answer).values() if isinstance(answer, type) else [answer]
    return [part for part in parts if isinstance(part, FunctionType)]


def names_seen_by(answer: Callable) -> dict[str, Any]:
    names: dict[str, Any] = {}
    for function in functions_of(answer):
        names |= function.__globals__
        names |= inspect.getclosurevars(function).nonlocals
    return names


@functools.lru_cache(maxsize=32)
def definitions_in(text: str) -> list[ast.FunctionDef | ast.ClassDef]:
    return [x for x in ast.walk(ast.parse(text)) if isinstance(x, (ast.FunctionDef, ast.ClassDef))]


def text_of(answer: Callable) -> str:
    """The text that defines a function or class. Raises OSError if Python has not kept it."""
    if not functions_of(answer):
        raise OSError(f"Python has no text for {answer!r}.")
    code = functions_of(answer)[0].__code__
    # inspect.getsource cannot find a class that was written in a notebook.
    lines = linecache.getlines(code.co_filename)
    for node in definitions_in("".join(lines)):
        if node.name == answer.__name__:
            first = min(part.lineno for part in [node, *node.decorator_list])
            if first <= code.co_firstlineno <= (node.end_lineno or first):
                return textwrap.dedent("".join(lines[first - 1 : node.end_lineno])).rstrip()
    raise OSError(f"Python has no text for {answer.__name__}.")


def own_variables(tree: ast.AST) -> set[str]:
    """The parameters in some code, and the names that it sets."""
    nodes = list(ast.walk(tree))
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return own | {x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}


def parts_of(answer: Callable) -> tuple[dict[str, object], list[str]]:
    """The outside values that an answer needs, and the texts of its helpers and then of itself."""
    outside, texts, found = {}, [], [answer]

    def add(part: Callable) -> None:
        text, seen = text_of(part), names_seen_by(part)
        tree = ast.parse(text)
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        for name in sorted(used & seen.keys() - own_variables(tree)):
            value = seen[name]
            home = getattr(value, "__module__", None) or ""
            is_near = home == part.__module__ or home.startswith(f"{__package__}.chapter")
            if not (callable(value) and is_near):
                outside[name] = value
            elif value not in found:
                found.append(value)
                with contextlib.suppress(OSError, SyntaxError):  # such as a lambda
                    add(value)
        texts.append(text)

    add(answer)
    return outside, texts


def with_helpers(answer: Callable) -> str:
    return "\n\n\n".join(parts_of(answer)[1])


def whole_text(answer: Callable) -> str:
    """Code that can be pasted: imports, constants, helpers and the answer itself."""
    (outside, texts), imports, constants = parts_of(answer), [], []
    for name, value in outside.items():
        if isinstance(value, ModuleType):
            imports.append(f"import {value.__name__} as {name}".replace(f" {name} as ", " "))
        elif callable(value):
            real = f"{value.__module__} import {getattr(value, '__name__', name)}"
            imports.append(f"from {real} as {name}".replace(f" {name} as ", " "))
        else:
            constants.append(f"{name} = {value!r}")
    head = "\n".join([*sorted(imports), "", *constants]).strip()
    return "\n\n\n".join([head, *texts]).strip()


def edited(text: str, edits: Mapping[str, str]) -> str:
    for old, new in edits.items():
        if text.count(old) != 1:
            raise ValueError(f"{old!r} must stand once in the answer, not {text.count(old)} times.")
        text = text.replace(old, new)
    return text


def rebuilt(answer: Callable, code: str | ast.Module, **more: object) -> Callable:
    """What `code` defines under the answer's name. It sees the answer's names, np and `more`."""
    names: dict[str, Any] = {"np": np} | names_seen_by(answer) | more
    exec(compile(code, "<changed>", "exec"), names)
    return names[answer.__name__]
