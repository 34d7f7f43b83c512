"""What the server offers beside Streamlit's own routes: the live view's files, and deep links."""

from hashlib import blake2b
from importlib.metadata import distribution
from pathlib import Path

import streamlit as st
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from .compression import TYPES, CompressedFiles
from .site import PAGES, ROOT

_STREAMLIT = Path(st.__file__).parent / "static"
_PLOTLY = distribution("plotly")
_OURS = {path.name: path for path in sorted((ROOT / "ui" / "live" / "static").iterdir())}
_FILES = _OURS | {"plotly.js": Path(str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js")))}

# The address changes whenever a file does, so browsers may keep them for ever.
_CONTENT = b"".join(path.read_bytes() for path in _OURS.values()) + _PLOTLY.version.encode()
FOLDER = f"live/{blake2b(_CONTENT, digest_size=6).hexdigest()}"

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
    return [Route(f"{_base()}/", _page), Route(f"{_base()}/{{address:page}}", _page)]


def middleware() -> list[Middleware]:
    streamlits = (path for path in _STREAMLIT.glob("static/*/*") if path.suffix in TYPES)
    files = {path.relative_to(_STREAMLIT).as_posix(): path for path in streamlits}
    files |= {f"{FOLDER}/{name}": path for name, path in _FILES.items()}
    return [
        Middleware(CompressedFiles, {f"{_base()}/{name}": path for name, path in files.items()})
    ]


def _base() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


async def _page(request: Request) -> Response:
    html = (_STREAMLIT / "index.html").read_text(encoding="utf-8")
    page = PAGES.get(request.path_params.get("address", ""))
    html = html.replace(
        "<title>Streamlit</title>", _HEAD + _PLOTLY_EARLY * bool(page and page.charts)
    )
    return HTMLResponse(html, headers={"Cache-Control": "no-cache"})
