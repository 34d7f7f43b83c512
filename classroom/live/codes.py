"""The letters that people type, and the wait that makes guessing them slow."""

import re
import time
from threading import Lock

import cachetools

from engine.errors import InputError

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # with no vowels, a code spells no word
CODE_LENGTH, PASS_LENGTH = 5, 8
# For each network address: wrong codes that cost nothing, the seconds that each later one adds to
# its queue, and the longest that anyone is kept waiting.
FREE_GUESSES, GAP, LONGEST_WAIT = 100, 0.2, 10


def spelt(randomness: bytes, length: int) -> str:
    number = int.from_bytes(randomness)
    return "".join(LETTERS[number // len(LETTERS) ** n % len(LETTERS)] for n in range(length))


def tidied(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed[:40]).upper()


class Queue:
    """Right codes wait as wrong ones do, or the wait would tell which is which. But only wrong
    ones make the queue longer, so a hall behind one address does not hold itself up.
    """

    def __init__(self) -> None:
        self._turns: cachetools.LRUCache[str, float] = cachetools.LRUCache(10_000)
        self._lock = Lock()

    def wait(self, address: str, *, wrong: bool) -> None:
        with self._lock:
            now = time.monotonic()
            turn = max(self._turns.get(address, -float("inf")), now - FREE_GUESSES * GAP)
            if turn - now > LONGEST_WAIT:
                raise InputError(
                    "Too many wrong codes have come from this network. Scan the QR code, or try "
                    "again in a moment."
                )
            self._turns[address] = turn + (GAP if wrong else 0)
        time.sleep(max(0, turn - now))
