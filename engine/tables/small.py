"""A small, tidy table, as a lesson carries it. Reading one needs no pandas.

It is CSV with one line of names. The inputs are numbers, and the target comes last.
"""

import csv
from dataclasses import dataclass
from io import StringIO

import numpy as np

from ..arrays import Array
from ..errors import InputError

MOST_ROWS, MOST_COLUMNS = 1000, 21
LARGEST = 1e100  # so that squares of values still fit in a float


@dataclass(frozen=True, eq=False)
class Examples:
    X: Array
    t: Array
    names: list[str]  # of the columns of X
    target: str
    classes: list[str]  # what each t stands for, when it is a class

    def __post_init__(self) -> None:
        spans = [*np.ptp(self.X, axis=0), np.ptp(self.t)]
        for name, span in zip([*self.names, self.target], spans, strict=True):
            if 0 < span < 1 / LARGEST:
                raise InputError(f"“{name}” varies by under {1 / LARGEST:g}. Use smaller units.")


def read_small(text: str, *, classify: bool) -> Examples:
    try:
        lines = csv.reader(StringIO(text.strip()), skipinitialspace=True, strict=True)
        names, *rows = [[cell.strip() for cell in row] for row in lines if row] or [[]]
    except csv.Error as error:
        raise InputError(f"it is not valid CSV: {error}") from None
    _check_size(len(rows), len(names))
    if len(names) < 2 or len(rows) < 4:
        raise InputError(
            "it needs a line of names and 4 rows, with commas between 2 columns or more"
        )
    if all(_is_a_number(name) for name in names):
        raise InputError("its first line must name the columns")
    for number, row in enumerate(rows, 1):
        if len(row) != len(names):
            raise InputError(f"row {number} has {len(row)} cells, and there are {len(names)} names")
        for cell in row[:-1] if classify else row:
            if not _is_a_number(cell):
                raise InputError(
                    f"row {number} has “{cell[:20]}”, where a number such as 1.5 belongs"
                )
    X, targets = np.array([row[:-1] for row in rows], float), [row[-1] for row in rows]
    if not classify:
        return Examples(X, np.array(targets, float), names[:-1], names[-1], [])
    classes = sorted(set(targets), key=lambda c: (float(c) if _is_a_number(c) else np.inf, c))
    return Examples(
        X, np.array([*map(classes.index, targets)], float), names[:-1], names[-1], classes
    )


def write_small(data: Examples) -> str:
    _check_size(len(data.t), len(data.names) + 1)
    targets = [data.classes[int(t)] if data.classes else _written(t) for t in data.t.tolist()]
    rows = ([*map(_written, x), t] for x, t in zip(data.X.tolist(), targets, strict=True))
    csv.writer(text := StringIO(), lineterminator="\n").writerows(
        [[*data.names, data.target], *rows]
    )
    return text.getvalue()


def _check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        raise InputError(
            f"A lesson’s table may have {MOST_ROWS:,} rows and {MOST_COLUMNS} columns, and this has"
            f" {rows:,} and {columns:,}."
        )


def _is_a_number(cell: str) -> bool:
    try:
        return abs(float(cell)) <= LARGEST
    except ValueError:
        return False


def _written(number: float) -> str:
    return repr(number).removesuffix(".0")
