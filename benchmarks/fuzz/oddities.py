"""Odd values, and ways to spoil good ones."""

from math import inf, nan
from typing import Any

from stage.settings import Choice, Choices, Flag, Number, Places, Setting

from .cases import Case

# Shown as HTML, in an element or in an attribute, it makes something that is named fuzz.
BAIT = "' fuzz=1 \" fuzz=1 ><fuzz>"
NUMBERS = [0, -0.0, 1, -1, 0.5, 1e-9, 1e-160, 5e-324, 1e9, -1e15, 1e155, 1e308, -1e308, 2**62]
NUMBERS += [10**400, nan, inf, -inf]
TEXTS = [
    *map(str, NUMBERS),
    *["", " ", ",", "_", "\0", "\n", "\ud83d", "😀", "\u202e", "ß", "İ", "²", "٣", "1_0", "−1"],
    *["%", "%ff", "%{x}", "{0}", "{", "$", "\\", "&amp;", "=1+1", "true", "x" * 3000, "9" * 5000],
    *[BAIT] * 6,
]
_SHAPES: list[Any] = [
    None,
    True,
    False,
    [],
    {},
    [[]],
    [None],
    [[1, 2], [3]],
    {"a": 1},
    [[[[1, 2]]]],
]
FORMULAS = ["x^2 + 3y^2", "log(xy)", "1/x", "sqrt(x) + y", "0", "e^(e^x)", "|x| + |y|", "1e300x"]


def anything(case: Case) -> Any:
    """Whatever JSON can hold, as Python reads it."""
    kinds: list[list[Any]] = [NUMBERS, TEXTS, _SHAPES]
    return case.choice(case.choice(kinds))


def spoilt(case: Case, value: Any) -> Any:
    """Return a copy of lists and tables, with one thing in it replaced or dropped."""
    if not (value and isinstance(value, dict | list)) or case.chance(0.1):
        return anything(case)
    copy = value.copy()
    key = case.choice([*copy] if isinstance(copy, dict) else range(len(copy)))
    if case.chance(0.15):
        del copy[key]
    else:
        copy[key] = spoilt(case, copy[key])
    return copy


def mutated(case: Case, data: bytes, pieces: list[str], most: int = 4) -> bytes:
    for _ in range(case.randint(1, most)):
        at, piece = case.randrange(len(data) + 1), case.choice(pieces).encode(errors="replace")
        new = case.choice([*[piece] * 6, piece * 40, b"", case.randbytes(1), data[:at][-20:]])
        data = data[:at] + new + data[at + case.choice([0, 0, 1, 5]) :]
    return data


def value_of(case: Case, setting: Setting[Any], odd: float = 0.1) -> str:
    """Mostly one that is allowed, and often at the very edge, as those get deepest."""
    if case.chance(odd):
        return case.choice(TEXTS)
    match setting:
        case Number():
            low, high = setting.stops[0], setting.stops[-1]
            between = case.randint(int(low), int(high)) if setting.whole else _in(case, low, high)
            return str(case.choice([low, high, between, case.choice(setting.stops)]))
        case Choice():
            return case.choice([*setting.options])
        case Choices():
            return ",".join(case.some([*setting.options], 10))
        case Flag():
            return case.choice(["true", "false"])
        case Places():
            count = min(setting.most, case.choice([1, 1, 2, 3, 10, setting.most]))
            kinds = [
                ",".join(str(_in(case, *bounds)) for bounds in setting.bounds)
                for _ in range(case.choice([1, 2, count, count]))
            ]
            return "_".join(kinds[n % len(kinds)] for n in range(count))
    return case.choice(FORMULAS if setting.name == "f" else TEXTS)


def _in(case: Case, low: float, high: float) -> float:
    number = case.choice([low, high, 0, 1e-300, 1, case.random(), *[case.uniform(low, high)] * 3])
    return min(max(number, low), high)


def trail(case: Case) -> list[list[float]]:
    """A tap, a stroke or a scribble, in the units of one picture or another."""
    scale, count = case.choice([1, 1, 1, 3, 28, 300, 300]), case.choice([1, 2, 5, 30, 30, 700])
    x, y = ([case.uniform(-0.2, 1.1) * scale for _ in range(count)] for _ in "xy")
    if case.chance(0.3):
        x = [scale * n / max(1, count - 1) for n in range(count)]
    if case.chance(0.1):
        y = [y[0]] * count
    points = [[*point] for point in zip(x, y, strict=True)]
    if case.chance(0.15):
        case.choice(points)[case.randrange(2)] = case.choice(NUMBERS)
    return points
