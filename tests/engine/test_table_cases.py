"""Files as people really save them. Each test stands for a kind, and tries its relatives too."""

from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from engine import InputError, fit_linear, read_table
from engine.tables import roles
from engine.tables.encode import encode
from engine.tables.export import with_predictions
from engine.tables.reader import Choices, parse_table, read_grid

TABLES = Path(__file__).parents[1] / "data" / "tables"


def table(source, **choices):
    """Read a file by its name, or else the text itself."""
    data, name = (
        (source.encode(), "a.csv") if "\n" in source else ((TABLES / source).read_bytes(), source)
    )
    return parse_table(read_grid(data, name, choices.get("sheet")), Choices(**choices))


def slope(read):
    usual = roles.for_regression(read, one_input=True)
    data = encode(read.frame, usual.inputs, usual.target)
    return fit_linear(data.X, data.t).weights[0]


def column(read, name):
    return [None if pd.isna(value) else value for value in read.frame[name]]


@pytest.mark.parametrize(
    ("source", "name", "values"),
    [
        ("r_table_comma.csv", "height", [58, 59, 60]),
        ("r_table_subset.tsv", "height", [59, 62, 66]),
        ("r_table_iris.txt", "length", [5.1, 4.9, 6.3, 5.8]),
        ("mpg cyl\nMazda 21 6\nDatsun 22.8 4\nHornet 21.4 6", "mpg", [21, 22.8, 21.4]),
        ("a,b\n1,5.1,3.5\n2,4.9,3.1\n7,4.7,3.2", "a", [5.1, 4.9, 4.7]),
        ('"a";"b"\n"1";NA;2,5\n"2";3;NA\n"3";4;1', "b", [2.5, None, 1]),
        ("x;y;\n1;2;3\n2;4;5\n3;6;7", "x", [1, 2, 3]),
        ("x;y\n0,5;2;3\n1,5;4;5\n2,5;6;7", "x", [0.5, 1.5, 2.5]),
    ],
)
def test_a_header_that_is_one_cell_short_names_the_right_columns(source, name, values):
    assert column(table(source), name) == values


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


def test_the_sheet_is_the_one_that_the_workbook_opens_on_or_the_chosen_one():
    read = table("two_sheets.xlsx")
    assert (len(read.frame), read.notes) == (12, ["This is the sheet “Results”, one of 2."])
    assert list(table("two_sheets.xlsx", sheet="Raw log").frame) == ["id", "a", "b"]
    with pytest.raises(InputError, match="Choose from Results, Raw log"):
        table("two_sheets.xlsx", sheet="Other")


@pytest.mark.parametrize(
    ("source", "names", "rows"),
    [
        ("formatted_last_row.xlsx", "x|y", 20),
        (
            "titled_years.csv",
            "Country Name|Country Code|Indicator Name|Indicator Code|2000|2001|2002|2003|2004",
            4,
        ),
        ("years_two_labels.csv", "country|code|2019|2020", 3),
        ("country,2021,2020\nA,1,2\nB,3,4", "country|2021|2020", 2),
        ("country,2019\nA,1.5\nB,2.5\nC,3", "country|2019", 3),
        ("place,1/22/20,1/23/20\nA,1,2\nB,3,4", "place|1/22/20|1/23/20", 2),
        ("name,from,to\nAl,1990,1995\nBo,1750,1770\nCy,1650,1690", "name|from|to", 3),
        ("word_in_first_row.csv", "name|score", 5),
        ("name,mark\nAnn,away\nBo,3\nCy,4\nDi,5", "name|mark", 4),
        ("name,a,b\nAl,absent,absent\nBo,3,1\nCy,4,2", "name|a|b", 3),
        ("x,y\nn.d.,n.d.\n1,2\n3,4\n5,6", "x|y", 4),
        ("name,absent\nAl,2\nBo,3", "name|absent", 2),
        ("Year,2024\nname,score\nBo,3\nCy,4\nDi,5\nEd,6", "name|score", 4),
        ("Author:,Ann\nname,score\nBo,3\nCy,4\nDi,5", "name|score", 3),
        ("Growth, trial\ndose,10,20\n1,2,3\n2,3,4\n3,4,5", "dose|10|20", 3),
        ("merged_header.xlsx", "Mass|Trial 1 time|Trial 1 speed|Trial 2 time|Trial 2 speed", 3),
        (",A,,B,\nm,t,v,t,v\n1,2,3,4,5\n2,3,4,5,6\n3,4,5,6,7", "m|A t|A v|B t|B v", 3),
        ("land,people,\n,2019,2020\nA,1,2\nB,3,4\nC,5,6", "land|people 2019|people 2020", 3),
        ("second_header_row.csv", "RespondentID|Do you cycle?|Do you swim?", 4),
        ("Q1,Q2,Q3\nYour age,Your height,Your weight\n1,2,3\n2,3,4\n3,4,5", "Q1|Q2|Q3", 3),
        ("name,city,score\nAl,Paris,\nBo,Rome,3\nCy,Oslo,4", "name|city|score", 3),
        ("comments_above.txt", "|".join(f"column {n}" for n in range(1, 6)), 4),
        ('# a, "b\n#x,y\n1,2\n# paused, for 5, minutes\n3,4\n5,6', "x|y", 3),
        ("#,name,score\n1,Al,3\n2,Bo,4", "column 1|name|score", 2),
        ("repeated_header.txt", "Year|Jan|Feb|J-D", 5),
        ("x,y\n1,2\n2,3\nx,y\n3,4\n4,5", "x|y", 4),
        ("name,y\na,1\nb,2\nc,3\nSource: the census,2020", "name|y", 3),
        ("x,y\n1,2\n2,3\n3,4\n4,5\n\nmass,time\n10,20\n30,40", "x|y", 4),
        ('name,remark,y\nAl,"one, two\nthree",1\nBo,,2\nCy,,3', "name|remark|y", 3),
    ],
)
def test_the_header_and_the_rows_are_found(source, names, rows):
    frame = table(source).frame
    assert ("|".join(frame), len(frame)) == (names, rows)


def test_the_user_says_where_the_header_is():
    text = "x,y\n1,2\n2,3\n3,4\n4,5\n\nmass,time\n10,20\n30,40"
    assert "Lines 7 to 9 look like another table" in " ".join(table(text).notes)
    assert table(text, header=7).frame.to_dict("list") == {"mass": [10, 30], "time": [20, 40]}
    assert list(table("10,20\n1,2\n3,4", header=1).frame) == ["10", "20"]
    assert len(table("years_two_labels.csv", header=0).frame) == 4
    with pytest.raises(InputError, match="Line 6 is empty"):
        table(text, header=6)


BODY = "name,x,y\na,1,4\nb,2,8\nc,4,16\nd,5,20\ne,9,36\n"


@pytest.mark.parametrize(
    ("source", "rows"),
    [
        ("total_and_average.csv", 10),
        (BODY + "Mean,4.2,16.8\nStd dev,3.11,12.46\nMax,9,36", 5),
        (BODY + "Average,,16.8", 5),
        (BODY + "Yhteensä,21,84", 5),
        (BODY + ",21,84", 5),
        (BODY.replace("c,", "North total,3,12\nc,") + "Subtotal,18,72\nGrand total,21,84", 5),
        (BODY + "Max,3,12", 6),
        (BODY.replace("c,", "Total,"), 5),
        (BODY + "Total Recall,3,12", 6),
    ],
)
def test_rows_that_sum_up_the_others_are_set_aside_and_no_others(source, rows):
    read = table(source)
    assert (len(read.frame), slope(read)) == (rows, pytest.approx(4))


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("stray_quotes.csv", 2),
        ('x,y,size\n1,2,5\n2,3,"\n3,4,6\n4,5,"\n5,6,7', 3),
        ('x,y\n1,2\n3,"4\n5,6', 3),
    ],
)
def test_a_stray_quotation_mark_is_named_with_its_line(source, line):
    with pytest.raises(InputError, match=f"on line {line} and never closed"):
        table(source)


def test_rows_whose_cells_all_hold_line_breaks_keep_every_column():
    rows = "".join(f'{n},"a\nb","c\nd","e\nf",{2 * n}\n' for n in range(4))
    assert column(table(rows), "column 5") == [0, 2, 4, 6]


def test_line_numbers_hold_below_a_cell_of_several_lines():
    assert table('remark,y\n"a\nb",1\nc,2\nd,3').frame.index.tolist() == [2, 4, 5]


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


@pytest.mark.parametrize(
    "source",
    [
        BODY.replace("a,", "All regions,21,84\na,", 1),
        BODY.replace("a,", "Points Possible,10,100\na,", 1),
        BODY + ",4.2,16.8",
        "0,1\n1.5,6.0\n2.0,8.0\n3.0,12.0\n4.0,16.0\n5.5,22.0",
    ],
)
def test_a_first_or_unlabelled_row_that_is_no_data_is_not_fitted(source):
    assert len(table(source).frame) == 5
