"""The page's figures, kept so that they can be saved."""

from collections.abc import Callable

import streamlit as st

from .parts import Spec
from .values import at_rest


def offer_charts(figures: Callable[[], dict[str, Spec]], source: str = "") -> None:
    """Make figures available to `charts`. A view offers its own."""
    st.session_state.setdefault("charts", {})[source] = figures


def forget_charts() -> None:
    st.session_state["charts"] = {}


def charts() -> dict[str, Spec]:
    """Return the page's figures by name, as they are on screen."""
    offers = st.session_state["charts"].values()
    return {name: at_rest(figure) for offer in offers for name, figure in offer().items()}
