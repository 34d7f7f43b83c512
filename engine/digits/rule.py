"""A rule for telling a 5 from a 7 that a person might write, and digits to try it on."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Array, Labels
from ..classification.plane import Labelled
from .mnist import load_mnist, to_ink

BOX = 8  # pixels, on each side


@dataclass(frozen=True)
class Rule:
    """If the box holds more than `limit` pixels' worth of ink it is `inky`, and else `other`."""

    left: int
    top: int
    limit: float

    def ink(self, images: Array) -> Array:
        box = images[:, self.top : self.top + BOX, self.left : self.left + BOX]
        return np.asarray(box.sum(axis=(1, 2)))

    @property
    def inky(self) -> int:
        """The digit that usually has more ink there."""
        digits = fives_and_sevens()
        ink = self.ink(digits.X)
        return 5 if ink[digits.y == 5].mean() > ink[digits.y == 7].mean() else 7

    @property
    def other(self) -> int:
        return 7 if self.inky == 5 else 5

    def read(self, images: Array) -> Labels:
        return np.where(self.ink(images) > self.limit, self.inky, self.other)


@cache
def fives_and_sevens() -> Labelled:
    """Return all those of MNIST's test set, as images."""
    rows = np.isin(load_mnist().test_labels, [5, 7])
    return Labelled(to_ink(load_mnist().test_images[rows]), load_mnist().test_labels[rows])


def most_unlike(images: Array, count: int) -> list[int]:
    """Start from the most typical, and keep adding the one least like any so far.

    Likeness is the angle between two pictures, so that heavy ink alone does not count.
    """
    rows = images.reshape(len(images), -1)
    rows = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    chosen = [int((rows @ rows.mean(axis=0)).argmax())]
    while len(chosen) < count:
        chosen.append(int((rows @ rows[chosen].T).max(axis=1).argmin()))
    return chosen
