"""The kinds of setting. Whatever arrives, from a link or the live view, is text, checked here."""

from bisect import insort
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from math import isfinite
from typing import Any, Generic, TypeVar, cast

from engine.errors import InputError

from . import link

T = TypeVar("T")
N = TypeVar("N", int, float, int | None, float | None)


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    name: str  # in links
    label: str
    default: T
    help: str
    _: KW_ONLY
    lasting: bool = False  # Reset and the presets leave it as it is
    personal: bool = False  # Share leaves it out of the link

    @property
    def value(self) -> T:
        """This visitor's value."""
        return cast(T, link.values().get(self.name, self.default))

    def set(self, value: T) -> None:
        link.values()[self.name] = value

    def parse(self, text: str) -> T:
        """Return the value, or raise InputError saying what is allowed."""
        raise NotImplementedError

    def write(self, value: T) -> str:
        return str(value)

    @property
    def allowed(self) -> str:
        """What `parse` accepts, in words."""
        raise NotImplementedError

    def refusal(self) -> InputError:
        return InputError(f"{self.name} must be {self.allowed}")

    def accept(self, text: str) -> None:
        """Take a value from outside. A bad one falls back to the default."""
        try:
            self.set(self.parse(text))
        except InputError:
            self.set(self.default)


@dataclass(frozen=True, eq=False)
class Number(Setting[N]):
    """A slider rests on `stops`, and a link may give any value between the first and the last.

    Where None is the default, it means "off" and is a stop too, the lowest.
    """

    stops: Sequence[float]
    _: KW_ONLY
    show: Callable[[N], str] = "{:g}".format

    @property
    def whole(self) -> bool:
        return isinstance(self.stops[0], int)

    @property
    def allowed(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        return f"{kind} from {self.stops[0]:g} to {self.stops[-1]:g}"

    def parse(self, text: str) -> N:
        number = _number(text, self)
        if not self.stops[0] <= number <= self.stops[-1] or (self.whole and number % 1):
            raise self.refusal()
        return cast(N, int(number) if self.whole else number)

    def write(self, value: N) -> str:
        return "" if value is None else f"{value:.10g}"

    def positions(self) -> list[N]:
        """The slider's stops, with one more if this visitor's value lies between two."""
        between: Any = self.value
        stops: list[Any] = [*self.stops]
        if between is not None and between not in self.stops:
            insort(stops, between)
        if self.default is None:
            stops.insert(0, None)
        return stops

    @property
    def position(self) -> int:
        return self.positions().index(self.value)


@dataclass(frozen=True, eq=False)
class Choice(Setting[str]):
    options: Mapping[str, str]  # from the word in links to the words on screen

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.options)

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise self.refusal()
        return text


@dataclass(frozen=True, eq=False)
class Choices(Setting[tuple[str, ...]]):
    options: Mapping[str, str]

    @property
    def allowed(self) -> str:
        return "any of " + ", ".join(self.options) + ", with commas between"

    def parse(self, text: str) -> tuple[str, ...]:
        chosen = set(text.split(",")) - {""}
        if not chosen <= set(self.options):
            raise self.refusal()
        return tuple(option for option in self.options if option in chosen)

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


@dataclass(frozen=True, eq=False)
class Flag(Setting[bool]):
    @property
    def allowed(self) -> str:
        return "true or false"

    def parse(self, text: str) -> bool:
        if text.lower() not in ("true", "false", "1", "0"):
            raise self.refusal()
        return text.lower() in ("true", "1")

    def write(self, value: bool) -> str:
        return str(value).lower()


@dataclass(frozen=True, eq=False)
class Words(Setting[str]):
    longest: int

    @property
    def allowed(self) -> str:
        return f"at most {self.longest} characters"

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise self.refusal()
        return text


Rows = tuple[tuple[float, ...], ...]


@dataclass(frozen=True, eq=False)
class Places(Setting[Rows]):
    """Points placed by hand, written 0.1,2_0.5,3. No points means the page chooses them."""

    _: KW_ONLY
    bounds: Sequence[tuple[float, float]]  # for each coordinate
    most: int

    @property
    def allowed(self) -> str:
        point = ",".join(f"[{low:g}…{high:g}]" for low, high in self.bounds)
        return point if self.most == 1 else f"up to {self.most} points {point}, with _ between"

    def parse(self, text: str) -> Rows:
        points = text.split("_") if text else []
        if len(points) > self.most:
            raise self.refusal()
        rows = tuple(tuple(_number(part, self) for part in point.split(",")) for point in points)
        if any(len(row) != len(self.bounds) or row != self._inside(row) for row in rows):
            raise self.refusal()
        return rows

    def write(self, value: Rows) -> str:
        return "_".join(",".join(f"{number:.10g}" for number in row) for row in value)

    def place(self, rows: Sequence[Sequence[float]]) -> None:
        """Set the points, rounded so that the link is short and gives exactly what is shown."""
        rounded = ([round(float(number), 3) for number in row] for row in rows[: self.most])
        self.set(tuple(self._inside(row) for row in rounded))

    def _inside(self, row: Sequence[float]) -> tuple[float, ...]:
        pairs = zip(row, self.bounds, strict=True)
        return tuple(min(max(number, low), high) for number, (low, high) in pairs)


def evenly(low: float, high: float, step: float) -> list[float]:
    return [float(round(low + i * step, 10)) for i in range(round((high - low) / step) + 1)]


def by_decades(low: float, high: float, digits: Sequence[float] = (1, 2, 5)) -> list[float]:
    """Return round numbers from `low` to `high`, evenly spread on a logarithmic scale."""
    numbers = (float(f"{digit}e{power}") for power in range(-12, 7) for digit in digits)
    return [number for number in numbers if low <= number <= high]


def _number(text: str, setting: Setting[T]) -> float:
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        raise setting.refusal() from None
    if not isfinite(number):
        raise setting.refusal()
    return number
