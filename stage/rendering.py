"""Draw slots for one visitor's options and things, as pieces that their browser lacks."""

import logging
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import cachetools

from engine.errors import InputError

from .controls import Player, Slider
from .options import Options
from .panels import Panel
from .parts import Part, Text
from .pieces import Pieces, Reference
from .things import Things
from .turns import Awaited

if TYPE_CHECKING:
    from .showing import Showing

APOLOGY = "Chalkboard has a fault here, and has written it to the server’s log."


def advice(error: Exception) -> str:
    """Return the words of an `InputError`. Any other error is a defect, and is logged."""
    if isinstance(error, InputError):
        return str(error)
    logging.getLogger(__name__).error("A defect", exc_info=error)
    return APOLOGY


def refusal(error: Exception) -> Text:
    return Text(advice(error), style="sentence refusal")


@dataclass
class Rendering:
    """Of one slot."""

    options: Options
    things: Things
    pieces: Pieces
    enlarges: bool  # whether its panels offer to
    local: set[str]  # the sliders that every panel so far has values along
    refusals: set[str] = field(default_factory=set)  # each is said once

    def draw(self, part: Part) -> Reference | None:
        spec = part.spec(self)
        if spec is None:
            return None
        return self.pieces.add(spec | {"grow": part.grow, "fills": part.fills})

    def draw_panel(self, panel: Panel) -> Reference | None:
        self.pieces.followed.clear()
        try:
            drawn = self.draw(panel.draw(self.options, self.things))
        except Exception as error:  # the other panels, and the controls, must still work
            words = refusal(error)
            drawn = None if words.text in self.refusals else self.draw(words)
            self.refusals.add(str(words.text))
        self.local &= self.pieces.followed
        return drawn


@dataclass
class Screen:
    """One browser's, as far as the server has to know it."""

    held: dict[str, set[str]] = field(default_factory=dict)  # the names of its pieces, by slot

    def draw(
        self, showing: "Showing", lay_out: Callable[[], Mapping[str, Part]], *, whole: bool
    ) -> tuple[dict[str, Any], dict[str, str]]:
        """Return what to tell it, and the pieces to send. Unless `whole`, its other slots stay."""
        had = set().union(*self.held.values())
        if whole and not showing.options.dragging and (key := showing.sameness) is not None:
            drawn, used, pieces = _drawn_once(key, showing, lay_out)
            fresh = {name: text for name, text in pieces.items() if name not in had}
        else:
            drawn, used, fresh = _drawn(showing, lay_out(), had)
        self.held = ({} if whole else self.held) | used
        gone = had.difference(*self.held.values())
        return {"whole": whole, "slots": drawn, "gone": [*gone]}, fresh


# Each slot's root, the names of each one's pieces, and the pieces that were not held.
_Drawn = tuple[dict[str, Any], dict[str, set[str]], dict[str, str]]


def _drawn(showing: "Showing", slots: Mapping[str, Part], had: Collection[str]) -> _Drawn:
    options = showing.options
    parts = [part for slot in slots.values() for part in slot.walk()]
    playing, sliders = _sliders(parts, options)
    # During a drag that asks Python, values along the other sliders would be wasted.
    moving = playing if options.dragging else playing | sliders
    may_enlarge = showing.enlarges(parts)
    drawn, used = {}, {}
    fresh: dict[str, str] = {}
    for name, part in slots.items():
        pieces, enlarges = Pieces(options, moving, had), name != "enlarged" and may_enlarge
        stage = Rendering(options, showing.things, pieces, enlarges, set(moving))
        drawn[name] = {"root": stage.draw(part), "local": sorted(stage.local | playing)}
        used[name] = pieces.used
        fresh |= pieces.fresh
    return drawn, used, fresh


# It serves a crowd that arrives together, so it is small and soon forgets.
@cachetools.cached(cachetools.TTLCache(64, 30), key=lambda key, *_: key, condition=Awaited())
def _drawn_once(
    key: Hashable, showing: "Showing", lay_out: Callable[[], Mapping[str, Part]]
) -> _Drawn:
    return _drawn(showing, lay_out(), ())


def _sliders(parts: Collection[Part], options: Options) -> tuple[set[str], set[str]]:
    """Return the names of the players, with their speeds, and of all sliders in view."""
    sliders = {p.name for p in parts if isinstance(p, Slider) and not options.hides(p.name)}
    players = [part for part in parts if isinstance(part, Player)]
    return {p.name for p in players} | ({p.speed.name for p in players} & sliders), sliders
