"""From text to numbers and dates, however a country writes them."""

import re
from typing import Literal

import pandas as pd

from ..errors import InputError

DecimalMark = Literal[".", ","]

MISSING = ["", "na", "n/a", "nan", "null", "none", "-", "--", "–", "—", "?", ".", "#n/a", "#div/0!"]
_GAPS = " \u00a0\u202f\u2009'’"  # these only ever separate thousands
_UNITS = "$€£¥₹%"


def _number(mark: str, thousands: str) -> str:
    grouped = (
        rf"[1-9][0-9]{{0,2}}(?:[{thousands}{_GAPS}][0-9]{{2,3}})*[{thousands}{_GAPS}][0-9]{{3}}"
    )
    digits = rf"(?:(?:{grouped}|[0-9]+)(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    amount = rf"(?:[{_UNITS}][ {_GAPS[1:3]}]?[-−]?)?{digits}(?:[ {_GAPS[1:3]}]?[{_UNITS}])?"
    return rf"(?:[-+−–]?{amount}|\({amount}\)|{amount}-)"  # accountants write (5) or 5-


NUMBER: dict[DecimalMark, str] = {".": _number(".", ","), ",": _number(",", ".")}
_CLOCK = r"(?:[T ,]+[0-9]{1,2}:[0-9]{2}[0-9:.]*(?: ?[AaPp][Mm])?(?: ?Z| ?[-+][0-9:]{2,5})?)?"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR_FIRST = r"[0-9]{4}(?:[-/.][0-9]{1,2}[-/.][0-9]{1,2}|-[0-9]{2})"
_YEAR_LAST = r"[0-9]{1,2}[-/.][0-9]{1,2}[-/.](?:[0-9]{4}|[0-9]{2})"
_NAMED = rf"[0-9]{{1,2}}[- ]{_MONTH}[- ][0-9]{{2,4}}|{_MONTH} (?:[0-9]{{1,2}},? )?[0-9]{{4}}"
DATE = rf"(?:{_YEAR_FIRST}|{_YEAR_LAST}|{_NAMED}|(?:0[1-9]|1[0-2])/[12][0-9]{{3}}){_CLOCK}"
VALUE = f"(?:{NUMBER['.']}|{NUMBER[',']}|{DATE})"


def is_value(cell: str) -> bool:
    return re.fullmatch(VALUE, cell) is not None


def is_missing(cells: pd.Series) -> pd.Series:
    return cells.str.lower().isin(MISSING)


def readable(cells: pd.Series) -> pd.DataFrame:
    """Return, for each decimal mark, which cells are numbers when written with it."""
    return pd.DataFrame({mark: cells.str.fullmatch(pattern) for mark, pattern in NUMBER.items()})


def to_numbers(cells: pd.Series, mark: DecimalMark) -> pd.Series:
    """Return the cells as floats. Those that are not numbers under `mark` become NaN."""
    plain = cells.str.fullmatch(rf"-?[0-9]+(?:[{mark}][0-9]+)?(?:[eE][-+]?[0-9]+)?")
    rest = cells[~plain]
    text = rest.where(rest.str.fullmatch(NUMBER[mark])).str.replace(r"^(.*)-$", r"-\1", regex=True)
    text = text.str.replace("[(−–]", "-", regex=True).str.replace(
        f"[^-+0-9eE{mark}]", "", regex=True
    )
    text = cells.where(plain, text.str.replace(r"^[-+]-", "-", regex=True))
    values = text.str.replace(",", ".").astype(float)
    return values.where(values.abs() < float("inf"))


def to_dates(cells: pd.Series, name: str, day_first: bool | None) -> pd.Series:
    """Return the cells as dates, in UTC where they name a zone. The others become NaT.

    A two-digit year lies between 1940 and 2039.
    """
    text = cells.where(cells.str.fullmatch(DATE))
    year_last = text[text.str.fullmatch(_YEAR_LAST + _CLOCK)]
    if len(year_last):
        day_first = _day_first(year_last, name) if day_first is None else day_first
        fields = r"^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]"
        order = r"\2-\1" if day_first else r"\1-\2"
        text = text.str.replace(fields + r"([0-9]{4})", rf"\3-{order}", regex=True)
        text = text.str.replace(fields + r"([4-9][0-9])", rf"19\3-{order}", regex=True)
        text = text.str.replace(fields + r"([0-9]{2})", rf"20\3-{order}", regex=True)
    dates = pd.to_datetime(text, format="ISO8601", errors="coerce", utc=True)
    others = text[dates.isna() & text.notna()]  # with month names, or a 12-hour clock
    others = others.astype(object).replace(r"(?<=[a-zA-Z][- ])(?=[4-9][0-9]\b)", "19", regex=True)
    dates = dates.fillna(pd.to_datetime(others, format="mixed", errors="coerce", utc=True))
    return dates.dt.tz_localize(None).dt.as_unit("us")


def _day_first(dates: pd.Series, name: str) -> bool:
    first, second = (
        dates.str.replace(pattern, r"\1", regex=True).astype(int)
        for pattern in (r"^([0-9]+).*", r"^[0-9]+.([0-9]+).*")
    )
    if (first > 12).any() != (second > 12).any():
        return bool((first > 12).any())
    if (first == second).all() or dates.str.match(
        r"[0-9]+\."
    ).all():  # nobody writes month.day.year
        return True
    line = int(dates.index[first != second][0])
    raise InputError(
        f"In “{name}”, {dates[line]} on line {line} could have the day or the month first. "
        "Choose the date order, or write dates as 2024-03-01."
    )
