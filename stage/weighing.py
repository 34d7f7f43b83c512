"""How much memory a value holds."""

from types import FunctionType, ModuleType
from typing import Any

import numpy as np

_OVERHEAD = 100  # bytes, for any object


def weight(value: object) -> int:
    """Return about how many bytes are reached from `value`, counting each object once."""
    total, seen = 0, set()
    waiting: list[Any] = [value]
    while waiting:
        item = waiting.pop()
        if id(item) in seen:
            continue
        seen.add(id(item))
        total += _OVERHEAD
        if isinstance(item, np.ndarray):
            total += item.nbytes
        elif isinstance(item, str | bytes):
            total += len(item)
        elif isinstance(item, list | tuple | set | frozenset):
            waiting += item
        elif isinstance(item, dict):
            waiting += item.values()
        elif hasattr(item, "memory_usage"):  # a DataFrame
            total += int(np.sum(item.memory_usage(deep=True)))
        elif hasattr(item, "__dict__") and not isinstance(item, type | FunctionType | ModuleType):
            waiting += vars(item).values()
    return total
