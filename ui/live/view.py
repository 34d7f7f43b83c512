"""Mount a live view, and act on what it reports.

During a drag only the view's own fragment reruns. Letting go reruns the page and writes the link.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from engine.arrays import numbers
from engine.errors import InputError

from ..routes import FOLDER
from ..settings import link
from .offers import offer_charts
from .parts import Chart, Gesture, Part, Slider, Text, Touchable
from .values import encode

PAGE_FRAGMENT = "page"
MAX_TRAIL = 5000

# Streamlit sends a component's code with every update, so this only fetches the real files.
_LOADER = f"""
const view = import(new URL("{FOLDER}/view.js", document.baseURI));
export default async (component) => (await view).default(component);
"""


@dataclass
class _Conversation:
    """What Python remembers of one view's messages."""

    answered: str = ""  # the browser waits to see its message's id before it sends another
    known: frozenset[str] = frozenset()  # blobs that the browser holds
    gesture: str = ""
    memory: dict[str, Any] = field(default_factory=dict)


def show(key: str, build: Callable[[], Part]) -> None:
    """Show the parts that `build` returns for the current settings."""

    @st.fragment
    def view() -> None:
        talk = st.session_state.setdefault(f"{key}-conversation", _Conversation())
        try:
            root = build()
        except InputError as refusal:  # the engine's words on bad input
            root = Text(str(refusal), style="sentence refusal")
        finally:
            known, talk.known, st.session_state["dragging"] = talk.known, frozenset(), False
        parts = list(root.walk())
        offered = {part.name: part.figure for part in parts if isinstance(part, Chart)}
        offer_charts(lambda: offered, key)
        positions = {p.setting.name: p.position() for p in parts if isinstance(p, Slider)}
        content = {"root": root.spec(), "positions": positions, "answered": talk.answered}
        mount = st.components.v2.component("live_view", js=_LOADER, isolate_styles=False)
        mount(
            key=key,
            data=encode(content, known),
            on_message_change=lambda: _receive(st.session_state[key].message, parts, talk),
        )

    with st.container(key=f"{key}-box"):  # fragments are told apart by where they stand
        view()


def _receive(message: Any, parts: list[Part], talk: _Conversation) -> None:
    """The browser is outside too: a malformed message changes nothing."""
    match message:
        case {"id": str(id), "events": list(events), "done": bool(done), "known": list(known)}:
            talk.answered = id[:40]
            for event in events[:50]:
                _apply(event, parts, talk)
            if done:
                link.write()
                st.rerun(PAGE_FRAGMENT)
            talk.known = frozenset(name for name in known[:500] if isinstance(name, str))
            st.session_state["dragging"] = True


def _apply(event: Any, parts: list[Part], talk: _Conversation) -> None:
    for part in parts:
        match part, event:
            case Slider(setting, then=then), {"slider": name, "value": str(text)} if (
                name == setting.name
            ):
                setting.accept(text)
                if then:
                    then()
            case Touchable(own, on_gesture=handle), {"surface": name, "gesture": str(id)} if (
                handle and name == own
            ):
                try:
                    trail = numbers(event["trail"][:MAX_TRAIL], "trail").reshape(-1, 2)
                    pixel = numbers(event["pixel"], "pixel").reshape(2)
                except (KeyError, TypeError, ValueError):
                    return
                if id != talk.gesture:
                    talk.gesture, talk.memory = id, {}
                trail, pixel = trail.clip(-1e15, 1e15), abs(pixel).clip(1e-15, 1e15)
                handle(Gesture(id[:40], trail, pixel, bool(event.get("done")), talk.memory))
