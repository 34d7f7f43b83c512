"""The one cache. All visitors share it, and it computes a key once however many ask."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Condition
from typing import Any, ParamSpec, TypeVar, cast
from weakref import ref

import cachetools

from .weighing import weight

P = ParamSpec("P")
T = TypeVar("T")

MEGABYTES = 400
_LATER = 100_000  # bytes allowed for what a result works out after it has been stored

_results: cachetools.LRUCache[tuple[Hashable, ...], Any] = cachetools.LRUCache(
    MEGABYTES * 2**20, getsizeof=lambda result: weight(result) + _LATER
)
_changing = Condition()


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Remember what a pure function returns. Its arguments must be hashable and positional.

    An argument that is equal only to itself, such as a visitor's table, is not kept alive by this.
    """
    remembering = cachetools.cached(_results, key=partial(_key, function), condition=_changing)
    return cast(Callable[P, T], remembering(function))


def forget_orphans() -> None:
    """Drop the results whose arguments have gone, and then those that depended on these."""
    with _changing:
        while orphans := [key for key in _results if any(map(_is_gone, key))]:
            for key in orphans:
                del _results[key]


def _key(*arguments: Hashable) -> tuple[Hashable, ...]:
    return tuple([ref(item) if _is_itself(type(item)) else item for item in arguments])


def _is_itself(kind: type) -> bool:
    return kind.__eq__ is object.__eq__ and kind.__weakrefoffset__ != 0  # type: ignore[comparison-overlap]


def _is_gone(argument: Hashable) -> bool:
    return isinstance(argument, ref) and argument() is None
