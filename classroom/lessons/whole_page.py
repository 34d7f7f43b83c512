"""A playground with all its controls in one slot, for a slide or a published site."""

from typing import Any

from stage import Column, Options, Part, Playground, Row, Things
from stage.showing import Showing


def whole_page(playground: Playground[Any], options: Options, things: Things) -> Part:
    slots = Showing(playground, options.but(enlarged=""), things).slots()
    beside = [slots.get(name) for name in ("pad", "buttons", "load")]
    pad = Column(beside, grow=0.3 if options.values.get("tab") else 0.6)
    parts = [slots.get("bar"), slots.get("banner"), Row([pad, slots.get("main")])]
    return Column(parts, style="whole-page")
