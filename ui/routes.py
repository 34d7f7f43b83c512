"""What the server offers beside Streamlit's own routes: the live view's files, and deep links."""

from hashlib import blake2b
from importlib.metadata import distribution
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from .site import PAGES, ROOT

_PLOTLY = distribution("plotly")
_OURS = {path.name: path for path in sorted((ROOT / "ui" / "live" / "static").glob("*.js"))}
_FILES = _OURS | {"plotly.js": Path(str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js")))}

# The address changes whenever a file does, so browsers may keep them for ever.
_CONTENT = b"".join(path.read_bytes() for path in _OURS.values()) + _PLOTLY.version.encode()
FOLDER = f"live/{blake2b(_CONTENT, digest_size=6).hexdigest()}"
_HEADERS = {
    "Cache-Control": "public, max-age=31536000, immutable",
    # Otherwise Streamlit would compress plotly.js afresh for each visitor, holding up the rest.
    "Content-Encoding": "identity",
}

# Opened at /draw, Streamlit's page would first look for its server under /draw/, and log errors.
# Fetching the view now, too, lets it load while Streamlit starts.
_HEAD = f"""<title>Chalkboard</title>
<script>window.__streamlit = {{ BACKEND_BASE_URL: new URL(".", location).href }}</script>
<script type="module" async src="./{FOLDER}/view.js"></script>"""


def routes() -> list[Route]:
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    addresses = ["" if address == "home" else address for address in PAGES]
    pages = [Route(f"{base}/{address}", _page) for address in addresses]
    return [*pages, Route(f"{base}/{FOLDER}/{{name}}", _script)]


async def _page(request: Request) -> Response:
    html = (Path(st.__file__).parent / "static" / "index.html").read_text(encoding="utf-8")
    html = html.replace("<title>Streamlit</title>", _HEAD)
    return HTMLResponse(html, headers={"Cache-Control": "no-cache"})


async def _script(request: Request) -> Response:
    path = _FILES.get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    return FileResponse(path, media_type="text/javascript", headers=_HEADERS)
