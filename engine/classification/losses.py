"""Softmax and the two losses. Logits h have one row for each example and one column a class."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Labels, class_labels, numbers


def softmax(logits: ArrayLike) -> Array:
    """Return the probabilities z = exp h / Σ exp h for each row."""
    return _softmax(numbers(logits, "logits"))


def cross_entropy(logits: ArrayLike, labels: ArrayLike) -> float:
    """Return the mean of ℓ = −h_y + log Σⱼ exp hⱼ."""
    h, y = _checked(logits, labels)
    h = h - h.max(axis=1, keepdims=True)
    losses = np.log(np.exp(h).sum(axis=1)) - h[np.arange(len(y)), y]
    return float(losses.mean(dtype=float))


def classification_error(logits: ArrayLike, labels: ArrayLike) -> float:
    """Return the share of rows whose largest score is not that of their label."""
    h, y = _checked(logits, labels)
    return float(np.mean(h.argmax(axis=1) != y))


def cross_entropy_gradient(logits: Array, labels: Labels) -> Array:
    """Return z − e_y for each row: the gradient of the loss in the logits. Shape (B, k)."""
    gradient = _softmax(logits)
    gradient[np.arange(len(labels)), labels] -= 1
    return gradient


def _softmax(logits: Array) -> Array:
    # Subtracting the largest score changes no probability, and exp cannot overflow.
    z: Array = np.exp(logits - np.maximum.reduce(logits, axis=-1, keepdims=True))
    z /= np.add.reduce(z, axis=-1, keepdims=True)
    return z


def _checked(logits: ArrayLike, labels: ArrayLike) -> tuple[Array, Labels]:
    h = numbers(np.atleast_2d(numbers(logits, "logits")), "logits", ndim=2)
    return h, class_labels(np.atleast_1d(labels), "labels", count=len(h), classes=h.shape[1])
