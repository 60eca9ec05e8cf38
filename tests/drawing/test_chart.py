import numpy as np
import pytest

from rlbyhand.drawing import chart
from rlbyhand.drawing.axes import Axis
from rlbyhand.drawing.chart import COLOURS, HEIGHT
from rlbyhand.drawing.series import Series

from .reading import kilobytes, points, shown, words

pytestmark = pytest.mark.filterwarnings("error")  # a warning would land in a saved chapter
NOISE = np.random.default_rng(0).normal(size=5000)


def curve(picture, index=0):
    return next(p for p in shown(picture, "path") if p.get("stroke") == COLOURS[index])


def heights(picture):
    return np.array(points(curve(picture)))[:, 1]


def test_points_stand_where_the_axis_labels_say():
    picture = chart({"a": [0, 60, 20]}, x=[100, 300, 800])
    labels = {t.text: (int(t.get("x")), int(t.get("y"))) for t in shown(picture, "text")}
    pairs = [("100", "0"), ("300", "60"), ("800", "20")]
    expected = [(labels[x][0], labels[y][1] - 4) for x, y in pairs]  # text sits 4 below its middle
    assert np.allclose(points(curve(picture)), expected, atol=1)
    assert len(shown(picture, "circle")) == 3


def test_lines_differ_by_dash_as_well_as_colour():
    picture = chart({n: [n, n + 1] for n in range(6)})
    assert len({curve(picture, n).get("stroke-dasharray") for n in range(6)}) == 6


def test_a_long_curve_is_binned_and_small():
    picture = chart({"return": NOISE})
    assert len(heights(picture)) == 100 and kilobytes(picture) < 100
    assert "mean of 50 values" in picture.alt and "two standard errors" in picture.alt


def test_bins_are_means():
    binned = chart({"a": np.tile([0, 10], 100) + np.arange(200) // 2}, y_range=(0, 400))
    assert (heights(binned) == heights(chart({"a": 5 + np.arange(100)}, y_range=(0, 400)))).all()


def test_max_points_turns_the_smoothing_off():
    picture = chart({"a": NOISE[:700]}, max_points=700)
    assert len(heights(picture)) == 700 and "mean" not in picture.alt


def test_the_band_of_a_smoothed_line_is_two_standard_errors():
    line = Series("a", NOISE, None, None)
    line.shorten(100, log_x=False, add_band=True)
    errors = NOISE.reshape(100, 50).std(axis=1, ddof=1) / 50**0.5
    assert np.allclose([line.high - line.y, line.y - line.low], 2 * errors)
    assert "band" not in chart({"epsilon": 0.99 ** np.arange(1000)}).alt  # it has no noise


def test_the_first_falls_from_a_cliff_do_not_hide_which_line_is_higher():
    start = np.append([-1500, -700, -300, -150], np.zeros(296))
    picture = chart({"a": start - 25 + NOISE[:300], "b": start - 50 + NOISE[:300]})
    a, b = (points(curve(picture, n))[-1][1] for n in (0, 1))
    assert b - a > HEIGHT / 10 and "off the scale" in picture.alt


def test_six_long_curves_with_bands_stay_small():
    lines = {n: NOISE + n for n in range(6)}
    assert kilobytes(chart(lines, bands={n: (y - 1, y + 1) for n, y in lines.items()})) < 80


@pytest.mark.parametrize("length", [20, 200, 5000])
@pytest.mark.parametrize("outlier, where", [(-1e6, 0), (1e6, 1)])
def test_one_early_outlier_does_not_flatten_the_curve(length, outlier, where):
    returns = np.linspace(0, 100, length) + NOISE[:length]
    returns[where] = outlier
    picture = chart({"return": returns}, levels={"optimum": 120})
    assert np.ptp(heights(picture)[2:]) > HEIGHT / 2
    assert "1 point is off the scale" in picture.alt and "optimum (120)" in words(picture)


@pytest.mark.parametrize(
    "values",
    [
        -3000 * np.exp(-np.arange(100) / 3),  # a quick, steady rise
        -3000 * np.exp(-np.arange(5000) / 200),
        [0] + [1] * 99,
        [*NOISE[:80], 1000, *NOISE[:19]],  # a late spike is news
        [-1000, 1, 2, 3],
    ],
)
def test_an_honest_curve_is_shown_whole(values):
    picture = chart({"a": values})
    assert "off the scale" not in picture.alt
    assert 0 <= heights(picture).min() and heights(picture).max() <= HEIGHT


def test_a_far_level_stays_in_view():
    assert "optimum (979)" in words(chart({"a": NOISE[:50]}, levels={"optimum": 979}))


def test_close_levels_keep_their_labels_apart():
    picture = chart({"a": [0, 100]}, levels={"one": 90, "two": 89, "three": 88.5})
    ys = sorted(int(t.get("y")) for t in shown(picture, "text") if "(" in (t.text or ""))
    assert len(ys) == 3 and min(np.diff(ys)) >= 13


def test_a_level_is_named_beside_its_line_and_clear_of_the_curves():
    picture = chart({"a": [0, 50, 100]}, levels={"middle": 50})
    [name] = [t for t in shown(picture, "text") if t.text == "middle (50)"]
    _, (_, y), (right, _) = points(curve(picture))
    assert int(name.get("x")) > right and int(name.get("y")) == y + 4


def test_nan_leaves_a_gap():
    assert curve(chart({"a": [1, 2, np.nan, 4, 5, np.inf]})).get("d").count("M") == 2


@pytest.mark.parametrize("log_x", [False, True])
@pytest.mark.parametrize(
    "values",
    [[5], [0, 0], [np.nan] * 3, [np.nan] * 2000, [np.nan, 1] * 999, [1e-12, 2e-12], [-1e15, 1e15]],
)
def test_awkward_values_give_finite_coordinates(values, log_x):
    for element in shown(chart({"a": values}, log_x=log_x), "path"):
        assert "nan" not in element.get("d") and "inf" not in element.get("d")


@pytest.mark.parametrize(
    "low, high, log, labels",
    [
        (0, 1, False, "0 0.2 0.4 0.6 0.8 1"),
        (-130, -5, False, "-120 -100 -80 -60 -40 -20"),
        (0, 5000, False, "0 1,000 2,000 3,000 4,000 5,000"),
        (0.01, 0.5, True, "0.01 0.02 0.05 0.1 0.2 0.5"),
        (1, 10_000, True, "1 10 100 1,000 10,000"),
    ],
)
def test_ticks_are_round(low, high, log, labels):
    assert list(Axis(low, high, 0, 100, log).ticks().values()) == labels.split()


@pytest.mark.parametrize(
    "lines, options, cure",
    [
        ([1, 2], {}, "dict of lines"),
        ({}, {}, "nothing to draw"),
        ({"a": []}, {}, "nothing to draw"),
        ({"a": ["x"]}, {}, "not a list of numbers"),
        ({"a": [[1, 2]]}, {}, "one flat list"),
        ({"a": [1, 2]}, {"x": [1]}, "2 numbers"),
        ({"a": [1, 2]}, {"x": [1, np.nan]}, "finite"),
        ({"a": [1, 2]}, {"x": [0, 1], "log_x": True}, "above 0"),
        ({"a": [1, 2]}, {"bands": {"b": ([0, 1], [2, 3])}}, "No line is called 'b'"),
        ({"a": [1, 2]}, {"bands": {"a": [0, 1, 2]}}, r"\(low, high\)"),
        ({"a": [1, 2]}, {"levels": {"best": None}}, "finite number"),
        ({"a": [1, 2]}, {"y_range": (3, 1)}, "low below high"),
        ({"a": [1, 2]}, {"max_points": 0}, "2 or more"),
        ({n: [1] for n in range(21)}, {}, "at most 20"),
    ],
)
def test_bad_input_names_the_cure(lines, options, cure):
    with pytest.raises((TypeError, ValueError), match=cure):
        chart(lines, **options)


def test_dots_are_neither_joined_nor_smoothed():
    joined, apart = (chart({"runs": [1, 2] * 100}, dots=dots).svg for dots in (False, True))
    assert "<circle" not in joined and 'd=""' in apart
    assert apart.count("<circle") == 200 + 1  # the legend shows one too


def test_dots_differ_in_shape_as_well_as_colour():
    picture = chart({"a": [1], "b": [2], "c": [3]}, dots=True)
    discs = {dot.get("fill") for dot in shown(picture, "circle")}
    paths = [path for path in shown(picture, "path") if "m" in path.get("d")]
    shapes = {(path.get("stroke"), path.get("d").partition("m")[2]) for path in paths}
    assert discs == {COLOURS[0]} and len(paths) == 4  # each in the plot, and in the legend
    assert len(shapes) == len({shape for _, shape in shapes}) == 2
