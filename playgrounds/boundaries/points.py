"""From the options to the points, and painting them by hand."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Array
from engine.classification.plane import XOR_CORNERS, Labelled, held_out, held_out_by_place, pattern
from engine.classification.scatter import Scatter
from engine.digits.mnist import to_ink
from engine.digits.pairs import Pair, digit_pair
from engine.errors import InputError
from engine.tables.small import Examples
from stage import Gesture, Picture, Things, cached
from stage.figures.pictures import chalk
from stage.settings import Rows
from stage.theme import CLASSES

from ..own_data import own_data
from .options import TABLE, BoundaryOptions

SPACING = 22  # pixels between painted points


def scatter_of(options: BoundaryOptions, things: Things) -> Scatter:
    split = options.test_share, options.seed
    if options.data == "own":
        return _own(own_data(options, things, TABLE), *split)
    painted = options.painted if options.data == "painted" else ()
    return _shipped(options.data, options.noise, painted, *split)


@cached
def digit_pictures(data: str) -> tuple[Picture, ...]:
    """Return one for each point, where the points are digits."""
    if "-" not in data:
        return ()
    return tuple(Picture(chalk(image)) for image in to_ink(_digits(data).images))


@cached
def _own(data: Examples, share: float, seed: int) -> Scatter:
    if not 2 <= len(data.classes) <= len(CLASSES):
        raise InputError(
            f"“{data.target}” has {len(data.classes):,} different values. Choose a class column "
            f"with 2 to {len(CLASSES)}."
        )
    points = Labelled(data.X, data.t.astype(int))
    return Scatter(points, held_out(points.y, share, seed), data.classes, data.names, measured=True)


@cached
def _shipped(name: str, noise: float, painted: Rows, share: float, seed: int) -> Scatter:
    if name == "corners":
        return Scatter(XOR_CORNERS, np.zeros(4, bool), "AB")
    if name == "painted":
        rows = np.reshape(painted, (-1, 3))
        points = Labelled(rows[:, :2], rows[:, 2].round().astype(int))
        classes = "ABC"[: points.y.max(initial=1) + 1]
        return Scatter(points, held_out_by_place(points, share, seed), classes)
    if "-" in name:
        pair = _digits(name)
        is_test = held_out(pair.points.y, share, seed)
        return Scatter(pair.points, is_test, name.split("-"), pair.names, measured=True)
    points = pattern(name, noise, seed)
    return Scatter(points, held_out(points.y, share, seed), "ABC"[: points.y.max() + 1])


@cached
def _digits(name: str) -> Pair:
    # It takes more digits to tell a line from a network than to see that a line will do.
    return digit_pair(3, 8, 600) if name == "3-8" else digit_pair(1, 7)


def paint(options: BoundaryOptions, gesture: Gesture) -> BoundaryOptions:
    def pixels(points: Array, point: Sequence[float] | Array) -> float:
        return float(np.linalg.norm((points - point) / gesture.pixel, axis=-1).min())

    rows: list[Sequence[float]] = [*options.painted]
    if options.brush == "erase":
        rows = [row for row in rows if pixels(gesture.trail, row[:2]) > SPACING]
    else:
        dabs = [gesture.trail[0]]
        for point in gesture.trail:
            if pixels(dabs[-1], point) > SPACING:
                dabs.append(point)
        rows += [(*dab, int(options.brush)) for dab in dabs]
    end = BoundaryOptions.frame.stops[-1]
    return options.but(painted=BoundaryOptions.painted.placed(rows), frame=end)
