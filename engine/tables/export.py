"""Tables for a spreadsheet to open."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from ..arrays import Array
from ..regression.samples import deal
from ..regression.verdicts import ROUNDING
from .encode import Encoded
from .grid import SPACES
from .reader import Table
from .values import ANY_NUMBER, DecimalMark


def with_predictions(
    table: Table, data: Encoded, predict: Callable[[Array], Array], seed: int
) -> bytes:
    """Return the table with a prediction for every row that has its inputs, target or none."""
    fitted, new = table.frame.index[data.usable], table.frame.index[data.unanswered]
    predicted = predict(np.vstack([data.X, data.X_unanswered]))
    residuals = data.t - predicted[: len(fitted)]
    residuals[abs(residuals) < ROUNDING * np.maximum(abs(data.t), np.median(abs(data.t)))] = 0
    sets = np.array(["train", "validation", "test"])[deal(len(fitted), seed)]
    results = {
        "prediction": pd.Series(predicted, fitted.append(new)),
        "residual": pd.Series(residuals, fitted),
        "set": pd.Series([*sets, *["new"] * len(new)], fitted.append(new)),
    }
    return with_results(table, results)


def with_results(table: Table, results: Mapping[str, pd.Series]) -> bytes:
    """Return the user's own cells with more columns, in their own separator and decimal mark.

    Each result is indexed like the table, and is left empty in the rows that it lacks.
    """
    separator = table.separator or (";" if table.decimal == "," else ",")
    cells = table.cells.copy()
    for name, values in results.items():
        while name in cells:
            name += " (new)"
        cells[name] = values
    return to_csv(cells, separator, table.decimal)


def to_csv(
    frame: pd.DataFrame, separator: str = ",", decimal: DecimalMark = ".", *, exact: bool = False
) -> bytes:
    """A spreadsheet would run text that starts like a formula, so such text gets a leading '."""

    def as_text(cells: pd.Series) -> pd.Series:
        cells = cells.astype("str")
        harmless = cells.str.fullmatch(f"{ANY_NUMBER}|-+")
        return cells.where(harmless, cells.str.replace(r"^([-=+@\t\r])", r"'\1", regex=True))

    safe = frame.apply(lambda column: column if is_numeric_dtype(column) else as_text(column))
    text = safe.to_csv(
        index=False,
        header=list(as_text(pd.Series(frame.columns))),
        sep=separator,
        decimal=decimal,
        float_format=None if exact else "%.12g",
        na_rep="NA" if separator == SPACES else "",
    )
    return str(text).encode("utf-8-sig")
