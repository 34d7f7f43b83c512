"""Workbooks that LibreOffice saved. tests/data/make_workbooks.py says how."""

from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from engine import InputError, read_table
from engine.tables.reader import parse_table, read_grid

SAVED = Path(__file__).parents[1] / "data" / "workbooks"
KINDS = ["xlsx", "xls", "ods"]


def read(kind, **choices):
    return read_table((SAVED / f"lab.{kind}").read_bytes(), f"lab.{kind}", **choices)


def test_the_csv_holds_what_was_typed():
    row = read("csv").iloc[1].tolist()
    day = pd.Timestamp("2024-03-14")
    assert row[:-1] == [
        "01068",
        day,
        day + pd.Timedelta("9h30m"),
        90,
        75,
        1560,
        7,
        -1234.5,
        2.125,
        "FALSE",
        4.25,
    ]
    assert pd.isna(row[-1])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("choices", [{}, {"decimal": ","}, {"day_first": False}])
def test_one_sheet_gives_the_same_values_in_every_format(kind, choices):
    assert_frame_equal(read(kind, **choices), read("csv"))


@pytest.mark.parametrize("kind", KINDS)
def test_it_opens_on_the_active_sheet_and_offers_the_visible_ones(kind):
    grid = read_grid((SAVED / f"lab.{kind}").read_bytes(), f"lab.{kind}")
    assert (grid.sheet, grid.sheets) == ("Results", ["Log", "Results"])
    assert parse_table(grid).frame.index.tolist() == [4, 5, 6, 7]
    assert read(kind, sheet="Log").to_numpy().tolist() == [[1, 1]] * 30


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_workbook_is_refused(kind):
    with pytest.raises(InputError, match="damaged"):
        read_table((SAVED / f"lab.{kind}").read_bytes()[:3000], f"lab.{kind}")


def test_formulas_with_no_saved_results_are_named():
    book, file = openpyxl.Workbook(), BytesIO()
    for row in [["x", "double"], *([n, f"=2*A{n}"] for n in range(2, 6))]:
        book.active.append(row)
    book.save(file)
    with pytest.raises(InputError, match="“double” holds formulas that were saved without"):
        read_table(file.getvalue(), "a.xlsx")


def test_repeated_rows_are_counted_before_they_are_made():
    source, file = ZipFile(SAVED / "lab.ods"), BytesIO()
    content = source.read("content.xml").decode()
    row = "<table:table-row "
    with ZipFile(file, "w") as archive:
        repeated = content.replace(row, f'{row}table:number-rows-repeated="999999999" ', 1)
        archive.writestr("content.xml", repeated)
    with pytest.raises(InputError, match="500,000 cells"):
        read_table(file.getvalue(), "a.ods")
