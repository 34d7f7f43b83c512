"""What happens around every page."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from .live.view import PAGE_FRAGMENT
from .settings import link
from .site import PAGES, STATIC

_STYLE = f"<style>{(STATIC / 'page.css').read_text(encoding='utf-8')}</style>"


def run_page(address: str, body: Callable[[], None]) -> None:
    """Read the link, then show `body` in a fragment, which is all that later changes rerun."""
    title = PAGES[address].title
    st.set_page_config(page_title=title if address == "home" else f"{title} · Chalkboard")
    st.html(_STYLE)
    link.read(address)

    @st.fragment(key=PAGE_FRAGMENT)
    def page() -> None:
        body()

    page()


def title_bar(title: str) -> DeltaGenerator:
    """Show the title, and return the row beside it, for the page's few main controls."""
    bar = st.container(horizontal=True, vertical_alignment="center", key="title-bar")
    bar.title(title, anchor=False, width="content")
    return bar
