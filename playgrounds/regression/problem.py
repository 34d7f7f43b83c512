"""From the options to the data, and the fit for every λ."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.lazy import cached_property
from engine.regression.by_hand import HandLine
from engine.regression.fits import Sweep, sweep_linear
from engine.regression.least_squares import with_ones
from engine.regression.samples import Points, Split, diabetes, split_rows, tilted_plane
from engine.regression.verdicts import without_rounding
from engine.regression.working import NormalEquations, predict
from engine.regression.writing import digits_needed
from engine.tables.small import Examples
from stage import Gesture, Things, cached
from stage.figures.base import thinned

from ..curve_fitting.challenge import seals_own_rows
from ..own_data import own_data
from ..settings import Convention, lam
from .options import TABLE, RegressionOptions

LN_LAMBDA = RegressionOptions.ln_lambda  # its position is written j


@dataclass(frozen=True, eq=False)
class Problem:
    split: Split
    names: list[str]
    target: str
    convention: Convention
    fits: Sweep
    equations: NormalEquations

    @property
    def lams(self) -> Array:
        return self.fits.lams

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
    def line(self) -> HandLine:
        return HandLine.among(self.split.train)

    def digits(self, weights: Array) -> int:
        """How many of each weight must be shown for the shown numbers to give the fit."""
        return digits_needed(self._some_rows, weights, self._range_of_targets)

    def rounded(self, error: float) -> float:
        return without_rounding(error, float(abs(self._range_of_targets).max()))

    @cached_property
    def _some_rows(self) -> Array:
        return with_ones(thinned(self.split.train, 50).x)

    @cached_property
    def _range_of_targets(self) -> Array:
        return np.array([self.split.train.t.min(), self.split.train.t.max()])


def problem_of(options: RegressionOptions, things: Things) -> Problem:
    convention = Convention.chosen(options.penalty, real_data=options.data in ("diabetes", "own"))
    rest = (options.seed, options.duplicate, options.stops(LN_LAMBDA), convention)
    if options.data == "own":
        return _own(own_data(options, things, TABLE), *rest)
    return _shipped(options.data, options.features, *rest)


def by_hand(options: RegressionOptions, problem: Problem) -> bool:
    return len(problem.names) == 1 and not options.solved


def is_sealed(options: RegressionOptions, things: Things) -> bool:
    return options.data == "own" and seals_own_rows(things, problem_of(options, things).split.test)


def predictor(options: RegressionOptions, problem: Problem) -> Callable[[Array], Array]:
    """Return the line on show, as a function of the table's own columns."""
    if by_hand(options, problem):
        return lambda X: predict(X, problem.line.weights(options.tilt, options.lift))
    j = options.position(LN_LAMBDA)
    return lambda X: problem.fits.predictor(_with_a_copy(X) if options.duplicate else X)(0, j)


def _with_a_copy(X: Array) -> Array:
    return np.asarray(np.c_[X, X[:, 0]])


def pull_line(options: RegressionOptions, things: Things, gesture: Gesture) -> RegressionOptions:
    start, end = gesture.trail[[0, -1]]
    line = problem_of(options, things).line
    return placed(options, line.pulled(options.tilt, options.lift, start, end))


def placed(options: RegressionOptions, line: tuple[float, float]) -> RegressionOptions:
    tilt, lift = np.clip(line, -3, 3).round(2).tolist()
    return options.but(tilt=tilt, lift=lift, solved=False)


def ghost_line(options: RegressionOptions, things: Things) -> Array | None:
    """Return the weights of an earlier line by hand through these points, if it has moved."""
    earlier, problem = options.earlier, problem_of(options, things)
    if not (earlier and problem_of(earlier, things) is problem and by_hand(earlier, problem)):
        return None
    unmoved = (earlier.tilt, earlier.lift) == (options.tilt, options.lift)
    if unmoved and by_hand(options, problem):
        return None
    return problem.line.weights(earlier.tilt, earlier.lift)


@cached
def _own(data: Examples, *rest: Any) -> Problem:
    return _problem(Points(data.X, data.t), data.names, data.target, *rest)


@cached
def _shipped(name: str, features: tuple[str, ...], *rest: Any) -> Problem:
    if name == "diabetes":
        names = [RegressionOptions.features.options[feature] for feature in features]
        return _problem(diabetes(features), names, "progression", *rest)
    names = ["x"] if name == "line" else ["x₁", "x₂"]
    return _problem(tilted_plane(len(names)), names, "t", *rest)


def _problem(
    points: Points,
    names: list[str],
    target: str,
    seed: int,
    duplicate: bool,
    stops: tuple[float | None, ...],
    convention: Convention,
) -> Problem:
    if duplicate:
        points = Points(_with_a_copy(points.x), points.t)
        names = [*names, f"copy of {names[0]}"]
    split, lams = split_rows(points, seed), [*map(lam, stops)]
    train, test = split.train, split.test
    fits = sweep_linear(train.x, train.t, test.x, test.t, lams, **convention.arguments)
    equations = NormalEquations(train, **convention.arguments)
    return Problem(split, names, target, convention, fits, equations)
