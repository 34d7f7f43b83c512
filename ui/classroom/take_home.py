"""The charts on screen as pictures and numbers, and a script that reproduces the result."""

import re
from collections.abc import Callable

import streamlit as st

from engine.errors import InputError
from engine.tables.export import to_csv

from .. import live
from ..figures.saving import as_picture, as_table
from ..settings import link
from ..words import as_markdown


def take_home(script: Callable[[], str]) -> None:
    charts = live.charts()
    if charts:
        name = st.selectbox("Chart", list(charts), width=320)
        figure, file = charts[name], re.sub(r"\W+", "-", name.split(".")[0].lower())
        live.show("save", lambda: live.Save(file, as_picture(figure)))
        # Streamlit would call a function for the file later, away from this visitor's settings.
        numbers = to_csv(as_table(figure))
        st.download_button("Its numbers (CSV)", numbers, f"{file}.csv", on_click="ignore")
    try:
        code = script()
    except InputError as refusal:
        st.caption(as_markdown(str(refusal)))
        return
    file = f"my_{link.visit().page.replace('-', '_')}.py"
    st.download_button("A script that reproduces this", code, file, on_click="ignore")
    st.code(code, height=220, wrap_lines=len(code) < 2000)
