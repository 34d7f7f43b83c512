"""Files are read one at a time, because reading one takes many times its size in memory."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from engine.errors import InputError
from stage.memory import give_back

T = TypeVar("T")

_SMALL = 250_000  # bytes


class Queue:
    def __init__(self) -> None:
        self._reader = ThreadPoolExecutor(1, "upload")
        self._unfinished: list[Future[Any]] = []

    def join(self, read: Callable[[], T]) -> Future[T | InputError]:
        held = [read]  # the executor would keep a cancelled one, and its file, until its turn
        turn = self._reader.submit(lambda: _outcome(held.pop()))
        turn.add_done_callback(lambda _: held.clear())
        self._unfinished.append(turn)
        turn.add_done_callback(self._unfinished.remove)
        turn.add_done_callback(lambda _: give_back())
        return turn

    def ahead_of(self, turn: Future[Any]) -> int:
        turns = [*self._unfinished]
        return turns.index(turn) if turn in turns else 0


def _outcome(read: Callable[[], T]) -> T | InputError:
    try:
        return read()
    except InputError as refusal:
        return InputError(str(refusal))  # without its traceback, which would keep the file


_PICTURES, _SMALL_FILES, _LARGE_FILES = Queue(), Queue(), Queue()


def for_pictures(size: int) -> Queue:
    """A picture's size says little of how many pixels it has."""
    return _PICTURES


def by_size(size: int) -> Queue:
    """A class's small tables do not wait for somebody's large one."""
    return _SMALL_FILES if size < _SMALL else _LARGE_FILES
