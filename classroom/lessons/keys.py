"""Take one value from a table of a lesson file, and say what is wrong with it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from engine.errors import InputError

Table = dict[str, Any]
MOST_SECTIONS = 100  # chapters in a lesson, and steps in a chapter
# What is left of \beta, \frac, \theta, \rho, \nabla and the like, once TOML has read an escape.
EATEN = re.compile(
    r"[\b\f]|\r(?=[a-zA-Z])|\t(?=heta|imes|ext|frac|ilde|riangle|(op|au|anh?|o)(?![a-z]))"
    r"|\n(?=abla|otin(?![a-z])|eq(?![a-z]))"
)
_EATEN_IN_MATHEMATICS = re.compile(r"\n(?=(u|e|eg|ot|i)(?![a-z]))")  # which in words are lines


@contextmanager
def inside(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as mistake:
        raise InputError(f"{place}: {str(mistake).removesuffix('.')}.") from None


def only(table: Table, *keys: str) -> None:
    if unknown := [key for key in table if key not in keys]:
        raise InputError(f"“{unknown[0][:40]}” is not one of {', '.join(keys)}")


def typed(table: Table, key: str, empty: Any, kind: str) -> Any:
    value = table.get(key, empty)
    if type(value) is not type(empty):
        raise InputError(f"{key} must be {kind}")
    return value


def names(table: Table, key: str) -> tuple[str, ...]:
    return tuple(map(str, typed(table, key, [], 'a list, such as ["a", "b"]')))


def line(table: Table, key: str, *, needed: bool = False) -> str:
    return " ".join(_written(table, key, needed).split())


def text(table: Table, key: str, *, needed: bool = False) -> str:
    written = _written(table, key, needed)
    inline = [] if key == "formula" else re.findall(r"(?<!\$)\$[^$ ](?:[^$]*\S)?\$(?!\$)", written)
    one_line = [written] if key == "formula" and not written.endswith("\n") else []
    if EATEN.search(written) or any(map(_EATEN_IN_MATHEMATICS.search, inline + one_line)):
        raise InputError(
            f"the double quotes around {key} have eaten a backslash. Put LaTeX in single quotes"
        )
    return written.strip()


def _written(table: Table, key: str, needed: bool) -> str:
    written: str = typed(table, key, "", "text in quotation marks")
    if needed and not written.strip():
        raise InputError(
            f"{key} is missing{': write what the class reads' if key == 'say' else ''}"
        )
    return written


def sections(table: Table, key: str) -> list[Table]:
    header = "chapter.step" if key == "step" else key
    kind = f"1 to {MOST_SECTIONS} sections headed [[{header}]]"
    found: list[Any] = typed(table, key, [], kind)
    if not 1 <= len(found) <= MOST_SECTIONS or not all(isinstance(item, dict) for item in found):
        raise InputError(f"it needs {kind}")
    return found
