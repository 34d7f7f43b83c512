"""Two MNIST digits, each reduced to two measurements that a person could make."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Bytes
from ..classification.plane import Labelled
from .mnist import load_mnist, to_ink
from .straighten import straighten


def _share(images: Array, rows: slice, columns: slice) -> Array:
    return np.asarray(images[:, rows, columns].sum(axis=(1, 2)) / images.sum(axis=(1, 2)))


def _width(images: Array) -> Array:
    return np.asarray(np.minimum(images.sum(axis=1), 1).sum(axis=1))


def _gap_on_the_left(images: Array, row: int) -> Array:
    """Return how many pixels lie left of the first ink, in this row and the next."""
    inked = np.maximum.accumulate(images[:, row : row + 2].max(axis=1), axis=1)
    return np.asarray((1 - inked).sum(axis=1))


_MEASURES: dict[tuple[int, int], dict[str, Callable[[Array], Array]]] = {
    (1, 7): {
        "width": _width,
        "share of ink near the top": lambda i: _share(i, slice(11), slice(None)),
    },
    # An 8's lower loop begins at a middling distance. A 3 is open there, or its tail is far out.
    # So no line separates them. The pair was chosen for that, on the training digits.
    (3, 8): {
        "gap on the left, below the waist": lambda i: _gap_on_the_left(i, 16),
        "gap on the left, a little lower": lambda i: _gap_on_the_left(i, 18),
    },
}


@dataclass(frozen=True, eq=False)
class Pair:
    points: Labelled
    names: list[str]
    images: Bytes


def digit_pair(first: int, second: int, count: int = 240) -> Pair:
    """Measure the first `count` such digits of the test set, once their slant is removed."""
    mnist, measures = load_mnist(), _MEASURES[first, second]
    rows = np.flatnonzero(np.isin(mnist.test_labels, [first, second]))[:count]
    images = mnist.test_images[rows]
    upright = np.array([straighten(image, spread=first == 3) for image in to_ink(images)])
    X = np.column_stack([measure(upright) for measure in measures.values()]).astype(float)
    return Pair(
        Labelled(X, (mnist.test_labels[rows] == second).astype(int)), list(measures), images
    )
