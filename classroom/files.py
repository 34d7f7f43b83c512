"""The scripts, stylesheets and fonts that draw a stage, and the page that holds a bare one.

It imports no NumPy, so a server can send a first page while that is still loading.
"""

import re
from collections.abc import Callable, Collection
from importlib.metadata import distribution
from pathlib import Path

# Some Windows registries guess these wrongly.
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".woff2": "font/woff2",
    ".svg": "image/svg+xml",
}
ROOT = Path(__file__).parent.parent
PLOTLY = distribution("plotly")
PLOTLY_BUILDS = {
    "plotly.js": ROOT / "stage" / "plotly" / "plotly-basic.min.js",
    "plotly-3d.js": Path(str(PLOTLY.locate_file("plotly/package_data/plotly.min.js"))),
}
_NOT_MODULES = ("bare.js", "theme.js")
_BARE = """<!DOCTYPE html>
<html lang="en" class="bare">
<head>
<meta charset="UTF-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Chalkboard</title>
<link rel="icon" href="./{folder}/icon.svg">
<style>{colours}</style>
{head}
</head>
<body>{body}<main></main><noscript>Chalkboard needs JavaScript.</noscript></body>
</html>"""
_COLOURS = (
    "primary background secondaryBackground text border blue orange green violet yellow red gray"
)
Option = Callable[[str], object]  # gives a value of .streamlit/config.toml by its dotted name


def files_in(folder: Path) -> dict[str, Path]:
    return {path.name: path for path in sorted(folder.rglob("*")) if path.suffix in TYPES}


STAGE = files_in(ROOT / "stage" / "static")


def head(folder: str, names: Collection[str], entry: str, *, charts: bool) -> str:
    """Return tags that ask for everything at once, and then run `entry`."""
    tags = [f'<link rel="stylesheet" href="./{folder}/{n}">' for n in names if n.endswith(".css")]
    modules = [name for name in names if name.endswith(".js") and name not in _NOT_MODULES]
    tags += [f'<link rel="modulepreload" href="./{folder}/{name}">' for name in modules]
    tags += [f"<script>{STAGE['theme.js'].read_text(encoding='utf-8')}</script>"]
    tags += [f'<script type="module" async src="./{folder}/{entry}"></script>']
    tags += [f'<script async id="plotly" src="./{folder}/plotly.js"></script>'] if charts else []
    return "\n".join(tags)


def bare_page(folder: str, head: str, option: Option, body: str = "") -> str:
    light, dark = _variables("light", option), _variables("dark", option)
    colours = (
        f":root{{{light}}} :root[data-theme=dark]{{{dark}}}"
        f"@media (prefers-color-scheme: dark) {{ :root:not([data-theme=light]){{{dark}}} }}"
    )
    return _BARE.format(folder=folder, colours=colours, head=head, body=body)


def _variables(theme: str, option: Option) -> str:
    """Return a theme as the variables that Streamlit would set."""
    colours = {name: option(f"theme.{theme}.{name}Color") for name in _COLOURS.split()}
    declared = (
        f"--st-{re.sub('(?=[A-Z])', '-', n).lower()}-color:{c};" for n, c in colours.items()
    )
    return f"color-scheme:{theme};{''.join(declared)}"
