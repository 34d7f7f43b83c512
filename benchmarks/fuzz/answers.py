"""A class answers a question of any kind, and then every screen and the CSV show the answers."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import StringIO

from classroom.lessons.format import SHIPPED, shipped
from classroom.lessons.places import Place
from classroom.live.hall import HALL
from stage.things import Browser, name_for

from .cases import Case
from .oddities import value_of
from .questions import any_question
from .screens import Screen


@contextmanager
def a_class(case: Case, place: Place) -> Iterator[tuple[str, Screen, Screen]]:
    """Give its code, its wall and its presenter view."""
    key = case.randbytes(16).hex()
    room = HALL.start(place, Browser(name_for(key)))
    wall = Screen(case, "lessons", f"lesson=class&class={room.code}", bare=True, key=key)
    try:
        wall.send(None).press("next")  # from the invitation
        yield room.code, wall, Screen(case, "present", f"code={room.code}", bare=True, key=key)
    finally:
        room.end()
        wall.visitor.forget()


def answers(case: Case) -> None:
    place = case.choice(_shipped_questions()) if case.chance(0.3) else any_question(case)
    with a_class(case, place) as (code, wall, presenter):
        count = case.choice([0, 1, 1, 2, 3, 7])
        phones = [Screen(case, "join", f"code={code}", bare=True) for _ in range(count)]
        for _ in range(case.choice([1, 1, 2])):
            for phone in phones:
                answer(case, phone.send(None), place)
            for name in [*case.some(["hide", "hide", "close"], 2), "next"]:
                presenter.send(None).press(name)
            if place.slide.way and place.slide.way.kind == "vote" and case.chance(0.7):
                presenter.press("next")  # its tally comes before its answer
            for screen in (wall, *phones):
                screen.send(None).fiddle(case.randint(0, 2), sparing=("next", "back"))
            if presenter.send(None).press("download"):
                _check_csv(case, presenter.file)
            presenter.press("again")


def answer(case: Case, screen: Screen, place: Place) -> None:
    chosen = place.slide.way.chosen if place.slide.way else []
    for _ in range(case.randint(1, 3)):
        if chosen and case.chance(0.7):
            setting = case.choice(chosen)
            screen.send({"set": setting.name, "value": value_of(case, setting)})
        else:
            screen.send(screen.gesture(), spoil=case.chance(0.1))
        screen.fiddle(case.chance(0.2), sparing=("next", "back", "start-class"))
        screen.press("send")


@cache
def _shipped_questions() -> list[Place]:
    lessons = {name: shipped(name) for name in SHIPPED}
    return [
        Place.numbered(name, lesson, number)
        for name, lesson in lessons.items()
        for number, slide in enumerate(lesson.slides)
        if slide.way and not slide.reveals
    ]


def _check_csv(case: Case, file: bytes) -> None:
    header, *rows = csv.reader(StringIO(file.decode("utf-8-sig"), newline=""), strict=True)
    if any(len(row) != len(header) for row in rows):
        case.find("a ragged CSV")
    if any(cell.startswith(("=", "@")) for row in rows for cell in row):
        case.find("text that a spreadsheet would take for a formula")
