"""A slide on a bare stage: its words, its panels, its controls, and the way on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace

from markupsafe import Markup

from engine.errors import InputError
from stage import Button, Column, Go, Options, Panel, Part, Player, Row, Text, Things
from stage.bare import control
from stage.controls import Control, buttons_in
from stage.options import query
from stage.settings import Playhead
from stage.showing import Showing, Slots, or_refusal

from ..answers.ways import Answer, Results
from ..notebooks import lab_address
from .answering import Attempt, feedback, form, outcome
from .bookmarks import Bookmark, has_ghost
from .format import Lesson
from .missing import NoLesson
from .places import Place
from .steps import Slide
from .whole_page import whole_page

_RESTORE = "Put the picture back, as the words describe it"


def opened(
    link: Mapping[str, str], things: Things, screen: type["OnSlide"], find: Callable[[str], Lesson]
) -> Showing:
    try:
        place = Place.of(link, find)
    except InputError as missing:
        return replace(
            NoLesson.saying(str(missing), link, things), lessons=screen.address("lessons")
        )
    return screen(place.slide.playground, place.options(link), things, link, place=place)


@dataclass(frozen=True)
class OnSlide(Showing):
    """For somebody who studies alone. A class's wall and its phones change what they need to."""

    _: KW_ONLY
    place: Place

    @staticmethod
    def address(page: str, link: Mapping[str, str] | None = None) -> str:
        """Return the address of one of the app's pages."""
        return f"{page}?{query(link)}" if link else page

    @property
    def mine(self) -> Answer | None:
        answer = self.things[Attempt].answer
        return answer if answer and answer.way is self.place.slide.way else None

    @property
    def results(self) -> Results:
        way = self.place.slide.way
        assert way
        mine = self.mine or (Answer(way, way.foregone) if way.foregone else None)
        return Results(way, [mine] if mine else [], alone=True)

    @property
    def shown(self) -> list[Panel]:
        slide, known = self.place.slide, super().panels
        named = [known[name] for name in slide.panels]
        if slide.way and slide.reveals:
            named = slide.way.revealed(named, self.results)
        elif slide.way:
            named = slide.way.asked(named, self.mine)
        return [slide.picture, *named] if slide.picture else named

    @property
    def panels(self) -> dict[str, Panel]:
        if self.place.slide.whole_page:
            return super().panels
        return {panel.name: panel for panel in self.shown}

    def opened(self, link: Mapping[str, str]) -> Options:
        return self.place.options(link)

    def link(self) -> dict[str, str]:
        return self.place.link(self.options)

    def settled(self) -> Options | Go:
        """A new step begins afresh. A reveal keeps what was drawn or trained for the question."""
        if self.things[Bookmark].step != self.place.step:
            self.things.put(Attempt())
            self.begin()
        if not self.options.dragging:
            self.things.put(Bookmark(self.place.step, self.place.slide.page, query(self.link())))
        return self.settled_here()

    def begin(self) -> None:
        self.playground.reset(self.options, self.things)
        if way := self.place.slide.way:
            way.restore(self.mine.text if self.mine else "", self.things)

    def settled_here(self) -> Options | Go:
        slide = self.place.slide
        if slide.way and not slide.reveals:
            return slide.way.within(self.options)
        return super().settled()

    def enlarges(self, parts: Sequence[Part]) -> bool:
        return False

    def controls(self) -> Iterator[Control | Button]:
        yield from self.way_on()
        ours = Column([*self.of_the_class(), self.answering()])
        yield from buttons_in(ours)
        yield from super().controls()

    def dragged(self, slot: object) -> Slots:
        return self.slots()

    def slots(self) -> Slots:
        slide = self.place.slide
        formula = Text(slide.formula, style="formula") if slide.formula else None
        footer = [
            Text(self._whereabouts(), style="whereabouts"),
            Row(self.of_the_class(), style="bar of-the-class"),
            self.knobs(),
            Row(self.way_on(), style="bar way-on", name="way-on"),
        ]
        parts = [
            Row([self.words(), formula, _lab_link(slide.lab)], style="telling"),
            self.exhibits(),
            or_refusal(self.answering),
            Row(footer, style="footer", name="footer"),
        ]
        return {
            "main": Column(
                parts, style="slide" if slide.page or self.shown else "slide words-alone"
            )
        }

    def words(self, *, short: bool = False) -> Part:
        """`short` leaves out all but the question."""
        slide = self.place.slide
        words = Markup('<div role="status">{}{}<div class="question">{}</div></div>')
        title = Markup('<b class="chapter">{}</b>').format(self.place.chapter.title)
        title = Markup() if self.place.index or short else title
        said = words.format(title, "" if short else slide.words, slide.question)
        return Text(said, style="lesson-words outdated" if self._outdated else "lesson-words")

    def answering(self) -> Part | None:
        if not (way := self.place.slide.way):
            return None
        if self.place.slide.reveals:
            return outcome(self.results, self.options)
        status = feedback(way, self.mine, way.taken(self.options, self.things))
        return form(way, self._attempt, self.mine, status, label="Check", step=self.place.number)

    def of_the_class(self) -> list[Part | None]:
        return []

    def _attempt(self, text: str) -> None:
        assert self.place.slide.way
        answer = Answer(self.place.slide.way, text)
        answer.mark  # noqa: B018, as it refuses what is no answer
        self.things.put(Attempt(answer))

    @property
    def _outdated(self) -> bool:
        """Whether the visitor has changed the picture that an answer's words are about."""
        slide = self.place.slide
        return slide.reveals and _tried(self.options, _keeping(slide, self.options))

    def exhibits(self) -> Part:
        """Words go beside a picture that has no use for the width, and below any other."""
        if self.place.slide.whole_page:
            return whole_page(self.playground, self.options, self.things)
        shown = self.shown
        pictures = [panel for panel in shown if panel.picture]
        across = len(pictures) == 2 or any(panel.square for panel in pictures)
        sized = [panel.sized(1.3 if panel.picture and not panel.square else 1) for panel in shown]
        return Column(sized, style="exhibits across" if across else "exhibits")

    def knobs(self) -> Part | None:
        return or_refusal(lambda: Row(self._knobs(), style="knobs"))

    def _knobs(self) -> list[Part | None]:
        """A player that the slide does not name is out of sight, and plays all the same."""
        names, take = self.place.slide.controls, str(self.place.link())
        players = {player.name: player for player in self.players(self.shown)}
        page = Showing(self.playground, self.options, self.things)
        knobs = [players.get(name) or control(page, name, self.shown) for name in names]
        if self.place.slide.way:  # the button that sends it stands out alone
            knobs = [replace(k, primary=False) if isinstance(k, Button) else k for k in knobs]
        knobs += [replace(each, unseen=True) for name, each in players.items() if name not in names]
        return [replace(k, take=take + k.take) if isinstance(k, Player) else k for k in knobs]

    def _whereabouts(self) -> Markup:
        place, page = self.place, self.place.slide.page
        where = Markup('<a href="{}" title="All the lessons">{} of {} · {}</a>').format(
            self.address("lessons"), place.index + 1, len(place.chapter.slides), place.chapter.title
        )
        if page in ("", "home"):
            return where
        options = self.options.but(projector=False, more="true", hide="")
        options = (
            options if has_ghost(self.playground, options, self.things) else options.but(ghost="")
        )
        tab = Showing(self.playground, options, self.things).tab_with(self.shown)
        address = self.address(page, options.link() | ({"tab": tab} if tab else {}))
        return where + Markup('<a href="{}">Open in the playground</a>').format(address)

    def way_on(self) -> list[Button]:
        last, first = self.place.moved(1) is None, self.place.moved(-1) is None
        onward = "Reveal" if self.place.slide.question else "Finish" if last else "Next"
        restore = Button("put-back", "↺", self._restore, spoken=_RESTORE, help=_RESTORE)
        return [
            *([replace(restore, disabled=not self._outdated)] if self._can_be_changed else []),
            Button("back", "Back", self.back, disabled=first),
            Button("next", onward, self.next, primary=True),
        ]

    @property
    def _can_be_changed(self) -> bool:
        return self.place.slide.reveals and bool(self.place.slide.page)

    def _restore(self, options: Options, things: Things) -> Options:
        return _keeping(self.place.slide, options).but(ghost=options.ghost)

    def next(self, options: Options, things: Things) -> Options | Go:
        if (place := self.place.moved(1)) is None:
            return Go("lessons", leaves=True)
        slide, then = place.slide, place.slide.options
        if slide.reveals and (way := slide.way):
            tried = way.drawn or _tried(options, way.options)
            if tried and (text := way.taken(options, things)):
                with suppress(InputError):  # it counts with no Check, if it is a whole answer
                    self._attempt(text)
        if slide.reveals and _tried(options, self.place.slide.options):
            then = _keeping(slide, options)
            then = then.haunted_by(options, yours=True) if then.ghost else then
        elif _one_example(self.place.slide, slide):
            then = _keeping(slide, options)
        return Go("lessons", place.link(then))

    def back(self, options: Options, things: Things) -> Options | Go:
        """From an answer it returns to the visitor's own try."""
        place, yours = self.place.moved(-1), options.earlier if options.whose == "yours" else None
        assert place
        if not (yours and self.place.slide.reveals):
            return Go("lessons", place.link())
        tried = place.slide.options.having({s: yours[s] for s in yours.own_settings()})
        return Go("lessons", place.link(tried))


def _lab_link(name: str) -> Part | None:
    link = Markup('<a href="{}" download>Download the lab</a> <small>{}</small>')
    about = "A notebook for Jupyter or Colab, with its data"
    return Text(link.format(lab_address(name), about), style="lab") if name else None


def _keeping(slide: Slide, options: Options) -> Options:
    """Return the slide's own options, with what it takes over from these."""
    kept = (options.settings()[name] for name in slide.keep)
    return slide.options.having({setting: options[setting] for setting in kept})


def _one_example(first: Slide, second: Slide) -> bool:
    """Whether two steps keep the same settings, from the same starting values."""
    alike = (first.page, first.keep) == (second.page, second.keep)
    return alike and not _tried(_keeping(second, first.options), second.options)


def _tried(options: Options, preset: Options) -> bool:
    """Merely playing it is no try."""
    settings = (s for s in options.own_settings() if not isinstance(s, Playhead))
    return any(options[setting] != preset[setting] for setting in settings)
