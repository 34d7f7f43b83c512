"""Ridge by SVD in a well-behaved basis, for many λ at once.

It never forms XᵀX, which would square the condition number. One QR factorisation shrinks the N
rows to a small triangle, and one small SVD then serves every λ.
"""

from dataclasses import dataclass

import numpy as np

from ...arrays import Array, Labels
from ..least_squares import share_kept
from .bases import Basis
from .factorisations import TOO_FAR, graded_svd, in_range, sorted_qr, upper_triangle


@dataclass(frozen=True)
class Solutions:
    """One column, or one entry, for each λ."""

    coefficients: Array  # c, in the basis
    penalised: Array  # the weights that λ acts on, bias first
    freedom: Array  # effective degrees of freedom, Σ σ² / (σ² + λ)
    rank: int


@np.errstate(all="ignore")
def compress(basis: Basis, inputs: Array, t: Array) -> Array:
    """Return a small triangle [R | b] with ‖Rc − b‖ = ‖Φc − t‖ for every c."""
    # A block of rows at a time stays in the cache, and Φ is never held whole.
    triangles = [
        upper_triangle(np.vstack([basis.columns(inputs[rows]).T, t[rows]]).T)
        for rows in (slice(first, first + 4096) for first in range(0, len(t), 4096))
    ]
    triangle = triangles[0] if len(triangles) == 1 else upper_triangle(np.vstack(triangles))
    return in_range(triangle, TOO_FAR)


def residual_norms(triangle: Array, coefficients: Array) -> Array:
    """Return ‖Φc − t‖ for each column c, from the `compress`ed rows. It may overflow."""
    residuals = triangle[:, : len(coefficients)] @ coefficients - triangle[:, -1:]
    size = float(abs(triangle[:, -1]).max()) or 1.0  # so that squaring cannot overflow
    norms: Array = size * np.linalg.norm(residuals / size, axis=0)
    return norms


class LeastSquares:
    """One factorisation of the training rows, which serves any number of leading columns."""

    def __init__(
        self, basis: Basis, inputs: Array, t: Array, penalize_bias: bool, standardize: bool
    ) -> None:
        self.triangle = compress(basis, inputs, t)
        tolerance = 16 * np.sqrt(len(t)) * basis.rounding
        rows, self.pivots = _echelon(self.triangle, tolerance)
        R, self.b = rows[:, :-1], rows[:, -1]
        self.free = 0 if penalize_bias else 1  # how many leading weights λ leaves alone

        # New unknowns g, one a column. Where it is a pivot, g is the fitted value that aims at b;
        # elsewhere g moves the weights and leaves the fit alone. Then c = to_c·g and w = to_w·g.
        square = np.eye(R.shape[1])
        square[self.pivots] = R
        self.to_c = np.linalg.inv(square)
        with np.errstate(all="ignore"):
            self.to_w = basis.weights(self.to_c, standardize=standardize)

    @np.errstate(all="ignore")
    def solve(self, size: int, lams: Array) -> Solutions:
        """Fit the first `size` columns. Where many weights fit equally well, take the shortest."""
        pivots, free = self.pivots[self.pivots < size], self.free
        to_w = in_range(self.to_w[:size, :size])
        aimed, b = pivots[free:], self.b[free : len(pivots)]
        spare = np.delete(np.arange(size), pivots)
        K, offset = _shorten(to_w[free:, aimed], to_w[free:, spare])

        # Minimise ‖g − b‖² + λ‖Kg‖². With K = V Σ⁻¹ Uᵀ, where σ are the singular values of X,
        # that keeps a share σ² / (σ² + λ) of b along each column of U.
        V, inverse_sigma, U = graded_svd(in_range(K))
        # σ² may not fit in a float, so λ is given in its units.
        kept = share_kept(1.0, (inverse_sigma[:, None] * np.sqrt(lams)) ** 2)
        shrunk = kept * (b @ U)[:, None]
        g = np.full((size, len(lams)), self.b[0])
        g[aimed] = np.where(lams > 0, U @ shrunk, b[:, None])
        g[spare] = offset @ g[aimed]
        w = to_w @ g
        # For inputs far from zero that product cancels badly once w has been shrunk. V does not.
        w[free:] = V @ (inverse_sigma[:, None] * shrunk)
        return Solutions(
            self.to_c[:size, :size] @ g, in_range(w), free + kept.sum(axis=0), len(pivots)
        )


def _shorten(K: Array, spare: Array) -> tuple[Array, Array]:
    """Add to each column of K the mix of spare columns that leaves it shortest. Return both."""
    count = spare.shape[1]
    if not count:
        return K, np.empty((0, K.shape[1]))
    Q, R, columns = sorted_qr(spare, "complete")
    mix = -np.linalg.solve(R[:count], Q[:, :count].T @ K)[np.argsort(columns)]
    return Q[:, count:] @ (Q[:, count:].T @ K), mix


def _echelon(triangle: Array, tolerance: Array) -> tuple[Array, Labels]:
    """Return one row for each column that adds something to those before it, and those columns."""
    rows, pivots = triangle.copy(), np.empty(0, np.intp)
    inverse = np.zeros((len(rows), len(rows)))  # of the triangle that the pivots make
    for column in range(triangle.shape[1] - 1):
        rank = len(pivots)
        if rank < column and rank < len(rows):  # an earlier column was dropped: re-triangulate
            below = upper_triangle(rows[rank:, column:])
            rows[rank:, column:] = 0
            rows[rank : rank + len(below), column:] = below
        if rank == len(rows):
            break
        # What is left of the column must be more than rounding in its recipe could explain.
        recipe, left = inverse[:rank, :rank] @ rows[:rank, column], rows[rank, column]
        if abs(left) > tolerance[column] + tolerance[pivots] @ abs(recipe):
            pivots = np.append(pivots, column)
            inverse[:rank, rank], inverse[rank, rank] = -recipe / left, 1 / left
    return rows[: len(pivots)], pivots
