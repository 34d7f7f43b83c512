"""From the page's settings to the data, and every fit to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Any
from zlib import crc32

import numpy as np

from engine import sweep
from engine.arrays import Array
from engine.regression.fits import Sweep
from engine.regression.samples import BISHOP, Points, Source, Split, split_rows
from engine.regression.selection import assign_folds, cross_validate
from engine.regression.verdicts import Judge, without_rounding
from engine.regression.writing import Written, round_centre, write_polynomial

from .. import live, tables
from ..figures.base import padded, thinned
from ..settings import curve_fitting as s
from ..settings.common import convention, lam
from ..settings.kinds import Rows
from ..words import brief, fixed

DEGREES = range(len(s.DEGREE.stops))


@dataclass(frozen=True, eq=False)
class Study:
    split: Split
    source: Source | None  # None for the visitor's own data, whose truth nobody knows
    ln_lambdas: tuple[float | None, ...]
    convention: dict[str, bool]
    names: tuple[str, str] = ("x", "t")

    @cached_property
    def fits(self) -> Sweep:
        train, test = self.split.train, self.split.test
        return sweep(train.x, train.t, test.x, test.t, DEGREES, self.lams, **self.convention)

    @property
    def lams(self) -> list[float]:
        return [lam(value) for value in self.ln_lambdas]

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
        return fingerprint(np.r_[train.x, train.t, [*self.convention.values()]])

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
        return (
            fixed(error) if error == 0 or 0.001 <= error < 1000 else brief(error, 2 + (error > 1))
        )

    @cached_property
    def weights(self) -> Callable[[int], Array]:
        return lru_cache(len(DEGREES))(self.fits.weights)

    @cached_property
    def cross_validated(self) -> Callable[[int], Array]:
        train, lams, options = self.split.train, self.lams, self.convention
        return lru_cache(2)(
            lambda k: cross_validate(train, assign_folds(len(train), k), DEGREES, lams, **options)
        )

    @cached_property
    def memo(self) -> dict[str, Any]:
        """For slower results, so that they last exactly as long as the data."""
        return {}

    @cached_property
    def window(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """For a sample it ignores the points, so that the axes hold still as they change."""
        if self.source:
            return (-0.03, 1.03), (-2.0, 2.0) if self.source.noise <= 0.5 else (-3.5, 3.5)
        return padded(self._extent.x, 0.03), padded(self._extent.t, 0.2)

    @cached_property
    def x(self) -> Array:
        """Where curves are drawn. Through a few points too, so a steep one is seen to hit them."""
        few = self.split.train.x[: 20 * (len(self.split.train) <= 20)]
        return np.sort(np.concatenate([np.linspace(*self.window[0], 160), few]))


def fingerprint(values: Array) -> int:
    return crc32(values.tobytes())


def current() -> Study:
    """Return the study that the settings describe."""
    stops, own = tuple(s.LN_LAMBDA.positions()), s.DATA.value == "own"
    options = convention(real_data=own)
    if own:
        data, seed = tables.encoded(), s.SEED.value
        names = (data.names[0], data.target)
        return tables.mine().keep(
            "study",
            (data, seed, stops, *options.items()),
            lambda: Study(
                split_rows(Points(data.X[:, 0], data.t), seed), None, stops, options, names
            ),
        )
    return _generated(*origin(), s.ADDED.value, s.REMOVED.value, stops, **options)


def with_points(study: Study, count: int) -> Study:
    """Return the same study with a fresh sample of this size, or so many of the visitor's rows."""
    if study.source:
        return _generated(*origin(count), (), (), study.ln_lambdas, **study.convention)
    if (name := f"{count} points") not in study.memo:
        study.memo[name] = replace(
            study, split=replace(study.split, train=thinned(study.split.train, count))
        )
    smaller: Study = study.memo[name]
    return smaller


def origin(count: int | None = None) -> tuple[Source, int | None, int]:
    """Return the source, N (None for Bishop's points) and the seed."""
    if s.DATA.value == "bishop":
        return Source(), count, 0
    source = Source(s.CURVE.value, s.NOISE.value, s.SPACING.value == "even")
    return source, count or s.COUNT.value, s.SEED.value


def unedited(source: Source, count: int | None, seed: int) -> Split:
    split = source.split(count or 2, seed)
    return split if count else replace(split, train=BISHOP)


@lru_cache(48)
def _generated(
    source: Source,
    count: int | None,
    seed: int,
    added: Rows,
    removed: Rows,
    stops: tuple[float | None, ...],
    **options: bool,
) -> Study:
    split = unedited(source, count, seed)
    kept = split.train[~np.isin(np.arange(len(split.train)), removed)]
    if len(kept) + len(added) < 2:  # only a link can ask for that
        kept = split.train
    x, t = np.reshape(added, (-1, 2)).T
    train = Points(np.append(kept.x, x), np.append(kept.t, t))
    return Study(replace(split, train=train), source, stops, options)


def words_by_sliders(study: Study, words: Callable[[Study, int, int], str]) -> Any:
    """As `by_sliders`, remembering each text: writing them takes longer than the fitting."""
    return by_sliders(study.memo.setdefault(words.__name__, lru_cache(400)(partial(words, study))))


def by_sliders(value: Callable[[int, int], Any]) -> Any:
    """Return value(M, place of λ) so that it follows both sliders without asking Python."""
    return live.by_sliders(value, s.DEGREE, s.LN_LAMBDA)
