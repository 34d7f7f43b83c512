"""Find the table in a grid: its header, its rows, and the lines around them."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from ..errors import InputError
from .grid import MAX_CELLS, MAX_COLUMNS, SPACES, TOO_LARGE, Grid, row
from .header import NO_RESULT, Header, find_header
from .text_files import too_many_cells
from .values import VALUE, is_value, matches

_TOP_LINES = 1000  # in which the header is sought
_MOST_REMARKS = 30


@dataclass(frozen=True, eq=False)
class Layout:
    body: pd.DataFrame  # the rows of data, under the grid's own column numbers
    names: list[str]
    header: list[int]  # its lines
    notes: list[str]


def find_layout(grid: Grid, header_line: int | None) -> Layout:
    """`header_line` is the user's own choice, with 0 for none."""
    filled = grid.text != ""
    text = grid.text.loc[filled.any(axis=1), filled.any(axis=0)]
    if text.empty:
        raise InputError("There is no table: every cell is empty.")
    if header_line and header_line not in text.index:
        raise InputError(f"Line {header_line} is empty, so it cannot be the header.")
    rows, notes = _one_table(text[~text.index.isin(grid.comments)], header_line)
    rows = _without_remarks(rows, grid.separator)
    if header_line:
        header = Header([header_line], list(row(text, header_line)), header_line + 1)
    else:
        header = find_header(
            rows.head(min(_TOP_LINES, 100 + 20_000 // rows.shape[1])), grid, header_line
        )
    body = rows.loc[header.first_row :]
    if not header.lines and header_line is None:
        header = _commented_header(text, grid, body) or header
    for line in header.lines:  # a long printout repeats it
        again = body[body.iloc[:, 0] == text.loc[line].iloc[0]]
        if len(again):
            body = body.drop(again.index[(again == text.loc[line]).all(axis=1)])
    if body.empty:
        raise InputError("The table has a header but no rows of data.")

    names = header.names
    if not header.lines:
        notes.append("There is no header, so the columns are numbered.")
    elif _has_row_names(header, body, grid):
        names = ["", *names[:-1]]
        notes.append("The header is one cell short, so the first column is taken as row names.")
    elif grid.separator in (",", SPACES):  # these also turn up inside values
        _check_nothing_slipped(names, body)
    kept = [k for k, name in enumerate(names) if name or (body.iloc[:, k] != "").any()]
    body = body.iloc[:, kept]
    if len(kept) > MAX_COLUMNS or body.size > MAX_CELLS:  # far larger files were refused sooner
        raise InputError(TOO_LARGE)
    if grid.separator == SPACES and (short := body.iloc[:, -1] == "").any():
        raise InputError(
            f"Line {body.index[short][0]} does not have the {len(kept)} cells that others have."
            " With spaces between cells, put a name that holds a space in quotation marks, and"
            " write NA in a gap."
        )
    return Layout(body, _unique([names[k] for k in kept]), header.lines, notes)


def _one_table(text: pd.DataFrame, header_line: int | None) -> tuple[pd.DataFrame, list[str]]:
    """Where a gap and a new header begin another table, take the chosen one, or the longest."""
    if header_line:
        text = text.loc[header_line + 1 :]
    gaps = np.flatnonzero(np.diff(text.index) > 1) + 1
    if not 0 < len(gaps) <= min(200, len(text) / 3):
        return text, []

    def cells(place: int) -> list[str]:
        return [cell for cell in text.iloc[place] if cell] if place < len(text) else []

    starts, seen = [0], [cells(place) for place in range(min(gaps[-1], 10))]
    for gap in gaps.tolist():
        place = gap + int(len(cells(gap)) == 1)  # it may have a title
        names = cells(place)
        new = len(names) > 1 and names not in seen[:place]
        worded = not any(is_value(name) or re.fullmatch(NO_RESULT, name) for name in names)
        earlier = (cell for n in range(max(0, gap - 5), gap) for cell in cells(n))
        if new and worded and any(map(is_value, cells(place + 1))) and any(map(is_value, earlier)):
            starts.append(gap)
            seen.insert(0, names)
    tables = [text.iloc[a:b] for a, b in pairwise([*starts, len(text)])]
    chosen = tables[0] if header_line else max(tables, key=len)
    return chosen, [
        f"Lines {table.index[0]} to {table.index[-1]} look like another table. To read that one, "
        "choose its header."
        for table in tables
        if table is not chosen and len(table) > 2
    ]


def _without_remarks(text: pd.DataFrame, separator: str) -> pd.DataFrame:
    """Drop the closing lines that are a lone word or a sentence, such as a source."""
    tail = text.iloc[-200:]
    if len(tail) < 4:
        return text
    count = (tail != "").sum(axis=1).to_numpy()
    words = count - tail.apply(lambda column: matches(column, VALUE)).sum(axis=1).to_numpy()
    usual_count, usual_words = np.median(count), np.median(words)
    end = len(tail)
    for place in range(len(tail) - 1, max(2, len(tail) - _MOST_REMARKS), -1):
        cells = tail.iloc[place][lambda cell: cell != ""]
        known = ((tail[cells.index[0]] == cells.iloc[0]) & (count > 1)).iloc[:place].any()
        lone = count[place] == words[place] == 1 < usual_count and not known
        cited = re.match(r"(?i)(sources?|notes?)\b.*:", cells.iloc[0]) and not known
        wordy = words[place] > usual_words and 3 * words[place] >= 2 * count[place]
        after_gap = tail.index[place] > tail.index[place - 1] + 1
        misshapen = separator == SPACES and count[place] != usual_count
        if lone or cited or (wordy and (after_gap or misshapen)):
            end = place
        elif not wordy:
            break
    return text.iloc[: len(text) - len(tail) + end]


def _commented_header(text: pd.DataFrame, grid: Grid, body: pd.DataFrame) -> Header | None:
    """The last comment above the data names the columns if it has a cell for each."""
    above = text[text.index.isin(grid.comments) & (text.index < body.index.min())]
    worded = [n for n, *cells in above.itertuples() if re.search(r"\w", "".join(cells))]
    if not worded or _extent(list(text.loc[worded[-1]])) != _extent(list((body != "").any())):
        return None
    return Header(worded[-1:], list(text.loc[worded[-1]]), int(body.index[0]))


def _extent(cells: list[str] | list[bool]) -> int:
    return max((k + 1 for k, cell in enumerate(cells) if cell), default=0)


def _has_row_names(header: Header, body: pd.DataFrame, grid: Grid) -> bool:
    """R writes no name above its row names, so each row has one cell more than the header."""
    named, labels = _extent(header.names), body.iloc[:, 0]
    written = grid.lines.get(header.lines[0], "")
    if not written or written.rstrip(" ").endswith(grid.separator):
        return False
    beyond = body.iloc[:, named:] != ""
    if beyond.empty or not beyond.iloc[:, 0].all() or beyond.iloc[:, 1:].any(axis=None):
        return False
    if grid.lines.get(int(body.index[0]), "").lstrip().startswith('"') and labels.is_unique:
        return True
    if not labels.is_unique or labels.str.fullmatch("-?[0-9]*[.,][0-9]+").any():
        return False
    # The cell too many may also be a number that its own comma has cut in two.
    rows = body.head(50).to_numpy().tolist()
    cut = all(any(is_value(f"{a},{b}") for a, b in pairwise(cells) if a and b) for cells in rows)
    return not (grid.separator == "," and cut)


def _check_nothing_slipped(names: list[str], body: pd.DataFrame) -> None:
    beyond = body.iloc[:, _extent(names) :]
    slipped = beyond.apply(lambda column: matches(column, VALUE)).any(axis=1)
    if len(beyond.columns) and slipped.any():
        raise too_many_cells(int(body.index[slipped][0]))


def _unique(names: list[str]) -> list[str]:
    unique: list[str] = []
    for place, name in enumerate(names, 1):
        name = " ".join((name.lstrip("#") if place == 1 else name).split()) or f"column {place}"
        while name in unique:
            name += f" ({place})"
        unique.append(name)
    return unique
