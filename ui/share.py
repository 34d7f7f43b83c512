"""A link and a QR code for exactly what is on screen, and a bare stage to embed."""

from contextlib import suppress
from dataclasses import replace
from html import escape

import streamlit as st

from classroom.live.reach import address_for_phones, in_a_container, qr_picture
from engine.errors import InputError
from stage import Options
from stage.addresses import only_on_this_machine
from stage.options import query
from stage.settings import Places
from stage.showing import Showing
from stage.things import Browser

from .host import browser, visitor

QR_CAPACITY = 2900  # bytes


def share(page: str, showing: Showing) -> None:
    options = showing.options
    own = {s.name: s for s in options.own_settings() if not isinstance(s, Places)}
    picture, words = st.container(key="share").columns(2, gap="medium")
    first = words.container()
    hidden = own and words.multiselect(
        "Controls to hide from whoever opens it",
        list(own),
        format_func=lambda name: f"{own[name].label} ({name})",
        key=f"share-{page}",
    )
    hide = ",".join(dict.fromkeys(filter(None, [*options.hide.split(","), *hidden])))
    personal = {s: s.default for s in options.settings().values() if s.personal}
    shared = options.having(personal).but(hide=hide)
    url = _url("" if page == "home" else page, shared.link())
    if len(url) <= QR_CAPACITY:
        picture.html(qr_picture(url))
    first.code(url, language=None, wrap_lines=len(url) < 200)
    for warning in _warnings(url, showing):
        first.warning(warning)
    if showing.playground.playable:
        with words:
            _embed(page, showing, shared)


def _embed(page: str, showing: Showing, shared: Options) -> None:
    usual = []
    with suppress(InputError):  # there is nothing to show yet
        usual = [panel.name for panel in showing.subject()]
    panels = st.multiselect(
        "To embed it in a course page, with these panels",
        list(showing.panels),
        usual,
        format_func=lambda name: showing.panels[name].title,
        key=f"embed-{page}-{'-'.join(usual)}",
    )
    link = shared.but(more="").link()
    link.pop("tab", None)
    source = escape(_url("stage", {"page": page, "panels": ",".join(panels)} | link))
    frame = 'width="760" height="560" style="max-width:100%;border:0" title="Chalkboard"'
    st.code(f'<iframe src="{source}" {frame}></iframe>', language=None)


def _url(path: str, link: dict[str, str]) -> str:
    """Only the browser knows the address that it used, behind a proxy or inside a frame."""
    used = str(browser().get("base", "/"))
    base = address_for_phones(replace(visitor().things[Browser], base=used)) or used
    return f"{base}{path}?{query(link)}".removesuffix("?")


def _warnings(url: str, showing: Showing) -> list[str]:
    left_behind = [*showing.playground.not_in_the_link(showing.options, showing.things)]
    warnings = [f"A link cannot carry {' or '.join(left_behind)}."] if left_behind else []
    if only_on_this_machine(url):
        advice = (
            "open Chalkboard at the name or network address of the machine that runs its container"
            if in_a_container()
            else "start Chalkboard with `--server.address 0.0.0.0` and open its network address"
        )
        warnings.append(f"This address works only on this machine. For a class, {advice}.")
    if len(url) > QR_CAPACITY:
        warnings.append("With so many hand-placed points, the link is too long for a QR code.")
    return warnings
