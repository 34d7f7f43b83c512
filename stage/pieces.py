"""How a view travels: in pieces, each named by its content, so that none is sent twice."""

import json
from base64 import b64encode
from collections.abc import Callable, Collection, Sequence
from hashlib import sha256
from typing import Any

import numpy as np

from engine.arrays import Array

from .options import Options
from .values import BySliders, Frames, Picture, Upto

Reference = dict[str, str]
_SHORT = 2000  # numbers, below which an array is not worth making smaller


class Pieces:
    """The pieces of one slot. A piece comes after those that it refers to."""

    def __init__(
        self, options: Options, moving: Collection[str] = (), held: Collection[str] = ()
    ) -> None:
        self.options = options
        self.moving = moving  # the sliders that the browser should be able to follow alone
        self.held = held  # the pieces that it has already
        self.used: set[str] = set()
        self.fresh: dict[str, str] = {}  # as JSON, by name
        self.followed: set[str] = set()  # the sliders that some value has followed
        self._encode = json.JSONEncoder(
            default=self._plain,
            allow_nan=False,
            ensure_ascii=False,
            check_circular=False,
            separators=(",", ":"),
        ).encode

    def add(self, value: object) -> Reference:
        # A user's text may hold half a character.
        content = self._encode(value).encode(errors="replace")
        return self._named(content, content.decode)

    def resolved(self, value: Any, each: Callable[[Any], Any] | None = None) -> Any:
        """Return a value with a table for each moving slider that it follows, or as it is now."""

        def table(values: Sequence[Any] | Array) -> Reference:
            return self.add([*map(each, values)] if each else values)

        match value:
            case Frames(slider) if slider.name in self.moving:
                tables = {slider.name: table(value.table)}
            case BySliders(sliders) if moving := [s for s in sliders if s.name in self.moving]:
                tables = {s.name: table(value.along(s, self.options)) for s in moving}
            case Frames() | BySliders():
                return self.resolved(value.now(self.options), each)
            case _:
                return each(value) if each else value
        self.followed.update(tables)
        return {"$frames": tables}

    def _plain(self, value: object) -> object:
        match value:
            case np.ndarray():
                return self._array(value)
            case Frames() | BySliders():
                return self.resolved(value)
            case Upto(slider, values) if slider.name in self.moving:
                return {"$upto": slider.name, "values": values}
            case Upto():
                return value.now(self.options)
            case Picture(uri):
                return self._named(uri.encode(), lambda: f'{{"$picture":{json.dumps(uri)}}}')
            case np.generic():
                return value.item()
        raise TypeError(f"A stage cannot show a {type(value).__name__}.")

    def _array(self, array: Array) -> Reference:
        def describe() -> str:
            packed = array.astype("<f4" if _single_will_do(array) else "<f8")
            about = f'"bytes":{packed.itemsize},"shape":{list(array.shape)}'
            return f'{{"$array":"{b64encode(packed.tobytes()).decode()}",{about}}}'

        return self._named(f"{array.shape}{array.dtype.char}".encode() + array.tobytes(), describe)

    def _named(self, content: bytes, describe: Callable[[], str]) -> Reference:
        name = sha256(content).hexdigest()[:16]
        if name not in self.used:
            self.used.add(name)
            if name not in self.held:
                self.fresh[name] = describe()
        return {"$": name}


def with_pieces(message: dict[str, Any], pieces: dict[str, str]) -> str:
    """Return the message as JSON, with the pieces in order."""
    listed = ",".join(f'["{name}",{text}]' for name, text in pieces.items())
    rest = json.dumps(message, ensure_ascii=False).encode(errors="replace").decode()
    return f'{{"pieces":[{listed}],{rest[1:]}'


def _single_will_do(array: Array) -> bool:
    """Whether the differences between the values would survive single precision."""
    if array.size < _SHORT:
        return False
    finite = array[np.isfinite(array)].astype(float)
    size = float(abs(finite).max(initial=0))
    smallest = float(abs(finite[finite != 0]).min(initial=1))
    return size == 0 or bool(
        smallest > 1e-37 and 1e-30 < size < 1e30 and np.ptp(finite) > 1e-3 * size
    )
