"""Named sets of settings, written as TOML."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from engine.errors import InputError

from . import link


def checked(page: str, written: Mapping[str, object]) -> dict[str, object]:
    """Return the values by name. Unlike a link, a file's mistake is reported to its author."""
    settings = link.declared(page)
    if unknown := [name for name in written if name not in settings]:
        raise InputError(f"{page} has no setting “{unknown[0]}”. It has {', '.join(settings)}")
    return {name: settings[name].parse(_as_in_a_link(value)) for name, value in written.items()}


def _as_in_a_link(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


@cache
def presets(page: str) -> dict[str, dict[str, object]]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: checked(page, written) for name, written in tables[page].items()}
