"""What the columns hold in files as people really save them, and what is made of them."""

from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from reading import column, slope, table

from engine import InputError, fit_linear, read_table
from engine.tables import roles
from engine.tables.encode import encode
from engine.tables.export import with_predictions


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("sentinel.csv", "-99.99"),
        ("sentinel9999.csv", "9999"),
        ("x;y\n1;2\n2;-999,9\n3;6\n4;8", "-999,9"),
        ("x,y\n-3,-6\n2,4\n3,-9999\n4,8", "-9999"),
        ("x,y\n1000,2000\n0,0\n3,-99\n4,8", "-99"),
    ],
)
def test_a_code_for_missing_is_set_aside_and_said_and_can_be_undone(source, code):
    read = table(source)
    assert slope(read) == pytest.approx(2)
    assert read.missing == [code]
    assert "code for “missing”" in read.notes[0]
    assert table(source, missing=[]).frame.notna().all(axis=None)


@pytest.mark.parametrize(
    "values",
    [(499, 999, 1299, 9999, 5000), (0.99, 1.49, 9.99, 2.5), (52, 99, 60, 55), (-120, -99, -80)],
)
def test_nines_among_their_like_are_kept(values):
    text = "x,y\n" + "\n".join(f"{n},{value}" for n, value in enumerate(values))
    assert column(table(text), "y") == list(values)


def test_the_user_says_what_means_missing():
    text = "region,age\nNA,21\nEU,-1\nEU,99\nAS,23.0\nEU,22"
    assert "99 lies far from the rest" in table(text.replace("-1", "20")).notes[0]
    read = table(text, missing=["-1.0", 99])
    assert column(read, "age") == [21, None, None, 23, 22]
    assert column(read, "region")[0] == "NA"


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_a_workbooks_numbers_are_numbers_whatever_the_decimal_mark(decimal):
    values = column(table("one_text_cell.xlsx", decimal=decimal), "y")
    assert values[:5] == [1.125, 1.625, 2.125, None if decimal == "." else 3.1, 3.125]


def test_a_percentage_is_what_the_sheet_shows():
    assert column(table("percent.xlsx"), "score") == [50, 60, 70]


@pytest.mark.parametrize(
    ("source", "values"),
    [
        ("durations.csv", [0, 30, 60, 90]),
        ("t,y\n0:00:30,1\n1:00:00,2\n26:10:00,3", [0.5, 60, 1570]),
        ("t,y\n59:30,1\n1:00:30,2", [59.5, 60.5]),
        ("t;y\n1:23,5;1\n1:24,25;2", [83.5, 84.25]),
        ("t,y\n12:10 AM,1\n12:10\u202fPM,2\n8:49 pm,3", [10, 730, 1249]),
    ],
)
def test_a_duration_is_a_quantity(source, values):
    assert table(source).frame.iloc[:, 0].tolist() == values


@pytest.mark.parametrize(
    ("source", "moments"),
    [
        ("forms_timestamp.csv", ["2024-03-05 01:49:33", "2024-03-05 14:01:10", "2024-03-06 12:15"]),
        ("narrow_space_times.csv", ["2024-03-14 20:49", "2024-03-15 09:01", "2024-03-16 13:15"]),
        (
            "t;y\nMon, 4 Mar 2024 10:00 GMT+5:30;1\nMarch 5, 2024 at 8:00 PM;2",
            ["2024-03-04 04:30", "2024-03-05 20:00"],
        ),
    ],
)
def test_a_timestamp_is_a_date(source, moments):
    assert table(source).frame.iloc[:, 0].tolist() == [*map(pd.Timestamp, moments)]


@pytest.mark.parametrize(
    ("source", "name", "values"),
    [
        ("mostly_errors.csv", "level", [2.5, None, None, None, 9, None, 12]),
        ("x;y\n1;#WERT!\n2;Err:502\n3;#####\n4;7", "y", [None, None, None, 7]),
        ("x,y\n1,away\n2,away\n3,away\n4,away\n5,1\n6,2\n7,3", "y", [None] * 4 + [1, 2, 3]),
        ("flagged_values.tsv", "2018", [5.3, 7.2, 3.3, 4.4]),
        ("flagged_values.tsv", "2019", [5.6, 7.1, 3.5, 4.6]),
        ("x,y\n1,2.5*\n2,3 (e)\n3,4[1]", "y", [2.5, 3, 4]),
        ("x,y\n1,5 kg\n2,7.5 kg\n3,8kg", "y", [5, 7.5, 8]),
        ("x,y\n1,5 kg\n2,750 g\n3,8 kg", "y", ["5 kg", "750 g", "8 kg"]),
        ("x,y\n1,500\n2,7k\n3,800", "y", [500, None, 800]),
    ],
)
def test_errors_and_footnote_marks_leave_a_column_of_numbers(source, name, values):
    assert column(table(source), name) == values


def test_the_user_says_what_a_column_holds():
    text = "zip,day,serial,grade\n01067,20240301,45352,1\n10115,20240315,45366.5,2"
    assert column(table(text), "zip") == ["01067", "10115"]
    kinds = {"zip": "number", "day": "date", "serial": "date", "grade": "category"}
    frame = read_table(text.encode(), "a.csv", kinds=kinds)
    assert frame.iloc[1].tolist() == [
        10115,
        *map(pd.Timestamp, ["2024-03-15", "2024-03-15 12:00"]),
        "2",
    ]
    with pytest.raises(InputError, match="no column “Zip”"):
        table(text, kinds={"Zip": "number"})


@pytest.mark.parametrize(
    ("source", "inputs", "target"),
    [
        ("ticket.csv", ["age"], "fare"),
        ("sparse_comments.csv", ["x"], "y"),
        ("long_ids.csv", ["x"], "t"),
        ("r_table_comma.csv", ["height"], "weight"),
        ("constant_target.csv", ["x"], "t"),
        (
            "PassengerId,name,sex,x,y,spare\n7,Al,m,1,2,\n3,Bo,f,2,3,\n9,Cy,m,4,4,1\n1,Di,f,3,1,",
            ["sex", "x"],
            "y",
        ),
    ],
)
def test_identifiers_names_and_mostly_empty_columns_start_unselected(source, inputs, target):
    read = table(source)
    assert roles.for_regression(read, one_input=False) == roles.Roles(inputs, target)
    assert encode(read.frame, inputs, target).usable.all()


def test_the_class_is_no_constant_and_an_axis_no_identifier_and_spellings_are_merged():
    answers = ["Yes", "yes", "No", "no", "YES", "No"]
    text = "id,a,b,passed,year\n" + "\n".join(
        f"{n},{n * n},{n % 4}.5,{a},2024" for n, a in enumerate(answers)
    )
    read = table(text)
    assert roles.for_classification(read) == roles.Roles(["a", "b"], "passed")
    assert encode(read.frame, ["a", "b"], "passed", classify=True).classes == ["No", "Yes"]


def predictions(source):
    read = table(source)
    data = encode(read.frame, ["x"], "t")
    return with_predictions(read, data, fit_linear(data.X, data.t).predict, 0).decode("utf-8-sig")


def test_a_download_keeps_the_users_own_cells_and_their_way_of_writing():
    assert predictions("long_ids.csv").splitlines()[2].startswith("20240000000000002;1;3;3;0;")
    text = "zip\tx\tt\n" + "".join(f"0106{n}\t{n},50\t-{n},5 €\n" for n in range(5))
    assert predictions(text).splitlines()[2].startswith("01061\t1,50\t-1,5 €\t-1,5\t0\t")


def test_a_download_predicts_the_rows_that_lack_a_target():
    text = predictions("rows_to_predict.csv")
    assert text.splitlines()[-1] == "12;;25,5;;new"
    back = pd.read_csv(BytesIO(text.encode()), sep=";", decimal=",")
    np.testing.assert_allclose(back["prediction"], 1.5 + 2 * back["x"])


def test_rows_to_predict_are_encoded_like_the_fitted_ones():
    read = table("day,c,t\n2024-01-01,b,\n2024-01-03,a,1\n2024-01-04,b,2\n2024-01-09,z,")
    data = encode(read.frame, ["day", "c"], "t")
    assert (data.X.tolist(), data.X_unanswered.tolist()) == ([[0, 0], [1, 1]], [[-2, 1]])


def one_column(*cells):
    return "n;v\n" + "".join(f"{n};{cell}\n" for n, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "values", "note"),
    [
        ("20240131 20240201", "2024-01-31 2024-02-01", "20240201 is read as 2024-02-01"),
        ("Nov-99 Jan-00", "1999-11-01 2000-01-01", "Jan-00 is read as 2000-01-01"),
        ("2020Q4 2021-Q1 2021M02", "2020-10-01 2021-01-01 2021-02-01", ""),
        ("2001-02 2002-03 2012-13", [2001, 2002, 2012], "2001-02 is read as 2001"),
        ("2001-02 2001-03", "2001-02-01 2001-03-01", ""),
        ("59.81 59.95 1:00.20", [59.81, 59.95, 60.2], "1:00.20 is read as 60.2"),
        (
            "21:00 22:00 23:00 00:00 01:00 02:00 03:00",
            [1260, 1320, 1380, 0, 60, 120, 180],
            "midnight",
        ),
        ("12% 15% 0.18", [12, 15, 0.18], "mixes 12% and 0.18"),
        ("$900 €120 5", [900, 120, 5], "mixes $900 and €120."),
        ("20 21 -32768 23 9.9E+37", [20, 21, None, 23, None], "-32768 is taken as a code"),
        ("21.5 22 -127 23 22.5", [21.5, 22, -127, 23, 22.5], "-127 lies far from the rest"),
        ("+ - ++ -", ["+", "-", "++", "-"], ""),
        ("EU NA AS", ["EU", "NA", "AS"], ""),
    ],
)
def test_what_might_surprise_is_read_rightly_and_said(cells, values, note):
    read = table(one_column(*cells.split()))
    assert column(read, "v") == (
        [*map(pd.Timestamp, values.split())] if isinstance(values, str) else values
    )
    assert note in " ".join(read.notes)


def test_dates_that_may_have_the_year_first_are_asked_about():
    text = one_column("24/01/29", "24/01/30", "24/01/31", "24/02/01")
    with pytest.raises(InputError, match="the year or the day first"):
        table(text)
    assert column(table(text, year_first=True), "v")[-1] == pd.Timestamp("2024-02-01")
    assert column(table(text, day_first=True), "v")[-1] == pd.Timestamp("2001-02-24")
