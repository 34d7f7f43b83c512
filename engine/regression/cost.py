"""How long it takes to form XᵀX, by the clock."""

from collections.abc import Sequence
from time import perf_counter

import numpy as np

from ..arrays import Array


def seconds_for_gram(rows: int, columns: Sequence[int], repeats: int = 4) -> Array:
    """For each number of columns, return the least of a few times: the others were disturbed."""
    numbers = np.random.default_rng(0).random((rows, max(columns)))
    matrices = [numbers[:, :count].copy() for count in columns]
    seconds = np.empty((repeats, len(columns)))
    for repeat, i in np.ndindex(seconds.shape):
        began = perf_counter()
        matrices[i].T @ matrices[i]
        seconds[repeat, i] = perf_counter() - began
    return np.asarray(seconds.min(axis=0))
