"""One button for each of the figures in Bishop's book."""

import tomllib
from functools import partial
from pathlib import Path

from stage import Button, Part, Popover, Text, Things

from .options import CurveOptions

_WRITTEN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
FIGURES = {name: CurveOptions.checked(name, values) for name, values in _WRITTEN.items()}


def figure_buttons(options: CurveOptions) -> Part | None:
    if options.hides(CurveOptions.view.name) or options.hides("figures"):
        return None
    buttons = [
        Button("figures", name, partial(_set_up, name), verb=name, pressed=_is_lit(name, options))
        for name in FIGURES
    ]
    book = Text("From Pattern Recognition and Machine Learning", style="hint")
    return Popover("Bishop’s figures", [book, *buttons], closes=True)


def _is_lit(name: str, options: CurveOptions) -> bool:
    return bool(FIGURES[name][CurveOptions.view] == options.view)


def _set_up(name: str, options: CurveOptions, things: Things) -> CurveOptions:
    """Pressing the one that is lit leaves it."""
    if _is_lit(name, options):
        return options.but(view="fit")
    defaults = {s: s.default for s in options.own_settings() if not s.lasting}
    return options.offered(defaults | FIGURES[name]).but(more="true", ghost="")
