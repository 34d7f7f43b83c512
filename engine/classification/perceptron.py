"""The perceptron rule, one correction at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Labels
from .model import Classifier


@dataclass(frozen=True)
class Correction:
    model: Classifier
    mistake: int | None  # the example that it will learn from next, or None if it gets all right


def perceptron(X: Array, y: Labels, classes: int) -> Iterator[Correction]:
    """Go round the examples. On a mistake, move x from the rival's weights to its own class's.

    It ends if straight lines can separate the classes, and otherwise never does.
    """
    model = Classifier.untrained((X.shape[1], classes), "relu", seed=0)
    everyone, last = np.arange(len(X)), -1
    while True:
        scores = model.forward(X)[-1]
        own = scores[everyone, y]
        scores[everyone, y] = -np.inf
        wrong = np.flatnonzero(own <= scores.max(axis=1))
        if not len(wrong):
            yield Correction(model, None)
            return
        last = int(wrong[np.searchsorted(wrong, last, side="right") % len(wrong)])
        yield Correction(model, last)
        model = model.with_parameters(model.parameters.copy())
        [layer] = model.layers
        for label, sign in [(y[last], 1), (scores[last].argmax(), -1)]:
            layer.weights[:, label] += sign * X[last]
            layer.bias[label] += sign
