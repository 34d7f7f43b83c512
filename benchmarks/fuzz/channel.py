"""A visit to a page, a bare stage, a slide or a class, with a wild link and wild events."""

from classroom.lessons.format import SHIPPED, shipped
from classroom.lessons.places import Place
from playgrounds import WITH_HOME
from stage import Options
from stage.bare import control_names
from stage.options import query

from .answers import a_class
from .cases import Case
from .oddities import TEXTS, mutated, value_of
from .screens import Screen


def channel(case: Case) -> None:
    case.choice([*[_playground] * 8, _slide, _slide, _door, _in_class])(case)


def wild_settings(case: Case, options: type[Options], most: int = 8) -> dict[str, str]:
    return {s.name: value_of(case, s) for s in case.some(options.own_settings(), most)}


def wild_link(case: Case, page: str, *, bare: bool) -> dict[str, str]:
    playground = WITH_HOME[page]
    link = wild_settings(case, playground.options, case.choice([3, 8, 30]))
    panels = [panel.name for panel in playground.panels] or [""]
    controls = control_names(playground)
    ghost = query(wild_settings(case, playground.options))
    shared = {
        "projector": "true",
        "more": case.choice(["true", "true", "false"]),
        "enlarged": case.choice(panels),
        "hide": ",".join(case.some(controls, 5)),
        "ghost": f"{case.choice(['yours', 'before'])}&{ghost}",
    }
    link |= dict(case.some([*shared.items()], 3))
    if bare:
        link |= {"page": page, "panels": ",".join(case.some(panels, 5))}
        link |= {"controls": ",".join(case.some(controls, 5))} if case.chance(0.5) else {}
    return link


def _written(case: Case, link: dict[str, str]) -> str:
    if link and case.chance(0.1):
        link[case.choice([*link])] = case.choice(TEXTS)
    if case.chance(0.1):
        return mutated(case, query(link).encode(), TEXTS).decode(errors="surrogateescape")
    return query(link)


def _visit(screen: Screen) -> None:
    screen.send(None).fiddle(screen.case.randint(0, 10))
    screen.visitor.forget()  # which ends any training


def _playground(case: Case) -> None:
    page, bare = case.choice([*WITH_HOME]), case.chance(0.5)
    _visit(Screen(case, page, _written(case, wild_link(case, page, bare=bare)), bare=bare))


def _any_place(case: Case) -> Place:
    lesson = shipped(name := case.choice(SHIPPED))
    return Place.numbered(name, lesson, case.randrange(len(lesson.slides)))


def _slide(case: Case) -> None:
    place = _any_place(case)
    link = wild_link(case, place.slide.page or "home", bare=False) | place.link()
    _visit(Screen(case, "lessons", _written(case, link), bare=True))


def _door(case: Case) -> None:
    names = case.some(["code", "class", "ticket", "lesson", "chapter", "slide", "page"], 3)
    link = {name: case.choice([*TEXTS, "BCDFG", "mine", "class"]) for name in names}
    page = case.choice(["join", "present", "lessons", *case.some(TEXTS, 1)])
    _visit(Screen(case, page, _written(case, link), bare=case.chance(0.8)))


def _in_class(case: Case) -> None:
    place = _any_place(case)
    with a_class(case, place) as (code, wall, presenter):
        phone, stranger = (Screen(case, p, f"code={code}", bare=True) for p in ("join", "present"))
        for screen in case.choices([wall, presenter, presenter, phone, phone, stranger], k=8):
            names = case.some(["at", "roam", "picture", "ticket", "slide"], 2)
            numbers = [str(place.number), str(case.randrange(99)), case.choice(TEXTS)]
            link = {name: case.choice(numbers) for name in names}
            link |= wild_settings(case, type(place.slide.options), 3)
            screen.link += f"&{_written(case, link)}"
            screen.send(None).fiddle(3)
        phone.visitor.forget()
