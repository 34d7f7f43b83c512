"""Read a table as a page would."""

from pathlib import Path

import pandas as pd

from engine import fit_linear
from engine.tables import roles
from engine.tables.encode import encode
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
