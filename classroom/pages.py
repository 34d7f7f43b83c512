"""Every page's stage: a playground with a way back to a lesson, or a screen of a lesson."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from typing import Any

from playgrounds import WITH_HOME
from stage import Options, Playground, Things
from stage.panels import Catalogue
from stage.settings import Flag
from stage.showing import Showing

from .lessons.bookmarks import way_back

_SCREENS = {"lessons": "wall", "join": "phone", "present": "presenter"}


class ListOptions(Options):
    edit = Flag("edit", "Edit", False, "Opens your own lesson in the editor.")


def _open(screen: str, link: Mapping[str, str], things: Things) -> Showing:
    """A lesson loads every playground, which a playground's first visit should not wait for."""
    showing: Showing = import_module(f".live.{screen}", __package__).opened(link, things)
    return showing


@cache
def _stage(page: str) -> Playground[Any]:
    if page in _SCREENS:
        return Playground(
            ListOptions if page == "lessons" else Options, bare=partial(_open, _SCREENS[page])
        )
    plain = WITH_HOME[page]
    return replace(plain, slots={**plain.slots, "lesson": partial(way_back, page, plain)})


STAGES = Catalogue((*WITH_HOME, *_SCREENS), _stage)
