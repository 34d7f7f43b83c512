"""Choose the columns of the visitor's table, and download predictions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.arrays import Array
from engine.errors import InputError
from engine.tables import roles
from engine.tables.encode import encode
from engine.tables.export import with_predictions

from ..settings import link
from ..settings.common import SEED
from ..words import count
from .own import encoded, mine
from .reading import rows, table_panel

T = TypeVar("T")


def choose_columns(inputs: Sequence[str] | None, *, classify: bool = False) -> DeltaGenerator:
    """Ask for a table and its columns: one for each name in `inputs`, or with None any number.

    Returns the row of menus. Raises InputError until there is something to fit.
    """
    own, page = mine(), link.visit().page
    table_panel(own)
    if (table := own.table) is None:
        raise InputError(
            "Upload or paste a table above. It needs a column for each input, and one to predict."
        )
    link.cannot_carry("your table")
    suggest = (
        roles.for_classification
        if classify
        else partial(roles.for_regression, one_input=bool(inputs))
    )
    usual = own.keep(f"{page} roles", None, lambda: suggest(table))

    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        if classify:
            target = _menu("Class", list(table.kinds), usual.target)
        else:
            target = _menu("Target t", roles.targets(table), usual.target)
        others = [
            name for name in (roles.plottable(table) if inputs else table.kinds) if name != target
        ]
        likely = [name for name in [*usual.inputs, usual.target] if name in others]
        if inputs:
            likely = [*dict.fromkeys([*likely, *others])]
            features = [
                _menu(label, others, likely[i % len(likely)]) for i, label in enumerate(inputs)
            ]
        else:
            features = _menu("Inputs", others, likely)
    try:
        data = own.keep(
            f"{page} columns",
            (*features, target),
            lambda: encode(table.frame, features, target, classify=classify),
        )
    except InputError:
        own.kept.pop(f"{page} columns", None)  # or Save would offer the columns before these
        raise
    if not data.usable.all():
        left_out = table.cells.loc[~data.usable, list(dict.fromkeys([*features, target]))]
        title = f"Left out, for a missing or unreadable value: {count(len(left_out), 'row')}"
        if data.unanswered.any() and not classify:
            title += f". The download predicts the {data.unanswered.sum():,} with no target"
        with st.expander(title):
            st.html(rows(left_out, 200))
    return row


def offer_predictions(predict: Callable[[Array], Array], *, sealed: bool = False) -> None:
    """Offer the table with the predictions of the fit on show. They are computed only if asked."""
    table = mine().table
    assert table is not None
    file = partial(with_predictions, table, encoded(), predict, SEED.value)
    st.download_button(
        "Download predictions",
        b"" if sealed else file,
        f"predictions.{'tsv' if table.separator == chr(9) else 'csv'}",
        "text/csv",
        on_click="ignore",
        disabled=sealed,
        help="They would show the test errors, so commit first." if sealed else None,
    )


def _menu(label: str, options: list[str], usual: T) -> T:
    """A menu of columns, or several if `usual` is a list. It keeps its choice across pages."""
    key, chosen = f"{link.visit().page}-{label}", mine().chosen
    value: Any = chosen.get(key, usual)
    several = isinstance(usual, list)
    if several:
        known = [name for name in value if name in options]
        value = known if known or not value else usual
    elif value not in options:
        value = usual
    st.session_state[key] = value
    widget: Any = st.multiselect if several else st.selectbox
    widget(
        label,
        options,
        key=key,
        on_change=lambda: chosen.update({key: st.session_state[key]}),
        width="stretch" if several else 220,
    )
    return value  # type: ignore[no-any-return]
