"""The pages, and their addresses."""

from dataclasses import dataclass

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from classroom.files import ROOT as ROOT, STAGE
from classroom.titles import TITLES

ICON = STAGE["icon.svg"]


@dataclass(frozen=True)
class Page:
    address: str
    title: str
    charts: bool = True  # whether it opens with a Plotly chart

    @property
    def name(self) -> str:
        """The name of its script in pages/."""
        return self.address.replace("-", "_")

    def entry(self) -> StreamlitPage:
        script = ROOT / "pages" / f"{self.name}.py"
        home = self.address == "home"
        return st.Page(script, title=self.title, url_path=self.address, default=home)


PAGES = {
    page.address: page
    for page in [
        Page("home", "Chalkboard", charts=False),
        *(Page(name, title, charts=name != "draw") for name, title in TITLES.items()),
        Page("lessons", "Lessons", charts=False),
    ]
}
