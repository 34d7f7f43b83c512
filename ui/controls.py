"""Streamlit's own widgets, tied to settings. Sliders that act during a drag are in `live`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.errors import InputError

from .settings import link
from .settings.classroom import is_hidden
from .settings.kinds import Choice, Choices, Flag, Number, Setting, Words
from .settings.presets import presets
from .words import as_markdown

T = TypeVar("T")
S = TypeVar("S", bound=Setting[Any])
P = ParamSpec("P")
Then = Callable[[], None] | None  # what else changes when the visitor changes a control


def _hideable(control: Callable[Concatenate[S, P], None]) -> Callable[Concatenate[S, P], None]:
    """A link may ask for a control to be left out. Its setting still holds."""

    @wraps(control)
    def unless_hidden(setting: S, /, *args: P.args, **kwargs: P.kwargs) -> None:
        if not is_hidden(setting.name):
            control(setting, *args, **kwargs)

    return unless_hidden


@_hideable
def segments(
    setting: Choice, then: Then = None, *, label: bool = False, among: Sequence[str] = ()
) -> None:
    """With `among`, only those options are on offer, and any other value shows as the default."""
    options = list(among or setting.options)
    st.segmented_control(
        options=options,
        format_func=setting.options.__getitem__,
        required=True,
        label_visibility="visible" if label else "collapsed",
        **_tied(
            setting, then, to_widget=lambda value: value if value in options else setting.default
        ),
    )


@_hideable
def menu(
    setting: Choice, then: Then = None, *, label: bool = True, width: int | None = None
) -> None:
    st.selectbox(
        options=list(setting.options),
        format_func=setting.options.__getitem__,
        label_visibility="visible" if label else "collapsed",
        width=width or "stretch",
        **_tied(setting, then),
    )


@_hideable
def pills(setting: Choices, then: Then = None, *, label: bool = True) -> None:
    st.pills(
        label_visibility="visible" if label else "collapsed",
        options=list(setting.options),
        format_func=setting.options.__getitem__,
        selection_mode="multi",
        **_tied(setting, then, to_widget=list, to_text=",".join),
    )


@_hideable
def switch(
    setting: Flag, then: Then = None, *, explained: bool = True, disabled: bool = False
) -> None:
    tie = _tied(setting, then)
    tie["help"] = tie["help"] if explained else None
    st.toggle(disabled=disabled, **tie)


@_hideable
def number(
    setting: Number[Any],
    then: Then = None,
    *,
    label: bool = True,
    width: int | None = None,
    most: int | None = None,
) -> None:
    """A menu of the setting's round numbers, or of the first `most` of them."""
    shown = {setting.write(value): setting.show(value) for value in setting.positions()[:most]}
    chosen = list(shown)[min(setting.position, len(shown) - 1)]
    st.selectbox(
        options=list(shown),
        format_func=shown.__getitem__,
        label_visibility="visible" if label else "collapsed",
        width=width or "stretch",
        **_tied(setting, then, to_widget=lambda _: chosen, to_text=str),
    )


@_hideable
def text(
    setting: Words, then: Then = None, *, label: bool = True, width: int | None = None
) -> None:
    st.text_input(
        width=width or "stretch",
        max_chars=setting.longest,
        label_visibility="visible" if label else "collapsed",
        **_tied(setting, then),
    )


def button(label: str, action: Callable[[], object], **options: Any) -> None:
    """A button whose action may change settings."""
    st.button(label, on_click=lambda: commit(action), **options)


def popover(label: str, body: Callable[[], None], *, quiet: bool = False) -> None:
    """A panel that costs nothing until it is opened."""
    panel = st.popover(
        label,
        key=f"{link.visit().page}-{label}-panel",
        on_change="rerun",
        type="tertiary" if quiet else "secondary",
    )
    if panel.open:
        with panel:
            body()


@_hideable
def tabs(setting: Choice, bodies: Mapping[str, Callable[[], None]]) -> None:
    """Show the tabs that have a body, and compute the open one alone."""
    names = {setting.options[name]: name for name in bodies}
    chosen = setting.options[setting.value if setting.value in bodies else next(iter(bodies))]
    tie = _tied(setting, None, to_widget=lambda _: chosen, to_text=names.__getitem__)
    containers = st.tabs(list(names), key=tie["key"], on_change=tie["on_change"])
    with containers[list(names).index(chosen)]:
        bodies[names[chosen]]()


@contextmanager
def beside(width: int) -> Iterator[tuple[DeltaGenerator, DeltaGenerator]]:
    """A side column of fixed width, and the rest of the page, which drops below it on a phone."""
    with st.container(horizontal=True, gap="medium", key="beside"):
        yield st.container(width=width, gap="xsmall"), st.container()


@contextmanager
def explaining() -> Iterator[None]:
    """Show the engine's refusal of some input, in place of what would have followed."""
    try:
        yield
    except InputError as refusal:
        st.warning(as_markdown(str(refusal)))


def _tied(
    setting: Setting[T],
    then: Then,
    to_widget: Callable[[T], object] = lambda value: value,
    to_text: Callable[[Any], str] | None = None,
) -> dict[str, Any]:
    key = f"{link.visit().page}-{setting.name}"
    shown = to_widget(setting.value)
    if key not in st.session_state or st.session_state[key] != shown:
        st.session_state[key] = shown

    def changed() -> None:
        setting.accept((to_text or setting.write)(st.session_state[key]))
        if then:
            then()

    return {
        "label": setting.label,
        "help": setting.help,
        "key": key,
        "on_change": lambda: commit(changed),
    }


def commit(action: Callable[[], object]) -> None:
    action()
    link.write()


def preset_buttons(label: str) -> None:
    """One button for each of the page's presets. Pressing the one that is lit leaves it."""
    page = link.visit().page
    key, choices = f"{page}-preset", presets(page)
    if is_hidden("view"):
        return
    lit = (name for name, values in choices.items() if values["view"] == link.values().get("view"))
    st.session_state[key] = next(lit, None)

    def pressed() -> None:
        link.replace(choices.get(st.session_state[key]) or link.values() | {"view": "fit"})

    st.markdown(label, width="content")
    st.segmented_control(
        label,
        list(choices),
        key=key,
        on_change=lambda: commit(pressed),
        label_visibility="collapsed",
    )
