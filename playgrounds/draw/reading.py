"""The digit on the pad, as each model gets it and reads it."""

from dataclasses import dataclass

from engine.arrays import Array
from engine.digits.ink import Ink, disturb
from engine.digits.readers import Reader, Reading
from engine.errors import InputError
from stage import Things, cached

from .drawing import Drawing
from .models import OwnModels
from .options import DISTURBANCES, DrawOptions


@dataclass(frozen=True)
class Seen:
    name: str  # of the model
    reader: Reader
    ink: Ink
    image: Array
    probabilities: Array

    @property
    def reading(self) -> Reading:
        return self.reader.read(self.image)


def seen_by(name: str, options: DrawOptions, things: Things) -> Seen | None:
    """Return None while the pad is empty."""
    if (ink := things[Drawing].ink(options)) is None:
        return None
    reader, amounts = things[OwnModels].reader(name), (options[s] for s in DISTURBANCES)
    return Seen(name, reader, ink, *_read(reader, ink, options.prepare, *amounts))


@cached
def _read(reader: Reader, ink: Ink, prepare: bool, *amounts: float) -> tuple[Array, Array]:
    image = image_for(reader, ink, prepare, *amounts)
    return image, reader.read(image).probabilities


def seen_if_any(options: DrawOptions, things: Things) -> Seen | None:
    """By the model that gives the answer."""
    return seen_by(things[OwnModels].chosen(options), options, things)


def seen(options: DrawOptions, things: Things) -> Seen:
    if (found := seen_if_any(options, things)) is None:
        raise InputError("Draw a digit, and its calculation appears here.")
    return found


def image_for(
    reader: Reader, ink: Ink, prepare: bool, shift: float, turn: float, thicken: float, noise: float
) -> Array:
    image = reader.prepare(ink) if prepare else ink.shrunk
    return disturb(image, shift=shift, turn=turn, thicken=thicken, noise=noise)


def explained_class(options: DrawOptions, reading: Reading) -> int:
    return reading.digit if options.about == "read" else int(options.about)


def true_label(options: DrawOptions, reading: Reading) -> int:
    return reading.runner_up if options.label == "second" else int(options.label)
