"""From CSV, TSV or columns of text to a grid."""

import csv
import re
from collections import Counter
from contextlib import suppress
from io import BytesIO
from itertools import islice

import numpy as np
import pandas as pd

from ..errors import InputError
from ..text import decode
from .grid import MAX_CELLS, MAX_COLUMNS, SPACES, TOO_LARGE, Grid, tidy
from .values import is_value

_SEPARATORS = ["\t", ";", "|", ",", SPACES]  # where two fit equally well, the earlier wins
# Commas and spaces also turn up inside numbers, dates and names, so they need better evidence.
_DOUBT = {",": 0.1, SPACES: 0.3}
_OPENING_COMMENTS = re.compile(r"(?:(?:#(?![0-9]|[A-Z/0]+[!?]|N/A).*| *)\n){0,1000}")
_SAMPLE = 200  # lines


def read_text(data: bytes) -> Grid:
    text = decode(data)
    if "\0" in text:
        raise InputError("The file is not text that I can read. Save it as CSV (UTF-8) or .xlsx.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    declared = re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() - 1 :]  # the line stays, empty, so that line numbers hold
    if text.count("\n") > 1.1 * MAX_CELLS:
        raise InputError(TOO_LARGE)
    opening, text, comments = _without_comments(text)
    lines = _sample(text)
    if not lines:
        raise InputError("There is no table: the text is empty.")
    reported = declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(lines, s))
    separator, text = reported, opening + text
    if separator == SPACES and _has_wide_gaps(lines):
        separator, text = "\t", _tabbed(text)
    first = opening.count("\n") + _SAMPLE
    top = text.split("\n", first)[:first]
    cells = _cells(text, separator, top)
    if '"' in text:
        cells = _by_line(cells, text, separator)
    columns = dict(cells.items())  # a frame's own `pop` takes longer the wider it is
    del text, cells  # a large file should not be held four times over
    tidied = pd.DataFrame({name: tidy(columns.pop(name)) for name in [*columns]}, copy=False)
    return Grid(tidied, reported, dict(enumerate(top, 1)), comments)


def too_many_cells(line: int) -> InputError:
    return InputError(
        f"Line {line} has more cells than the header or the others. If a value holds the separator,"
        " as 1,250 holds a comma, put it in quotation marks."
    )


def _without_comments(text: str) -> tuple[str, str, list[int]]:
    """Return the opening comments less their #, as one may be the header; the rest; their lines."""
    opening = block[0] if (block := _OPENING_COMMENTS.match(text)) else ""
    numbers = [n for n, line in enumerate(opening.split("\n"), 1) if line.startswith("#")]
    rest = text[len(opening) :]
    if "\n#" in rest:
        lines = rest.split("\n")
        for place, line in enumerate(lines):
            if line.startswith(("# ", "##")) and not line.startswith("####"):
                numbers.append(opening.count("\n") + place + 1)
                lines[place] = '"' + line.replace('"', "'") + '"'  # one cell, whatever it holds
        rest = "\n".join(lines)
    return re.sub("(?m)^#+ *", "", opening).replace('"', ""), rest, numbers


def _sample(text: str) -> list[str]:
    return [line[0] for line in islice(re.finditer(r"\S.*|\t.*", text), _SAMPLE)]


def _tabbed(text: str) -> str:
    return re.sub(" {2,}", "\t", re.sub("(?m)^ +| +$", "", text))


def _has_wide_gaps(lines: list[str]) -> bool:
    """Between gaps of two spaces or more, names may hold single ones."""
    return _fit([*map(_tabbed, lines)], "\t") > _fit(lines, SPACES) + _DOUBT[SPACES]


def _cells(text: str, separator: str, top: list[str]) -> pd.DataFrame:
    ends = [*top, *_sample(text), *text[-5000:].split("\n")[1:]]
    widths = [len(row) for row in _split(ends, separator) if row]
    with suppress(csv.Error):  # a row whose cells hold line breaks is wider than any of its lines
        widths += [len(row) for row in csv.reader(top, delimiter=separator, skipinitialspace=True)]
    usual, widest, lines = Counter(widths).most_common(1)[0][0], max(widths), text.count("\n")
    stray = 1  # a separator may end each line, and a title may be wider than the table
    if widest > MAX_COLUMNS + stray or lines * max(usual, widest / 4) > 1.1 * MAX_CELLS:
        raise InputError(TOO_LARGE)
    try:
        cells = pd.read_csv(
            BytesIO(text.encode()),  # a StringIO takes four bytes for each letter
            sep=r"\s+" if separator == SPACES else separator,
            names=range(widest + stray),
            index_col=False,
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        if line := re.search(r"fields in line (\d+)", str(error)):
            raise too_many_cells(int(line[1])) from None
        row = re.search(r"starting at row (\d+)", str(error))
        raise _open_quotation(int(row[1]) + 1 if row else 1) from None
    return cells.set_axis(range(1, len(cells) + 1))


def _by_line(cells: pd.DataFrame, text: str, separator: str) -> pd.DataFrame:
    """A quoted cell may run over several lines. It may not swallow lines that are whole rows."""
    broken = [name for name in cells if cells[name].str.contains("\n", regex=False).any()]
    if not broken:
        return cells
    breaks = sum(cells[name].str.count("\n").fillna(0).to_numpy(int) for name in broken)
    extra = pd.Series(breaks, cells.index)
    starts = extra.index + extra.cumsum() - extra
    lines = text.split("\n")
    filled = (cells.head(_SAMPLE).fillna("") != "").to_numpy()
    width = np.median([np.flatnonzero(row)[-1] + 1 for row in filled if row.any()] or [1])
    for start, count in zip(starts[extra > 0], extra[extra > 0], strict=True):
        spanned = [line for line in lines[start - 1 : start + count] if line.strip()]
        if all(len(line.split(separator)) >= width for line in spanned) or not _well_quoted(
            spanned, separator
        ):
            raise _open_quotation(start)
    return cells.set_axis(starts.tolist())


def _well_quoted(lines: list[str], separator: str) -> bool:
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _open_quotation(line: int) -> InputError:
    return InputError(
        f'A quotation mark (") is opened on line {line} and never closed there, so it would swallow'
        " the rows below. Remove it, or close it."
    )


def _split(lines: list[str], separator: str) -> list[list[str]]:
    """Split a sample of lines. It only informs guesses, so very long lines are cut short."""
    cut = (" ".join(line.split()) if separator == SPACES else line for line in lines)
    return [
        next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])
        for line in cut
    ]


def _fit(lines: list[str], separator: str) -> float:
    """A separator fits if it cuts the lines into equally many cells, and those hold values."""
    rows = _split(lines, separator)
    width, agreeing = Counter(map(len, reversed(rows))).most_common(1)[0]
    if width < 2:
        return -9
    cells = [cell.strip() for row in rows[-30:] for cell in row[:30] if cell.strip()]
    words = [cell for cell in cells if not is_value(cell)]
    uncut = [word for word in words if re.search(r"[;\t|]|[0-9][ ,][0-9]", word)]
    doubt = _DOUBT.get(separator, 0)
    return agreeing / len(rows) - (len(words) / 2 + len(uncut)) / max(1, len(cells)) - doubt
