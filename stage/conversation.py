"""Answer one browser's messages, whatever carries them.

The browser holds the settings, as its link, and sends them with every event. So a message means the
same after a reconnection or a restart. All that is remembered here is what the browser holds.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

from engine.errors import InputError

from .controls import Go, Player, Slider
from .events import Outcome, happen, parameters
from .options import Options
from .panels import Panel, Playground
from .parts import Part
from .pieces import with_pieces
from .rendering import Rendering, advice, refusal
from .showing import Showing
from .visitors import Visitor

# Parameters that are the host's and no setting's. A link keeps them.
_HOSTS = ("page", "panels", "controls", "theme", "embed", "embed_options")


@dataclass(frozen=True)
class Reply:
    text: str  # JSON
    file: bytes = b""


@dataclass
class Conversation:
    pages: Mapping[str, Playground[Any]]
    visitor: Visitor
    listener: Callable[[], None] | None = None  # its own, among the visitor's
    held: dict[str, set[str]] = field(default_factory=dict)  # the browser's pieces, by slot
    page: str = ""

    def answer(self, message: Any) -> Reply | None:
        """Return None for what is no message."""
        match message:
            case {"id": str(id), "page": str(page), "link": str(link), "event": event}:
                pass
            case _:
                return None
        given, bare = parameters(link), message.get("bare") is True
        reply: dict[str, Any] = {"id": id[:40]}
        playground = self.pages.get(page)
        if playground is None or (bare and not playground.panels):
            if bare:
                return self._no_such_page(reply)
            playground = self.pages["home"]  # as Streamlit shows it
        things = self.visitor.things
        showing = Showing(
            playground, playground.options.from_link(given), things, given if bare else None
        )
        dragging = isinstance(event, dict) and event.get("done") is False
        outcome = self._outcome(id, page, event, showing, dragging, reply)
        showing = replace(showing, options=replace(outcome.options, dragging=dragging))

        reply["busy"] = playground.busy(showing.options, things)  # first, or its end may be missed
        reply["whole"], self.page = not (dragging and page == self.page), page
        slots = showing.slots() if reply["whole"] else showing.dragged(message.get("slot"))
        if not dragging:
            reply |= _links(outcome, given) | self._about_the_visitor()
        pieces = self._draw(showing, slots, reply)
        return Reply(with_pieces(reply, pieces), outcome.file.content if outcome.file else b"")

    def _outcome(
        self,
        id: str,
        page: str,
        event: Any,
        showing: Showing,
        dragging: bool,
        reply: dict[str, Any],
    ) -> Outcome:
        visitor, outcome = self.visitor, Outcome(showing.options)
        with visitor.acting:
            if visitor.answered and visitor.answered[0] == (id, page):
                return visitor.answered[1]  # it was sent again, as its answer was lost
            before = [*showing.things]
            try:
                outcome = happen(event, showing)
                options = outcome.options
                for errand in [] if dragging else [e for e in visitor.errands if e[0] == page]:
                    visitor.errands.remove(errand)
                    options = errand[1](options, showing.things)
                settled = showing.playground.settle(options, showing.things)
                if isinstance(settled, Go):
                    outcome = replace(outcome, go=settled)
                else:
                    outcome = replace(outcome, options=settled)
            except Exception as error:
                reply["notice"] = advice(error)
            if event is not None:
                visitor.touch()
            if event is not None and not dragging:
                # A file is made again if it is asked for again, and is not kept.
                visitor.answered = None if outcome.file else ((id, page), outcome)
                if isinstance(event, dict) and ("press" in event or before != [*showing.things]):
                    visitor.changed(by=self.listener)
        return outcome

    def _draw(
        self, showing: Showing, slots: Mapping[str, Part], reply: dict[str, Any]
    ) -> dict[str, str]:
        """Put the slots into the reply, and return the pieces that the browser lacks."""
        options, had = showing.options, set().union(*self.held.values())
        controls = [part for slot in slots.values() for part in slot.walk()]
        players = [part for part in controls if isinstance(part, Player)]
        sliders = {part.name for part in controls if isinstance(part, Slider)}
        sliders = {name for name in sliders if not options.hides(name)}
        playing = {p.name for p in players} | {p.speed.name for p in players} & sliders
        # During a drag that asks Python, values along the other sliders would be wasted.
        moving = playing if options.dragging else playing | sliders
        panels = len([part for part in controls if isinstance(part, Panel)])
        fresh: dict[str, str] = {}
        reply["slots"] = {}
        if reply["whole"]:
            self.held = {}
        for name, part in slots.items():
            enlarges = name != "enlarged" and (showing.bare is None or panels > 1)
            stage = Rendering(options, showing.things, moving, had, enlarges=enlarges)
            root = stage.draw(part)
            reply["slots"][name] = {"root": root, "local": sorted(stage.followed_by_all | playing)}
            self.held[name] = stage.pieces.used
            fresh |= stage.pieces.fresh
        reply["gone"] = [*had.difference(*self.held.values())]
        return fresh

    def _about_the_visitor(self) -> dict[str, Any]:
        """The browser keeps these words, and shows them if it ever meets another edition."""
        *others, last = [w for thing in self.visitor.things for w in thing.in_words()] or [""]
        listed = f"{', '.join(others)} or {last}" if others else last
        words = (
            f"Chalkboard could not keep {listed}: the server was restarted or ran short of room, or"
            " you were away for hours. Your settings are as you left them."
        )
        return {"edition": self.visitor.edition, "ifLost": words if last else ""}

    def _no_such_page(self, reply: dict[str, Any]) -> Reply:
        pages = ", ".join(name for name, playground in self.pages.items() if playground.panels)
        words = refusal(InputError(f"A stage’s link needs page=, with one of {pages}."))
        reply["whole"] = True
        nowhere = Showing(Playground(Options), Options(), self.visitor.things, {})
        return Reply(with_pieces(reply, self._draw(nowhere, {"main": words}, reply)))


def _links(outcome: Outcome, given: Mapping[str, str]) -> dict[str, Any]:
    options, go = outcome.options, outcome.go
    hosts, link = {name: given[name] for name in _HOSTS if name in given}, options.link()
    own = {name: text for name, text in link.items() if name not in Options.settings()}
    return {
        "link": query(hosts | link),
        "return": query(own),  # for coming back by the menu
        "projector": options.projector,
        "undoable": outcome.undoable,
        "go": go and {"page": go.page, "link": query(go.link), "replace": go.replace},
        "file": outcome.file and outcome.file.name,
    }


def query(link: Mapping[str, str]) -> str:
    return urlencode(link, safe=",", errors="replace")
