"""Tell marks from paper, and gather those that make up one figure."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import ndimage

from ..arrays import Array, Labels, Mask
from ..lazy import cached_property
from .opening import SIDE

NARROW, WIDE = SIDE // 14, SIDE // 4  # wider than most pens, and than any
TOUCHING = np.ones((3, 3))


def is_chalky(grey: Array) -> bool:
    """Whether the marks are lighter than their ground. The middle of the picture counts most."""
    coarse = grey[::12, ::12]
    ground = ndimage.median_filter(coarse, 15)
    # A sheet's corner differs from its surroundings too, but there the ground itself changes.
    change = ndimage.maximum_filter(ground, 7) - ndimage.minimum_filter(ground, 7)
    middle = np.outer(*(np.hanning(n) + 0.05 for n in coarse.shape))
    counts, ground = (
        np.kron(part, np.ones((12, 12)))[: grey.shape[0], : grey.shape[1]]
        for part in (middle / (0.05 + change) ** 2, ground)
    )
    narrow = [ndimage.white_tophat(grey, (WIDE, WIDE)), ndimage.black_tophat(grey, (WIDE, WIDE))]
    light, dark = np.minimum([grey - ground, ground - grey], narrow).clip(0)
    return bool((counts * light**3).sum() > (counts * dark**3).sum())


@dataclass(frozen=True, eq=False)
class Contrast:
    """How far each pixel differs from the paper around it, so that shadows cancel."""

    strength: Array
    sure: Array  # the same, but not in a band along the picture's edge, which may be the desk
    weight: Array  # the same as that, but little where the ground is dark
    noise: float
    reach: int

    @classmethod
    def of(cls, grey: Array, reach: int, *, chalky: bool) -> Self:
        """Whatever is wider than `reach` counts as paper."""

        def against_paper(image: Array) -> tuple[Array, Array]:
            if chalky:
                return image - ndimage.grey_opening(image, (reach, reach)), np.ones_like(image)
            paper = ndimage.grey_closing(image, (reach, reach))
            return (paper - image) / (paper + 0.1), paper

        inner = (slice(reach, -reach),) * 2
        sure, paper = (part[inner] for part in against_paper(np.pad(grey, reach, mode="edge")))
        lit = paper / max(float(np.quantile(paper[::4, ::4], 0.95)), 1e-6)
        on_paper = sure[::2, ::2][lit[::2, ::2] >= 0.6 * lit.max()]
        low, floor = np.quantile(on_paper, [0.16, 0.5])
        strength = against_paper(grey)[0] - floor
        return cls(
            strength, sure - floor, (sure - floor).clip(0) * lit**2, float(floor - low), reach
        )

    @cached_property
    def marked(self) -> Mask:
        """Pixels clear of the noise, and half as strong as their stroke is, dark or faint."""
        stroke = ndimage.maximum_filter(self.strength, self.reach // 4 + 1)
        return np.asarray(self.strength > np.maximum(0.45 * stroke, max(0.03, 3 * self.noise)))


@dataclass(frozen=True, eq=False)
class Figure:
    """Marks that lie together."""

    mask: Mask

    @cached_property
    def box(self) -> tuple[slice, ...]:
        return ndimage.find_objects(self.mask.astype(np.uint8))[0]

    @property
    def sides(self) -> tuple[int, int]:
        rows, columns = self.box
        return rows.stop - rows.start, columns.stop - columns.start

    @property
    def size(self) -> int:
        return max(self.sides)

    @cached_property
    def pen(self) -> float:
        """A long stroke's area is its width times half its outline."""
        cropped = np.pad(self.mask[self.box], 2)
        return float(2 * cropped.sum() / np.hypot(*np.gradient(cropped.astype(float))).sum())

    @cached_property
    def halo(self) -> Mask:
        return np.asarray(ndimage.maximum_filter(self.mask, 7))

    @property
    def touches_the_edge(self) -> bool:
        ends = zip(self.box, self.mask.shape, strict=True)
        return any(side.start < 2 or side.stop > length - 2 for side, length in ends)


class Pieces:
    """The connected marks of a mask, each with its mass of ink."""

    def __init__(self, mask: Mask, contrast: Contrast) -> None:
        self.labels, count = ndimage.label(mask, TOUCHING)
        self.boxes = ndimage.find_objects(self.labels)
        self.masses = np.bincount(self.labels.ravel(), contrast.weight.ravel() ** 2, count + 1)[1:]
        self.areas = np.bincount(self.labels.ravel(), minlength=count + 1)[1:]
        ends = np.array([[(side.start, side.stop) for side in box] for box in self.boxes])
        starts, stops = ends.reshape(-1, 2, 2).transpose(2, 0, 1)
        self.sizes = (stops - starts).max(axis=1, initial=0)
        shape = np.array(mask.shape)
        # What is left of a form's box, or of the next cell's digit, keeps close to one edge.
        cut_off = ((starts < 2) | (stops > shape - 2)).any(axis=1, keepdims=True)
        margin = np.where(cut_off, 0.2, 0.12) * shape
        self.marginal = ((stops < margin) | (starts > shape - margin)).any(axis=1)

    def figure(self, chosen: Mask | Labels | list[int]) -> Figure:
        table = np.zeros(len(self.masses) + 1, bool)
        table[1:][chosen] = True
        return Figure(table[self.labels])

    def main(self, among: Mask | bool = True) -> int | None:
        merit = self.masses * np.where(self.marginal, 0.02, 1) * (self.sizes > SIDE / 40) * among
        return int(merit.argmax()) if merit.any() else None

    def bands(self, members: Labels, axis: int) -> tuple[list[list[int]], int]:
        """Group the pieces that overlap along an axis. Return the groups, and the widest gap."""
        groups: list[list[int]] = []
        end, widest = -1, 0
        for member in sorted(members.tolist(), key=lambda n: self.boxes[n][axis].start):
            side = self.boxes[member][axis]
            if side.start > end:
                widest = max(widest, side.start - end) if groups else 0
                groups.append([])
            groups[-1].append(member)
            end = max(end, side.stop)
        return groups, widest

    def gathered(self, main: int) -> Mask:
        """Return the main piece with those near it, and those near them, as in a dashed stroke."""
        density = self.masses / self.areas
        sizeable = (self.masses > self.masses[main] / 40) & (density > 0.05 * density[main])
        chosen = np.arange(len(self.masses)) == main
        while (sizeable & ~chosen).any():
            figure = self.figure(chosen)
            away = ndimage.distance_transform_edt(~figure.mask[::2, ::2]) * 2
            gaps = np.full(len(self.masses) + 1, np.inf)
            np.minimum.at(gaps, self.labels[::2, ::2], away)
            reach = np.where(self.marginal, 0.1, 0.2 + 0.2 * (self.masses > self.masses[main] / 10))
            near = (
                sizeable
                & ~chosen
                & (gaps[1:] < np.maximum(reach * figure.size, 3 * figure.pen * ~self.marginal))
            )
            if not near.any():
                break
            chosen |= near
        return np.asarray(chosen)
