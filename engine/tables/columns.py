"""Decide what a column holds, and turn its cells into values."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import pandas as pd

from ..errors import InputError
from ..lazy import cached_property
from .times import DATE, DURATION, SECONDS, dates_from_numbers, to_dates, to_durations
from .values import (
    ANY_NUMBER,
    NUMBER,
    DecimalMark,
    is_missing,
    is_plain,
    matches,
    readable,
    to_numbers,
    without_marks,
)

# An identifier is text kept exactly as written. A category's spellings are merged.
Kind = Literal["number", "date", "duration", "category", "identifier"]
_SAMPLE = 1000  # rows that decide a column's kind
_MOST_RESPELT = 500  # categories in a column


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pd.Series  # text, with "" where a value is missing
    typed: pd.Series  # a workbook's numbers and dates, in the rows that have one

    @cached_property
    def written(self) -> pd.Series:
        """The text that is left to be read."""
        return self._untyped(self.cells)

    @cached_property
    def numerals(self) -> pd.Series:
        """The same, without units and footnote marks."""
        return self._untyped(without_marks(self.cells))

    def guess_kind(self) -> Kind:
        sample = self.cells.iloc[:: len(self.cells) // _SAMPLE + 1]
        present = without_marks(sample[~is_missing(sample)])
        if present.empty:
            return "category"
        numeric = matches(present, ANY_NUMBER)
        if _are_codes(present, numeric):
            return "identifier"
        if numeric.all():
            days = matches(present, "(?:19|20)[0-9]{2}(?:0[1-9]|1[0-2])(?:0[1-9]|[12][0-9]|3[01])")
            return "date" if days.all() else "number"
        if matches(present, f"{DURATION}|{SECONDS}").all():
            return "duration"
        patterns: dict[Kind, str] = {"date": DATE, "duration": DURATION, "number": ANY_NUMBER}
        for kind, pattern in patterns.items():
            fits = matches(present, pattern)
            # Many rows may say "absent", and it is still one word among many numbers.
            if fits.mean() >= 0.5 or present[fits].nunique() > 2 * present[~fits].nunique():
                return kind
        return "category"

    def words(self) -> pd.Series:
        return self.cells.mask(self.cells == "")

    def numbers(self, mark: DecimalMark) -> pd.Series:
        return self._with_typed(to_numbers(self.numerals, mark), float)

    def durations(self) -> pd.Series:
        return self._with_typed(to_durations(self.written), float)

    def dates(self, day_first: bool | None, year_first: bool) -> pd.Series:
        dates = self._with_typed(to_dates(self.written, self.name, day_first, year_first), datetime)
        return dates if dates.notna().any() else dates_from_numbers(self.numbers("."))

    def respellings(self) -> dict[str, str]:
        """Yes, YES and "yes." are one category. The genotypes AA, Aa and aa are three."""
        counts = self.cells[self.cells != ""].value_counts()
        if len(counts) >= _MOST_RESPELT:
            return {}
        usual: dict[str, str] = {}
        words = [word for word in counts.index if not _is_genotype(word)]
        pairs = [(word, usual.setdefault(word.casefold().rstrip("."), word)) for word in words]
        return {word: common for word, common in pairs if word != common and len(usual) > 1}

    def _untyped(self, cells: pd.Series) -> pd.Series:
        return cells if self.typed.empty else cells.drop(self.typed.index)  # which copies them

    def _with_typed(self, parsed: pd.Series, kind: type) -> pd.Series:
        if self.typed.empty:
            return parsed
        own = self.typed[[isinstance(value, kind) for value in self.typed]].astype(parsed.dtype)
        return pd.Series(pd.concat([parsed, own]), self.cells.index)


def _is_genotype(word: str) -> bool:
    return re.fullmatch(r"(?i)(?:([a-z])\1)+", word) is not None


def _are_codes(present: pd.Series, numeric: pd.Series) -> bool:
    """Digits that are no amount: 01067, too many for a float, or among tickets such as PC 17."""
    digits = present[numeric]
    if digits.empty or not digits.str.fullmatch("[0-9]+").all():
        return False
    lengths = digits.str.len()
    padded = lengths.min() >= 4 and digits.str.startswith("0").any()
    lettered = present[~numeric & present.str.match("[A-Za-z].*[0-9]")].nunique()
    return bool(padded or lengths.min() > 15 or lettered >= max(2, len(present) / 10))


def decimal_marks(
    columns: list[Column], separator: str
) -> tuple[Mapping[str, DecimalMark], list[str]]:
    """1,250 may be 1.25 or 1250. Its column decides, else the others do, else the separator.

    Returns the mark of each column that has one, and a note on each that had to be assumed.
    """
    marks: dict[str, DecimalMark] = {}
    open_cases: dict[str, pd.Series] = {}
    for column in columns:
        if mark := _plain_mark(column.numerals):
            marks[column.name] = mark
            continue
        marked = column.numerals[column.numerals.str.contains("[.,]")]
        fits = readable(marked)
        point, comma = fits.sum()
        if point != comma:
            marks[column.name] = "." if point > comma else ","
        elif point:
            open_cases[column.name] = marked[fits.any(axis=1)]
    evidence, notes = set(marks.values()), []
    for name, marked in open_cases.items():
        has_comma = marked.str.contains(",").any()
        if len(evidence) == 1:
            marks[name] = next(iter(evidence))
        elif separator == "," or (separator != ";" and not has_comma):
            marks[name] = "."
        elif separator == ";" and has_comma:
            marks[name] = ","
        else:
            raise InputError(
                f"In “{name}”, {marked.iloc[0]} on line {marked.index[0]} could have a decimal "
                "mark or a thousands separator. Choose the decimal mark."
            )
        if not evidence and separator != ",":
            notes.append(f"In “{name}”, the mark in {marked.iloc[0]} is read as a decimal mark.")
    return marks, notes


def _plain_mark(cells: pd.Series) -> DecimalMark | None:
    """Spare a long column the count, where the first rows tell and no later one can disagree."""
    first = readable(cells.iloc[:100])
    for mark in NUMBER:
        if (first[mark] & ~first.all(axis=1)).any():
            return mark if (is_plain(cells, mark) | (cells == "")).all() else None
    return None
