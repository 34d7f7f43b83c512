"""Labelled points in the plane, features of them, and a rule drawn by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from ..arrays import Array, Labels, Mask
from ..errors import InputError
from .model import Classifier


def squares(x1: Array, x2: Array) -> Array:
    return np.c_[x1**2, x2**2]


def product(x1: Array, x2: Array) -> Array:
    return np.c_[x1 * x2]


def sines(x1: Array, x2: Array) -> Array:
    return np.c_[np.sin(2 * x1), np.sin(2 * x2)]


FEATURES = {"squares": squares, "product": product, "sines": sines}


@dataclass(frozen=True, eq=False)
class Labelled:
    X: Array
    y: Labels

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: Mask | Labels | slice) -> "Labelled":
        return Labelled(self.X[rows], self.y[rows])


XOR_CORNERS = Labelled(1.5 * np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]]), np.array([0, 1, 1, 0]))


def with_features(X: Array, names: Sequence[str]) -> Array:
    """Return x₁, x₂ and the named features of them."""
    return np.column_stack([X, *(FEATURES[name](*X.T) for name in names)])


def pattern(name: str, noise: float, seed: int, count: int = 200) -> Labelled:
    """Return points within about ±3, each moved by Gaussian noise of standard deviation `noise`."""
    rng = np.random.default_rng(seed)
    y = np.arange(count) % (3 if name == "three" else 2)
    u, sign = rng.random(count), 2 * y - 1

    def polar(radius: Array | float, angle: Array) -> Array:
        return np.asarray(np.c_[radius * np.cos(angle), radius * np.sin(angle)])

    X: Array
    match name:
        case "blobs" | "three":
            disc = polar(1.1 * np.sqrt(u), 2 * np.pi * rng.random(count))
            X = polar(1.6, 0.6 + 2 * np.pi * y / (y.max() + 1)) + disc
        case "xor":
            side = rng.choice([-1, 1], count)
            X = rng.uniform(0.25, 2.5, (count, 2)) * np.c_[side, -side * sign]
        case "circles":
            X = polar(np.where(y, 1.8 + 0.7 * u, 1.1 * np.sqrt(u)), 2 * np.pi * rng.random(count))
        case "moons":
            X = sign[:, None] * (polar(1.7, np.pi * u) - [0.85, 0.4])
        case "spirals":
            X = polar(0.3 + 2.4 * u, 2.5 * np.pi * u + np.pi * y)
        case _:
            raise InputError(f"There is no pattern {name!r}.")
    return Labelled(X + rng.normal(0, noise, X.shape), y)


def held_out(labels: Labels, share: float, seed: int) -> Mask:
    """Choose a share of the rows for testing, leaving each class one to train on."""
    count = len(labels)
    is_test = np.random.default_rng([seed, 1]).permutation(count) < round(share * count)
    for label in np.setdiff1d(labels, labels[~is_test]):
        is_test[np.argmax(labels == label)] = False
    return is_test


def held_out_by_place(points: Labelled, share: float, seed: int) -> Mask:
    """Each point draws its lot from where it lies, so painting or erasing moves no other point.

    The first point of each class always trains.
    """
    lots = [Random(f"{seed} {a:.3f} {b:.3f}").random() for a, b in points.X]
    is_test = np.array(lots) < share
    is_test[np.unique(points.y, return_index=True)[1]] = False
    return is_test


def line_weights(
    degrees: float, offset: float, X: Array, y: Labels, classes: int
) -> tuple[Array, Array]:
    """Return the W and b whose boundary runs at `degrees` to the x₁ axis, `offset` from the origin.

    Its two sides take the two classes that make the fewest mistakes.
    """
    normal = np.array([-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
    beyond = X @ normal > offset
    near, far = (np.bincount(y[side], minlength=classes) for side in (~beyond, beyond))
    right = far[:, None] + near  # how many points each choice of two classes gets right
    np.fill_diagonal(right, -1)  # the two must differ
    sides = np.unravel_index(right.argmax(), right.shape)
    W, b = np.zeros((2, classes)), np.full(classes, -1e6)  # any other class never wins
    for label, sign in zip(sides, (1, -1), strict=True):
        W[:, label], b[label] = sign * normal, -sign * offset
    return W, b


def hand_rule(degrees: float, offset: float, train: Labelled, classes: int) -> Classifier:
    """Return the classifier whose boundary is that line."""
    return Classifier.from_layers([line_weights(degrees, offset, train.X, train.y, classes)])


def line_through(start: Array, end: Array) -> tuple[float, float]:
    """Return the degrees, from −90 to 90, and the offset of the line through two points."""
    angle = (np.arctan2(*(end - start)[::-1]) + np.pi / 2) % np.pi - np.pi / 2
    return float(np.degrees(angle)), float(start @ [-np.sin(angle), np.cos(angle)])


def line_ends(degrees: float, offset: float, reach: float) -> Array:
    """Return the two points of that line that lie `reach` either side of its middle."""
    along = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    middle = offset * np.array([-along[1], along[0]])
    return np.array([middle - reach * along, middle + reach * along])
