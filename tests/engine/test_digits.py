from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine import InputError, cross_entropy, load_mnist, read_digit
from engine.classification.losses import softmax
from engine.digits.build import add_to_every_class, build
from engine.digits.features import edge_features
from engine.digits.ink import Ink, disturb
from engine.digits.readers import FEATURES, load_reader
from engine.digits.straighten import moments
from engine.digits.strangeness import doubt_about, looks_strange
from engine.digits.synthetic import styles, trace

NINE = trace(styles()[9]["curled"])
SEVEN = Ink.from_strokes([[(0, 0), (60, 0), (25, 100)]]).prepared


@pytest.mark.parametrize(
    ("name", "least"), [("edges", 0.992), ("network", 0.988), ("pixels", 0.963)]
)
def test_the_stated_accuracy_is_the_measured_one(name, least):
    reader = load_reader(name)
    assert 1 - len(reader.mistakes()) / 10_000 == pytest.approx(reader.accuracy, abs=1.5e-4)
    assert reader.accuracy >= least


def arc(x, y, across, down, start, end):
    """Part of an ellipse about (x, y). Degrees run anticlockwise from the right, and y is down."""
    angles = np.radians(np.linspace(start, end, 24))
    return [*zip(x + across * np.cos(angles), y - down * np.sin(angles), strict=True)]


# Made with a ruler and compasses, and not from the templates that the models were trained on.
DRAUGHTED = {
    "0 oval": [arc(3, 5, 3, 5, 90, 450)],
    "0 slashed": [arc(3, 5, 3, 5, 90, 450), [(5.5, 0.5), (0.5, 9.5)]],
    "1 bare": [[(1, 0), (0, 10)]],
    "1 hooked": [[(0, 4), (3.5, 0), (3.5, 10)]],
    "1 footed": [[(1, 2), (3, 0), (3, 10)], [(0, 10), (6, 10)]],
    "2 plain": [[*arc(3, 2.7, 2.7, 2.7, 170, -35), (0, 10), (6, 10)]],
    "2 looped": [[*arc(2.5, 4, 3, 4, 140, -20), *arc(2, 8.5, 2, 1.5, -30, -300), (7, 10)]],
    "3 round": [[*arc(2.5, 2.4, 2.5, 2.4, 150, -90), *arc(2.5, 7.4, 3, 2.6, 90, -150)]],
    "3 flat-topped": [[(0, 0), (5.5, 0), *arc(2.7, 7, 3, 3, 100, -150)]],
    "4 open": [[(1, 0), (0, 6), (7, 6)], [(5, 1), (5, 10)]],
    "4 closed": [[(5, 10), (5, 0), (0, 7), (7, 7)]],
    "5 plain": [[(5.5, 0), (1, 0), *arc(2.7, 6.8, 3.1, 3.2, 130, -150)]],
    "6 round": [[*arc(4, 6.5, 4, 6.5, 80, 180), *arc(3, 7, 3, 3, 180, 540)]],
    "6 straight": [[(4, 0), *arc(3, 7.3, 2.7, 2.7, 150, 510)]],
    "7 plain": [[(0, 0), (6.5, 0), (2, 10)]],
    "7 crossed": [[(0, 0), (6.5, 0), (2, 10)], [(1.5, 5), (7, 5)]],
    "7 serifed": [[(0, 2.5), (0, 0), (6, 0), (3.5, 10)]],
    "8 two rings": [arc(3, 2.2, 2.3, 2.2, 0, 360), arc(3, 7.2, 3, 2.8, 0, 360)],
    "8 crossing": [[*arc(3, 2, 2.5, 2, -30, 210), *arc(3, 8, 2.7, 2, 30, -210), (5.2, 3)]],
    "9 straight": [[*arc(2.7, 2.5, 2.7, 2.5, 0, 360), (5, 10)]],
    "9 curled": [[*arc(3, 2.8, 3, 2.8, 0, 360), *arc(3, 7, 3, 3, 0, -160)]],
}


@pytest.mark.parametrize("name", DRAUGHTED)
def test_every_style_is_read(name):
    assert read_digit(DRAUGHTED[name]).argmax() == int(name[0])


@pytest.mark.parametrize("model", FEATURES)
def test_place_and_size_make_no_difference(model):
    expected = read_digit(NINE, model)
    assert expected.sum() == pytest.approx(1)
    for scale, corner in [(0.3, (0, 0)), (0.3, (250, 250)), (1e-6, (0, 1)), (1e200, (-5, 0))]:
        assert_allclose(read_digit([s * scale + corner for s in NINE], model), expected, atol=1e-4)


def test_straightening_removes_place_and_slant():
    leaning = Ink.from_strokes([stroke @ [[1, 0], [-0.5, 1]] for stroke in NINE])
    assert moments(leaning.boxed).slant < -0.3
    assert moments(leaning.prepared).slant == pytest.approx(0, abs=0.02)
    assert_allclose(moments(leaning.prepared).centre, 13.5, atol=0.1)


def test_centring_leaves_mnist_as_it_is():
    inks = [Ink.from_mnist(image) for image in load_mnist().test_images[:200]]
    assert np.mean([np.array_equal(ink.centred, ink.boxed) for ink in inks]) > 0.97


@pytest.mark.parametrize("direction", range(8))
def test_a_ramp_is_an_edge_in_one_direction(direction):
    y, x = np.mgrid[:28, :28]
    angle = direction * np.pi / 4
    ramp = (x * np.cos(angle) + y * np.sin(angle)).astype(np.float32)
    assert edge_features(ramp[None]).reshape(8, 7, 7)[:, 3, 3].argmax() == direction


@pytest.mark.parametrize("name", FEATURES)
def test_the_working_adds_up(name):
    reading = load_reader(name).read(SEVEN)
    totals = [reading.evidence(digit).sum() for digit in range(10)] + reading.model.layers[-1].bias
    assert_allclose(totals, reading.scores, atol=1e-4)
    assert_allclose(reading.exponentials / reading.exponentials.sum(), reading.probabilities)
    assert reading.loss(1) == pytest.approx(-np.log(reading.probabilities[1]))
    assert (reading.error(7), reading.error(1)) == (0, 1)
    if not reading.hidden:
        outer = np.outer(reading.x, reading.dloss_dh(1))
        assert_allclose(reading.gradient(1).layers[0].weights, outer, atol=1e-5)


def test_a_step_changes_only_the_copy():
    shipped = load_reader("edges")
    before = shipped.read(SEVEN).scores
    taught = shipped.stepped(SEVEN, 1, 0.2)
    assert cross_entropy(taught.read(SEVEN).scores, 1) < cross_entropy(before, 1)
    assert taught.accuracy < shipped.accuracy
    assert_allclose(shipped.read(SEVEN).scores, before)


def test_disturbances_do_what_they_say():
    assert_allclose(disturb(SEVEN, shift=2)[:, 2:], SEVEN[:, :-2], atol=1e-6)
    assert_allclose(disturb(SEVEN, turn=90), np.rot90(SEVEN, -1), atol=1e-6)
    assert disturb(SEVEN, thicken=2).sum() > 1.4 * SEVEN.sum()
    assert disturb(SEVEN, noise=0.3)[SEVEN == 0].mean() > 0.05


@pytest.mark.parametrize("size", [0, 2, 8, 17, 30, 200])
def test_the_pad_reads_a_mark_of_any_size_as_read_digit_does_and_doubts_a_dot(size):
    strokes = [np.array([(0, 0), (0.6, 0), (0.25, 1)]) * size + 50]
    ink = Ink.from_pad(strokes, 320, 18)
    assert_allclose(load_reader("edges").read(ink.prepared).probabilities, read_digit(strokes))
    assert bool(doubt_about(ink, ink.prepared)) == (size < 18)


@pytest.mark.parametrize("model", ["edges", "network"])
def test_a_six_with_a_long_top_is_a_six(model):
    six = [(320, 65), (260, 57), (190, 68), (140, 105), (120, 170), (115, 240), (130, 300),
           (160, 340), (190, 325), (200, 280), (180, 240), (145, 228), (118, 232)]  # fmt: skip
    assert read_digit([six], model).argmax() == 6


@pytest.mark.parametrize("scale", [1e3, 1e6])
def test_huge_scores_still_give_a_fraction_that_can_be_written(scale):
    reader = load_reader("edges")
    reading = replace(
        reader, model=reader.model.with_parameters(scale * reader.model.parameters)
    ).read(SEVEN)
    assert_allclose(reading.exponentials / reading.exponentials.sum(), reading.probabilities)


def test_dots_and_scribbles_look_strange_and_digits_do_not():
    rng, turns = np.random.default_rng(0), np.linspace(0, 30, 300)
    assert looks_strange(Ink.from_strokes([[(5, 5)]]).prepared)
    assert looks_strange(
        Ink.from_strokes([np.c_[turns * np.cos(turns), turns * np.sin(turns)]]).prepared
    )
    assert (
        np.mean(
            [looks_strange(Ink.from_strokes([rng.random((16, 2))]).prepared) for _ in range(50)]
        )
        > 0.9
    )
    assert (
        np.mean([looks_strange(Ink.from_mnist(i).prepared) for i in load_mnist().test_images[::4]])
        <= 0.02
    )


@pytest.mark.parametrize(
    ("strokes", "cause"),
    [
        ([], "no ink"),
        ([[]], "no ink"),
        (None, "list of strokes"),
        ([(1, 2), (3, 4)], "list of strokes"),
        ([[(1, np.nan)]], "missing"),
        ([[(0, 0)] * 30_000], "20,000 points"),
    ],
)
def test_a_bad_drawing_names_its_cause(strokes, cause):
    with pytest.raises(InputError, match=cause):
        read_digit(strokes)


def test_the_weights_rebuild_the_same_from_the_seed(tmp_path):
    build(tmp_path, examples=400)
    first = {path.name: dict(np.load(path)) for path in tmp_path.iterdir()}
    build(tmp_path, examples=400)
    assert len(first) == 4
    assert first["edges.npz"]["test_accuracy"] > 0.9
    for name, arrays in first.items():
        np.testing.assert_equal(dict(np.load(tmp_path / name)), arrays)


def test_the_pixel_models_weights_look_most_like_their_own_digits():
    mnist = load_mnist()
    prepared = np.array([Ink.from_mnist(image).prepared for image in mnist.train_images[:1000]])
    labels = mnist.train_labels[:1000]
    averages = [prepared[labels == digit].mean(axis=0).ravel() for digit in range(10)]
    likeness = np.corrcoef(load_reader("pixels").model.layers[0].weights.T, averages)[:10, 10:]
    assert likeness.argmax(axis=1).tolist() == [*range(10)]
    assert likeness.diagonal().min() > 0.7


def test_what_is_added_to_every_class_changes_no_probability():
    reader = load_reader("pixels")
    model = reader.model.with_parameters(reader.model.parameters.copy())
    add_to_every_class(model, SEVEN.ravel(), 0.3)
    assert (model.parameters != reader.model.parameters).any()
    X = np.random.default_rng(0).random((9, 784), np.float32) / 4
    before, after = (softmax(each.forward(X)[-1]) for each in (reader.model, model))
    np.testing.assert_allclose(after, before, atol=1e-4)
