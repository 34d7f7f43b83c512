"""What is on a visitor's pad, and the ways to change it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from engine import load_mnist
from engine.arrays import Array
from engine.digits.ink import Ink
from engine.digits.strokes import MAX_POINTS
from engine.digits.synthetic import styles, trace
from engine.errors import InputError
from engine.lazy import cached_property
from stage import Gesture, Thing, Things, cached
from stage.figures import pictures
from stage.theme import CHALK

from .models import OwnModels
from .options import DrawOptions

PAD_SIZE = 320  # in the strokes' units, whatever its size on screen
PEN = 18
UNDOS = 40


@dataclass(frozen=True, eq=False)
class Shown:
    """A digit that was not drawn on the pad. It lies on top until the pen touches down."""

    ink: Ink
    cover: str
    caption: str


@cache
def _example() -> Shown:
    strokes = [2.1 * stroke + [95, 55] for stroke in trace(styles()[3]["round"])]
    lines = (pictures.polyline(stroke, CHALK, PEN) for stroke in strokes)
    cover = pictures.svg(lines, PAD_SIZE, PAD_SIZE)
    return Shown(Ink.from_pad(strokes, PAD_SIZE, PEN), cover, "An example. Draw over it.")


@cached
def _test_digit(number: int) -> Shown:
    ink, label = Ink.from_mnist(load_mnist().test_images[number]), load_mnist().test_labels[number]
    return Shown(ink, pictures.chalk(ink.shrunk), f"MNIST test digit {number}, labelled {label}.")


@dataclass(frozen=True, eq=False)
class Sheet:
    """Strokes, or a picture, or nothing."""

    strokes: Mapping[str, Array] = field(default_factory=dict)  # by gesture
    loaded: Shown | None = None

    @cached_property
    def drawn(self) -> Ink | None:
        return Ink.from_pad(self.strokes.values(), PAD_SIZE, PEN) if self.strokes else None

    @property
    def is_own(self) -> bool:
        return bool(self.strokes) or self.loaded not in (None, _example())


@dataclass(frozen=True, eq=False)
class Drawing(Thing):
    """A test digit that the link names lies on top of it."""

    sheet: Sheet = field(default_factory=lambda: Sheet(loaded=_example()))
    earlier: tuple[tuple[Sheet, int | None], ...] = ()  # for Undo, each with its test digit
    refusal: str = ""  # of the last picture, for as long as the digit before it is on show

    def in_words(self) -> list[str]:
        return ["your drawing"] if self.sheet.is_own else []

    def shown(self, options: DrawOptions) -> Shown | None:
        return self.sheet.loaded if options.test_digit is None else _test_digit(options.test_digit)

    def ink(self, options: DrawOptions) -> Ink | None:
        shown = self.shown(options)
        return shown.ink if shown else self.sheet.drawn

    def replaced(self, options: DrawOptions, sheet: Sheet) -> "Drawing":
        if self.ink(options) is None:  # an empty pad is nothing to go back to
            return Drawing(sheet, self.earlier)
        return Drawing(sheet, (*self.earlier, (self.sheet, options.test_digit))[-UNDOS:])


def draw(options: DrawOptions, things: Things, gesture: Gesture) -> DrawOptions:
    drawing = things[Drawing]
    begun = gesture.id in drawing.sheet.strokes
    others = drawing.sheet.strokes if begun or not drawing.shown(options) else {}
    sheet = Sheet({**others, gesture.id: gesture.trail.clip(-PAD_SIZE, 2 * PAD_SIZE)})
    if sum(map(len, sheet.strokes.values())) > MAX_POINTS:
        raise InputError(f"The pad holds {MAX_POINTS:,} points and no more. Press Clear or Undo.")
    if begun:
        things.put(replace(drawing, sheet=sheet))
    else:
        earlier = (*drawing.earlier, (drawing.sheet, options.test_digit))
        things.put(Drawing(sheet, earlier[-UNDOS:]))
    return _another_digit(options) if len(sheet.strokes) == 1 else options.but(test_digit=None)


def clear(options: DrawOptions, things: Things) -> DrawOptions:
    things.put(things[Drawing].replaced(options, Sheet()))
    return _another_digit(options)


def undo(options: DrawOptions, things: Things) -> DrawOptions:
    """Take back the last stroke, or the Clear, Load or Reset that swept a drawing away."""
    if not (earlier := things[Drawing].earlier):
        return options
    sheet, test_digit = earlier[-1]
    things.put(Drawing(sheet, earlier[:-1]))
    return (options if sheet.strokes else _another_digit(options)).but(test_digit=test_digit)


def load_ink(ink: Ink, options: DrawOptions, things: Things) -> DrawOptions:
    found = Shown(ink, pictures.chalk(ink.boxed), "The ink found in your picture.")
    things.put(things[Drawing].replaced(options, Sheet(loaded=found)))
    return _another_digit(options)


def load_test_digit(options: DrawOptions, things: Things, *, mistaken: bool) -> DrawOptions:
    reader = things[OwnModels].reader(things[OwnModels].chosen(options))
    among = reader.mistakes() if mistaken else np.array(DrawOptions.test_digit.stops)
    number = int(np.random.default_rng().choice(among))
    label = str(load_mnist().test_labels[number])
    return clear(options, things).but(test_digit=number).offered({DrawOptions.label: label})


def reset(options: DrawOptions, things: Things) -> None:
    drawing = things[Drawing]
    things.put(
        drawing.replaced(options, Drawing().sheet)
        if drawing.sheet.is_own
        else replace(Drawing(), earlier=drawing.earlier)
    )
    things.put(replace(things[OwnModels], copies={}))


def _another_digit(options: DrawOptions) -> DrawOptions:
    """A label goes with its digit. One that a link has fixed and hidden is for any digit."""
    return options.but(test_digit=None).offered({DrawOptions.label: DrawOptions.label.default})
