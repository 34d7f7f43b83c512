"""What a cell's text looks like, and numbers however a country writes them."""

import re
from typing import Literal

import numpy as np
import pandas as pd

from .times import DATE, DURATION, SPACE

DecimalMark = Literal[".", ","]

# Besides words and fillers, a spreadsheet's errors in any language, such as #NULL! and #WERT!.
_MISSING = re.compile(
    r"(?i)|na|n/a|n\.a\.|nan|nat|null|none|<na>|\\n|[-–—]{1,3}|\?|\.{1,3}|…|:|\*{4,}|#{3,}"
    r"|#n/a|#nv|#n/d|#[^\s!?]+[!?]|(?-i:Err):[0-9]+"
)
_GAPS = " \u00a0\u202f\u2009'’"  # these only ever separate thousands
_SIGNS = "$€£¥₹%"


def _number(mark: str, thousands: str) -> str:
    grouped = (
        rf"[1-9][0-9]{{0,2}}(?:[{thousands}{_GAPS}][0-9]{{2,3}})*[{thousands}{_GAPS}][0-9]{{3}}"
    )
    digits = rf"(?:(?:{grouped}|[0-9]+)(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    amount = rf"(?:[{_SIGNS}]{SPACE}?[-−]?)?{digits}(?:{SPACE}?[{_SIGNS}])?"
    return rf"(?:[-+−–]?{amount}|\({amount}\)|{amount}-)"  # accountants write (5) or 5-


NUMBER: dict[DecimalMark, str] = {".": _number(".", ","), ",": _number(",", ".")}
ANY_NUMBER = f"(?:{NUMBER['.']}|{NUMBER[',']})"
# Statistical offices mark a value as provisional, estimated or the like: 5.6 p, 5.6*, 5.6 (e).
_FOOTNOTE = rf"{SPACE}?(?:[*†‡]{{1,3}}|\([a-zA-Z]\)|\[[a-zA-Z0-9]{{1,2}}\])|{SPACE}[bepru]{{1,3}}"
_UNIT = rf"{SPACE}?[a-zA-Zµμ°Ω][a-zA-Z/²³.]{{0,7}}"
VALUE = f"(?:{ANY_NUMBER}(?:{_FOOTNOTE})?|{DATE}|{DURATION})"


def is_value(cell: str) -> bool:
    return re.fullmatch(VALUE, cell) is not None


def matches(cells: pd.Series, pattern: str) -> pd.Series:
    """As `str.fullmatch`, which spends milliseconds compiling a long pattern for each column."""
    if len(cells) > 3000:
        return cells.str.fullmatch(pattern)
    fits = re.compile(pattern).fullmatch
    return pd.Series([fits(cell) is not None for cell in cells.tolist()], cells.index, bool)


def is_missing(cells: pd.Series) -> pd.Series:
    """Only a few words can be, so the slow pattern sees each of those once."""
    short = cells.str.len() <= len("null")
    words = cells[short | cells.str.startswith(("#", "*", "Err:"))].unique().tolist()
    return cells.isin([word for word in words if _MISSING.fullmatch(word)])


def without_marks(cells: pd.Series) -> pd.Series:
    """Take footnote marks off numbers, and a unit if all have the same: 5 kg is no 5 g."""
    filled = cells != ""
    if _are_school_years(cells.iloc[np.flatnonzero(filled)[-50:]]):
        return _cut(cells, cells[filled], "[-/–][0-9]+")
    rest = cells[~cells.str[-1:].str.isdigit() & filled]
    if rest.empty:
        return cells
    measured = rest[matches(rest, ANY_NUMBER + _UNIT)]
    units = measured.str.replace(r"^.*[0-9]\W*?\s?([^\s0-9.,])", r"\1", regex=True)
    if units.nunique() == 1 and not matches(cells, ANY_NUMBER).any():
        return _cut(cells, measured, _UNIT)
    noted = rest[matches(rest, f"{ANY_NUMBER}(?:{_FOOTNOTE})")]
    return _cut(cells, noted, _FOOTNOTE) if len(noted) else cells


def _are_school_years(cells: pd.Series) -> bool:
    """2001-02, 2002-03 and so on, which would otherwise pass for February and March."""
    spans = [re.fullmatch("([12][0-9]{3})[-/–](?:[12][0-9])?([0-9]{2})", c) for c in cells]
    following = all(span and (int(span[1]) + 1) % 100 == int(span[2]) for span in spans)
    return following and cells.nunique() > 1


def one_of_each_sign(cells: pd.Series) -> list[str]:
    """Return a number for each of $, € and the rest that occurs, and one with none beside %."""
    if not cells.str.contains(f"[{_SIGNS}]").any():
        return []
    numbers = cells[matches(cells, ANY_NUMBER)]
    signs = numbers.str.replace(f"[^{_SIGNS}]", "", regex=True)
    telling = (signs != "") | bool((signs == "%").any())
    return numbers[telling & ~signs.duplicated()].tolist()


def readable(cells: pd.Series) -> pd.DataFrame:
    """Return, for each decimal mark, which cells are numbers when written with it."""
    return pd.DataFrame({mark: matches(cells, pattern) for mark, pattern in NUMBER.items()})


def is_plain(cells: pd.Series, mark: DecimalMark) -> pd.Series:
    """Return which cells are numbers as a program writes them."""
    return cells.str.fullmatch(rf"-?[0-9]+(?:[{mark}][0-9]+)?(?:[eE][-+]?[0-9]+)?")


def to_numbers(cells: pd.Series, mark: DecimalMark) -> pd.Series:
    """Return the cells as floats. Those that are not numbers under `mark` become NaN."""
    plain = is_plain(cells, mark)
    if not plain.all():
        rest = cells[~plain]
        rest = rest[matches(rest, NUMBER[mark])].str.replace(r"^(.*)-$", r"-\1", regex=True)
        rest = rest.str.replace("[(−–]", "-", regex=True)
        rest = rest.str.replace(f"[^-+0-9eE{mark}]", "", regex=True)
        cells = cells.where(plain, rest.str.replace(r"^[-+]-", "-", regex=True))
    cells = cells if mark == "." else cells.str.replace(mark, ".")
    values = cells.astype("float64[pyarrow]").astype(float)  # ten times as fast as directly
    return values.where(values.abs() < float("inf"))


def _cut(cells: pd.Series, some: pd.Series, ending: str) -> pd.Series:
    return cells.mask(
        cells.index.isin(some.index), some.str.replace(f"(?:{ending})$", "", regex=True)
    )
