import base64
from html.parser import HTMLParser

import pytest
from IPython.core.formatters import DisplayFormatter

from rlbyhand.drawing import Drawable, Picture, chart, side_by_side

from .reading import parse, words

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
    assert set(bundle) == {"text/html", "text/plain"}
    assert "up: from 1 at 1 to 2 at 2" in bundle["text/plain"]
    [(name, image)] = html_tags(bundle["text/html"])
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


@pytest.mark.parametrize("thing", [Curve(), Curve().picture()])
def test_saving_never_overwrites(thing, tmp_path):
    path = tmp_path / "curve.svg"
    thing.save(path)
    assert path.read_text(encoding="ascii") == Curve().picture().svg
    path.write_text("mine", encoding="ascii")
    with pytest.raises(ValueError, match="already exists"):
        thing.save(str(path))
    assert path.read_text(encoding="ascii") == "mine"
    with pytest.raises(ValueError, match="ends in .svg"):
        thing.save(tmp_path / "curve.png")


def test_a_drawable_shows_its_picture_and_keeps_its_own_repr():
    bundle, _ = DisplayFormatter().format(Curve())
    assert bundle == {"text/plain": "Curve()", "text/html": Curve().picture()._repr_html_()}


def test_side_by_side_holds_both():
    left = chart({"down": [2, 1]})
    both = side_by_side(left, Curve())
    assert {"down", "up"} <= set(words(both)) and both.width == 2 * left.width
    with pytest.raises(TypeError, match="needs pictures"):
        side_by_side([left, left])
