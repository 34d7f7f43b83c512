"""Read a lesson file. docs/lessons.md describes the format."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from engine.errors import InputError
from engine.lazy import cached_property
from engine.text import decode
from playgrounds import WITH_HOME
from stage import Options, Playground
from stage.bare import among, control_names
from stage.mathml import checked

from ..answers.ways import Way
from ..notebooks import LABS
from .migration import from_format_1
from .prose import in_a_line, typeset

FORMAT = 2
MAX_KILOBYTES = 200
MAX_STEPS = 100  # in a chapter
MOST_PANELS = MOST_CONTROLS = 2  # on a slide
SHIPPED = ("classify", "fit")
# What is left of \beta, \frac, \theta, \rho, \nabla and the like, once TOML has read an escape.
_EATEN = re.compile(r"[\b\f]|\t(heta|imes|ext|frac|(op|au|anh|o)\b)|\r(ho|ight|Vert)|\n(abla|eq\b)")
_TEXTS = ("say", "ask", "reveal", "note")
_OF_A_PAGE = ("panels", "controls", "whole_page", "set", "shows")
_OF_A_REVEAL = ("then", "then_panels", "then_controls", "keep")


@dataclass(frozen=True)
class Slide:
    """A step with a question has two: the question, and then the answer."""

    words: Markup
    question: Markup = field(default_factory=Markup)
    formula: Markup = field(default_factory=Markup)
    note: Markup = field(default_factory=Markup)  # for the teacher, and never on a stage
    page: str = ""  # none, for words alone
    options: Options = field(default_factory=Options)
    panels: tuple[str, ...] = ()
    controls: tuple[str, ...] = ()
    whole_page: bool = False
    reveals: bool = False
    keep: tuple[str, ...] = ()  # the settings that an answer takes over from the visitor's try
    shows: tuple[str, ...] = ()  # phrases in its panels that bear its words out
    lab: str = ""  # one to download
    way: Way | None = None  # in which students answer its step

    @property
    def playground(self) -> Playground[Any]:
        return WITH_HOME[self.page] if self.page else Playground(Options)


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    slides: list[Slide]


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    about: str
    chapters: list[Chapter]
    source: bytes

    @cached_property
    def slides(self) -> list[Slide]:
        return [slide for chapter in self.chapters for slide in chapter.slides]

    def step_of(self, number: int) -> int:
        """Return the number of the first slide of that slide's step."""
        return number - self.slides[number].reveals

    @cached_property
    def order(self) -> list[tuple[int, int]]:
        """Each slide's chapter, and its place in that."""
        return [(c, n) for c, each in enumerate(self.chapters) for n in range(len(each.slides))]


@cache
def shipped(name: str) -> Lesson:
    return parse_lesson(source(name).decode())


def source(name: str) -> bytes:
    return Path(__file__).with_name(f"{name}.toml").read_bytes()


def read_lesson(data: bytes) -> Lesson:
    if len(data) > MAX_KILOBYTES * 1024:
        raise InputError(f"A lesson file may be up to {MAX_KILOBYTES} kB.")
    return parse_lesson(decode(data))


def parse_lesson(text: str) -> Lesson:
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"The file is not valid TOML: {error}. {_advice(str(error))}") from None
    table = from_format_1(table) if table.get("format") == 1 else table
    with _inside("The lesson"):
        if table.get("format") != FORMAT:
            raise InputError(f"it must begin with format = {FORMAT}, or an earlier format")
        _only(table, "format", "title", "about", "chapter")
        title, about = _line(table, "title", needed=True), _line(table, "about")
        tables = _tables(table, "chapter")
    chapters = [_chapter(number, chapter) for number, chapter in enumerate(tables, 1)]
    if len({chapter.name for chapter in chapters}) < len(chapters):
        raise InputError("Two chapters have the same name, and each needs its own for its link.")
    return Lesson(title, about, chapters, text.encode())


def _advice(complaint: str) -> str:
    if re.match("Unescaped|Invalid hex", complaint):
        return "Put text that has a backslash in single quotes."
    if complaint.startswith("Expected newline"):
        return "If that text has a quotation mark in it, put three on each side: '''Don't'''."
    return ""


def _chapter(number: int, table: dict[str, Any]) -> Chapter:
    with _inside(f"Chapter {number}"):
        _only(table, "name", "title", "step")
        title, name = _line(table, "title", needed=True), _line(table, "name") or str(number)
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
    _only(step, "page", *_TEXTS, "formula", "answer", "lab", *_OF_A_PAGE, *_OF_A_REVEAL)
    say, ask, reveal, note = (typeset(_text(step, key, needed=key == "say")) for key in _TEXTS)
    if "$" in (latex := _text(step, "formula")):
        raise InputError("formula is LaTeX already, so it takes no $ signs")
    if bool(ask) != bool(reveal) or (not reveal and any(map(step.get, ("answer", *_OF_A_REVEAL)))):
        raise InputError("ask and reveal go together, and answer, then and keep need both")
    if (lab := _line(step, "lab")) and lab not in LABS:
        raise InputError(f"lab must be one of {', '.join(LABS)}")
    first = _staged(Slide(say, ask, note=note, lab=lab), step)
    first = replace(first, way=_way(first, step)) if "answer" in step else first
    ending = {"formula": checked(latex) if latex else Markup(), "shows": _names(step, "shows")}
    if not reveal:
        return [replace(first, **ending)]  # type: ignore[arg-type]
    answer = replace(first, words=reveal, question=Markup(), reveals=True, **ending)  # type: ignore[arg-type]
    answer = _revealed(answer, step) if first.page else answer
    if answer.way:
        answer.way.check_the_step(first.panels, answer.options)
    return [first, answer]


def _way(slide: Slide, step: dict[str, Any]) -> Way:
    from ..answers.catalogue import way_of  # which loads five playgrounds

    table = dict(_typed(step, "answer", {}, 'a table, such as { kind = "line" }'))
    if slide.whole_page:
        raise InputError("a step with an answer needs panels, and not whole_page")
    hint = in_a_line(_text(table, "hint"))
    table.pop("hint", None)
    if "choices" in table:
        written = _names(table, "choices")
        table["choices"] = [
            in_a_line(_text({"a choice": c}, "a choice", needed=True)) for c in written
        ]
    return way_of(table, slide.page, slide.options, slide.controls, hint)


def _staged(slide: Slide, step: dict[str, Any]) -> Slide:
    page = _line(step, "page")
    if not page and not any(map(step.get, _OF_A_PAGE + _OF_A_REVEAL)):
        return slide
    if page not in WITH_HOME:
        raise InputError(f"page must be one of {', '.join(WITH_HOME)}")
    whole = _typed(step, "whole_page", False, "true or false")
    if whole == bool(step.get("panels")):
        raise InputError("a step with a page needs either panels or whole_page = true")
    options = WITH_HOME[page].options()
    options = options.but(projector=True, more="true") if whole else options
    named = _names(step, "controls") + _names(step, "then_controls")
    if page == "train" and not whole and "start" not in named:
        options = options.but(ready=True)  # or nobody could start what its panels are about
    settings = [setting.name for setting in options.own_settings()]
    keep = tuple(among(settings, "setting to keep", _names(step, "keep")))
    slide = replace(slide, page=page, options=options, whole_page=whole, keep=keep)
    return _changed(slide, step, "set", "panels", "controls")


def _revealed(slide: Slide, step: dict[str, Any]) -> Slide:
    slide = replace(slide, options=slide.options.haunted_by(slide.options, yours=False))
    return _changed(slide, step, "then", "then_panels", "then_controls")


def _changed(slide: Slide, step: dict[str, Any], *keys: str) -> Slide:
    """The keys are those of the step's settings, its panels and its controls."""

    def few(key: str, kind: str, known: Collection[str], most: int) -> tuple[str, ...]:
        if len(names := among(known, kind, _names(step, key))) > most:
            raise InputError(f"{key} may name {most} at most, so that the picture has the screen")
        return tuple(names)

    settings, panels, controls = keys
    written = _typed(step, settings, {}, "a table, such as { M = 9 }")
    known = [panel.name for panel in slide.playground.panels]
    chosen = few(controls, "control", control_names(slide.playground), MOST_CONTROLS)
    return replace(
        slide,
        options=slide.options.having(slide.options.checked(slide.page, written)),
        panels=few(panels, "panel", known, MOST_PANELS) or slide.panels,
        controls=chosen if controls in step else slide.controls,
    )


@contextmanager
def _inside(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as mistake:
        raise InputError(f"{place}: {str(mistake).removesuffix('.')}.") from None


def _only(table: dict[str, Any], *keys: str) -> None:
    if unknown := [key for key in table if key not in keys]:
        raise InputError(f"“{unknown[0]}” is not one of {', '.join(keys)}")


def _typed(table: dict[str, Any], key: str, empty: Any, kind: str) -> Any:
    value = table.get(key, empty)
    if type(value) is not type(empty):
        raise InputError(f"{key} must be {kind}")
    return value


def _names(table: dict[str, Any], key: str) -> tuple[str, ...]:
    return tuple(map(str, _typed(table, key, [], 'a list, such as ["a", "b"]')))


def _line(table: dict[str, Any], key: str, *, needed: bool = False) -> str:
    return " ".join(_written(table, key, needed).split())


def _text(table: dict[str, Any], key: str, *, needed: bool = False) -> str:
    text = _written(table, key, needed)
    if _EATEN.search(text):
        raise InputError(
            f"the double quotes around {key} have eaten a backslash. Put LaTeX in single quotes"
        )
    return text.strip()


def _written(table: dict[str, Any], key: str, needed: bool) -> str:
    text: str = _typed(table, key, "", "text in quotation marks")
    if needed and not text.strip():
        raise InputError(f"{key} is missing")
    return text


def _tables(table: dict[str, Any], key: str) -> list[dict[str, Any]]:
    kind = f"1 to {MAX_STEPS} sections headed [[{'chapter.' * (key == 'step')}{key}]]"
    tables: list[Any] = _typed(table, key, [], kind)
    if not 1 <= len(tables) <= MAX_STEPS or not all(isinstance(item, dict) for item in tables):
        raise InputError(f"it needs {kind}")
    return tables
