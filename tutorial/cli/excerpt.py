"""Cuts some top-level definitions, and all that they need, out of the package's source."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterable
from importlib import import_module
from importlib.util import resolve_name

Source = tuple[list[str], ast.Module]  # a module's lines, and its syntax tree


def excerpt(modules: list[str], names: list[str]) -> str:
    """The code of one file that defines `names`, found in `modules` or in what they import."""
    sources: dict[str, Source] = {}
    for module in modules:
        read_with_imports(module, sources)
    statements = [statement for _, tree in sources.values() for statement in tree.body]
    needed: set[str] = set()
    while more := set(names) - needed:
        needed |= more
        names = [name for each in statements if defines(each) & more for name in uses(each)]
    sections = [section(source, needed) for source in sources.values()]
    return "\n\n".join(filter(None, [imports(statements, needed), *sections]))


def read_with_imports(name: str, sources: dict[str, Source]) -> None:
    """Add a module to `sources`, after every module of ours that it imports."""
    module = import_module(name)
    text = inspect.getsource(module)
    tree = ast.parse(text)
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and node.level:
            relative = "." * node.level + (node.module or "")
            if (other := resolve_name(relative, module.__package__)) not in sources:
                read_with_imports(other, sources)
    sources[name] = text.splitlines(keepends=True), tree


def defines(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            return uses(target)
    return set()


def uses(code: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}


def imports(statements: Iterable[ast.stmt], needed: set[str]) -> str:
    """The import lines that the needed code uses, merged and sorted."""
    plain, members = set(), defaultdict(set)
    for node in statements:
        for alias in getattr(node, "names", []):
            if (alias.asname or alias.name) not in needed:
                continue
            if isinstance(node, ast.Import):
                plain.add(f"import {ast.unparse(alias)}\n")
            elif isinstance(node, ast.ImportFrom) and not node.level:
                members[node.module].add(ast.unparse(alias))
    froms = [f"from {module} import {', '.join(sorted(members[module]))}\n" for module in members]
    lines = [*sorted(plain), *sorted(froms)]
    numpy = [line for line in lines if "numpy" in line]  # it goes last, after the standard library
    return "".join([*(line for line in lines if line not in numpy), "\n", *numpy]).rstrip() + "\n"


def section(source: Source, needed: set[str]) -> str:
    """A module's needed definitions, each with the comments above it."""
    lines, tree = source
    text, end, after_constant = "", 0, False
    for statement in tree.body:
        start, end = end, statement.end_lineno or 0
        if defines(statement) & needed:
            constant = isinstance(statement, (ast.Assign, ast.AnnAssign))
            text += "" if constant and after_constant else "\n\n"
            text += "".join(lines[start:end]).lstrip("\n")
            after_constant = constant
    return text.lstrip("\n")
