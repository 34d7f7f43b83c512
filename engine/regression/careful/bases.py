"""Well-behaved columns Φ that span the same functions as the design matrix X.

Raw columns such as x¹⁰ and x¹¹ are so alike that solving with them loses most digits. A basis
keeps the way back: it turns coefficients c into the weights w with Xw = Φc.
"""

from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np

from ...arrays import Array
from ...lazy import cached_property
from ..scaling import centre_and_spread

EPSILON = float(np.finfo(float).eps)


class Basis(Protocol):
    """Its first column is all ones, and its first weight is the bias."""

    def columns(self, inputs: Array) -> Array:
        """Return Φ, shape (examples, weights)."""

    def weights(self, coefficients: Array, *, standardize: bool = False) -> Array:
        """Return w for each column c: the weights of the raw inputs, or of the standardised."""

    @property
    def rounding(self) -> Array:
        """How far each column's entries may be from their true values."""


@dataclass(frozen=True, eq=False)
class Polynomials:
    """Newton's polynomials: φ₀ = 1 and φₖ₊₁ = φₖ · (x − nodeₖ) / scaleₖ.

    Each node is the data point where φₖ is largest (Leja's order). The columns then differ as much
    as they can however the points are spread, and are exactly zero once the points run out.
    """

    nodes: Array
    scales: Array
    mean: float
    spread: float

    @classmethod
    def through(cls, x: Array, degree: int) -> Self:
        nodes, scales = np.empty(degree), np.empty(degree)
        column, peak = np.ones(len(x)), abs(x).argmin()
        for k in range(degree):
            nodes[k] = x[peak]
            column *= x - nodes[k]
            peak = abs(column).argmax()
            scales[k] = abs(column[peak]) or abs(x).max() or 1
            column /= scales[k]
        return cls(nodes, scales, *map(float, centre_and_spread(x)))

    def columns(self, inputs: Array) -> Array:
        columns = np.ones((len(self.nodes) + 1, len(inputs)))
        for k, (node, scale) in enumerate(zip(self.nodes, self.scales, strict=True)):
            columns[k + 1] = columns[k] * (inputs - node) / scale
        return columns.T

    def weights(self, coefficients: Array, *, standardize: bool = False) -> Array:
        """Multiply out c₀ + (x − node₀)/scale₀ · (c₁ + …), from the innermost bracket."""
        mean, spread = (self.mean, self.spread) if standardize else (0, 1)
        nodes, scales = (self.nodes - mean) / spread, self.scales / spread
        w = coefficients.copy()
        for k in reversed(range(len(w) - 1)):
            w[k + 1 :] /= scales[k]
            w[k:-1] -= nodes[k] * w[k + 1 :]
        return w

    def weights_about(self, centre: float, coefficients: Array) -> Array:
        """Return the weights of the powers of x − centre."""
        return replace(self, mean=centre, spread=1.0).weights(coefficients, standardize=True)

    @property
    def rounding(self) -> Array:
        return np.full(len(self.nodes) + 1, EPSILON)


@dataclass(frozen=True, eq=False)
class Features:
    """A column of ones, then each feature with mean 0 and standard deviation 1."""

    X: Array

    @cached_property
    def _scaling(self) -> tuple[Array, Array]:
        return centre_and_spread(self.X)

    def columns(self, inputs: Array) -> Array:
        mean, spread = self._scaling
        return np.column_stack([np.ones(len(inputs)), (inputs - mean) / spread])

    def weights(self, coefficients: Array, *, standardize: bool = False) -> Array:
        if standardize:
            return coefficients
        mean, spread = self._scaling
        slopes = coefficients[1:] / spread[:, None]
        return np.vstack([coefficients[0] - mean @ slopes, slopes])

    @property
    def rounding(self) -> Array:
        """Centring cannot restore digits: 273.15 + x is known less well than x."""
        return np.asarray(EPSILON * np.append(1, 1 + abs(self.X).max(axis=0) / self._scaling[1]))
