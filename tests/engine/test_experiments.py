from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.linear_model import Perceptron

from engine import cross_entropy, train_classifier
from engine.classification.landscape import along_line, direction, over_plane
from engine.classification.losses import classification_error
from engine.classification.perceptron import perceptron
from engine.classification.plane import XOR_CORNERS, hand_rule, line_through, pattern, with_features
from engine.classification.report import Report
from engine.digits.experiment import Plan, experiment
from engine.digits.pairs import digit_pair

PLAN = Plan((), "gd", step_size=0.2, batch_size=100, epochs=2, weight_decay=0, examples=30_000)


def error_after_training(points, features=(), **options):
    X = with_features(points.X, features)
    model = train_classifier(X, points.y, step_size=0.2, batch_size=200, epochs=400, **options)
    return classification_error(model.logits(X), points.y)


def test_xor_needs_a_product_or_a_hidden_layer():
    assert error_after_training(XOR_CORNERS) >= 0.25
    assert error_after_training(XOR_CORNERS, ["product"]) == 0
    for seed in range(5):
        assert error_after_training(XOR_CORNERS, hidden=(6,), activation="tanh", seed=seed) == 0


def test_the_perceptron_never_settles_on_xor():
    run = list(islice(perceptron(XOR_CORNERS.X, XOR_CORNERS.y, 2), 200))
    assert len(run) == 200
    assert (
        min(classification_error(c.model.logits(XOR_CORNERS.X), XOR_CORNERS.y) for c in run) >= 0.25
    )


def test_the_perceptron_ends_where_scikit_learns_does():
    points = pattern("blobs", 0.3, seed=1)
    *_, last = islice(perceptron(points.X, points.y, 2), 10_000)
    assert last.mistake is None
    theirs = Perceptron(shuffle=False, tol=None).fit(points.X, points.y)
    assert_allclose(last.model.layers[0].weights[:, 1], theirs.coef_[0])


@pytest.mark.parametrize(
    ("name", "features"),
    [("blobs", []), ("three", []), ("xor", ["product"]), ("circles", ["squares"])],
)
def test_each_pattern_is_separated_by_its_features(name, features):
    assert error_after_training(pattern(name, 0, seed=0), features) == 0


@pytest.mark.parametrize(("pair", "most"), [((1, 7), 0.06), ((3, 8), 0.2)])
def test_two_measurements_mostly_tell_two_digits_apart(pair, most):
    points = digit_pair(*pair).points
    scaled = replace(points, X=(points.X - points.X.mean(axis=0)) / points.X.std(axis=0))
    assert error_after_training(scaled) <= most


def test_a_hand_rule_has_the_drawn_line_as_its_boundary_whichever_way_it_is_drawn():
    points, ends = pattern("blobs", 0, seed=0), np.array([[-1.3, 2.0], [1.5, -2.0]])
    for start, end in (ends, ends[::-1]):
        rule = hand_rule(*line_through(start, end), points, 2)
        assert_allclose(rule.logits(ends), 0, atol=1e-12)
        assert classification_error(rule.logits(points.X), points.y) == 0


def test_the_report_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    logits, labels = rng.normal(size=(300, 4)) - [0, 0, 0, 99], rng.integers(0, 4, 300)
    report, predicted = Report(logits, labels), logits.argmax(axis=1)
    assert_array_equal(report.confusion, metrics.confusion_matrix(labels, predicted))
    theirs = metrics.precision_recall_fscore_support(labels, predicted, zero_division=0)
    assert_allclose([report.precision, report.recall, report.f_score], theirs[:3])
    assert len(report.behind(1, 2)) == report.confusion[1, 2]
    assert len(report.mistakes()) == round(300 * (1 - report.accuracy))
    assert (np.diff(report.confidence[report.mistakes()]) <= 0).all()


@pytest.mark.parametrize("hidden", [(), (5,), (5, 4)])
def test_a_slice_is_the_loss_at_the_moved_weights(hidden):
    points = pattern("three", 0.5, seed=0)
    model = train_classifier(
        points.X, points.y, hidden=hidden, step_size=0.1, batch_size=20, epochs=3
    )
    first, second = (direction(model, seed) for seed in (0, 1))
    for way, layer in zip(first.layers, model.layers, strict=True):
        assert_allclose(np.linalg.norm(way.weights, axis=0), np.linalg.norm(layer.weights, axis=0))

    def loss(a, b):
        theta = model.parameters + a * first.parameters + b * second.parameters
        return cross_entropy(model.with_parameters(theta).logits(points.X), points.y)

    ticks = np.array([-1, 0.5])
    assert_allclose(
        over_plane(model, points.X, points.y, ticks), [[loss(a, b) for a in ticks] for b in ticks]
    )
    assert_allclose(
        [s.loss for s in along_line(model, points.X, points.y, ticks)], [loss(a, 0) for a in ticks]
    )


def test_training_on_everything_leaves_no_validation_set():
    assert next(experiment(replace(PLAN, examples=60_000))).checks[0].validation is None
