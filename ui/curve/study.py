"""From the page's settings to the data, and every fit to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from engine import sweep
from engine.arrays import Array
from engine.regression.fits import Sweep
from engine.regression.samples import BISHOP, Points, Source, Split, split_rows
from engine.regression.selection import assign_folds, cross_validate, verdicts

from .. import live, tables
from ..figures.base import padded
from ..settings import curve_fitting as s
from ..settings.common import convention, lam
from ..settings.kinds import Rows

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
    def verdicts(self) -> Array:
        return verdicts(self.fits.train_rmse, self.validation_rmse)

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
        x, t = (np.concatenate([getattr(part, name) for part in self.split]) for name in "xt")
        return padded(x, 0.03), padded(t, 0.2)

    @cached_property
    def x(self) -> Array:
        """Where curves are drawn. Through a few points too, so a steep one is seen to hit them."""
        few = self.split.train.x[: 20 * (len(self.split.train) <= 20)]
        return np.sort(np.concatenate([np.linspace(*self.window[0], 160), few]))


def current(count: int | None = None) -> Study:
    """Return the study that the settings describe, or with `count` that of a fresh sample."""
    stops, own = tuple(s.LN_LAMBDA.positions()), s.DATA.value == "own" and count is None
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
    edits = (s.ADDED.value, s.REMOVED.value) if count is None else ((), ())
    return _generated(*origin(count), *edits, stops, **options)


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


def follow_words(study: Study, words: Callable[[Study, int, int], str]) -> Any:
    """As `follow`, remembering each text: writing them takes longer than the fitting."""
    return follow(study.memo.setdefault(words.__name__, lru_cache(400)(partial(words, study))))


def follow(value: Callable[[int, int], Any]) -> Any:
    """Return value(M, place of λ) so that it follows both sliders without asking Python."""
    return live.follow(value, s.DEGREE, s.LN_LAMBDA)
