"""Answers take turns.

Python runs one thread at a time, and threads that compete spend more on handing over than on their
work. So the event loop stands still while a thread works out an answer, which usually takes under a
millisecond. If it takes longer, the loop goes on without it.
"""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from .pacing import PACING

T = TypeVar("T")
PATIENCE = 0.02  # seconds for which one answer may hold up the rest
SLOW_PATIENCE = 1.0  # the same, among those that are known to be slow

_threads = ThreadPoolExecutor(2000, "answers")  # they are made only as they are needed


@dataclass
class _Turn:
    over: threading.Event = field(default_factory=threading.Event)  # for the event loop
    over_among_the_slow: threading.Event | None = None


class _Current(threading.local):
    turn: _Turn | None = None


_current = _Current()
_slow_queue = threading.Lock()
_last_slow_turn: deque[threading.Event] = deque(maxlen=1)


async def in_turn(work: Callable[[], T]) -> T:
    arrived = time.monotonic()
    await asyncio.sleep(0)  # or a connection with many messages waiting would keep the loop
    PACING.note(arrived, time.monotonic())
    turn = _Turn()
    result = _threads.submit(_take, turn, work)
    result.add_done_callback(lambda _: turn.over.set())
    turn.over.wait(PATIENCE)
    return result.result() if result.done() else await asyncio.wrap_future(result)


def _take(turn: _Turn, work: Callable[[], T]) -> T:
    _current.turn = turn
    try:
        return work()
    finally:
        if turn.over_among_the_slow:
            turn.over_among_the_slow.set()


def step_aside() -> None:
    """Let the next answer begin, as this one is about to wait. Outside an answer, do nothing."""
    if _current.turn:
        _current.turn.over.set()


def expect_slow_work() -> None:
    """Step aside, and wait until the slow answers before this one have been worked out."""
    if not (turn := _current.turn) or turn.over_among_the_slow:
        return
    step_aside()
    with _slow_queue:
        for over in _last_slow_turn:
            over.wait(SLOW_PATIENCE)
        turn.over_among_the_slow = threading.Event()
        _last_slow_turn.append(turn.over_among_the_slow)


class Awaited(threading.Condition):
    """Whoever has to wait for it steps aside."""

    def wait(self, timeout: float | None = None) -> bool:
        step_aside()
        return super().wait(timeout)
