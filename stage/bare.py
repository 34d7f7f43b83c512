"""The panels and controls that a bare stage's link names."""

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from engine.errors import InputError

from .controls import Button, Reset, usual_control
from .layouts import alone
from .panels import Panel, Playground
from .parts import Part, Row

if TYPE_CHECKING:
    from .showing import Showing

MOST_NAMES = 60


def named_in_the_link(showing: "Showing") -> Part:
    link = showing.bare or {}
    names = _names(link.get("panels", ""), "panel", showing.panels)
    panels = [showing.panels[name] for name in names]
    panels = panels or [*showing.playground.essentials(showing.options, showing.things)]
    if "controls" not in link:
        return showing.alone(panels)
    names = _names(link["controls"], "control", control_names(showing.playground))
    return alone(panels, [control(showing, name, panels) for name in names])


def control_names(playground: Playground[Any]) -> list[str]:
    return [*(s.name for s in playground.options.own_settings()), *playground.buttons, "reset"]


def _names(text: str, kind: str, known: Collection[str]) -> list[str]:
    return among(known, kind, filter(None, map(str.strip, text.split(",")[:MOST_NAMES])))


def among(known: Collection[str], kind: str, wanted: Iterable[str]) -> list[str]:
    names = [*dict.fromkeys(wanted)]
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"There is no {kind} “{unknown[0][:40]}”. Choose from {', '.join(known)}.")
    return names


def control(showing: "Showing", name: str, near: Sequence[Panel]) -> Part | None:
    """Prefer the panels' own, then the playground's. A button that does not apply is left out."""
    if name == "reset":
        return Reset()
    own = [each for each in showing.own_controls(near) if each.name == name]
    own = own or [each for each in showing.controls() if each.name == name]
    buttons = {button.verb: button for button in own if isinstance(button, Button)}
    if len(buttons) > 1:
        return Row([*buttons.values()], style="bar")
    if own:
        return own[0].sized(1)
    setting = showing.options.settings().get(name)
    return usual_control(setting) if setting else None
