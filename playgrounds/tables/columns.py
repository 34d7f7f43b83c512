"""Which columns of the visitor's table a playground uses, and their predictions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from engine.arrays import Array
from engine.errors import InputError
from engine.tables import roles
from engine.tables.encode import Encoded, encode
from engine.tables.export import with_predictions
from engine.tables.reader import Table
from stage import Button, File, Things, cached

from ..settings import TableUse
from .own import Columns, OwnTable

_MOST_LEFT_OUT = 200  # rows that are shown


@dataclass(frozen=True)
class ColumnMenu:
    label: str
    options: list[str]
    value: Columns


def is_loaded(things: Things) -> bool:
    return things[OwnTable].table is not None


def menus(own: OwnTable, use: TableUse) -> list[ColumnMenu]:
    """Return the target's menu, then the inputs'. Each holds the visitor's choice or a guess."""
    if own.table is None:
        raise InputError(
            "Upload or paste a table, at the top of the full playground. It needs a column for each"
            " input, and one to predict."
        )
    return _menus(own.table, use, tuple(own.chosen.get(use.page, {}).items()))


def chosen_columns(own: OwnTable, use: TableUse) -> tuple[tuple[str, ...], str]:
    """Return the inputs and the target."""
    target, *inputs = (menu.value for menu in menus(own, use))
    return tuple(map(str, inputs if use.inputs else inputs[0])), str(target)


def encoded(things: Things, use: TableUse) -> Encoded:
    own = things[OwnTable]
    columns = chosen_columns(own, use)
    assert own.table
    return _encoded(own.table, *columns, use.classify)


def left_out(things: Things, use: TableUse) -> pd.DataFrame:
    """Return the chosen cells of the first rows in which one is missing or unreadable."""
    own = things[OwnTable]
    features, target = chosen_columns(own, use)
    assert own.table
    return _left_out(own.table, encoded(things, use), (*features, target))


def predictions_button(
    use: TableUse, predict: Callable[[Array], Array], *, sealed: bool, of: str
) -> Button:
    def download(options: Any, things: Things) -> File:
        data, table = encoded(things, use), things[OwnTable].table
        assert table
        name = f"predictions.{'tsv' if table.separator == chr(9) else 'csv'}"
        return File(name, with_predictions(table, data, predict, options.seed))

    words = "They would show the test errors, so commit first." if sealed else f"Those of {of}."
    return Button("predictions", "Download predictions", download, disabled=sealed, help=words)


@cached
def _encoded(table: Table, features: tuple[str, ...], target: str, classify: bool) -> Encoded:
    return encode(table.frame, features, target, classify=classify)


@cached
def _left_out(table: Table, data: Encoded, names: tuple[str, ...]) -> pd.DataFrame:
    lines = table.frame.index[~data.usable][:_MOST_LEFT_OUT]
    return table.cells.loc[lines, [*dict.fromkeys(names)]]


@cached
def _suggested(table: Table, use: TableUse) -> roles.Roles:
    if use.classify:
        return roles.for_classification(table)
    return roles.for_regression(table, one_input=bool(use.inputs))


@cached
def _menus(
    table: Table, use: TableUse, chosen: tuple[tuple[str, Columns], ...]
) -> list[ColumnMenu]:
    def menu(label: str, options: list[str], usual: Columns) -> ColumnMenu:
        value = dict(chosen).get(label, usual)
        if isinstance(value, str):
            return ColumnMenu(label, options, value if value in options else usual)
        known = tuple(name for name in value if name in options)
        return ColumnMenu(label, options, known if known or not value else usual)

    usual = _suggested(table, use)
    if use.classify:
        target = menu("Class", list(table.kinds), usual.target)
    else:
        target = menu("Target t", roles.targets(table), usual.target)
    candidates = roles.plottable(table) if use.inputs else table.kinds
    others = [name for name in candidates if name != target.value]
    likely = [name for name in [*usual.inputs, usual.target] if name in others]
    if use.inputs is None:
        return [target, menu("Inputs", others, tuple(likely))]
    likely = [*dict.fromkeys([*likely, *others])]
    if not likely:
        raise InputError(f"Besides “{target.value}”, no column holds numbers to plot.")
    inputs = enumerate(use.inputs)
    return [target, *(menu(label, others, likely[i % len(likely)]) for i, label in inputs)]
