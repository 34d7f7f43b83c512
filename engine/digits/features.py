"""Two ways to describe prepared images, shape (n, 28, 28), as rows of features."""

import numpy as np

from ..arrays import Array
from .mnist import SIDE

DIRECTIONS = 8
CELLS = 7
NORM = 10.0

# Row i weighs the pixels around cell i by a bell curve, so a small shift changes little.
_CELL_CENTRES = (np.arange(CELLS) + 0.5) * SIDE / CELLS - 0.5
_POOL = np.exp(-0.5 * ((np.arange(SIDE) - _CELL_CENTRES[:, None]) / 1.8) ** 2).astype(np.float32)


def pixel_features(images: Array) -> Array:
    return images.reshape(len(images), -1)


def edge_features(images: Array) -> Array:
    """Measure how much edge faces each of 8 directions in each of 7×7 cells. Shape (n, 392).

    Direction d is d·45° clockwise from the right, and points from paper into ink.
    """
    pooled = np.concatenate([_pooled_edges(images[i : i + 64]) for i in range(0, len(images), 64)])
    # The square root lets faint edges count, and the fixed length cancels the pen's darkness.
    features = np.sqrt(pooled.reshape(len(images), -1))
    lengths = np.linalg.norm(features, axis=1, keepdims=True)
    return NORM * features / np.maximum(lengths, 1e-9)


def _pooled_edges(images: Array) -> Array:
    padded = np.zeros((len(images), SIDE + 2, SIDE + 2), images.dtype)
    padded[:, 1:-1, 1:-1] = images
    across, down = padded[:, :, 2:] - padded[:, :, :-2], padded[:, 2:] - padded[:, :-2]
    dx = across[:, :-2] + 2 * across[:, 1:-1] + across[:, 2:]  # Sobel's gradient
    dy = down[:, :, :-2] + 2 * down[:, :, 1:-1] + down[:, :, 2:]

    # Write each gradient as a sum of the two nearest of the eight directions.
    right, below = dx - abs(dy), dy - abs(dx)
    left, above = -dx - abs(dy), -dy - abs(dx)
    corners = [2**0.5 * np.minimum(x, y) for x, y in [(dx, dy), (-dx, dy), (-dx, -dy), (dx, -dy)]]
    planes = [right, corners[0], below, corners[1], left, corners[2], above, corners[3]]
    return _POOL @ np.maximum(np.stack(planes, axis=1), 0) @ _POOL.T
