"""The way back to a lesson, from the playground that one of its slides has opened."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from engine.errors import InputError
from stage import Button, Options, Part, Playground, Row, Text, Thing, Things
from stage.parts import Scroll


@dataclass(frozen=True)
class Bookmark(Thing):
    """The slide that was on stage last."""

    step: tuple[str, int, int] | None = None
    page: str = ""
    link: str = ""


def way_back(
    page: str, playground: Playground[Any], options: Options, things: Things
) -> Part | None:
    mark = things[Bookmark]
    here = mark.page == page and bool(options.more)  # as a slide's link to it has
    back = Markup('<a href="lessons?{}">← Back to the lesson</a>').format(mark.link)
    forget = Button("unghost", "Hide the ghost", lambda options, things: options.but(ghost=""))
    parts = [
        Text(back) if here else None,
        forget if has_ghost(playground, options, things) else None,
        Scroll(mark.link, "tabs") if here and "tab" in options.values else None,
    ]
    return Row(parts, style="bar") if any(parts) else None


def has_ghost(playground: Playground[Any], options: Options, things: Things) -> bool:
    with suppress(InputError):  # there is nothing to draw
        return bool(options.ghost and playground.ghost(options, things))
    return False
