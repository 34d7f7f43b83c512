"""A typed function of two variables, as a surface."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, numbers
from ..errors import InputError
from ..formulas import calculus
from ..formulas.latex import latex, symbol
from ..formulas.parser import parse
from ..formulas.python import as_python
from ..lazy import cached_property
from ..text import SUBSCRIPTS
from .surfaces import Quadratic, Surface


class Formula(Surface):
    """`Formula("x^2 + 3y^2")`. A point lists the variables in the order of `axes`."""

    name, title = "formula", "Type your own"
    start = (2.0, 1.5)

    def __init__(self, text: str) -> None:
        parsed = parse(text)
        self._tree, self._variables = parsed.tree, parsed.variables
        self._with_slopes = calculus.with_slopes(parsed.tree, parsed.variables)
        self.axes = tuple(name.translate(SUBSCRIPTS) for name in parsed.variables)
        self.latex = latex(parsed.tree)
        self.equation = f"f({', '.join(map(symbol, parsed.variables))}) = {self.latex}"
        if np.isnan(self.grid(41)[1]).all():
            reason = self.why_undefined(np.array(self.start)) or "its values are too large"
            raise InputError(f"The formula has no value anywhere in the picture: {reason}.")

    @np.errstate(all="ignore")
    def value(self, theta: ArrayLike) -> Array:
        place = self._place(theta)
        value: Array = calculus.value(self._tree, place) + np.zeros_like(place[self._variables[0]])
        return value

    @np.errstate(all="ignore")
    def gradient(self, theta: ArrayLike) -> Array:
        value, *slopes = self._with_slopes(*self._place(theta).values())
        if np.isnan(value):
            return np.full(2, np.nan)
        return np.array(slopes)

    @cached_property
    @np.errstate(all="ignore")
    def quadratic(self) -> Quadratic | None:
        """A formula is a bowl if the curvature at the origin gives its values everywhere."""
        slope = self.gradient(np.zeros(2))
        H = np.array([self.gradient(unit) for unit in np.eye(2)]) - slope
        if not (np.isfinite(H).all() and np.allclose(H, H.T)):
            return None
        flattest, steepest = np.linalg.eigvalsh(H)
        if not 1e-30 < 1e-9 * steepest < flattest < 1e30:
            return None
        bottom = -np.linalg.solve(H, slope)
        bowl = Quadratic(H, bottom, float(self.value(bottom)))
        trials = np.random.default_rng(0).normal(0, 3, (2, 50))
        return (
            bowl
            if np.allclose(bowl.value(trials), self.value(trials), 1e-9, 1e-12 * steepest)
            else None
        )

    @np.errstate(all="ignore")
    def why_undefined(self, theta: Array) -> str | None:
        reason = calculus.why_no_value(self._tree, self._place(theta))
        if reason is None and not np.isfinite(self.gradient(theta)).all():
            return "the surface is vertical there, so it has no gradient"
        return reason

    def as_python(self, visited: Array) -> tuple[str, str]:
        """Return the source of `value(theta)` and of `gradient(theta)`, for rows like these."""
        return as_python(self._tree, self._variables, visited)

    def _place(self, theta: ArrayLike) -> calculus.Place:
        point = np.asarray(numbers(theta, "A point", finite=False), float)
        if point.shape[:1] != (2,):
            raise InputError(f"A point has two coordinates, {self.axes[0]} and {self.axes[1]}.")
        return dict(zip(self._variables, point, strict=True))
