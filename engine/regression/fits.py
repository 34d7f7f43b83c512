"""Fit a polynomial or a linear model, or every degree and λ at once.

The method is that of least_squares.py, which is the place to start. These check their input, and
solve with `careful`, since they may be given numbers of any size.

All minimise ½‖Xw − t‖² + (λ/2)‖w‖². With `penalize_bias=False` the constant term is left out of
‖w‖, as in scikit-learn. With `standardize=True`, λ acts on the weights of the inputs scaled to
mean 0 and standard deviation 1. Weights are always reported in the units of the inputs.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, non_negative, numbers, same_length, whole
from ..errors import InputError
from ..lazy import cached_property
from . import least_squares
from .careful.bases import Basis, Features, Polynomials
from .careful.factorisations import TOO_FAR, in_range
from .careful.solver import LeastSquares, Solutions, compress, residual_norms

MAX_DEGREE = 40


@dataclass(frozen=True, eq=False)
class Fit:
    weights: Array
    singular: bool  # XᵀX has no inverse, so at λ = 0 these are the shortest of many best weights
    freedom: float  # effective degrees of freedom
    basis: Basis
    coefficients: Array


class PolynomialFit(Fit):
    """`weights` starts with w₀."""

    def weights_about(self, centre: float) -> Array:
        """Return the weights of the powers of x − centre."""
        assert isinstance(self.basis, Polynomials)
        return self.basis.weights_about(centre, self.coefficients) if centre else self.weights

    def predict(self, x: ArrayLike) -> Array:
        x = numbers(x, "x").astype(float)
        return (self.basis.columns(x.ravel()) @ self.coefficients).reshape(x.shape)


class LinearFit(Fit):
    """`weights` ends with the bias."""

    def predict(self, X: ArrayLike) -> Array:
        X, features = _table(X), len(self.weights) - 1
        if X.shape[1] != features:
            raise InputError(f"The fit takes {features} features, but X has {X.shape[1]}.")
        return self.basis.columns(X) @ self.coefficients


@dataclass(frozen=True, eq=False)
class Sweep:
    """Many fits to the same points. Arrays have shape (degrees, lams), or (1, lams) if linear."""

    train_rmse: Array
    test_rmse: Array
    basis: Basis
    solutions: list[Solutions]  # one for each degree
    lams: Array
    standardize: bool

    @property
    def freedom(self) -> Array:
        return np.array([solutions.freedom for solutions in self.solutions])

    def singular(self, row: int) -> bool:
        return self.solutions[row].rank < len(self.solutions[row].coefficients)

    def weights(self, row: int) -> Array:
        """Return the weights of one degree, the constant first. Shape (lams, degree + 1)."""
        return _reported(self.basis, self.solutions[row], self.lams, self.standardize).T

    def predictor(self, x: Array) -> Callable[[int | slice, int | slice], Array]:
        """Return a function from a fit's row and column to its predictions at x."""
        with np.errstate(all="ignore"):
            columns = in_range(self.basis.columns(x).T, TOO_FAR)

        @np.errstate(all="ignore")  # one wild fit among many may overflow
        def predict(row: int | slice, column: int | slice) -> Array:
            return self._coefficients[row, column] @ columns

        return predict

    def rmse(self, x: Array, t: Array) -> Array:
        """Return every fit's error on further points."""
        return _rmse(compress(self.basis, x, t), self.solutions, len(t))

    @cached_property
    def _coefficients(self) -> Array:
        size = max(len(solutions.coefficients) for solutions in self.solutions)
        padded = np.zeros((*self.train_rmse.shape, size))
        for row, solutions in zip(padded, self.solutions, strict=True):
            row[:, : len(solutions.coefficients)] = solutions.coefficients.T
        return padded


def fit_polynomial(
    x: ArrayLike,
    t: ArrayLike,
    degree: int,
    lam: float = 0.0,
    *,
    penalize_bias: bool = True,
    standardize: bool = False,
) -> PolynomialFit:
    """Fit t ≈ w₀ + w₁x + … + w_M x^M."""
    x, t = _points(x, t)
    basis = Polynomials.through(x, whole(degree, "degree", most=MAX_DEGREE))
    return PolynomialFit(**vars(_fit(basis, x, t, lam, penalize_bias, standardize)))


def fit_linear(
    X: ArrayLike,
    t: ArrayLike,
    lam: float = 0.0,
    *,
    penalize_bias: bool = True,
    standardize: bool = False,
) -> LinearFit:
    """Fit t ≈ xᵀw + b. X has one row for each example, and no column of ones."""
    X = _table(X)
    fit = _fit(Features(X), X, _targets(t, len(X)), lam, penalize_bias, standardize)
    return LinearFit(**vars(replace(fit, weights=np.roll(fit.weights, -1))))


def sweep(
    x: ArrayLike,
    t: ArrayLike,
    x_test: ArrayLike,
    t_test: ArrayLike,
    degrees: ArrayLike,
    lams: ArrayLike,
    *,
    penalize_bias: bool = True,
    standardize: bool = False,
) -> Sweep:
    """Fit every degree with every λ, from a single factorisation of the data."""
    (x, t), (x_test, t_test) = _points(x, t), _points(x_test, t_test, "_test")
    numbers(degrees, "degrees", ndim=1)
    sizes = [whole(M, "degree", most=MAX_DEGREE) + 1 for M in np.asarray(degrees).tolist()]
    basis = Polynomials.through(x, max(sizes) - 1)
    return _sweep(basis, (x, t), (x_test, t_test), sizes, lams, penalize_bias, standardize)


def sweep_linear(
    X: ArrayLike,
    t: ArrayLike,
    X_test: ArrayLike,
    t_test: ArrayLike,
    lams: ArrayLike,
    *,
    penalize_bias: bool = True,
    standardize: bool = False,
) -> Sweep:
    """Fit a linear model with every λ."""
    X, X_test = _table(X), _table(X_test)
    train, test = (X, _targets(t, len(X))), (X_test, _targets(t_test, len(X_test), "t_test"))
    return _sweep(Features(X), train, test, [X.shape[1] + 1], lams, penalize_bias, standardize)


def rmse(predictions: ArrayLike, t: ArrayLike) -> float:
    """Return the root of the mean squared error."""
    predictions = numbers(predictions, "predictions", ndim=1)
    return least_squares.rmse(predictions, _targets(t, len(predictions)))


def _fit(
    basis: Basis, inputs: Array, t: Array, lam: float, penalize_bias: bool, standardize: bool
) -> Fit:
    lams = np.array([non_negative(lam, "lam")])

    def solve(targets: Array) -> tuple[Solutions, Array]:
        problem = LeastSquares(basis, inputs, targets, penalize_bias, standardize)
        solved = problem.solve(len(problem.to_w), lams)
        return solved, _reported(basis, solved, lams, standardize)[:, 0]

    solved, weights = solve(t)
    coefficients = solved.coefficients[:, 0]
    if lam == 0:  # Fitting the residuals should give zero. What it gives is the rounding error.
        weights = weights + solve(t - basis.columns(inputs) @ coefficients)[1]
    return Fit(weights, solved.rank < len(weights), float(solved.freedom[0]), basis, coefficients)


def _sweep(
    basis: Basis,
    train: tuple[Array, Array],
    test: tuple[Array, Array],
    sizes: list[int],
    lams: ArrayLike,
    penalize_bias: bool,
    standardize: bool,
) -> Sweep:
    lams = numbers(lams, "lams", ndim=1).astype(float)
    non_negative(float(lams.min()), "lam")
    problem = LeastSquares(basis, *train, penalize_bias, standardize)
    solutions = [problem.solve(size, lams) for size in sizes]
    train_rmse = _rmse(problem.triangle, solutions, len(train[1]))
    test_rmse = _rmse(compress(basis, *test), solutions, len(test[1]))
    return Sweep(train_rmse, test_rmse, basis, solutions, lams, standardize)


def _reported(basis: Basis, solved: Solutions, lams: Array, standardize: bool) -> Array:
    """Return the weights in the inputs' units, bias first, one column for each λ."""
    # Where no penalty and no tie-break is at work, converting c keeps the most digits.
    convert = standardize | ((lams == 0) & (solved.rank == len(solved.coefficients)))
    with np.errstate(all="ignore"):
        return in_range(np.where(convert, basis.weights(solved.coefficients), solved.penalised))


@np.errstate(over="ignore", invalid="ignore")
def _rmse(triangle: Array, solutions: list[Solutions], examples: int) -> Array:
    """An error over about 10¹⁵⁴ times the targets is infinite. The other fits keep theirs."""
    norms = np.array([residual_norms(triangle, s.coefficients) for s in solutions])
    return np.where(np.isnan(norms), np.inf, norms) / float(np.sqrt(examples))


def _points(x: ArrayLike, t: ArrayLike, suffix: str = "") -> tuple[Array, Array]:
    x = numbers(x, f"x{suffix}", ndim=1).astype(float, copy=False)
    return x, _targets(t, len(x), f"t{suffix}")


def _targets(t: ArrayLike, examples: int, name: str = "t") -> Array:
    t = numbers(t, name, ndim=1).astype(float, copy=False)
    same_length(name, len(t), examples)
    return t


def _table(X: ArrayLike) -> Array:
    """A plain list of numbers is one feature."""
    X = numbers(X, "X").astype(float, copy=False)
    return X[:, None] if X.ndim == 1 else numbers(X, "X", ndim=2)
