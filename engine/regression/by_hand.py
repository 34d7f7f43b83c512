"""A line that is placed by hand."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from .samples import Points
from .scaling import centre_and_spread


@dataclass(frozen=True, eq=False)
class HandLine:
    """Its tilt and its lift are in standard deviations of the data, so they suit any units."""

    middle: Array  # the mean of (x, t)
    spread: Array

    @classmethod
    def among(cls, points: Points) -> "HandLine":
        return cls(*centre_and_spread(np.c_[points.x[:, 0], points.t]))

    def weights(self, tilt: float, lift: float) -> Array:
        """Return (w, b)."""
        (x, t), (across, up) = self.middle, self.spread
        slope = tilt * up / across
        return np.array([slope, t + lift * up - slope * x])

    def tilt_and_lift(self, w: float, b: float) -> tuple[float, float]:
        """The inverse of `weights`."""
        (x, t), (across, up) = self.middle, self.spread
        return w * across / up, (w * x + b - t) / up

    def pulled(self, tilt: float, lift: float, start: Array, end: Array) -> tuple[float, float]:
        """Return the tilt and the lift that take it through `end`.

        A pull that starts near the middle lifts it. One from farther out turns it about the middle.
        """
        (pressed, _), (x, t) = (np.array([start, end]) - self.middle) / self.spread
        if abs(pressed) < 0.6:
            return tilt, t - tilt * x
        return ((t - lift) / x if abs(x) > 0.1 else tilt), lift
