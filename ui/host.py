"""Host a stage in a Streamlit page.

The stage talks to Python over its own channel, and keeps the address bar. static/host.js reruns the
page only when Streamlit's side has a reason to read the link again.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from stage import Thing
from stage.things import SHORTEST_KEY, name_for
from stage.visitors import VISITORS, Visitor

from .files import FOLDER

T = TypeVar("T", bound=Thing)

# The settings that change what Streamlit draws.
WATCHED = ["data", "table", "projector", "edit"]

# Streamlit sends a component's code with every update, so this only fetches the real files.
_LOADER = f"""
const host = import(new URL("{FOLDER}/host.js", document.baseURI));
export default async (component) => (await host).default(component);
"""


def _mount(key: str, data: dict[str, Any], **more: Any) -> Any:
    component = st.components.v2.component("stage", js=_LOADER, isolate_styles=False)
    return component(key=key, data=data, **more)


def bridge() -> None:
    """It is on every page, so the browser sends what it has set with every rerun."""
    state = _mount("bridge", {"watched": WATCHED}, on_browser_change=lambda: None)
    st.session_state["browser"] = state.get("browser")


def browser() -> dict[str, Any]:
    """Return the visitor's `token` and `key`, and the site's `base` and if it is `secure`."""
    told = st.session_state.get("browser")
    return told if isinstance(told, dict) else {}


def knows_the_visitor(asker: str) -> bool:
    """If it does not, this asks the browser for their token, and the page will run again."""
    if VISITORS.find(browser().get("token")):
        return True
    _mount(f"introduce-{asker}", {"introduce": True})
    return False


def browser_name() -> str:
    """Return what this browser is known by in any tab, or "" until `knows_the_visitor`."""
    key = str(browser().get("key") or "")[:500]
    return name_for(key) if len(key) >= SHORTEST_KEY else ""


def visitor() -> Visitor:
    """Until `knows_the_visitor`, this is nobody."""
    return VISITORS.find(browser().get("token")) or Visitor(edition="nobody")


def change(kind: type[T], how: Callable[[T], T]) -> None:
    """Change one of the visitor's things, and have their stage show it."""
    record = visitor()
    record.things.put(how(record.things[kind]))
    record.changed()
    VISITORS.tidy()


def forget_widgets(prefix: str) -> None:
    """Streamlit remembers the options of every menu that it has shown, such as a table's lines."""
    context = get_script_run_ctx()
    assert context
    known = context.session_state._state._new_widget_state.widget_metadata
    for name in [name for name in known if f"-{prefix}" in name]:
        del known[name]


def slot(name: str, width: Literal["stretch", "content"] = "stretch") -> None:
    _mount(f"slot-{name}", {"slot": name}, width=width)


def preview(address: str, version: str) -> None:
    """Show a bare page in a frame, which opens it afresh for each `version`."""
    _mount("preview", {"preview": address, "version": version})


def picture_buttons(name: str, file: str, figure: str) -> None:
    """Offer a figure, given as a message in pieces, as PNG and SVG."""
    _mount("save", {"name": name, "file": file, "figure": figure})
