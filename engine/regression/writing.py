"""Write a fit down so that the written numbers give the fit.

At x = 2020 the terms of a cubic are huge and nearly cancel, so four digits of each give nonsense.
"""

from dataclasses import dataclass, replace
from math import ceil, floor, log10

import numpy as np

from ..arrays import Array
from .bases import Polynomials
from .fits import Sweep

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
        moved = replace(fits.basis, mean=centre, spread=1.0)
        weights = moved.weights(fits.solutions[M].coefficients[:, j : j + 1], standardize=True)[
            :, 0
        ]
    with np.errstate(over="ignore"):
        terms = abs(weights) * abs(x - centre).max() ** np.arange(M + 1)
    dust = terms < 1e-15 * terms.max()  # a zero, but for rounding
    return Written(np.where(dust, 0, weights), centre, digits_needed(terms, t))


def digits_needed(terms: Array, t: Array, least: int = 4) -> int:
    """Return how many significant digits keep a sum of terms, at most this large, faithful."""
    allowed = FAITHFUL * (float(np.ptp(t)) or float(abs(t).max()))
    worst = 5 * float(np.nansum(terms))  # rounding to d digits moves a term by up to 5·10⁻ᵈ of it
    return max(least, ceil(log10(min(worst / allowed, 1e16)))) if worst and allowed else least
