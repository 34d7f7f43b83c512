"""Upload or paste a table, choose its columns, and download predictions."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.errors import InputError
from engine.regression.bases import Polynomials
from engine.regression.fits import Sweep
from engine.regression.samples import deal
from engine.tables.cells import MAX_MEGABYTES
from engine.tables.encode import MAX_FEATURES, encode, is_category, with_results

from ..settings import link
from ..settings.common import SEED
from ..words import as_markdown, count, table
from .own import OwnTable, encoded, mine

T = TypeVar("T")
_DECIMALS: dict[str, Any] = {"Work it out": None, "Point: 1,234.5": ".", "Comma: 1.234,5": ","}
_DAY_FIRST: dict[str, Any] = {"Work it out": None, "Day first": True, "Month first": False}


def choose_columns(inputs: Sequence[str] | None, *, classify: bool = False) -> DeltaGenerator:
    """Ask for a table and its columns: one for each name in `inputs`, or with None any number.

    Returns the row of menus. Raises InputError until there is something to fit.
    """
    own = mine()
    with st.expander(
        as_markdown(own.name) or "Upload or paste a table", expanded=own.table is None
    ):
        _offer(own)
    if own.refusal:
        st.error(as_markdown(own.refusal))
    if own.table is None:
        raise InputError(
            "Upload or paste a table above. It needs a column for each input, and one to predict."
        )
    link.cannot_carry("your table")
    if own.table.notes:
        st.text("\n".join(own.table.notes))
    frame = own.table.frame
    names = list(frame.columns)
    numeric = [name for name in names if not is_category(frame[name])]
    if len(numeric) < (len(inputs) if inputs else 0) + (not classify):
        raise InputError(
            "Too few columns hold numbers. Open the table above to see how it was read."
        )

    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        if classify:
            plainest = min(reversed(names), key=lambda name: frame[name][:1000].nunique())
            target = _menu("Class", names, plainest)
        else:
            target = _menu("Target t", numeric, numeric[-1])
        others = [name for name in (numeric if inputs else names) if name != target] or numeric
        if inputs:
            features = [
                _menu(label, others, others[i % len(others)]) for i, label in enumerate(inputs)
            ]
        else:
            modest = [
                name for name in others if name in numeric or frame[name][:1000].nunique() <= 12
            ]
            features = _menu("Inputs", others, modest[:MAX_FEATURES])
    data = own.keep(
        f"{link.visit().page} columns",
        (*features, target),
        lambda: encode(frame, features, target, classify=classify),
    )
    if not data.usable.all():
        left_out = own.table.cells.loc[~data.usable, list(dict.fromkeys([*features, target]))]
        with st.expander(
            f"Left out, for a missing or unreadable value: {count(len(left_out), 'row')}"
        ):
            st.html(_rows(left_out, 200))
    return row


def offer_predictions(fits: Sweep, row: int, column: int) -> None:
    """Offer the table with one fit's predictions. They are computed only if the visitor asks."""
    whole, data, seed = mine().table, encoded(), SEED.value
    assert whole is not None

    def file() -> bytes:
        copies = len(fits.solutions[-1].coefficients) - 1 - data.X.shape[1]
        polynomial = isinstance(fits.basis, Polynomials)
        inputs = data.X[:, 0] if polynomial else np.c_[data.X, data.X[:, :copies]]
        predicted = fits.predictor(inputs)(row, column)
        sets = np.array(["train", "validation", "test"])[deal(len(data.t), seed)]
        results = {"prediction": predicted, "residual": data.t - predicted, "set": sets}
        return with_results(whole, data.usable, results)

    st.download_button(
        "Download predictions", file, "predictions.csv", "text/csv", on_click="ignore"
    )


def _offer(own: OwnTable) -> None:
    state = st.session_state
    left, right = st.columns(2)
    left.file_uploader(
        "A CSV, TSV, text or .xlsx file",
        max_upload_size=MAX_MEGABYTES,
        key="own-file",
        on_change=lambda: _read((f.getvalue(), f.name) if (f := state["own-file"]) else None),
    )
    right.text_area(
        "Or paste from a spreadsheet",
        height=90,
        key="own-text",
        on_change=lambda: _read((t.encode(), "Pasted table") if (t := state["own-text"]) else None),
    )
    with st.container(horizontal=True):
        for label, key, options in [
            ("Decimal mark", "decimal", _DECIMALS),
            ("Date order", "day_first", _DAY_FIRST),
        ]:
            # Streamlit forgets a menu while it is off screen, but the table was read with it.
            state.setdefault(
                key, next(k for k, hint in options.items() if hint == own.hints.get(key))
            )
            st.selectbox(
                label, list(options), key=key, on_change=lambda: _read(own.file), width=200
            )
    if own.table:
        st.text(f"{count(len(own.table.frame), 'row')}, read as:")
        st.html(_rows(own.table.frame, 6))


def _read(file: tuple[bytes, str] | None) -> None:
    if file:
        decimal, dates = st.session_state["decimal"], st.session_state["day_first"]
        mine().read(file, decimal=_DECIMALS[decimal], day_first=_DAY_FIRST[dates])


def _rows(frame: Any, most: int) -> str:
    shown = frame.iloc[:most, :30].astype(str).fillna("")
    rows = [[str(line), *(cell[:40] for cell in cells)] for line, *cells in shown.itertuples()]
    more = [["…", f"and {len(frame) - most:,} more"]] if len(frame) > most else []
    return table(["line", *shown.columns], rows + more)


def _menu(label: str, options: list[str], usual: T) -> T:
    """A menu of columns, or several if `usual` is a list. It keeps its choice across pages."""
    key, chosen = f"{link.visit().page}-{label}", mine().chosen
    value: Any = chosen.get(key, usual)
    several = isinstance(usual, list)
    if several:
        value = [name for name in value if name in options]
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
