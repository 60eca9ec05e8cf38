"""The command that re-executes chapters."""

import nbformat
import pytest

from .kernel import merge_streams, notebook_of, printed, read
from .refresh import refresh


def test_an_unchanged_notebook_gives_no_diff_and_no_pause_is_waited_for(tmp_path, capsys):
    code = "import os, time\nfor n in range(3):\n    print(n, flush=True)\n    time.sleep(3600)"
    paths = tmp_path / "one.ipynb", tmp_path / "two.ipynb"
    for path in paths:
        nbformat.write(notebook_of(code, "os.listdir()", "set('abcdefgh')"), path)
        assert refresh(path)
    assert paths[0].read_bytes() == paths[1].read_bytes()
    counting, listing, _ = read(paths[0]).cells
    assert (counting.source, counting.execution_count) == (code, 1)
    assert [output.text for output in counting.outputs] == ["0\n1\n2\n"]
    assert printed(listing) == "[]"
    assert b"\r" not in paths[0].read_bytes()
    assert "kB" in capsys.readouterr().out


@pytest.mark.parametrize(
    "code, reason",
    [("1 / 0", "ZeroDivisionError"), ("import warnings; warnings.warn('careful')", "careful")],
)
def test_a_notebook_that_does_not_run_clean_is_left_alone(code, reason, tmp_path, capsys):
    path = tmp_path / "chapter.ipynb"
    nbformat.write(notebook_of("print('fine')", code), path)
    before = path.read_bytes()
    assert not refresh(path)
    assert path.read_bytes() == before
    assert reason in capsys.readouterr().out


def test_printed_text_keeps_its_place_and_loses_what_was_overprinted():
    def text(words):
        return nbformat.v4.new_output("stream", name="stdout", text=words)

    picture = nbformat.v4.new_output("display_data", {"text/plain": "picture"})
    outputs = [text("a\n\r10%"), text("\r99%"), text("\rdone\r\n"), picture, text("b\n")]
    assert merge_streams(outputs) == [text("a\ndone\n"), picture, text("b\n")]
