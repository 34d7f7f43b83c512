"""Values that follow a slider without asking Python. One may stand anywhere in a figure."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.arrays import Array

from .cache import cached
from .options import Options
from .settings import Number


@dataclass(frozen=True)
class Frames:
    """One value for each stop of a slider. Past the table's end, its last value holds."""

    slider: Number[Any]
    table: Sequence[Any] | Array

    def now(self, options: Options) -> Any:
        return self.table[min(options.position(self.slider), len(self.table) - 1)]


@dataclass(frozen=True)
class Upto:
    """The start of an array, as far as the slider's position."""

    slider: Number[Any]
    values: Array

    def now(self, options: Options) -> Array:
        return self.values[: options.position(self.slider) + 1]


@dataclass(frozen=True)
class BySliders:
    """`function(*given, *positions)`, worked out only as far as the sliders on stage need it.

    The browser gets the values along each slider while the others stay where they are: a hand
    moves one at a time, and letting go fetches the rest. They are cached, so `function` is pure.
    """

    sliders: Sequence[Number[Any]]
    function: Callable[..., Any]
    given: tuple[Hashable, ...]

    def now(self, options: Options) -> Any:
        return self.function(*self.given, *map(options.position, self.sliders))

    def along(self, slider: Number[Any], options: Options) -> Sequence[Any] | Array:
        places = tuple(None if s is slider else options.position(s) for s in self.sliders)
        return _table(self.function, places, len(options.stops(slider)), *self.given)


@cached
def _table(
    function: Callable[..., Any], places: tuple[int | None, ...], count: int, *given: Hashable
) -> Sequence[Any] | Array:
    table = [function(*given, *(n if at is None else at for at in places)) for n in range(count)]
    return np.array(table) if isinstance(table[0], np.ndarray) else table


@dataclass(frozen=True)
class Picture:
    """A data URI, which is sent only once however often it is shown."""

    uri: str


def at_rest(value: Any, options: Options) -> Any:
    """Return what is on screen while the sliders are where the options say."""
    match value:
        case Frames() | Upto() | BySliders():
            return at_rest(value.now(options), options)
        case dict():
            return {key: at_rest(item, options) for key, item in value.items()}
        case list():
            return [at_rest(item, options) for item in value]
    return value
