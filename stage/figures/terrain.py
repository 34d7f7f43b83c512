"""A function of two numbers, from above and in three dimensions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from contourpy import contour_generator

from engine.arrays import Array
from engine.lazy import cached_property

from ..theme import GRAY, SHADE
from ..values import Picture
from .base import (
    Figure,
    Numbers,
    Series,
    Trace,
    axis,
    backdrop,
    figure,
    figure_3d,
    line,
    padded,
    series,
    square,
)
from .pictures import LEVELS, fading, png


def contours(x: Array, y: Array, z: Array, levels: Iterable[float]) -> Array:
    """Return a row of x and a row of y, with NaN between one line and the next."""
    tracer = contour_generator(x, y, z, line_type="ChunkCombinedNan")
    rings = [tracer.lines(level)[0][0] for level in levels]
    gap = np.full((1, 2), np.nan)
    return np.vstack([gap, *(part for r in rings if r is not None for part in (r, gap))]).T


@dataclass(frozen=True, eq=False)
class Terrain:
    x: Array
    y: Array
    z: Array  # shape (y, x), NaN where undefined
    names: Sequence[str]

    @cached_property
    def _levels(self) -> Array:
        """Heights whose contours are evenly spaced on the page, however steep the ground."""
        return np.unique(np.nanquantile(self.z, np.linspace(0, 1, 14) ** 2))

    @cached_property
    def _depth(self) -> Array:
        depth = np.interp(self.z, self._levels, np.linspace(1, 0, len(self._levels)))
        return np.nan_to_num(depth).clip(0, 1)

    @cached_property
    def _shading(self) -> Picture:
        return Picture(png(self._depth[::-1] * (LEVELS - 1), fading(SHADE, 0.55)))

    @cached_property
    def _contours(self) -> Array:
        return contours(self.x, self.y, self.z, self._levels[1:-1])

    @property
    def _window(self) -> list[tuple[float, float]]:
        return [(float(ticks[0]), float(ticks[-1])) for ticks in (self.x, self.y)]

    def _axes(self) -> list[Trace]:
        """Directions that have no name have no units either."""
        named = zip(self.names, self._window, strict=True)
        return [axis(name, span, showticklabels=bool(name)) for name, span in named]

    def heights(self) -> list[Series]:
        x, y = np.meshgrid(self.x, self.y)
        across, up = self.names if all(self.names) else ("across", "up")
        return [series("ground", (across, x.ravel()), (up, y.ravel()), ("loss", self.z.ravel()))]

    def from_above(
        self,
        traces: Iterable[Trace],
        numbers: Numbers,
        *,
        legend: bool = False,
        to_scale: bool = True,
    ) -> Figure:
        # A contour trace would have to be redrawn on every frame. A picture and lines need not.
        rings = line(self._contours[0], self._contours[1], GRAY, width=1, opacity=0.45)
        images = [backdrop(self._shading, self._window)]
        plain = {"showgrid": False, "mirror": True}
        axes = [each | plain for each in self._axes()]
        return figure(
            [rings, *traces],
            *(square(*axes) if to_scale else axes),
            images=images,
            legend=legend,
            numbers=numbers,
        )

    def in_space(self, traces: Iterable[Trace], revision: str, numbers: Numbers) -> Figure:
        every = slice(None, None, max(1, len(self.x) // 40))
        ground = {
            "type": "surface",
            **{"x": self.x[every], "y": self.y[every], "z": self.z[every, every]},
            "surfacecolor": self._depth[every, every],
            "colorscale": [[0, "rgb(222,233,226)"], [1, "rgb(60,120,104)"]],
            "opacity": 0.8,
            "showscale": False,
            "contours": {name: {"highlight": False} for name in "xyz"},
        }
        height = axis("loss", padded(self._levels, 0.03), showticklabels=all(self.names))
        return figure_3d([ground, *traces], [*self._axes(), height], revision, numbers)
