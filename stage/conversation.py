"""Answer one browser's messages, whatever carries them.

The browser holds the settings, as its link, and sends them with every event. So a message means the
same after a reconnection or a restart. All that is remembered here is what the browser holds.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from .controls import Go
from .events import Outcome, happen
from .news import News
from .options import Options, parameters, query
from .pacing import PACING
from .panels import Playground
from .parts import Text
from .pieces import with_pieces
from .rendering import Screen, advice
from .showing import Showing, Slots
from .things import SHORTEST_KEY, Browser, Occasion, Things, name_for
from .visitors import Visitor

_BASE = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?/\S*", re.ASCII)
# Parameters that are the host's and no setting's. A link keeps them.
_HOSTS = ("page", "panels", "controls", "theme", "embed", "embed_options")
# Settings that are dropped on leaving a page by the menu.
_PASSING = (Options.projector.name, Options.enlarged.name, Options.ghost.name)


@dataclass(frozen=True)
class Message:
    id: str
    page: str
    link: str
    event: Any  # see events.py. None asks only for the stage to be drawn
    slot: object  # in which the event happened
    bare: bool
    key: str = ""  # its browser's
    base: str = ""

    @classmethod
    def read(cls, raw: Any) -> "Message | None":
        match raw:
            case {"id": str(id), "page": str(page), "link": str(link), "event": event}:
                key, base = (str(raw.get(name) or "")[:500] for name in ("key", "base"))
                bare = raw.get("bare") is True
                return cls(id[:40], page, link, event, raw.get("slot"), bare, key, base)
        return None

    @property
    def dragging(self) -> bool:
        return isinstance(self.event, dict) and self.event.get("done") is False


@dataclass(frozen=True)
class Reply:
    text: str  # JSON
    file: bytes = b""


@dataclass
class Conversation:
    pages: Mapping[str, Playground[Any]]
    visitor: Visitor
    listener: Callable[[], None] | None = None  # its own, among the visitor's
    browser: Browser = field(default_factory=Browser)  # as far as the connection tells
    news: News | None = None  # that its listener is hearing
    screen: Screen = field(default_factory=Screen)
    page: str = ""  # of the last message

    def answer(self, message: Message) -> Reply:
        playground = self.pages.get(message.page) or self.pages["home"]  # as Streamlit shows it
        self._recognise(message)
        showing = _opened(playground, message, self.visitor.things)
        self.follow(showing.news)
        with self.visitor.acting:
            outcome = self._act(message, showing)
        showing = replace(showing, options=replace(outcome.options, dragging=message.dragging))

        # This comes first, or the end of whatever is busy may be missed.
        busy = showing.playground.busy(showing.options, showing.things)
        whole, self.page = not (message.dragging and message.page == self.page), message.page
        lay_out: Callable[[], Slots]
        lay_out = showing.slots if whole else partial(showing.dragged, message.slot)
        if message.bare and not (
            message.page in self.pages and (playground.panels or playground.bare)
        ):
            names = ", ".join(name for name, page in self.pages.items() if page.playable)
            words = f"A stage’s link needs page=, with one of {names}."
            lay_out = partial(dict, main=Text(words, style="sentence refusal"))
        reply, pieces = self.screen.draw(showing, lay_out, whole=whole)
        reply |= {"id": message.id, "busy": busy, "rest": PACING.rest, "notice": outcome.notice}
        if not message.dragging:
            reply |= _about_the_link(message, outcome, showing) | _about_the_visitor(self.visitor)
            reply |= {"ifLost": ""} if showing.is_stored else {}
        return Reply(with_pieces(reply, pieces), outcome.file.content if outcome.file else b"")

    def follow(self, news: News | None) -> None:
        if news is self.news or not self.listener:
            return
        if self.news:
            self.news.listeners.discard(self.listener)
        self.news = news
        if news:
            news.listeners.add(self.listener)
            self.listener()  # some may have come since the page was opened

    def _recognise(self, message: Message) -> None:
        """A connection keeps to its first key. With none, it is known only for its tab's life."""
        if not self.browser.name:
            key = message.key if len(message.key) >= SHORTEST_KEY else self.visitor.edition
            base = message.base if _BASE.fullmatch(message.base) else self.browser.base
            self.browser = replace(self.browser, name=name_for(key), base=base)
        self.visitor.things.put(self.browser)

    def _act(self, message: Message, showing: Showing) -> Outcome:
        visitor, name = self.visitor, (message.id, message.page)
        if visitor.answered and visitor.answered[0] == name:
            return self._again(message, showing, *visitor.answered[1:])
        visitor.things.put(Occasion(message.id))
        before, outcome = [*showing.things], Outcome(showing.options)
        try:
            outcome = happen(message.event, showing)
            options = outcome.options
            if not message.dragging and (errand := visitor.errands.pop(message.page, None)):
                options = errand(options, showing.things)
            match replace(showing, options=options).settled():
                case Go() as go:
                    outcome = replace(outcome, go=outcome.go or go)
                case options:
                    outcome = replace(outcome, options=options)
        except Exception as error:
            outcome = replace(outcome, notice=advice(error))
        if isinstance(message.event, dict):
            visitor.touch()
            if not message.dragging:
                answered = (name, outcome, showing.link())
                visitor.answered = None if outcome.file else answered  # a file is made anew
                if "press" in message.event or before != [*showing.things]:
                    visitor.changed(by=self.listener)
        return outcome

    def _again(
        self, message: Message, showing: Showing, outcome: Outcome, link: dict[str, str]
    ) -> Outcome:
        """It was sent again, as its answer was lost. A class may be on another slide by now."""
        if link == showing.link():
            return outcome
        afresh = self._act(replace(message, id=f"{message.id} again", event=None), showing)
        return replace(afresh, go=afresh.go or outcome.go, notice=outcome.notice)


def _opened(playground: Playground[Any], message: Message, things: Things) -> Showing:
    given = parameters(message.link)
    if message.bare and playground.bare:
        return playground.bare(given, things)
    return Showing(
        playground, playground.options.from_link(given), things, given if message.bare else None
    )


def _about_the_link(message: Message, outcome: Outcome, showing: Showing) -> dict[str, Any]:
    options, go = outcome.options, outcome.go
    hosts = [pair for pair in parse_qsl(message.link, keep_blank_values=True) if pair[0] in _HOSTS]
    link = showing.link()
    own = {name: text for name, text in link.items() if name not in _PASSING}
    return {
        "link": query([*hosts, *link.items()]),
        "return": query(own),  # for coming back by the menu
        "projector": options.projector,
        "undoable": outcome.undoable,
        "go": go and vars(go) | {"link": query(go.link)},
        "file": outcome.file and outcome.file.name,
    }


def _about_the_visitor(visitor: Visitor) -> dict[str, str]:
    """The browser keeps these words, and shows them if it ever meets another edition."""
    return {"edition": visitor.edition, "ifLost": _if_lost(visitor.things)}


def _if_lost(things: Things) -> str:
    held = [words for thing in things for words in thing.in_words()]
    if not (held and things[Browser].served):  # a published site starts afresh at every load
        return ""
    listed = " or ".join(filter(None, [", ".join(held[:-1]), held[-1]]))
    return (
        f"Chalkboard could not keep {listed}: the server was restarted or ran short of room, or you"
        " were away for hours. Your settings are as you left them."
    )
