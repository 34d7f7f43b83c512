"""Choosing M and λ without looking at the test set."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Labels, whole
from ..errors import InputError
from .fits import sweep
from .samples import Points


def best(errors: Array) -> tuple[int, int]:
    """Return the (degree, λ) index of the least error. Of fits that tie, take the lowest degree."""
    tied = errors <= errors.min() * (1 + 1e-3) + 1e-9 * errors[0, 0]
    row = int(tied.any(axis=1).argmax())
    return row, int(errors[row].argmin())


def assign_folds(count: int, folds: int, seed: int = 0) -> Labels:
    """Deal the rows into folds at random, as evenly as they go."""
    if whole(folds, "folds", least=2) > count:
        raise InputError(f"{folds} folds need {folds} training points, and there are {count}.")
    return np.random.default_rng(seed).permutation(count) % folds


def cross_validate(
    points: Points, folds: Labels, degrees: Sequence[int], lams: ArrayLike, **convention: bool
) -> Array:
    """Return the RMSE, shape (degrees, lams), when each fold is predicted from the others alone."""
    squares = []
    for fold in np.unique(folds):
        kept, held = points[folds != fold], points[folds == fold]
        errors = sweep(kept.x, kept.t, held.x, held.t, degrees, lams, **convention).test_rmse
        squares.append(len(held) * np.minimum(errors, 1e150) ** 2)
    return np.asarray(np.sqrt(np.sum(squares, axis=0) / len(points)))
