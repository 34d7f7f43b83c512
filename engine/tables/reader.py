"""The one table reader: find the header, then decide what each column holds."""

from dataclasses import dataclass

import pandas as pd

from ..errors import InputError
from .cells import read_cells
from .layout import find_body
from .values import DATE, VALUE, DecimalMark, is_missing, readable, to_dates, to_numbers

_SAMPLE = 1000  # rows that decide whether a column holds values or words
_REAL_WORDS = ["None", "none", "NONE", "Na"]  # missing among numbers, but fair categories


@dataclass(frozen=True, eq=False)
class Table:
    """Both frames are indexed by line in the file."""

    frame: pd.DataFrame  # floats, dates and text, missing where a cell is empty or unreadable
    cells: pd.DataFrame  # the text as it was written
    notes: list[str]  # the lines that were not taken as data, and what was guessed


def read_table(
    data: bytes, name: str, *, decimal: DecimalMark | None = None, day_first: bool | None = None
) -> pd.DataFrame:
    """Read CSV, TSV, text or .xlsx. `decimal` and `day_first` settle what the file leaves open.

    A value that is missing or unreadable becomes NaN, and its row stays.
    """
    table = parse_table(data, name, decimal=decimal, day_first=day_first)
    return table.frame.reset_index(drop=True)


def parse_table(
    data: bytes, name: str, *, decimal: DecimalMark | None = None, day_first: bool | None = None
) -> Table:
    grid, separator = read_cells(data, name)
    cells, notes = find_body(grid, separator)
    sample = cells.iloc[:: len(cells) // _SAMPLE + 1]
    dates = [column for column in cells if _mostly(sample[column], DATE)]
    numbers = [column for column in cells if column not in dates and _mostly(sample[column], VALUE)]
    marks = _decimal_marks(cells[numbers], separator, decimal, notes)

    def convert(column: str) -> pd.Series:
        if column in dates:
            return to_dates(cells[column], column, day_first)
        if column in numbers:
            return to_numbers(cells[column], marks[column])
        words = cells[column].mask(is_missing(cells[column]) & ~cells[column].isin(_REAL_WORDS))
        respelt = _respellings(words)
        notes.extend(f"“{odd}” is read as “{usual}”." for odd, usual in list(respelt.items())[:5])
        return words.replace(respelt)

    frame = pd.DataFrame({column: convert(column) for column in cells.columns})
    return Table(frame, cells, notes)


def _respellings(words: pd.Series) -> dict[str, str]:
    """North, NORTH and "north." are one category. Short codes such as Aa and aa may not be."""
    counts = words.value_counts()
    usual: dict[str, str] = {}
    spellings = [word for word in counts.index if len(word) > 3] if len(counts) < 500 else []
    pairs = [(word, usual.setdefault(word.casefold().rstrip("."), word)) for word in spellings]
    return {word: common for word, common in pairs if word != common}


def _mostly(cells: pd.Series, pattern: str) -> bool:
    present = cells[~is_missing(cells)]
    return len(present) > 0 and bool(present.str.fullmatch(pattern).mean() >= 0.5)


def _decimal_marks(
    cells: pd.DataFrame, separator: str, chosen: DecimalMark | None, notes: list[str]
) -> dict[str, DecimalMark]:
    """1,250 may be 1.25 or 1250. Its column decides, else the others do, else the separator."""
    if chosen:
        return dict.fromkeys(cells.columns, chosen)
    marks: dict[str, DecimalMark] = {}
    open_cases: dict[str, pd.Series] = {}
    for column in cells.columns:
        marked = cells[column][cells[column].str.contains("[.,]")]
        point, comma = readable(marked).sum()
        if point != comma:
            marks[column] = "." if point > comma else ","
        elif point:
            open_cases[column] = marked
    evidence = set(marks.values())
    for column, marked in open_cases.items():
        has_comma = marked.str.contains(",").any()
        if len(evidence) == 1:
            marks[column] = next(iter(evidence))
        elif separator == "," or (separator != ";" and not has_comma):
            marks[column] = "."
        elif separator == ";" and has_comma:
            marks[column] = ","
        else:
            raise InputError(
                f"In “{column}”, {marked.iloc[0]} on line {marked.index[0]} could have a decimal "
                "mark or a thousands separator. Choose the decimal mark."
            )
        if not evidence and separator not in (",", ""):
            notes.append(f"In “{column}”, the mark in {marked.iloc[0]} is read as a decimal mark.")
    return {column: marks.get(column, ".") for column in cells.columns}
