"""A link and a QR code for exactly what is on screen."""

from html import escape
from ipaddress import ip_address
from urllib.parse import urlencode, urljoin, urlsplit

import segno
import streamlit as st
from markupsafe import Markup

from ..lessons.guide import OWN
from ..settings import classroom as s, link
from ..settings.kinds import Places

QR_CAPACITY = 2900  # bytes


def share() -> None:
    page = link.visit().page
    own = {
        setting.name: setting
        for setting in link.own_settings(page)
        if not isinstance(setting, Places)
    }
    picture = st.container()
    hidden = st.multiselect(
        "Controls to hide from whoever opens it",
        list(own),
        format_func=lambda name: f"{own[name].label} ({name})",
        key=f"share-{page}",
    )
    already = s.HIDE.value.split(",") if s.HIDE.value else []
    shared = {n: v for n, v in link.values().items() if not link.declared(page)[n].personal}
    parameters = link.parameters(page, shared | {s.HIDE.name: ",".join([*already, *hidden])})
    address = urljoin(st.context.url or "", "." if page == "home" else page)
    url = f"{address}?{urlencode(parameters, safe=',')}".removesuffix("?")

    with picture:
        if len(url) <= QR_CAPACITY:
            code = segno.make_qr(url, error="l").svg_data_uri(light="white", omitsize=True)
            st.html(Markup('<img class="qr" src="{}" alt="A QR code of the link">').format(code))
        st.code(url, language=None, wrap_lines=len(url) < 200)
        for warning in _warnings(url):
            st.warning(warning)
    embedded = f"{address}?{urlencode(parameters | {'embed': 'true'}, safe=',')}"
    st.markdown("To embed it in a course page:")
    st.code(
        f'<iframe src="{escape(embedded)}" width="100%" height="760" title="Chalkboard"></iframe>',
        language=None,
    )


def only_on_this_machine(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.split(".")[-1] == "localhost"


def _warnings(url: str) -> list[str]:
    left_behind = [*link.visit().left_behind, *["your own lesson"] * (s.LESSON.value == OWN)]
    warnings = [f"A link cannot carry {' or '.join(left_behind)}."] if left_behind else []
    if only_on_this_machine(url):
        warnings.append(
            "This address works only on this machine. For a class, start Chalkboard with "
            "`--server.address 0.0.0.0` and open its network address."
        )
    if len(url) > QR_CAPACITY:
        warnings.append("With so many hand-placed points, the link is too long for a QR code.")
    return warnings
