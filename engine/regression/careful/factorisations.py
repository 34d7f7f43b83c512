"""Factorisations of matrices whose rows and columns differ in size by many powers of ten."""

from typing import Literal

import numpy as np

from ...arrays import Array, Labels
from ...errors import InputError

OUT_OF_RANGE = (
    "At this scale the weights do not fit in a floating-point number. "
    "Rescale the inputs, or lower the degree."
)
TOO_FAR = (
    "One input lies so far from the others that its powers do not fit in a floating-point number. "
    "Correct it, or leave it out."
)
# Past so many columns (its SMLSIZ) LAPACK's SVD divides and conquers, which blurs every small σ.
MOST_COLUMNS = 25


def in_range(values: Array, advice: str = OUT_OF_RANGE) -> Array:
    """Return them, unless they have overflowed."""
    if not np.isfinite(values).all():
        raise InputError(advice)
    return values


def upper_triangle(matrix: Array) -> Array:
    """Return R of the factorisation QR."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def sorted_qr(
    A: Array, mode: Literal["reduced", "complete"] = "reduced"
) -> tuple[Array, Array, Labels]:
    """Return Q, R and an order of the columns, with A[:, order] = QR.

    It takes the largest rows and columns first, or their rounding errors would swamp the rest.
    """
    sizes = abs(A)
    rows, columns = (-sizes.max(axis=1)).argsort(), (-sizes.max(axis=0)).argsort()
    for _ in columns:
        Q, R = np.linalg.qr(A[rows[:, None], columns], mode)
        # A large column may be small once those before it are taken out. Then it must come later.
        left = np.maximum.accumulate(abs(R[::-1]), axis=0)[::-1]  # of each column, at each stage
        too_early = abs(R.diagonal()) < 0.99 * left[: len(columns)].max(axis=1)
        if not too_early.any():
            break
        k = too_early.argmax()
        columns[k:] = columns[k:][(-left[k, k:]).argsort()]
    return Q[rows.argsort()], R, columns


def graded_svd(A: Array) -> tuple[Array, Array, Array]:
    """Return U, σ and V of a tall matrix A = U diag(σ) Vᵀ.

    The usual SVD loses every σ below 10⁻¹⁶ of the largest, and powers of x span far more than
    that. It keeps them if the entries shrink steadily from the top left, as those of Rᵀ do.
    """
    if not A.size:
        return A, np.empty(0), np.empty((0, 0))
    Q, R, columns = sorted_qr(A)
    V, sigma, Ut = np.linalg.svd(R.T)
    if len(sigma) > MOST_COLUMNS and sigma[-1] < 1e-3 * sigma[0]:
        return _jacobi_svd(A)
    return Q @ Ut.T, sigma, V[columns.argsort()]


def _jacobi_svd(A: Array) -> tuple[Array, Array, Array]:
    """It keeps every σ however many there are (joba=2). No built-in data has so many columns."""
    from scipy.linalg.lapack import dgejsv

    sigma, U, V, scale, _, failed = dgejsv(A, joba=2, jobr=0, jobp=0)
    if failed:
        raise InputError(OUT_OF_RANGE)
    return U, sigma * (scale[0] / scale[1]), V
