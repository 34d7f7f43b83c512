"""Read a spoilt lesson file of either format. If it is accepted, show each slide and the notes."""

import tomllib
from base64 import b64encode
from contextlib import suppress
from functools import cache

from classroom.editor import drafts
from classroom.lessons.format import SHIPPED, read_lesson, source
from classroom.lessons.notes import notes
from classroom.lessons.places import Place
from stage.options import query
from stage.things import name_for

from .answers import answer
from .cases import DATA, Case
from .oddities import BAIT, TEXTS, mutated, spoilt
from .questions import Table, any_step, lesson_file, lesson_of
from .screens import Screen, check_html

_MARKS = r"""\frac{a}{b} \sqrt[3]{x} x^ _ { } & \\ \left( \right) \begin{matrix} \end{matrix} \big
\begin{array}{c|l} \end{array} \begin{align*} \end{align*} \hline \not \over \limits ' \mathbb
\verb| &#0; &#xD800; &lt;fuzz&gt; \hspace{1em} \char \substack{"""
_COMMANDS = """text href color style class hspace operatorname mbox tag unicode mathbb begin genfrac
fbox textcolor colorbox rule"""
_LATEX = [*_MARKS.split(), *(f"\\{command}{{{BAIT}}}" for command in _COMMANDS.split())]
_MARKDOWN = [*"$*_`\\|-a\n\r ", "$$a", "\n\n", "- ", "1. ", "-|-\n"]
_PIECES = [*"\n\r\t\"'[]{}=,.#$*_`|-\\", "'''", "[[chapter]]\n", "\ufeff", "\\ud800", *TEXTS[:-8]]


def lessons(case: Case) -> None:
    file = _spoilt_file(case)
    with case.giving(file):
        lesson = read_lesson(file, forgiving=case.chance(0.7))
        check_html(case, notes(lesson))
    key = case.randbytes(16).hex()
    drafts.replace(name_for(key), lesson.source.decode())
    screen = Screen(case, "lessons", "", bare=True, key=key)
    for number, slide in enumerate(lesson.slides):
        place = Place.numbered("mine", lesson, number)
        if not (slide.reveals and screen.press("next")):
            screen.link = query(place.link())
            screen.send(None)
        if slide.way and not slide.reveals:
            answer(case, screen, place)
    screen.visitor.forget()
    drafts.delete(name_for(key))


def _spoilt_file(case: Case) -> bytes:
    format = case.choice([1, 2, 2])
    written = format == 1 or case.chance(0.4)
    steps = [dict(case.choice(_steps(format))) if written else any_step(case) for _ in range(2)]
    lesson = lesson_of(case, steps[: case.randint(1, 2)]) | {"format": format}
    if case.chance(0.15):
        steps[0] |= {"picture": "a", "caption": case.choice(TEXTS)}
        lesson["pictures"] = {"a": b64encode(b"\x89PNG\r\n\x1a\n" + case.randbytes(60)).decode()}
    if case.chance(0.4):
        latex = "".join(case.choices([*_LATEX, *"x1 "], k=case.randint(1, 5)))
        steps[0] |= case.choice([{"formula": latex}, {"say": f"${latex}$"}])
    if case.chance(0.15):
        key = case.choice(["say", "note", "formula"])
        words = mutated(case, steps[0].get(key, "").encode(), _PIECES + _LATEX)
        steps[0][key] = words.decode(errors="replace")
    if case.chance(0.02):  # whatever reads it must not take time by the square of its length
        steps[0]["say"] = "".join(case.choices(_MARKDOWN, k=case.randint(2, 4))) * 6000
    file = lesson_file(lesson)
    if case.chance(0.3):
        with suppress(TypeError, ValueError):  # TOML has no None
            file = lesson_file(spoilt(case, lesson))
    return mutated(case, file, _PIECES, 2) if case.chance(0.2) else file


@cache
def _steps(format: int) -> list[Table]:
    files = [
        source(name) if format == 2 else (DATA / "lessons" / f"{name}-format-1.toml").read_bytes()
        for name in SHIPPED
    ]
    chapters = (chapter for file in files for chapter in tomllib.loads(file.decode())["chapter"])
    return [step for chapter in chapters for step in chapter["step"]]
