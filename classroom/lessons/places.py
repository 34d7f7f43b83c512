"""A lesson's slides as links to the real pages, and the buttons that move between them."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from markupsafe import Markup

from stage import Button, Go, Options, Part, Playground, Popover, Row, Text, Thing, Things
from stage.parts import Scroll

from .format import SHIPPED, Chapter, Lesson, Slide, options_of, shipped

OWN = "mine"


@dataclass(frozen=True)
class OwnLesson(Thing):
    lesson: Lesson | None = None

    def in_words(self) -> list[str]:
        return ["your lesson"] if self.lesson else []


@dataclass(frozen=True)
class LastStep(Thing):
    step: tuple[str, int] | None = None


@dataclass(frozen=True)
class Place:
    lesson: str
    chapter: Chapter
    number: int  # from 1

    @property
    def slide(self) -> Slide:
        return self.chapter.slides[self.number - 1]

    def link(self, *, projector: bool = False) -> dict[str, str]:
        options = options_of(self.slide.page)().but(projector=projector).having(self.slide.settings)
        return options.but(lesson=self.lesson, chapter=self.chapter.name, slide=self.number).link()


def lessons(things: Things) -> dict[str, Lesson]:
    own = things[OwnLesson].lesson
    return {name: shipped(name) for name in SHIPPED} | ({OWN: own} if own else {})


def route(options: Options, things: Things) -> tuple[list[Place], int | None]:
    """Return every place in the lesson that the link names, and which of them it points to."""
    name = options.lesson
    lesson = shipped(name) if name in SHIPPED else things[OwnLesson].lesson if name == OWN else None
    if lesson is None:
        return [], None
    places = [Place(name, c, n + 1) for c in lesson.chapters for n in range(len(c.slides))]
    wanted = (options.chapter or places[0].chapter.name, options.slide)
    found = (i for i, place in enumerate(places) if (place.chapter.name, place.number) == wanted)
    return places, next(found, None)


def buttons(page: str, options: Options, things: Things) -> Part | None:
    places, i = route(options, things)
    if i is None:
        return None
    slide, last = places[i].slide, i + 1 == len(places)
    note = Text(Markup("<p><b>For the teacher.</b> {}</p>").format(slide.note))
    onward = "Finish" if last else "Reveal" if slide.question else "Next"
    in_a_tab = page == slide.page and any(setting.name == "tab" for setting in slide.settings)
    parts = [
        Popover("Note", [note]) if slide.note else None,
        Button("back", "Back", partial(_go, places[i - 1]), disabled=i == 0),
        Button("next", onward, partial(_go, None if last else places[i + 1]), primary=True),
        Scroll(f"{options.lesson} {i}", "tabs") if in_a_tab else None,
    ]
    return Row(parts, style="bar")


def _go(place: Place | None, options: Options, things: Things) -> Go:
    if place is None:
        return Go("lessons", Options().but(projector=options.projector).link())
    return Go(place.slide.page, place.link(projector=options.projector))


def settle(
    page: str, playground: Playground[Any], options: Options, things: Things
) -> Options | Go:
    places, i = route(options, things)
    if i is not None and page == "lessons":  # a chapter's short link
        return Go(places[i].slide.page, places[i].link(projector=options.projector), replace=True)
    if i is not None and page == places[i].slide.page:
        # A new step begins afresh. A reveal keeps what the class drew or trained for the question.
        step = (options.lesson, i - (i > 0 and bool(places[i - 1].slide.question)))
        if things[LastStep].step != step:
            playground.reset(options, things)
            things.put(LastStep(step))
    return playground.settle(options, things)
