"""Each visitor's settings, kept equal to the link in their address bar.

A full run (arriving, reloading, Back) reads the link. Everything else happens inside the page's
fragment and writes it, so a quick second click can never bring back an older link.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

import streamlit as st

from ..site import PAGES

if TYPE_CHECKING:
    from .kinds import Setting


_CARRIED = ("projector",)  # from page to page


@dataclass
class Visit:
    page: str = ""
    values: dict[str, dict[str, object]] = field(default_factory=dict)  # by page, then by name
    left_behind: list[str] = field(default_factory=list)


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    current: Visit = st.session_state["visit"]
    return current


def values() -> dict[str, object]:
    current = visit()
    return current.values[current.page]


def own_settings(page: str) -> Sequence["Setting[Any]"]:
    """Return what the page's module in this package lists in ALL."""
    return list(import_module(f".{PAGES[page].name}", __package__).ALL)


@cache
def declared(page: str) -> dict[str, "Setting[Any]"]:
    """Return a page's settings by name, with those that every page has."""
    shared = import_module(".classroom", __package__).ALL
    return {setting.name: setting for setting in [*own_settings(page), *shared]}


def read(page: str) -> None:
    """Take the settings from the link. Coming back from another page finds them as left."""
    current = visit()
    previous, current.page = current.page, page
    if previous not in ("", page) and not st.query_params:
        own, left = {setting.name for setting in own_settings(page)}, current.values.get(page, {})
        current.values[page] = {name: left[name] for name in own & set(left)}
        current.values[page] |= {n: v for n, v in current.values[previous].items() if n in _CARRIED}
        write()
        return
    current.values[page] = {}
    for name, setting in declared(page).items():
        if name in st.query_params:
            setting.accept(st.query_params[name])


def parameters(page: str, chosen: Mapping[str, object]) -> dict[str, str]:
    """Return each value that differs from its default, as text."""
    settings = declared(page).items()
    return {
        name: s.write(chosen[name])
        for name, s in settings
        if chosen.get(name, s.default) != s.default
    }


def write() -> None:
    st.query_params.from_dict(parameters(visit().page, values()))


def replace(chosen: Mapping[str, object]) -> None:
    """Take these values, and the defaults for the rest of the page's own settings."""
    for setting in own_settings(visit().page):
        if not setting.lasting:
            setting.set(chosen.get(setting.name, setting.default))


def cannot_carry(thing: str) -> None:
    """Tell Share of something on the page that is not in the link."""
    visit().left_behind.append(thing)
