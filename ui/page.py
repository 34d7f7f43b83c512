"""What is around every page."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from classroom.pages import STAGES
from playgrounds.own_data import is_an_upload
from playgrounds.settings import TableUse
from stage.showing import Showing

from . import tables
from .host import knows_the_visitor, slot, visitor
from .site import PAGES
from .toolbar import toolbar
from .uploads.widgets import use_what_was_read, wait_for_the_rest


@contextmanager
def open_page(address: str) -> Iterator[Showing]:
    """Show the toolbar and any way back to a lesson, and yield what the stage is showing."""
    title, playground = PAGES[address].title, STAGES[address]
    st.set_page_config(page_title=title if address == "home" else f"{title} · Chalkboard")
    use_what_was_read()
    options = playground.options.from_link(st.query_params.to_dict())
    showing = Showing(playground, options, visitor().things)
    with st.container(gap=None, key="frame"):
        key = "embedded-tools" if st.context.is_embedded else "tools"
        with (
            st.container(horizontal=True, horizontal_alignment="right", key=key),
            st.container(
                horizontal=True, vertical_alignment="center", width="content", key="toolbar"
            ),
        ):
            toolbar(address, showing)
        with st.container(gap=None):
            slot("lesson")
        with st.container(gap=None) if playground.playable else st.container(key="plain"):
            yield showing
    wait_for_the_rest()


def title_bar(title: str) -> DeltaGenerator:
    """Show the title, and beside it the page's few main controls."""
    with (bar := st.container(horizontal=True, vertical_alignment="center", key="title-bar")):
        st.title(title, anchor=False, width="content")
        slot("bar")
    return bar


def own_table(showing: Showing, use: TableUse, bar: DeltaGenerator) -> None:
    """Ask for a table and its columns, if the link's `data` is the visitor's own."""
    place = st.container(gap="xsmall", key="own-table")
    if is_an_upload(showing.options) and knows_the_visitor("table"):
        if showing.options.projector:  # the picture needs the room
            place = bar.popover("Table", key="table-panel").container(width=900)
        with place:
            tables.choose_columns(showing.things, use)
