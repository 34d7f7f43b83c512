"""A student's screen. It never has an answer's slide or a note, so no message can ask for one."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import NoReturn

from markupsafe import Markup

from engine.errors import InputError
from engine.lazy import cached_property
from stage import Button, Column, Entry, Go, Options, Panel, Part, Row, Text, Things
from stage.controls import Control, buttons_in
from stage.figures.base import Trace
from stage.news import News
from stage.showing import Showing, Slots
from stage.things import Browser

from ..answers.standing import standing
from ..answers.votes import Vote
from ..answers.ways import Answer, Results, redrawn
from ..lessons.answering import SEND, form
from ..lessons.bookmarks import Bookmark
from ..lessons.places import Place
from ..lessons.slides import OnSlide
from .codes import tidied
from .doors import Door
from .hall import HALL
from .progress import Phase, Progress
from .rooms import TOO_LATE, Room


def opened(link: Mapping[str, str], things: Things) -> Showing:
    if not (code := tidied(link.get("code", ""))):
        return Door.of("join", link, things)
    room = None
    try:
        room = HALL.find(code, things[Browser], link.get("ticket", ""))
        seat = room.join(things[Browser])
    except InputError as refused:
        news = HALL.news_after(refused) or (room.for_outsiders if room else None)
        return Door.of("join", link, things, str(refused), news)
    progress = room.progress
    step = _step(link, room, progress)
    place, here = room.place(step), link.get("at") == str(step)
    options = _without_the_answer(place, place.options(link if here else {}))
    if way := place.slide.way:
        mine = room.answer_of(seat, step, progress.question(step).asking)
        options = way.within(options) if here else way.options_of(mine.text if mine else "")
    stage = (place.slide.playground, options, things, link)
    return Phone(*stage, place=place, room=room, seat=seat, progress=progress)


def _without_the_answer(place: Place, options: Options) -> Options:
    """What Reveal would change stays as it is, unless the question offers its control."""
    question, answer = place.slide, place.moved(1)
    if not (answer and answer.slide.reveals):
        return options
    before, after = question.options, answer.slide.options
    changed = (s for s in before.settings().values() if before[s] != after[s])
    return options.having({s: before[s] for s in changed if s.name not in question.controls})


def _step(link: Mapping[str, str], room: Room, progress: Progress) -> int:
    """The class's, unless the student may roam and has."""
    if progress.roaming and (wanted := link.get("roam", "")).isascii() and wanted.isdigit():
        number = min(int(wanted[:6]), progress.furthest(room.lesson))
        return room.lesson.step_of(number)
    return progress.step(room.lesson)


@dataclass(frozen=True)
class Phone(OnSlide):
    _: KW_ONLY
    room: Room
    seat: int
    progress: Progress

    @property
    def news(self) -> News:
        return self.room.for_seats[self.seat]

    @cached_property
    def mine(self) -> Answer | None:
        """It and `results` are read once, so that `sameness` is true of what is then drawn."""
        return self.room.answer_of(self.seat, self.place.number, self._asking)

    @cached_property
    def results(self) -> Results:
        return self.room.results(self.place.number, self._asking)

    @property
    def sameness(self) -> Hashable:
        """A hall comes to each question together, and it is drawn for them once."""
        way, mine, progress = self.place.slide.way, self.mine, self.progress
        if self._has_a_picture and self._is_own:
            return None
        if self._is_revealed:
            own: Hashable = mine and (mine.mark.words, mine.mark.score, mine.hidden)
        else:
            own = (self._status, mine and mine.text, way and way.prompt(self.seat))
        results = self.results if way and progress.is_shown(self.place.number) else None
        reach = progress.roaming and (progress.furthest(self.room.lesson),)
        where = (self.room.code, self.place.lesson, self.place.number, self._phase, reach)
        return *where, self._has_a_picture, self.options, results, own

    @property
    def is_stored(self) -> bool:
        way, mine = self.place.slide.way, self.mine
        return bool(way and mine and way.taken(self.options, self.things) == mine.text)

    def link(self) -> dict[str, str]:
        given, number = self.bare or {}, str(self.place.number)
        changed = self.place.changed(self.options)
        kept = {"picture": number} if given.get("picture") == number else {}
        roam = {"roam": number} if self.progress.roaming and "roam" in given else {}
        return {"code": self.room.code, "at": number} | roam | kept | changed

    def settled(self) -> Options | Go:
        step = (self.room.code, self.place.number, self._asking)
        if self.things[Bookmark].step != step:
            self.begin()
            self.things.put(Bookmark(step))
        settled = self.settled_here() if self._has_a_picture else self.options
        return settled if isinstance(settled, Go) else _without_the_answer(self.place, settled)

    def controls(self) -> Iterator[Control | Button]:
        """Only what is on their screen, and a last word for a press that is not any more."""
        yield from buttons_in(self.slots()["main"])
        yield Entry(SEND, "", "", _too_late)

    def slots(self) -> Slots:
        slide, room = self.place.slide, self.room
        where = f"{room.code} · {self.place.chapter.title}"
        footer = [
            Text(where, style="whereabouts"),
            Row(self.way_on(), style="bar way-on", name="way-on"),
        ]
        body: list[Part | None] = [self.answering()]
        if self._is_revealed:
            body = [standing(self.results, self.mine)]
        elif self._has_a_picture:
            body = [self.exhibits(), self.knobs(), *body]
        asked = slide.way.prompt(self.seat) if slide.way and self._phase == "open" else ""
        prompt = Text(asked, style="status") if asked else None
        telling = Row([self.words(short=self._is_revealed), prompt], style="telling")
        style = "slide phone" + ("" if self._has_a_picture else " unpictured")
        below = Column(body, style="body") if slide.way and not self._has_a_picture else None
        parts = [telling, *([below] if below else body), Row(footer, style="footer", name="footer")]
        return {"main": Column(parts, style=style)}

    @property
    def shown(self) -> list[Panel]:
        return (
            [redrawn(panel, _without_tips) for panel in super().shown]
            if self._has_a_picture
            else []
        )

    def answering(self) -> Part | None:
        way, step = self.place.slide.way, self.place.number
        if not way:
            words = "" if self.progress.roaming else "Look at the wall."
            return None if self._has_a_picture else Text(words, style="status")
        if self._phase == "tallied" and isinstance(way, Vote):
            mine = self.mine.text if self.mine else ""
            tally = way.tally(self.results, mine=mine, style="large")
            return Column([tally, Text(self._status, style="status")])
        if self._phase != "open":
            return Text(self._status, style="status")
        send = partial(self.room.answer, self.seat, step)
        return form(way, send, self.mine, self._status, label="Send", step=step)

    def way_on(self) -> list[Button]:
        def go(name: str, label: str, number: int | None, key: str = "roam") -> Button:
            link = {"code": self.room.code, key: str(number)}
            return Button(name, label, lambda *_: Go("join", link, True), disabled=number is None)

        slide, number = self.place.slide, self.place.number
        if not self.progress.roaming:
            offer = slide.is_pictured and not slide.way and not self._has_a_picture
            return [go("picture", "Show the picture here", number, "picture")] if offer else []
        later = number + 1 + bool(slide.question)
        return [
            go("back", "Back", number - 1 if number else None),
            go(
                "next", "Next", later if later <= self.progress.furthest(self.room.lesson) else None
            ),
        ]

    @property
    def _asking(self) -> int:
        return self.progress.question(self.place.number).asking

    @property
    def _phase(self) -> Phase:
        return self.progress.question(self.place.number).phase

    @property
    def _is_revealed(self) -> bool:
        return bool(self.place.slide.way) and self._phase == "revealed"

    @cached_property
    def _has_a_picture(self) -> bool:
        """A chart is most of a phone's download, so it comes only when it is needed or wanted."""
        slide = self.place.slide
        if slide.way and (self._phase != "open" or not isinstance(slide.way, Vote)):
            return self._phase == "open"
        wanted = (self.bare or {}).get("picture") == str(self.place.number)
        return slide.is_pictured and (wanted or self.progress.roaming)

    @property
    def _is_own(self) -> bool:
        """Whether the picture may hold something of this student's that is not in the options."""
        way = self.place.slide.way
        if not way or isinstance(way, Vote):
            return True
        return bool(self.mine or way.has_ink(self.things))

    @property
    def _status(self) -> str:
        way, mine = self.place.slide.way, self.mine
        if not way:
            return ""
        if self._phase != "open":
            return "Answers are closed. " + ("Yours is in." if mine else "You did not answer.")
        if not mine:
            return "It is being asked again." if self._asking > 1 else ""
        if isinstance(way, Vote):
            return f"Sent: {mine.text}. You can still change it."
        if way.taken(self.options, self.things) == mine.text:
            return "Sent." if way.foregone else "Sent. You can still change it."
        return Markup("Your change is <b>not sent</b> yet.")


def _without_tips(traces: list[Trace], options: Options) -> list[Trace]:
    """A picture for each point is most of a chart's size, and a finger cannot hover."""
    return [{key: part for key, part in trace.items() if key != "customdata"} for trace in traces]


def _too_late(verb: str, options: Options, things: Things) -> NoReturn:
    raise InputError(TOO_LATE)
