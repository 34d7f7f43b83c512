"""Points in the plane as the models see them, and what a model makes of every place among them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Labels, Mask
from ..lazy import cached_property
from ..regression.scaling import centre_and_spread
from .losses import softmax
from .model import Classifier
from .plane import Labelled


@dataclass(frozen=True, eq=False)
class Scatter:
    raw: Labelled
    is_test: Mask
    classes: Sequence[str]
    names: Sequence[str] = ("x₁", "x₂")
    measured: bool = False  # real measurements are standardised, by the training rows alone

    @cached_property
    def scaling(self) -> tuple[Array, Array]:
        if self.measured:
            return centre_and_spread(self.raw.X[~self.is_test])
        return np.zeros(2), np.ones(2)

    @cached_property
    def points(self) -> Labelled:
        """What the models see."""
        return Labelled((self.raw.X - self.scaling[0]) / self.scaling[1], self.raw.y)

    def in_own_units(self, X: Array) -> Array:
        return np.asarray(X * self.scaling[1] + self.scaling[0])

    @cached_property
    def train(self) -> Labelled:
        return self.points[~self.is_test]

    @cached_property
    def test(self) -> Labelled:
        return self.points[self.is_test]

    @cached_property
    def reach(self) -> float:
        """How far from the middle a picture has to go."""
        return max(3.2, 1.05 * float(abs(self.points.X).max(initial=0)))

    def pixels(self, size: int) -> Array:
        """Return the place of each pixel of that picture, from the top left."""
        ticks = (self.reach * ((np.arange(size) + 0.5) * 2 / size - 1)).astype(np.float32)
        return np.stack(np.meshgrid(ticks, -ticks), axis=-1).reshape(-1, 2)


def leads(scores: Array) -> tuple[Labels, Array]:
    """Return each row's likeliest class, and how far its probability is above the runner-up's."""
    first, second = np.zeros((2, len(scores)), scores.dtype)
    for z in softmax(np.asfortranarray(scores)).T:  # NumPy is slow along short rows
        first, second = np.maximum(first, z), np.maximum(second, np.minimum(first, z))
    return scores.argmax(axis=1), first - second


def unit_outputs(model: Classifier, X: Array) -> Array:
    """Return a column for each unit, inputs first. A class's is its score less their mean."""
    *outputs, scores = model.forward(X)
    return np.hstack([*outputs, scores - scores.mean(axis=1, keepdims=True)])


def leanings(model: Classifier) -> Array:
    """Return, for each unit, how much its output raises each class's score above their mean.

    It multiplies the weights along every path, so it is exact for the last hidden layer.
    """
    effects = [np.eye(model.sizes[-1]) - 1 / model.sizes[-1]]
    for layer in reversed(model.layers):
        effects.insert(0, layer.weights @ effects[0])
    return np.vstack(effects)
