"""Where the table lies in files as people really save them: its sheet, header and rows."""

import pytest
from reading import column, slope, table

from engine import InputError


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
