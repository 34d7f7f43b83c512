"""Points as a network's output layer sees them, after the last hidden layer."""

import numpy as np

from ..arrays import Array
from .model import Classifier


def last_hidden(model: Classifier, X: Array) -> Array:
    return model.forward(X)[-2]


def view(model: Classifier, spread: Array) -> Array:
    """Return two directions at right angles from which to look at that layer. Shape (units, 2).

    Two units are shown as they are. Of more, the first direction is the one in which the first two
    classes' scores differ, and the second is as near to `spread` as a right angle allows.
    """
    weights = model.layers[-1].weights
    if len(weights) <= 2:
        return np.eye(len(weights), 2)
    directions, signs = np.linalg.qr(np.c_[weights[:, 1] - weights[:, 0], spread])
    return np.asarray(directions * np.where(signs.diagonal() < 0, -1, 1))


def widest(model: Classifier, X: Array) -> Array:
    """Return the direction in which the points spread most, of those that the scores ignore."""
    hidden, weights = last_hidden(model, X), model.layers[-1].weights
    read = (weights[:, 1] - weights[:, 0])[:, None]
    rest = hidden - hidden @ read @ np.linalg.pinv(read)
    return np.asarray(np.linalg.svd(rest - rest.mean(axis=0), full_matrices=False)[2][0])


def dividing_line(model: Classifier, directions: Array, reach: float) -> Array:
    """Return two points, in that view, of the line on which the first two scores are equal."""
    [*_, layer] = model.layers
    normal = (layer.weights[:, 1] - layer.weights[:, 0]) @ directions
    length = float(np.linalg.norm(normal)) or np.nan
    middle = normal * (layer.bias[0] - layer.bias[1]) / length**2
    return np.asarray(middle + np.outer([-reach, reach], normal[::-1] * [-1, 1] / length))
