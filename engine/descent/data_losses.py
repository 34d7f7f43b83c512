"""Real losses: surfaces that are a mean over examples, so that a mini-batch can estimate them."""

from abc import abstractmethod

import numpy as np

from ..arrays import Array, Labels
from ..batches import random_batches
from ..classification.activations import sigmoid
from ..lazy import cached_property
from ..regression.fits import fit_linear
from .surfaces import Quadratic, Surface

EXAMPLES = 40


class DataLoss(Surface):
    """f(θ) = (1/m) Σ ℓ(θᵀxⁱ, tⁱ), for two weights θ."""

    X: Array
    t: Array

    @abstractmethod
    def losses(self, scores: Array) -> Array:
        """Return ℓ for each example. The examples run along the last axis."""

    @abstractmethod
    def slopes(self, scores: Array, t: Array) -> Array:
        """Return dℓ/d(score) for each example."""

    @abstractmethod
    def lines(self, path: Array) -> Array:
        """Return the two ends of the line that each θ stands for. Shape (2: x and y, points, 2)."""

    def value(self, theta: Array) -> Array:
        return self.losses(np.moveaxis(theta, 0, -1) @ self.X.T).mean(axis=-1)

    def gradient(self, theta: Array, rows: Labels | slice = slice(None)) -> Array:
        batch = self.X[rows]
        return self.slopes(batch @ theta, self.t[rows]) @ batch / len(batch)

    def cloud(self, path: Array, batch_size: int, count: int = 40) -> Array:
        """Return the gradients of `count` random batches at each θ. Shape (points, count, 2)."""
        chosen = np.eye(EXAMPLES)[random_batches(EXAMPLES, batch_size, count, seed=1)].sum(axis=1)
        each = self.slopes(path @ self.X.T, self.t)[:, :, None] * self.X
        cloud: Array = chosen @ each / batch_size
        return cloud


class LineFit(DataLoss):
    """The mean squared error of the line wx + b."""

    name, title = "line", "Real loss: fit a line"
    equation = r"f(w, b) = \tfrac1m \textstyle\sum_i (w x^i + b - t^i)^2"
    window = ((-1.5, 3.5), (-1.5, 2.5))
    start = (-1.0, 2.0)
    axes = ("slope w", "intercept b")

    def __init__(self) -> None:
        rng = np.random.default_rng(4)
        x = rng.uniform(-1, 1.6, EXAMPLES)
        self.X, self.t = np.c_[x, np.ones(EXAMPLES)], 1.5 * x + 0.2 + rng.normal(0, 0.5, EXAMPLES)

    def losses(self, scores: Array) -> Array:
        return (scores - self.t) ** 2

    def slopes(self, scores: Array, t: Array) -> Array:
        return 2 * (scores - t)

    def lines(self, path: Array) -> Array:
        x = np.tile([-2.0, 2.0], (len(path), 1))
        return np.array([x, path[:, :1] * x + path[:, 1:]])

    @cached_property
    def quadratic(self) -> Quadratic:
        best = fit_linear(self.X[:, 0], self.t).weights
        return Quadratic(2 * self.X.T @ self.X / EXAMPLES, best, float(self.value(best)))


class TwoClasses(DataLoss):
    """The cross-entropy of softmax on the scores (0, w₁x₁ + w₂x₂)."""

    name, title = "classifier", "Real loss: two classes"
    equation = r"f(w) = \tfrac1m \textstyle\sum_i \ell(w^\top x^i, y^i)"
    window = ((-2, 4), (-2, 2.8))
    start = (-1.5, 2.3)
    axes = ("w₁", "w₂")

    def __init__(self) -> None:
        self.t = (np.arange(EXAMPLES) % 2).astype(float)
        centres = np.outer(2 * self.t - 1, [1.1, 0.4])
        self.X = centres + np.random.default_rng(5).normal(0, 1.2, (EXAMPLES, 2))

    def losses(self, scores: Array) -> Array:
        return np.logaddexp(0, scores) - self.t * scores

    def slopes(self, scores: Array, t: Array) -> Array:
        return sigmoid(scores) - t

    def lines(self, path: Array) -> Array:
        angle = np.arctan2(path[:, 1:], path[:, :1])  # the boundary lies square to w
        return np.asarray(np.array([-np.sin(angle), np.cos(angle)]) * np.array([-9, 9]))
