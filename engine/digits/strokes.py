"""From pen strokes to a 28×28 image of ink, 0 (none) to 1 (full)."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..arrays import Array, numbers
from ..errors import InputError
from .mnist import SIDE

BOX = 20  # MNIST fits each digit into a square of this many pixels
PEN_WIDTH = 2.5  # in pixels, about MNIST's average
MAX_POINTS = 20_000


def checked_strokes(strokes: Iterable[Any]) -> list[Array]:
    """Return each stroke that has any points as an array of shape (points, 2)."""
    try:
        drawn = [stroke for stroke in strokes if len(stroke)]
    except TypeError:
        raise InputError("A drawing is a list of strokes, each a list of (x, y) points.") from None
    if not drawn:
        raise InputError("There is no ink. Draw at least one stroke.")
    if sum(map(len, drawn)) > MAX_POINTS:
        raise InputError(f"That is over {MAX_POINTS:,} points, far more than one digit needs.")
    arrays = [numbers(stroke, "A stroke").astype(float) for stroke in drawn]
    if any(stroke.shape[1:] != (2,) for stroke in arrays):
        raise InputError("A drawing is a list of strokes, each a list of (x, y) points.")
    return arrays


def fit_to_box(strokes: list[Array]) -> list[Array]:
    """Move and scale a drawing so that it fills MNIST's box, wherever and however large it was."""
    points = np.concatenate(strokes)
    low, high = points.min(axis=0) / 2, points.max(axis=0) / 2  # halved, so sums cannot overflow
    radius = float((high - low).max())
    if radius == 0:
        return [np.full((1, 2), SIDE / 2)]
    return [
        (stroke - (low + high)) / radius * (BOX - PEN_WIDTH) / 2 + SIDE / 2 for stroke in strokes
    ]


def rasterise(strokes: list[Array], pen_width: float = PEN_WIDTH) -> Array:
    """Ink each pixel by its distance to the nearest stroke. Strokes are in pixels, y down."""
    # Repeating each last point gives a lone dot a segment too.
    starts = np.concatenate(strokes).astype(np.float32)
    ends = np.concatenate([part for s in strokes for part in (s[1:], s[-1:])]).astype(np.float32)
    nearest = np.full((SIDE, SIDE), np.inf, np.float32)
    for first in range(0, len(starts), 64):  # a few segments at a time, to stay in the cache
        some = slice(first, first + 64)
        nearest = np.minimum(nearest, _distance_to_segments(starts[some], ends[some]))
    return np.asarray(np.clip(pen_width / 2 + 0.5 - nearest, 0, 1))


def _distance_to_segments(starts: Array, ends: Array) -> Array:
    centres = np.arange(SIDE, dtype=np.float32) + 0.5
    x, y = centres - starts[:, 0, None, None], centres[:, None] - starts[:, 1, None, None]
    dx, dy = (ends - starts).T[:, :, None, None]
    along = np.clip((x * dx + y * dy) / (dx**2 + dy**2 + 1e-12), 0, 1)
    distance: Array = np.sqrt(((x - along * dx) ** 2 + (y - along * dy) ** 2).min(axis=0))
    return distance
