"""The softmax lab's checks. They take their answers from other formulas than the lab asks for."""

import tracemalloc

import numpy as np

from engine.arrays import Array, Labels

from .judging import Function, NotYet, judge, passed, same, tried

ODDS = np.array([[1.0, 2, 5], [6, 3, 1]])  # the scores are their logarithms
OVERFLOW = (
    "It works on small scores, but exp overflows on a score of 1,000. Take each row's largest score"
    " off that row first. That changes nothing, and leaves every exp at 1 or less."
)
ONE_MAXIMUM = (
    "It takes one maximum off all the rows, so in a row of low scores every exp rounds to 0. Take"
    " each row's own: axis=1, keepdims=True."
)
KEEPDIMS = "A sum or a maximum along each row needs keepdims=True, to stay a column."


def check_softmax(softmax: Function) -> None:
    z = np.array([[1 / 8, 2 / 8, 5 / 8], [0.6, 0.3, 0.1]])
    answer = tried(softmax, np.log(ODDS), shapes=KEEPDIMS)
    if answer.shape == z.shape and not same(answer.sum(axis=1), np.ones(2)):
        if same(answer.sum(axis=0), np.ones(3)):
            raise NotYet("Each column adds up to 1, and each row should. Sum along axis=1.")
        if np.isclose(answer.sum(), 1):
            raise NotYet("The whole table adds up to 1, and each row should. Sum along axis=1.")
        if same(answer / answer.sum(axis=1, keepdims=True), z):
            raise NotYet(
                "The rows do not add up to 1. Divide each exp by the sum of its row's exps."
            )
    reversed_order = (1 / ODDS) / (1 / ODDS).sum(axis=1, keepdims=True)
    mistakes = {"The largest score gets the least probability. Check the sign.": reversed_order}
    judge(answer, z, mistakes, f"For h = log {ODDS.tolist()}")
    _with_huge_scores(softmax, z)
    if not same(tried(softmax, np.array([[0.0, 3000]])), [[0, 1]]):
        raise NotYet("exp overflows on the scores (0, 3000). Take off the row's largest score.")
    passed("each row adds up to 1, and huge scores do not overflow.")


def check_cross_entropy(cross_entropy: Function) -> None:
    y, each = np.array([2, 1]), -np.log([5 / 8, 0.3])
    mistakes = {
        "That is the sum of the losses. Take their mean.": each.sum(),
        "That is each row's loss. Return one number, their mean.": each,
        "The sign is wrong. The loss is −log z_y, which is never negative.": -each.mean(),
        "Use the natural logarithm, np.log.": each.mean() / np.log(10),
        "`h[:, y]` takes whole columns. Each row needs only its own h_y.": np.log(
            ODDS.sum(axis=1) / ODDS[:, y]
        ).mean(),
    }
    answer = tried(cross_entropy, np.log(ODDS), y, shapes=KEEPDIMS)
    judge(answer, each.mean(), mistakes, f"For h = log {ODDS.tolist()} and y = {y.tolist()}")
    _with_huge_scores(cross_entropy, each.mean(), y)
    if not same(tried(cross_entropy, np.array([[0.0, 3000]]), np.array([0])), 3000):
        raise NotYet(
            "For the scores (0, 3000) and y = 0 the loss is 3000, but z_y rounds to 0. Take off"
            " the row's largest score, and use −h_y + log Σ exp h, which needs no z."
        )
    if _bytes_needed(cross_entropy, np.zeros((1500, 2)), np.zeros(1500, int)) > 1500**2:
        raise NotYet(
            "The mean is right by luck: a row of B numbers plus a column of B makes a B × B table."
            " Leave keepdims out of the sum, so that there is one loss for each example."
        )
    passed("it is the mean loss, even where the scores are huge.")


def _bytes_needed(function: Function, *inputs: Array | Labels) -> int:
    tracemalloc.start()
    try:
        tried(function, *inputs)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _with_huge_scores(function: Function, right: Array | float, *more: Labels) -> None:
    if not same(tried(function, np.log(ODDS) + 1000, *more), right):
        raise NotYet(OVERFLOW)
    if not same(tried(function, np.log(ODDS) + np.array([[1000], [0]]), *more), right):
        raise NotYet(ONE_MAXIMUM)


def _examples() -> tuple[Array, Array, Labels]:
    """Return θ, X and y, with B = 6, n = 4 and k = 3, so that no two shapes can be confused."""
    rng = np.random.default_rng(0)
    return rng.normal(size=(4, 3)), rng.normal(size=(6, 4)), np.array([0, 2, 1, 1, 0, 2])


def _slopes(theta: Array, X: Array, y: Labels) -> Array:
    """Return the gradient of the mean loss, by finite differences."""

    def loss(at: Array) -> float:
        return float(
            np.mean([np.logaddexp.reduce(h) - h[label] for h, label in zip(X @ at, y, strict=True)])
        )

    nudges = 1e-5 * np.eye(theta.size).reshape(-1, *theta.shape)
    return np.reshape([(loss(theta + h) - loss(theta - h)) / 2e-5 for h in nudges], theta.shape)


def check_gradient(gradient: Function) -> None:
    theta, X, y = _examples()
    slopes, (B, k) = _slopes(theta, X, y), (len(X), theta.shape[1])
    truth = X.T @ np.equal.outer(y, range(k)) / B
    mistakes = {
        "The gradient is transposed. It needs the shape of θ, (n, k), so Xᵀ comes first.": slopes.T,
        "The 1/B is missing: that is the gradient of the sum, and not of the mean.": slopes * B,
        "The gradient is transposed, and the 1/B is missing too.": slopes.T * B,
        "The sign is wrong. It is the prediction minus the truth, Z − E.": -slopes,
        "E is missing. Take 1 off each row's probability of its true class.": slopes + truth,
        "It divides by n. B is the number of rows of X.": slopes * B / len(theta),
        "It divides by k. B is the number of rows of X.": slopes * B / k,
        "It uses the scores where it needs their softmax, Z.": X.T @ X @ theta / B - truth,
    }
    advice = (
        "This check has B = 6, n = 4 and k = 3. X is (B, n), θ is (n, k), and Z and E are (B, k)."
    )
    judge(tried(gradient, theta, X, y, shapes=advice), slopes, mistakes, "By finite differences")
    if not same(tried(gradient, theta, X[:1], y[:1], shapes=advice), _slopes(theta, X[:1], y[:1])):
        raise NotYet("It fails on a batch of one. Take B from X, and k from θ.")
    passed("it agrees with finite differences.")


def check_sgd_epoch(sgd_epoch: Function) -> None:
    theta, X, y = _examples()
    alpha, B = 0.3, 2

    def after(step: float, *, whole: bool = False) -> Array:
        at = theta
        for rows in np.arange(len(X)).reshape(-1, B):
            at = at - step * (_slopes(at, X, y) if whole else _slopes(at, X[rows], y[rows]))
        return at

    mistakes = {
        "It climbs. The gradient points uphill, so subtract it.": after(-alpha),
        "It divides by B twice. `gradient` has taken the mean already.": after(alpha / B),
        "The step size α is missing.": after(1),
        "Every step uses all the examples. Give `gradient` only this batch's rows.": after(
            alpha, whole=True
        ),
        "θ does not move. Keep the result of each step in `theta`.": theta,
    }
    advice = "X and y both have to be cut down to this batch's rows."
    answer = tried(sgd_epoch, theta, X, y, alpha, B, shapes=advice)
    judge(answer, after(alpha), mistakes, "After three steps on a small example")
    passed("it takes one step downhill for each mini-batch.")


def check_test_error(error: float) -> None:
    if not abs(error - 0.0797) < 0.00015:  # another processor's rounding may tip one digit
        raise NotYet(
            f"The test error is {error:.2%}. The published 7.97% needs θ = 0 at the start, ten"
            " passes, α = 0.2 and B = 100."
        )
    passed("you have matched the published test error, 7.97%.")
