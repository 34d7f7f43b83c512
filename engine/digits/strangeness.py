"""Notice a drawing that is no digit. Softmax cannot: its probabilities add up to 1 regardless."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from ..arrays import Array, Labels
from .features import edge_features
from .ink import UNFAMILIAR, Ink
from .mnist import DATA

DIRECTIONS_KEPT = 30
FALSE_ALARMS = 0.004  # the share of the training digits that each of the two limits rejects


@dataclass(frozen=True, eq=False)
class Familiar:
    """For each digit, its mean edge features and the main directions in which they vary (PCA)."""

    means: Array  # (10, features)
    directions: Array  # (10, DIRECTIONS_KEPT, features)
    most_distance: Array
    most_ink: Array  # a dense scribble merges into a blot, whose outline may pass for a digit's

    @classmethod
    def learn(cls, images: Array, labels: Labels) -> Self:
        features = edge_features(images)
        groups = [features[labels == digit] for digit in range(10)]
        means = np.array([group.mean(axis=0) for group in groups])
        axes = [np.linalg.eigh(np.cov(group.T))[1][:, -DIRECTIONS_KEPT:].T for group in groups]
        shape = cls(means, np.array(axes, np.float32), np.array(np.inf), np.array(np.inf))
        measures = [shape.distance(features), images.sum(axis=(1, 2))]
        return cls(means, shape.directions, *np.quantile(measures, 1 - FALSE_ALARMS, axis=1))

    def distance(self, features: Array) -> Array:
        """Return how much of each row is left unexplained by the digit that explains it best."""
        left = []
        for first in range(0, len(features), 256):  # all ten digits at once, a few rows at a time
            offsets = features[first : first + 256] - self.means[:, None]
            explained = offsets @ self.directions.transpose(0, 2, 1)
            left.append((offsets**2).sum(axis=2) - (explained**2).sum(axis=2))
        distance: Array = np.hstack(left).min(axis=0)
        return distance


@cache
def _shipped() -> Familiar:
    with np.load(DATA / "familiar.npz") as arrays:
        return Familiar(**arrays)


def strangeness(image: Array) -> float:
    """How unlike the training digits a prepared image is. Nearly all of those are below 1."""
    familiar = _shipped()
    [distance] = familiar.distance(edge_features(image[None]))
    shape, ink = distance / familiar.most_distance, image.sum() / familiar.most_ink
    return float(max(shape, ink) if ink > 1 else shape)


def looks_strange(image: Array) -> bool:
    return strangeness(image) > 1


def doubt_about(ink: Ink, image: Array) -> str:
    """Return what a reading of `image`, made from `ink`, should be shown with, if anything."""
    return UNFAMILIAR if looks_strange(image) else ink.doubt
