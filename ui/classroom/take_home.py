"""The charts on screen as pictures and numbers, and a script that reproduces the result."""

import re
from collections.abc import Callable
from functools import partial
from html import unescape

import numpy as np
import pandas as pd
import streamlit as st

from engine.errors import InputError
from engine.tables.encode import to_csv

from .. import live
from ..figures.base import Figure
from ..settings import link
from ..theme import PAPER
from ..words import as_markdown


def take_home(script: Callable[[], str]) -> None:
    charts = live.charts()
    if charts:
        name = st.selectbox("Chart", list(charts), width=320)
        figure, file = charts[name], re.sub(r"\W+", "-", name.split(".")[0].lower())
        opaque = figure | {"layout": figure["layout"] | {"paper_bgcolor": PAPER}}
        live.show("save", lambda: live.Save(file, opaque))
        st.download_button(
            "Its numbers (CSV)", partial(numbers, figure), f"{file}.csv", on_click="ignore"
        )
    try:
        code = script()
    except InputError as refusal:
        st.caption(as_markdown(str(refusal)))
        return
    file = f"my_{link.visit().page.replace('-', '_')}.py"
    st.download_button("A script that reproduces this", code, file, on_click="ignore")
    st.code(code, height=220, wrap_lines=len(code) < 2000)


def numbers(figure: Figure) -> bytes:
    """Return one row for each point of each series."""
    tables = []
    for place, trace in enumerate(figure["data"], 1):
        columns = {name: np.asarray(trace[name], float) for name in "xyz" if name in trace}
        if trace["type"] == "surface":
            columns["x"], columns["y"] = np.meshgrid(columns["x"], columns["y"])
        table = pd.DataFrame({name: values.ravel() for name, values in columns.items()}).dropna()
        table.insert(0, "series", unescape(trace.get("name") or f"series {place}"))
        if "text" in trace:
            table["text"] = pd.Series(trace["text"])
        tables.append(table)
    return to_csv(pd.concat(tables))
