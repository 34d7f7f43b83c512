"""Which columns to start from. Identifiers, names, and constant or mostly empty columns wait."""

import re
from dataclasses import dataclass

import pandas as pd

from ..errors import InputError
from .encode import MAX_FEATURES, is_category
from .reader import Table

MAX_CLASSES = 5
_MOST_CATEGORIES = 12
_SAMPLE = 5000
_CODE = (
    r"(?i:(?:^|[\W_])(?:u?u?id|zip|zipcode|postcode|code|phone|ticket|serial)$|^id[\W_])"
    r"|[a-z]I[Dd]$"
)
_COUNTER = r"(?i)(?:^|[\W_])(?:index|no|nr|number|row|key|obs|rownames)\.?$|^column 1$|^unnamed"


@dataclass(frozen=True)
class Roles:
    inputs: list[str]
    target: str


def plottable(table: Table) -> list[str]:
    """Return the columns that hold numbers or dates."""
    return [name for name in table.kinds if not is_category(table.frame[name])]


def targets(table: Table) -> list[str]:
    return [name for name in plottable(table) if table.kinds[name] != "date"]


def for_regression(table: Table, *, one_input: bool) -> Roles:
    """The last measurement is the target, and the others are inputs."""
    inputs = [name for name in table.kinds if not _doubt(table, name)]
    if one_input:
        inputs = [name for name in inputs if name in plottable(table)]
    spare = plottable(table) if one_input else [*table.kinds]
    for name in sorted(spare, key=lambda name: _doubt(table, name)):
        if len(inputs) < 2 or not set(inputs) & set(targets(table)):
            inputs = [n for n in table.kinds if n in inputs or n == name]
    possible = [name for name in inputs if name in targets(table)]
    if len(inputs) < 2 or not possible:
        raise InputError(_TOO_FEW)
    inputs.remove(possible[-1])
    return Roles(inputs[: 1 if one_input else MAX_FEATURES], possible[-1])


def for_classification(table: Table) -> Roles:
    """The class is the last column of a few words, or else of a few numbers."""

    def unfit(name: str) -> tuple[bool, bool, bool, int]:
        count = _sample(table, name).nunique()
        few = 2 <= count <= MAX_CLASSES
        return (
            not few,
            _doubt(table, name) > 0,
            name in plottable(table),
            0 if few else abs(count - 3),
        )

    target = min(reversed(table.frame.columns), key=unfit)
    axes = sorted((n for n in plottable(table) if n != target), key=lambda n: _doubt(table, n))
    if len(axes) < 2:
        raise InputError(_TOO_FEW)
    return Roles(axes[:2], target)


_TOO_FEW = (
    "Too few columns hold numbers. Open the table above to see how it was read, or change it."
)


def _sample(table: Table, name: str) -> pd.Series:
    return table.frame[name].iloc[:: len(table.frame) // _SAMPLE + 1]


def _doubt(table: Table, name: str) -> int:
    """0 for a column that looks like a measurement, and more the less it does."""
    column = _sample(table, name)
    values = column.dropna()
    if table.kinds[name] == "identifier" or values.empty:
        return 4
    if table.kinds[name] == "category" and values.nunique() > min(
        _MOST_CATEGORIES, 0.7 * len(values)
    ):
        return 4
    if table.kinds[name] == "number" and (values % 1 == 0).all() and table.header:
        counts = values.is_unique and values.is_monotonic_increasing
        if re.search(_CODE, name) or (counts and re.search(_COUNTER, name)):
            return 3
    if values.nunique() == 1:
        return 2
    return int(len(values) < len(column) / 2)
