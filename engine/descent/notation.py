"""Read a formula as a student writes it. Python's parser builds the tree, and nothing is run."""

import ast
import re
from difflib import get_close_matches
from math import isfinite

from ..errors import InputError
from .functions import CONSTANTS, FUNCTIONS

MAX_LENGTH = 200
MAX_DEPTH = 40

_SYMBOLS = str.maketrans(
    {"^": "**", "−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "π": " pi ",
     "√": " sqrt ", "[": "(", "]": ")", "{": "(", "}": ")"}
)  # fmt: skip
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_LOWER = str.maketrans(_RAISED, "0123456789-")
_NAMES = sorted([*FUNCTIONS, *CONSTANTS, "x", "y"], key=len, reverse=True)
_NAME = re.compile("|".join(_NAMES))
_TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|[a-z]+|\*\*|\S")
_OPERATORS = {"+", "-", "*", "/", "**"}


def parse(text: str) -> ast.expr:
    """Return a tree of numbers, x, y, constants, + − × ÷, powers and known functions alone."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"The formula is longer than {MAX_LENGTH} characters.")
    text = re.sub(r"^\s*(f\s*(\(\s*x\s*(,\s*y\s*)?\))?|z)\s*=", "", text.lower())
    text = re.sub(f"[{_RAISED}]+", lambda raised: f"^({raised[0].translate(_LOWER)})", text)
    text = re.sub(r"√\s*([xy]|[0-9.]+)", r"√(\1)", text).replace("log10", " lg ")
    text = re.sub(r"\|([^|]+)\|", r" abs(\1)", text).translate(_SYMBOLS)
    tokens = [piece for token in _TOKEN.findall(text) for piece in _checked(token)]
    if not tokens:
        raise InputError("Type a formula in x and y, such as x^2 + 3y^2.")
    if tokens.count("(") != tokens.count(")"):
        raise InputError("The brackets do not match: each ( needs a ).")
    try:
        tree = ast.parse(" ".join(_with_products(tokens)), mode="eval").body
    except SyntaxError:
        raise InputError("Something is missing beside an operator or a bracket.") from None
    _check(tree, MAX_DEPTH)
    return tree


def _checked(token: str) -> list[str]:
    """Return the token as Python writes it. A run of letters such as xy holds several."""
    if token in _OPERATORS or token in "()":
        return [token]
    if re.match(r"\.?[0-9]", token):
        if not isfinite(float(token)):
            raise InputError(f"The number {token} is too large.")
        return [repr(float(token))]
    if not re.fullmatch("[a-z]+", token):
        hint = " Write decimals with a point." if token == "," else ""
        raise InputError(f"I cannot read “{token}” in a formula.{hint}")
    names = _NAME.findall(token)
    if "".join(names) != token:
        near = get_close_matches(token, FUNCTIONS, 1)
        hint = (
            f"Did you mean {near[0]}?" if near else f"Use x, y, pi, e and {', '.join(FUNCTIONS)}."
        )
        raise InputError(f"I do not know “{token}”. {hint}")
    return names


def _with_products(tokens: list[str]) -> list[str]:
    """Write out the multiplications that mathematics leaves silent: 3y, xy, (x + 1)(x − 1)."""
    written = []
    for token, following in zip(tokens, [*tokens[1:], ")"], strict=True):
        written.append(token)
        if token in FUNCTIONS:
            if following != "(":
                raise InputError(f"{token} needs brackets straight after it, as in {token}(x).")
        elif token not in {*_OPERATORS, "("} and following not in {*_OPERATORS, ")"}:
            if following[0].isdigit() and token != ")":
                raise InputError(f"An operator is missing before {float(following):g}: * or ^?")
            written.append("*")
    return written


def _check(node: ast.expr, depth_left: int) -> None:
    if depth_left == 0:
        raise InputError(f"The formula is nested more than {MAX_DEPTH} deep.")
    match node:
        case ast.Constant() | ast.Name():
            pass
        case ast.UnaryOp(operand=inner) | ast.Call(args=[inner], keywords=[]):
            _check(inner, depth_left - 1)
        case ast.BinOp(left, _, right):
            _check(left, depth_left - 1)
            _check(right, depth_left - 1)
        case _:
            raise InputError("Something is missing inside a pair of brackets.")


def latex(node: ast.expr, binding: int = 0) -> str:
    """Typeset a tree. It gets brackets if it binds less tightly than `binding` asks."""
    match node:
        case ast.Constant(float(number)):
            digits, _, exponent = f"{number:.12g}".partition("e")
            text = digits + (rf"\times10^{{{int(exponent)}}}" if exponent else "")
            own = 1 if exponent else 4
        case ast.Name(name):
            text, own = r"\pi" if name == "pi" else name, 4
        case ast.Call(ast.Name(name), [inner]):
            text, own = FUNCTIONS[name].latex.replace("#", latex(inner)), 3
        case ast.UnaryOp(sign, inner):
            text, own = ("-" if isinstance(sign, ast.USub) else "+") + latex(inner, 2), 1
        case ast.BinOp(left, ast.Pow(), right):
            text, own = f"{latex(left, 4)}^{{{latex(right)}}}", 3
        case ast.BinOp(left, ast.Div(), right):
            text, own = rf"\frac{{{latex(left)}}}{{{latex(right)}}}", 3
        case ast.BinOp(left, ast.Mult(), right):
            first, second = latex(left, 1 if isinstance(left, ast.UnaryOp) else 2), latex(right, 2)
            gap = r"\cdot " if second[0].isdigit() or second.startswith(r"\frac") else r"\,"
            text, own = first + gap + second, 1 if first[0] in "+-" else 2
        case ast.BinOp(left, sign, right):
            text, own = (
                f"{latex(left)} {'+' if isinstance(sign, ast.Add) else '-'} {latex(right, 2)}",
                1,
            )
    return text if own >= binding else rf"\left({text}\right)"
