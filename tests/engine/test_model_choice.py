import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import datasets
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from engine import fit_linear, fit_polynomial, sweep
from engine.regression.by_hand import HandLine
from engine.regression.capacity import learning_curves, refit
from engine.regression.fits import rmse, sweep_linear
from engine.regression.samples import Points, Source, split_rows, tilted_plane
from engine.regression.selection import assign_folds, best, cross_validate
from engine.regression.working import NormalEquations
from engine.tables.diabetes import load_diabetes

CONVENTIONS = [(True, False), (False, False), (False, True)]


@pytest.mark.parametrize(("penalize_bias", "standardize"), CONVENTIONS)
def test_cross_validation_agrees_with_scikit_learn(penalize_bias, standardize):
    points, folds = Source(even=False).sample(23, seed=1), assign_folds(23, 4)
    options = {"penalize_bias": penalize_bias, "standardize": standardize}
    errors = cross_validate(points, folds, [1, 5], [1e-4, 2], **options)
    for (i, j), error in np.ndenumerate(errors):
        model = make_pipeline(
            StandardScaler(with_mean=standardize, with_std=standardize),
            PolynomialFeatures([1, 5][i], include_bias=penalize_bias),
            Ridge([1e-4, 2][j], fit_intercept=not penalize_bias, solver="svd"),
        )
        predicted = cross_val_predict(model, points.x[:, None], points.t, cv=PredefinedSplit(folds))
        assert error == pytest.approx(rmse(predicted, points.t))


def test_on_own_data_moving_the_targets_leaves_the_slope_alone():
    x, own = np.arange(20.0), {"penalize_bias": False, "standardize": True}
    low, high = (fit_linear(x, 50 + 2 * x + shift, 100, **own).weights for shift in (0, 1000))
    assert_allclose(high - low, [0, 1000], atol=1e-9)
    assert low[0] == pytest.approx(2 * 20 / (20 + 100))


def test_of_perfect_fits_the_simplest_is_chosen():
    data = Source("parabola", noise=0).split(20, 0)
    assert best(
        sweep(data.train.x, data.train.t, data.test.x, data.test.t, range(9), [0]).test_rmse
    ) == (2, 0)


def test_a_higher_degree_must_gain_more_than_rounding_or_a_thousandth():
    assert best(np.array([[2, 3], [1.1, 1.0005], [1, 1.2]])) == (1, 1)
    assert best(np.array([[2, 3], [1.1, 1.002], [1, 1.2]])) == (2, 0)
    assert best(np.array([[2], [3e-16], [1e-16]])) == (1, 0)


def test_made_up_training_validation_and_test_points_are_all_different():
    sets = Source(even=False).split(100, seed=0)
    assert len({x for points in sets for x in points.x}) == 300


def test_bias_and_variance_agree_with_the_hat_matrix():
    many = refit(Source(), 12, [3], lam=0.0, seed=0, samples=500)
    x = np.linspace(0, 1, 12)
    hat = np.vander(many.x, 4) @ np.linalg.pinv(np.vander(x, 4))
    assert many.variance[0] == pytest.approx(0.09 * (hat**2).sum(axis=1).mean(), rel=0.1)
    assert many.bias_squared[0] == pytest.approx(
        np.mean((hat @ np.sin(2 * np.pi * x) - many.truth) ** 2), rel=0.2
    )


def test_learning_curves_meet_at_the_noise():
    source = Source(even=False)
    curves = learning_curves(source.sample(2000, 0), source.sample(2000, 1), [9], 0, seed=0)
    assert curves.train_rmse[0, 0] == pytest.approx(0, abs=1e-9)
    assert_allclose([curves.train_rmse[0, -1], curves.validation_rmse[0, -1]], 0.3, rtol=0.05)


def test_the_three_sets_share_no_row():
    parts = split_rows(Points(np.arange(23.0), np.zeros(23)), seed=0)
    assert [len(part) for part in parts] == [13, 5, 5]
    assert sorted(np.concatenate([part.x for part in parts])) == list(range(23))


@pytest.mark.parametrize(("penalize_bias", "standardize"), CONVENTIONS)
def test_the_shown_equations_hold_and_sgd_reaches_their_answer(penalize_bias, standardize):
    points, options = tilted_plane(2), {"penalize_bias": penalize_bias, "standardize": standardize}
    equations, weights = (
        NormalEquations(points, **options),
        fit_linear(points.x, points.t, 5, **options).weights,
    )
    assert_allclose(equations.left(5) @ equations.from_units(weights), equations.right)
    assert_allclose(equations.to_units(equations.sgd(5, 20, 6000).path[-1]), weights, atol=0.02)
    swept = sweep_linear(points.x, points.t, points.x, points.t, [5], **options)
    assert_allclose(np.roll(swept.weights(0)[0], -1), weights)


def test_the_excess_is_the_objective_above_its_minimum_for_each_example():
    points, path = tilted_plane(1), np.array([[0.0, 0.0], [1.0, -2.0]])
    X = np.c_[points.x, np.ones(30)]
    exact = Ridge(5, fit_intercept=False).fit(X, points.t).coef_
    *along, least = (((X @ w - points.t) ** 2).sum() / 2 + 5 / 2 * w @ w for w in [*path, exact])
    assert_allclose(NormalEquations(points).excess(path, exact, 5), (np.array(along) - least) / 30)


@pytest.mark.parametrize("standardize", [False, True])
def test_the_sum_of_squares_keeps_its_digits_for_targets_far_from_zero(standardize):
    x = np.arange(20.0)
    points = Points(x[:, None], 1.7e9 + 3 * x + (-1) ** x / 2)  # seconds since 1970
    equations = NormalEquations(points, standardize=standardize)
    assert equations.sum_of_squares(np.array([3, 1.7e9])) == pytest.approx(20 / 4, rel=1e-4)


def test_a_pulled_line_goes_through_the_hand_and_turns_only_from_near_its_ends():
    points = tilted_plane(1)
    line, middle, end = HandLine.among(points), points.x.mean(), np.array([4.5, 1.0])
    lifted, turned = (line.pulled(0.4, 0.7, np.array([x, 3]), end) for x in (middle, 4.9))
    assert (lifted[0], turned[1]) == (0.4, 0.7)
    assert_allclose([line.weights(*each) @ [4.5, 1] for each in (lifted, turned)], 1)


def test_a_duplicate_column_gives_a_zero_singular_value_and_shares_its_weight():
    points = tilted_plane(1)
    doubled = Points(np.tile(points.x, 2), points.t)
    assert np.count_nonzero(NormalEquations(doubled).singular_values) == 2
    slope = fit_polynomial(points.x[:, 0], points.t, 1).weights[1]
    assert_allclose(fit_linear(doubled.x, doubled.t).weights[:2], slope / 2)


def test_the_diabetes_table_is_scikit_learns():
    assert_allclose(load_diabetes(), np.c_[datasets.load_diabetes(scaled=False, return_X_y=True)])
