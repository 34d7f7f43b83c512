"""The panels and controls that a bare stage's link names."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from engine.errors import InputError

from .controls import Button, Reset, usual_control
from .layouts import alone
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
    settings = [setting.name for setting in showing.options.own_settings()]
    names = _names(link["controls"], "control", [*settings, *showing.playground.buttons, "reset"])
    return alone(panels, [_control(showing, name) for name in names])


def _names(text: str, kind: str, known: Iterable[str]) -> list[str]:
    names = [*dict.fromkeys(filter(None, map(str.strip, text.split(",")[:MOST_NAMES])))]
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"There is no {kind} “{unknown[0][:40]}”. Choose from {', '.join(known)}.")
    return names


def _control(showing: "Showing", name: str) -> Part | None:
    """Prefer the playground's own. A button that does not apply just now is left out."""
    if name == "reset":
        return Reset()
    own = [control for control in showing.controls() if control.name == name]
    buttons = {button.verb: button for button in own if isinstance(button, Button)}
    if len(buttons) > 1:
        return Row([*buttons.values()], style="joined")
    if own:
        return own[0].sized(1)
    setting = showing.options.settings().get(name)
    return usual_control(setting) if setting else None
