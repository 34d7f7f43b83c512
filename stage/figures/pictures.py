"""Small pictures, as data URIs. Those with a see-through ground suit both themes."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np
from markupsafe import Markup

from engine.arrays import Array
from engine.classification.model import Classifier
from engine.digits.features import CELLS, DIRECTIONS
from engine.digits.mnist import SIDE

from ..theme import AGAINST, BOARD, CHALK, FOR

LEVELS = 32
_RAMP = np.linspace(0, 1, LEVELS)
_CHALK = np.c_[np.add(BOARD, np.outer(_RAMP, np.subtract(CHALK, BOARD))), np.full(LEVELS, 255)]


def fading(color: Sequence[int], strongest: float = 1) -> Array:
    """Return a palette from see-through to `color`."""
    return np.asarray(np.c_[np.tile(color, (LEVELS, 1)), 255 * strongest * _RAMP])


_SIGNED = np.vstack([fading(AGAINST)[:0:-1], fading(FOR)])


def png(indices: Array, palette: Array) -> str:
    """Return the picture whose pixels are rows of an RGBA `palette`.

    It is written out here because a drag makes many tiny ones, and Pillow takes four times as long.
    """
    height, width = indices.shape
    rows = np.zeros((height, 1 + width), np.uint8)  # each begins with a 0, for "not filtered"
    rows[:, 1:] = np.rint(indices).clip(0, len(palette) - 1)
    colours = palette.astype(np.uint8)
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),  # 8 bits, with a palette
        b"PLTE" + colours[:, :3].tobytes(),
        b"tRNS" + colours[:, 3].tobytes(),
        b"IDAT" + zlib.compress(rows.tobytes(), 3),
        b"IEND",
    ]
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return "data:image/png;base64," + b64encode(b"\x89PNG\r\n\x1a\n" + b"".join(framed)).decode()


def chalk(image: Array) -> str:
    return png(image * (LEVELS - 1), _CHALK)


def signed(values: Array, scale: float | None = None) -> str:
    """Blue above zero and orange below, at full strength from ±`scale`. Edges become glyphs."""
    scale = scale or strength(values)
    if values.ndim == 1:
        values = values.reshape(SIDE, SIDE) if values.size == SIDE**2 else _glyphs(values)
    return png((1 + values / scale) * (LEVELS - 1), _SIGNED)


def strength(values: Array) -> float:
    """A scale for `signed` that a few extreme values do not wash out."""
    sizes = abs(values[values != 0])
    return float(np.quantile(sizes, 0.985)) if sizes.size else 1.0


def class_tiles(model: Classifier, scale: float | None = None) -> list[tuple[str, str]]:
    """Return the columns of a softmax model's θ as ten pictures on one scale, with their digits."""
    theta = model.layers[0].weights
    scale = scale or strength(theta)
    return [(signed(column, scale), str(digit)) for digit, column in enumerate(theta.T)]


def polyline(points: Array, color: Sequence[int], width: float) -> str:
    return (
        f'<polyline points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in points)}" fill="none"'
        f' stroke="rgb{color}" stroke-width="{width}" stroke-linecap="round"'
        ' stroke-linejoin="round"/>'
    )


def svg(shapes: Iterable[str], width: int, height: int) -> str:
    text = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width}'
        f' {height}">{"".join(shapes)}</svg>'
    )
    return "data:image/svg+xml;base64," + b64encode(text.encode()).decode()


def gallery(pictures: Iterable[tuple[str, str]], style: str = "") -> Markup:
    """Return HTML for (picture, caption) pairs."""
    figures = "".join(
        f'<figure><img src="{uri}" alt=""><figcaption>{escape(caption)}</figcaption></figure>'
        for uri, caption in pictures
    )
    return Markup(f'<div class="gallery {style}">{figures}</div>')


def _octagon(size: int = 22) -> Array:
    """Return one short line for each direction, lying along the edge that it measures."""
    y, x = np.mgrid[-1 : 1 : size * 1j, -1 : 1 : size * 1j]
    angles = np.arange(DIRECTIONS)[:, None, None] * 2 * np.pi / DIRECTIONS
    inward, along = x * np.cos(angles) + y * np.sin(angles), y * np.cos(angles) - x * np.sin(angles)
    lines: Array = (2.2 - 11 * abs(inward + 0.62)).clip(0, 1) * (4.6 - 11 * abs(along)).clip(0, 1)
    return lines


_OCTAGON = _octagon()


def _glyphs(values: Array) -> Array:
    grid = np.tensordot(values.reshape(DIRECTIONS, CELLS, CELLS), _OCTAGON, (0, 0))
    return grid.transpose(0, 2, 1, 3).reshape(CELLS * _OCTAGON.shape[1], -1)
