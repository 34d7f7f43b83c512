"""Points to fit: noisy samples of a known curve, the ten in Bishop's book, and a real table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Labels, Mask
from ..errors import InputError

DIABETES = Path(__file__).parent.parent / "data" / "diabetes.csv"  # credit: data/README.md


def sine(x: Array) -> Array:
    return np.sin(2 * np.pi * x)


def line(x: Array) -> Array:
    return 1.6 * x - 0.8


def parabola(x: Array) -> Array:
    return 6 * (x - 0.5) ** 2 - 0.7


def bump(x: Array) -> Array:
    return 2 / (1 + 100 * (x - 0.5) ** 2) - 0.8


def step(x: Array) -> Array:
    return np.where(x < 0.5, -0.7, 0.7)


TRUE_CURVES = {curve.__name__: curve for curve in (sine, line, parabola, bump, step)}


@dataclass(frozen=True, eq=False)
class Points:
    """Inputs x, one value or one row for each example, and their targets t."""

    x: Array
    t: Array

    def __len__(self) -> int:
        return len(self.t)

    def __getitem__(self, rows: Labels | Mask | slice) -> "Points":
        return Points(self.x[rows], self.t[rows])

    def edited(self, removed: ArrayLike, added: ArrayLike) -> "Points":
        """Return them without the rows numbered in `removed`, and with each (x, t) `added`."""
        kept = self[~np.isin(np.arange(len(self)), removed)]
        x, t = np.reshape(added, (-1, 2)).T
        return Points(np.append(kept.x, x), np.append(kept.t, t))


@dataclass(frozen=True, eq=False)
class Split:
    train: Points  # chooses the weights
    validation: Points  # chooses M and λ
    test: Points  # chooses nothing

    def __iter__(self) -> Iterator[Points]:
        return iter((self.train, self.validation, self.test))


# From C. M. Bishop, Pattern Recognition and Machine Learning (2006), section 1.1.
BISHOP = Points(
    np.round(np.linspace(0, 1, 10), 6),
    np.array([0.349486, 0.830839, 1.007332, 0.971507, 0.133066,
              0.166823, -0.848307, -0.445686, -0.563567, 0.261502]),
)  # fmt: skip


@dataclass(frozen=True)
class Source:
    """The data-generating distribution: x in [0, 1], and t = curve(x) + Gaussian noise."""

    curve: str = "sine"
    noise: float = 0.3
    even: bool = True  # whether training x are evenly spaced; unseen x are always random

    def truth(self, x: Array) -> Array:
        return TRUE_CURVES[self.curve](x)

    def sample(self, count: int, seed: int, stream: int = 0, *, unseen: bool = False) -> Points:
        """Draw points. Each `stream` of a seed is independent of the others."""
        places, errors = np.random.default_rng([seed, stream]).spawn(2)
        x = np.linspace(0, 1, count) if self.even and not unseen else places.random(count)
        return Points(x, self.truth(x) + self.noise * errors.standard_normal(count))

    def split(self, count: int, seed: int, held_out: int = 100) -> Split:
        validation, test = (self.sample(held_out, seed, stream, unseen=True) for stream in (1, 2))
        return Split(self.sample(count, seed), validation, test)


def deal(count: int, seed: int) -> Labels:
    """Give each row its set: 0 trains, and a random fifth each validate (1) and test (2)."""
    if count < 4:
        raise InputError(
            f"Training, validating and testing need 4 usable rows, and there are {count}."
        )
    fifth = max(1, round(count / 5))
    return np.random.default_rng(seed).permutation(
        np.repeat([0, 1, 2], [count - 2 * fifth, fifth, fifth])
    )


def split_rows(points: Points, seed: int) -> Split:
    sets = deal(len(points), seed)
    return Split(*(points[sets == number] for number in range(3)))


def tilted_plane(features: int) -> Points:
    """Return 30 made-up points near a line, or 60 near a plane."""
    rng = np.random.default_rng(3)
    X = rng.uniform(0, 5, (30 * features, features)).round(1)
    return Points(X, (X @ [0.8, -0.5][:features] + 1.5 + rng.normal(0, 0.5, len(X))).round(1))


def diabetes(features: Sequence[str]) -> Points:
    """Return measurements of 442 patients, and how far the disease had gone a year later."""
    if not features:
        raise InputError("Choose at least one column as an input.")
    table = np.genfromtxt(DIABETES, delimiter=",", names=True)
    return Points(np.column_stack([table[name] for name in features]), table["progression"])
