"""The kinds of setting. Whatever arrives, from a link or a browser, is text, checked here."""

from bisect import insort
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from math import isfinite
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast, overload

from engine.arrays import Array
from engine.errors import InputError

if TYPE_CHECKING:
    from .options import Options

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

    @overload
    def __get__(self, options: "Options", owner: type) -> T: ...
    @overload
    def __get__(self, options: object, owner: type) -> Self: ...
    def __get__(self, options: Any, owner: type) -> Any:
        """`CurveOptions.degree` is the setting, and `options.degree` is its value."""
        return self if options is None else options.values.get(self.name, self.default)

    if not TYPE_CHECKING:  # which would take every field that holds a setting for a descriptor

        def __set__(self, options: object, value: object) -> None:
            raise AttributeError("Options are frozen. `but` returns a changed copy.")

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

    def read(self, text: str) -> T:
        """Take a value from outside. A bad one falls back to the default."""
        try:
            return self.parse(text)
        except InputError:
            return self.default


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

    def stops_with(self, value: N) -> tuple[N, ...]:
        """The slider's stops, with one more if `value` lies between two."""
        if value in self._usual_stops:
            return self._usual_stops
        stops: list[Any] = [*self.stops]
        insort(stops, value)
        return (*self._usual_stops[: self.default is None], *stops)

    def position(self, value: N) -> int:
        return self.stops_with(value).index(value)

    @cached_property
    def _usual_stops(self) -> tuple[Any, ...]:
        return (*[None] * (self.default is None), *self.stops)


class Playhead(Number[int | None]):
    """Where a player is paused. While that is None it plays, and comes to rest at its end."""

    def position(self, value: int | None) -> int:
        return int(self.stops[-1]) if value is None else value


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

    def placed(self, rows: Sequence[Sequence[float] | Array]) -> Rows:
        """Return the points rounded, so that the link is short and gives exactly what is shown."""
        rounded = ([round(float(number), 3) for number in row] for row in rows[: self.most])
        return tuple(self._inside(row) for row in rounded)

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
