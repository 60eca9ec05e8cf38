"""Makes copies of a piece of code, each with one small change.

A change takes a node of the code's syntax tree, and yields `(slip, what replaces the node)`.
"""

import ast
import copy
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

from .source import own_variables

Changes = Iterator[tuple[str, ast.AST | str]]
Change = Callable[[ast.AST], Changes]

# fmt: off
OTHER: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult], ast.Sub: [ast.Add], ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv], ast.FloorDiv: [ast.Div, ast.Mod], ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult], ast.BitXor: [ast.Pow], ast.MatMult: [ast.Mult],
    ast.And: [ast.Or], ast.Or: [ast.And], ast.In: [ast.NotIn], ast.NotIn: [ast.In],
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.GtE], ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE], ast.Eq: [ast.NotEq, ast.GtE, ast.LtE], ast.NotEq: [ast.Eq],
}
OPPOSITE = {"max": "min", "argmax": "argmin", "maximum": "minimum", "sum": "mean", "any": "all"}
OPPOSITE |= {b: a for a, b in OPPOSITE.items()}
STARTS = "0", "0.0", "1", "1.0", "[]", "{}", "set()"  # what a total or a list begins as
# fmt: on


def places(tree: ast.AST) -> Iterator[tuple[ast.AST, Any, int | str]]:
    """Yields `(parent, holder, key)` for each part of a tree. The part is `holder[key]`."""
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            if isinstance(value, list):
                yield from ((parent, value, index) for index in range(len(value)))
            elif isinstance(value, ast.AST):
                yield parent, vars(parent), field


def variants(text: str, change: Change) -> Iterator[tuple[str, str, str]]:
    """Yields `(slip, the line that was changed, the whole changed text)`."""
    tree, lines = ast.parse(text), text.splitlines()
    for _, holder, key in places(tree):
        node = holder[key]
        for slip, new in change(node):
            first = node.iter if isinstance(node, ast.comprehension) else node
            holder[key] = ast.Name(f"({new})") if isinstance(new, str) else new
            yield slip, lines[first.lineno - 1].strip(), ast.unparse(tree)
            holder[key] = node


def but(node: ast.AST, **fields: object) -> ast.AST:
    """A copy of a node, with other values in some fields."""
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def moved_brackets(node: ast.AST) -> Changes:
    match node:
        case ast.BinOp(ast.BinOp(a, first, b), second, c):
            yield "wrong_brackets", ast.BinOp(a, first, ast.BinOp(b, second, c))
            if isinstance(b, ast.BinOp):  # a + x * y - c becomes a + x * (y - c)
                inner = ast.BinOp(b.left, b.op, ast.BinOp(b.right, second, c))
                yield "wrong_brackets", ast.BinOp(a, first, inner)
        case ast.BinOp(ast.Call(function, [a], named), second, b):
            yield "wrong_brackets", ast.Call(function, [ast.BinOp(a, second, b)], named)
    match node:
        case ast.BinOp(a, first, ast.BinOp(b, second, c)):
            yield "wrong_brackets", ast.BinOp(ast.BinOp(a, first, b), second, c)
        case ast.Call(function, [ast.BinOp(a, first, b)], named):
            yield "wrong_brackets", ast.BinOp(ast.Call(function, [a], named), first, b)


def small_changes(node: ast.AST) -> Changes:
    """Changes that go both ways: they can break right code, and repair wrong code."""
    code = ast.unparse
    yield from moved_brackets(node)
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            slip = "wrong_condition" if isinstance(node, ast.BoolOp) else "wrong_operator"
            yield from ((slip, but(node, op=other())) for other in OTHER.get(type(op), []))
        case ast.Compare(ops=ops):
            for i, compare in enumerate(ops):
                for other in OTHER.get(type(compare), []):
                    yield "wrong_comparison", but(node, ops=[*ops[:i], other(), *ops[i + 1 :]])
        case ast.Constant(value=bool(value)):
            yield "wrong_flag", str(not value)
        case ast.Constant(value=int(number) | float(number)):
            yield from (("off_by_one", str(number + step)) for step in (1, -1))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield "wrong_sign", operand
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield "wrong_condition", operand
        case ast.If(test=test) | ast.IfExp(test=test):
            yield "wrong_condition", but(node, test=ast.UnaryOp(ast.Not(), test))
        case ast.Name(id=name) if name in ("max", "min", "any", "all"):
            yield "wrong_function", OPPOSITE[name]
        case ast.Attribute(attr=name) if name in OPPOSITE:
            yield "wrong_function", but(node, attr=OPPOSITE[name])
        case ast.Call(func=ast.Attribute(attr="argmax"), args=[row]):
            yield "value_for_index", f"max({code(row)})"
        case ast.Call(func=ast.Name(id="max") | ast.Attribute(attr="max"), args=[row]):
            yield "value_for_index", f"np.argmax({code(row)})"
        case ast.Call(func=ast.Name(id="len")):
            yield from (("off_by_one", f"{code(node)} {sign} 1") for sign in "+-")
        case ast.Call(func=ast.Name(id="range"), args=[*start, stop]):
            for sign in "+-":
                yield "off_by_one", but(node, args=[*start, ast.Name(f"({code(stop)}) {sign} 1")])
    match node:
        case ast.BinOp(left=left, op=ast.Sub() | ast.Div() | ast.Pow(), right=right):
            yield "wrong_order", but(node, left=right, right=left)
        case ast.Tuple(elts=[first, second]):
            yield "wrong_order", but(node, elts=[second, first])
    match node:
        case ast.BinOp(left=left, right=right) | ast.BoolOp(values=[left, right]):
            yield from (("extra_term", part) for part in (left, right))
        case ast.Call(func=ast.Name(id="abs" | "round" | "int" | "reversed" | "set"), args=[x, *_]):
            yield "extra_term", x
        case ast.AugAssign(target=target, value=new):
            yield "wrong_operator", ast.Assign([target], new, lineno=0)


def slips(node: ast.AST) -> Changes:
    """Changes that put a beginner's slip into right code."""
    code = ast.unparse
    match node:
        case ast.Call(func=ast.Name(id="max"), args=[_]):
            yield "search_starts_at_0", f"max(0, {code(node)})"
        case (
            ast.Call(func=ast.Attribute(attr="argmax"), args=[row])
            | ast.Call(func=ast.Attribute(row, "index"), args=[ast.Call(func=ast.Name(id="max"))])
        ):
            for first in (0, None):
                yield "search_starts_at_0", f"{code(node)} if max({code(row)}) > 0 else {first}"
        case ast.Assign([ast.Tuple([obs, _])], ast.Call(func=ast.Attribute(attr="reset"))):
            yield "reset_returns_a_pair", but(node, targets=[obs])
        case ast.For(iter=items) | ast.comprehension(iter=items):
            yield "return_inside_loop", but(node, iter=ast.Name(f"list({code(items)})[:1]"))
            yield "drops_the_last", but(node, iter=ast.Name(f"list({code(items)})[:-1]"))
            yield "drops_the_first", but(node, iter=ast.Name(f"list({code(items)})[1:]"))
        case ast.AugAssign(target=target, op=ast.Add(), value=value):
            yield "total_overwritten", ast.Assign([target], value, lineno=0)
    match node:
        case ast.For(body=[*start, add, ast.If(body=[ast.Break()]) as leave]):
            yield "drops_the_last", but(node, body=[*start, leave, add])


def other_variables(text: str) -> Change:
    """A change that reads another of the code's own variables in place of one."""
    own = own_variables(ast.parse(text))

    def change(node: ast.AST) -> Changes:
        if isinstance(node, ast.FunctionDef):
            for one, other in combinations(node.args.args, 2):
                swapped = [{one: other, other: one}.get(each, each) for each in node.args.args]
                yield "swapped_arguments", but(node, args=but(node.args, args=swapped))
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in own:
            yield from (("wrong_variable", name) for name in sorted(own - {node.id, "self", "_"}))

    return change


def repairs(node: ast.AST) -> Changes:
    """Changes that take a beginner's slip out of wrong code."""
    code = ast.unparse
    match node:
        case ast.Assign(value=ast.Call(func=ast.Attribute(attr="reset")) as reset):
            yield "reset_returns_a_pair", but(node, value=ast.Name(f"{code(reset)}[0]"))
        case ast.Assign(value=ast.Constant(value=0)):
            for endless in ("-1e999", "1e999"):
                yield "search_starts_at_0", but(node, value=ast.Name(endless))
        case ast.Assign(value=ast.Tuple(elts=parts)):
            for i in (i for i, part in enumerate(parts) if code(part) in ("0", "0.0")):
                starts = ast.Tuple([*parts[:i], ast.Name("-1e999"), *parts[i + 1 :]])
                yield "search_starts_at_0", but(node, value=starts)
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            if code(target) not in code(value):
                yield "total_overwritten", ast.AugAssign(target, ast.Add(), value)
        case ast.For(body=[*start, last]) | ast.While(body=[*start, last]) if start and isinstance(
            last, ast.Return
        ):
            yield "return_inside_loop", but(node, body=start, orelse=[last])
        case ast.For(body=[*start, ast.If(body=[ast.Break() | ast.Return()]) as leave, add]):
            yield "drops_the_last", but(node, body=[*start, add, leave])
    match node:
        case ast.For(body=body) | ast.While(body=body):
            for line in body:
                if isinstance(line, ast.Assign) and len(body) > 1 and code(line.value) in STARTS:
                    loop = but(node, body=[other for other in body if other is not line])
                    yield "starts_again_in_loop", ast.If(ast.Constant(True), [line, loop], [])  # type: ignore[list-item]
    match node:
        case ast.For(iter=ast.Name() as items):
            yield "changes_while_looping", but(node, iter=ast.Name(f"list({code(items)})"))
