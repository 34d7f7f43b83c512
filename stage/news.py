"""Something that several visitors are watching, such as a class."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(eq=False)
class News:
    listeners: set[Callable[[], None]] = field(default_factory=set)

    def tell(self) -> None:
        """Have each of their stages drawn again."""
        for listener in [*self.listeners]:
            listener()
