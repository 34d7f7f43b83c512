"""Values that follow a slider without asking Python, and how values travel to the browser."""

import json
from base64 import b64encode
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

import numpy as np

from engine.arrays import Array

from ..settings.kinds import Number


@dataclass(frozen=True)
class Frames:
    """One value for each stop of a slider. It may stand anywhere in a figure, or as a text.

    With several sliders, give the values along each while the others stay where they are: a hand
    moves one at a time, and letting go fetches the rest. Past a table's end, its last value holds.
    """

    along: Mapping[Number[Any], Sequence[Any] | Array]

    def map(self, function: Callable[[Any], Any]) -> "Frames":
        return Frames({slider: [*map(function, table)] for slider, table in self.along.items()})


@dataclass(frozen=True)
class Upto:
    """The start of an array, as far as the slider's position."""

    slider: Number[Any]
    values: Array


@dataclass(frozen=True)
class Picture:
    """A data URI that need not be sent again during a drag."""

    uri: str


def at_rest(value: Any) -> Any:
    """Return what is on screen where Python last saw the sliders. A player that never paused is
    taken to be at its end."""

    def position(slider: Number[Any], length: int) -> int:
        playing = isinstance(slider.stops, range) and slider.default is None
        place = (length if slider.value is None else slider.value) if playing else slider.position
        return int(min(place, length - 1))

    match value:
        case Frames(along):
            slider, table = next(iter(along.items()))
            return at_rest(table[position(slider, len(table))])
        case Upto(slider, values):
            return values[: position(slider, len(values)) + 1]
        case dict():
            return {key: at_rest(item) for key, item in value.items()}
        case list():
            return [at_rest(item) for item in value]
    return value


def encode(view: object, known: Collection[str]) -> bytes:
    """Return JSON with each array and picture once, leaving out those the browser already holds."""
    blobs: dict[str, object] = {}

    def blob(content: bytes, describe: Callable[[], object]) -> dict[str, str]:
        name = blake2b(content, digest_size=6).hexdigest()
        if name not in blobs:
            blobs[name] = None if name in known else describe()
        return {"$blob": name}

    def plain(value: object) -> object:
        match value:
            case np.ndarray():
                array = _compact(value)
                about = {"bytes": array.itemsize, "shape": array.shape}
                content = array.tobytes()
                return blob(
                    content + repr(about).encode(),
                    lambda: about | {"data": b64encode(content).decode()},
                )
            case Picture(uri):
                return blob(uri.encode(), lambda: uri)
            case Frames(along):
                return {"$frames": {slider.name: table for slider, table in along.items()}}
            case Upto(slider, values):
                return {"$upto": slider.name, "values": values}
            case np.generic():
                return value.item()
        raise TypeError(f"The live view cannot show a {type(value).__name__}.")

    body = json.dumps(view, default=plain, allow_nan=False, ensure_ascii=False)
    return f'{{"view":{body},"blobs":{json.dumps(blobs)}}}'.encode(errors="replace")


def _compact(array: Array) -> Array:
    """Use single precision, unless the differences between the values would not survive it."""
    finite = array[np.isfinite(array)].astype(float)
    size = float(abs(finite).max(initial=0))
    smallest = float(abs(finite[finite != 0]).min(initial=1))
    single = size == 0 or (
        smallest > 1e-37 and 1e-30 < size < 1e30 and np.ptp(finite) > 1e-3 * size
    )
    return np.ascontiguousarray(array, "<f4" if single else "<f8")
