"""Read a lesson file. docs/lessons.md describes the format."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from markupsafe import Markup

from engine.errors import InputError
from engine.lazy import cached_property
from engine.text import decode

from . import keys
from .attachments import Attachments
from .keys import Table
from .migration import from_format_1
from .steps import Slide, slides_of

FORMAT = 2
MAX_KILOBYTES, MAX_MEGABYTES = 200, 2  # without its pictures, and with them
SHIPPED = ("classify", "fit")
_MOST_DOTS = 1000  # tomllib takes seconds over a key with ten times as many parts
_DEEPEST = 12
_BASE64 = re.compile(rb"[A-Za-z0-9+/]{60,}=*\s*")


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
    remarks: list[str] = field(default_factory=list)  # on what was mended as it was read

    @cached_property
    def mistakes(self) -> list[str]:
        return [slide.mistake for slide in self.slides if slide.mistake]

    @cached_property
    def slides(self) -> list[Slide]:
        return [slide for chapter in self.chapters for slide in chapter.slides]

    @property
    def labs(self) -> list[str]:
        return [*dict.fromkeys(slide.lab for slide in self.slides if slide.lab)]

    def check(self) -> None:
        """Refuse it if any step has a mistake."""
        if self.mistakes:
            more = f" And {len(self.mistakes) - 3} more." if len(self.mistakes) > 3 else ""
            raise InputError(" ".join(self.mistakes[:3]) + more)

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


def read_lesson(data: bytes, *, forgiving: bool = False) -> Lesson:
    """If it is `forgiving`, a step with a mistake becomes a slide that names it."""
    if len(data) > MAX_MEGABYTES * 2**20 or len(_BASE64.sub(b"", data)) > MAX_KILOBYTES * 1024:
        raise InputError(
            f"A lesson file may be up to {MAX_KILOBYTES} kB, or {MAX_MEGABYTES} MB with pictures."
        )
    if not data.strip():
        raise InputError("The file is empty.")
    return parse_lesson(decode(data), forgiving=forgiving)


def read_toml(text: str) -> Table:
    if any(line.count(".") > _MOST_DOTS for line in text.split("\n")):
        raise InputError(f"A line of the file has over {_MOST_DOTS} dots. Break it up.")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The file is not valid TOML: {error}. {_advice(str(error))}") from None
    if not _is_modest(table, _DEEPEST):
        raise InputError("The file has brackets too deep, or a number too long, for a lesson.")
    return table


def _is_modest(value: object, depth: int) -> bool:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return depth > 0 and all(_is_modest(each, depth - 1) for each in inner)
    return not isinstance(value, int) or abs(value) < 2**63


def as_a_table(text: str, remarks: list[str] | None = None) -> Table:
    """Return the file in today's format. What had to be mended is added to `remarks`."""
    table = read_toml(text)
    first = table.get("format") == 1
    return from_format_1(table, [] if remarks is None else remarks) if first else table


def parse_lesson(text: str, *, forgiving: bool = False) -> Lesson:
    remarks: list[str] = []
    table = as_a_table(text, remarks)
    with keys.inside("The lesson"):
        if repr(table.get("format")) != str(FORMAT):
            raise InputError(f"it must begin with format = {FORMAT}, or an earlier format")
        keys.only(table, "format", "title", "about", "chapter", "pictures", "tables")
        title, about = keys.line(table, "title", needed=True), keys.line(table, "about")
        tables, attached = keys.sections(table, "chapter"), Attachments.of(table)
    chapters = [_chapter(number, each, attached) for number, each in enumerate(tables, 1)]
    if len({chapter.name for chapter in chapters}) < len(chapters):
        raise InputError("Two chapters have the same name, and each needs its own for its link.")
    lesson = Lesson(title, about, chapters, text.encode(), remarks)
    if not forgiving:
        lesson.check()
    return lesson


def _advice(complaint: str) -> str:
    if re.match("Unescaped|Invalid hex", complaint):
        return "Put text that has a backslash in single quotes."
    if complaint.startswith("Expected newline"):
        return "If that text has a quotation mark in it, put three on each side: '''Don't'''."
    return ""


def _chapter(number: int, table: Table, attached: Attachments) -> Chapter:
    with keys.inside(f"Chapter {number}"):
        keys.only(table, "name", "title", "step")
        title, name = (
            keys.line(table, "title", needed=True),
            keys.line(table, "name") or str(number),
        )
        if not re.fullmatch(r"[\w-]{1,40}", name):
            raise InputError(
                "name goes into links, so it may hold up to 40 letters, digits and dashes"
            )
        steps = keys.sections(table, "step")
    slides: list[Slide] = []
    for place, step in enumerate(steps, 1):
        try:
            with keys.inside(f"Chapter {number} (“{title[:60]}”), step {place}"):
                slides += slides_of(step, attached)
        except InputError as mistake:
            slides.append(Slide(Markup("<p>{}</p>").format(str(mistake)), mistake=str(mistake)))
    return Chapter(name, title, slides)
