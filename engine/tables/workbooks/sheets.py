"""From a workbook's bytes to the grid of one of its sheets."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd

from ...errors import InputError
from ..grid import MAX_COLUMNS, Grid, tidy
from .cells import MAX_WORKBOOK_CELLS, TOO_LARGE, Placed, Workbook
from .excel import open_xls, open_xlsx
from .open_document import open_ods

OPENERS: dict[str, Callable[[bytes], Workbook]] = {
    ".xlsx": open_xlsx,
    ".xlsm": open_xlsx,
    ".xls": open_xls,
    ".ods": open_ods,
}


def read_sheet(data: bytes, suffix: str, sheet: str | None) -> Grid:
    """With no `sheet`, take the one that the workbook opens on, or else the first with a table."""
    with _unless_damaged(suffix):
        book = OPENERS[suffix](data)
        if sheet is not None and sheet not in book.sheets:
            raise InputError(f"There is no sheet “{sheet}”. Choose from {', '.join(book.sheets)}.")
        names = [sheet] if sheet else sorted(book.sheets, key=lambda name: name != book.active)
        name, cells = "", list[Placed]()
        for name in names:
            cells = _within_limits(book.cells(name))
            if len({row for row, _, _ in cells}) > 1 and len({k for _, k, _ in cells}) > 1:
                break
    rows, columns = (sorted({cell[axis] for cell in cells}) for axis in (0, 1))
    text = np.full((len(rows), len(columns)), "", object)
    typed = np.full(text.shape, None, object)
    down, across = ({key: place for place, key in enumerate(keys)} for keys in (rows, columns))
    for row, column, cell in cells:
        text[down[row], across[column]], typed[down[row], across[column]] = cell
    return Grid(
        pd.DataFrame(text, rows, dtype=str).apply(tidy),
        typed=pd.DataFrame(typed, rows, dtype=object),
        sheet=name,
        sheets=book.sheets,
    )


@contextmanager
def _unless_damaged(suffix: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # a damaged workbook can fail in any of its layers
        raise InputError(
            f"The file is not an {suffix} workbook, or is damaged or locked. "
            "Save it as a new .xlsx or CSV file."
        ) from None


def _within_limits(cells: Iterable[Placed]) -> list[Placed]:
    """The limit is on the rectangle that holds every filled cell, less its empty rows."""
    kept, rows, width = [], set(), 0
    for placed in cells:
        kept.append(placed)
        rows.add(placed[0])
        width = max(width, placed[1] + 1)
        if len(rows) * width > MAX_WORKBOOK_CELLS:
            raise InputError(TOO_LARGE)
    if len({column for _, column, _ in kept}) > MAX_COLUMNS:
        raise InputError(f"A table may have {MAX_COLUMNS:,} columns.")
    return kept
