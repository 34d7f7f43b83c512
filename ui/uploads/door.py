"""Stand before Streamlit's upload route, which takes any number of files and keeps them all."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import config, runtime
from streamlit.runtime.state import SessionState
from streamlit.web.server.starlette.starlette_app_utils import generate_xsrf_token_string
from streamlit.web.server.starlette.starlette_server_config import XSRF_COOKIE_NAME

MEGABYTES = 400  # of files that are arriving, waiting or being read
PATIENCE_SECONDS = 60  # for a file's next bytes, and then for its page to ask for it
SWEEP_SECONDS = 5
_LEAST = 50_000  # bytes, so that the number of files is bounded too
_ROUTE = re.compile(r"/_stcore/upload_file/([^/]+)/([^/]+)$")

Name = tuple[str, str]  # Streamlit's for a session, and for a file


@dataclass
class _Arrival:
    size: int  # 0 if it was turned away
    unclaimed_since: float | None = None


class Arrivals:
    """The files that are on their way to being read."""

    def __init__(self, megabytes: float = MEGABYTES) -> None:
        self.room = megabytes * 2**20
        self._files: dict[Name, _Arrival] = {}
        self._changing = Lock()

    def __contains__(self, name: Name) -> bool:
        return name in self._files

    def admit(self, name: Name, size: int) -> bool:
        size = max(size, _LEAST)
        with self._changing:
            fits = size + sum(file.size for file in self._files.values()) <= self.room
            self._files[name] = _Arrival(size if fits else 0)
        return fits

    def arrived(self, name: Name) -> None:
        with self._changing:
            if file := self._files.get(name):
                file.unclaimed_since = time.monotonic()

    def claim(self, name: Name) -> bool:
        """Return whether it was let in. It takes up room until it is released."""
        with self._changing:
            file = self._files.get(name, _Arrival(0))
            file.unclaimed_since = None
        return file.size > 0

    def release(self, name: Name) -> None:
        with self._changing:
            self._files.pop(name, None)

    def abandoned(self) -> list[Name]:
        before = time.monotonic() - PATIENCE_SECONDS
        with self._changing:
            return [n for n, f in self._files.items() if (f.unclaimed_since or before) < before]


ARRIVALS = Arrivals()


@dataclass(frozen=True)
class Door:
    """Middleware, since Streamlit allows no route under /_stcore."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            sweeping = asyncio.create_task(_keep_swept())
            await self.app(scope, receive, send)
            sweeping.cancel()
            return
        if scope["type"] == "http" and (found := _ROUTE.search(scope["path"])):
            _vouch_for_our_own_page(MutableHeaders(scope=scope))
            if scope["method"] == "PUT":
                with suppress(ClientDisconnect, TimeoutError):
                    await self._let_in((found[1], found[2]), scope, receive, send)
                return
        await self.app(scope, receive, send)

    async def _let_in(self, name: Name, scope: Scope, receive: Receive, send: Send) -> None:
        stored = False

        async def patiently() -> Message:
            return await asyncio.wait_for(receive(), PATIENCE_SECONDS)

        async def noting(message: Message) -> None:
            nonlocal stored
            if message["type"] == "http.response.start" and message["status"] == 204:
                stored = True
                ARRIVALS.arrived(name)
            await send(message)

        if name in ARRIVALS:
            await Response("That file has been sent already.", 409)(scope, receive, send)
            return
        request, largest = Request(scope, patiently), config.get_option("server.maxUploadSize")
        stated = request.headers.get("content-length", "")
        try:
            if ARRIVALS.admit(name, int(stated) if stated.isdecimal() else largest * 2**20):
                await self.app(scope, patiently, noting)
                return
            # Of an error the uploader would show only the number. So the page is left to say why.
            async for _ in request.stream():
                pass
            await Response(status_code=204)(scope, receive, noting)
        finally:
            if not stored:
                ARRIVALS.release(name)


def _vouch_for_our_own_page(headers: MutableHeaders) -> None:
    """In another site's frame a browser withholds the cookie by which Streamlit knows that a
    request is from our own page. Its Origin tells the same, and no page can forge that.
    """
    with suppress(ValueError):  # it is no address
        origin = urlsplit(headers.get("origin", "")).netloc
        if origin and origin.lower() == headers.get("host", "").lower():
            headers["x-xsrftoken"] = token = generate_xsrf_token_string()
            headers["cookie"] = f"{XSRF_COOKIE_NAME}={token}"


async def _keep_swept() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        for name in ARRIVALS.abandoned():
            take_from_streamlit(name)
            let_go(name)
        # Streamlit drops an expired session, with any pasted text, only when another one ends.
        left = runtime.get_instance()._session_mgr._session_storage._cache  # type: ignore[attr-defined]
        for _, expired in left.expire():
            expired.session.shutdown()
            # And its main loop holds on to the last that it served.
            expired.session._session_state = SessionState()


def take_from_streamlit(name: Name) -> None:
    runtime.get_instance().uploaded_file_mgr.remove_file(*name)  # type: ignore[attr-defined]


def let_go(name: Name) -> None:
    from stage.visitors import VISITORS  # not before the server listens

    ARRIVALS.release(name)
    VISITORS.tidy_thoroughly_soon()
