"""From the page's settings to the points, and painting them by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np

from engine.arrays import Array, Mask
from engine.classification.plane import XOR_CORNERS, Labelled, held_out, held_out_by_place, pattern
from engine.digits.mnist import to_ink
from engine.digits.pairs import digit_pair
from engine.errors import InputError
from engine.regression.bases import centre_and_spread

from .. import tables
from ..figures.pictures import chalk
from ..live import Gesture
from ..settings import boundaries as s
from ..settings.kinds import Rows
from ..theme import CLASSES

SPACING = 22  # pixels between painted points


@dataclass(frozen=True, eq=False)
class Scatter:
    raw: Labelled
    is_test: Mask
    classes: Sequence[str]
    names: Sequence[str] = ("x₁", "x₂")
    measured: bool = False  # real measurements are standardised, by the training rows alone
    pictures: Sequence[str] = ()  # one for each point, shown on hover
    histories: dict[Any, Any] = field(default_factory=dict)  # so that they go when the points do

    @cached_property
    def scaling(self) -> tuple[Array, Array]:
        return (
            centre_and_spread(self.raw.X[~self.is_test])
            if self.measured
            else (np.zeros(2), np.ones(2))
        )

    @cached_property
    def points(self) -> Labelled:
        """What the models see."""
        return Labelled((self.raw.X - self.scaling[0]) / self.scaling[1], self.raw.y)

    def in_own_units(self, X: Array) -> Array:
        return np.asarray(X * self.scaling[1] + self.scaling[0])

    @cached_property
    def train(self) -> Labelled:
        return self.points[~self.is_test]

    @cached_property
    def test(self) -> Labelled:
        return self.points[self.is_test]

    @cached_property
    def reach(self) -> float:
        return max(3.2, 1.05 * float(abs(self.points.X).max(initial=0)))


def current() -> Scatter:
    split = s.TEST_SHARE.value, s.SEED.value
    if s.DATA.value != "own":
        painted = s.PAINTED.value if s.DATA.value == "painted" else ()
        return _shipped(s.DATA.value, s.NOISE.value, painted, *split)
    data = tables.encoded()
    if not 2 <= len(data.classes) <= len(CLASSES):
        raise InputError(
            f"“{data.target}” has {len(data.classes):,} different values. Choose a class column "
            f"with 2 to {len(CLASSES)}."
        )
    points = Labelled(data.X, data.t.astype(int))
    return tables.mine().keep(
        "scatter",
        (data, *split),
        lambda: Scatter(
            points, held_out(points.y, *split), data.classes, data.names, measured=True
        ),
    )


@lru_cache(24)
def _shipped(name: str, noise: float, painted: Rows, share: float, seed: int) -> Scatter:
    if name == "corners":
        return Scatter(XOR_CORNERS, np.zeros(4, bool), "AB")
    if name == "painted":
        rows = np.reshape(painted, (-1, 3))
        points = Labelled(rows[:, :2], rows[:, 2].round().astype(int))
        classes = "ABC"[: points.y.max(initial=1) + 1]
        return Scatter(points, held_out_by_place(points, share, seed), classes)
    if "-" in name:
        points, names, pictures = _digits(name)
        return Scatter(
            points, held_out(points.y, share, seed), name.split("-"), names, True, pictures
        )
    points = pattern(name, noise, seed)
    return Scatter(points, held_out(points.y, share, seed), "ABC"[: points.y.max() + 1])


@cache
def _digits(name: str) -> tuple[Labelled, list[str], list[str]]:
    pair = digit_pair(*map(int, name.split("-")))
    return pair.points, pair.names, [chalk(image) for image in to_ink(pair.images)]


def paint(gesture: Gesture) -> None:
    before: Rows = gesture.memory.setdefault("before", s.PAINTED.value)

    def pixels(points: Array, point: Sequence[float] | Array) -> float:
        return float(np.linalg.norm((points - point) / gesture.pixel, axis=-1).min())

    if s.BRUSH.value == "erase":
        s.PAINTED.place([row for row in before if pixels(gesture.trail, row[:2]) > SPACING])
    else:
        dabs = [gesture.trail[0]]
        for point in gesture.trail:
            if pixels(dabs[-1], point) > SPACING:
                dabs.append(point)
        s.PAINTED.place([*before, *((*dab, int(s.BRUSH.value)) for dab in dabs)])
    s.FRAME.set(int(s.FRAME.stops[-1]))
