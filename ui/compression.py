"""Serve scripts, stylesheets and fonts gzipped, each compressed once.

Streamlit sends its own uncompressed, and would compress ours afresh for every visitor.
"""

import gzip
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from classroom.files import TYPES

_HEADERS = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
_compressing = Lock()  # a hall asks for the same file at the same moment


@dataclass(frozen=True)
class CompressedFiles:
    """Middleware, since Streamlit allows no route under /static. Names must change with content."""

    app: ASGIApp
    files: Mapping[str, Path]  # by address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = self.files.get(scope["path"]) if scope["type"] == "http" else None
        if path is None:
            await self.app(scope, receive, send)
            return
        packed = "gzip" in Headers(scope=scope).get("accept-encoding", "")
        body = await run_in_threadpool(_once if packed else Path.read_bytes, path)
        headers = _HEADERS | {"Content-Encoding": "gzip" if packed else "identity"}
        await Response(body, headers=headers, media_type=TYPES[path.suffix])(scope, receive, send)


def _once(path: Path) -> bytes:
    with _compressing:
        return _gzipped(path)


@cache
def _gzipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)
