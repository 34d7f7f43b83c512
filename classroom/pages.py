"""Every page's stage: a playground with a way back to a lesson, or the lessons themselves."""

from dataclasses import replace
from functools import cache, partial
from typing import Any

from playgrounds import WITH_HOME
from stage import Options, Playground
from stage.panels import Catalogue

from .lessons import slides
from .lessons.bookmarks import way_back


@cache
def _stage(page: str) -> Playground[Any]:
    if page == "lessons":
        return Playground(Options, bare=slides.opened)
    plain = WITH_HOME[page]
    return replace(plain, slots={**plain.slots, "lesson": partial(way_back, page, plain)})


STAGES = Catalogue((*WITH_HOME, "lessons"), _stage)
