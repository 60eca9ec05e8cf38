"""Reads a maze as people really type and save it. The manual lists the forms."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable

import numpy as np

from .maps import FLOOR, GOAL, MAX_CELLS, START, WALL, check_size, checked_map

MAX_BYTES = 32 * 2**20
MAX_PROSE = 100  # lines of title above the maze, or of notes below it
SYMBOLS = {"": FLOOR, ".": FLOOR, "#": WALL, "S": START, "G": GOAL, "0": 0, "1": 1, "2": 2, "3": 3}
ALLOWED = "Use 0 or . for floor, 1 or # for a wall, 2 or S for the start, and 3 or G for a goal."
NUMBER = re.compile(r"([0-3])(?:[.,]0*)?(?:E[+-]0+)?")  # 1, 1.0 and numpy's 1.000e+00
SPACED_NUMBERS = re.compile(r"\s*\d(?:\.\d*\s+\d\.|\.\d+E)")
DATE_OR_SIZE = re.compile(r"\d+([-/:]\d+)+|(?<=[A-Z:] )\d+ ?[X\xd7] ?\d+|\(.*?\)")  # or an aside
AGENT = "A"

Rows = dict[int, list[str]]  # line number -> the cells on that line, "" for a blank one


def read_map(path: str | os.PathLike) -> np.ndarray:
    """Read a map file, and return an integer array for `Maze`."""
    with open(os.fspath(path), "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError("The map file is larger than 32 MB. Use a smaller maze.")
    text = data.decode("utf-8-sig", errors="replace")
    if "\ufffd" in text or "\0" in text:
        raise ValueError(
            'The map file is not UTF-8 text. Save it as "CSV UTF-8" from a spreadsheet, '
            "or as plain text in UTF-8 from an editor."
        )
    return parse_map(text)


def parse_map(text: str) -> np.ndarray:
    """Turn the text of a map into an integer array for `Maze`."""
    lines = maze_lines(text)
    cut, is_table = cutter("\n".join(lines.values()))
    rows, cells = {}, 0
    for number, line in lines.items():
        rows[number] = cut(line)
        cells += len(rows[number])
        check_size(cells - MAX_CELLS // 10)  # stop early, but leave room for blank margins
    codes = symbol_codes(rows)
    grid = without_margins(rows, is_table, floor_is_marked(rows))
    return checked_map(np.array([[codes[cell] for cell in row] for row in grid]), wrap=True)


def maze_lines(text: str) -> dict[int, str]:
    """The lines by number, without any title above the maze or note below it."""
    # NFKC turns what a Japanese or Chinese input method types into ASCII, bar two marks.
    text = unicodedata.normalize("NFKC", text).upper().replace("\u3002", ".").replace("\u3001", ",")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    check_size(text.count("\n") // 2)
    lines = text.removesuffix("\n").split("\n")
    written = [i for i, line in enumerate(lines) if line.strip(' \t,;"')]
    first = next((i for i in written[:MAX_PROSE] if not is_prose(lines[i])), None)
    if first is None:
        raise ValueError(f"There is no maze in this text. {ALLOWED}")
    last = next((i for i in written[::-1][:MAX_PROSE] if not is_prose(lines[i])), written[-1])
    top = max((i + 1 for i in written if i < first), default=0)
    if "[ ]" in text and not lines[top]:  # view() prints an empty line first
        top += 1
    bottom = min((i for i in written if i > last), default=len(lines))
    return {i + 1: lines[i] for i in range(top, bottom)}


def is_prose(line: str) -> bool:
    """Whether a line is mostly words. A row of the maze with a typo in it is not."""
    line = DATE_OR_SIZE.sub("", line[:500])
    if any(cell.strip(' "') in SYMBOLS.keys() - {""} for cell in re.split("[,;\t]", line)):
        return False
    words = [word for word in re.findall(r"[^\W\d_]+", line) if len(set(word) - set("SGA")) > 1]
    repeats_itself = len(words) > 2 and len(set(words)) == 1
    weight = sum(min(len(word), 3) for word in words)  # one long word must not outweigh a row
    return "```" in line or (weight > len(re.findall("[#.0-3[]", line)) and not repeats_itself)


def cutter(text: str) -> tuple[Callable[[str], list[str]], bool]:
    """Choose how to cut a line into cells. Also say whether the text is a spreadsheet's."""
    most = 2 * MAX_CELLS  # cut no further into an endless line
    if "[ ]" in text or (AGENT in text and not text.strip(" \nSAG")):  # as view() prints it
        mark = text.index("[ ]") if "[ ]" in text else text.index(AGENT) - 1
        indent = (mark - text.rfind("\n", 0, mark + 1) - 1) % 3
        return lambda line: cut_view(line[: 3 * most], indent), False
    if re.search(r"\][ ,]*\[", text):
        raise ValueError("One line holds several rows. Put each row on a line of its own.")
    # A tab may only be padding round rows whose symbols run together.
    tabs_divide = "\t" in text and (
        re.search(r"\S *\t[ \t]*\S", text) or not re.search(r"\S *\S", text)
    )
    if separators := [mark for mark in (";,\t" if tabs_divide else ";,") if mark in text]:
        return lambda line: [cell.strip(' \t"[]') for cell in line.split(separators[0], most)], True
    if "." in text or "0" in text:  # the floor has a symbol, so spaces are only padding
        return lambda line: cut_padded(line.strip(' \t"[]'), most), False
    lines = text.split("\n")
    if " " in text.strip() and not any(line.strip()[1::2].strip() for line in lines):
        raise ValueError("Spaces could be floor here, or gaps between cells. Mark floor with dots.")
    return lambda line: [cell.strip() for cell in line[:most]], False


def cut_view(line: str, indent: int) -> list[str]:
    cells = [line[i : i + 3].strip() for i in range(indent, len(line), 3)]
    if line[:indent].strip():  # a row that sticks out to the left must not lose anything
        cells.insert(0, line[:indent])
    return ["#" if cell == "[ ]" else cell for cell in cells]


def cut_padded(line: str, most: int) -> list[str]:
    parts = line.split(None, most)
    return parts if SPACED_NUMBERS.match(line) else list("".join(parts)[:most])


def symbol_codes(rows: Rows) -> dict[str, int]:
    """What each symbol in the rows stands for. Refuses an unknown symbol or a second start."""
    found = set().union(*rows.values())
    codes = {cell: int(number[1]) for cell in found if (number := NUMBER.fullmatch(cell))} | SYMBOLS
    starts = {cell for cell in found if codes.get(cell) == START}
    codes[AGENT] = FLOOR if starts else START
    if unknown := places(rows, found - set(codes)):
        raise ValueError(f"Unknown symbol {unknown[0]}. {ALLOWED}")
    for symbols in (starts, {AGENT}):
        if len(both := places(rows, symbols)) > 1:
            raise ValueError(f"There are two starts: {both[0]} and {both[1]}. Keep only one.")
    return codes


def places(rows: Rows, symbols: set[str]) -> list[str]:
    """Where the first two of these symbols stand, in words."""
    found = []
    for number, row in rows.items():
        if not symbols.isdisjoint(row):
            columns = [i for i, cell in enumerate(row) if cell in symbols][:2]
            found += [f"{row[i][:20]!a} at line {number}, column {i + 1}" for i in columns]
        if len(found) > 1:
            break
    return found


def floor_is_marked(rows: Rows) -> bool:
    return any(cell[:1] in (".", "0") for cell in set().union(*rows.values()))


def without_margins(rows: Rows, is_table: bool, marked: bool) -> list[list[str]]:
    """The maze as a rectangle. Blank rows and columns round it go, unless they are its floor."""
    filled = {number: row for number, row in rows.items() if any(row)}
    if not filled:
        raise ValueError(f"There is no maze in this text. {ALLOWED}")
    width = common_width(filled)
    used = [column for column in range(width) if any(row[column] for row in filled.values())]
    core = [row[used[0] : used[-1] + 1] for row in filled.values()]
    blanks_inside = not all(map(all, core))
    blank_is_floor = blanks_inside or not marked
    blank_rows = {number: row for number, row in rows.items() if not any(row)}
    first, last = min(filled), max(filled)
    if is_table or marked:  # a blank line is a row only if it has a row's cells
        blank_rows = {n: row for n, row in blank_rows.items() if len(row) >= max(width, 2)}
    elif not blanks_inside or any(row and not row[-1] for row in rows.values()):
        # No editor has trimmed floor off the ends of lines, so an outer empty line never held any.
        blank_rows = {n: row for n, row in blank_rows.items() if row or first < n < last}
    inner = [number for number in blank_rows if first < number < last]
    walls = np.array([[cell[:1] in ("#", "1") for cell in row] for row in core])
    roomy = min(walls.shape) >= 3
    closed = roomy and walls[[0, -1]].all() and walls[:, [0, -1]].all()
    if closed or not blank_is_floor:
        if inner and (is_table or blank_is_floor):
            raise ValueError(f"Line {inner[0]} is blank. Delete it, or mark its floor with dots.")
        return core
    has_margin = len(blank_rows) > len(inner) or len(core[0]) < width
    partly_closed = roomy and (walls[[0, -1]].all() or walls[:, [0, -1]].all())
    if any(len(row) < width for row in blank_rows.values()) or (has_margin and partly_closed):
        raise ValueError(
            "A blank line or column could be floor here, or only a margin. "
            "Delete it, or mark all the floor with dots."
        )
    return [rows[number][:width] for number in sorted(filled | blank_rows)]


def common_width(rows: Rows) -> int:
    """The width that all the rows share. Blanks may trail past it."""
    ends = {n: len(row) - [*map(bool, reversed(row))].index(True) for n, row in rows.items()}
    shortest = min(map(len, rows.values()))
    if max(ends.values()) <= shortest:
        return shortest
    width = Counter(map(len, rows.values())).most_common(1)[0][0]
    odd = next(n for n, row in rows.items() if len(row) < width or ends[n] > width)
    raise ValueError(
        f"The row on line {odd} has {len(rows[odd])} cells, but the other rows have {width}. "
        "Make every row the same width."
    )
