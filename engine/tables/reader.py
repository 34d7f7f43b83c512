"""The one table reader: find the header, then decide what each column holds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .cells import read_cells, too_many_cells
from .values import DATE, VALUE, DecimalMark, is_missing, readable, to_dates, to_numbers

_SAMPLE = 1000  # rows that decide whether a column holds values or words
_SUMMARY = r"(?i:(?:grand )?totals?|sum|average|mean):?"


@dataclass(frozen=True, eq=False)
class Table:
    """Both frames are indexed by line in the file."""

    frame: pd.DataFrame  # floats, dates and text, missing where a cell is empty or unreadable
    cells: pd.DataFrame  # the text as it was written
    notes: list[str]  # the lines that were not taken as data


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
    cells, notes = _body(grid)
    sample = cells.iloc[:: len(cells) // _SAMPLE + 1]
    dates = [column for column in cells if _mostly(sample[column], DATE)]
    numbers = [column for column in cells if column not in dates and _mostly(sample[column], VALUE)]
    marks = _decimal_marks(cells[numbers], separator, decimal)

    def convert(column: str) -> pd.Series:
        if column in dates:
            return to_dates(cells[column], column, day_first)
        if column in numbers:
            return to_numbers(cells[column], marks[column])
        words = cells[column].mask(cells[column].isin(["", "NA", "N/A", "n/a", "NaN", "#N/A"]))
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


def _body(grid: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Return the rows of data under their column names, and a note for each line set aside."""
    filled = grid != ""
    grid = grid.loc[filled.any(axis=1), filled.any(axis=0)]
    if grid.empty:
        raise ValueError("There is no table: every cell is empty.")
    first, header = _top(grid.head(_SAMPLE))
    comment = grid.iloc[:, 0].str.match("#(?: |$)") & (grid.iloc[:, -1] == "")
    body = grid[(grid.index >= first) & ~comment]
    if len(body) > 2 and header is not None and _is_units(body.iloc[0]):
        body = body.iloc[1:]
    while len(body) > 2 and len(grid) - len(body) < 30 and _is_footer(body.iloc[-1]):
        body = body.iloc[:-1]
    if body.empty:
        raise ValueError("The table has a header but no rows of data.")

    names = [""] * grid.shape[1] if header is None else grid.loc[[header]].iloc[0].tolist()
    used = (body != "").to_numpy()
    named = max((k + 1 for k, name in enumerate(names) if name), default=len(names))
    stray = np.flatnonzero(used[:, named:].any(axis=1))
    if 0 < len(stray) < len(body) / 2:
        raise ValueError(too_many_cells(body.index[int(stray[0])]))
    kept = [k for k, name in enumerate(names) if name or used[:, k].any()]
    aside = grid.drop(body.index).drop([header], errors="ignore")[:20]
    notes = [f"Line {n} is not data: {' '.join(row).strip()[:60]}" for n, row in aside.iterrows()]
    return body.iloc[:, kept].set_axis(_unique([names[k] for k in kept]), axis=1), notes


def _is_units(row: pd.Series) -> bool:
    return not row.str.fullmatch(VALUE).any() and not is_missing(row).all()


def _is_footer(row: pd.Series) -> bool:
    """A line of totals, or a lone remark."""
    written = row[row != ""]
    lone = len(written) == 1 and not written.str.fullmatch(VALUE).any()
    return lone or bool(written.str.fullmatch(_SUMMARY).any())


def _top(grid: pd.DataFrame) -> tuple[int, int | None]:
    """Return the line where the data begins, and that of the header, if there is one."""
    value = grid.apply(lambda column: column.str.fullmatch(VALUE))
    words = ~value & ~grid.apply(is_missing)
    lower = slice(len(grid) // 2, None)  # well clear of any title
    typed = value.iloc[lower].sum() >= words.iloc[lower].sum().clip(lower=1)
    cells = (grid != "").sum(axis=1)
    width = cells.iloc[lower].max()
    if not typed.any():
        header = int(grid.index[int(cells.argmax())])
        return header + 1, header

    # A header has words where the rows below have values. A title has too few cells.
    values, wordy = value.loc[:, typed].sum(axis=1), words.loc[:, typed].any(axis=1)
    data = (values > 0) & ~wordy & (cells > width / 2)
    first = int(grid.index[int(data.argmax()) if data.any() else -1])
    above = grid.index[(grid.index < first) & wordy & (cells > width / 2)]
    if above.empty:
        return int(grid.index[int((values > 0).argmax())]), None
    after_gap = ~(grid.index - 1).isin(grid.index)
    block = pd.Series(after_gap.cumsum(), grid.index)
    header = int(max(above, key=lambda n: (values[n] == 0, block[n], min(cells[n], width), -n)))
    return header + 1, header


def _unique(names: list[str]) -> list[str]:
    unique: list[str] = []
    for place, name in enumerate(names, 1):
        name = (
            " ".join(name.lstrip("#").split() if place == 1 else name.split()) or f"column {place}"
        )
        while name in unique:
            name += f" ({place})"
        unique.append(name)
    return unique


def _decimal_marks(
    cells: pd.DataFrame, separator: str, chosen: DecimalMark | None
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
            raise ValueError(
                f"In “{column}”, {marked.iloc[0]} on line {marked.index[0]} could have a decimal "
                "mark or a thousands separator. Choose the decimal mark."
            )
    return {column: marks.get(column, ".") for column in cells.columns}
