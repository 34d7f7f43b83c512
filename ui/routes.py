"""What the server offers beside Streamlit's routes: the channel, bare stages, labs, deep links."""

import asyncio
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import streamlit as st
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket
from streamlit.net_util import get_internal_ip

from classroom.files import STAGE, TYPES, bare_page, head

from .compression import CompressedFiles
from .files import FILES, FOLDER, OURS
from .site import PAGES
from .startup import loading
from .uploads.door import Door

if TYPE_CHECKING:
    from stage.channel import Channel

_STREAMLIT = Path(st.__file__).parent / "static"
_FRESH = {"Cache-Control": "no-cache"}
# Opened at /draw, Streamlit's page would first look for its server under /draw/, and log errors.
_HEAD = """<title>Chalkboard</title>
<script>window.__streamlit = { BACKEND_BASE_URL: new URL(".", location).href }</script>
"""


class _PageAddress(StringConvertor):
    """Any one word. A mistyped address gets the home page, which needs the same head."""

    regex = r"[\w-]+"


register_url_convertor("page", _PageAddress())


def routes() -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{_base()}/channel", _converse),
        Route(f"{_base()}/stage", _bare_stage),
        Route(f"{_base()}/labs/{{file}}", _lab),
        Route(f"{_base()}/", _page),
        Route(f"{_base()}/{{address:page}}", _page),
    ]


def middleware() -> list[Middleware]:
    streamlits = (path for path in _STREAMLIT.glob("static/*/*") if path.suffix in TYPES)
    files = {path.relative_to(_STREAMLIT).as_posix(): path for path in streamlits}
    files |= {f"{FOLDER}/{name}": path for name, path in FILES.items()}
    return [
        Middleware(CompressedFiles, {f"{_base()}/{name}": path for name, path in files.items()}),
        Middleware(Door),
    ]


def _base() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


async def _converse(socket: WebSocket) -> None:
    await asyncio.wrap_future(loading())
    await _channel().serve(socket)


@cache
def _channel() -> "Channel":
    from classroom.pages import STAGES
    from stage.channel import Channel

    origins, hosts = (st.get_option(f"server.{n}") for n in ("corsAllowedOrigins", "allowedHosts"))
    return Channel(STAGES, origins, hosts, _outside)


def _outside() -> str:
    """Streamlit finds the machine's address by asking its routing table, and sends nothing."""
    everywhere = st.get_option("server.address") in (None, "", "0.0.0.0", "::")
    return (get_internal_ip() or "127.0.0.1") if everywhere else ""


def _has_charts(address: str) -> bool:
    return address in PAGES and PAGES[address].charts


async def _page(request: Request) -> Response:
    address, link = request.path_params.get("address", ""), request.query_params
    if address == "lessons" and link.get("lesson"):
        return _bare(charts=True)
    if address in ("join", "present"):
        return _bare(charts=False)
    if link.get("lesson") in ("classify", "fit"):  # a released link to a step on its playground
        place = {name: link[name] for name in ("lesson", "chapter") if name in link}
        return RedirectResponse(f"lessons?{urlencode(place)}")
    html = (_STREAMLIT / "index.html").read_text(encoding="utf-8")
    ours = head(FOLDER, OURS, "host.js", charts=_has_charts(address))
    return HTMLResponse(html.replace("<title>Streamlit</title>", _HEAD + ours), headers=_FRESH)


async def _bare_stage(request: Request) -> Response:
    return _bare(charts=_has_charts(request.query_params.get("page", "")))


async def _lab(request: Request) -> Response:
    await asyncio.wrap_future(loading())
    labs = await asyncio.to_thread(import_module, "classroom.notebooks.labs")
    if (address := f"labs/{request.path_params['file']}") not in labs.DOWNLOADS:
        return Response("There is no such lab.", 404, media_type="text/plain")
    content = memoryview(await asyncio.to_thread(labs.archive, address))
    # A piece at a time, or each slow download would hold a copy of MNIST.
    pieces = (content[first : first + 2**18] for first in range(0, len(content), 2**18))
    return StreamingResponse(pieces, 200, {"Content-Length": str(len(content))}, "application/zip")


def _bare(*, charts: bool) -> Response:
    tags = head(FOLDER, STAGE, "bare.js", charts=charts)
    return HTMLResponse(bare_page(FOLDER, tags, st.get_option), headers=_FRESH)
