"""Chalkboard's entry point: `streamlit run app.py`."""

import streamlit as st

from ui.defects import apologise
from ui.offline import print_addresses, stay_offline
from ui.routes import middleware, routes
from ui.site import ICON, PAGES
from ui.startup import lifespan, loading


def main() -> None:
    loading().result()
    from ui.host import bridge  # which has been loading while the server started

    st.set_page_config(page_icon=ICON, layout="wide")
    page = st.navigation([page.entry() for page in PAGES.values()], position="top")
    bridge()
    page.run()


stay_offline()
print_addresses()
# Given a function, Streamlit ignores the pages/ folder. Given a script, the first visit to a deep
# link would skip this file.
app = st.App(
    main, routes=routes(), middleware=middleware(), lifespan=lifespan, on_script_error=apologise
)
