"""What the server offers beside Streamlit's own routes: the live view's files, and deep links."""

from hashlib import blake2b
from importlib.metadata import distribution
from pathlib import Path

import streamlit as st
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from .site import PAGES, ROOT

_PLOTLY = distribution("plotly")
_OURS = {path.name: path for path in sorted((ROOT / "ui" / "live" / "static").iterdir())}
_FILES = _OURS | {"plotly.js": Path(str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js")))}

# The address changes whenever a file does, so browsers may keep them for ever.
_CONTENT = b"".join(path.read_bytes() for path in _OURS.values()) + _PLOTLY.version.encode()
FOLDER = f"live/{blake2b(_CONTENT, digest_size=6).hexdigest()}"
_TYPES = {".js": "text/javascript", ".css": "text/css"}  # some Windows registries guess wrongly
_HEADERS = {
    "Cache-Control": "public, max-age=31536000, immutable",
    # Otherwise Streamlit would compress plotly.js afresh for each visitor, holding up the rest.
    "Content-Encoding": "identity",
}

_STYLES = [f'<link rel="stylesheet" href="./{FOLDER}/{n}">' for n in _OURS if n.endswith(".css")]
# Opened at /draw, Streamlit's page would first look for its server under /draw/, and log errors.
# Fetching the view now, too, lets it load while Streamlit starts.
_HEAD = f"""<title>Chalkboard</title>
<script>window.__streamlit = {{ BACKEND_BASE_URL: new URL(".", location).href }}</script>
<script type="module" async src="./{FOLDER}/view.js"></script>
{"".join(_STYLES)}"""

_PLOTLY_EARLY = f'<script async id="plotly" src="./{FOLDER}/plotly.js"></script>'


class _PageAddress(StringConvertor):
    """Any one word. A mistyped address gets the home page, which needs the same head."""

    regex = r"[\w-]+"


register_url_convertor("page", _PageAddress())


def routes() -> list[Route]:
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    pages = [Route(f"{base}/", _page), Route(f"{base}/{{address:page}}", _page)]
    return [*pages, Route(f"{base}/{FOLDER}/{{name}}", _asset)]


async def _page(request: Request) -> Response:
    html = (Path(st.__file__).parent / "static" / "index.html").read_text(encoding="utf-8")
    page = PAGES.get(request.path_params.get("address", ""))
    html = html.replace(
        "<title>Streamlit</title>", _HEAD + _PLOTLY_EARLY * bool(page and page.charts)
    )
    return HTMLResponse(html, headers={"Cache-Control": "no-cache"})


async def _asset(request: Request) -> Response:
    path = _FILES.get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    return FileResponse(path, media_type=_TYPES[path.suffix], headers=_HEADERS)
