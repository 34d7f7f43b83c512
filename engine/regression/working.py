"""Linear regression written out, for showing. `fits` solves it without forming XᵀX."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..batches import batches
from ..descent.descend import Descent, descend
from ..lazy import cached_property
from .careful.factorisations import upper_triangle
from .least_squares import with_ones
from .samples import Points
from .scaling import centre_and_spread


def predict(X: Array, weights: Array) -> Array:
    """Return xᵀw + b for each row, from any weights with the bias last."""
    return np.asarray(X @ weights[:-1] + weights[-1])


@dataclass(frozen=True, eq=False)
class NormalEquations:
    """(XᵀX + λI)w = Xᵀt, in the scaled inputs if `standardize`."""

    points: Points
    penalize_bias: bool = True
    standardize: bool = False

    @cached_property
    def _scaling(self) -> tuple[Array, Array]:
        features = self.points.x.shape[1]
        if self.standardize:
            return centre_and_spread(self.points.x)
        return np.zeros(features), np.ones(features)

    @cached_property
    def X(self) -> Array:
        """The design matrix, with its column of ones last."""
        mean, spread = self._scaling
        return with_ones((self.points.x - mean) / spread)

    @cached_property
    def gram(self) -> Array:
        return self.X.T @ self.X

    @cached_property
    def right(self) -> Array:
        return self.X.T @ self.points.t

    @cached_property
    def penalised(self) -> Array:
        """The diagonal of I, with a zero for a free bias."""
        return np.append(np.ones(self.X.shape[1] - 1), self.penalize_bias)

    def left(self, lam: float) -> Array:
        return self.gram + lam * np.diag(self.penalised)

    def left_without_rounding(self, lam: float) -> Array:
        """The same, with the zeros that it would have in exact arithmetic."""
        left = self.left(lam)
        sizes = np.sqrt(left.diagonal())
        return np.where(abs(left) < 1e-12 * np.outer(sizes, sizes), 0, left)

    def eigenvalues(self, lam: float) -> Array:
        """Return those of XᵀX + λI, which are σ² + λ."""
        return self.singular_values**2 + lam

    @cached_property
    def singular_values(self) -> Array:
        """Those of X, one for each weight. What is only rounding is given as the zero it means."""
        sigma = np.linalg.svd(self.X, compute_uv=False)
        sigma[sigma < sigma[0] * max(self.X.shape) * np.finfo(float).eps] = 0
        return np.pad(sigma, (0, self.X.shape[1] - len(sigma)))

    def from_units(self, weights: Array) -> Array:
        """Turn weights of the raw inputs into those of `X`."""
        mean, spread = self._scaling
        return np.append(weights[:-1] * spread, weights[-1] + weights[:-1] @ mean)

    def to_units(self, weights: Array) -> Array:
        mean, spread = self._scaling
        return np.append(weights[:-1] / spread, weights[-1] - (weights[:-1] / spread) @ mean)

    def excess(self, path: Array, exact: Array, lam: float) -> Array:
        """Return how far above its minimum the objective is at each w, per example."""
        errors = path - exact
        return np.asarray(((errors @ self.left(lam)) * errors).sum(axis=1) / (2 * len(self.X)))

    def sum_of_squares(self, weights: Array) -> Array:
        """Return ‖Xw − t‖² for each row of weights in the inputs' own units."""
        R, b = self._triangle[:, :-1], self._triangle[:, -1]
        return np.asarray(((weights @ R.T - b) ** 2).sum(axis=-1))

    @cached_property
    def _triangle(self) -> Array:
        """[R | b], with ‖Rw − b‖ = ‖Xw − t‖. Multiplying the square out would lose its digits."""
        return upper_triangle(np.c_[with_ones(self.points.x), self.points.t])

    def sgd(self, lam: float, batch_size: int, steps: int) -> Descent:
        """Descend on the mean error, where the same minimum needs λ/N in place of λ.

        α starts at the inverse of a batch's typical curvature, and decays so that the noise fades.
        """
        X, t, shrink = self.X, self.points.t, lam / len(self.X) * self.penalised
        batch_size = min(batch_size, len(X))
        stream = batches(len(X), batch_size)

        def gradient(w: Array) -> Array:
            rows = next(stream)
            batch = X[rows]
            return (batch @ w - t[rows]) @ batch / batch_size + shrink * w

        steepest = np.linalg.eigvalsh(self.left(lam))[-1] / len(X)
        curvature = steepest + (X**2).sum(axis=1).max() / batch_size
        return descend(
            gradient,
            np.zeros(X.shape[1]),
            step_size=1 / curvature,
            steps=steps,
            decay=10 / steps,
        )


@dataclass(frozen=True)
class Errors:
    sum_of_squares: float
    mse: float
    rmse: float

    @classmethod
    def from_rmse(cls, rmse: float, count: int) -> "Errors":
        return cls(count * rmse * rmse, rmse * rmse, rmse)
