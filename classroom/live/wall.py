"""The projector's screen: a lesson with the way to start a class, and a lesson in class."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace

from markupsafe import Markup

from engine.errors import InputError
from stage import Button, Column, Go, Options, Panel, Part, Popover, Row, Text, Thing, Things
from stage.controls import Control, buttons_in
from stage.news import News
from stage.showing import Showing, Slots
from stage.things import Browser, Occasion

from ..answers.votes import Vote
from ..answers.ways import Answer, Results
from ..lessons import library, slides
from ..lessons.answering import outcome
from ..lessons.missing import NoLesson
from ..lessons.slides import OnSlide
from . import teaching
from .codes import tidied
from .hall import HALL
from .invitation import code_and_count, invitation, lifetime
from .rooms import Room


def opened(link: Mapping[str, str], things: Things) -> Showing:
    """The wall's link is on the wall, so it holds no secret. The browser itself is known."""
    if not (code := tidied(link.get("class", ""))):
        return slides.opened(link, things, NoClass, lambda name: library.find(name, things))
    try:
        room = HALL.find(code, things[Browser])
    except InputError as missing:
        return replace(NoLesson.saying(str(missing), link, things), retry=HALL.news_after(missing))
    if not room.is_taught_by(things[Browser]):
        return _Student.saying("This is the teacher’s screen.", link, things)
    place = room.place(room.progress.slide)
    here = all(link.get(name) == place.link().get(name) for name in ("chapter", "slide"))
    options = place.options(link if here else {})
    if place.slide.way and options.whose != "yours":  # the class's answers take a ghost's place
        options = options.but(ghost="")
    return Wall(place.slide.playground, options, things, link, place=place, room=room, here=here)


class _Student(NoLesson):
    def settled(self) -> Go:
        return Go("join", {"code": (self.bare or {})["class"]}, leaves=True)


@dataclass(frozen=True)
class _Earlier(Thing):
    """The classes that this browser has started, as they were on coming to a step."""

    step: object = None
    classes: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class NoClass(OnSlide):
    def settled(self) -> Options | Go:
        if self.things[_Earlier].step != self.place.step:
            started = HALL.started_by(self.things[Browser])
            self.things.put(_Earlier(self.place.step, tuple(started)))
        return super().settled()

    def of_the_class(self) -> list[Part | None]:
        earlier = [
            Button("resume", words, lambda *_, code=code: _wall(code), verb=code)
            for code, words in self.things[_Earlier].classes
        ]
        resume = Popover("Resume", earlier, closes=True) if earlier else None
        return [Button("start-class", "Start a class", self._start), resume]

    def _start(self, options: Options, things: Things) -> Go:
        room = HALL.start(self.place, things[Browser])
        things.put(_Earlier())
        return _wall(room.code)


def _wall(code: str) -> Go:
    """The class knows its own lesson and place."""
    return Go("lessons", {"lesson": "class", "class": code}, replace=True)


@dataclass(frozen=True)
class Wall(OnSlide):
    _: KW_ONLY
    room: Room
    here: bool  # whether the link is of the class's slide. Another screen may have moved it on

    @property
    def news(self) -> News:
        return self.room.for_teachers

    @property
    def mine(self) -> Answer | None:
        return None

    @property
    def results(self) -> Results:
        return self.room.results(self.room.lesson.step_of(self.place.number))

    def link(self) -> dict[str, str]:
        return super().link() | {"class": self.room.code}

    def settled(self) -> Options | Go:
        settled = super().settled()
        moved = self.room.progress.slide != self.place.number
        if self.here or moved:  # if it has moved meanwhile, the news is on its way
            return settled
        return Go("lessons", self.link(), replace=True)

    def controls(self) -> Iterator[Control | Button]:
        yield from buttons_in(self._closing())
        yield teaching.pairing(self.room)
        yield from super().controls()

    def slots(self) -> Slots:
        if not self.room.progress.inviting:
            return super().slots()
        room, slide = self.room, self.place.slide
        presenter = Markup(
            '<p><a href="present?code={0}" target="_blank">Open the presenter view</a>, which has '
            "your notes and controls. To have it on your phone, open <b>present</b> there in place "
            "of <b>join</b>. {1}</p>"
        ).format(room.code, lifetime(room))
        picture, words = invitation(room, self.things[Browser])
        answers = teaching.answered(room, self.place.number) if slide.way else ""
        count = Text("" if slide.reveals else answers, style="status")
        side = Column([words, count, self._closing()])
        footer = [Text(presenter, style="hint"), teaching.pairing(room), self.way_on()[-1]]
        parts = [Row([picture, side], style="invitation"), Row(footer, style="inviting")]
        return {"main": Column(parts, style="slide")}

    def _closing(self) -> Part:
        return Row([teaching.download(self.room), teaching.ending(self.room)], style="bar closing")

    @property
    def _tallied(self) -> bool:
        slide, shown = self.place.slide, self.room.progress.is_shown(self.place.number)
        return isinstance(slide.way, Vote) and not slide.reveals and shown

    @property
    def shown(self) -> list[Panel]:
        way = self.place.slide.way
        if not (self._tallied and isinstance(way, Vote)):
            return super().shown
        tally = replace(way.tally(self.results, style="large"), stretches=True)
        return [Panel("tally", "The votes", lambda *_: tally)]

    def answering(self) -> Part | None:
        slide = self.place.slide
        if not slide.way:
            return None
        if slide.reveals:
            return outcome(self.results, self.options)
        count = Text(teaching.answered(self.room, self.place.number), style="status")
        listed = isinstance(slide.way, Vote) and not self._tallied and slide.way.tally(None)
        return Column([listed or None, count], style="answering")

    def of_the_class(self) -> list[Part | None]:
        room = self.room
        show = teaching.switch(room, "inviting", "", "")
        return [replace(show, label=code_and_count(room), help="Show the QR code")]

    def way_on(self) -> list[Button]:
        *others, back, onward = super().way_on()
        last = onward.label == "Finish" and not self.room.progress.inviting
        onward = onward if last else replace(onward, label=teaching.onward_label(self.room))
        back = replace(back, disabled=back.disabled and not self._tallied)
        return [*others, *filter(None, [teaching.ask_again(self.room)]), back, onward]

    def next(self, options: Options, things: Things) -> Options | Go:
        if self.place.moved(1) is None and not self.room.progress.inviting:
            self.room.change(lambda now: replace(now, inviting=True))  # which has Download and End
            return options
        usual = super().next(options, things)
        self.room.onward(things[Occasion])
        return self._following(usual, options, 1)

    def back(self, options: Options, things: Things) -> Options | Go:
        self.room.back(things[Occasion])
        if not self.place.number:
            return options
        return self._following(super().back(options, things), options, -1)

    def _following(self, usual: Options | Go, options: Options, by: int) -> Options | Go:
        """Take along the teacher's own try, as a lesson with no class does."""
        if self.room.progress.slide != self.place.number + by or not isinstance(usual, Go):
            return options
        return Go("lessons", {**usual.link, "class": self.room.code}, replace=True)
