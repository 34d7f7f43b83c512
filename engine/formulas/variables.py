"""Which two variables a formula has, and which of them lies along the first axis."""

import re

from ..errors import InputError
from .functions import ALIASES, FUNCTIONS
from .tokens import Token, tokenise, unknown_word

_CODE = re.compile(
    r"\s*(?:\w+\s*=\s*)?(?:lambda\s(.*?):|def\s+\w+\((.*?)\)\s*:\s*return|@\((.*?)\))"
)
_LEFT_SIDE = re.compile(r"\s*(?P<name>\w?|\w_\w+|\w{3,})\s*(?:\((?P<list>[\w\s,;()]*)\))?\s*:?")
_FUNCTION_LETTERS = set("fghijlo")  # and others that seldom name a coordinate
_USUAL_PAIRS = [("x", "y"), ("w", "b"), ("a", "b"), ("u", "v")]


def without_left_side(text: str) -> tuple[list[Token], list[str]]:
    """Return the tokens after "f(x, y) =" or "lambda x, y:", and the variables listed there."""
    if code := _CODE.match(text):
        return tokenise(text[code.end() :]), _listed(code[1] or code[2] or code[3] or "")
    *sides, body = text.split("=")
    tokens = tokenise(body)
    declared: list[str] = []
    taken = {*FUNCTIONS, *ALIASES, *(token.text for token in tokens if token.kind == "variable")}
    for side in sides:
        left = _LEFT_SIDE.fullmatch(side)
        if not left or left["name"] in taken:
            raise InputError("That is an equation. Type only the quantity to make small.")
        declared = _listed(left["list"] or "") or declared
    return tokens, declared


def two_variables(tokens: list[Token], declared: list[str]) -> tuple[str, str]:
    """Return the variables in the order declared, or else the usual one: x, y; w₁, w₂; w, b."""
    variables = [token for token in tokens if token.kind == "variable"]
    used = sorted({token.text for token in variables}, key=lambda name: (name[0] in "bct", name))
    if len(declared) == 2 and set(used) <= set(declared):
        return declared[0], declared[1]
    _check_indices(variables, used)
    if len(declared) == 2 or not (_usual(used) or used == declared):
        for token in variables:
            if _is_a_name(token.word):
                raise unknown_word(token.word)
        raise InputError(_wrong_variables(used, declared))
    if len(used) == 2:
        return used[0], used[1]
    name = used[0] if used else "x"
    pairs = [*_USUAL_PAIRS, (f"{name[0]}1", f"{name[0]}2"), (f"{name[0]}0", f"{name[0]}1")]
    return next((pair for pair in pairs if name in pair), (name, "y"))


def _listed(text: str) -> list[str]:
    tokens = tokenise(text.replace(";", ","))
    if any(token.word == "e" for token in tokens):
        raise InputError("e is 2.718… here, so give that variable another letter.")
    return list(dict.fromkeys(token.text for token in tokens if token.kind == "variable"))


def _check_indices(variables: list[Token], used: list[str]) -> None:
    """x2 is a variable beside x1. Elsewhere it is more likely x² that has lost its height."""
    for token in variables:
        stem, index = token.text[0], int(token.text[1:] or 0)
        stray = stem in used or (index > 1 and f"{stem}{index - 1}" not in used)
        if token.loose_index and stray:
            raise InputError(
                f"An operator is missing before {index}: write {stem}^{index} for a power, "
                f"{stem}*{index} for a product, or {stem}_{index} for a variable."
            )


def _usual(names: list[str]) -> bool:
    """Beside x or y, a letter such as a or k is a constant that was given no value."""
    stems = {name[0] for name in names}
    fitting = stems <= set("xyzt") if stems & set("xy") else not stems & _FUNCTION_LETTERS
    return len(names) <= 2 and fitting


def _is_a_name(word: str) -> bool:
    """Whether an unknown letter lies inside the word. In ax or bsin, it is only a coefficient."""
    return any(piece.kind == "variable" and piece.text not in "xy" for piece in tokenise(word)[1:])


def _wrong_variables(used: list[str], declared: list[str]) -> str:
    if len(declared) == 2:
        extra = next(name for name in used if name not in declared)
        return f"“{extra}” is not {declared[0]} or {declared[1]}. Put a number in its place."
    if len(used) > 2:
        return (
            f"A surface has two variables, and I see {', '.join(used[:-1])} and {used[-1]}. "
            "Put numbers in place of all but two."
        )
    odd = next(name for name in used if name[0] not in "xy")
    return (
        f"I do not know “{odd}”. Put a number in its place or, if it is a variable, begin with "
        f"f({', '.join(used)}) =."
    )
