"""The one preparation path. Strokes, photos and MNIST all become `Ink`, which is straightened."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from ..arrays import Array, Bytes
from ..lazy import cached_property
from .mnist import SIDE, to_ink
from .straighten import MIDDLE, moments, straighten, warp
from .strokes import PEN_WIDTH, checked_strokes, fit_to_box, rasterise

UNFAMILIAR = "But this does not look like the digits I was trained on."


@dataclass(frozen=True, eq=False)
class Ink:
    """Images are 28×28, from 0 (paper) to 1 (ink)."""

    boxed: Array  # scaled to fill MNIST's 20-pixel box
    shrink: Callable[[], Array]  # makes `shrunk`, which few readings need
    doubt: str = ""  # why a reading of it should not be trusted, however sure the model is

    @classmethod
    def from_strokes(cls, strokes: Iterable[ArrayLike], pen_width: float = PEN_WIDTH) -> Self:
        boxed = rasterise(fit_to_box(checked_strokes(strokes)), pen_width)
        return cls(boxed, lambda: boxed)

    @classmethod
    def from_pad(cls, strokes: Iterable[ArrayLike], size: float, pen: float) -> Self:
        """As `from_strokes`, knowing the size of the pad and of its pen, in the strokes' units."""
        drawn, scale = checked_strokes(strokes), SIDE / size
        shrink = partial(rasterise, [stroke * scale for stroke in drawn], pen * scale)
        dot = np.ptp(np.concatenate(drawn), axis=0).max() < pen  # it is all trembling, magnified
        return cls(rasterise(fit_to_box(drawn)), shrink, UNFAMILIAR if dot else "")

    @classmethod
    def from_mnist(cls, image: Bytes) -> Self:
        ink = to_ink(image)
        return cls(ink, lambda: ink)

    @cached_property
    def shrunk(self) -> Array:
        """The whole pad or photo merely made smaller, as a naive demo would."""
        return self.shrink()

    @cached_property
    def prepared(self) -> Array:
        return straighten(self.boxed)

    @cached_property
    def centred(self) -> Array:
        """As in MNIST: moved by whole pixels to put the centre of mass at (14, 14)."""
        return warp(self.boxed, np.eye(2), MIDDLE + np.rint(moments(self.boxed).centre - SIDE / 2))

    def stages(self) -> list[Array]:
        """Return the digit shrunk, boxed, centred, upright, and spread."""
        upright = straighten(self.boxed, spread=False)
        return [self.shrunk, self.boxed, self.centred, upright, self.prepared]


def disturb(
    image: Array, *, shift: float = 0, turn: float = 0, thicken: float = 0, noise: float = 0
) -> Array:
    """Thicken by so many pixels, turn clockwise by degrees, shift right, and add Gaussian noise."""
    if thicken:
        reach = np.hypot(*np.mgrid[-3:4, -3:4]) - thicken / 2
        around = sliding_window_view(np.pad(image, 3), reach.shape)
        image = (around - reach.clip(0, 1)).max(axis=(2, 3)).astype(image.dtype)
    if shift or turn:
        cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
        matrix = np.array([[cos, -sin], [sin, cos]])
        image = warp(image, matrix, MIDDLE - matrix @ [0, shift])
    if noise:
        image = image + noise * np.random.default_rng(0).standard_normal(image.shape, np.float32)
    return image.clip(0, 1)
