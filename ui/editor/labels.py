"""What the editor's menus call things."""

import re
from collections.abc import Mapping
from textwrap import shorten
from typing import Any

from stage import Playground
from stage.bare import control_names


def step_label(number: int, step: Mapping[str, object]) -> str:
    words = re.sub(r"[*`$\\]", "", str(step.get("say", ""))[:200])
    return f"{number + 1} · {shorten(words, 46, placeholder='…')}"


def panel_labels(playground: Playground[Any]) -> dict[str, str]:
    return {panel.name: panel.title for panel in playground.panels}


def setting_labels(playground: Playground[Any]) -> dict[str, str]:
    return {s.name: f"{s.label} ({s.name})" for s in playground.options.own_settings()}


def control_labels(playground: Playground[Any]) -> dict[str, str]:
    settings = setting_labels(playground)
    return {name: settings.get(name, f"The button {name}") for name in control_names(playground)}
