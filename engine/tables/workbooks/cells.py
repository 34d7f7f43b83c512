"""What every kind of workbook is read into."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple
from zipfile import ZipFile

from ...errors import InputError

MAX_WORKBOOK_CELLS = 500_000  # a workbook is far slower to read than text
MAX_UNPACKED_MEGABYTES = 200
TOO_LARGE = (
    f"A workbook may hold {MAX_WORKBOOK_CELLS:,} cells, and unpack to {MAX_UNPACKED_MEGABYTES} MB. "
    "Save the sheet as CSV."
)


class Cell(NamedTuple):
    text: str
    value: float | datetime | None = None


Placed = tuple[int, int, Cell]  # its row from 1, and its column from 0


@dataclass(frozen=True)
class Workbook:
    sheets: Sequence[str]  # those that are not hidden
    active: str  # the one that it opens on
    cells: Callable[[str], Iterator[Placed]]  # of a sheet, leaving out the empty ones


def as_shown(value: object, number_format: str = "") -> Cell:
    """Return a cell in the units that the sheet shows: 50% is 50, as in the sheet saved as CSV."""
    codes = _codes(number_format)
    match value:
        case bool():
            return Cell(str(value).upper())
        case int() | float() if "%" in codes:
            return Cell(f"{100 * value:.15g}%", float(f"{100 * value:.15g}"))
        case int() | float():
            digits = str(value) if isinstance(value, int) else f"{value:.15g}"
            return Cell(digits.zfill(len(codes) if set(codes) == {"0"} else 0), float(value))
        case datetime():
            return Cell(str(value).removesuffix(" 00:00:00"), value)
        case date():
            return as_shown(datetime.combine(value, time()))
        case time():
            return as_shown(datetime.combine(date.min, value) - datetime.min, number_format)
        case timedelta():
            seconds = value.total_seconds()
            sign, (minutes, rest) = "-" if seconds < 0 else "", divmod(abs(seconds), 60)
            rest_text = f"{rest:06.3f}".rstrip("0").rstrip(".")
            if "s" in codes and "h" not in codes:
                return Cell(f"{sign}{minutes:.0f}:{rest_text}", seconds)
            return Cell(f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{rest_text}", seconds / 60)
    return Cell(str(value))


@lru_cache(256)
def _codes(number_format: str) -> str:
    """Leave out quoted text, colours and the like, where a % is only a character."""
    return re.sub(r'"[^"]*"|[\\_*].|\[[^hms][^]]*]', "", number_format.lower())


def check_size(archive: ZipFile, *marks: bytes) -> None:
    """Count the `marks` that each filled cell leaves in the XML, far sooner than parsing it."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
        raise InputError(TOO_LARGE)
    count = 0
    for name in archive.namelist():
        if name == "content.xml" or name.startswith("xl/worksheets/"):
            with archive.open(name) as part:
                while chunk := part.read(2**20):
                    count += sum(map(chunk.count, marks))
                    if count > MAX_WORKBOOK_CELLS:
                        raise InputError(TOO_LARGE)
