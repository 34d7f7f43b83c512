"""Numbers that are no measurements: rows of totals, and codes that stand for "missing"."""

import re

import numpy as np
import pandas as pd

from . import grid

_TOTAL = (
    r"(?i:(?:.* )?(?:sub-? ?)?tota(?:l|ls|le|al)\b.*|sum|summe|(?:ins)?gesamt|suma|somme"
    r"|points possible)"
)
_STATISTICS = {  # pandas' name for each, and what people call it
    "sum": _TOTAL,
    "mean": r"(?i:(?:.* )?(?:average|avg|mean|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio))",
    "median": "(?i:median)",
    "min": "(?i:min(?:imum)?|lowest)",
    "max": "(?i:max(?:imum)?|highest)",
    "std": r"(?i:sd|std?\.? ?(?:dev\w*)?|standard deviation)",
    "var": "(?i:var(?:iance)?)",
    "count": "(?i:count|n)",
}
_CLOSING_ROWS = 10
_MOST_TOTALS = 100
_CODES = [
    *(float(f"{'9' * whole}.{'9' * part}") for whole in range(1, 9) for part in range(5)),
    *(32767, 32768, 65535, 2147483647, 2147483648, 1e20, 1e30, 9.9e37, 9.91e37),  # of instruments
]


@np.errstate(over="ignore", invalid="ignore")  # a sum that overflows is no row's
def summary_lines(cells: pd.DataFrame, numbers: pd.DataFrame) -> list[int]:
    """Return the lines that sum up the others. `numbers` holds the numeric columns.

    Total may be a firm, Average a grade and Max a pupil. So unless such a row is plainly a total,
    at either end of the table, it has to agree with the arithmetic.
    """
    first, second = cells.iloc[:, 0], cells.iloc[:, min(1, cells.shape[1] - 1)]
    labels = first.where(first != "", second).str.rstrip(".:")
    totals = labels[labels.str.fullmatch(_TOTAL)]
    sole = totals[~totals.duplicated(keep=False) | totals.str.contains("(?i)sub")][:_MOST_TOTALS]
    last = labels[: -_CLOSING_ROWS - 1 : -1]
    closing = [*last.index[last.str.fullmatch("|".join(_STATISTICS.values())).cummin()]]
    plain = sole.index[sole.str.fullmatch(r"(?i)(?:grand |points )?\w+")]
    lines = [
        line
        for line in sole.index
        if (line in plain and line in (labels.index[0], *closing))
        or _is_a_sum(numbers.loc[:line], [*sole.index])
    ]
    summing = [*{*lines, *closing}]
    among_numbers = cells.columns[0] in numbers  # where a word cannot be data
    for line in closing:
        unique = (labels == labels[line]).sum() == 1
        if unique and (
            among_numbers or _agrees(labels[line], numbers.loc[line], numbers.drop(summing))
        ):
            lines.append(line)
    if not lines and len(numbers) > 5:  # one with no label, or one in another language
        lines = [
            n for n in numbers.index[[0, -1]] if _adds_up(grid.row(numbers, n), numbers.drop(n))
        ]
    return sorted(set(lines)) if len(set(lines)) < len(cells) else []


def _is_a_sum(numbers: pd.DataFrame, totals: list[int]) -> bool:
    """Whether the last row adds up the rows since the total before it, or all of them."""
    above = numbers.iloc[:-1]
    since = above[above.index > max((n for n in totals if n < numbers.index[-1]), default=0)]
    everything = above.drop(totals, errors="ignore")
    return any(_near(numbers.iloc[-1], rows.sum()).any() for rows in (since, everything))


def _agrees(label: str, row: pd.Series, rest: pd.DataFrame) -> bool:
    """Whether most of the row's numbers are the statistic that its label names."""
    name = next(name for name, words in _STATISTICS.items() if re.fullmatch(words, label))
    if rest.empty or row.isna().all():
        return False
    results = (
        [rest.agg(name), rest.agg(name, ddof=0)] if name in ("std", "var") else [rest.agg(name)]
    )
    return any(_near(row, values).mean() >= 0.5 for values in results)


def _adds_up(row: pd.Series, rest: pd.DataFrame) -> bool:
    """Whether each of the row's numbers is exactly the sum of the others, or each their mean."""
    given = row.dropna()
    rest = rest[given.index]
    # One column may add up by chance, as 1, 1, 2, 4, 8 does, but not in a row that lacks a label.
    varied = int((rest.max() > rest.min()).sum())
    telling = varied > 1 or (varied == 1 and len(given) < len(row))
    exact = (np.isclose(given, rest.agg(name), rtol=1e-6, atol=0).all() for name in ("sum", "mean"))
    return bool(telling and (given != 0).any() and any(exact))


def _near(row: pd.Series, values: pd.Series) -> pd.Series:
    """Equal, but for the rounding of what was written."""
    given = row.dropna()
    rounding = [
        0.51 * 10.0 ** -len(f"{number:.6f}".rstrip("0").partition(".")[2]) for number in given
    ]
    return (given - values[given.index]).abs() <= np.maximum(rounding, 1e-6 * given.abs())


def missing_codes(values: pd.Series) -> tuple[list[float], list[float]]:
    """Return the numbers that lie far from the others, and so may stand for "missing".

    The first list is of usual codes, such as −99.99 or 9999, that cannot be measurements here.
    The second is of numbers that might be.
    """
    usual = values.abs().isin(_CODES)
    rest = values[~usual].dropna()
    sure, unsure = [], []
    for code, count in values[usual].value_counts().items() if len(rest) > 1 else ():
        assert isinstance(code, float)
        impossible = code <= -99 and rest.min() >= 0
        if impossible or (
            not -99 < code < 999 and _distance(code, rest) > (3 if count > 1 else 10)
        ):
            sure.append(code)
        elif _distance(code, rest) > 2:
            unsure.append(code)
    for end in (rest.min(), rest.max()):
        others = rest[rest != end]
        if (
            len(others) > 3 * (len(rest) - len(others))
            and _distance(end, others) > 20
            and others.nunique() > 3
        ):
            unsure.append(end)
    return sure, unsure


def _distance(number: float, others: pd.Series) -> float:
    """How far outside the others it lies, in lengths of their own range."""
    low, high = float(others.min()), float(others.max())
    spread = max(high - low, 0.1 * abs(low), 0.1 * abs(high), 1e-300)
    return max(low - float(number), float(number) - high) / spread
