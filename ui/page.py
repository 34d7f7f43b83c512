"""What happens around every page."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from . import live
from .classroom.toolbar import toolbar
from .lessons import guide
from .settings import link
from .settings.classroom import PROJECTOR
from .site import PAGES


def run_page(
    address: str,
    body: Callable[[], None],
    script: Callable[[], str] | None = None,
    on_reset: Callable[[], object] | None = None,
) -> None:
    """Read the link, then show `body` in a fragment, which is all that later changes rerun.

    `script` returns a program that reproduces the page. `on_reset` clears what is not a setting.
    """
    title = PAGES[address].title
    st.set_page_config(page_title=title if address == "home" else f"{title} · Chalkboard")
    link.read(address)

    @st.fragment(key=live.PAGE_FRAGMENT)
    def page() -> None:
        link.visit().left_behind.clear()
        live.forget_charts()
        frame = st.container(gap=None, key="frame")
        top = frame.container(
            horizontal=True,
            horizontal_alignment="right",
            vertical_alignment="center",
            gap=None,
            key="embedded-tools" if st.context.is_embedded else "tools",
        )
        with frame.container(gap=None):
            in_lesson = guide.bar(on_reset)
        with frame.container():
            body()
        with top.container(
            horizontal=True, vertical_alignment="center", width="content", key="toolbar"
        ):
            toolbar(script, on_reset)
        if modes := ["projector"] * PROJECTOR.value + ["in-lesson"] * in_lesson:
            with top.container(width=1):
                live.show("mode", lambda: live.Mode(modes))

    page()


def title_bar(title: str) -> DeltaGenerator:
    """Show the title, and return the row beside it, for the page's few main controls."""
    bar = st.container(horizontal=True, vertical_alignment="center", key="title-bar")
    bar.title(title, anchor=False, width="content")
    return bar
