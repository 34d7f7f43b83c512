"""From plain text to numbers, variables, functions and symbols."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from math import isfinite
from typing import Literal

from ..errors import InputError
from .functions import ALIASES, FUNCTIONS

_GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "theta": "θ", "lambda": "λ", "mu": "μ",
    "rho": "ρ", "sigma": "σ", "phi": "φ", "psi": "ψ", "omega": "ω",
}  # fmt: skip
_WORDS = [name for name in [*FUNCTIONS, *ALIASES, "pow", "power", "frac"] if name.isalpha()]
_TOKEN = re.compile(
    rf"""(?P<function>log(?:2|10)(?=[\s(|^]) | log_(?:2|10|\(2\)|\(10\)) | σ(?=\() | √
                     | {"|".join(sorted(_WORDS, key=len, reverse=True))})
       | (?P<constant>pi | π | e)
       | (?P<variable>(?P<stem>{"|".join(_GREEK)} | [a-zα-ξρσ-ω])
                      (?P<index>_?\([0-9]\) | _?[0-9](?![0-9.]))?)
       | (?P<number>(?:[0-9]+\.?[0-9]* | \.[0-9]+)(?:e[-+]?[0-9]+)? | [¼-¾⅐-⅞])
       | (?P<symbol>\S)""",
    re.VERBOSE,
)
_SYMBOL_HINTS = {
    ".": "Write a product with *.",
    ":": "Write a division with /.",
    "°": "Angles are in radians.",
    "‖": "Write the length out, as in sqrt(x^2 + y^2).",
    "∑": "Write the sum out.",
    "_": "A subscript is one digit, as in w_1.",
    **dict.fromkeys("<>≤≥?", "For a formula in two pieces, use max or min."),
}


@dataclass(frozen=True)
class Token:
    kind: Literal["function", "constant", "variable", "number", "symbol", "end"]
    text: str
    glued: bool = False  # no space lies before it
    word: str = ""  # the run of letters that it is part of
    loose_index: bool = False  # as in x2 or x(2), which may have been a power or a product

    @property
    def number(self) -> float:
        return unicodedata.numeric(self.text) if len(self.text) == 1 else float(self.text)


def tokenise(text: str) -> list[Token]:
    words = {i: word[0] for word in re.finditer("[a-z]+", text) for i in range(*word.span())}
    return [
        _token(match, not text[match.start() - 1].isspace(), words.get(match.start(), ""))
        for match in _TOKEN.finditer(text)
    ]


def unknown_word(word: str) -> InputError:
    near = get_close_matches(word, [*FUNCTIONS, *ALIASES], 1, cutoff=0.65)
    guess = f" Did you mean {near[0]}?" if near else ""
    return InputError(f"I do not know “{word}”.{guess} The functions are {', '.join(FUNCTIONS)}.")


def _token(match: re.Match[str], glued: bool, word: str) -> Token:
    text = match[0]
    if match["function"]:
        name = re.sub("[_()]", "", text).replace("σ", "sigmoid").replace("power", "pow")
        return Token("function", ALIASES.get(name, name), glued, word)
    if match["constant"]:
        return Token("constant", text.replace("pi", "π"), glued, word)
    if match["variable"]:
        index = match["index"] or ""
        name = _GREEK.get(match["stem"], match["stem"]) + index.strip("_()")
        return Token("variable", name, glued, word, bool(index) and "_" not in index)
    if match["number"]:
        if not isfinite((token := Token("number", text, glued)).number):
            raise InputError(f"The number {text} is too large.")
        return token
    if text not in "+-*/^()|,":
        hint = _SYMBOL_HINTS.get(text, "Use numbers, two variables, + − * / ^ and brackets.")
        raise InputError(f"I cannot read “{text}” in a formula. {hint}")
    return Token("symbol", text, glued)
