"""Each visitor's record, found by a token that their browser's tab made up and keeps."""

import gc
import os
import re
import time
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field
from secrets import token_hex
from threading import Lock
from typing import Any

from engine.errors import InputError

from .cache import forget_orphans
from .events import Outcome
from .memory import give_back
from .things import Thing, Things
from .weighing import weight

HOURS = 3  # that a record outlasts its visitor's last connection
MEGABYTES = int(os.environ.get("CHALKBOARD_MEGABYTES", "1000"))  # for all records together
_EMPTY = 10_000  # bytes, so that the number of records is bounded too
_FOR_UPLOADS = 0.9  # of the room. The rest lets drawings grow, and visitors come, at nobody's cost
NO_ROOM = (
    "The server is too full of other visitors’ data to keep this. Try a smaller file, or later."
)

Errand = Callable[[Any, Things], Any]  # from options to options


@dataclass(eq=False)
class Visitor:
    things: Things = field(default_factory=Things)
    edition: str = field(default_factory=lambda: token_hex(8))  # another means things were lost
    active: float = field(default_factory=time.monotonic)  # when they last acted, came or left
    weighed: tuple[float, int] = (0, _EMPTY)  # `active` at the time, and the bytes
    listeners: list[Callable[[], None]] = field(default_factory=list)  # one for each connection
    errands: dict[str, Errand] = field(default_factory=dict)  # by page, for its next message
    answered: tuple[object, Outcome, dict[str, str]] | None = None  # the last that took effect
    acting: Lock = field(default_factory=Lock)

    @property
    def has_expired(self) -> bool:
        return not self.listeners and time.monotonic() - self.active > 3600 * HOURS

    def weight(self) -> int:
        if self.weighed[0] != self.active:
            self.weighed = (self.active, _EMPTY + weight(self.things))
        return self.weighed[1]

    def touch(self) -> None:
        self.active = time.monotonic()

    def connect(self, listener: Callable[[], None]) -> None:
        self.listeners.append(listener)
        self._attended()

    def disconnect(self, listener: Callable[[], None]) -> None:
        self.listeners.remove(listener)
        self._attended()

    def changed(self, *, by: Callable[[], None] | None = None) -> None:
        """Have every stage of theirs drawn again, but for the one that made the change."""
        self.touch()
        for listener in [*self.listeners]:
            if listener != by:
                listener()

    def forget(self) -> None:
        for thing in self.things:
            thing.attended(False)
        self.things, self.edition, self.weighed = Things(), token_hex(8), (0, _EMPTY)
        self.errands, self.answered = {}, None
        for listener in [*self.listeners]:
            listener()

    def _attended(self) -> None:
        self.touch()
        for thing in self.things:
            thing.attended(bool(self.listeners))


class Visitors:
    def __init__(self, megabytes: float = MEGABYTES) -> None:
        self._records: dict[str, Visitor] = {}
        self._room = megabytes * 2**20
        self._tidying = Lock()
        self._thorough = False

    def find(self, token: object) -> Visitor | None:
        """Return the token's record, which is empty at first. None if it is no token."""
        if not (isinstance(token, str) and re.fullmatch("[0-9a-f]{32}", token)):
            return None
        return self._records.get(token) or self._records.setdefault(token, Visitor())

    def greet(self, hello: object) -> Visitor | None:
        """A tab gives its token. A duplicated tab gives its original's too, and gets a copy."""
        match hello:
            case [token, str(original)]:
                visitor, source = self.find(token), self._records.get(original)
                if visitor and source and visitor.edition != source.edition:
                    visitor.things = Things(*map(copy, source.things))
                    visitor.edition = source.edition
                return visitor
        return self.find(hello)

    def keep(self, visitor: Visitor, upload: Thing) -> None:
        """Put it among their things, unless somebody who is present would have to make room."""
        with self._tidying:
            others = [v for v in self._records.copy().values() if v.listeners and v is not visitor]
            room = _FOR_UPLOADS * self._room - sum(other.weight() for other in others)
            needed = _EMPTY + weight(Things(*visitor.things, upload))
            if needed > max(room, visitor.weight()):
                raise InputError(NO_ROOM)
            visitor.things.put(upload)
            visitor.changed()
        self.tidy()

    def tidy_thoroughly_soon(self) -> None:
        """Something private has been let go of, and may be caught in a cycle of references."""
        self._thorough = True

    def tidy(self) -> None:
        """Drop those who left long ago, and then make room."""
        with self._tidying:
            thoroughly, self._thorough = self._thorough, False
            records = self._records.copy()
            expired = {token for token, visitor in records.items() if visitor.has_expired}
            staying = {token: records[token] for token in records.keys() - expired}
            for token in [*expired, *self._without_room(staying)]:
                thoroughly |= any(thing.in_words() for thing in records[token].things)
                records[token].forget()
                if not records[token].listeners:
                    del self._records[token]
        if thoroughly:
            gc.collect()  # a quiet server might not, for days
        forget_orphans()
        give_back()

    def _without_room(self, records: dict[str, Visitor]) -> Iterator[str]:
        """Give room to those present, then to those who have left, each from the latest to the
        longest idle. The first always keeps theirs, and a drawing need not go because a table did.
        """
        order = sorted(records, key=lambda t: (not records[t].listeners, -records[t].active))
        room = self._room - sum(records[token].weight() for token in order[:1])
        for token in order[1:]:
            if (needed := records[token].weight()) > room:
                yield token
            else:
                room -= needed


VISITORS = Visitors()
