"""What is around every page."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from classroom.lessons.places import OWN, route
from classroom.pages import STAGES
from playgrounds.settings import TableUse
from stage.showing import Showing

from . import tables
from .host import knows_the_visitor, slot, visitor
from .site import PAGES
from .toolbar import toolbar


@contextmanager
def open_page(address: str) -> Iterator[Showing]:
    """Show the toolbar and any lesson, and yield what the stage is showing."""
    title, playground = PAGES[address].title, STAGES[address]
    st.set_page_config(page_title=title if address == "home" else f"{title} · Chalkboard")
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
            _lesson_bar(showing)
        with st.container(gap=None) if playground.panels else st.container(key="plain"):
            yield showing


def title_bar(title: str) -> DeltaGenerator:
    """Show the title, and beside it the page's few main controls."""
    with (bar := st.container(horizontal=True, vertical_alignment="center", key="title-bar")):
        st.title(title, anchor=False, width="content")
        slot("bar")
    return bar


def own_table(showing: Showing, use: TableUse, bar: DeltaGenerator) -> None:
    """Ask for a table and its columns, if the link's `data` is the visitor's own."""
    place = st.container(gap="xsmall", key="own-table")
    if showing.options.values.get("data") == "own" and knows_the_visitor("table"):
        if showing.options.projector:  # the picture needs the room
            place = bar.popover("Table", key="table-panel").container(width=900)
        with place:
            tables.choose_columns(showing.things, use)


def _lesson_bar(showing: Showing) -> None:
    if showing.options.lesson == OWN and not knows_the_visitor("lesson"):
        return
    places, i = route(showing.options, showing.things)
    if i is None:
        return
    place, slide = places[i], places[i].slide
    where = f"{place.chapter.title} · {place.number} of {len(place.chapter.slides)}"
    words = Markup('<div role="status"><small>{}</small><p>{} <b>{}</b></p></div>')
    with st.container(horizontal=True, vertical_alignment="center", key="lesson"):
        with st.container(gap="xxsmall", key="lesson-words"):
            st.html(words.format(where, slide.text, slide.question))
            if slide.formula:
                st.latex(slide.formula)
        slot("lesson", width="content")
