"""Fit a line by hand, then let the normal equations fit any number of features."""

import streamlit as st

from ui import controls, live, tables
from ui.linear import details
from ui.linear.problem import current
from ui.linear.script import script
from ui.linear.view import view
from ui.page import run_page, title_bar
from ui.settings import regression as s
from ui.settings.classroom import is_hidden


def page() -> None:
    with title_bar("Linear regression"):
        controls.segments(s.DATA, remove_the_copy)
        controls.popover("Options", lambda: controls.menu(s.CONVENTION))
        if s.DUPLICATE.value and not is_hidden(s.DUPLICATE.name):
            controls.button("Remove the copied column", remove_the_copy)
        finish = st.container(width="content")

    with controls.explaining():
        with st.container():
            if s.DATA.value == "diabetes":
                controls.pills(s.FEATURES, label=False)
            if s.DATA.value == "own":
                with tables.choose_columns(None):
                    tables.offer_predictions(current().predictor(), sealed=current().sealed)
                    if current().by_hand:
                        st.caption("of your own line", width="content")
        with finish:
            if current().by_hand:
                controls.button(
                    "Let the formula finish", lambda: s.SOLVED.set(True), type="primary"
                )
            elif len(current().names) == 1:
                controls.button("Back to my line", lambda: s.SOLVED.set(False))
        live.show("fit", view)
        details.tabs(current())


def remove_the_copy() -> None:
    s.DUPLICATE.set(False)


run_page("regression", page, script)
