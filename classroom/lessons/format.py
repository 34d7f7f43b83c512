"""Read a lesson file. docs/lessons.md describes the format."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.text import decode
from playgrounds import PLAYGROUNDS
from stage import Options
from stage.settings import Setting

FORMAT = 1
MAX_KILOBYTES = 200
MAX_STEPS = 100  # in a chapter
SHIPPED = ("classify", "fit")
_TEXTS = ("say", "ask", "reveal", "note", "formula")


@dataclass(frozen=True)
class Slide:
    """A step has two: the question, then the answer."""

    page: str
    settings: Mapping[Setting[Any], Any]
    text: str
    question: str = ""
    formula: str = ""
    note: str = ""
    shows: tuple[str, ...] = ()  # phrases on the page that bear the text out


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    slides: list[Slide]


@dataclass(frozen=True)
class Lesson:
    title: str
    about: str
    chapters: list[Chapter]


def options_of(page: str) -> type[Options]:
    return Options if page == "home" else PLAYGROUNDS[page].options


@cache
def shipped(name: str) -> Lesson:
    return read_lesson(source(name))


def source(name: str) -> bytes:
    return Path(__file__).with_name(f"{name}.toml").read_bytes()


def read_lesson(data: bytes) -> Lesson:
    if len(data) > MAX_KILOBYTES * 1024:
        raise InputError(f"A lesson file may be up to {MAX_KILOBYTES} kB.")
    try:
        table = tomllib.loads(decode(data))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"The file is not valid TOML: {error}.") from None
    with _inside("The lesson"):
        if table.get("format") != FORMAT:
            raise InputError(
                f"it must begin with format = {FORMAT}, the one that this version reads"
            )
        _only(table, "format", "title", "about", "chapter")
        title, about, tables = (
            _text(table, "title", needed=True),
            _text(table, "about"),
            _tables(table, "chapter"),
        )
    chapters = [_chapter(number, chapter) for number, chapter in enumerate(tables, 1)]
    if len({chapter.name for chapter in chapters}) < len(chapters):
        raise InputError("Two chapters have the same name, and each needs its own for its link.")
    return Lesson(title, about, chapters)


def _chapter(number: int, table: dict[str, Any]) -> Chapter:
    with _inside(f"Chapter {number}"):
        _only(table, "name", "title", "step")
        title, name = _text(table, "title", needed=True), _text(table, "name") or str(number)
        if not re.fullmatch(r"[\w-]{1,40}", name):
            raise InputError(
                "name goes into links, so it may hold up to 40 letters, digits and dashes"
            )
        steps = _tables(table, "step")
    slides: list[Slide] = []
    for place, step in enumerate(steps, 1):
        with _inside(f"Chapter {number} (“{title[:60]}”), step {place}"):
            slides += _slides(step)
    return Chapter(name, title, slides)


def _slides(step: dict[str, Any]) -> list[Slide]:
    _only(step, "page", "set", "then", "shows", *_TEXTS)
    page = _text(step, "page", needed=True)
    if page not in ("home", *PLAYGROUNDS):
        raise InputError(f"page must be one of home, {', '.join(PLAYGROUNDS)}")
    say, ask, reveal, note, formula = (_text(step, key, needed=key == "say") for key in _TEXTS)
    if "$" in formula:
        raise InputError("formula is LaTeX already, so it takes no $ signs")
    before, change = (
        options_of(page).checked(page, _typed(step, key, {}, "a table, such as { M = 9 }"))
        for key in ("set", "then")
    )
    shows = tuple(map(str, _typed(step, "shows", [], "a list of phrases")))
    if bool(ask) != bool(reveal) or (change and not reveal):
        raise InputError("ask and reveal go together, and then needs both")
    if not reveal:
        return [Slide(page, before, say, "", formula, note, shows)]
    return [
        Slide(page, before, say, ask, "", note),
        Slide(page, before | change, reveal, "", formula, note, shows),
    ]


@contextmanager
def _inside(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as mistake:
        raise InputError(f"{place}: {mistake}.") from None


def _only(table: dict[str, Any], *keys: str) -> None:
    if unknown := [key for key in table if key not in keys]:
        raise InputError(f"“{unknown[0]}” is not one of {', '.join(keys)}")


def _typed(table: dict[str, Any], key: str, empty: Any, kind: str) -> Any:
    value = table.get(key, empty)
    if type(value) is not type(empty):
        raise InputError(f"{key} must be {kind}")
    return value


def _text(table: dict[str, Any], key: str, *, needed: bool = False) -> str:
    text = " ".join(_typed(table, key, "", "text in quotation marks").split())
    if needed and not text:
        raise InputError(f"{key} is missing")
    return text


def _tables(table: dict[str, Any], key: str) -> list[dict[str, Any]]:
    kind = f"1 to {MAX_STEPS} sections headed [[{'chapter.' * (key == 'step')}{key}]]"
    tables: list[Any] = _typed(table, key, [], kind)
    if not 1 <= len(tables) <= MAX_STEPS or not all(isinstance(item, dict) for item in tables):
        raise InputError(f"it needs {kind}")
    return tables
