"""Functions of one or two numbers to descend, each with its exact gradient."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..arrays import Array, Mask
from ..lazy import cached_property

Window = tuple[tuple[float, float], ...]  # the range to draw of each coordinate
LARGEST = 1e100  # a height or a slope beyond this counts as an overflow


class Surface(ABC):
    """A point θ has its coordinates along the first axis, so `value` takes whole grids too.

    A subclass with a `name` of its own appears in `catalogue.SURFACES`, and so on the page.
    """

    name: ClassVar[str]  # in links
    title: ClassVar[str]
    equation: str  # in LaTeX
    steepness: ClassVar[float] = 1  # plain descent needs an α this many times smaller than usual
    window: Window = ((-3, 3), (-2.4, 2.4))
    start: tuple[float, ...] = (-2.6, 1.8)
    axes: tuple[str, ...] = ("x", "y")

    @abstractmethod
    def value(self, theta: Array) -> Array: ...

    @abstractmethod
    def gradient(self, theta: Array) -> Array: ...

    @property
    def quadratic(self) -> "Quadratic | None":
        """The same function as a quadratic, if it is one."""
        return None

    def why_undefined(self, theta: Array) -> str | None:
        return None

    def hessian(self, theta: Array) -> Array:
        """Return the curvature, by differences of the exact gradient."""
        nudges = 1e-5 * np.eye(len(theta))
        rows = np.array([self.gradient(theta + h) - self.gradient(theta - h) for h in nudges])
        hessian: Array = (rows + rows.T) / 4e-5
        return hessian

    def grid(self, size: int) -> tuple[list[Array], Array]:
        """Return each coordinate's values across the window, and f there, NaN where undefined."""
        ticks: list[Array] = [np.linspace(low, high, size) for low, high in self.window]
        values = self.value(np.array(np.meshgrid(*ticks)))
        return ticks, np.where(abs(values) < LARGEST, values, np.nan)

    @property
    def width(self) -> float:
        return self.window[0][1] - self.window[0][0]

    def shows(self, path: Array) -> Mask:
        """Return which points of a path lie in the window."""
        low, high = np.transpose(self.window)
        return np.asarray(((low <= path) & (path <= high)).all(axis=-1))

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """The lowest and the highest value on a grid across the window."""
        return float(np.nanmin(self._heights)), float(np.nanmax(self._heights))

    @cached_property
    def relief(self) -> float:
        """How far typical ground lies above the lowest. One towering corner does not change it."""
        lowest, highest = self.extremes
        return float(np.nanmedian(self._heights)) - lowest or highest - lowest

    @cached_property
    def _heights(self) -> Array:
        return self.grid(121)[1]


class Quadratic(Surface):
    """f(θ) = ½(θ − θ*)ᵀH(θ − θ*) + f*. The eigenvalues of H are the curvatures μ ≤ L."""

    def __init__(self, H: Array, bottom: Array, lowest: float = 0.0) -> None:
        self.H, self.bottom, self.lowest = H, bottom, lowest
        self.curvatures, self.directions = np.linalg.eigh(H)

    def value(self, theta: Array) -> Array:
        offset = np.moveaxis(theta, 0, -1) - self.bottom
        return ((offset @ self.H) * offset).sum(axis=-1) / 2 + self.lowest

    def gradient(self, theta: Array) -> Array:
        return self.H @ (theta - self.bottom)

    @property
    def quadratic(self) -> "Quadratic":
        return self

    @property
    def limit(self) -> float:
        """2/L. Above it, 1 − αL < −1, so the error along the steepest axis grows each step."""
        return float(2 / self.curvatures[-1])

    @property
    def best_step_size(self) -> float:
        """2/(L + μ), at which the steepest and the flattest axis shrink equally fast."""
        return float(2 / (self.curvatures[0] + self.curvatures[-1]))

    def on_the_floor(self, theta: Array) -> bool:
        """Whether θ has no error along the steepest axis, so that no α can make that grow."""
        return bool(abs((theta - self.bottom) @ self.directions[:, -1]) <= 1e-12)

    def excess_after(self, start: Array, step_sizes: Array, steps: int, decay: float = 0) -> Array:
        """Return f − f* after plain descent with each step size. Step t uses α / (1 + decay·t)."""
        errors = (start - self.bottom) @ self.directions
        alphas = np.outer(1 / (1 + decay * np.arange(steps)), step_sizes)
        factors = abs(1 - alphas[..., None] * self.curvatures)  # on the error along each axis
        with np.errstate(divide="ignore"):
            growth = np.exp(np.minimum(2 * np.log(factors).sum(axis=0), 460))
        excess: Array = growth @ (self.curvatures * errors**2) / 2
        return excess


@dataclass(frozen=True)
class Curve(Surface):
    """One number to choose, with a shallow valley and a deep one."""

    name, title = "curve", "A curve in one dimension"
    equation = r"f(x) = x^4/16 - x^2/2 + x/4 + 2"
    window = ((-3.6, 3.6),)
    start = (-3.3,)
    axes = ("x",)

    def value(self, theta: Array) -> Array:
        x = theta[0]
        return x**4 / 16 - x**2 / 2 + x / 4 + 2

    def gradient(self, theta: Array) -> Array:
        return theta**3 / 4 - theta + 1 / 4


class Bowl(Quadratic):
    """Curvatures 1 and `condition`, turned anticlockwise."""

    name, title = "bowl", "A bowl"

    def __init__(self, condition: float, degrees: float) -> None:
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        turn = np.array([[cos, -sin], [sin, cos]])
        super().__init__(turn @ np.diag([1, condition]) @ turn.T, np.zeros(2))
        (a, b), (_, c) = self.H
        mixed = rf"{b:+.3g}\,xy" if abs(b) > 1e-9 else ""
        self.equation = rf"f(x, y) = {a / 2:.3g}\,x^2 {mixed} + {c / 2:.3g}\,y^2"


bowl = Bowl  # the name in scripts that Save has written


@dataclass(frozen=True)
class Rosenbrock(Surface):
    """A long, curved valley with steep walls, whose bottom is at (1, 1)."""

    name, title = "rosenbrock", "Rosenbrock’s valley"
    equation = r"f(x, y) = (1 - x)^2 + 100\,(y - x^2)^2"
    steepness = 250
    window = ((-2, 2), (-1, 2.2))
    start = (-1.2, 1.8)

    def value(self, theta: Array) -> Array:
        x, y = theta
        return (1 - x) ** 2 + 100 * (y - x**2) ** 2

    def gradient(self, theta: Array) -> Array:
        x, y = theta
        return np.array([-2 * (1 - x) - 400 * x * (y - x**2), 200 * (y - x**2)])


@dataclass(frozen=True)
class Saddle(Surface):
    """A pass at the origin, between minima at (0, ±1)."""

    name, title = "saddle", "A saddle"
    equation = r"f(x, y) = x^2/2 + y^4/4 - y^2/2"
    window = ((-2.25, 2.25), (-1.8, 1.8))
    start = (-2.0, 0.0001)

    def value(self, theta: Array) -> Array:
        x, y = theta
        return x**2 / 2 + y**4 / 4 - y**2 / 2

    def gradient(self, theta: Array) -> Array:
        x, y = theta
        return np.array([x, y**3 - y])


@dataclass(frozen=True)
class Minima(Surface):
    """Four valleys, tilted so that each has its own depth."""

    name, title = "minima", "Several minima"
    equation = r"f(x, y) = (x^2 - 1)^2/4 + (y^2 - 1)^2/4 + x/5 + y/10"
    window = ((-2.25, 2.25), (-1.8, 1.8))
    start = (2.0, 1.6)

    def value(self, theta: Array) -> Array:
        x, y = theta
        return (x**2 - 1) ** 2 / 4 + (y**2 - 1) ** 2 / 4 + x / 5 + y / 10

    def gradient(self, theta: Array) -> Array:
        x, y = theta
        return np.array([x**3 - x + 1 / 5, y**3 - y + 1 / 10])
