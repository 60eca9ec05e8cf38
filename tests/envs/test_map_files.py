"""Maps as people type and save them. A file is read rightly or refused, and never misread."""

import io
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest

from rlbyhand.envs import Maze, easy_map, hard_map, parse_map, read_map, shortest_route

MAPS = Path(__file__).parents[1] / "maps"
SMALL = [[int(x) for x in row] for row in ["1111111", "1201031", "1001011", "1000001", "1111111"]]
DOORS = [[int(x) for x in row] for row in ["112111", "100001", "101103", "111111"]]
# No border, and the first row, the last row and the outer columns are all floor.
OPEN = [[int(x) for x in row] for row in ["000000", "021000", "000000", "001030", "000000"]]


def typed(symbols, gap="", before="", after=""):
    return lambda grid: [before + gap.join(symbols[x] for x in row) + after for row in grid]


def savetxt(**options):
    def form(grid):
        np.savetxt(text := io.StringIO(), grid, **options)
        return text.getvalue().splitlines()

    return form


MARKED = {  # forms that give the floor a symbol
    "digits": typed("0123"),
    "digits and spaces": typed("0123", " "),
    "commas": typed("0123", ","),
    "spaces after commas": typed("0123", ", "),
    "trailing commas": typed("0123", ",", after=","),
    "semicolons and decimal commas": typed(["0,0", "1,0", "2,0", "3,0"], ";"),
    "tabs": typed("0123", "\t"),
    "quotes": typed(['"0"', '"1"', '"2"', '"3"'], ","),
    "drawn": typed(".#SG"),
    "drawn and spaced": typed(".#sg", " "),
    "digits and letters": typed("01SG"),
    "full width": typed("。＃ＳＧ"),
    "full-width commas": typed("０１２３", "、"),
    "savetxt": savetxt(),
    "savetxt with options": savetxt(fmt="%4.1f", delimiter=",", header="my maze"),
    "printed array": lambda grid: str(np.array(grid)).splitlines(),
    "printed floats": lambda grid: str(np.array(grid, float)).splitlines(),
    "python list": lambda grid: ["my_map = [", *typed("0123", ", ", "    [", "],")(grid), "]"],
}
BLANK = {  # forms that leave the floor blank
    "spaces": typed(" #SG"),
    "spreadsheet": typed(["", "1", "2", "3"], ","),
    "pasted spreadsheet": typed(["", "#", "S", "G"], "\t"),
    "view": lambda grid: Maze(grid, wrap=True).text().split("\n"),
}
SURROUNDINGS = {
    "nothing": lambda lines: lines,
    "empty lines": lambda lines: ["", *lines, "", ""],
    "title": lambda lines: ["Level 3", *lines],
    "title with a size": lambda lines: ["Maze 10x10 (2021-03-01)", "", *lines],
    "Japanese title": lambda lines: ["迷路", *lines],
    "comment": lambda lines: ["# my maze", *lines],
    "legend": lambda lines: ["0=floor 1=wall 2=start 3=goal", *lines, "", "S = start, G = goal"],
    "code fence": lambda lines: ["```", *lines, "```"],
}
PADDINGS = {
    "indented": lambda lines: ["    " + line for line in lines],
    "indented by a tab": lambda lines: ["\t" + line for line in lines],
    "trailing spaces": lambda lines: [line + " " * i for i, line in enumerate(lines)],
}


@pytest.mark.parametrize("path", sorted(MAPS.glob("small*")), ids=lambda path: path.name)
def test_every_small_file_is_the_same_maze(path):
    grid = read_map(path)
    assert grid.tolist() == SMALL and grid.dtype.kind == "i" and shortest_route(grid) == 8


def test_the_built_in_maps_are_the_files():
    assert read_map(str(MAPS / "easy.txt")).tolist() == easy_map.tolist()
    assert read_map(MAPS / "hard.txt").tolist() == hard_map.tolist()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("ragged", "line 3 has width 6, but the other rows have 7"),
        ("symbol", r"'H' at line 3, column 3\. Use 0 or \. for floor, 1 or #.* S .* G "),
        ("two-starts", "'S' at line 2, column 2 and 'S' at line 4, column 2"),
        ("walled-off", "No goal can be reached"),
    ],
)
def test_every_bad_file_names_its_fault(name, message):
    with pytest.raises(ValueError, match=message):
        read_map(MAPS / f"bad-{name}.txt")


@pytest.mark.parametrize("form", MARKED | BLANK)
def test_the_forms_combine(form):
    for grid in (SMALL, DOORS) if "spreadsheet" in form else (SMALL, DOORS, OPEN):
        # Without a border or a symbol for floor, padding would be more floor.
        changes = SURROUNDINGS | (PADDINGS if form in MARKED or grid is not OPEN else {})
        for name, change in changes.items():
            for newline in ("\n", "\r\n", "\r"):
                text = newline.join(change((MARKED | BLANK)[form](grid)))
                assert parse_map(text).tolist() == grid, name
                assert parse_map(text + newline).tolist() == grid, name


@pytest.mark.parametrize("form", [*MARKED, "spreadsheet", "pasted spreadsheet", "view"])
def test_random_open_mazes_are_never_misread(form):
    rng, read = np.random.default_rng(0), 0
    for _ in range(100):
        grid = (rng.random(rng.integers(3, 7, size=2)) < rng.choice([0, 0.3])).astype(int)
        grid.flat[rng.choice(grid.size, 2, replace=False)] = [2, 3]
        try:
            result = parse_map("\n".join((MARKED | BLANK)[form](grid)))
        except ValueError as error:
            assert shortest_route(grid, True) is None or "could be floor" in str(error)
        else:
            assert result.tolist() == grid.tolist()
            read += 1
    assert read > (20 if "spreadsheet" in form else 80)  # there, a blank edge could be a margin


@pytest.mark.parametrize("grid", [SMALL, OPEN, [[2, 0, 1], [0, 0, 3]], hard_map.tolist()])
@pytest.mark.parametrize("with_view", [False, True])
def test_what_view_prints_reads_back(grid, with_view, capsys):
    env = Maze(grid, with_view, wrap=True)
    for _ in range(2):  # the agent hides the S, and then has left it
        env.view()
        assert parse_map(capsys.readouterr().out).tolist() == grid
        env.step(1)


@pytest.mark.parametrize(
    ("form", "change"),
    [
        *[(form, PADDINGS[name]) for form in BLANK for name in ("indented", "indented by a tab")],
        ("spaces", lambda lines: ["  " + line for line in lines]),
        ("spaces", lambda lines: [line.rstrip() for line in lines]),
        ("view", lambda lines: ["", *(line.rstrip() for line in lines)]),
        ("spreadsheet", lambda lines: [line + "," for line in lines]),
        ("spreadsheet", lambda lines: ["," + line for line in lines]),
        ("spreadsheet", lambda lines: [*lines, "," * lines[0].count(",")]),
    ],
)
def test_indenting_trimming_or_exporting_never_changes_an_open_maze(form, change):
    rng = np.random.default_rng(1)
    for _ in range(60):
        grid = (rng.random(rng.integers(3, 7, size=2)) < 0.2).astype(int)
        grid[rng.integers(len(grid)), [0, -1]] = 2, 3  # a trimmed blank column leaves no trace
        if shortest_route(grid, wrap=True):
            try:
                assert (
                    parse_map("\n".join(change(BLANK[form](grid))) + "\n").tolist() == grid.tolist()
                )
            except ValueError as error:
                assert re.search("could be floor|other rows have", str(error))


@pytest.mark.parametrize("form", ["digits", "digits and spaces", "commas", "drawn", "spaces"])
@pytest.mark.parametrize("header", ["10 3", "3 10", "10,3,", "10 x 3"])
def test_a_size_above_the_maze_is_not_a_row(form, header):
    grid = [[1, 2, 1], *[[1, 0, 1]] * 8, [1, 3, 1]]
    lines = [header, *(MARKED | BLANK)[form](grid)]
    assert parse_map("\n".join(lines)).tolist() == grid
    with pytest.raises(ValueError, match="size on line 1 .* is \\(9, 3\\)"):
        parse_map("\n".join(lines[:3] + lines[4:]))


def test_a_first_row_of_two_numbers_is_still_a_row():
    assert parse_map("1 2\n0 3").tolist() == [[1, 2], [0, 3]]
    assert parse_map("112 111\n1     1\n1111311").shape == (3, 7)


def test_doors_in_opposite_walls_are_not_one_step_apart():
    grid = read_map(MAPS / "door-to-door.txt")
    assert shortest_route(grid, wrap=False) == 6
    for use in Maze, shortest_route:
        with pytest.raises(ValueError, match="two ways"):
            use(grid)


def test_a_walled_maze_may_sit_anywhere_in_a_spreadsheet():
    lines = ["," * 10, *typed(["", "1", "2", "3"], ",", ",,", ",,")(SMALL), "," * 10]
    assert parse_map("\n".join(lines)).tolist() == SMALL


@pytest.mark.parametrize("row", ["##H####", "XXXXXXX", "1l1I111", "#wall##", "##  ###", "-------"])
def test_an_outer_row_with_a_typo_is_not_a_title_or_a_note(row):
    rest = ["#S.#.G#", "#.....#"]
    with pytest.raises(ValueError, match=r"line 1\b"):
        parse_map("\n".join([row, *rest]))
    with pytest.raises(ValueError, match=r"line 3\b"):
        parse_map("\n".join([*rest, row]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wall,,,1\n1,2,3,1", "'WALL' at line 1, column 1"),
        ("1 1 door 1\n1 2 0 3", "line 1"),
        ("S.G\nthe middle\n...", "line 2"),
        ("S.Ω.G", r"'\\u03a9' at line 1, column 3"),
        ("2,0.5,3", "'0.5' at line 1, column 2"),
        ("1,2,3\n1,0", "line 2 has width 2"),
        ("# # # #\n# S G #\n# # # #", "Spaces could be floor here, or gaps"),
        ("\n#S  #\n#  G#", "could be floor here, or only a margin"),
        ("S   \n\n  #G", "could be floor here, or only a margin"),
        ("S##\n\nG##", "could be floor here, or only a margin"),
        ("1,1,1,1\n1,2,3,1\n,,,\n1,1,1,1", "Line 3 is blank"),
        ("[[2, 0], [0, 3]]", "each row on a line of its own"),
        ("S.B.G", "'B' at line 1"),
        ("2,,3\n,,", "Line 2 is blank. It could be floor"),
        ("  S##\n    G", "Column 1 is blank. It could be floor"),
        ("..G", "exactly one start"),
        ("S..", "Add a goal"),
        ("", "no maze"),
        (",,,\n,,,\n", "no maze"),
        ("Dear diary\n" * 1000, "no maze"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_refusal_names_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        parse_map(text)


def workbook():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp932", "gbk", "workbook"])
def test_a_file_that_is_not_utf8_is_told_how_to_be_saved(encoding, tmp_path):
    data = workbook() if encoding == "workbook" else "迷路\nS.G\n".encode(encoding)
    (tmp_path / "maze").write_bytes(data)
    with pytest.raises(ValueError, match='Save it as "CSV UTF-8"'):
        read_map(tmp_path / "maze")


def test_a_million_cells_is_the_limit():
    lines = ["23" + "1" * 998, *["1" * 1000] * 999]
    assert parse_map("\n".join(lines)).shape == (1000, 1000)
    for text in ["\n".join([*lines, "1" * 1000]), "23" + "0" * 3_000_000, "0\n" * 3_000_000]:
        with pytest.raises(ValueError, match="more than 1,000,000 squares"):
            parse_map(text)


def test_a_ligature_is_not_spelled_out():  # this one stands for 18 letters
    with pytest.raises(ValueError, match="more than 1,000,000 squares"):
        parse_map("\ufdfa" * 11_000_000)
    assert parse_map("S\u2026G").tolist() == [[2, 0, 0, 0, 3]]  # a phone's "..."


def test_32_megabytes_is_the_limit(tmp_path):
    with open(tmp_path / "maze", "wb") as file:
        file.truncate(32 * 2**20 + 1)
    with pytest.raises(ValueError, match="larger than 32 MB"):
        read_map(tmp_path / "maze")
