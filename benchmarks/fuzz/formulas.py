"""Read a formula, grown from its grammar or spoilt. If it is accepted, use it as the page does."""

import ast
from functools import cache

from engine import Formula
from engine.descent.runs import Run
from engine.formulas.functions import FUNCTIONS
from engine.optimizers import OPTIMIZERS
from playgrounds.gradient_descent.sentences import diagnosis
from stage.mathml import mathml
from stage.options import query

from .cases import DATA, Case
from .channel import wild_link
from .oddities import BAIT, mutated
from .screens import Screen

_LEAVES = [*"xyxyxyxy0123eπ½", "0.5", "1e308", "1e-320", "1e155", "(1/3)", "(-1)", "1000"]
_SHAPES = ["{}+{}", "{}-{}", "({})({})", "{}/({})", "({})^({})", "max({}, {})", "min({}, {})"]
_SHAPES += ["-({})", "|{}|", "({})^2", "√({})"]
_PIECES = [
    *"()[]{}|+-*/^=,.:_ \n\\xyweθλςπ0129²₁⁻½↉√∞‖𝑥ǆ٣",
    *["**", "1e308", "9" * 30, "np.", "lambda ", "f(x,y)=", r"\frac", r"\left|", "pow(", BAIT],
    *FUNCTIONS,
]


def formulas(case: Case) -> None:
    text = _grown(case, case.randint(1, 4)) if case.chance(0.4) else case.choice(_written())
    if text in _written() or case.chance(0.2):
        text = mutated(case, text.encode(), _PIECES, 2).decode(errors="surrogateescape")
    with case.giving(text):
        surface = Formula(text)
        mathml(surface.equation)
        optimizer = case.choice([*OPTIMIZERS.values()])()
        run = Run(surface, surface.start, optimizer, case.choice([1e-3, 0.3, 3]), 30)
        diagnosis(run)
        for function in surface.as_python(run.path):
            ast.parse(function)
    if case.chance(0.1):
        link = wild_link(case, "gradient-descent", bare=False) | {"surface": "formula", "f": text}
        Screen(case, "gradient-descent", query(link)).send(None).fiddle(1)


def _grown(case: Case, depth: int) -> str:
    if not depth or case.chance(0.15):
        return case.choice(_LEAVES)
    shape = case.choice(_SHAPES) if case.chance(0.7) else case.choice([*FUNCTIONS]) + "({})"
    return shape.format(_grown(case, depth - 1), _grown(case, depth - 1))


@cache
def _written() -> list[str]:
    lines = (DATA / "formulas.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t")[0] for line in lines]
