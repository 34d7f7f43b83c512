"""From text to dates and lengths of time."""

import pandas as pd

from ..errors import InputError

SPACE = "[ \u00a0\u202f]"  # newer systems put a narrow space before AM and PM
_HALF_DAY = rf"{SPACE}?[AaPp]\.?[Mm]\.?"
_ZONE = r" ?Z| ?[-+][0-9:]{2,5}| (?:GMT|UTC)[-+][0-9:]{1,5}| [A-Z]{2,4}T| UTC"
_CLOCK = rf"(?:(?:[T ,]+| at )[0-9]{{1,2}}:[0-9]{{2}}[0-9:.]*(?:{_HALF_DAY})?(?:{_ZONE})?)?"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR_FIRST = r"[0-9]{4}(?:[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[-M][0-9]{2}|[- ]?Q[1-4])"
_YEAR_LAST = r"[0-9]{1,2}[-/.][0-9]{1,2}[-/.](?:[0-9]{4}|[0-9]{2})"
_WEEKDAY = r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?"
_NAMED = (
    rf"{_WEEKDAY}(?:[0-9]{{1,2}}[- ]{_MONTH}[- ][0-9]{{2,4}}"
    rf"|{_MONTH}[- ](?:[0-9]{{1,2}},? )?[0-9]{{4}}|{_MONTH}-[0-9]{{2}})"
)
DATE = rf"(?:{_YEAR_FIRST}|{_YEAR_LAST}|{_NAMED}|(?:0[1-9]|1[0-2])/[12][0-9]{{3}}){_CLOCK}"
DURATION = rf"-?[0-9]+:[0-5][0-9](?::[0-5][0-9])?(?:[.,][0-9]+)?(?:{_HALF_DAY})?"
SECONDS = r"[0-5]?[0-9][.,][0-9]+"

# Hours ahead of UTC. A name that is not here is taken as UTC.
_ZONES = {
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "BST": 1, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9, "AEST": 10, "AEDT": 11,
}  # fmt: skip


def to_dates(
    cells: pd.Series, name: str, day_first: bool | None, year_first: bool = False
) -> pd.Series:
    """Return the cells as dates, in UTC where they name a zone. The others become NaT.

    A two-digit year lies between 1940 and 2039.
    """
    text = _with_plain_clocks(cells.where(cells.str.fullmatch(DATE)))
    text = _with_months(text)
    if year_first:
        text = text.str.replace(r"^([4-9][0-9][-/.])", r"19\1", regex=True)
        text = text.str.replace(r"^([0-9]{2}[-/.])", r"20\1", regex=True)
    year_last = text[text.str.fullmatch(_YEAR_LAST + _CLOCK)]
    if len(year_last):
        day_first = _day_first(year_last, name) if day_first is None else day_first
        fields = r"^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]"
        order = r"\2-\1" if day_first else r"\1-\2"
        text = text.str.replace(fields + r"([0-9]{4})", rf"\3-{order}", regex=True)
        text = text.str.replace(fields + r"([4-9][0-9])", rf"19\3-{order}", regex=True)
        text = text.str.replace(fields + r"([0-9]{2})", rf"20\3-{order}", regex=True)
    dates = pd.to_datetime(text, format="ISO8601", errors="coerce", utc=True)
    # With month names, or a 12-hour clock. This parser would swap a 13th month with its day.
    others = text[dates.isna() & text.notna() & ~text.str.match(r"[0-9]{4}.(?:1[3-9]|[23][0-9])")]
    others = others.astype(object).replace(r"(?<=[a-zA-Z][- ])(?=[4-9][0-9]\b)", "19", regex=True)
    dates = dates.fillna(pd.to_datetime(others, format="mixed", errors="coerce", utc=True))
    return dates.dt.tz_localize(None).dt.as_unit("us")


def dates_from_numbers(numbers: pd.Series) -> pd.Series:
    """Read 2024 as a year, 20240301 as a day, and 45352 as a spreadsheet's count of days."""
    digits = numbers.where(numbers % 1 == 0).where(numbers.between(1000, 99_991_231))
    text = digits.astype("Int64").astype("str").str.replace("^(....)$", r"\g<1>0101", regex=True)
    written = pd.to_datetime(text.where(text.str.len() == 8), format="%Y%m%d", errors="coerce")
    days = pd.to_timedelta(numbers.where(numbers.between(10_000, 99_999)), unit="D").dt.round("s")
    return written.dt.as_unit("us").fillna(pd.Timestamp("1899-12-30") + days).dt.as_unit("us")


def to_durations(cells: pd.Series) -> pd.Series:
    """1:30 is 90, in the unit of its last field. Where any cell has three fields, all are minutes.

    A time of day is minutes since midnight.
    """
    text = cells.where(cells.str.fullmatch(DURATION)).str.replace(",", ".")
    fields = text.str.extract(r"([0-9]+):([0-9.]+)(?::([0-9.]+))?").apply(pd.to_numeric)
    first, second, third = (fields[k].astype(float) for k in range(3))
    morning, evening = text.str.contains("[Aa]"), text.str.contains("[Pp]")
    first = first.mask(morning, first % 12).mask(evening, first % 12 + 12)
    value = 60 * first + second + third.fillna(0) / 60
    if third.notna().any():  # 59:30 beside 1:00:10 is minutes and seconds
        value = value.mask(third.isna() & ~morning & ~evening, value / 60)
    seconds = cells.where(cells.str.fullmatch(SECONDS)).str.replace(",", ".").astype(float)
    value = value.fillna(seconds / 60 if third.notna().any() else seconds)  # 59.81 beside 1:00.20
    return pd.Series(value.mask(text.str.startswith("-"), -value))


def _with_months(text: pd.Series) -> pd.Series:
    """Write 2020M04, 2020Q2 and a spreadsheet's Apr-20 as the month's first day."""
    if not text.str.contains("[A-Za-z]").any():
        return text
    text = text.str.replace(r"^([0-9]{4})M", r"\1-", regex=True)
    for quarter in range(4):
        text = text.str.replace(f"[- ]?Q{quarter + 1}$", f"-{3 * quarter + 1:02d}", regex=True)
    text = text.str.replace(r"^([A-Za-z]+)-([4-9][0-9])$", r"1 \1 19\2", regex=True)
    return text.str.replace(r"^([A-Za-z]+)-([0-3][0-9])$", r"1 \1 20\2", regex=True)


def _with_plain_clocks(text: pd.Series) -> pd.Series:
    """Write zones as ±hh:mm. Left to itself, the parser drops EST and reverses GMT+1."""
    if not text.str.contains(":").any():
        return text
    text = text.str.replace(f"{SPACE}| at ", " ", regex=True)
    text = text.str.replace(r" (?:GMT|UTC)([-+])([0-9])($|:)", r" \g<1>0\2\3", regex=True)
    text = text.str.replace(r" (?:GMT|UTC)([-+])", r" \1", regex=True)
    for zone in text.str.extract(r" ([A-Z]{2,4}T)$")[0].dropna().unique():
        text = text.str.replace(f" {zone}$", f" {_ZONES.get(zone, 0):+03d}:00", regex=True)
    return text


def _day_first(dates: pd.Series, name: str) -> bool:
    first, second, third = (
        dates.str.replace(f"^(?:[0-9]+.){{{k}}}([0-9]+).*", r"\1", regex=True).astype(int)
        for k in range(3)
    )
    # 24/01/29, 24/01/30 and 24/01/31 are more likely three days than three years.
    if (
        (first > 12).all()
        and (second <= 12).all()
        and third.between(1, 31).all()
        and third.nunique() > 2 * first.nunique()
    ):
        raise InputError(
            f"In “{name}”, {dates.iloc[0]} on line {dates.index[0]} could have the year or the day "
            "first. Choose the date order."
        )
    if (first > 12).any() != (second > 12).any():
        return bool((first > 12).any())
    dotted = dates.str.match(r"[0-9]+\.").all()  # nobody writes month.day.year
    if (first == second).all() or dotted:
        return True
    line = int(dates.index[first != second][0])
    raise InputError(
        f"In “{name}”, {dates[line]} on line {line} could have the day or the month first. "
        "Choose the date order, or write dates as 2024-03-01."
    )
