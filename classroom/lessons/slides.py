"""A slide on a bare stage: its words, its panels, its controls, and the way on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace

from markupsafe import Markup

from engine.errors import InputError
from stage import Button, Column, Go, Options, Panel, Part, Player, Playground, Row, Text, Things
from stage.bare import control
from stage.controls import Control
from stage.options import query
from stage.settings import Playhead
from stage.showing import Showing, Slots, or_refusal

from .bookmarks import Bookmark, has_ghost
from .format import Slide
from .places import Place

_RESTORE = "Put the picture back, as the words describe it"


def opened(link: Mapping[str, str], things: Things) -> Showing:
    try:
        place = Place.of(link, things)
    except InputError as missing:
        return _NoLesson(Playground(Options), Options(), things, link, words=str(missing))
    return OnSlide(place.slide.playground, place.options(link), things, link, place=place)


@dataclass(frozen=True)
class _NoLesson(Showing):
    _: KW_ONLY
    words: str

    def link(self) -> dict[str, str]:
        return {n: v for n, v in (self.bare or {}).items() if n in ("lesson", "chapter", "slide")}

    def slots(self) -> Slots:
        words = Markup('{} <a href="lessons">See the lessons.</a>').format(self.words)
        return {"main": Text(words, style="sentence refusal")}


@dataclass(frozen=True)
class OnSlide(Showing):
    _: KW_ONLY
    place: Place

    def opened(self, link: Mapping[str, str]) -> Options:
        return self.place.options(link)

    def link(self) -> dict[str, str]:
        return self.place.link(self.options)

    def settled(self) -> Options | Go:
        """A new step begins afresh. A reveal keeps what was drawn or trained for the question."""
        if self.things[Bookmark].step != self.place.step:
            self.playground.reset(self.options, self.things)
        if not self.options.dragging:
            self.things.put(Bookmark(self.place.step, self.place.slide.page, query(self.link())))
        return super().settled()

    def enlarges(self, parts: Sequence[Part]) -> bool:
        return False

    def controls(self) -> Iterator[Control | Button]:
        yield from self._way_on()
        yield from super().controls()

    def dragged(self, slot: object) -> Slots:
        return self.slots()

    def slots(self) -> Slots:
        slide = self.place.slide
        words = Markup('<div role="status">{}{}<div class="question">{}</div></div>')
        title = Markup('<b class="chapter">{}</b>').format(self.place.chapter.title)
        said = words.format("" if self.place.index else title, slide.words, slide.question)
        telling = [
            Text(said, style="lesson-words outdated" if self._outdated else "lesson-words"),
            Text(slide.formula, style="formula") if slide.formula else None,
        ]
        knobs = or_refusal(lambda: Row(self._knobs(), style="knobs"))
        footer = [Text(self._whereabouts(), style="whereabouts"), knobs]
        parts = [
            Row(telling, style="telling"),
            self._whole_page() if slide.whole_page else self._exhibits(),
            Row([*footer, Row(self._way_on(), style="bar way-on")], style="footer"),
        ]
        return {"main": Column(parts, style="slide" if slide.page else "slide words-alone")}

    @property
    def _outdated(self) -> bool:
        """Whether the visitor has changed the picture that an answer's words are about."""
        slide = self.place.slide
        return slide.reveals and _tried(self.options, _keeping(slide, self.options))

    @property
    def _shown(self) -> list[Panel]:
        return [self.panels[name] for name in self.place.slide.panels]

    def _exhibits(self) -> Part:
        """Words go beside a picture that has no use for the width, and below any other."""
        pictures = [panel for panel in self._shown if panel.picture]
        across = len(pictures) == 2 or any(panel.square for panel in pictures)
        shown = [
            panel.sized(1.3 if panel.picture and not panel.square else 1) for panel in self._shown
        ]
        return Column(shown, style="exhibits across" if across else "exhibits")

    def _whole_page(self) -> Part:
        slots = Showing(self.playground, self.options.but(enlarged=""), self.things).slots()
        tab = self.options.values.get("tab")
        pad = Column(
            [slots.get("pad"), slots.get("buttons"), slots.get("load")], grow=0.3 if tab else 0.6
        )
        parts = [slots.get("bar"), slots.get("banner"), Row([pad, slots.get("main")])]
        return Column(parts, style="whole-page")

    def _knobs(self) -> list[Part | None]:
        """A player that the slide does not name is out of sight, and plays all the same."""
        names, take = self.place.slide.controls, str(self.place.link())
        players = {player.name: player for player in self.players(self._shown)}
        knobs = [players.get(name) or control(self, name, self._shown) for name in names]
        knobs += [replace(each, unseen=True) for name, each in players.items() if name not in names]
        return [replace(k, take=take + k.take) if isinstance(k, Player) else k for k in knobs]

    def _whereabouts(self) -> Markup:
        place, page = self.place, self.place.slide.page
        where = Markup('<a href="lessons" title="All the lessons">{} of {} · {}</a>').format(
            place.index + 1, len(place.chapter.slides), place.chapter.title
        )
        if page in ("", "home"):
            return where
        options = self.options.but(projector=False, more="true", hide="")
        options = (
            options if has_ghost(self.playground, options, self.things) else options.but(ghost="")
        )
        tab = Showing(self.playground, options, self.things).tab_with(self._shown)
        link = query(options.link() | ({"tab": tab} if tab else {}))
        return where + Markup('<a href="{}?{}">Open in the playground</a>').format(page, link)

    def _way_on(self) -> list[Button]:
        last, first = self.place.moved(1) is None, self.place.moved(-1) is None
        onward = "Reveal" if self.place.slide.question else "Finish" if last else "Next"
        restore = Button("put-back", "↺", self._restore, spoken=_RESTORE, help=_RESTORE)
        return [
            *([replace(restore, disabled=not self._outdated)] if self._can_be_changed else []),
            Button("back", "Back", self._back, disabled=first),
            Button("next", onward, self._next, primary=True),
        ]

    @property
    def _can_be_changed(self) -> bool:
        return self.place.slide.reveals and bool(self.place.slide.page)

    def _restore(self, options: Options, things: Things) -> Options:
        return _keeping(self.place.slide, options).but(ghost=options.ghost)

    def _next(self, options: Options, things: Things) -> Go:
        if (place := self.place.moved(1)) is None:
            return Go("lessons", leaves=True)
        slide, then = place.slide, place.slide.options
        if slide.reveals and _tried(options, self.place.slide.options):
            then = _keeping(slide, options)
            then = then.haunted_by(options, yours=True) if then.ghost else then
        elif _one_example(self.place.slide, slide):
            then = _keeping(slide, options)
        return Go("lessons", place.link(then))

    def _back(self, options: Options, things: Things) -> Go:
        """From an answer it returns to the visitor's own try."""
        place, yours = self.place.moved(-1), options.earlier if options.whose == "yours" else None
        assert place
        if not (yours and self.place.slide.reveals):
            return Go("lessons", place.link())
        tried = place.slide.options.having({s: yours[s] for s in yours.own_settings()})
        return Go("lessons", place.link(tried))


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
