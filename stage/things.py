"""A visitor's own things: what no link can carry, such as a drawing, a table or a training run."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar, cast

SHORTEST_KEY = 32


class Thing:
    """Made with no arguments, it is what a new visitor has."""

    def in_words(self) -> list[str]:
        """Return what its visitor would miss if it were lost, such as "your drawing"."""
        return []

    def attended(self, present: bool) -> None:
        """Hear that its visitor's last connection has closed, or that one has opened again."""


T = TypeVar("T", bound=Thing)


class Things:
    """One of each kind. Panels only read them. An action may put another in a thing's place."""

    def __init__(self, *things: Thing) -> None:
        self._kept = {type(thing): thing for thing in things}

    def __getitem__(self, kind: type[T]) -> T:
        return cast(T, self._kept.get(kind) or self._kept.setdefault(kind, kind()))

    def __iter__(self) -> Iterator[Thing]:
        return iter([*self._kept.values()])

    def put(self, thing: Thing) -> None:
        self._kept[type(thing)] = thing


@dataclass(frozen=True)
class Browser(Thing):
    """What outlasts a tab: a browser makes up a secret key, keeps it, and sends it each time."""

    name: str = ""  # a hash of that key, so what is stored under it gives nothing away
    base: str = "http://localhost/"  # the site's address, as the browser reached it
    address: str = ""  # its own on the network, which a whole hall may share
    outside: str = ""  # the server's on its network, if it listens there
    served: bool = True  # False on a published site, where Python runs in the browser itself


def name_for(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()[:32]


@dataclass(frozen=True)
class Occasion(Thing):
    """The message that is being answered. One that is sent again has the same id."""

    id: str = ""
