"""Chalkboard's entry point: `streamlit run app.py`."""

import streamlit as st
from threadpoolctl import threadpool_limits

import engine  # noqa: F401
from ui.routes import routes
from ui.site import ICON, PAGES

# The matrices are small, and visitors are many: extra BLAS threads would only get in their way.
threadpool_limits(1)


def main() -> None:
    st.set_page_config(page_icon=ICON, layout="wide")
    st.navigation([page.entry() for page in PAGES.values()], position="top").run()


# Given a function, Streamlit ignores the pages/ folder. Given a script, the first visit to a deep
# link would skip this file.
app = st.App(main, routes=routes())
