"""The Lessons page has no settings of its own."""

from typing import Any

from .kinds import Setting

ALL: list[Setting[Any]] = []
