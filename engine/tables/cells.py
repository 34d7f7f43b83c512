"""From a file's bytes to a grid of text, indexed by line number."""

import csv
import re
from collections import Counter
from datetime import datetime, time
from io import BytesIO, StringIO
from itertools import islice, zip_longest
from zipfile import ZipFile

import openpyxl
import pandas as pd

from ..errors import InputError
from ..text import decode
from .values import is_value

MAX_MEGABYTES = 50
MAX_CELLS = 5_000_000
MAX_COLUMNS = 1000
MAX_WORKBOOK_CELLS = 500_000  # a workbook is far slower to read than text
SPACES = " "
_NARROW = {ord(letter) + 0xFEE0: letter for letter in map(chr, range(33, 127))}
_SEPARATORS = ["\t", ";", "|", ",", SPACES]  # where two fit equally well, the earlier wins
# Commas and spaces also turn up inside numbers, dates and names, so they need better evidence.
_DOUBT = {",": 0.1, SPACES: 0.3}


def read_cells(data: bytes, name: str) -> tuple[pd.DataFrame, str]:
    """Return the stripped cells and the separator between them, which is "" for a workbook."""
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError(f"The file is over {MAX_MEGABYTES} MB. Keep fewer rows or columns.")
    if name.lower().endswith((".xls", ".ods", ".numbers")):
        raise InputError("That kind of spreadsheet cannot be read. Save it as .xlsx or CSV.")
    cells, separator = (_workbook(data), "") if name.lower().endswith(".xlsx") else _text(data)
    cells.index += 1
    return cells.fillna("").apply(_tidy), separator


def _tidy(cells: pd.Series) -> pd.Series:
    wide = cells.str.contains("[！-～]")  # East Asian keyboards type full-width digits
    return cells.mask(wide, cells[wide].str.translate(_NARROW)).str.strip()


def _text(data: bytes) -> tuple[pd.DataFrame, str]:
    text = decode(data)
    if "\0" in text:
        raise InputError("The file is not text that I can read. Save it as CSV (UTF-8) or .xlsx.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    declared = re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() - 1 :]  # the line stays, empty, so that line numbers hold
    lines = _sample(text)
    if not lines:
        raise InputError("There is no table: the text is empty.")
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(lines, s))
    reported = separator
    if separator == SPACES:
        text, separator = _aligned_by_spaces(text)
        lines = _sample(text)
    width = (
        max(map(len, _split(lines, separator)), default=1) + 1
    )  # one spare, for a stray last separator
    if width > MAX_COLUMNS + 1 or (width - 1) * text.count("\n") > 1.1 * MAX_CELLS:
        raise InputError(f"The limits are {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells.")
    try:
        cells = pd.read_csv(
            StringIO(text),
            sep=r"\s+" if separator == SPACES else separator,
            names=range(width),
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        if line := re.search(r"fields in line (\d+)", str(error)):
            raise InputError(too_many_cells(int(line[1]))) from None
        raise InputError('A quotation mark (") is opened and never closed.') from None
    return cells.reset_index(drop=True), reported


def _sample(text: str) -> list[str]:
    return [line[0] for line in islice(re.finditer(r"\S.*|\t.*", text), 200)]


def _aligned_by_spaces(text: str) -> tuple[str, str]:
    """Take the # off a commented header. Between wide gaps, names may hold spaces."""
    comments = re.match(r"\s*(?:#.*\n)*", text)
    *title, header = (comments[0] if comments else "").removesuffix("\n").split("\n")
    if header.startswith("#"):
        text = "\n" * len(title) + text[len("\n".join([*title, "#"])) :]
    lines = _sample(text)
    tabbed = [re.sub(" {2,}", "\t", line.strip()) for line in lines]
    if lines and _fit(tabbed, "\t") > _fit(lines, SPACES) + _DOUBT[SPACES]:
        return re.sub(" {2,}", "\t", re.sub("(?m)^ +| +$", "", text)), "\t"
    return text, SPACES


def too_many_cells(line: int) -> str:
    return (
        f"Line {line} has more cells than the header or the others. If a value holds the separator,"
        " as 1,250 holds a comma, put it in quotation marks."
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


def _workbook(data: bytes) -> pd.DataFrame:
    """Return the sheet that holds the most cells."""
    try:
        unpacked = sum(part.file_size for part in ZipFile(BytesIO(data)).infolist())
        sheets = _sheets(data) if unpacked <= 60 * MAX_WORKBOOK_CELLS else None
    except Exception:  # a damaged workbook can fail in any of its layers
        raise InputError("The file is not an .xlsx workbook, or is damaged or locked.") from None
    if sheets is None:
        raise InputError(f"A workbook may hold {MAX_WORKBOOK_CELLS:,} cells. Save it as CSV.")
    rows = max(
        sheets, key=lambda sheet: sum(bool(cell) for row in sheet for cell in row), default=[]
    )
    return pd.DataFrame(dict(enumerate(zip_longest(*rows, fillvalue=""))), dtype=str)


def _sheets(data: bytes) -> list[list[list[str]]] | None:
    """Return each visible sheet's rows, or None as soon as there are too many cells."""
    book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
    sheets, room = [], MAX_WORKBOOK_CELLS
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # the stated size is often wrong
        rows, width = [], 1
        for row in sheet.iter_rows(values_only=True):
            rows.append([_as_text(value) for value in row])
            width = max(width, len(row))
            if width * len(rows) > room:
                return None
        sheets.append(rows)
        room -= width * len(rows)
    return sheets


def _as_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
