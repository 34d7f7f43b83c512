"""The charts on screen as pictures and numbers, and a notebook that reproduces the result."""

import re

import streamlit as st

from classroom.notebooks.saving import notebook_of
from engine.errors import InputError
from engine.tables.export import to_csv
from stage.figures.saving import as_picture, as_table
from stage.pieces import Pieces, with_pieces
from stage.showing import Showing

from .host import picture_buttons
from .markdown import as_markdown


def take_home(page: str, showing: Showing) -> None:
    if charts := showing.charts():
        name = st.selectbox("Chart", list(charts), width=320)
        figure, file = charts[name], re.sub(r"\W+", "-", name.split(".")[0].lower())
        pieces = Pieces(showing.options)
        picture_buttons(
            name, file, with_pieces({"root": pieces.add(as_picture(figure))}, pieces.fresh)
        )
        numbers = to_csv(as_table(figure))
        st.download_button("Its numbers (CSV)", numbers, f"{file}.csv", on_click="ignore")
    try:
        notebook = notebook_of(page, showing.options, showing.things)
    except InputError as refusal:
        st.caption(as_markdown(str(refusal)))
        return
    st.download_button(
        "A notebook that reproduces this",
        lambda: notebook_of(page, showing.options, showing.things).archive(),  # a run may go on
        f"{notebook.name}.zip",
        "application/zip",
        on_click="ignore",
    )
    st.caption("It is plain NumPy, for Jupyter or Colab. A script and the data come with it.")
    st.expander("Read the script").code(notebook.script())
