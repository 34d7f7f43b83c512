"""Draw a digit, and follow it through three classifiers."""

import streamlit as st

from ui.host import knows_the_visitor, slot
from ui.pad import canvas, load_button
from ui.page import open_page, title_bar

with open_page("draw"):
    with st.container():
        known = knows_the_visitor("draw")
    title_bar("Draw a digit")
    with st.container(horizontal=True, key="beside"):
        with st.container(key="desk", gap=None):
            with st.container(key="pad", gap=None):
                slot("pad")
                canvas()
            with st.container(horizontal=True, gap="xsmall", key="pad-buttons"):
                slot("buttons")
                load_button(known=known)
        with st.container(key="prediction"):
            slot("main")
    slot("tabs")
