"""Keeps a changed copy of some code from filling the memory.

Our change may make it double a list in each turn, or give numpy a list that holds itself. Python
cannot stop one operation half way, so the copy measures each value before it uses that value:

    np.mean(row) * n    becomes, in short,    small(np.mean(small(row))) * small(n)
"""

import ast
from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from .changes import places
from .source import rebuilt

MAX_SIZE = 10_000  # items in one value. Also the largest int in an operation, as in [0] * n
MAX_INT = 1_000_000  # the largest int anywhere else
MAX_ITEMS = 300_000  # in all the values that a copy uses on one case


# This is not an Exception, so that the copy's own `except Exception` lets it through.
class TooLarge(BaseException):
    pass


class Meter:
    """Measures values, and counts the items that it has seen in them."""

    items = 0

    def small(self, value: object, max_int: int) -> object:
        """The value, unless it is too large an int, or unfolds into too many items."""
        self.items += 1
        if isinstance(value, (int, np.integer)) and not -MAX_INT <= value <= max_int:
            raise TooLarge
        if isinstance(value, (int, float)) and self.items <= MAX_ITEMS:  # most values are numbers
            return value
        parts, most = [value], min(self.items + MAX_SIZE, MAX_ITEMS)
        for part in parts:  # the list grows as we find parts inside parts
            if isinstance(part, (list, tuple, set, deque, dict)):
                parts += part.values() if isinstance(part, dict) else part
                self.items += len(part)
            elif isinstance(part, (np.ndarray, str)):
                self.items += part.size if isinstance(part, np.ndarray) else len(part)
            if self.items > most or (isinstance(part, range) and part[max_int:]):
                raise TooLarge
        return self.one_by_one(value) if isinstance(value, Iterator) else value

    def one_by_one(self, items: Iterator[object]) -> Iterator[object]:
        """An iterator may have no end, so each of its items is measured as it comes."""
        for item in items:
            self.small([item], MAX_SIZE)
            yield item


METER = Meter()


def max_int_for(node: ast.AST, parent: ast.AST) -> int | None:
    """The largest int that a node may give, or None if its value is not measured at all."""
    if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", 0), (ast.Store, ast.Del)):
        return None
    if isinstance(node, (ast.Constant, ast.Starred, ast.Slice, ast.FormattedValue)):
        return None
    match parent:
        case ast.Call(func=used) | ast.Subscript(value=used) if node is used:
            return None  # calling or indexing a value does not unfold it
        case ast.Attribute(attr="append") | ast.pattern():
            return None
        case ast.Call(func=ast.Name("range" | "min" | "max")):  # these build nothing large
            return MAX_INT
        case ast.BinOp() | ast.AugAssign() | ast.Call() | ast.keyword() | ast.Tuple() | ast.List():
            return MAX_SIZE
    return MAX_INT


def guarded_copy(answer: Callable, text: str) -> Callable | None:
    """What a changed text defines under the answer's name. None if the change has broken it."""
    try:
        tree = ast.parse(text)
        for parent, holder, key in list(places(tree)):
            if max_int := max_int_for(node := holder[key], parent):
                small, most = ast.Name("__small__", ast.Load()), ast.Constant(max_int)
                holder[key] = ast.Call(small, [node, most], [])
                for new in small, most, holder[key]:
                    ast.copy_location(new, node)
        METER.items = 0  # a default value, or the body of a class, runs now
        return rebuilt(answer, tree, __small__=METER.small)
    except (Exception, TooLarge):
        return None
