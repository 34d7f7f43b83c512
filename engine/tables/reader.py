"""The one table reader: split the file, find the header, then decide what each column holds.

It guesses where a file leaves little doubt, notes each guess, and lets `Choices` overrule it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import PurePath
from typing import get_args

import numpy as np
import pandas as pd

from ..arrays import whole
from ..errors import InputError
from .columns import Column, Kind, decimal_marks
from .grid import MAX_MEGABYTES, UNCALCULATED, Grid
from .layout import Layout, find_layout
from .not_data import missing_codes, summary_lines
from .text_files import read_text
from .values import DecimalMark, is_missing, matches, one_of_each_sign, to_numbers
from .workbooks.sheets import OPENERS, read_sheet

_REAL_WORDS = ["None", "none", "NONE", "Na"]  # missing among numbers, but fair categories
_MOST_LISTED = 20


@dataclass(frozen=True)
class Choices:
    """What the user has settled about one file. The reader works out whatever is left as None."""

    sheet: str | None = None
    header: int | None = None  # its line, or 0 if there is none
    missing: Sequence[str | float] | None = None  # every value that means "missing", but a blank
    kinds: Mapping[str, Kind] = field(default_factory=dict)  # by column
    decimal: DecimalMark | None = None
    day_first: bool | None = None
    year_first: bool | None = None  # as in 24/01/29


@dataclass(frozen=True, eq=False)
class Table:
    """Both frames are indexed by line in the file."""

    frame: pd.DataFrame  # floats, dates and text, missing where a cell is empty or unreadable
    _cells: pd.DataFrame | bytes
    kinds: Mapping[str, Kind]
    missing: list[str]  # the values that were taken to mean "missing"
    header: int  # its first line, or 0
    separator: str  # "" for a workbook
    decimal: DecimalMark
    notes: list[str]  # the lines that were not taken as data, and what was guessed

    @property
    def cells(self) -> pd.DataFrame:
        """The text as it was written."""
        cells = self._cells
        return pd.read_parquet(BytesIO(cells)) if isinstance(cells, bytes) else cells

    def packed(self) -> "Table":
        """Return the same table in half the memory. Its `cells` then take a moment to fetch."""
        return replace(self, _cells=self.cells.to_parquet(compression="zstd"))


def read_table(
    data: bytes,
    name: str,
    *,
    sheet: str | None = None,
    header: int | None = None,
    missing: Sequence[str | float] | None = None,
    kinds: Mapping[str, Kind] | None = None,
    decimal: DecimalMark | None = None,
    day_first: bool | None = None,
    year_first: bool | None = None,
) -> pd.DataFrame:
    """Read CSV, TSV, text, .xlsx, .xls or .ods. `Choices` explains the options.

    A value that is missing or unreadable becomes NaN, and its row stays.
    """
    choices = Choices(sheet, header, missing, kinds or {}, decimal, day_first, year_first)
    return parse_table(read_grid(data, name, sheet), choices).frame.reset_index(drop=True)


def read_grid(data: bytes, name: str, sheet: str | None = None) -> Grid:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError(f"The file is over {MAX_MEGABYTES} MB. Keep fewer rows or columns.")
    suffix = PurePath(name).suffix.lower()
    if suffix in (".numbers", ".xlsb"):
        raise InputError("That kind of spreadsheet cannot be read. Save it as .xlsx or CSV.")
    return read_sheet(data, suffix, sheet) if suffix in OPENERS else read_text(data)


def parse_table(grid: Grid, choices: Choices | None = None) -> Table:
    choices = choices or Choices()
    layout = find_layout(grid, None if choices.header is None else whole(choices.header, "header"))
    _check(choices, layout.names)
    columns, missing = _columns(grid, layout, choices)
    kinds = {
        column.name: choices.kinds.get(column.name) or column.guess_kind() for column in columns
    }
    numeric = [column for column in columns if kinds[column.name] == "number"]
    marks, notes = ({}, []) if choices.decimal else decimal_marks(numeric, grid.separator)
    usual: DecimalMark = (
        "," if "," in marks.values() or (grid.separator == ";" and not marks) else "."
    )
    usual = choices.decimal or usual

    values = {
        c.name: _values(c, kinds[c.name], marks.get(c.name, usual), choices, notes) for c in columns
    }
    cells = layout.body.set_axis(layout.names, axis=1)
    frame = pd.DataFrame(values, copy=False)
    summaries = summary_lines(cells, frame[[column.name for column in numeric]])
    if summaries:
        frame, cells = frame.drop(summaries), cells.drop(summaries)
    for name in (column.name for column in numeric):
        coded = frame[name].isin(_codes(frame[name], choices, notes))
        missing += cells[name][coded].unique().tolist()
        frame[name] = frame[name].mask(coded)

    notes = [*_set_aside(grid, cells.index, layout), *layout.notes, *notes]
    if len(grid.sheets) > 1:
        notes.insert(0, f"This is the sheet “{grid.sheet}”, one of {len(grid.sheets)}.")
    if choices.missing is not None:
        missing = [*map(str, choices.missing)]
    header = layout.header[0] if layout.header else 0
    return Table(
        frame, cells, kinds, [*dict.fromkeys(missing)], header, grid.separator, usual, notes
    )


def _check(choices: Choices, names: list[str]) -> None:
    if choices.decimal not in (None, *get_args(DecimalMark)):
        raise InputError('The decimal mark must be "." or ",".')
    if isinstance(choices.missing, str | int | float):
        raise InputError("missing must be a list of values, such as ['NA', -99].")
    for name, kind in choices.kinds.items():
        if name not in names:
            raise InputError(f"There is no column “{name}”. Choose from {', '.join(names[:20])}.")
        if kind not in get_args(Kind):
            raise InputError(f"A column's kind is one of {', '.join(get_args(Kind))}.")


def _columns(grid: Grid, layout: Layout, choices: Choices) -> tuple[list[Column], list[str]]:
    """Return the columns with their missing cells blank, and what those cells said."""
    columns, said = [], []
    for name, (number, cells) in zip(layout.names, layout.body.items(), strict=True):
        if (cells == UNCALCULATED).mean() > 0.5:
            raise InputError(
                f"“{name}” holds formulas that were saved without their results. Open the workbook"
                " in a spreadsheet program, and save it again."
            )
        if choices.missing is None:
            absent = _absent(cells)
        else:
            absent = cells.isin([str(value).strip() for value in choices.missing])
        said += [word for word in cells[absent].unique()[:_MOST_LISTED] if word]
        typed = pd.Series([], dtype=object)
        if grid.typed is not None:
            typed = grid.typed[number].loc[cells.index[~absent]].dropna()
        columns.append(Column(name, cells.mask(absent, "") if absent.any() else cells, typed))
    return columns, said


def _absent(cells: pd.Series) -> pd.Series:
    """Beside + a dash is a class of its own, and beside EU and AS so is NA."""
    absent = is_missing(cells) & ~cells.isin(_REAL_WORDS)
    others = cells.iloc[np.flatnonzero(~absent)[:200]]
    for word, like in [("-", r"[-+/]+"), ("NA", "[A-Z]{2}")]:
        if absent.any() and len(others) and matches(others, like).all():
            absent &= cells != word
    return absent


def _values(
    column: Column, kind: Kind, mark: DecimalMark, choices: Choices, notes: list[str]
) -> pd.Series:
    name, written = column.name, column.written
    match kind:
        case "number":
            for line in written.index[written != column.numerals][:1]:
                notes.append(f"In “{name}”, {written[line]} is read as {column.numerals[line]}.")
            if len(examples := one_of_each_sign(column.cells)) > 1:
                notes.append(f"“{name}” mixes {' and '.join(examples)}. Their signs are ignored.")
            return column.numbers(mark)
        case "date":
            dates = column.dates(choices.day_first, bool(choices.year_first))
            for line in written.index[dates[written.index].notna()][-1:]:
                if not re.search(r"(?<![0-9])[0-9]{4}(?![0-9])", written[line]):  # no plain year
                    notes.append(f"In “{name}”, {written[line]} is read as {dates[line].date()}.")
            return dates
        case "duration":
            amounts = column.durations()
            for line in amounts.index[(amounts > 0) & column.cells.str.contains(":")][-1:]:
                text, amount = column.cells[line], amounts[line]
                unit = (
                    "minutes" if column.cells.str.contains(":.*[:M]").any() else "of its last unit"
                )
                notes.append(f"In “{name}”, {text} is read as {amount:.6g} {unit}.")
            if (amounts.diff() < -1200).any() and (amounts.diff() > 0).mean() > 0.7:
                notes.append(f"“{name}” begins again from 0 at midnight. Add the dates to run on.")
            return amounts
        case "category":
            respelt = column.respellings()
            notes += [f"“{odd}” is read as “{usual}”." for odd, usual in [*respelt.items()][:5]]
            return column.words().replace(respelt)
    return column.words()


def _codes(values: pd.Series, choices: Choices, notes: list[str]) -> list[float]:
    """Return the numbers that mean "missing" in this column."""
    if choices.missing is not None:
        written = pd.Series([str(value).strip() for value in choices.missing], dtype="str")
        return to_numbers(written, ".").fillna(to_numbers(written, ",")).dropna().tolist()
    sure, unsure = missing_codes(values)
    for code in sure:
        notes.append(f"In “{values.name}”, {code:.12g} is taken as a code for “missing”.")
    for code in unsure:
        notes.append(
            f"In “{values.name}”, {code:.12g} lies far from the rest. It is kept, unless you add "
            "it to the values that mean “missing”."
        )
    return sure


def _set_aside(grid: Grid, data: pd.Index, layout: Layout) -> list[str]:
    rest = grid.text.drop(data).drop(layout.header[:1])
    rest = rest[(rest != "").any(axis=1)]
    notes = [
        f"Line {line} is {'part of the header' if line in layout.header else 'not data'}: "
        + " ".join(" ".join(cells).split())[:60]
        for line, *cells in rest[:_MOST_LISTED].itertuples()
    ]
    if len(rest) > _MOST_LISTED:
        notes.append(f"Nor are {len(rest) - _MOST_LISTED:,} more lines, up to {rest.index[-1]}.")
    return notes
