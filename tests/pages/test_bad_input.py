"""What fuzzing has found. Every reply is checked for an apology, and a warning is an error."""

import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from visiting import bare, refusals, text, with_table

from engine import InputError, read_table

TABLES = Path(__file__).parents[1] / "data" / "tables"


def a_table(rows):
    return "x,t\n" + "\n".join(f"{x!r},{t!r}" for x, t in rows)


def test_a_number_with_a_power_of_ten_can_be_raised_to_a_power():
    app = bare("gradient-descent", panels="update", optimizer_1="adam", beta_1=1e-5, runs=1)
    assert "(1×10−5)" in text(app)


def test_two_points_a_hair_apart_leave_a_low_degree_its_fit():
    assert "Train RMSE" in text(bare("curve-fitting", panels="errors", added="1e-200,1"))


def test_one_far_input_among_the_unseen_rows_leaves_a_line_its_fit():
    rows = [(n / 30, n % 7) for n in range(29)] + [(1e12, 1)]
    for seed in range(6):
        assert "Train RMSE" in text(with_table("curve-fitting", a_table(rows), M=1, seed=seed))


def test_a_formula_too_steep_for_a_step_says_so():
    app = bare("gradient-descent", panels="gradient,update", surface="formula", f="1e300x")
    assert refusals(app) == ["This run could not take a step."]


def test_the_faintest_of_slopes_is_shaded():
    assert not refusals(bare("gradient-descent", panels="paths", surface="formula", f="1e-320x"))


def test_a_design_matrix_too_large_for_floats_says_so():
    table = a_table((1e30 * n, n % 7) for n in range(30))
    assert "larger units" in refusals(with_table("curve-fitting", table, M=15, tab="design"))[0]


def test_the_bowls_height_is_not_rounded_away_in_small_units():
    table = a_table((n, 1e-13 * (n % 7)) for n in range(30))
    assert re.search(
        r"height is the sum of squares: [\d.]+×10⁻²",
        text(with_table("regression", table, enlarged="bowl")),
    )


@pytest.mark.parametrize("page", ["regression", "boundaries"])
def test_a_column_too_small_to_square_is_refused_as_one_too_large_is(page):
    table = "x,y,t\n" + "\n".join(f"{5e-324 * (n % 4)},{n},{n % 2}" for n in range(30))
    assert "smaller units" in refusals(with_table(page, table))[0]


def test_numbers_whose_sum_overflows_are_read():
    table = "x,t\n" + "\n".join(f"{1e308 / (1 + n % 2)},{n}" for n in range(9))
    assert len(read_table(table.encode(), "a.csv")) == 9


def test_a_workbook_with_a_row_beyond_excels_last_is_refused():
    with ZipFile(TABLES / "one_text_cell.xlsx") as old, ZipFile(file := BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'<row r="7"', b'<row r="1048577"'))
    with pytest.raises(InputError, match="1,048,576"):
        read_table(file.getvalue(), "a.xlsx")
