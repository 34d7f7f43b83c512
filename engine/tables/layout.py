"""Find the table in a grid of text: its header, its rows, and the lines around them."""

import numpy as np
import pandas as pd

from ..errors import InputError
from .cells import SPACES, too_many_cells
from .values import VALUE, is_missing

_TOP_LINES = 1000  # in which the header is sought
_UNIT = (
    r"|[-–—]|[(\[].*[)\]]|.{0,4}[°%/€$£²³].{0,4}"
    r"|[kcmµ]?(?:m|g|s|l|Hz|Pa|[VAWJNK])|min|h|units?|EUR|USD"
)


def find_body(grid: pd.DataFrame, separator: str) -> tuple[pd.DataFrame, list[str]]:
    """Return the rows of data under their column names, and a note for each line set aside."""
    filled = grid != ""
    grid = grid.loc[filled.any(axis=1), filled.any(axis=0)]
    if grid.empty:
        raise InputError("There is no table: every cell is empty.")
    first, header = _top(grid.head(_TOP_LINES))
    comment = grid.iloc[:, 0].str.match("#(?: |$)") & (grid.iloc[:, -1] == "")
    body = grid[(grid.index >= first) & ~comment]
    if len(body) > 2 and header is not None and _is_units(body):
        body = body.iloc[1:]
    while len(body) > 2 and len(grid) - len(body) < 30 and _ends_with_footer(body):
        body = body.iloc[:-1]
    if body.empty:
        raise InputError("The table has a header but no rows of data.")

    aside = grid.drop(body.index).drop([header], errors="ignore")[:20]
    notes = [f"Line {n} is not data: {' '.join(row).strip()[:60]}" for n, row in aside.iterrows()]
    if header is None:
        names, notes = (
            [""] * grid.shape[1],
            [*notes, "There is no header, so the columns are numbered."],
        )
    else:
        names = _aligned(grid.loc[[header]].iloc[0].tolist(), body, separator)
    kept = [k for k, name in enumerate(names) if name or (body.iloc[:, k] != "").any()]
    body = body.iloc[:, kept]
    if separator == SPACES and (short := body.iloc[:, -1] == "").any():
        raise InputError(
            f"Line {body.index[short][0]} does not have the {len(kept)} cells that others have."
            " With spaces between cells, put a name that holds a space in quotation marks, and"
            " write NA in a gap."
        )
    return body.set_axis(_unique([names[k] for k in kept]), axis=1), notes


def _top(grid: pd.DataFrame) -> tuple[int, int | None]:
    """Return the line where the data begins, and that of the header, if there is one."""
    value = grid.apply(lambda column: column.str.fullmatch(VALUE))
    words = ~value & ~grid.apply(is_missing)
    lower = slice(len(grid) // 2, None)  # well clear of any title
    typed = value.iloc[lower].sum() >= words.iloc[lower].sum().clip(lower=1)
    cells = (grid != "").sum(axis=1)
    width = cells.iloc[lower].max()
    if not typed.any():
        header = int(grid.index[int(cells.argmax())])
        return header + 1, header

    # A header has words where the rows below have values. A title has too few cells.
    values, wordy = value.loc[:, typed].sum(axis=1), words.loc[:, typed].any(axis=1)
    data = (values > 0) & ~wordy & (cells > width / 2)
    first = int(grid.index[int(data.argmax()) if data.any() else -1])
    above = grid.index[(grid.index < first) & wordy & (cells >= min(2, width))]
    if _names_are_numbers(grid.loc[first:]):
        return first + 1, first
    if above.empty:
        return int(grid.index[int((values > 0).argmax())]), None
    units = grid.loc[above].apply(lambda column: column.str.fullmatch(_UNIT)).all(axis=1)
    header = int(max(above, key=lambda n: (cells[n] > width / 2, values[n] == 0, not units[n], n)))
    return header + 1, header


def _names_are_numbers(rows: pd.DataFrame) -> bool:
    """Spot "country, 2019, 2020" above values that are no years, and pandas' ", 0, 1"."""
    corner, *names = rows.iloc[0].tolist()
    if len(rows) < 2 or len(names) < 2:
        return False
    year = (
        rows.iloc[:20, 1:]
        .apply(lambda column: column.str.fullmatch("(?:19|20)[0-9]{2}"))
        .to_numpy()
    )
    years = year[0].all() and names == sorted(set(names)) and not year[1:].all(axis=1).any()
    return bool(years) or (corner == "" and names == [*map(str, range(len(names)))])


def _is_units(body: pd.DataFrame) -> bool:
    """The first row has no value, and has units or a word above one."""
    first, below = body.iloc[0], body.iloc[1].str.fullmatch(VALUE)
    worded = (~is_missing(first) & below).any() or first.str.fullmatch(_UNIT).all()
    return bool(worded and not first.str.fullmatch(VALUE).any())


def _ends_with_footer(body: pd.DataFrame) -> bool:
    """A lone remark, or a line of totals. Among categories, "average" may be one of them."""
    last, earlier = body.iloc[-1], body.iloc[-200:-1]
    label, column = last[last != ""].iloc[0], earlier[(last != "").idxmax()]
    if pd.Series([label]).str.fullmatch(VALUE).all() or (column == label).any():
        return False
    summaries = ["total", "totals", "grand total", "sum"]
    summaries += ["average", "mean"] * bool(column.str.fullmatch(VALUE).all())
    return bool((last != "").sum() == 1) or label.lower().rstrip(":") in summaries


def _aligned(names: list[str], body: pd.DataFrame, separator: str) -> list[str]:
    """Account for values beyond the last name, which may mean that columns have slipped."""
    named = max(k + 1 for k, name in enumerate(names) if name)
    beyond = body.iloc[:, named:]
    slipped = np.flatnonzero(
        [beyond[c].str.fullmatch(VALUE).to_numpy() for c in beyond.columns]
    ) % len(body)
    if not len(slipped):
        return names
    corner = body.iloc[:, 0]
    row_names = (
        corner.tolist() == [*map(str, range(1, len(body) + 1))]
        or not corner.str.fullmatch(VALUE).any()
    )
    if (
        separator not in (",", "")
        and row_names
        and len(slipped) == len(body)
        and named == len(names) - 1
    ):
        return ["", *names[:-1]]  # R writes no name above its row names
    if separator in (",", SPACES):  # these also turn up inside values
        raise InputError(too_many_cells(body.index[int(slipped.min())]))
    return names


def _unique(names: list[str]) -> list[str]:
    unique: list[str] = []
    for place, name in enumerate(names, 1):
        name = " ".join((name.lstrip("#") if place == 1 else name).split()) or f"column {place}"
        while name in unique:
            name += f" ({place})"
        unique.append(name)
    return unique
