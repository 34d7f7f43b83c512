"""Putting measurements of any size on one scale."""

import numpy as np

from ..arrays import Array


def centre_and_spread(values: Array) -> tuple[Array, Array]:
    """Return each column's mean and standard deviation. A constant column's is taken to be 1."""
    shifted = values - values[0]  # exactly zero in a constant column, whatever the constant
    size = abs(shifted).max(axis=0)
    unit = shifted / np.where(size > 0, size, 1)  # so that squaring cannot overflow
    mean, spread = values[0] + size * unit.mean(axis=0), size * unit.std(axis=0)
    return mean, np.where(spread > 0, spread, 1)
