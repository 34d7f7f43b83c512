"""From the page's settings to the data, and every fit to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

import numpy as np

from engine import sweep
from engine.arrays import Array
from engine.lazy import cached_property
from engine.regression.fits import Sweep
from engine.regression.samples import BISHOP, Points, Source, Split, split_rows
from engine.regression.selection import assign_folds, cross_validate
from engine.regression.verdicts import Judge, without_rounding
from engine.regression.writing import Written, round_centre, write_polynomial
from engine.tables.small import Examples
from stage import Things, cached
from stage.figures.base import padded, thinned
from stage.settings import Rows
from stage.words import brief, fixed

from ..own_data import own_data
from ..settings import Convention, lam
from .options import TABLE, CurveOptions

DEGREE, LN_LAMBDA = CurveOptions.degree, CurveOptions.ln_lambda
SLIDERS = (DEGREE, LN_LAMBDA)  # their positions are written M and j
DEGREES = range(len(DEGREE.stops))
Stops = tuple[float | None, ...]


@dataclass(frozen=True, eq=False)
class Study:
    split: Split
    source: Source | None  # None for the visitor's own data, whose truth nobody knows
    seed: int
    ln_lambdas: Stops
    convention: Convention
    names: tuple[str, str]
    fits: Sweep

    @classmethod
    def of(
        cls,
        split: Split,
        source: Source | None,
        seed: int,
        stops: Stops,
        convention: Convention,
        names: tuple[str, str] = ("x", "t"),
    ) -> "Study":
        train, test, lams = split.train, split.test, [*map(lam, stops)]
        fits = sweep(train.x, train.t, test.x, test.t, DEGREES, lams, **convention.arguments)
        return cls(split, source, seed, stops, convention, names, fits)

    @property
    def lams(self) -> Array:
        return self.fits.lams

    @cached_property
    def validation_rmse(self) -> Array:
        return self.fits.rmse(self.split.validation.x, self.split.validation.t)

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.fits.train_rmse, self.validation_rmse, abs(self.split.train.t).max())

    @cached_property
    def test_id(self) -> int:
        """A sample's test points keep their x when the noise or the curve changes."""
        return fingerprint(self.split.test.x if self.source else self.split.test.t)

    @cached_property
    def train_id(self) -> int:
        train = self.split.train
        return fingerprint(np.r_[train.x, train.t, [*self.convention]])

    def written(self, M: int, j: int) -> Written:
        return write_polynomial(self.fits, M, j, self._extent.x, self._extent.t)

    @cached_property
    def centre(self) -> float:
        """Every `written` polynomial is in powers of x minus this."""
        return round_centre(self._extent.x)

    @cached_property
    def _extent(self) -> Points:
        """The corners of the box in which a written formula has to hold."""
        if self.source:
            return Points(np.array([0.0, 1.0]), np.array([-1.0, 1.0]))
        x, t = (np.concatenate([getattr(part, name) for part in self.split]) for name in "xt")
        return Points(np.array([x.min(), x.max()]), np.array([t.min(), t.max()]))

    def error_text(self, error: float) -> str:
        """Three decimals suit the book's curves. Other data may be in any units."""
        error = without_rounding(error, self.judge.size)
        if self.source is None:
            return brief(error, 4)
        if error == 0 or 0.001 <= error < 1000:
            return fixed(error)
        return brief(error, 3 if error > 1 else 2)

    @cached
    def weights(self, M: int) -> Array:
        return self.fits.weights(M)

    def penalised_weights(self, M: int) -> Array:
        """Return the weights that λ acts on. Those in the data's own units need not shrink."""
        return (
            self.fits.solutions[M].penalised.T if self.convention.standardize else self.weights(M)
        )

    @cached
    def judged_by(self, folds: int) -> Array:
        """Return every fit's error by cross-validation, or with no folds on the validation set."""
        if not folds:
            return self.validation_rmse
        train, options = self.split.train, self.convention.arguments
        return cross_validate(train, assign_folds(len(train), folds), DEGREES, self.lams, **options)

    @cached
    def with_points(self, count: int) -> "Study":
        """The same study with a fresh sample of this size, or so many of the visitor's rows."""
        train = (
            self.source.sample(count, self.seed)
            if self.source
            else thinned(self.split.train, count)
        )
        split = replace(self.split, train=train)
        return Study.of(split, self.source, self.seed, self.ln_lambdas, self.convention, self.names)

    @cached_property
    def window(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """For a sample it ignores the points, so that the axes hold still as they change."""
        if self.source:
            return (-0.03, 1.03), (-2.0, 2.0) if self.source.noise <= 0.5 else (-3.5, 3.5)
        return padded(self._extent.x, 0.03), padded(self._extent.t, 0.2)

    @cached_property
    def x(self) -> Array:
        """Where curves are drawn. Through a few points too, so a steep one is seen to hit them."""
        few = self.split.train.x if len(self.split.train) <= 20 else np.zeros(0)
        return np.sort(np.concatenate([np.linspace(*self.window[0], 160), few]))

    @cached_property
    def curves(self) -> Callable[[int, int], Array]:
        """Each fit at `x`."""
        return self.fits.predictor(self.x)


def fingerprint(values: Array) -> int:
    return crc32(values.tobytes())


def study_of(options: CurveOptions, things: Things) -> Study:
    stops, own = options.stops(LN_LAMBDA), options.data == "own"
    convention = Convention.chosen(options.penalty, real_data=own)
    if own:
        return _own(own_data(options, things, TABLE), options.seed, stops, convention)
    return _generated(*origin(options), options.added, options.removed, stops, convention)


def origin(options: CurveOptions) -> tuple[Source, int | None, int]:
    """Return the source, N (None for Bishop's points) and the seed."""
    if options.data == "bishop":
        return Source(), None, 0
    return (
        Source(options.curve, options.noise, options.spacing == "even"),
        options.count,
        options.seed,
    )


@cached
def unedited(source: Source, count: int | None, seed: int) -> Split:
    split = source.split(count or 2, seed)
    return split if count else replace(split, train=BISHOP)


@cached
def _generated(
    source: Source, count: int | None, seed: int, added: Rows, removed: Rows, *rest: Any
) -> Study:
    split = unedited(source, count, seed)
    if added or removed:
        train = split.train.edited(removed, added)
        enough = len(train) >= 2  # only a link can ask for fewer
        split = replace(split, train=train if enough else split.train.edited((), added))
    return Study.of(split, source, seed, *rest)


@cached
def _own(data: Examples, seed: int, stops: Stops, convention: Convention) -> Study:
    split = split_rows(Points(data.X[:, 0], data.t), seed)
    return Study.of(split, None, seed, stops, convention, (data.names[0], data.target))
