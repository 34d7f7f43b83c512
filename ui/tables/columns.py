"""Choose the columns of the visitor's table, and see the rows that they leave out."""

from contextlib import suppress
from typing import Any

import streamlit as st

from engine.errors import InputError
from playgrounds.settings import TableUse
from playgrounds.tables.columns import ColumnMenu, encoded, left_out, menus
from playgrounds.tables.own import OwnTable
from stage import Things
from stage.words import count

from ..host import change
from .reading import rows, table_panel


def choose_columns(things: Things, use: TableUse) -> None:
    own = things[OwnTable]
    table_panel(own)
    with suppress(InputError):  # the stage says what is lacking
        offered = menus(own, use)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            for menu in offered:
                _menu(use.page, menu)
        _left_out(things, use)


def _menu(page: str, menu: ColumnMenu) -> None:
    key, several = f"own-{page}-{menu.label}", not isinstance(menu.value, str)

    def chosen() -> None:
        value = st.session_state[key]
        columns = tuple(value) if several else value
        change(OwnTable, lambda own: own.with_column(page, menu.label, columns))

    st.session_state[key] = list(menu.value) if several else menu.value
    widget: Any = st.multiselect if several else st.selectbox
    widget(menu.label, menu.options, key=key, on_change=chosen, width="stretch" if several else 220)


def _left_out(things: Things, use: TableUse) -> None:
    data = encoded(things, use)
    if not (total := int((~data.usable).sum())):
        return
    title = f"Left out, for a missing or unreadable value: {count(total, 'row')}"
    if data.unanswered.any() and not use.classify:
        title += f". The download predicts the {data.unanswered.sum():,} with no target"
    with st.expander(title):
        st.html(rows(left_out(things, use), total))
