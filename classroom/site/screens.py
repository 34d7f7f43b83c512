"""What a published site shows: its lessons, every bare stage, and each playground whole."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, partial
from typing import Any

from markupsafe import Markup

from engine.errors import InputError
from playgrounds import WITH_HOME
from stage import Column, Options, Part, Playground, Row, Text, Things
from stage.controls import Reset
from stage.options import parameters, query
from stage.panels import Catalogue
from stage.showing import Showing, Slots

from ..lessons import slides
from ..lessons.bookmarks import Bookmark
from ..lessons.format import Lesson
from ..lessons.whole_page import whole_page
from ..titles import TITLES


def address(page: str, link: Mapping[str, str] | None = None) -> str:
    """Everything is index.html, with parameters."""
    asked = {} if page == "lessons" else {"page": page, "whole": "true"}
    return f"index.html?{query(asked | dict(link or {}))}".removesuffix("?")


@dataclass(frozen=True)
class PublishedSlide(slides.OnSlide):
    address = staticmethod(address)


@dataclass(frozen=True)
class WholePlayground(Showing):
    """It is laid out as on a projector, where a menu takes the place of the tabs."""

    _: KW_ONLY
    page: str

    def link(self) -> dict[str, str]:
        return {"whole": "true"} | super().link()

    def enlarges(self, parts: Sequence[Part]) -> bool:
        return False

    def dragged(self, slot: object) -> Slots:
        return self.slots()

    def slots(self) -> Slots:
        mark, back = self.things[Bookmark], ("index.html", "Chalkboard")
        if mark.page == self.page and self.options.more:  # as a slide's link to it has
            back = address("lessons", parameters(mark.link)), "Back to the lesson"
        title = Markup('<a href="{}">← {}</a><h1>{}</h1>').format(*back, TITLES[self.page])
        top = Row([Text(title, style="site-title"), Reset()], style="bar site-top")
        whole = whole_page(self.playground, self.options.but(projector=True), self.things)
        return {"main": Column([top, whole], style="slide")}


def stages(lessons: Callable[[str], Lesson | None]) -> Catalogue:
    def find(name: str) -> Lesson:
        if (lesson := lessons(name)) is None:
            raise InputError(f"This site has no lesson “{name[:40]}”.")
        return lesson

    @cache
    def stage(page: str) -> Playground[Any]:
        if page == "lessons":
            return Playground(
                Options, bare=partial(slides.opened, screen=PublishedSlide, find=find)
            )
        return replace(WITH_HOME[page], bare=partial(_opened, page))

    return Catalogue((*WITH_HOME, "lessons"), stage)


def _opened(page: str, link: Mapping[str, str], things: Things) -> Showing:
    playground = WITH_HOME[page]
    options = playground.options.from_link(link)
    if link.get("whole") == "true" and playground.playable:
        return WholePlayground(playground, options, things, link, page=page)
    return Showing(playground, options, things, link)
