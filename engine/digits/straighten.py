"""Remove what says nothing about which digit it is: its place, its slant and its spread."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from .mnist import SIDE

SPREAD = 6.0  # the standard deviation of the ink along the digit's longer side, in pixels
MIDDLE = (SIDE - 1) / 2
_PIXELS = np.arange(SIDE)
_FROM_THE_MIDDLE = np.indices((SIDE, SIDE)).reshape(2, -1) - MIDDLE


@dataclass(frozen=True)
class Moments:
    """The ink seen as a probability distribution over the pixels."""

    centre: Array  # the mean (row, column)
    slant: float  # columns gained for each row: the regression of column on row
    height: float  # the standard deviation of the row
    width: float  # that of the column, once the slant is removed


def moments(image: Array) -> Moments:
    mass = image / max(float(image.sum()), 1e-9)
    by_row, by_column = mass.sum(axis=1), mass.sum(axis=0)
    centre = np.array([by_row @ _PIXELS, by_column @ _PIXELS])
    y, x = _PIXELS - centre[0], _PIXELS - centre[1]
    pixel = 1 / 12  # a pixel's own variance, which keeps a thin line's above zero
    var_y, var_x, cov = by_row @ y**2 + pixel, by_column @ x**2 + pixel, y @ mass @ x
    slant = float(np.clip(cov / var_y, -1.5, 1.5))
    width = np.sqrt(var_x - 2 * slant * cov + slant**2 * var_y)
    return Moments(centre, slant, float(np.sqrt(var_y)), float(width))


def straighten(image: Array, *, spread: bool = True) -> Array:
    """Centre the ink, shear it upright and stretch it to a standard spread, in one resampling."""
    m = moments(image)
    matrix = np.array([[1, 0], [m.slant, 1]])
    if spread:
        # The shorter side is stretched only part of the way, so that a 1 stays thin.
        sides = np.array([m.height, m.width])
        wanted = SPREAD * np.sqrt(sides / sides.max())
        matrix = matrix * (sides / wanted)
    return warp(image, matrix, m.centre)


def warp(image: Array, matrix: Array, centre: Array) -> Array:
    """Return the image whose pixel at p from the middle shows `image` at centre + matrix·p."""
    paper = np.zeros((SIDE + 3, SIDE + 3))  # a blank margin, for places beyond the edge
    paper[1 : SIDE + 1, 1 : SIDE + 1] = image
    places = (centre[:, None] + matrix @ _FROM_THE_MIDDLE + 1).clip(0, SIDE + 1)
    row, column = corner = places.astype(int)
    down, across = places - corner
    # Each place lies among four pixels, and takes from each by how near it is.
    above = (1 - across) * paper[row, column] + across * paper[row, column + 1]
    below = (1 - across) * paper[row + 1, column] + across * paper[row + 1, column + 1]
    return np.asarray((1 - down) * above + down * below, image.dtype).reshape(SIDE, SIDE)
