"""Draw a layout for one visitor's options and things."""

import logging
from collections.abc import Collection

from engine.errors import InputError

from .options import Options
from .panels import Panel
from .parts import Part, Text
from .pieces import Pieces, Reference
from .things import Things

APOLOGY = "Chalkboard has a fault here, and has written it to the server’s log."


def advice(error: Exception) -> str:
    """Return the words of an `InputError`. Any other error is a defect, and is logged."""
    if isinstance(error, InputError):
        return str(error)
    logging.getLogger(__name__).error("A defect", exc_info=error)
    return APOLOGY


def refusal(error: Exception) -> Text:
    return Text(advice(error), style="sentence refusal")


class Rendering:
    """Of one slot."""

    def __init__(
        self,
        options: Options,
        things: Things,
        moving: Collection[str],
        held: Collection[str],
        *,
        enlarges: bool,
    ) -> None:
        self.options, self.things, self.enlarges = options, things, enlarges
        self.pieces = Pieces(options, moving, held)
        self.followed_by_all = set(moving)  # the sliders that every panel so far has values along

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
            drawn = self.draw(refusal(error))
        self.followed_by_all &= self.pieces.followed
        return drawn
