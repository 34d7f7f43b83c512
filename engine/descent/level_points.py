"""Find the level point beside a place on a surface, and tell what kind it is."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from ..arrays import Array
from .surfaces import Surface


class Ground(Enum):
    MINIMUM = auto()
    SADDLE = auto()
    HILLTOP = auto()


@dataclass(frozen=True, eq=False)
class LevelPoint:
    theta: Array
    value: float
    ground: Ground


def level_point_near(surface: Surface, theta: Array, reach: float) -> LevelPoint | None:
    """Follow Newton's method to a zero of the gradient, unless it leads beyond `reach`."""
    point = theta
    for _ in range(60):
        slope, H = surface.gradient(point), surface.hessian(point)
        if not (np.isfinite(H).all() and np.isfinite(slope).all()):
            return None
        step = np.linalg.lstsq(H, slope)[0]
        if np.linalg.norm(H @ step - slope) > 0.1 * np.linalg.norm(slope):
            return None  # a straight slope
        point = point - step
        if np.linalg.norm(point - theta) > reach:
            return None
        if np.linalg.norm(step) < 1e-4 * reach:
            return _surveyed(surface, point, H)
    return None


def _surveyed(surface: Surface, point: Array, H: Array) -> LevelPoint | None:
    """Look all around, since curvature alone misses a shelf such as x³."""
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    circle = np.array([np.cos(angles), np.sin(angles)])[: len(point)]
    ways = np.linalg.eigh(H)[1] @ circle  # a narrow way down lies along an axis of the curvature
    value = float(surface.value(point))
    rise = surface.value(point[:, None] + surface.width / 200 * ways) - value
    if not np.isfinite(rise).all():
        return None
    lower, higher = (rise < -1e-9 * abs(rise).max()).any(), (rise > 0).any()
    ground = Ground.MINIMUM if not lower else Ground.SADDLE if higher else Ground.HILLTOP
    return LevelPoint(point, value, ground)
