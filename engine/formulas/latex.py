"""Typeset a tree, so that people can see how their formula was read."""

import unicodedata

from .functions import FUNCTIONS
from .tree import Call, Node, Number, Variable

_SUM, _PRODUCT, _POWER, _ATOM = range(1, 5)  # how tightly each binds


def symbol(name: str) -> str:
    """Typeset a variable or a constant: θ1 becomes \\theta_{1}."""
    letter = name[0]
    if not letter.isascii():
        letter = "\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    return letter + (f"_{{{name[1:]}}}" if name[1:] else "")


def latex(node: Node, binding: int = 0) -> str:
    """A part gets brackets if it binds less tightly than `binding` asks."""
    match node:
        case Variable(name) | Number(symbol=name) if name:
            text, own = symbol(name), _ATOM
        case Number(number):
            digits, _, exponent = f"{number:.12g}".partition("e")
            text = digits + (rf"\times10^{{{int(exponent)}}}" if exponent else "")
            own = _SUM if exponent else _ATOM
        case Call("negative", [inner]):
            text, own = "-" + latex(inner, _PRODUCT), _SUM
        case Call("^", [base, power]):
            text, own = f"{latex(base, _ATOM)}^{{{latex(power)}}}", _POWER
        case Call("/", [above, below]):
            text, own = rf"\frac{{{latex(above)}}}{{{latex(below)}}}", _POWER
        case Call("*", [left, right]):
            negative = isinstance(left, Call) and left.name in ("negative", "*")
            first, second = latex(left, _SUM if negative else _PRODUCT), latex(right, _PRODUCT)
            gap = r"\cdot " if second[0].isdigit() or second.startswith(r"\frac") else r"\,"
            text, own = first + gap + second, _SUM if first[0] == "-" else _PRODUCT
        case Call("+" | "-" as sign, [left, right]):
            text, own = f"{latex(left)} {sign} {latex(right, _PRODUCT)}", _SUM
        case Call(name, arguments):
            text, own = FUNCTIONS[name].latex.replace("#", ", ".join(map(latex, arguments))), _POWER
    return text if own >= binding else rf"\left({text}\right)"
