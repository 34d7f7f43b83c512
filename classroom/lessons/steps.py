"""Read one step of a lesson file, as its slides."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any

from markupsafe import Markup

from engine import Formula
from engine.errors import InputError
from engine.tables.small import Examples
from playgrounds import WITH_HOME
from playgrounds.settings import LESSON_TABLE, TableUse
from stage import Options, Panel, Playground
from stage.bare import among, control_names
from stage.mathml import checked

from ..answers.ways import Way
from ..notebooks import LABS
from . import keys
from .attachments import Attachments
from .keys import Table
from .prose import in_a_line, typeset

MOST_PANELS = MOST_CONTROLS = 2  # on a slide
_TEXTS = ("say", "ask", "reveal", "note")
_OF_A_PAGE = ("panels", "controls", "whole_page", "set", "shows", "table")
OF_A_REVEAL = ("then", "then_panels", "then_controls", "keep")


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
    picture: Panel | None = None  # the teacher's own
    table: Examples | None = None  # that its options stand for
    mistake: str = ""  # in its step, which it names in place of showing it
    lab: str = ""  # one to download
    way: Way | None = None  # in which students answer its step

    @property
    def is_pictured(self) -> bool:
        return bool(self.page or self.picture)

    @property
    def playground(self) -> Playground[Any]:
        return WITH_HOME[self.page] if self.page else Playground(Options)


def slides_of(step: Table, attached: Attachments) -> list[Slide]:
    keys.only(
        step,
        "page",
        *_TEXTS,
        "formula",
        "answer",
        "lab",
        "picture",
        "caption",
        *_OF_A_PAGE,
        *OF_A_REVEAL,
    )
    say, ask, reveal, note = (typeset(keys.text(step, key, needed=key == "say")) for key in _TEXTS)
    if "$" in (latex := keys.text(step, "formula")):
        raise InputError("formula is LaTeX already, so it takes no $ signs")
    if bool(ask) != bool(reveal) or (not reveal and any(map(step.get, ("answer", *OF_A_REVEAL)))):
        raise InputError("ask and reveal go together, and answer, then and keep need both")
    if (lab := keys.line(step, "lab")) and lab not in LABS:
        raise InputError(f"lab must be one of {', '.join(LABS)}")
    name, caption = keys.line(step, "picture"), keys.line(step, "caption")
    picture = attached.picture(name, caption) if name else None
    first = _staged(Slide(say, ask, note=note, lab=lab, picture=picture), step)
    if name := keys.line(step, "table"):
        first = _with_its_table(first, name, attached)
    most = max(len(first.panels), len(keys.names(step, "then_panels")))
    if picture and (first.whole_page or most >= MOST_PANELS):
        raise InputError("a step with a picture has room for one panel, so take out the others")
    first = replace(first, way=_way(first, step)) if "answer" in step else first
    ending = {"formula": checked(latex) if latex else Markup(), "shows": keys.names(step, "shows")}
    if not reveal:
        return [replace(first, **ending)]  # type: ignore[arg-type]
    answer = replace(first, words=reveal, question=Markup(), reveals=True, **ending)  # type: ignore[arg-type]
    answer = _revealed(answer, step) if first.page else answer
    if answer.way:
        answer.way.check_the_step(first.panels, answer.options)
    return [first, answer]


def _way(slide: Slide, step: Table) -> Way:
    from ..answers.catalogue import way_of  # which loads five playgrounds

    table = dict(keys.typed(step, "answer", {}, 'a table, such as { kind = "line" }'))
    if slide.whole_page:
        raise InputError("a step with an answer needs panels, and not whole_page")
    hint = in_a_line(keys.text(table, "hint"))
    table.pop("hint", None)
    if "choices" in table:
        written = keys.names(table, "choices")
        table["choices"] = [
            in_a_line(keys.text({"a choice": c}, "a choice", needed=True)) for c in written
        ]
    return way_of(table, slide.page, slide.options, slide.controls, hint)


def _staged(slide: Slide, step: Table) -> Slide:
    page = keys.line(step, "page")
    if not page and not any(map(step.get, _OF_A_PAGE + OF_A_REVEAL)):
        return slide
    if page not in WITH_HOME:
        raise InputError(f"page must be one of {', '.join(WITH_HOME)}")
    whole = keys.typed(step, "whole_page", False, "true or false")
    if whole == bool(step.get("panels")):
        raise InputError("a step with a page needs either panels or whole_page = true")
    options = WITH_HOME[page].options()
    options = options.but(projector=True, more="true") if whole else options
    named = keys.names(step, "controls") + keys.names(step, "then_controls")
    if page == "train" and not whole and "start" not in named:
        options = options.but(ready=True)  # or nobody could start what its panels are about
    settings = [setting.name for setting in options.own_settings()]
    keep = tuple(among(settings, "setting to keep", keys.names(step, "keep")))
    slide = replace(slide, page=page, options=options, whole_page=whole, keep=keep)
    return _changed(slide, step, "set", "panels", "controls")


def _revealed(slide: Slide, step: Table) -> Slide:
    slide = replace(slide, options=slide.options.haunted_by(slide.options, yours=False))
    return _changed(slide, step, "then", "then_panels", "then_controls")


def _changed(slide: Slide, step: Table, *three: str) -> Slide:
    """The three keys are those of the step's settings, its panels and its controls."""

    def few(key: str, kind: str, known: Collection[str], most: int) -> tuple[str, ...]:
        if len(names := among(known, kind, keys.names(step, key))) > most:
            raise InputError(f"{key} may name {most} at most, so that the picture has the screen")
        return tuple(names)

    settings, panels, controls = three
    written = keys.typed(step, settings, {}, "a table, such as { M = 9 }")
    known = [panel.name for panel in slide.playground.panels]
    chosen = few(controls, "control", control_names(slide.playground), MOST_CONTROLS)
    if LESSON_TABLE.name in written:
        raise InputError(f"table is a key of the step itself, and not of {settings}")
    options = slide.options.having(slide.options.checked(slide.page, written))
    if options.values.get("surface") == Formula.name:
        with keys.inside("the formula f"):
            Formula(options[options.settings()["f"]])
    return replace(
        slide,
        options=options,
        panels=few(panels, "panel", known, MOST_PANELS) or slide.panels,
        controls=chosen if controls in step else slide.controls,
    )


def use_of_a_table(page: str) -> TableUse:
    if LESSON_TABLE.name not in WITH_HOME[page].options.settings():
        raise InputError("a table needs the page boundaries, regression or curve-fitting")
    use: TableUse = import_module(WITH_HOME[page].options.__module__).TABLE
    return use


def _with_its_table(slide: Slide, name: str, attached: Attachments) -> Slide:
    key, table = attached.table(name, use_of_a_table(slide.page))
    return replace(slide, options=slide.options.but(data="own", table=key), table=table)
