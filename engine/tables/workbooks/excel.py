"""Excel's two formats."""

from collections.abc import Iterator
from datetime import timedelta
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile

import openpyxl
import xlrd
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.styles.numbers import is_timedelta_format

from ...errors import InputError
from ..grid import UNCALCULATED
from .cells import Cell, Placed, Workbook, as_shown, check_size

LAST_ROW = 2**20


def open_xlsx(data: bytes) -> Workbook:
    check_size(ZipFile(BytesIO(data)), b"</v>", b"</is>")
    book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)

    def stored(sheet: Any) -> Iterator[Any]:
        sheet.reset_dimensions()  # the stated size is often wrong
        for number, row in enumerate(sheet.iter_rows(), 1):  # which counts up to any stated row
            if number > LAST_ROW:
                raise InputError(f"The workbook is damaged: Excel has only {LAST_ROW:,} rows.")
            yield from (cell for cell in row if cell is not EMPTY_CELL) if row else ()

    def cells(name: str) -> Iterator[Placed]:
        blank = set()
        for cell in stored(book[name]):
            if cell.value is not None:
                yield cell.row, cell.column - 1, as_shown(cell.value, cell.number_format)
            elif cell.data_type == "n":
                blank.add((cell.row, cell.column))
        if blank:  # openpyxl gives either the results or the formulas, so it takes a second look
            for cell in stored(openpyxl.load_workbook(BytesIO(data), read_only=True)[name]):
                if cell.data_type == "f" and (cell.row, cell.column) in blank:
                    yield cell.row, cell.column - 1, Cell(UNCALCULATED)

    visible = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return Workbook(visible, book.active.title if book.active else "", cells)


def open_xls(data: bytes) -> Workbook:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=StringIO()
    )

    def shown(cell: Any) -> Cell:
        number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        match cell.ctype:
            case xlrd.XL_CELL_DATE if cell.value < 1 or is_timedelta_format(number_format.lower()):
                return as_shown(timedelta(seconds=round(cell.value * 86_400, 3)), number_format)
            case xlrd.XL_CELL_DATE:
                return as_shown(xlrd.xldate_as_datetime(cell.value, book.datemode))
            case xlrd.XL_CELL_BOOLEAN:
                return as_shown(bool(cell.value))
            case xlrd.XL_CELL_ERROR:
                return Cell(xlrd.error_text_from_code[cell.value])
        return as_shown(cell.value, number_format)

    def cells(name: str) -> Iterator[Placed]:
        for line, row in enumerate(book.sheet_by_name(name).get_rows(), 1):
            yield from ((line, k, shown(cell)) for k, cell in enumerate(row) if cell.value != "")

    visible = [sheet for sheet in book.sheets() if not sheet.visibility]
    # xlrd calls the sheet that is on top `sheet_visible`.
    active = next((sheet.name for sheet in visible if sheet.sheet_visible), "")
    return Workbook([sheet.name for sheet in visible], active, cells)
