"""Steps that a teacher might write by mistake or out of mischief."""

from typing import Any

import tomlkit

from classroom.lessons.format import read_lesson
from classroom.lessons.places import Place
from playgrounds import WITH_HOME
from stage.bare import control_names

from .cases import Case
from .oddities import BAIT, NUMBERS, value_of

Table = dict[str, Any]
# The page, the panel, what must be set, the controls to choose from, and the table `answer`.
_QUESTIONS: list[tuple[str, str, Table, list[str], Table]] = [
    ("curve-fitting", "fit", {}, ["M"], {"kind": "vote", "choices": [BAIT, "$x$"], "right": "B"}),
    ("boundaries", "boundary", {}, ["model"], {"kind": "vote", "choices": ["a", "b", "c"]}),
    ("boundaries", "boundary", {"model": "hand"}, ["angle", "offset"], {"kind": "line"}),
    ("regression", "fit", {}, ["tilt", "lift"], {"kind": "line"}),
    ("curve-fitting", "fit", {}, ["reset"], {"kind": "sketch"}),
    ("curve-fitting", "fit", {"data": "sample"}, ["reset"], {"kind": "sample"}),
    ("curve-fitting", "fit", {}, ["M", "ln_lambda"], {"kind": "goal", "validation": 1}),
    ("draw", "pad", {}, ["clear"], {"kind": "digit"}),
    ("gradient-descent", "", {"runs": 1}, [], {"kind": "goal", "target": 20}),
]
_WORDS = [
    *[
        BAIT,
        f"`{BAIT}`",
        f"$\\text{{{BAIT}}}$",
        f"$\\color{{{BAIT}}} x$",
        f"${BAIT}$",
        "=1+1",
        "😀",
    ],
    *["**a** *b*", "- a\n- b", "a | b\n-|-\n1 | 2", r"$\frac{a}{b}$.", r"$$\sum_i x_i^2$$", "{0}"],
]


def any_step(case: Case) -> Table:
    """One that shows a page. Half of them are answered in some way."""
    if case.chance(0.5):
        return _answered(case)
    page = case.choice([*WITH_HOME])
    step = _asking(case, page) | {"controls": case.some(control_names(WITH_HOME[page]), 2)}
    return step | ({"panels": [], "whole_page": True} if case.chance(0.1) else {})


def any_question(case: Case) -> Place:
    file = lesson_file(lesson_of(case, [_answered(case)]))
    with case.giving(file):
        return Place("mine", read_lesson(file))


def lesson_of(case: Case, steps: list[Table]) -> Table:
    chapter = {"title": case.choice(_WORDS), "step": steps}
    tables = {"pairs": _table(case, 1), "classes": _table(case, 2)}
    return {"format": 2, "title": BAIT, "about": BAIT, "chapter": [chapter], "tables": tables}


def lesson_file(lesson: Table) -> bytes:
    return tomlkit.dumps(lesson).encode(errors="replace")


def _answered(case: Case) -> Table:
    page, panel, needed, controls, answer = case.choice(_QUESTIONS)
    step: Table = _asking(case, page) | {"answer": answer | {"hint": case.choice(_WORDS)}}
    step["set"] |= needed
    step["panels"] = [panel, *step["panels"][1:]] if panel else step["panels"]
    controls = controls or [setting.name for setting in WITH_HOME[page].options.own_settings()]
    return step | {"controls": case.sample(controls, case.randint(1, min(2, len(controls))))}


def _asking(case: Case, page: str) -> Table:
    settings = [s for s in WITH_HOME[page].options.own_settings() if s.name != "table"]
    panels = [panel.name for panel in WITH_HOME[page].panels]
    step: Table = {key: case.choice(_WORDS) for key in ("say", "ask", "reveal", "note")}
    step |= {"page": page, "panels": case.sample(panels, case.randint(1, 2))}
    for key, most in (("set", 6), ("then", 2)):
        step[key] = {s.name: value_of(case, s, odd=0.01) for s in case.some(settings, most)}
    step |= {"then_panels": case.some(panels, 2), "keep": [s.name for s in case.some(settings, 2)]}
    if page in ("boundaries", "regression", "curve-fitting") and case.chance(0.25):
        step["table"] = "classes" if page == "boundaries" else "pairs"
    return step


def _table(case: Case, inputs: int) -> str:
    def column() -> list[Any]:
        scale = case.choice([1, 1, 1, 1, *NUMBERS[:12]])
        return [scale * case.choice([1, case.uniform(-1, 1)]) for _ in range(count)]

    count = case.choice([2, 4, 5, 12, 40])
    last = case.choices(["a", "<fuzz>", "1"], k=count) if inputs == 2 else column()
    rows = zip(*(column() for _ in range(inputs)), last, strict=True)
    names = [f"<fuzz>{n}" for n in range(inputs + 1)]
    return "\n".join(",".join(map(str, row)) for row in [names, *rows])
