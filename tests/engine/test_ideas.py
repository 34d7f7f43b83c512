"""The mathematics behind the lessons' pictures."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import log_softmax
from sklearn.cluster import KMeans

from engine.classification import hidden_space
from engine.classification.landscape import CORNERS, through_three
from engine.classification.model import Classifier
from engine.classification.plane import Labelled
from engine.classification.scatter import Scatter, leanings
from engine.classification.training import training
from engine.clustering import k_means
from engine.digits.mnist import load_mnist
from engine.digits.rule import BOX, Rule, fives_and_sevens, most_unlike
from engine.regression.by_hand import HandLine
from engine.regression.samples import Points
from engine.regression.scaling import centre_and_spread
from engine.regression.working import NormalEquations


def any_model(sizes, rng):
    model = Classifier.untrained(sizes, "tanh", 0, np.float64)
    return model.with_parameters(rng.normal(size=len(model.parameters)))


@pytest.mark.parametrize("seed", range(10))
def test_k_means_ends_where_scikit_learns_does_and_never_gets_worse(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(80, 2)) + 3 * rng.integers(2, size=(80, 2))
    rounds = k_means(X, X[:3])
    theirs = KMeans(3, init=X[:3], n_init=1, tol=0).fit(X)
    assert_allclose(rounds[-1].centres, theirs.cluster_centers_)
    assert (rounds[-1].groups == theirs.labels_).all()
    spread = [((X - each.centres[each.groups]) ** 2).sum() for each in rounds]
    assert (np.diff(spread) < 0).all()


def test_a_centre_with_no_points_stays_where_it_is():
    [*_, last] = k_means(np.array([[0.0, 0], [2, 0]]), np.array([[0.0, 1], [9, 9]]))
    assert last.centres.tolist() == [[1, 0], [9, 9]]


@pytest.mark.parametrize("hidden", [(2,), (3,), (8,), (4, 5)])
def test_in_the_hidden_layers_view_a_straight_line_gives_the_networks_answers(hidden):
    rng = np.random.default_rng(len(hidden) + hidden[0])
    model, X = any_model((2, *hidden, 2), rng), rng.normal(size=(300, 2)) * 2
    scores = model.forward(X)[-1]
    model.layers[-1].bias[1] -= np.median(scores[:, 1] - scores[:, 0])
    view = hidden_space.view(model, hidden_space.widest(model, X))
    assert_allclose(view.T @ view, np.eye(2), atol=1e-12)
    start, end = hidden_space.dividing_line(model, view, 5)
    (dx, dy), seen = end - start, hidden_space.last_hidden(model, X) @ view - start
    on_the_right = seen[:, 0] * dy - seen[:, 1] * dx > 0
    assert (on_the_right == model.forward(X)[-1].argmax(axis=1)).all()
    assert on_the_right.sum() == 150


@pytest.mark.parametrize("sizes", [(4, 3), (4, 5, 3)])
def test_the_plane_through_three_models_has_each_at_its_corner(sizes):
    rng = np.random.default_rng(0)
    models = [any_model(sizes, rng) for _ in range(3)]
    X, y = rng.normal(size=(30, 4)), rng.integers(3, size=30)
    for model, corner in zip(models, CORNERS, strict=True):
        loss = -log_softmax(model.forward(X)[-1], axis=1)[np.arange(30), y].mean()
        assert through_three(models, X, y, corner)[1, 0] == pytest.approx(loss)


def test_a_last_hidden_units_leaning_is_what_it_adds_to_each_score():
    model = any_model((2, 4, 3), np.random.default_rng(0))
    weights = model.layers[-1].weights
    assert_allclose(leanings(model)[2:6], weights - weights.mean(axis=1, keepdims=True))


def test_training_begins_from_a_copy_of_the_given_model():
    rng = np.random.default_rng(0)
    start, X, y = any_model((2, 2), rng), rng.normal(size=(20, 2)), np.arange(20) % 2
    given = start.parameters.copy()
    first, last = training(X, y, step_size=0.1, batch_size=5, epochs=1, start=start)
    assert (first.model.parameters == given).all()
    assert (last.model.parameters != given).any()
    assert (start.parameters == given).all()


def test_a_rule_reads_a_digit_by_the_ink_in_its_box():
    rule, digits = Rule(4, 16, 4), fives_and_sevens()
    raw = load_mnist().test_images[np.isin(load_mnist().test_labels, [5, 7])]
    ink = raw.reshape(-1, 28, 28)[:, 16 : 16 + BOX, 4 : 4 + BOX].sum(axis=(1, 2)) / 255
    clear = abs(ink - 4) > 1e-3
    assert (rule.read(digits.X) == np.where(ink > 4, 5, 7))[clear].all()


def test_no_box_and_no_limit_gets_every_5_and_7_right():
    digits = fives_and_sevens()
    for left, top in np.ndindex(21, 21):
        ink = Rule(left, top, 0).ink(digits.X)
        wrong = ((ink[:, None] > np.arange(0, 30.5, 0.5)) != (digits.y == 5)[:, None]).mean(axis=0)
        assert np.minimum(wrong, 1 - wrong).min() > 0.1


def test_the_most_unlike_are_one_of_each_kind_whatever_their_ink():
    images = np.eye(3)[[0, 0, 0, 1, 1, 2]] * np.array([1, 5, 9, 1, 7, 2])[:, None]
    assert images[most_unlike(images, 3)].argmax(axis=1).tolist() == [0, 1, 2]


def test_a_line_by_hand_and_its_point_in_the_bowl_are_one_thing():
    rng = np.random.default_rng(0)
    points = Points(rng.normal(1990, 9, (12, 1)), rng.normal(size=12))
    line, equations = HandLine.among(points), NormalEquations(points, standardize=True)
    for tilt, lift in rng.normal(size=(20, 2)):
        w, b = line.weights(tilt, lift)
        assert line.tilt_and_lift(w, b) == pytest.approx((tilt, lift))
        by_hand = sum((w * x + b - t) ** 2 for [x], t in zip(points.x, points.t, strict=True))
        assert equations.sum_of_squares(np.array([w, b])) == pytest.approx(by_hand)


def test_measurements_are_standardised_by_the_training_rows_alone():
    raw = Labelled(np.array([[1.0, 0], [3, 0], [102, 5]]), np.array([0, 1, 1]))
    scatter = Scatter(raw, np.array([False, False, True]), "ab", measured=True)
    assert scatter.points.X.tolist() == [[-1, 0], [1, 0], [100, 5]]


def test_a_spread_too_small_for_a_float_is_that_of_a_constant():
    assert centre_and_spread(np.array([0, 0, 0, 5e-324])) == (0, 1)
