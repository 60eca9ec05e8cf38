import numpy as np
import pytest

import rlbyhand as rl
from rlbyhand.cli import main
from tests.programs import ROOT


def room(walls=0.0, seed=0):
    cells = (np.random.default_rng(seed).random((41, 41)) < walls).astype(int)
    cells[:2, :2] = cells[-2:, -2:] = 0
    cells[0, 0], cells[-1, -1] = 2, 3
    return cells


def snake():
    cells = room()
    cells[1::2] = 1
    cells[1::4, -1] = cells[3::4, 0] = 0
    return cells


def stairs():
    """Diagonal walls make the longest corridor: 1,066 steps."""
    diagonal = np.indices((41, 41)).sum(axis=0)
    cells = room() + (diagonal % 3 == 2) * (diagonal < 80)
    for turn, wall in enumerate(range(2, 80, 3)):
        cells[tuple(np.argwhere(diagonal == wall)[turn % 2 - 1])] = 0
    return cells


def loops():
    cells = rl.random_map(41, 41, seed=0)
    cells[(cells == 1) & (np.random.default_rng(0).random(cells.shape) < 0.1)] = 0
    return cells


def learn(cells, tmp_path, *options):
    np.savetxt(tmp_path / "map.txt", cells, fmt="%d")
    return main(["maze", str(tmp_path / "map.txt"), *options])


def test_the_hard_map_is_learned_and_played(capsys):
    assert main(["maze"]) == 0
    out = capsys.readouterr().out
    assert out.endswith("\nlearned 22 steps, shortest 22\n") and out.count(" A ") == 23
    assert "wrap" not in out


@pytest.mark.slow
@pytest.mark.parametrize("make", [room, snake, stairs, loops, lambda: room(0.2)])
def test_any_kind_of_41_by_41_maze_is_learned(make, tmp_path, capsys):
    assert learn(make(), tmp_path, "--no-wrap") == 0
    out, shortest = capsys.readouterr().out, rl.shortest_route(make(), wrap=False)
    assert out.endswith(f"learned {shortest:,} steps, shortest {shortest:,}\n")
    assert out.count("*") == shortest - 1


@pytest.mark.parametrize(
    "options, steps", [(["--wrap"], "1 step"), ([], "4 steps"), (["--no-wrap"], "4 steps")]
)
def test_a_route_over_the_edge_is_pointed_out(options, steps, tmp_path, capsys):
    learn([[2, 0, 0, 0, 3], [1] * 5], tmp_path, *options)
    out = capsys.readouterr().out
    assert f"learned {steps}," in out and ("wrapped edge" in out) == (steps == "1 step")


def test_a_drawn_maze_does_not_wrap(capsys):
    assert main(["maze", str(ROOT / "tests/maps/door-to-door.txt")]) == 0
    assert capsys.readouterr().out.endswith("learned 6 steps, shortest 6\n")


def test_a_maze_that_needs_wrapping_says_so(tmp_path, capsys):
    assert learn([[2, 1, 0, 3]], tmp_path) == 1 and "--wrap" in capsys.readouterr().err


def test_a_maze_too_large_for_the_budget_says_so(tmp_path, capsys):
    assert learn(snake(), tmp_path, "--no-wrap", "--budget", "2000") == 1
    out, err = capsys.readouterr()
    assert out == "" and "budget of 2,000 steps" in err and err.count("\n") == 1


def test_a_bad_or_missing_map_gets_one_line(tmp_path, capsys):
    assert learn([[2, 0], [0, 0]], tmp_path) == main(["maze", str(tmp_path / "none.txt")]) == 1
    first, second = capsys.readouterr().err.splitlines()
    assert "goal" in first and "none.txt" in second
