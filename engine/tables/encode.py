"""From chosen columns to inputs X and targets t."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from ..arrays import Array, Mask
from ..errors import InputError
from .grid import MAX_CELLS
from .small import LARGEST, Examples

MAX_FEATURES = 200


@dataclass(frozen=True, eq=False)
class Encoded(Examples):
    usable: Mask  # which of the table's rows have every chosen value
    unanswered: Mask  # which rows lack only the target, and so can be predicted
    X_unanswered: Array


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
    if unknown := [name for name in [*features, target] if name not in frame]:
        raise InputError(f"There is no column “{unknown[0]}”.")
    complete = frame[list(features)].notna().all(axis=1)
    usable = complete & frame[target].notna()
    rows = frame[usable]
    if rows.empty:
        raise InputError("No row has a value in every chosen column.")
    for name in [name for name in features if is_category(frame[name])]:
        complete &= frame[name].isin(rows[name].unique())  # a new category has no weight
    _check_width(rows[list(dict.fromkeys(features))], int(complete.sum()))
    inputs = frame[complete]
    pairs = [pair for name in features for pair in _columns(inputs[name], rows[name])]
    X, answered = np.column_stack([column for _, column in pairs]), usable[complete].to_numpy()
    classes: list[str] = []
    if classify:
        codes, values = pd.factorize(rows[target], sort=True)
        t: Array = codes.astype(float)
        classes = [f"{value:.15g}" if isinstance(value, float) else str(value) for value in values]
    elif is_numeric_dtype(rows[target]):
        [(_, t)] = _columns(rows[target], rows[target])
    else:
        raise InputError(f"The target must hold numbers, and “{target}” does not.")
    names, unanswered = [name for name, _ in pairs], (complete & ~usable).to_numpy()
    fitted = X if answered.all() else X[answered]
    return Encoded(fitted, t, names, target, classes, usable.to_numpy(), unanswered, X[~answered])


def _check_width(inputs: pd.DataFrame, rows: int) -> None:
    widths = {
        str(name): column.nunique() - 1 if is_category(column) else 1
        for name, column in inputs.items()
    }
    if (width := sum(widths.values())) > MAX_FEATURES or width * rows > MAX_CELLS:
        widest = max(widths, key=widths.__getitem__)
        raise InputError(
            f"That is {width:,} features in {rows:,} rows, and “{widest}” makes "
            f"{widths[widest]:,} of them. The limits are {MAX_FEATURES} features and "
            f"{MAX_CELLS:,} cells."
        )
    if width == 0:
        raise InputError("The chosen inputs are the same in every row.")


def _columns(column: pd.Series, fitted: pd.Series) -> list[tuple[str, Array]]:
    """Encode `column` by the categories, or from the first day, of the rows that are `fitted`."""
    if is_category(column):
        others = sorted(fitted.unique())[1:]
        return [(f"{column.name} = {value}", (column == value).to_numpy(float)) for value in others]
    if is_datetime64_any_dtype(column):
        midnight = fitted.min().normalize()
        days = (column - midnight).dt.total_seconds().to_numpy(float) / 86_400
        return [(f"{column.name} (days since {midnight.date()})", days)]
    if column.abs().max() > LARGEST:
        raise InputError(f"“{column.name}” holds numbers over {LARGEST:g}. Use larger units.")
    return [(str(column.name), column.to_numpy(float))]
