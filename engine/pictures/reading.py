"""Choose among the ways of seeing a picture, and say when the choice is in doubt."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image
from scipy import ndimage

from ..arrays import Array, Mask
from ..digits.ink import Ink
from ..digits.mnist import SIDE
from ..digits.readers import load_reader
from ..digits.strangeness import strangeness
from ..digits.strokes import BOX, PEN_WIDTH
from ..errors import InputError
from ..lazy import cached_property
from .marks import NARROW, TOUCHING, WIDE, Contrast, Figure, Pieces, is_chalky
from .opening import brightness
from .rulings import Unruled, without_frame, without_rulings

_WHICH_MARKS = "I am not sure which marks in the picture are the digit."
SURE = 0.9  # a reading with less probability than this is in doubt
# A stroke may fade to the first share of its darkest part. Where that takes in the paper's own
# pattern, the second leaves it out.
_FAINT, _BOLD = 0.17, 0.45
_PLAINLY_A_DIGIT = 0.75  # in `strangeness`, where 1 is the limit


def read_picture(data: bytes, model: str = "edges") -> Array:
    """Return ten probabilities for a PNG or JPEG of one digit."""
    return load_reader(model).read(find_ink(data).prepared).probabilities


def find_ink(data: bytes) -> Ink:
    """Read dark on light or light on dark: transparent, turned, ruled, faint or unevenly lit."""
    grey = ndimage.gaussian_filter(brightness(data), 1)
    chalky = is_chalky(grey)
    seen: list[_Sight] = []
    for sight in _sights(grey, chalky):
        seen.append(sight)
        if sight.strangeness < _PLAINLY_A_DIGIT and not sight.partial:
            break
    if not seen:
        raise InputError(
            "I see no writing in that picture. Try a darker pen, more light, or coming closer."
        )
    # A piece of a digit often looks like a 1 or a 0, so a later way of seeing must do much better.
    first = seen[0]
    best = min(
        seen, key=lambda s: max(s.strangeness, 0.5) + 0.2 * (s is not first) + 0.4 * s.partial
    )
    if best.several() or (best.partial and first.several()):
        raise InputError("I see two digits or more in that picture. Crop it to one.")
    if rival := best.rival():  # a pen that lies beside a digit is an excellent 1
        best = rival if best.digit == 1 else best
        return replace(best.ink, doubt=_WHICH_MARKS)
    return replace(best.ink, doubt=_doubt(best, first))


@dataclass(frozen=True, eq=False)
class _Sight:
    """One guess at which marks are the digit."""

    pieces: Pieces
    chosen: Mask
    partial: bool = False  # it leaves out marks that another way of seeing takes for ink
    tangled: bool = False

    @cached_property
    def figure(self) -> Figure:
        return self.pieces.figure(self.chosen)

    @cached_property
    def ink(self) -> Ink:
        shrunk = _fitted(self.figure.mask, SIDE)  # now, so that the picture need not be kept
        return Ink(_boxed(self.figure), lambda: shrunk)

    @cached_property
    def strangeness(self) -> float:
        return strangeness(self.ink.prepared)

    @cached_property
    def probabilities(self) -> Array:
        return load_reader("edges").read(self.ink.prepared).probabilities

    @property
    def digit(self) -> int:
        return int(self.probabilities.argmax())

    def alone(self, piece: int) -> "_Sight":
        return _Sight(self.pieces, np.arange(len(self.chosen)) == piece)

    @cached_property
    def others(self) -> Mask:
        """The pieces that it leaves out, though they are heavy, or large and plain to see."""
        pieces, mass = self.pieces, self.pieces.masses[self.chosen].sum()
        plain = pieces.masses / pieces.areas > 0.06 * mass / pieces.areas[self.chosen].sum()
        large = plain & (pieces.sizes > 0.35 * self.figure.size)
        return np.asarray(~self.chosen & ~pieces.marginal & (large | (pieces.masses > mass / 5)))

    def rival(self) -> "_Sight | None":
        """Another mark that is plainly a digit. Any stray stroke is a 1, so that does not count."""
        sights = map(self.alone, np.flatnonzero(self.others)[:4])
        return next((s for s in sights if s.strangeness < _PLAINLY_A_DIGIT and s.digit != 1), None)

    def several(self) -> bool:
        """Whether clear paper divides the marks into figures of like height, each like a digit."""
        pieces = self.pieces
        members = np.flatnonzero(self.chosen | self.others)
        height = pieces.figure(members).sides[0]
        for axis in (1, 0):
            groups, gap = pieces.bands(members, axis)
            figures = [
                _Sight(pieces, np.isin(np.arange(len(self.chosen)), group)) for group in groups
            ]
            tallest = max(sight.figure.sides[0] for sight in figures)
            tall = [
                sight
                for sight in figures
                if sight.figure.sides[0] > 0.55 * (height if axis else tallest)
                and not (sight.figure.touches_the_edge and not sight.chosen[pieces.main()])
            ]
            joined = self.chosen[members].all() and self.strangeness < (
                1 if gap < tallest / 10 else 0.6
            )
            close = gap < (0.25 if axis else 0.6) * tallest
            apart = len(tall) > 1 and not (close and (joined or not axis))
            if apart and sum(sight.strangeness < 1 for sight in tall[:4]) > 1:
                return True
        return False

    def left_out(self) -> float:
        """The mass of the marks that are no part of it, beside its own."""
        masses = self.pieces.masses
        rest = ~self.chosen & ~self.pieces.marginal & (masses > masses[self.chosen].sum() / 20)
        return float(masses[rest].sum() / masses[self.chosen].sum())


def _sights(grey: Array, chalky: bool) -> Iterator[_Sight]:
    """Yield the guesses, the likeliest first."""
    narrow, wide = (Contrast.of(grey, reach, chalky=chalky) for reach in (NARROW, WIDE))
    fine = list(_sights_in(narrow, without_rulings(narrow)))
    whole = bool(fine) and _is_whole(fine[0].figure, 1 - grey if chalky else grey, narrow, wide)
    yield from fine if whole else ()
    broad = list(_sights_in(wide, without_rulings(wide)))
    yield from broad
    yield from () if whole else (replace(sight, partial=bool(broad)) for sight in fine)
    if fine or broad:
        contrast = narrow if whole else wide
        for mask in (without_rulings(contrast, every=True), Unruled(contrast.marked)):
            yield from (replace(sight, partial=True) for sight in _sights_in(contrast, mask))
        opposite = Contrast.of(grey, WIDE, chalky=not chalky)
        yield from (
            replace(s, partial=True) for s in _sights_in(opposite, without_rulings(opposite))
        )


def _is_whole(figure: Figure, grey: Array, narrow: Contrast, wide: Contrast) -> bool:
    """Whether a figure is more than the thin ends, or a ridge, of a thick stroke."""
    ink, paper = np.median(grey[figure.mask]), np.median(grey[figure.halo & ~figure.mask])
    labels, _ = ndimage.label(grey < ink + 0.3 * (paper - ink), TOUCHING)
    beside = np.isin(labels, labels[figure.mask]) & (labels > 0) & ~narrow.marked
    ridge = narrow.strength[figure.mask].mean() < 0.45 * wide.strength[figure.mask].mean()
    return bool(
        not ridge and figure.size > 3 * figure.pen and beside.sum() < 0.15 * figure.mask.sum()
    )


def _sights_in(contrast: Contrast, unruled: Unruled) -> Iterator[_Sight]:
    mask = without_frame(unruled.mask, contrast)
    rough = Pieces(mask, contrast)
    if (main := rough.main()) is None:
        return
    own = rough.figure([main]).mask
    peak, sure = (np.quantile(image[own], 0.98) for image in (contrast.strength, contrast.sure))
    if sure < max(0.05, 7 * contrast.noise):
        return
    for share in (_FAINT, _BOLD):
        pieces = Pieces(mask & (contrast.strength > share * peak), contrast)
        if (main := pieces.main()) is None:
            continue
        chosen = pieces.gathered(main)
        yield _Sight(pieces, chosen, tangled=unruled.tangled)
        if (chosen & pieces.marginal).any() and not pieces.marginal[main]:
            yield _Sight(pieces, chosen & ~pieces.marginal)
        if share == _BOLD and chosen.sum() > 1:  # without an underline, or a pen lying beside it
            alone = np.arange(len(chosen)) == main
            yield _Sight(pieces, alone, partial=True)
            if pieces.sizes[chosen & ~alone].max() > pieces.sizes[main] / 4:
                yield _Sight(pieces, chosen & ~alone, partial=True)


def _doubt(best: _Sight, first: _Sight) -> str:
    digit, figure = best.digit, best.figure
    main = best.alone(int((best.pieces.sizes * best.chosen).argmax()))
    cluttered = (  # as by a printed label
        best.chosen.sum() > 3
        and main.figure.size > 0.6 * figure.size
        and main.strangeness < _PLAINLY_A_DIGIT
        and main.digit != digit
    )
    line = digit == 1 and figure.touches_the_edge and figure.sides[1] < figure.mask.shape[1] / 3
    if first.digit != digit or best.left_out() > 0.5 or cluttered or line or first.tangled:
        return _WHICH_MARKS
    second_opinion = load_reader("network").read(best.ink.prepared).digit
    if best.probabilities[digit] < SURE or second_opinion != digit or best.strangeness > 0.85:
        return "I am not sure of this one. Check the ink that I found."
    return ""


def _boxed(figure: Figure) -> Array:
    """Thicken a thin pen to MNIST's, then scale the digit to MNIST's box."""
    wanted = (figure.size - figure.pen) * PEN_WIDTH / (BOX - PEN_WIDTH)
    if wanted > figure.pen:
        room = np.pad(figure.mask[figure.box], int(wanted) + 1)
        figure = Figure(ndimage.distance_transform_edt(~room) <= (wanted - figure.pen) / 2)
    return np.pad(_fitted(figure.mask[figure.box], BOX), (SIDE - BOX) // 2)


def _fitted(mask: Mask, side: int) -> Array:
    spare = max(mask.shape) - np.array(mask.shape)
    square = np.pad(mask, [(n // 2, n - n // 2) for n in spare]).astype(np.float32)
    return np.asarray(Image.fromarray(square).resize((side, side), Image.Resampling.BOX))
