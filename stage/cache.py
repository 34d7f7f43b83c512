"""The one cache. All visitors share it, and it computes a key once however many ask."""

from collections.abc import Callable, Hashable
from functools import cache, partial
from typing import Any, ParamSpec, TypeVar, cast
from weakref import ref

import cachetools

from .turns import Awaited
from .weighing import weight

P = ParamSpec("P")
T = TypeVar("T")

MEGABYTES = 400


def _size(result: object) -> int:
    """An object gets room for what it works out later. The least size bounds the count, too."""
    return weight(result) + (150_000 if hasattr(result, "__dict__") else 15_000)


_results: cachetools.LRUCache[tuple[Hashable, ...], Any] = cachetools.LRUCache(
    MEGABYTES * 2**20, getsizeof=_size
)
_changing = Awaited()


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Remember what a pure function returns. Its arguments must be hashable and positional.

    An argument that is equal only to itself, such as a visitor's table, is not kept alive by this.
    """
    remembering = cachetools.cached(_results, key=partial(_key, function), condition=_changing)
    return cast(Callable[P, T], remembering(function))


def forget_everything() -> None:
    with _changing:
        _results.clear()


def forget_orphans() -> None:
    """Drop the results whose arguments have gone, and then those that depended on these."""
    while True:
        with _changing:
            keys = [*_results]
        if not (orphans := [key for key in keys if any(map(_is_gone, key))]):
            return
        with _changing:
            for key in orphans:
                _results.pop(key, None)


def _key(*arguments: Hashable) -> tuple[Hashable, ...]:
    return tuple([ref(item) if _is_itself(type(item)) else item for item in arguments])


@cache
def _is_itself(kind: type) -> bool:
    return kind.__eq__ is object.__eq__ and kind.__weakrefoffset__ != 0  # type: ignore[comparison-overlap]


def _is_gone(argument: Hashable) -> bool:
    return isinstance(argument, ref) and argument() is None
