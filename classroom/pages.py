"""Every page's stage: its playground if it has one, and a lesson's buttons."""

from dataclasses import replace
from functools import cache, partial
from typing import Any

from playgrounds import NAMES, PLAYGROUNDS
from stage import Options, Playground
from stage.panels import Catalogue

from .lessons import places


@cache
def _with_lessons(page: str) -> Playground[Any]:
    plain = PLAYGROUNDS[page] if page in NAMES else Playground(Options)
    return replace(
        plain,
        slots={**plain.slots, "lesson": partial(places.buttons, page)},
        lasting_slots=["lesson"],
        settle=partial(places.settle, page, plain),
    )


STAGES = Catalogue(("home", *NAMES, "lessons"), _with_lessons)
