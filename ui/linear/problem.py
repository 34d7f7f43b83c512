"""From the page's settings to the data, the fit for every λ, and the line made by hand."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.regression.bases import centre_and_spread
from engine.regression.fits import Sweep, sweep_linear
from engine.regression.samples import Points, Split, split_rows, tilted_plane
from engine.regression.verdicts import without_rounding
from engine.regression.working import NormalEquations, predict
from engine.regression.writing import digits_needed
from engine.tables.diabetes import load_diabetes
from engine.tables.encode import encode

from .. import live, tables
from ..curve.challenge import seals_own_rows
from ..figures.base import thinned
from ..live import Gesture
from ..settings import regression as s
from ..settings.common import convention, lam


@dataclass(frozen=True, eq=False)
class Problem:
    split: Split
    names: list[str]
    target: str
    lams: list[float]
    convention: dict[str, bool]
    views: list[live.Part] = field(default_factory=list)

    @cached_property
    def fits(self) -> Sweep:
        train, test = self.split.train, self.split.test
        return sweep_linear(train.x, train.t, test.x, test.t, self.lams, **self.convention)

    @cached_property
    def weights(self) -> Array:
        """One row for each λ, with the bias last."""
        return np.roll(self.fits.weights(0), -1, axis=1)

    @cached_property
    def errors(self) -> list[Array]:
        """The train, validation and test RMSE for each λ."""
        validation = self.fits.rmse(self.split.validation.x, self.split.validation.t)
        return [self.fits.train_rmse[0], validation[0], self.fits.test_rmse[0]]

    @cached_property
    def equations(self) -> NormalEquations:
        return NormalEquations(self.split.train, **self.convention)

    @cached_property
    def scales(self) -> tuple[Array, Array]:
        """The means and spreads of the first input and the target."""
        return centre_and_spread(np.c_[self.split.train.x[:, 0], self.split.train.t])

    @property
    def sealed(self) -> bool:
        return s.DATA.value == "own" and seals_own_rows(self.split.test)

    @property
    def by_hand(self) -> bool:
        return len(self.names) == 1 and not s.SOLVED.value

    def predictor(self) -> Callable[[Array], Array]:
        """Return the line on show, as a function of the table's own columns."""
        mine, j, copies = (
            self.line(s.TILT.value, s.LIFT.value),
            s.LN_LAMBDA.position,
            int(s.DUPLICATE.value),
        )
        if self.by_hand:
            return lambda X: predict(X, mine)
        return lambda X: self.fits.predictor(np.c_[X, X[:, :copies]])(0, j)

    def digits(self, weights: Array) -> int:
        """How many of each weight must be shown for the shown numbers to give the fit."""
        rows = thinned(self.split.train, 50).x
        return digits_needed(np.c_[rows, np.ones(len(rows))], weights, self.split.train.t)

    def rounded(self, error: float) -> float:
        return without_rounding(error, self._largest_target)

    @cached_property
    def _largest_target(self) -> float:
        return float(abs(self.split.train.t).max())

    def line(self, tilt: float, lift: float) -> Array:
        """Return (w, b) of the line that the two sliders describe."""
        (x, t), (across, up) = self.scales
        slope = tilt * up / across
        return np.array([slope, t + lift * up - slope * x])


def current() -> Problem:
    stops, real = tuple(s.LN_LAMBDA.positions()), s.DATA.value in ("diabetes", "own")
    rest = (s.SEED.value, s.DUPLICATE.value, stops, tuple(convention(real_data=real).items()))
    if s.DATA.value == "own":
        data = tables.encoded()
        points = Points(data.X, data.t)
        return tables.mine().keep(
            "problem", (data, *rest), lambda: _problem(points, data.names, data.target, *rest)
        )
    return _shipped(s.DATA.value, s.FEATURES.value, *rest)


_diabetes = cache(load_diabetes)


@lru_cache(32)
def _shipped(name: str, features: tuple[str, ...], *rest: Any) -> Problem:
    if name == "diabetes":
        data = encode(_diabetes(), features, "progression")
        return _problem(
            Points(data.X, data.t), [s.FEATURES.options[f] for f in features], data.target, *rest
        )
    names = ["x"] if name == "line" else ["x₁", "x₂"]
    return _problem(tilted_plane(len(names)), names, "t", *rest)


def _problem(
    points: Points,
    names: list[str],
    target: str,
    seed: int,
    duplicate: bool,
    stops: tuple[float | None, ...],
    options: tuple[tuple[str, bool], ...],
) -> Problem:
    if duplicate:
        points, names = (
            Points(np.c_[points.x, points.x[:, 0]], points.t),
            [*names, f"copy of {names[0]}"],
        )
    return Problem(split_rows(points, seed), names, target, [*map(lam, stops)], dict(options))


def by_sliders(value: Callable[[int], Any]) -> Any:
    """Return value(place of λ) so that it follows the slider without asking Python."""
    return live.by_sliders(value, s.LN_LAMBDA)


def pull_line(gesture: Gesture) -> None:
    """Near the middle a drag lifts the line. Farther out it turns it about the middle."""
    middle, spread = current().scales
    (pressed, _), (x, t) = (gesture.trail[[0, -1]] - middle) / spread
    if abs(pressed) < 0.6:
        s.LIFT.accept(f"{np.clip(t - s.TILT.value * x, -3, 3):.2f}")
    elif abs(x) > 0.1:
        s.TILT.accept(f"{np.clip((t - s.LIFT.value) / x, -3, 3):.2f}")
    s.SOLVED.set(False)
