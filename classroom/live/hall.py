"""All the classes of one process: starting them, finding them, and hearing from other processes."""

import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from threading import RLock, Thread
from typing import TYPE_CHECKING, Any

from engine.errors import InputError
from stage.news import News
from stage.things import Browser

from ..lessons.format import read_lesson
from ..lessons.places import Place
from . import location
from .codes import CODE_LENGTH, Queue, spelt
from .progress import Progress
from .rooms import Room

if TYPE_CHECKING:
    from .store import Store

DAYS = 30  # that a class lasts
MOST_CLASSES, MOST_EACH = 1000, 30  # in the store, and for one browser
POLL_SECONDS, RETRY_SECONDS = 0.1, 2
IDLE_SECONDS = 120  # that a class stays in memory with nobody watching


class Hall:
    def __init__(self, address: Callable[[], str] | None = None) -> None:
        """With no `address`, classes are where `location` says."""
        self._address = address
        self._store: Store | None = None
        self._rooms: dict[str, Room] = {}
        self._used: dict[str, float] = {}
        self._queue, self._lock = Queue(), RLock()
        self._polling = self._retrying = False
        self._retry = News()

    def start(self, place: Place, browser: Browser) -> Room:
        place.lesson.check()
        store = self.store()
        store.delete()
        taken = {row.code for row in store.listed()}
        if len(taken) >= MOST_CLASSES:
            raise InputError(f"This server holds {MOST_CLASSES:,} classes, and no more.")
        if len(store.listed(browser.name)) >= MOST_EACH:
            raise InputError(f"You have {MOST_EACH} classes. End one, to start another.")
        while (code := spelt(secrets.token_bytes(16), CODE_LENGTH)) in taken:
            pass
        room = Room(
            store, code, place.name, place.lesson, secrets.token_hex(32), time.time() + DAYS * 86400
        )
        first = Progress(place.lesson.step_of(place.number), passes=(room.pass_of(browser),))
        store.add(
            code=code,
            progress=first.written(),
            expires=room.expires,
            secret=room.secret,
            owner=browser.name,
            name=place.name,
            lesson=place.lesson.source,
        )
        return self._kept(room)

    def find(self, code: str, browser: Browser, ticket: str = "") -> Room:
        """Those who have been in the class, or have scanned its QR code, skip the queue."""
        room = self._room(code)
        if not (room and (browser.name in room.seats or _is_expected(room, browser, ticket))):
            self._queue.wait(browser.address, wrong=room is None)
        if room is None:
            raise InputError(
                f"There is no class {code}. Check the letters: or it may have ended, or be more "
                f"than {DAYS} days old."
            )
        if room.ended:
            raise InputError("This class has ended, and its answers have been deleted.")
        return room

    def news_after(self, refusal: InputError) -> News | None:
        """Return what has a screen try again, if that may help."""
        if not isinstance(refusal, location.OutageError):
            return None
        with self._lock:
            if not self._retrying:
                self._retrying = True
                Thread(target=self._try_again, daemon=True).start()
        return self._retry

    def started_by(self, browser: Browser) -> list[tuple[str, str]]:
        """Return each class's code and a few words on it, the latest first."""
        with suppress(InputError):  # a lesson needs no database
            if self.has_a_store():
                return [(row.code, _about(row)) for row in self.store().listed(browser.name)]
        return []

    def delete_expired(self) -> None:
        with suppress(InputError):  # it has been logged, and will be tried again
            if self.has_a_store():
                self.store().delete()
                self.store().delete_drafts()

    def poll(self) -> None:
        """Follow what other processes have written, and let go of what nobody is watching."""
        now = time.monotonic()
        with self._lock:
            for code, room in [*self._rooms.items()]:
                if room.is_watched:
                    self._used[code] = now
                elif now - self._used[code] > IDLE_SECONDS:
                    del self._rooms[code], self._used[code]
            rooms = [room for room in self._rooms.values() if not room.ended]
        versions = self.store().versions([room.code for room in rooms]) if rooms else {}
        for room in rooms:
            if room.code in versions:
                room.follow(versions[room.code])
            else:
                room.forget()

    def _room(self, code: str) -> Room | None:
        with self._lock:
            if code in self._rooms:
                self._used[code] = time.monotonic()
                return self._rooms[code]
            if not (self.has_a_store() and (row := self.store().find(code))):
                return None
            lesson = read_lesson(row.lesson)
            return self._kept(Room(self.store(), code, row.name, lesson, row.secret, row.expires))

    def _kept(self, room: Room) -> Room:
        room.follow(1)
        with self._lock:
            self._rooms[room.code], self._used[room.code] = room, time.monotonic()
            if not self._polling:
                self._polling = True
                Thread(target=self._keep_polling, daemon=True).start()
        return room

    def _keep_polling(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            with self._lock:
                if not self._rooms:
                    self._polling = False
                    return
            try:
                self.poll()
            except InputError:  # the database is away, as the log says
                time.sleep(RETRY_SECONDS)
            except Exception:  # were this thread to end, no class here would follow another process
                logging.getLogger(__name__).exception("A class could not be followed")
                time.sleep(RETRY_SECONDS)

    def _try_again(self) -> None:
        time.sleep(RETRY_SECONDS)
        self._retrying = False
        self._retry.tell()

    def has_a_store(self) -> bool:
        return bool(self._address or self._store or location.may_exist())

    def store(self) -> "Store":
        from .store import Store  # slow to import, and many servers never hold a class

        with self._lock:
            try:
                self._store = self._store or Store((self._address or location.address)())
            except OSError as error:
                raise InputError(f"Classes cannot be stored: {error.strerror}.") from None
            return self._store


def _about(row: Any) -> str:
    started = time.strftime("%d %b, %H:%M", time.localtime(row.expires - DAYS * 86400))
    return f"{row.code} · {row.name} · {started}"


def _is_expected(room: Room, browser: Browser, ticket: str) -> bool:
    return room.is_taught_by(browser) or secrets.compare_digest(
        ticket.encode(errors="replace"), room.ticket.encode()
    )


HALL = Hall()
