"""A file's cells, before anything is known of where its table lies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

MAX_MEGABYTES = 50
MAX_CELLS = 5_000_000
MAX_COLUMNS = 1000
TOO_LARGE = f"The limits are {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells."
SPACES = " "  # as a separator, any run of them
UNCALCULATED = "#UNCALCULATED!"  # stands for a formula that was saved without its result
_NARROW = {ord(letter) + 0xFEE0: letter for letter in map(chr, range(33, 127))}


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows are indexed by their line in the file, from 1."""

    text: pd.DataFrame
    separator: str = ""  # a workbook has none
    lines: Mapping[int, str] = field(default_factory=dict)  # the first lines of text, unsplit
    comments: Sequence[int] = ()  # the lines that began with #
    typed: pd.DataFrame | None = None  # a workbook's own numbers and dates, where it has one
    sheet: str = ""
    sheets: Sequence[str] = ()


def tidy(cells: pd.Series) -> pd.Series:
    cells = cells.fillna("")
    wide = cells.str.contains("[！-～]")  # East Asian keyboards type full-width digits
    if wide.any():
        cells = cells.mask(wide, cells[wide].str.translate(_NARROW))
    return cells.str.strip()


def row(frame: pd.DataFrame, line: int) -> pd.Series:
    return frame.loc[[line]].iloc[0]
