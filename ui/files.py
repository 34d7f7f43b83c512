"""The scripts, stylesheets and fonts that the server sends, in one folder."""

from hashlib import blake2b
from importlib.metadata import distribution
from pathlib import Path

from .compression import TYPES
from .site import ROOT


def _in(package: str) -> dict[str, Path]:
    paths = sorted((ROOT / package / "static").rglob("*"))
    return {path.name: path for path in paths if path.suffix in TYPES}


_PLOTLY = distribution("plotly")
STAGE, HOST = _in("stage"), _in("ui")
FILES = STAGE | HOST
# The address changes whenever a file does, so browsers may keep them for ever.
_CONTENT = b"".join(path.read_bytes() for path in FILES.values()) + _PLOTLY.version.encode()
FOLDER = f"live/{blake2b(_CONTENT, digest_size=6).hexdigest()}"
FILES["plotly.js"] = Path(str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js")))


def head(files: dict[str, Path], entry: str, *, charts: bool) -> str:
    """Return tags that ask for everything at once, and then run `entry`."""
    tags = [f'<link rel="stylesheet" href="./{FOLDER}/{n}">' for n in files if n.endswith(".css")]
    modules = [
        name for name in files if name.endswith(".js") and name not in ("bare.js", "theme.js")
    ]
    tags += [f'<link rel="modulepreload" href="./{FOLDER}/{name}">' for name in modules]
    tags += [f"<script>{STAGE['theme.js'].read_text(encoding='utf-8')}</script>"]
    tags += [f'<script type="module" async src="./{FOLDER}/{entry}"></script>']
    tags += [f'<script async id="plotly" src="./{FOLDER}/plotly.js"></script>'] if charts else []
    return "\n".join(tags)
