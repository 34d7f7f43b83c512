"""Work out beforehand what each slide and each playground shows first, and where Next leads."""

import json
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from playgrounds import NAMES
from stage.options import query

from ..lessons.format import Lesson
from ..lessons.places import Place
from .in_browser import Tab
from .screens import stages

_ids = count()


def openings(lessons: Mapping[str, Lesson]) -> Iterator[tuple[list[dict[str, str]], bytes]]:
    """Yield each one's links, which all show the same, and its answers by button ("" for none)."""
    pages = stages(lessons.get)

    def answers(page: str, link: Mapping[str, str], *buttons: str) -> bytes:
        def answer(tab: Tab, event: object) -> Any:
            message = {"id": str(next(_ids)), "page": page, "link": query(link), "event": event}
            return json.loads(tab.answer(message | {"bare": True}).text)

        tab = Tab(pages)
        found = {"": answer(tab, None)}
        for name in buttons:
            if (reply := answer(tab, {"press": name, "verb": ""}))["go"]:
                found[name] = reply | {"pieces": [], "slots": {}}
        # Nothing in them belongs to one visitor or one publishing.
        lasting: dict[str, Any] = {"id": "", "edition": None, "gone": []}
        replies = {name: reply | lasting for name, reply in found.items()}
        return json.dumps(replies, ensure_ascii=False, separators=(",", ":")).encode()

    yield [{}], answers("home", {})
    for page in NAMES:
        for link in ({"page": page}, {"page": page, "whole": "true"}):
            yield [link], answers(page, link)
    for name, lesson in lessons.items():
        for number in range(len(lesson.slides)):
            link, slide = (place := Place.numbered(name, lesson, number)).link(), place.slide
            if any(p.timed for p in slide.playground.panels if p.name in slide.panels):
                continue
            others = [link | {"slide": "1"}] if place.index == 0 else []
            others += [{"lesson": name}] if number == 0 else []
            yield [link, *others], answers("lessons", link, "next", "back")
