"""From chosen columns to inputs X and targets t, and from predictions back to a spreadsheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from ..arrays import Array, Mask
from ..errors import InputError
from .cells import MAX_CELLS
from .reader import Table

MAX_FEATURES = 200
LARGEST = 1e100  # so that squares of values still fit in a float


@dataclass(frozen=True, eq=False)
class Encoded:
    X: Array
    t: Array
    names: list[str]  # of the columns of X
    target: str
    usable: Mask  # which of the table's rows have every chosen value
    classes: list[str]  # what each t stands for, when it is a class


def is_category(column: pd.Series) -> bool:
    return not (is_numeric_dtype(column) or is_datetime64_any_dtype(column))


def encode(
    frame: pd.DataFrame, features: Sequence[str], target: str, *, classify: bool = False
) -> Encoded:
    """Dates become days since the first. A category becomes a 0/1 column for each value but its
    first, which the bias stands for."""
    if not features:
        raise InputError("Choose at least one column as an input.")
    if target in features:
        raise InputError(f"“{target}” is the target, so it cannot be an input too.")
    usable = frame[[*features, target]].notna().all(axis=1)
    rows = frame[usable]
    if rows.empty:
        raise InputError("No row has a value in every chosen column.")
    widths = {name: rows[name].nunique() - 1 if is_category(rows[name]) else 1 for name in features}
    if (width := sum(widths.values())) > MAX_FEATURES or width * len(rows) > MAX_CELLS:
        widest = max(widths, key=widths.__getitem__)
        raise InputError(
            f"That is {width:,} features in {len(rows):,} rows, and “{widest}” makes "
            f"{widths[widest]:,} of them. The limits are {MAX_FEATURES} features and "
            f"{MAX_CELLS:,} cells."
        )
    if width == 0:
        raise InputError("The chosen inputs are the same in every row.")
    names, columns = zip(*(pair for name in features for pair in _columns(rows[name])), strict=True)
    classes: list[str] = []
    if classify:
        codes, values = pd.factorize(rows[target], sort=True)
        t: Array = codes.astype(float)
        classes = [f"{value:g}" if isinstance(value, float) else str(value) for value in values]
    elif is_numeric_dtype(rows[target]):
        [(_, t)] = _columns(rows[target])
    else:
        raise InputError(f"The target must hold numbers, and “{target}” does not.")
    return Encoded(np.column_stack(columns), t, list(names), target, usable.to_numpy(), classes)


def _columns(column: pd.Series) -> list[tuple[str, Array]]:
    if is_category(column):
        others = sorted(column.unique())[1:]
        return [(f"{column.name} = {value}", (column == value).to_numpy(float)) for value in others]
    if is_datetime64_any_dtype(column):
        midnight = column.min().normalize()
        days = (column - midnight).dt.total_seconds().to_numpy(float) / 86_400
        return [(f"{column.name} (days since {midnight.date()})", days)]
    if column.abs().max() > LARGEST:
        raise InputError(f"“{column.name}” holds numbers over {LARGEST:g}. Use larger units.")
    return [(str(column.name), column.to_numpy(float))]


def with_results(table: Table, usable: Mask, results: Mapping[str, Array | Sequence[str]]) -> bytes:
    """Return the whole table as CSV, with more columns that are empty in the unusable rows."""
    extra = pd.DataFrame(results, index=table.frame.index[usable])
    return to_csv(pd.concat([table.frame, extra], axis=1))


def to_csv(frame: pd.DataFrame) -> bytes:
    """A spreadsheet would run text that starts like a formula, so such text gets a leading '."""

    def as_text(cells: pd.Series) -> pd.Series:
        return cells.astype("str").str.replace(r"^([-=+@\t\r])", r"'\1", regex=True)

    safe = frame.apply(lambda column: as_text(column) if is_category(column) else column)
    header = list(as_text(pd.Series(frame.columns)))
    return str(safe.to_csv(index=False, header=header)).encode("utf-8-sig")
