"""What happens over many data sets: bias and variance, and learning curves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Labels
from .fits import sweep
from .samples import Points, Source

X = (np.arange(100) + 0.5) / 100  # where fits are compared
FIRST_STREAM = 10  # of a seed's fresh samples. The earlier ones train, validate and test


@dataclass(frozen=True, eq=False)
class Refits:
    """The same model fitted to many fresh samples. Expected error = bias² + variance + noise."""

    x: Array
    curves: Array  # shape (degrees, samples, x)
    truth: Array
    noise: float  # σ²

    @classmethod
    def of(cls, source: Source, curves: Sequence[Array]) -> "Refits":
        return cls(X, np.stack(curves, axis=1), source.truth(X), source.noise**2)

    @property
    def average(self) -> Array:
        return np.asarray(self.curves.mean(axis=1))

    @property
    def bias_squared(self) -> Array:
        """How far the average fit is from the truth. Some variance/samples is left in it."""
        return np.asarray(((self.average - self.truth) ** 2).mean(axis=1))

    @property
    def variance(self) -> Array:
        return np.asarray(self.curves.var(axis=1).mean(axis=1))


def fitted_curves(points: Points, degrees: Sequence[int], lam: float, **convention: bool) -> Array:
    """Return the fit of each degree at `X`."""
    fits = sweep(points.x, points.t, X, X, degrees, [lam], **convention)
    return fits.predictor(X)(slice(None), 0)


def refit(
    source: Source, count: int, degrees: Sequence[int], lam: float, seed: int,
    samples: int = 60, **convention: bool,
) -> Refits:  # fmt: skip
    fresh = (source.sample(count, seed, FIRST_STREAM + n) for n in range(samples))
    return Refits.of(source, [fitted_curves(each, degrees, lam, **convention) for each in fresh])


@dataclass(frozen=True, eq=False)
class LearningCurves:
    sizes: Labels
    train_rmse: Array  # shape (degrees, sizes)
    validation_rmse: Array


def learning_curves(
    pool: Points, validation: Points, degrees: Sequence[int], lam: float, seed: int,
    repeats: int = 9, **convention: bool,
) -> LearningCurves:  # fmt: skip
    """Train on ever more of `pool`. Takes medians, as one wild fit would swamp a mean."""
    sizes = np.unique(np.geomspace(2, len(pool), 10).round().astype(int))
    rng = np.random.default_rng(seed)
    errors = np.empty((2, len(degrees), len(sizes), repeats))
    for i, repeat in np.ndindex(len(sizes), repeats):
        some = pool[rng.choice(len(pool), sizes[i], replace=False)]
        fits = sweep(some.x, some.t, validation.x, validation.t, degrees, [lam], **convention)
        errors[:, :, i, repeat] = fits.train_rmse[:, 0], fits.test_rmse[:, 0]
    return LearningCurves(sizes, *np.median(errors, axis=-1))
