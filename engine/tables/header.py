"""Find the lines that name the columns, among a table's first rows."""

import re
from dataclasses import dataclass
from itertools import pairwise

import pandas as pd

from ..lazy import cached_property
from .grid import SPACES, Grid, row
from .times import DATE
from .values import VALUE, is_missing, matches, without_marks

_UNIT = (
    r"|[-–—]|[(\[].*[)\]]|.{0,4}[°%/€$£²³].{0,4}"
    r"|[kcmµ]?(?:m|g|s|l|Hz|Pa|[VAWJNK])|min|h|units?|EUR|USD|(?:Open-Ended )?Response"
)
# What people write in place of a measurement.
NO_RESULT = (
    r"(?i)absent|missing|unknown|pending|error|sick|ill|excused|withdrawn|trace|tb[acd]|dn[fs]|dq"
    r"|n\.?d\.?|not? .*|[<>≤≥] ?[0-9.,]+"
)


@dataclass(frozen=True)
class Header:
    lines: list[int]  # empty if there is none
    names: list[str]
    first_row: int  # the line from which the data runs


def find_header(top: pd.DataFrame, grid: Grid, line: int | None) -> Header:
    """`line` is the user's own choice, with 0 for none."""
    rows = _Top(top, grid)
    if line is None and (found := rows.header()):
        lines = [found]
        while len(lines) < 3 and rows.continues(lines[-1]):
            lines.append(lines[-1] + 1)
        return Header(lines, _joined([rows.cells(n) for n in lines]), lines[-1] + 1)
    return Header([], [""] * top.shape[1], rows.first_with_a_value)


def _joined(rows: list[list[str]]) -> list[str]:
    """A name over several columns, as in merged cells, goes with each name beneath it."""
    names, *lower_rows = rows
    for lower in lower_rows:
        if _names_each_column(names, lower):
            break  # the rest are units or explanations
        joined, above = [], ""
        for upper, below in zip(names, lower, strict=True):
            above = upper or above
            joined.append(f"{above} {below}".strip() if below else upper)
        names = joined
    return names


def _names_each_column(upper: list[str], lower: list[str]) -> bool:
    gaps = any(below and not above for above, below in zip(upper[1:], lower[1:], strict=True))
    return not gaps and not _repeats(upper)


def _repeats(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(set(filled)) < len(filled)


class _Top:
    """A header has words where the rows below have values. A title has too few cells."""

    def __init__(self, text: pd.DataFrame, grid: Grid) -> None:
        self.text, self.grid = text, grid
        self.value = text.apply(lambda column: matches(without_marks(column), VALUE))
        self.word = ~self.value & ~text.apply(is_missing)
        self.count = (text != "").sum(axis=1)
        lower = slice(len(text) // 2, None)  # well clear of any title
        self.typed = self.value.iloc[lower].sum() >= self.word.iloc[lower].sum().clip(lower=1)
        self.width = int(self.count.iloc[lower].quantile(0.75, interpolation="higher"))
        self.values = self.value.loc[:, self.typed].sum(axis=1)
        self.wordy = self.word.loc[:, self.typed].any(axis=1)

    def cells(self, line: int) -> list[str]:
        return list(row(self.text, line))

    @cached_property
    def first_with_a_value(self) -> int:
        return int(self.text.index[int(((self.values > 0) & (self.count > 1)).argmax())])

    def header(self) -> int | None:
        if not self.typed.any():
            return int(self.text.index[int(self.count.argmax())])
        data = (self.values > 0) & ~self.wordy & (self.count > self.width / 2)
        first = int(self.text.index[int(data.argmax()) if data.any() else -1])
        naming = self.text.index[self.wordy & (self.count >= min(2, self.width))]
        above = [line for line in naming if line < first or not data.any()]
        if self.has_values_as_names(first) and not any(map(self.covers, above[-1:])):
            above.append(first)
        if not above:  # "Year, 2024" may stand above the header, and look like data
            early = [n for n in naming if n in self.text.index[: min(10, len(self.text) // 2)]]
            above = [line for line in early if not self.is_data(line)][:1]
        if not above:
            return None
        line = above[-1]
        while (upper := self.before(line)) and self.outranks(upper, line):
            line = upper
        return int(line)

    def before(self, line: int) -> int | None:
        earlier = self.text.index[self.text.index < line]
        return int(earlier[-1]) if len(earlier) else None

    def covers(self, line: int) -> bool:
        return bool((row(self.text, line)[self.typed] != "").all())

    def outranks(self, upper: int, line: int) -> bool:
        """Whether the header begins at `upper`, the line before the one that looked like it."""
        if self.count[upper] < min(2, self.width) or self.is_prose(upper):
            return False
        if self.is_data(line):
            return bool(self.count[upper] >= self.width - 1)
        if self.values[upper] and not _repeats(self.cells(line)):
            return False
        if self.continues(upper):
            return True
        labelled = (row(self.text, line)[~self.typed] != "").any()
        full = upper == line - 1 and self.count[upper] == self.count[line]
        return bool(full and labelled and self.grid.separator != SPACES)

    def is_prose(self, line: int) -> bool:
        """As in "Results, spring term" above rows that have no space after their commas."""
        written = self.grid.lines
        below = written.get(max(n for n in self.text.index if n in written), "") if written else ""
        gap = self.grid.separator + " "
        spaced = gap in written.get(line, "") and gap not in below and gap.strip() == ","
        quoted = '"' in written.get(line, "")
        return (spaced and not quoted) or self.cells(line)[0].endswith(":")

    def is_data(self, line: int) -> bool:
        if self.has_values_as_names(line):
            return False
        words = row(self.text, line)[self.typed & row(self.word, line)]
        excused = len(words) > 0 and words.str.fullmatch(NO_RESULT).all()
        return bool(self.values[line] or excused or self.recurs(line))

    def recurs(self, line: int) -> bool:
        """One of its words stands again in its column, in a row of data."""
        below = self.text[(self.text.index > line) & ((self.values > 0) | (not self.typed.any()))]
        return bool(((below == row(self.text, line)) & row(self.word, line)).any(axis=None))

    def continues(self, upper: int) -> bool:
        """Whether the next line is a second row of the header: units, or names under groups."""
        line = upper + 1
        if line not in self.text.index[:-1] or self.is_data(line):
            return False
        cells = self.cells(line)
        if all(re.fullmatch(_UNIT, cell) for cell in cells):
            return True
        if self.grid.separator == SPACES:
            return False
        indented = not cells[0] and self.cells(upper)[0] and self.count[line] > 1
        if not (self.wordy[line] or self.has_values_as_names(line)):
            return bool(indented and not row(self.value, line).any())
        grouped = _repeats(cells) or not _names_each_column(self.cells(upper), cells)
        all_measured = self.count[upper] == self.count[line] == self.typed.sum() > 2
        return bool(indented or grouped or all_measured)

    def has_values_as_names(self, line: int) -> bool:
        """Spot "country, 2019, 2020" or dates above plain numbers, and pandas' ", 0, 1"."""
        cells, below = row(self.text, line), self.text[self.text.index > line][:20]
        names = cells[self.typed & row(self.value, line)]
        if below.empty or names.empty or row(self.word, line)[names.index[0] :].sum() > 2:
            return False
        if self.wordy[below.index[0]] and not self.values[below.index[0]]:
            return False
        if cells.iloc[0] == "" and list(cells.iloc[1:]) == [*map(str, range(len(cells) - 1))]:
            return len(cells) > 2
        if list(cells) == [*map(str, range(len(cells)))]:
            return bool(below.apply(lambda column: column.str.contains("[.,]")).all(axis=None))
        if names.index[0] == cells.index[0] and len(names) == 1:
            return False
        for kind in ("1[89][0-9]{2}|20[0-9]{2}", DATE):
            if names.str.fullmatch(kind).all():
                alike = below[names.index].apply(lambda c, kind=kind: c.str.fullmatch(kind))
                steps = {a < b for a, b in pairwise(map(str, names))}
                ordered = kind == DATE or len(steps) < 2 or _repeats([*map(str, names)])
                return ordered and not alike.all(axis=1).any()
        return False
