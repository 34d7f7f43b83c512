from io import BytesIO
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from engine import InputError, read_table
from engine.tables.encode import encode
from engine.tables.export import with_results
from engine.tables.reader import parse_table, read_grid

DATA = Path(__file__).parents[1] / "data"


def read(text, **hints):
    return read_table(text.encode(), "table.csv", **hints)


def workbook(*sheets):
    book, file = openpyxl.Workbook(), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def european(text):
    return text.replace(",", ";").replace(".", ",")


AS_SAVED = {
    "semicolons and decimal commas": lambda text: european(text).encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "tabs and decimal commas": lambda text: european(text).replace(";", "\t").encode(),
    "spaces": lambda text: text.replace(",", "   ").encode(),
    "spaces and decimal commas": lambda text: european(text).replace(";", " ").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "Windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "sep= line": lambda text: ("sep=|\n" + text.replace(",", "|")).encode(),
    "title": lambda text: ("Lab 3, results\nExported 2024-01-05\n\n" + text).encode(),
    "title without a gap": lambda text: ("My measurements\n" + text).encode(),
    "blank rows": lambda text: text.replace("\n", "\n\n,\n", 4).encode(),
    "stray spaces": lambda text: text.replace(",", " , ").encode(),
    "last separator": lambda text: text.replace("\n", ",\n").encode(),
    "quoted": lambda text: (
        '"' + text.strip().replace(",", '","').replace("\n", '"\n"') + '"'
    ).encode(),
    "units row": lambda text: text.replace("\n", "\n(a),(b)\n", 1).encode(),
    "totals": lambda text: (text + "Total,99\n").encode(),
    "pasted in a fence": lambda text: f"```\n{text}```\n".encode(),
    "full-width digits": lambda text: text.replace("5", "５").encode(),
}


@pytest.mark.parametrize("sample", ["cooling.csv", "flats.csv"])
@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(sample, save):
    frame = read_table(save((DATA / sample).read_text()), sample)
    assert_frame_equal(frame, pd.read_csv(DATA / sample), check_dtype=False)


def test_a_workbook_reads_like_the_clean_file():
    clean = pd.read_csv(DATA / "flats.csv")
    data = workbook([["Read me"]], [["Flats"], [], list(clean), *clean.to_numpy().tolist()])
    assert_frame_equal(read_table(data, "Flats.XLSX"), clean, check_dtype=False)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("x;y\n1,1;2,2\n3,3;4,1", [[1.1, 2.2], [3.3, 4.1]]),
        ("1,1;2,2\n3,3;4,1", [[1.1, 2.2], [3.3, 4.1]]),
        ("1,5 2,5\n3,5 4,5", [[1.5, 2.5], [3.5, 4.5]]),
        ("1,2\n3,4", [[1, 2], [3, 4]]),
        ("1, 2\n3, 4", [[1, 2], [3, 4]]),
        ("Results\n1 2 3\n4 5 6\n7 8 9", [[1, 2, 3], [4, 5, 6], [7, 8, 9]]),
        ('x,y\n1,"1,250"\n2,"12,000"', [[1, 1250], [2, 12000]]),
        ("x;y\n1,5;1.250\n2;1.234.567,5", [[1.5, 1250], [2, 1234567.5]]),
        ("x;y\n1,5;1.250\n2;2.500", [[1.5, 1250], [2, 2500]]),
        ("x\ty\n1\t1 250,5\n2\t3\u202f000", [[1, 1250.5], [2, 3000]]),
        ("x\ty\n0,125\t1,250\n2\t3", [[0.125, 1.25], [2, 3]]),
        ("x;y\n$1'250.50;−3\n(4);5-\n1E-3;12 %", [[1250.5, -3], [-4, -5], [0.001, 12]]),
    ],
)
def test_numbers_as_people_write_them(text, rows):
    assert read(text).to_numpy().tolist() == rows


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["t (µs)", "Größe", "año", "m²", "°C", "€"])
def test_letters_survive(encoding, name):
    assert list(read_table(f"x;{name}\r\n1;2\r\n".encode(encoding), "a.csv")) == ["x", name]


def test_a_minus_sign_does_not_garble_other_letters():
    assert read("x,y\n−1,Süd\n2,Nord").to_numpy().tolist() == [[-1, "Süd"], [2, "Nord"]]


@pytest.mark.parametrize(
    "dates",
    [("2024-03-01", "2024-03-15"), ("1/3/2024", "15/3/2024"), ("3/1/24", "3/15/24"),
     ("01.03.2024", "15.03.2024"), ("1 Mar 2024", "15 March 2024"), ("Mar 1, 2024", "Mar 15, 2024"),
     ("2024-03-01T01:00+01:00", "2024-03-15 00:00:00")],
)  # fmt: skip
def test_dates_work_as_x(dates):
    data = encode(read("day;y\n{};1\n{};2".format(*dates)), ["day"], "y")
    assert data.X.ravel().tolist() == [0, 14]
    assert data.names == ["day (days since 2024-03-01)"]


@pytest.mark.parametrize(
    ("text", "cause", "hint", "value"),
    [
        ("x\ty\n1,250\t1\n2,500\t2", "1,250 on line 2", {"decimal": ","}, 1.25),
        ("x;y\n1.250;1\n2.500;2", "1.250 on line 2", {"decimal": ","}, 1250),
        (
            "x,y\n01/02/2024,1\n03/04/2024,2",
            "day or the month",
            {"day_first": True},
            pd.Timestamp("2024-02-01"),
        ),
    ],
)
def test_an_ambiguous_file_says_why_and_can_be_settled(text, cause, hint, value):
    with pytest.raises(InputError, match=cause):
        read(text)
    assert read(text, **hint)["x"][0] == value


@pytest.mark.parametrize(
    ("make", "name", "cause"),
    [
        (lambda: b"", "a.csv", "empty"),
        (lambda: b"x,y\n", "a.csv", "no rows"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0", "a.csv", "not text"),
        (lambda: b'x,y\n1,"2\n3,4\n', "a.csv", "never closed"),
        (lambda: b"x,y\n1,2\n3,1,250\n4,5\n6,7\n", "a.csv", "Line 3 has more cells"),
        (lambda: b"x,y\n" + b"1,2\n" * 300 + b"1,2,3,4,5\n", "a.csv", "Line 302 has more cells"),
        (lambda: b"x,y\n1,1,250\n2,2,500\n3,3,750", "a.csv", "Line 2 has more cells"),
        (lambda: b"x,y\n1,5,2,5\n2,5,3,1\n3,2,4,4", "a.csv", "Line 2 has more cells"),
        (lambda: b"a  b  c\n1  2  3\n4     6\n7  8  9", "a.txt", "Line 3 does not have the 3"),
        (lambda: b"time (s) dist (m)\n1 2.5\n2 3.5\n3 4.5", "a.txt", "quotation marks"),
        (lambda: b"x,y\n1,2", "a.xlsx", "not an .xlsx"),
        (lambda: b"x", "a.xls", "Save it as"),
        (lambda: bytes(51 * 2**20), "a.csv", "50 MB"),
        (lambda: b"1,2\n" * 3_000_000, "a.csv", "5,000,000 cells"),
        (lambda: (b"1," * 1000 + b"1\n") * 2, "a.csv", "1,000 columns"),
        (lambda: (b"1," * 99 + b"1\n") * 50_001, "a.csv", "5,000,000 cells"),
        (lambda: b"1," * 2000, "a.csv", "1,000 columns"),
        (lambda: workbook([[None] * 16_000 + [1], *[[1]] * 100]), "a.xlsx", "500,000 cells"),
    ],
)
def test_a_refusal_names_its_cause(make, name, cause):
    with pytest.raises(InputError, match=cause):
        read_table(make(), name)


@pytest.mark.parametrize(
    ("text", "names", "last"),
    [
        ('"x" "y"\n"1" 1.5 2.5\n"2" 2.5 3\n"3" 4 5', ["column 1", "x", "y"], [3, 4, 5]),
        ("Body mass   Height\n61.5   170\n72   180\n80   190", ["Body mass", "Height"], [80, 190]),
        ("Results, spring term\nx,y\n1,2\n2,3\n3,5", ["x", "y"], [3, 5]),
        ("Pendulum data\nL T\n1,5 2\n2 3\n3 5", ["L", "T"], [3, 5]),
        ("# my own data\n# x y\n1 2\n2 3\n3 5", ["x", "y"], [3, 5]),
        ("time,heat\nmin,°C\n1,2\n2,3\n3,5", ["time", "heat"], [3, 5]),
        ("c,heat,price\n,-,$\na,1,2\nb,2,3\nc,3,5", ["c", "heat", "price"], ["c", 3, 5]),
        ("country,2019,2020\nA,1.5,2.5\nB,2.5,3\nC,4,5", ["country", "2019", "2020"], ["C", 4, 5]),
        (",0,1\n0,1,2\n1,2,3\n2,4,5", ["column 1", "0", "1"], [2, 4, 5]),
        ("x,y,grade\n,,good\n2,3,poor\n3,5,average", ["x", "y", "grade"], [3, 5, "average"]),
        ("grade,y\ngood,1\npoor,3\naverage,5", ["grade", "y"], ["average", 5]),
    ],
)
def test_each_name_is_over_its_own_column_and_no_row_is_lost(text, names, last):
    frame = read(text)
    assert (list(frame), len(frame), frame.iloc[-1].tolist()) == (names, 3, last)


def test_short_years_and_months():
    for dates in ("01-Jan-70;1\n01-Jan-24;2", "01.01.70;1\n01.01.24;2", "01/1970;1\n01/2024;2"):
        assert read(f"d;y\n{dates}")["d"].dt.year.tolist() == [1970, 2024]


def test_a_guessed_decimal_mark_is_mentioned():
    assert (
        "1,250 is read as a decimal"
        in parse_table(read_grid(b"x;y\n1;1,250\n2;950", "a.csv")).notes[0]
    )


def test_bad_rows_are_kept_and_marked():
    table = parse_table(read_grid(b"x,y\noops,1\n2,\n3,3\n4,n/a\n5,5\n6,6", "a.csv"))
    data = encode(table.frame, ["x"], "y")
    assert table.cells[~data.usable].to_dict("index") == {
        2: {"x": "oops", "y": "1"},
        3: {"x": "2", "y": ""},
        5: {"x": "4", "y": "n/a"},
    }
    assert data.t.tolist() == [3, 5, 6]


def test_categories_are_one_hot_against_the_first():
    data = encode(read("c,y\nwest,1\neast,2\nnorth,3\nWest.,4\nwest,5"), ["c"], "y")
    assert data.names == ["c = north", "c = west"]
    assert data.X.tolist() == [[0, 1], [0, 0], [1, 0], [0, 1], [0, 1]]
    assert read("c,y\nAa,1\naa,2\nAA,3")["c"].nunique() == 3


def test_too_many_features_are_refused_before_they_are_made():
    frame = pd.DataFrame({"id": [f"row {i}" for i in range(50_000)], "y": 1.0})
    with pytest.raises(InputError, match="“id” makes 49,999"):
        encode(frame, ["id"], "y")


def test_a_download_keeps_every_row_and_keeps_text_as_text():
    table = parse_table(read_grid(b"=cmd(),y\n@SUM(A1),-1\nplain,\n+1+1,3", "a.csv"))
    file = with_results(table, {"prediction": pd.Series([-0.5, 2], [2, 4])})
    lines = ["'=cmd(),y,prediction", "'@SUM(A1),-1,-0.5", "plain,,", "'+1+1,3,2"]
    assert file.decode("utf-8-sig").splitlines() == lines
