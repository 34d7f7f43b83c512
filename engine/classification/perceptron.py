"""The perceptron rule, one correction at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Labels
from .model import Classifier


def corrections(W: Array, b: Array, X: Array, y: Labels) -> Iterator[int]:
    """Go round the examples. On a mistake, move x from the rival's weights to its own class's.

    It yields each mistaken row, and then corrects W and b in place. It ends if straight lines can
    separate the classes, and otherwise never does.
    """
    rows, row = np.arange(len(X)), -1
    while True:
        h = X @ W + b
        own = h[rows, y]
        h[rows, y] = -np.inf  # which leaves the rivals' scores
        wrong = rows[own <= h.max(axis=1)]
        if len(wrong) == 0:
            return
        later = wrong[wrong > row]
        row = int(later[0] if len(later) else wrong[0])
        yield row
        for label, sign in [(y[row], 1), (h[row].argmax(), -1)]:
            W[:, label] += sign * X[row]
            b[label] += sign


@dataclass(frozen=True)
class Correction:
    model: Classifier
    mistake: int | None  # the example that it will learn from next, or None if it gets all right


def perceptron(X: Array, y: Labels, classes: int) -> Iterator[Correction]:
    """Start from zero, and yield the model before each correction and after the last."""
    W, b = np.zeros((X.shape[1], classes)), np.zeros(classes)
    for mistake in corrections(W, b, X, y):
        yield Correction(Classifier.from_layers([(W, b)]), mistake)
    yield Correction(Classifier.from_layers([(W, b)]), None)
