"""The teacher's own screen: the notes, the next step, the answers so far, and the controls."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any

from markupsafe import Markup

from engine.errors import InputError
from stage import Button, Column, Options, Part, Playground, Popover, Row, Text, Things
from stage.controls import buttons_in
from stage.news import News
from stage.showing import Showing, Slots
from stage.things import Browser, Occasion

from ..answers.votes import Vote
from ..answers.ways import Answer
from ..lessons.steps import Slide
from . import teaching
from .codes import tidied
from .doors import Door
from .hall import HALL
from .invitation import code_and_count, lifetime
from .rooms import Room
from .teaching import button


def opened(link: Mapping[str, str], things: Things) -> Showing:
    if not (code := tidied(link.get("code", ""))):
        return Door.of("present", link, things)
    try:
        room = HALL.find(code, things[Browser])
    except InputError as refused:
        return Door.of("present", link, things, str(refused), HALL.news_after(refused))
    screen = Presenter if room.is_taught_by(things[Browser]) else _Stranger
    return screen(Playground(Options), Options(), things, link, room=room)


@dataclass(frozen=True)
class _OfAClass(Showing):
    _: KW_ONLY
    room: Room

    def link(self) -> dict[str, str]:
        return {"code": self.room.code}


@dataclass(frozen=True)
class _Stranger(_OfAClass):
    """Whoever this is gets letters of their own, which do nothing until the teacher types them."""

    @property
    def news(self) -> News:
        return self.room.for_outsiders

    def slots(self) -> Slots:
        key = self.room.pass_of(self.things[Browser])
        words = Markup(
            "<h1>Are you the teacher?</h1><p>On the computer that started the class, type these "
            'letters under the QR code.</p><p class="letters"><b data-pass="{0}">{1} {2}</b></p>'
            '<p>Students <a href="join?code={3}">join here</a>.</p>'
        ).format(key, key[:4], key[4:], self.room.code)
        return {"main": Column([Text(words)], style="door")}


@dataclass(frozen=True)
class Presenter(_OfAClass):
    @property
    def news(self) -> News:
        return self.room.for_teachers

    def controls(self) -> Iterator[Button]:
        return buttons_in(self.slots()["main"])

    def slots(self) -> Slots:
        room, number = self.room, self.room.progress.slide
        place, later = room.place(number), room.lesson.slides[number + 1 : number + 2]
        where = f"{place.index + 1} of {len(place.chapter.slides)} · {place.chapter.title}"
        tallied = room.progress.question(number).phase == "tallied"
        slide = [
            _headed(
                "On the wall: the QR code. Then" if room.progress.inviting else where, place.slide
            ),
            _section("Note", place.slide.note, "note") if place.slide.note else None,
            *(_headed("Next", each, "later") for each in later),
        ]
        way_on = [
            teaching.stop_answers(room),
            teaching.ask_again(room),
            self._mover("back", "Back", room.back, disabled=not (number or tallied)),
            self._mover(
                "next",
                teaching.onward_label(room),
                room.onward,
                primary=True,
                disabled=not (later or room.progress.inviting),
            ),
        ]
        body = Row([Column(slide), Column([self._answers(), self._class()])], style="desk")
        footer = [
            Text(code_and_count(room), style="joined"),
            Row(way_on, style="bar way-on", name="way-on"),
        ]
        return {
            "main": Column(
                [body, Row(footer, style="footer", name="footer")], style="slide presenter"
            )
        }

    def _mover(self, name: str, label: str, go: Callable[[Occasion], None], **more: Any) -> Button:
        return button(name, label, lambda: go(self.things[Occasion]), **more)

    def _answers(self) -> Part | None:
        room, step = self.room, self.room.progress.step(self.room.lesson)
        if not (way := room.lesson.slides[step].way):
            return None
        results, answer = room.results(step), room.lesson.slides[step + 1]
        parts: list[Part | None] = [_section(teaching.answered(room, step), Markup())]
        if isinstance(way, Vote):
            parts += [way.tally(results, marked=True)]
        elif results:
            parts += [Text(way.summary(results, answer.options))]
        if way.drawn and (drawings := room.answers_to(step)):
            parts += [
                Text("Tap a drawing to hide it from the wall, or to show it again.", style="hint"),
                Row([self._hider(each, step) for each in drawings], style="bar drawings"),
            ]
        return Column(parts)

    def _hider(self, answer: Answer, step: int) -> Button:
        picture = Markup('<img src="{}" alt="">').format(answer.way.thumbnail(answer.mark))
        return button(
            "hide",
            picture,
            partial(self.room.hide, answer.seat, step, hidden=not answer.hidden),
            verb=f"{step} {answer.seat} {answer.hidden}",
            pressed=answer.hidden,
            spoken=f"Hide drawing {answer.seat}",
        )

    def _class(self) -> Part:
        room, first = self.room, 0
        chapters = []
        for chapter in room.lesson.chapters:
            jump = partial(room.jump, first)
            chapters.append(self._mover("chapter", chapter.title, jump, verb=chapter.name))
            first += len(chapter.slides)
        controls = [
            Popover("Chapters", chapters, closes=True),
            teaching.switch(room, "inviting", "Show the QR code", "Put the QR code away"),
            teaching.switch(room, "roaming", "Let students roam", "Call students back"),
            teaching.switch(room, "locked", "Stop new joins", "Allow new joins"),
            teaching.download(room),
            teaching.ending(room),
        ]
        wall = Markup(
            '<a href="lessons?lesson=class&class={}" target="_blank">Open the wall</a>. {}'
        )
        words = Text(wall.format(room.code, lifetime(room)), style="hint")
        return Column([_section("The class", Markup()), Row(controls, style="bar"), words])


def _section(title: str, body: Markup, style: str = "") -> Part:
    return Text(Markup("<h3>{}</h3>{}").format(title, body), style=f"lesson-words {style}")


def _headed(title: str, slide: Slide, style: str = "") -> Part:
    question = Markup('<div class="question">{}</div>').format(slide.question)
    return _section(title, slide.words + question + slide.formula, style)
