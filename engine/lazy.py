"""`functools.cached_property`, as it is from Python 3.12 on.

In 3.11 all instances share one lock, so one visitor's slow fit would hold up everyone's.
"""

import functools
from contextlib import nullcontext
from typing import TypeVar

T = TypeVar("T")


class cached_property(functools.cached_property[T]):
    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        self.lock = nullcontext()
