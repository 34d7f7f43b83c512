"""The losses as `engine` offers them: for lists too, and with advice on bad input."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, class_labels, numbers
from . import losses


def softmax(logits: ArrayLike) -> Array:
    """Return the probabilities z = exp h / Σ exp h for each row."""
    return losses.softmax(numbers(logits, "logits"))


def cross_entropy(logits: ArrayLike, labels: ArrayLike) -> float:
    """Return the mean of ℓ = −h_y + log Σⱼ exp hⱼ."""
    h = numbers(np.atleast_2d(numbers(logits, "logits")), "logits", ndim=2)
    y = class_labels(np.atleast_1d(labels), "labels", count=len(h), classes=h.shape[1])
    return losses.cross_entropy(h, y)
