"""Reads a maze as people really type and save it. The manual lists the forms."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import Literal

import numpy as np

from .maps import FLOOR, GOAL, MAX_CELLS, START, WALL, check_size, solvable_map

MAX_BYTES = 32 * 2**20
MAX_PROSE = 100  # lines of title above the maze, or of notes below it
SYMBOLS = {"": FLOOR, ".": FLOOR, "#": WALL, "S": START, "G": GOAL, "0": 0, "1": 1, "2": 2, "3": 3}
ALLOWED = "Use 0 or . for floor, 1 or # for a wall, 2 or S for the start, and 3 or G for a goal."
NO_MAZE = f"There is no maze in this text. {ALLOWED}"
NUMBER = re.compile(r"([0-3])(?:[.,]0*)?(?:E[+-]0+)?")  # 1, 1.0 and numpy's 1.000e+00
SPACED_NUMBERS = re.compile(r"\s*\d(?:\.\d*\s+\d\.|\.\d+E)")
DATE_OR_SIZE = re.compile(r"\d+([-/:]\d+)+|(?<=[A-Z:] )\d+ ?[X\xd7] ?\d+|\(.*?\)")  # or an aside
SIZE = re.compile(r"\s*(\d{1,7})(?:\s*[,;X\xd7]\s*|\s+)(\d{1,7})[\s,;]*")
AGENT = "A"

Lines = dict[int, str]  # by line number
Margins = Literal["all", "left", None]  # a spreadsheet may add them anywhere, an indent on the left
Rows = dict[int, list[str]]  # line number -> the cells on that line, "" for a blank one


def read_map(path: str | os.PathLike) -> np.ndarray:
    """Read a map file, and return an integer array for `Maze`."""
    with open(os.fspath(path), "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError("The map file is larger than 32 MB. Use a smaller maze.")
    text = data.decode("utf-8-sig", errors="replace")
    if "\ufffd" in text or "\0" in text:
        cure = 'Save it as "CSV UTF-8" from a spreadsheet, or as UTF-8 text from an editor.'
        raise ValueError(f"The map file is not UTF-8 text. {cure}")
    return parse_map(text)


def parse_map(text: str) -> np.ndarray:
    """Turn the text of a map into an integer array for `Maze`."""
    lines, size = without_size(maze_lines(text))
    cut, margins = cutter("\n".join(lines.values()))
    rows, cells = {}, 0
    for number, line in lines.items():
        rows[number] = cut(line)
        cells += len(rows[number])
        check_size(cells - MAX_CELLS // 10)  # stop early, but leave room for blank margins
    codes = symbol_codes(rows)
    grid = np.array([[codes[cell] for cell in row] for row in without_margins(rows, margins)])
    if size and sorted(size) != sorted(grid.shape):
        found = f"The size on line {min(lines) - 1} is {size}, but the maze is {grid.shape}."
        raise ValueError(f"{found} Correct that line, or delete it.")
    return solvable_map(grid, wrap=True)


def maze_lines(text: str) -> Lines:
    """The lines, in ASCII capitals, without any title above the maze or note below it."""
    check_size((len(text) - len(text.encode("ascii", "ignore"))) // 4)
    # NFKC turns what a Japanese or Chinese input method types into ASCII, bar two marks.
    forms = {ord(c): unicodedata.normalize("NFKC", c) for c in set(re.sub("[\0-\x7f]+", "", text))}
    text = text.translate({code: form for code, form in forms.items() if len(form) <= 3})
    text = text.upper().replace("\u3002", ".").replace("\u3001", ",")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    check_size(text.count("\n") // 2)
    lines = text.removesuffix("\n").split("\n")
    written = [i for i, line in enumerate(lines) if line.strip(' \t,;"')]
    if (first := next((i for i in written[:MAX_PROSE] if not is_prose(lines[i])), None)) is None:
        raise ValueError(NO_MAZE)
    last = next((i for i in written[::-1][:MAX_PROSE] if not is_prose(lines[i])), written[-1])
    top = max((i + 1 for i in written if i < first), default=0)
    top += "[ ]" in text and not lines[top]  # view() prints an empty line first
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


def without_size(lines: Lines) -> tuple[Lines, tuple[int, ...]]:
    """Take off a first line that is the height and width. "11 11" is a row if spaces are floor."""
    first, *rest = [number for number, line in lines.items() if line.strip()]
    match = SIZE.fullmatch(lines[first][:500])
    size = (int(match[1]), int(match[2])) if match and rest else (0, 0)
    has_floor = any("." in line or "0" in line for line in lines.values())
    if max(size) > 3 and (has_floor or len(rest) in size):
        return {number: line for number, line in lines.items() if number > first}, size
    return lines, ()


def cutter(text: str) -> tuple[Callable[[str], list[str]], Margins]:
    """Choose how to cut a line into cells. Also say where this kind of text may have margins."""
    most = 2 * MAX_CELLS  # cut no further into an endless line
    if "[ ]" in text or (AGENT in text and not text.strip(" \nSAG")):  # as view() prints it
        mark = text.index("[ ]") if "[ ]" in text else text.index(AGENT) - 1
        indent = (mark - text.rfind("\n", 0, mark + 1) - 1) % 3
        return lambda line: cut_view(line[: 3 * most], indent), "left" if indent else None
    if re.search(r"\][ ,]*\[", text):
        raise ValueError("One line holds several rows. Put each row on a line of its own.")
    # A tab may only be padding round rows whose symbols run together.
    tabs = "\t" in text and (re.search(r"\S *\t[ \t]*\S", text) or not re.search(r"\S *\S", text))
    if marks := [mark for mark in (";,\t" if tabs else ";,") if mark in text]:
        return lambda line: [cell.strip(' \t"[]') for cell in line.split(marks[0], most)], "all"
    if "." in text or "0" in text:  # the floor has a symbol, so spaces are only padding
        return lambda line: cut_padded(line.strip(' \t"[]'), most), None
    lines = [line for line in text.split("\n") if line.strip()]
    if " " in text.strip() and not any(line.strip()[1::2].strip() for line in lines):
        raise ValueError("Spaces could be floor here, or gaps between squares. Use dots as floor.")
    indented = all(line.startswith(("  ", "\t")) for line in lines)
    return lambda line: [cell.strip() for cell in line[:most]], "left" if indented else None


def cut_view(line: str, indent: int) -> list[str]:
    cells = [line[i : i + 3].replace("[ ]", "#").strip() for i in range(indent, len(line), 3)]
    return line[:indent].split() + cells  # a row that sticks out to the left must lose nothing


def cut_padded(line: str, most: int) -> list[str]:
    parts = line.split(None, most)
    return parts if SPACED_NUMBERS.match(line) else list("".join(parts)[:most])


def symbol_codes(rows: Rows) -> dict[str, int]:
    """What each symbol in the rows stands for. Refuses an unknown symbol or a second start."""
    found = set().union(*rows.values())
    codes = {cell: int(number[1]) for cell in found if (number := NUMBER.fullmatch(cell))} | SYMBOLS
    starts = {cell for cell in found if codes.get(cell) == START}
    codes[AGENT] = FLOOR if starts else START
    if not starts and GOAL not in map(codes.get, found):  # a route from A to B
        codes["B"] = GOAL
    if unknown := places(rows, found - set(codes)):
        raise ValueError(f"Unknown symbol {unknown[0]}. {ALLOWED}")
    for symbols in (starts, {AGENT}):
        if len(both := places(rows, symbols)) > 1:
            raise ValueError(f"There are two starts: {both[0]} and {both[1]}. Keep only one.")
    return codes


def places(rows: Rows, symbols: set[str]) -> list[str]:
    """Where the first two of these symbols stand, in words."""
    holders = (n for n, row in rows.items() if not symbols.isdisjoint(row))
    found = ((n, i) for n in holders for i, cell in enumerate(rows[n]) if cell in symbols)
    return [f"{rows[n][i][:20]!a} at line {n}, column {i + 1}" for n, i in islice(found, 2)]


def without_margins(rows: Rows, margins: Margins) -> list[list[str]]:
    """The maze as a rectangle. Blank rows and columns round it go, unless they are its floor."""
    if not (filled := {number: row for number, row in rows.items() if any(row)}):
        raise ValueError(NO_MAZE)
    first, last, width = min(filled), max(filled), common_width(filled)
    used = [column for column in range(width) if any(row[column] for row in filled.values())]
    core = [row[used[0] : used[-1] + 1] for row in filled.values()]
    drawn = np.array([[*map(bool, row)] for row in core])
    marked = any(cell[:1] in (".", "0") for cell in set().union(*core))
    blank = {number: row for number, row in rows.items() if not any(row)}
    if margins == "all" or marked:  # a blank line is a row only if it has a row's cells
        blank = {n: row for n, row in blank.items() if len(row) >= max(width, 2)}
    elif any(row and not row[-1] for row in rows.values()):  # no editor has trimmed the lines,
        blank = {n: row for n, row in blank.items() if row or first < n < last}  # so "" is no row
    inner = [number for number in blank if first < number < last]
    walled = [min(drawn.shape) >= 3 and side.all() for side in (drawn[[0, -1]], drawn[:, [0, -1]])]
    if all(walled) or (marked and drawn.all()):
        if inner:
            raise ValueError(f"Line {inner[0]} is blank. Delete it, or mark its floor with dots.")
        return core
    # Blanks are floor, and no border says where the floor ends.
    unsure = margins == "all" or any(walled)
    doubts = [f"Line {n}" for n in blank if len(blank[n]) < width or (unsure and n not in inner)]
    doubts += ["Column 1"] if used[0] > 0 and (unsure or margins == "left") else []
    doubts += [f"Column {width}"] if used[-1] < width - 1 and unsure else []
    if doubts:
        cure = "Delete it, or mark all the floor with dots."
        raise ValueError(f"{doubts[0]} is blank. It could be floor here, or only a margin. {cure}")
    return [rows[number][:width] for number in sorted(filled | blank)]


def common_width(rows: Rows) -> int:
    """The width that all the rows share. Blanks may trail past it."""
    shortest = min(map(len, rows.values()))
    if not any(any(row[shortest:]) for row in rows.values()):
        return shortest
    width = Counter(map(len, rows.values())).most_common(1)[0][0]
    odd = next(n for n, row in rows.items() if len(row) < width or any(row[width:]))
    found = f"The row on line {odd} has width {len(rows[odd])}, but the other rows have {width}."
    raise ValueError(f"{found} Make every row the same width.")
