import json
from pathlib import Path

import mpmath as mp
import numpy as np
import pytest
from exact import exact_weights, floats, powers
from numpy.random import default_rng
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from engine import InputError, fit_linear, fit_polynomial, sweep
from engine.regression import least_squares
from engine.regression.fits import rmse
from engine.regression.samples import BISHOP, Source

DATA = Path(__file__).parents[1] / "data"
NIST = json.loads((DATA / "nist.json").read_text())
PRINTED = json.loads((DATA / "bishop_tables.json").read_text())["printed"]


@pytest.mark.parametrize("degree", [0, 1, 3])
def test_bishops_table_1_1_to_every_printed_digit(degree):
    weights = fit_polynomial(BISHOP.x, BISHOP.t, degree).weights
    assert weights.round(2).tolist() == PRINTED["table_1_1"][str(degree)]


def test_bishops_degree_nine_as_closely_as_his_rounded_points_allow():
    weights = fit_polynomial(BISHOP.x, BISHOP.t, 9).weights
    assert_allclose(weights, PRINTED["table_1_1"]["9"], rtol=1e-5, atol=0.005)


@pytest.mark.parametrize(("column", "lam"), [("-18", np.exp(-16.0814)), ("0", 10)])
def test_bishops_table_1_2_at_the_lambdas_that_really_give_it(column, lam):
    weights = fit_polynomial(BISHOP.x, BISHOP.t, 9, lam).weights
    assert_allclose(weights, PRINTED["table_1_2"][column], atol=0.01)


@pytest.mark.parametrize(
    ("name", "digits"),
    {"Filip": 13, "Wampler1": 9, "Wampler2": 12, "Wampler3": 9, "Wampler4": 9, "Wampler5": 7,
     "Pontius": 12.5, "Longley": 12, "Norris": 12.5}.items(),
)  # fmt: skip
def test_nist_certified_weights(name, digits):
    x, t, certified = (np.array(NIST[name][key], float) for key in ("x", "y", "certified"))
    if x.ndim == 2:
        weights = np.roll(fit_linear(x, t).weights, 1)
    else:
        weights = fit_polynomial(x, t, len(certified) - 1).weights
    assert_allclose(weights, certified, rtol=10**-digits)


AWKWARD_X = {
    "unit interval": default_rng(10).random(20),
    "more weights than points": default_rng(11).random(6),
    "repeated": np.tile(default_rng(12).random(5), 3),
    "all the same": np.full(5, 3.3),
    "one point": np.array([2.0]),
    "years": 1990.0 + np.arange(30),
    "five years": 1990.0 + np.arange(5),
    "years and a zero": np.append(1990.0 + np.arange(20), 0),
    "timestamps": 1.7e9 + 1e5 * default_rng(13).random(25),
    "tiny": 1e-6 * default_rng(14).random(20),
    "huge": 1e6 * default_rng(15).normal(size=20),
    "one far outlier": np.append(default_rng(16).random(15), 1000),
    "two nearly equal": np.append(np.arange(9) / 9, 1e-12),
}


@pytest.mark.parametrize("x", AWKWARD_X.values(), ids=AWKWARD_X)
@pytest.mark.parametrize("penalize_bias", [True, False])
def test_polynomials_agree_with_exact_arithmetic(x, penalize_bias):
    t = default_rng(1).normal(size=len(x))
    between = np.linspace(x.min(), x.max(), 7)
    for degree, lam in [(0, 1), (3, 0), (3, 1e6), (9, 0), (9, np.exp(-40)), (9, 1), (15, 1e-8)]:
        fit = fit_polynomial(x, t, degree, lam, penalize_bias=penalize_bias)
        exact = exact_weights(powers(x, degree), t, lam, None if penalize_bias else 0)
        weights, curve = floats(exact), floats(powers(between, degree) * exact)
        assert_allclose(fit.weights, weights, atol=1e-6 * abs(weights).max() + 1e-30)
        assert_allclose(fit.predict(between), curve, atol=1e-8 * abs(curve).max())
        assert fit.singular == (len(set(x)) <= degree)


A, B, C = default_rng(17).integers(-40, 40, (3, 12)) / 4
AWKWARD_TABLES = {
    "plain": [A, B, C],
    "duplicate": [A, B, A, C],
    "sum of two": [A, B, A + B, C, 2 * C],
    "constant": [np.full(12, 0.1), A, np.zeros(12), B],
    "one-hot": [A > 0, A <= 0, B],
    "any scale": [A * 1e-9, B * 1e12, C + 1e9],
    "wide": list(default_rng(18).normal(size=(20, 12))),
}


@pytest.mark.parametrize("columns", AWKWARD_TABLES.values(), ids=AWKWARD_TABLES)
@pytest.mark.parametrize("penalize_bias", [True, False])
@pytest.mark.parametrize("lam", [0, 1e-9, 3])
def test_linear_fits_agree_with_exact_arithmetic(columns, penalize_bias, lam):
    X, t = np.column_stack(columns), default_rng(2).normal(size=12)
    design = mp.matrix(np.column_stack([X, np.ones(12)]).tolist())
    exact = exact_weights(design, t, lam, None if penalize_bias else X.shape[1])
    fit = fit_linear(X, t, lam, penalize_bias=penalize_bias)
    assert_allclose(fit.weights, floats(exact), atol=1e-8 * abs(floats(exact)).max())
    assert_allclose(fit.predict(X), floats(design * exact), atol=1e-8)


@pytest.mark.parametrize("features", [20, 30])  # on either side of LAPACK's change of method
def test_many_features_of_any_size_keep_their_digits(features):
    own = default_rng(features)
    offsets, sizes = 10.0 ** own.integers(0, 6, features), 10.0 ** own.integers(-9, 13, features)
    X, t = (own.normal(size=(35, features)) + offsets) * sizes, own.normal(size=35)
    design = mp.matrix(least_squares.with_ones(X).tolist())
    exact = exact_weights(design, t, 3)
    fit = fit_linear(X, t, 3)
    assert_allclose(fit.weights, floats(exact), atol=1e-13 * abs(floats(exact)).max(), rtol=0)
    assert_allclose(fit.predict(X), floats(design * exact), atol=1e-12, rtol=0)


def test_a_polynomial_of_degree_thirty_agrees_with_exact_arithmetic():
    x, t = default_rng(5).random((2, 40))
    exact = floats(exact_weights(powers(x, 30), t, 1e-8))
    assert_allclose(fit_polynomial(x, t, 30, 1e-8).weights, exact, atol=1e-6 * abs(exact).max())


@pytest.mark.parametrize("name", ["plain", "duplicate", "constant", "wide"])
@pytest.mark.parametrize("lam", [0, 3])
def test_the_lectures_ridge_agrees_with_exact_arithmetic(name, lam):
    inputs, t = np.column_stack(AWKWARD_TABLES[name]), default_rng(2).normal(size=12)
    X = least_squares.with_ones(inputs)
    exact = floats(exact_weights(mp.matrix(X.tolist()), t, lam))
    assert_allclose(least_squares.ridge_by_svd(X, t, lam), exact, atol=1e-12)
    if lam:
        assert_allclose(least_squares.ridge(X, t, lam), exact, atol=1e-11)
    elif name == "plain":
        assert_allclose(least_squares.normal_equations(X, t), exact, atol=1e-11)
    free = floats(exact_weights(mp.matrix(X.tolist()), t, lam, inputs.shape[1]))
    assert_allclose(
        np.append(*least_squares.ridge_with_free_bias(inputs, t, lam)), free, atol=1e-12
    )


def test_a_column_that_differs_only_by_rounding_counts_as_a_duplicate():
    rng = default_rng(6)
    celsius = rng.normal(20, 2, 50)
    fit = fit_linear(np.c_[celsius + 273.15, celsius], 3 * celsius + rng.normal(size=50),
                     penalize_bias=False)  # fmt: skip
    assert fit.singular
    assert fit.weights[0] == pytest.approx(fit.weights[1])


@pytest.mark.parametrize("lam", [0.01, 30])
def test_ridge_agrees_with_scikit_learn_under_each_convention(lam):
    rng = default_rng(7)
    X, t = rng.normal(5, [1, 10, 0.1], (40, 3)), rng.normal(size=40)
    free = Ridge(lam).fit(X, t)
    assert_allclose(
        fit_linear(X, t, lam, penalize_bias=False).weights, [*free.coef_, free.intercept_]
    )
    penalised = Ridge(lam, fit_intercept=False).fit(np.c_[X, np.ones(40)], t)
    assert_allclose(fit_linear(X, t, lam).weights, penalised.coef_)
    scaled = StandardScaler().fit_transform(X)
    fit = fit_linear(X, t, lam, penalize_bias=False, standardize=True)
    assert_allclose(np.c_[X, np.ones(40)] @ fit.weights, Ridge(lam).fit(scaled, t).predict(scaled))


def test_standardised_polynomials_penalise_powers_of_the_scaled_input():
    rng = default_rng(8)
    x, t = rng.normal(7, 3, 30), rng.normal(size=30)
    design = np.vander((x - x.mean()) / x.std(), 5, increasing=True)
    expected = Ridge(2, fit_intercept=False).fit(design, t).predict(design)
    fit = fit_polynomial(x, t, 4, 2, standardize=True)
    assert_allclose(np.polynomial.polynomial.polyval(x, fit.weights), expected)


def test_duplicating_every_row_is_the_same_as_halving_lambda():
    doubled = fit_polynomial(np.tile(BISHOP.x, 2), np.tile(BISHOP.t, 2), degree=5, lam=0.2)
    assert_allclose(doubled.weights, fit_polynomial(BISHOP.x, BISHOP.t, degree=5, lam=0.1).weights)


@pytest.mark.parametrize("count", [2, 10, 5000])
@pytest.mark.parametrize("options", [{}, {"penalize_bias": False, "standardize": True}])
def test_a_sweep_agrees_with_single_fits(count, options):
    data = Source(even=False).split(count, seed=3)
    degrees, lams = [9, 0, 3, 15], [0, 1e-12, 0.1]
    swept = sweep(data.train.x, data.train.t, data.test.x, data.test.t, degrees, lams, **options)
    for i, degree in enumerate(degrees):
        for j, lam in enumerate(lams):
            fit = fit_polynomial(data.train.x, data.train.t, degree, lam, **options)
            for points, errors in [(data.train, swept.train_rmse), (data.test, swept.test_rmse)]:
                assert errors[i, j] == pytest.approx(rmse(fit.predict(points.x), points.t))
            assert_allclose(swept.weights(i)[j], fit.weights, atol=1e-8 * abs(fit.weights).max())


def test_effective_degrees_of_freedom_are_the_trace_of_the_hat_matrix():
    X = np.vander(BISHOP.x, 5)
    hat = X @ np.linalg.solve(X.T @ X + 0.01 * np.eye(5), X.T)
    assert fit_polynomial(BISHOP.x, BISHOP.t, 4, 0.01).freedom == pytest.approx(np.trace(hat))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 2], [1], 1), "2 examples"),
        (([], [], 1), "empty"),
        (([1, np.nan], [1, 2], 1), "missing"),
        ((["a", "b"], [1, 2], 1), "numbers"),
        (([1, 2], [1, 2], -1), "degree"),
        (([1, 2], [1, 2], 1.5), "degree"),
        (([1, 2], [1, 2], 10**6), "at most"),
        (([1, 2], [1, 2], 1, -0.1), "lam"),
        ((1e-40 * np.arange(20), np.arange(20) % 3, 15), "Rescale"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        fit_polynomial(*arguments)


def test_an_error_too_large_for_a_float_leaves_the_other_degrees_theirs():
    x, t = default_rng(3).random((2, 20))
    swept = sweep(x, t, [1e12], [0], [1, 15], [0])
    assert swept.test_rmse[0, 0] == pytest.approx(abs(np.polyval(np.polyfit(x, t, 1), 1e12)))
    assert swept.test_rmse[1, 0] > 1e150


def test_an_input_whose_powers_overflow_is_named_and_gives_no_nan():
    x, t = default_rng(3).random((2, 20))
    with pytest.raises(InputError, match="so far from the others"):
        sweep(x, t, [0.5, 1e30], [0, 0], [1, 15], [0])
    with pytest.raises(InputError, match="so far from the others"):
        sweep(x, t, x, t, [1, 15], [0]).predictor(np.array([1e30]))
