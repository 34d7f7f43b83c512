"""Rub out printed lines: ruling, squares, and the box of a form."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from ..arrays import Array, Labels, Mask
from .marks import Contrast, Figure, Pieces
from .opening import SIDE

_SLOPES = np.linspace(-0.2, 0.2, 81)
_THICKEST = SIDE // 20
_MOST_LINES = 60  # in each direction


@dataclass(frozen=True, eq=False)
class _Line:
    axis: int  # that it runs along
    start: int
    stop: int
    spans: bool  # the whole picture
    pixels: tuple[Labels, Labels]  # but for those where a stroke crosses it or runs along it

    def is_parallel_to(self, other: "_Line") -> bool:
        slack = 0.2 * (self.stop - self.start)
        alike = abs(self.start - other.start) < slack and abs(self.stop - other.stop) < slack
        return other is not self and other.axis == self.axis and alike


@dataclass(frozen=True, eq=False)
class Unruled:
    mask: Mask
    tangled: bool = False  # the digit ran into its box, so a stroke may have gone with that


def without_rulings(contrast: Contrast, *, every: bool = False) -> Unruled:
    """Return the marks less the printed lines, or with `every` less all that might be.

    A 1, or the bar of a tightly cropped 7, is long and straight too. A printed line either runs
    right across the picture or has a parallel, and it passes the digit by or overshoots it.
    """

    def less(lines: list[_Line]) -> Mask:
        mask = contrast.marked.copy()
        for line in lines:
            mask[line.pixels] = False
        return mask

    found = [line for axis in (0, 1) for line in _lines(contrast, axis)]
    lines = [line for line in found if line.spans or any(map(line.is_parallel_to, found))]
    if not lines:
        return Unruled(contrast.marked)
    uprights, bars = (
        [a.stop - a.start for a in lines if a.axis == k and not a.spans] for k in (0, 1)
    )
    box_height = max(uprights) if min(len(uprights), len(bars)) > 1 else 0
    pieces = Pieces(less(lines), contrast)
    main = pieces.main()
    if main is None or pieces.sizes[main] < SIDE / 12:  # the lines are all there is
        return Unruled(
            less([line for line in lines if line.spans and len(found) > 1]), box_height > 0
        )
    body = pieces.figure(pieces.gathered(main))
    many = sum(line.spans for line in lines) > 4  # more than any digit has
    boxed = box_height > 0 and body.sides[0] > 0.6 * box_height

    def is_printed(line: _Line) -> bool:
        side, margin = (
            body.box[line.axis],
            (0.05 if line.spans else 0.15) * (line.stop - line.start),
        )
        overshoots = line.start < side.start - margin and line.stop > side.stop + margin
        apart = not body.halo[line.pixels].any()
        if line.spans:
            return many or overshoots or apart
        return boxed or (overshoots and (apart or sum(map(line.is_parallel_to, found)) > 1))

    tangled = boxed and any(body.halo[line.pixels].any() for line in lines if not line.spans)
    return Unruled(less([line for line in lines if every or is_printed(line)]), tangled)


def _lines(contrast: Contrast, axis: int) -> Iterator[_Line]:
    """Find nearly straight lines along one axis. Each cut across a thin mark votes (Hough)."""
    mask = contrast.marked if axis else contrast.marked.T  # so that the lines run across
    strength = contrast.strength if axis else contrast.strength.T
    edges = np.diff(np.pad(mask, [(1, 1), (0, 0)]).astype(np.int8), axis=0).T
    (x, top), (_, bottom) = np.nonzero(edges == 1), np.nonzero(edges == -1)
    x, top, bottom = (a[bottom - top <= _THICKEST] for a in (x, top, bottom))
    y, width = (top + bottom - 1) / 2, mask.shape[1]
    offsets = ((y - np.outer(_SLOPES, x - width / 2) + SIDE) / 2).astype(int)
    ballots = offsets + 2 * SIDE * np.arange(len(_SLOPES))[:, None]
    votes = np.bincount(ballots.ravel(), minlength=1)
    free = np.ones(len(x), bool)
    for _ in range(_MOST_LINES):
        winner = int(votes.argmax())
        if votes[winner] < 0.2 * max(width, SIDE / 2):
            return
        near = free & (abs(ballots[winner // (2 * SIDE)] - winner) <= 1)
        course = np.polynomial.Polynomial.fit(x[near], y[near], 2)
        on = near | (free & (abs(y - course(x)) < 2))
        np.subtract.at(votes, ballots[:, on].ravel(), 1)
        free &= ~on
        start, stop = _longest_stretch(x[on])
        if stop - start < 0.3 * width or len(np.unique(x[on])) < 0.55 * (stop - start):
            continue
        thickness = np.median((bottom - top)[on])
        pixels = _own_pixels(mask, strength, course(np.arange(start, stop)), start, thickness)
        yield _Line(axis, start, stop, stop - start > 0.9 * width, pixels if axis else pixels[::-1])


def _longest_stretch(columns: Labels) -> tuple[int, int]:
    stretches = np.split(columns, np.flatnonzero(np.diff(columns) > SIDE / 8) + 1)
    longest = max(stretches, key=len)
    return int(longest[0]), int(longest[-1]) + 1


def _own_pixels(
    mask: Mask, strength: Array, course: Array, start: int, thickness: float
) -> tuple[Labels, Labels]:
    """Take a band along the line. Where a mark leaves it, or adds to its ink, it is the pen's."""
    half = int(thickness / 2 + 2.5)
    rows = np.rint(course).astype(int) + np.arange(-half, half + 1)[:, None]
    inside = (rows >= 0) & (rows < len(mask))
    rows, columns = np.broadcast_arrays(rows.clip(0, len(mask) - 1), start + np.arange(len(course)))
    band = mask[rows, columns] & inside
    runs, _ = ndimage.label(band, [[0, 1, 0]] * 3)
    if not band.any():
        return rows[band], columns[band]
    ink = np.where(band, strength[rows, columns], 0)
    darkest, total = ink.max(axis=0), ndimage.median_filter(ink.sum(axis=0), _THICKEST)
    usual_darkness, usual_total = (np.quantile(part[darkest > 0], 0.6) for part in (darkest, total))
    doubled = total > 1.35 * usual_total  # a bar that lies along the line
    pen = np.isin(runs, [*runs[0], *runs[-1]]) | (ink > 1.4 * usual_darkness) | doubled
    return rows[band & ~pen], columns[band & ~pen]


def without_frame(mask: Mask, contrast: Contrast) -> Mask:
    """Rub out a ring or a rounded box that has a figure inside it."""
    pieces = Pieces(mask, contrast)
    if len(pieces.sizes) < 2:
        return mask
    widest = int(pieces.sizes.argmax())
    frame = pieces.figure([widest]).mask
    inside = np.unique(pieces.labels[ndimage.binary_fill_holes(frame) & mask & ~frame]) - 1
    density = pieces.masses / pieces.areas
    held = (pieces.sizes[inside] > 0.45 * pieces.sizes[widest]) & (
        density[inside] > density[widest] / 10
    )
    thin = Figure(frame).pen < pieces.sizes[widest] / 15
    return mask & ~frame if thin and held.any() else mask
