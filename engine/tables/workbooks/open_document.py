"""LibreOffice's format, .ods.

It is read from its XML. The libraries for it either drop percent signs or unroll repeated rows
before any limit can apply, and a formatted sheet repeats its last row a million times.
"""

import re
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

import pandas as pd

from ...errors import InputError
from ..grid import UNCALCULATED
from .cells import (
    MAX_WORKBOOK_CELLS,
    TOO_LARGE,
    Cell,
    Placed,
    Workbook,
    as_shown,
    check_size,
)

OFFICE, TABLE, TEXT, STYLE, CONFIG = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "config")
)


def open_ods(data: bytes) -> Workbook:
    archive = ZipFile(BytesIO(data))
    check_size(archive, b"office:value-type=")
    sheets: dict[str, list[Placed]] = {}
    hidden_styles, cells, line, room = set(), list[Placed](), 1, MAX_WORKBOOK_CELLS
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{TABLE}table-row":
            repeats, filled = int(element.get(f"{TABLE}number-rows-repeated", 1)), _row(element)
            if (room := room - repeats * len(filled)) < 0:
                raise InputError(TOO_LARGE)
            cells += [(line + n, column, cell) for column, cell in filled for n in range(repeats)]
            line += repeats
            element.clear()
        elif element.tag == f"{TABLE}table":
            if element.get(f"{TABLE}style-name") not in hidden_styles:
                sheets[element.attrib[f"{TABLE}name"]] = cells
            cells, line = [], 1
        elif element.find(f"{STYLE}table-properties[@{TABLE}display='false']") is not None:
            hidden_styles.add(element.get(f"{STYLE}name"))
    return Workbook(list(sheets), _active(archive), lambda name: iter(sheets[name]))


def _active(archive: ZipFile) -> str:
    if "settings.xml" not in archive.namelist():
        return ""
    settings = fromstring(archive.read("settings.xml"))
    return settings.findtext(f".//{CONFIG}config-item[@{CONFIG}name='ActiveTable']", "")


def _row(row: Element) -> list[tuple[int, Cell]]:
    filled: list[tuple[int, Cell]] = []
    column = 0
    for element in row:
        repeats, cell = int(element.get(f"{TABLE}number-columns-repeated", 1)), _cell(element)
        if cell.text:
            if len(filled) + repeats > MAX_WORKBOOK_CELLS:
                raise InputError(TOO_LARGE)
            filled += [(column + n, cell) for n in range(repeats)]
        column += repeats
    return filled


def _cell(element: Element) -> Cell:
    paragraphs = element.findall(f"{TEXT}p")
    text = "\n".join("".join(_pieces(paragraph)) for paragraph in paragraphs)
    match element.get(f"{OFFICE}value-type"):
        case "percentage":
            return as_shown(float(element.attrib[f"{OFFICE}value"]), "0%")
        case "float" | "currency" if not text.startswith(("#", "Err:")) or text.startswith("##"):
            zeros = "0" * len(text) if text.isdigit() else ""
            return as_shown(float(element.attrib[f"{OFFICE}value"]), zeros)
        case "date":
            moment = datetime.fromisoformat(element.attrib[f"{OFFICE}date-value"])
            return as_shown(moment.replace(tzinfo=None))
        case "time":
            span = pd.Timedelta(element.attrib[f"{OFFICE}time-value"]).to_pytimedelta()
            return as_shown(span, "mm:ss" if _shows_seconds(text, span.total_seconds()) else "")
        case "boolean":
            return as_shown(element.get(f"{OFFICE}boolean-value") == "true")
        case None if f"{TABLE}formula" in element.attrib and not paragraphs:
            return Cell(UNCALCULATED)
    return Cell(text)


def _pieces(element: Element) -> Iterator[str]:
    """Spaces beyond the first, tabs and line breaks are elements of their own."""
    yield " " if element.tag in (f"{TEXT}s", f"{TEXT}tab", f"{TEXT}line-break") else ""
    yield element.text or ""
    for child in element:
        yield from _pieces(child)
        yield child.tail or ""


def _shows_seconds(text: str, seconds: float) -> bool:
    """Whether 1:30 on the sheet stands for 90 seconds, and not for 90 minutes."""
    fields = re.fullmatch(r"-?([0-9]+):([0-9]{2})(?:[.,][0-9]+)?", text)
    return fields is not None and abs(60 * int(fields[1]) + int(fields[2]) - abs(seconds)) <= 1
