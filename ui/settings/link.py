"""Each visitor's settings, kept equal to the link in their address bar.

A full run (arriving, reloading, Back) reads the link. Everything else happens inside the page's
fragment and writes it, so a quick second click can never bring back an older link.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

import streamlit as st

from ..site import PAGES

if TYPE_CHECKING:
    from .kinds import Setting


@dataclass
class Visit:
    page: str = ""
    values: dict[str, dict[str, object]] = field(default_factory=dict)  # by page, then by name


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    current: Visit = st.session_state["visit"]
    return current


def values() -> dict[str, object]:
    current = visit()
    return current.values[current.page]


@cache
def declared(page: str) -> dict[str, "Setting[Any]"]:
    """Return a page's settings by name: those that its module in this package lists in ALL."""
    module = import_module(f".{PAGES[page].name}", __package__)
    return {setting.name: setting for setting in module.ALL}


def read(page: str) -> None:
    """Take the settings from the link. Coming back from another page finds them as left."""
    current = visit()
    returning = current.page != page and page in current.values and not st.query_params
    current.page = page
    if returning:
        write()
        return
    current.values[page] = {}
    for name, setting in declared(page).items():
        if name in st.query_params:
            setting.accept(st.query_params[name])


def parameters() -> dict[str, str]:
    """Return every setting that differs from its default, as text."""
    settings = declared(visit().page).values()
    return {s.name: s.write(s.value) for s in settings if s.value != s.default}


def write() -> None:
    st.query_params.from_dict(parameters())


def replace(chosen: Mapping[str, object]) -> None:
    """Take these values, and the defaults for the page's other settings."""
    visit().values[visit().page] = dict(chosen)
