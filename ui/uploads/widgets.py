"""Take a file from its widget, have it read, and tell the visitor while they wait.

A page is drawn whole, and only then waits. So it can be used, left or reloaded meanwhile.
"""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.errors import InputError
from stage.visitors import Visitor
from stage.words import count

from ..host import visitor
from .door import ARRIVALS, let_go, take_from_streamlit
from .queues import Queue

T = TypeVar("T")

BUSY = "The server has too many uploads to take yours just now. Choose the file again in a minute."
_UNNOTICED_SECONDS = 1  # a shorter wait is not worth a message


@dataclass(frozen=True)
class Intake(Generic[T]):
    """One kind of upload. A visitor's next one takes the place of one that is still waiting."""

    subject: str
    queue: Callable[[int], Queue]  # for a file of so many bytes
    refuse: Callable[[str], None]
    use: Callable[[T], None] = lambda result: None  # like `refuse`, in the page's own thread

    def on_change(self, key: str, read: Callable[[bytes, str], T]) -> Callable[[], None]:
        """Return the callback for a widget. `read` runs in another thread, with no Streamlit."""

        def take() -> None:
            file, context, record = st.session_state[key], get_script_run_ctx(), visitor()
            if file is None:  # its × was pressed
                self._withdraw(record)
            # A widget goes on reporting a file that has been taken.
            if not (file and context and (name := (context.session_id, file.file_id)) in ARRIVALS):
                return
            if not (ARRIVALS.claim(name) and isinstance(file, UploadedFile)):
                ARRIVALS.release(name)
                self.refuse(BUSY)
                return
            data, title = file.getvalue(), file.name
            file.truncate(0)
            take_from_streamlit(name)
            turn = self._join(record, len(data), lambda: read(data, title))
            turn.add_done_callback(lambda _: let_go(name))
            wait([turn], _UNNOTICED_SECONDS)

        return take

    def read(self, size: int, read: Callable[[], T]) -> None:
        """For bytes that are here already."""
        wait([self._join(visitor(), size, read)], _UNNOTICED_SECONDS)

    @property
    def is_waiting(self) -> bool:
        return self.subject in _readings(visitor())

    def place_for_news(self) -> None:
        """It is always there, so that the widgets around it keep their places."""
        place = st.empty()
        st.session_state["upload-news"][self.subject] = place

    def _withdraw(self, record: Visitor) -> None:
        if (earlier := _readings(record).get(self.subject)) and earlier.turn.cancel():
            _readings(record).pop(self.subject, None)

    def _join(self, record: Visitor, size: int, read: Callable[[], T]) -> Future[T | InputError]:
        self._withdraw(record)
        earlier, queue = _readings(record).get(self.subject), self.queue(size)
        # One that is being read cannot be stopped, and must not finish after this one.
        queue = earlier.queue if earlier and earlier.turn.running() else queue
        turn = queue.join(read)
        _readings(record)[self.subject] = _Reading(self, queue, turn)
        return turn


@dataclass(frozen=True)
class _Reading:
    intake: Intake[Any]
    queue: Queue
    turn: Future[Any]

    def in_words(self) -> str:
        if ahead := self.queue.ahead_of(self.turn):
            return f"Your file is waiting its turn, behind {count(ahead, 'other')}."
        return "Reading your file…"


_by_visitor: WeakKeyDictionary[Visitor, dict[str, _Reading]] = WeakKeyDictionary()


def _readings(record: Visitor) -> dict[str, _Reading]:
    return _by_visitor.setdefault(record, {})


def use_what_was_read() -> None:
    """A page begins with this."""
    st.session_state["upload-news"] = {}
    readings = _readings(visitor())
    for subject, reading in [*readings.items()]:
        if reading.turn.done() and readings.get(subject) is reading:
            del readings[subject]
            if isinstance(result := reading.turn.result(), InputError):
                reading.intake.refuse(str(result))
            else:
                reading.intake.use(result)


def wait_for_the_rest() -> None:
    """A page ends with this. Whatever the visitor does to a widget interrupts it."""
    if not (readings := {**_readings(visitor())}):
        return
    while not any(reading.turn.done() for reading in readings.values()):
        for subject, reading in readings.items():
            if place := st.session_state["upload-news"].get(subject):
                place.info(reading.in_words())
        wait([reading.turn for reading in readings.values()], 0.5, "FIRST_COMPLETED")
    st.rerun()
