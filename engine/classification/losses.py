"""Softmax and the two losses.

The scores h have a row for each of B examples and a column for each of k classes. The labels y are
B whole numbers from 0 to k − 1, and e_y is a row of zeros with a 1 at y. `Array` and `Labels` are
NumPy arrays, of floats and of whole numbers. The axis −1 is the last, which is that of the classes.
"""

import numpy as np

from ..arrays import Array, Labels


def softmax(h: Array) -> Array:
    """Return the probabilities z = exp h / Σ exp h of each row. Shape (B, k)."""
    # Taking off the row's largest score changes no probability, and exp cannot overflow.
    exp_h = np.exp(h - h.max(axis=-1, keepdims=True))
    return exp_h / exp_h.sum(axis=-1, keepdims=True)


def classification_error(h: Array, y: Labels) -> float:
    """Return the share of the rows whose largest score is not that of their label."""
    return float(np.mean(h.argmax(axis=1) != y))


def cross_entropy(h: Array, y: Labels) -> float:
    """Return the mean over the rows of ℓ = −h_y + log Σⱼ exp hⱼ."""
    h = h - h.max(axis=1, keepdims=True)  # ℓ stays the same, and exp cannot overflow
    losses = -h[np.arange(len(y)), y] + np.log(np.exp(h).sum(axis=1))
    return float(losses.mean(dtype=float))


def cross_entropy_gradient(h: Array, y: Labels) -> Array:
    """Return z − e_y for each row: the gradient of its loss in its scores. Shape (B, k)."""
    gradient = softmax(h)
    gradient[np.arange(len(y)), y] -= 1
    return gradient
