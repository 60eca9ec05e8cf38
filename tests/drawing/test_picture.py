import base64
from html.parser import HTMLParser

import pytest
from IPython.core.formatters import DisplayFormatter

from rlbyhand.drawing import (
    Drawable,
    Picture,
    agent_world_loop,
    backup_diagram,
    chart,
    side_by_side,
)

from .reading import parse, shown, words

AWKWARD = '<b>&amp; "it\'s" $1$ \u8ff7\u8def'


def html_tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: found.append((name, dict(attributes)))
    parser.feed(html)
    return found


class Curve(Drawable):
    def picture(self):
        return chart({"up": [1, 2]})

    def __repr__(self):
        return "Curve()"


def test_a_cell_shows_one_image_and_plain_text():
    picture = chart({"up": [1, 2]}, title=AWKWARD)
    bundle, _ = DisplayFormatter().format(picture)
    assert set(bundle) == {"text/html", "text/plain", "application/pdf"}
    assert "up: from 1 at 1 to 2 at 2" in bundle["text/plain"]
    [_, (name, image)] = html_tags(bundle["text/html"])
    assert name == "img" and "onload" not in image
    assert image["alt"] == picture.alt and AWKWARD in picture.alt
    kind, data = image["src"].split(",")
    assert kind == "data:image/svg+xml;base64"
    assert base64.b64decode(data).decode() == picture.svg


def test_labels_stay_text():
    label = AWKWARD
    picture = chart({label: [1, 2]}, levels={"<&>": 2}, x_label=label, y_label=label, title=label)
    assert sum(word.startswith(label) for word in words(picture) if word) == 4
    assert "<&> (2)" in words(picture)


def test_characters_that_xml_forbids_are_replaced():
    assert "a\ufffd\ufffd\ufffdb" in words(chart({"a\x00\x1b\ud800b": [1]}))


def test_the_paper_is_painted_and_nothing_has_an_id():
    root = parse(chart({"up": [1, 2]}).svg)
    paper = root.find("rect")
    assert paper.get("fill") == "#fff"
    assert [paper.get("width"), paper.get("height")] == [root.get("width"), root.get("height")]
    assert not any(element.get("id") for element in root.iter())


def test_a_long_title_wraps_instead_of_leaving_the_paper():
    title = "a rather long title " * 6
    lines = words(Picture("", 300, 10, "", title=title))
    assert " ".join(lines) == title.strip() and max(map(len, lines)) < 35


@pytest.mark.parametrize("suffix", [".svg", ".pdf"])
def test_saving_replaces_our_own_picture_and_no_other_file(suffix, tmp_path):
    path = tmp_path / f"curve{suffix}"
    chart({"first": [1, 2]}).save(path)
    first = path.read_bytes()
    Curve().save(str(path))
    ours = path.read_bytes()
    assert ours != first and (suffix == ".pdf" or ours.decode() == Curve().picture().svg)
    for theirs in (b"mine", b"", ours.replace(b"Helvetica", b"Helvetico"), ours + b"\n"):
        path.write_bytes(theirs)
        with pytest.raises(ValueError, match="already exists"):
            Curve().save(path)
        assert path.read_bytes() == theirs
    with pytest.raises(ValueError, match="ends in .svg"):
        Curve().save(tmp_path / "curve.png")
    assert list(tmp_path.iterdir()) == [path]


def test_a_save_that_fails_keeps_the_old_picture(tmp_path, monkeypatch):
    def full_disk(path, content):
        path.write_text("half", encoding="ascii")
        raise OSError(28, "No space left on device")

    Curve().save(path := tmp_path / "curve.svg")
    monkeypatch.setattr(type(path), "write_bytes", full_disk)
    with pytest.raises(OSError, match="No space"):
        chart({"other": [1, 2]}).save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text(encoding="ascii") == Curve().picture().svg


def test_a_drawable_shows_its_picture_and_keeps_its_own_repr():
    bundle, _ = DisplayFormatter().format(Curve())
    assert bundle == DisplayFormatter().format(Curve().picture())[0] | {"text/plain": "Curve()"}


def test_side_by_side_holds_both():
    left = chart({"down": [2, 1]})
    both = side_by_side(left, Curve())
    assert {"down", "up"} <= set(words(both)) and len(both.panels) == 2
    with pytest.raises(TypeError, match="needs pictures"):
        side_by_side([left, left])


def test_the_title_of_a_pair_stays_text():
    html = side_by_side(Curve(), Curve(), title=AWKWARD, notes=["<i>"])._repr_html_()
    assert [name for name, _ in html_tags(html)] == "div p b div img img p".split()


@pytest.mark.parametrize(
    "name, states, actions, takes_max",  # counted in Sutton and Barto's diagrams
    [
        ("policy evaluation", 7, 3, False),
        ("value iteration", 7, 3, True),
        ("td(0)", 2, 1, False),
        ("Sarsa", 1, 2, False),
        ("Expected Sarsa", 1, 4, False),
        ("Q-learning", 1, 4, True),
    ],
)
def test_a_backup_diagram_has_the_books_nodes(name, states, actions, takes_max):
    picture = backup_diagram(name)
    fills = [circle.get("fill") for circle in shown(picture, "circle")]
    assert (fills.count("#fff"), len(fills)) == (states, states + actions)
    assert ("max" in words(picture)) == takes_max


def test_the_diagrams_name_their_parts():
    assert {"agent", "world", "action"} <= set(words(agent_world_loop()))
    with pytest.raises(ValueError, match="Expected Sarsa"):
        backup_diagram("Q")


def test_a_note_may_be_one_string():
    note = "Both runs used seed 0."
    assert side_by_side(Curve(), Curve(), notes=note).notes == note
    assert Picture("", 200, 50, "Nothing.", notes=note).notes == note
