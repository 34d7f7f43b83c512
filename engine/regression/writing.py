"""Write a fit down so that the written numbers give the fit.

At x = 2020 the terms of a cubic are huge and nearly cancel, so four digits of each give nonsense.
"""

from dataclasses import dataclass
from math import floor, log10

import numpy as np

from ..arrays import Array
from .careful.bases import Polynomials
from .fits import Sweep
from .least_squares import powers

FAITHFUL = 2e-4  # how far the written fit may stray, as a share of the targets' range


@dataclass(frozen=True, eq=False)
class Written:
    """f(x) = Σ wₖ (x − centre)ᵏ, with each weight good to `digits` significant digits."""

    weights: Array
    centre: float
    digits: int


def round_centre(x: Array) -> float:
    """Return 0 if the points are near it, and otherwise a round number in their midst."""
    low, high = float(x.min()), float(x.max())
    if low == high or min(abs(low), abs(high)) <= (high - low) / 2 or low * high <= 0:
        return 0.0
    return round((low + high) / 2, -floor(log10((high - low) / 2)))


def write_polynomial(fits: Sweep, M: int, j: int, x: Array, t: Array) -> Written:
    """Write out the fit of degree M with the j-th λ, for inputs and targets like x and t."""
    centre, weights = round_centre(x), fits.weights(M)[j]
    if centre:
        assert isinstance(fits.basis, Polynomials)
        weights = fits.basis.weights_about(centre, fits.solutions[M].coefficients[:, j])
    with np.errstate(all="ignore"):
        X = powers(np.linspace(x.min(), x.max(), 33) - centre, M)
        terms = abs(weights) * abs(X).max(axis=0)
        weights = np.where(terms < 1e-15 * terms.max(), 0, weights)  # a zero, but for rounding
    return Written(weights, centre, digits_needed(X, weights, t))


def digits_needed(X: Array, weights: Array, t: Array) -> int:
    """Return the fewest significant digits of the weights, from 4, with which Xw is faithful."""
    allowed = FAITHFUL * (np.ptp(t) or abs(t).max())
    for digits in range(4, 17):
        rounded = np.array([float(f"{w:.{digits}g}") for w in weights.tolist()])
        with np.errstate(all="ignore"):
            if abs(X @ (rounded - weights)).max() <= allowed:
                return digits
    return 17
