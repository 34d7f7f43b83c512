"""The least-squares lab's checks. They take their answers from other methods than it asks for."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.polynomial.polynomial import polyval, polyvander

from engine.arrays import Array

from .judging import Function, NotYet, filled, judge, passed, same, tried

Pair = tuple[Array, Array]  # x and t
SHAPES = "Here X is (5, 3) and t is (5,), so `X.T @ X` is (3, 3) and `X.T @ t` is (3,)."
TUNED_ON_THE_TEST_SET = (
    "λ is tuned on the test set. Its error would then flatter the winner, and nothing unseen would"
    " be left to report. Judge each λ on the validation set."
)
# From C. M. Bishop, Pattern Recognition and Machine Learning (2006).
TABLE_1_1 = [
    [0.19],
    [0.82, -1.27],
    [0.31, 7.99, -25.43, 17.37],
    [0.35, 232.37, -5321.83, 48568.31, -231639.30,
     640042.26, -1061800.52, 1042400.18, -557682.99, 125201.43],
]  # fmt: skip
TABLE_1_2 = [
    [0.35, 4.74, -0.77, -31.97, -3.89, 55.28, 41.32, -45.95, -91.53, 72.68],
    [0.13, -0.05, -0.06, -0.05, -0.03, -0.02, -0.01, -0.00, 0.00, 0.01],
]


def check_powers(powers: Function) -> None:
    x = np.array([2.0, 3, 5])
    X = np.array([[1.0, 2, 4, 8], [1, 3, 9, 27], [1, 5, 25, 125]])
    mistakes = {
        "It is transposed. Each point needs a row, and each power a column.": X.T,
        "The powers run downwards. Start with x⁰, as the weights start with w₀.": X[:, ::-1],
        "The column of ones, x⁰, is missing, so the model has no bias.": X[:, 1:],
        "The last power, x^M, is missing. There are M + 1 columns.": X[:, :-1],
        "It multiplies by each exponent. A power is written `**`.": np.outer(x, range(4)),
    }
    advice = "x has to be a column, `x[:, None]`, and the exponents a row."
    judge(tried(powers, x, 3, shapes=advice), X, mistakes, "For x = [2, 3, 5] and M = 3")
    passed("each row holds one point's powers.")


def _examples() -> Pair:
    rng = np.random.default_rng(0)
    return np.c_[np.ones(5), rng.normal(size=(5, 2))], rng.normal(size=5)


def _least(X: Array, t: Array, prices: Any) -> Array:
    """Ridge is least squares with one more row for each weight, which pulls it towards 0."""
    pulls = np.sqrt(prices) * np.eye(X.shape[1])
    return np.linalg.lstsq(np.vstack([X, pulls]), np.pad(t, (0, len(pulls))), rcond=None)[0]


def check_normal_equations(normal_equations: Function) -> None:
    X, t = _examples()
    w = _least(X, t, 0)
    mistakes = {
        "That is the right-hand side, Xᵀt. Now solve for w.": X.T @ t,
        "It multiplies by XᵀX, where it has to solve with it.": X.T @ X @ X.T @ t,
        "Those are the predictions, Xw. Return the weights.": X @ w,
    }
    judge(tried(normal_equations, X, t, shapes=SHAPES), w, mistakes, "For a small example")
    passed("no other weights give a smaller squared error.")


def check_rmse(rmse: Function) -> None:
    predictions, t = np.array([4.0, -2, 3]), np.array([3.0, 3, 2])  # misses of 1, −5 and 1
    mistakes = {
        "That is the mean squared error. The square root is missing.": 9,
        "That is the sum of the squares. Take their mean, and then its root.": 27,
        "The mean is missing, so it would grow with the number of points.": np.sqrt(27),
        "It divides by N after the root. Take the mean first.": np.sqrt(27) / 3,
        "That is the mean size of the misses. Take the root last, after the mean.": 7 / 3,
        "The misses cancel each other. Square each one before the mean.": 1,
        "The ½ belongs to the objective, and not to the RMSE.": np.sqrt(4.5),
    }
    judge(tried(rmse, predictions, t), 3, mistakes, "For misses of 1, −5 and 1")
    passed("it is the root of the mean of the squares.")


def check_ridge(ridge: Function) -> None:
    (X, t), lam = _examples(), 0.7
    gram, right = X.T @ X, X.T @ t
    mistakes = {
        "λ has no effect. Add λI to XᵀX.": _least(X, t, 0),
        "λ is added to every entry of XᵀX. It belongs on the diagonal alone: λI.": np.linalg.solve(
            gram + lam, right
        ),
        "λI is subtracted. Add it.": np.linalg.solve(gram - lam * np.eye(3), right),
        "It leaves w₀ free. Here, as in Bishop's book, λ acts on every weight.": _least(
            X, t, [0, lam, lam]
        ),
        "It uses λ/2. The ½ goes when the square is differentiated.": _least(X, t, lam / 2),
        "It uses 2λ. The ½ in the objective cancels the 2.": _least(X, t, 2 * lam),
        "It uses λ². Add λI itself.": _least(X, t, lam**2),
        "It uses Nλ. Our squared error is a sum, so λ needs no N.": _least(X, t, len(X) * lam),
    }
    answer = tried(ridge, X, t, lam, shapes=f"{SHAPES} I must be (3, 3) too.")
    judge(answer, _least(X, t, lam), mistakes, f"For a small example with λ = {lam}")
    passed("it minimises the squared error plus the price of the weights.")


def _errors(lams: Array, fitted: Pair, judged: Pair) -> Array:
    fits = [_least(polyvander(fitted[0], 9), fitted[1], lam) for lam in lams]
    misses = polyval(judged[0], np.transpose(fits)) - judged[1]
    return np.asarray(np.linalg.norm(misses, axis=1) / np.sqrt(len(judged[0])))


def check_errors(
    lams: Array, errors: Sequence[Any], train: Pair, validation: Pair, test: Pair
) -> None:
    filled(*errors)
    mistakes = {
        TUNED_ON_THE_TEST_SET: (train, test),
        "λ is judged on the training set, which always prefers the smallest.": (train, train),
        "The weights are fitted to the validation set. Use x and t.": (validation, validation),
        "The weights are fitted to the test set, which must stay unseen.": (test, validation),
    }
    answer = np.array(errors, float)
    if not same(answer, _errors(lams, train, validation), 1e-3):
        named = (
            words for words, sets in mistakes.items() if same(answer, _errors(lams, *sets), 1e-3)
        )
        usual = (
            "Fit M = 9 with each λ to the training set, and take its RMSE on the validation set."
        )
        raise NotYet(next(named, f"Those are not the errors to choose by. {usual}"))
    passed("each λ is fitted to the training set, and judged on the validation set.")


def check_choice(lams: Array, best: Any, train: Pair, validation: Pair, test: Pair) -> None:
    filled(best)
    errors = _errors(lams, train, validation)
    mistakes = {
        TUNED_ON_THE_TEST_SET: lams[_errors(lams, train, test).argmin()],
        "That λ has the largest error. Choose the one with the least.": lams[errors.argmax()],
        "That is the place of the best λ. Look it up in `lams`.": errors.argmin(),
        "That is ln λ. Choose λ itself.": np.log(lams[errors.argmin()]),
        "That is the least error. Choose the λ that gives it.": errors.min(),
    }
    if not np.allclose(best, lams[errors.argmin()], rtol=1e-3, atol=0):
        named = (words for words, wrong in mistakes.items() if np.allclose(best, wrong, 1e-3, 0))
        raise NotYet(next(named, "Choose the λ whose validation error is the least."))
    passed("λ was chosen on the validation set, and the test set is still unseen.")


def check_table_1_1(table: Mapping[str, Array]) -> None:
    *low, _, by_svd = table.values()  # how far rounding takes the other depends on the computer
    exact = all(same(w.round(2), book) for w, book in zip(low, TABLE_1_1, strict=False))
    if not (exact and np.allclose(by_svd, TABLE_1_1[-1], rtol=1e-5, atol=0.005)):
        raise NotYet("These are not the book's weights. Are x and t still the training points?")
    passed("this is Bishop's table 1.1, and at M = 9 as nearly as his rounded points allow.")


def check_table_1_2(table: Mapping[str, Array]) -> None:
    if not np.allclose([*table.values()], TABLE_1_2, rtol=0, atol=0.011):
        raise NotYet("These are not the book's weights. Are x and t still the training points?")
    passed("this is Bishop's table 1.2, and the end of the lab.")
