"""The functions and operators that a typed formula may use, each with its derivatives."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Function:
    apply: Callable[..., Any]
    derivatives: tuple[Callable[..., Any], ...]  # one for each argument
    latex: str = ""  # with # for the arguments
    needs: str = "a smaller number"  # what to say when it has no value


def _of_one(apply: Any, derivative: Any, latex: str, needs: str = Function.needs) -> Function:
    return Function(
        apply, (derivative,), latex if "#" in latex else latex + r"\left(#\right)", needs
    )


def _logarithm(base: float, latex: str) -> Function:
    scale = np.log(base)
    return _of_one(lambda u: np.log(u) / scale, lambda u: 1 / u / scale, latex, "a number above 0")


def _sigmoid(u: Any) -> Any:
    return np.exp(-np.logaddexp(0, -u))


def _named(name: str) -> str:
    return rf"\operatorname{{{name}}}"


_UNIT = "a number from −1 to 1"

FUNCTIONS = {
    "sin": _of_one(np.sin, np.cos, r"\sin"),
    "cos": _of_one(np.cos, lambda u: -np.sin(u), r"\cos"),
    "tan": _of_one(np.tan, lambda u: 1 / np.cos(u) ** 2, r"\tan"),
    "cot": _of_one(lambda u: 1 / np.tan(u), lambda u: -1 / np.sin(u) ** 2, r"\cot"),
    "sec": _of_one(lambda u: 1 / np.cos(u), lambda u: np.tan(u) / np.cos(u), r"\sec"),
    "csc": _of_one(lambda u: 1 / np.sin(u), lambda u: -1 / np.tan(u) / np.sin(u), r"\csc"),
    "asin": _of_one(np.arcsin, lambda u: 1 / np.sqrt(1 - u**2), r"\arcsin", _UNIT),
    "acos": _of_one(np.arccos, lambda u: -1 / np.sqrt(1 - u**2), r"\arccos", _UNIT),
    "atan": _of_one(np.arctan, lambda u: 1 / (1 + u**2), r"\arctan"),
    "sinh": _of_one(np.sinh, np.cosh, r"\sinh"),
    "cosh": _of_one(np.cosh, np.sinh, r"\cosh"),
    "tanh": _of_one(np.tanh, lambda u: 1 - np.tanh(u) ** 2, r"\tanh"),
    "asinh": _of_one(np.arcsinh, lambda u: 1 / np.hypot(1, u), _named("arsinh")),
    "acosh": _of_one(np.arccosh, lambda u: 1 / np.sqrt(u**2 - 1), _named("arcosh"), "1 or more"),
    "atanh": _of_one(np.arctanh, lambda u: 1 / (1 - u**2), _named("artanh"), _UNIT),
    "exp": _of_one(np.exp, np.exp, r"\exp"),
    "log": _logarithm(np.e, r"\ln"),
    "log2": _logarithm(2, r"\log_{2}"),
    "log10": _logarithm(10, r"\log_{10}"),
    "sqrt": _of_one(np.sqrt, lambda u: 0.5 / np.sqrt(u), r"\sqrt{#}", "a number that is 0 or more"),
    "cbrt": _of_one(np.cbrt, lambda u: 1 / (3 * np.cbrt(u) ** 2), r"\sqrt[3]{#}"),
    "abs": _of_one(np.abs, np.sign, r"\left|#\right|"),
    "sign": _of_one(np.sign, lambda u: 0 * u, _named("sign")),
    "relu": _of_one(lambda u: np.maximum(u, 0), lambda u: np.heaviside(u, 0), _named("relu")),
    "sigmoid": _of_one(_sigmoid, lambda u: _sigmoid(u) * _sigmoid(-u), _named("sigmoid")),
    "softplus": _of_one(lambda u: np.logaddexp(0, u), _sigmoid, _named("softplus")),
    # At a tie each argument gets half of the slope, as in PyTorch.
    "max": Function(
        np.maximum,
        (lambda a, b: np.heaviside(a - b, 0.5), lambda a, b: np.heaviside(b - a, 0.5)),
        r"\max\left(#\right)",
    ),
    "min": Function(
        np.minimum,
        (lambda a, b: np.heaviside(b - a, 0.5), lambda a, b: np.heaviside(a - b, 0.5)),
        r"\min\left(#\right)",
    ),
}
INVERSES = {name: f"a{name}" for name in FUNCTIONS if f"a{name}" in FUNCTIONS}
ALIASES = {
    "ln": "log", "lg": "log10", "sgn": "sign", "fabs": "abs", "expit": "sigmoid",
    "maximum": "max", "minimum": "min",
    **{f"arc{name}": inverse for name, inverse in INVERSES.items()},
    **{f"ar{name}": inverse for name, inverse in INVERSES.items() if name.endswith("h")},
}  # fmt: skip


def _power(base: Any, exponent: Any) -> Any:
    """A negative number has odd roots, so (−8)^(2/3) is 4, where NumPy would give NaN."""
    if isinstance(exponent, float) and exponent % 1 > 0:
        fraction = Fraction(exponent).limit_denominator(99)
        if fraction.denominator % 2 and abs(fraction - exponent) < 1e-12:
            size = abs(base) ** exponent
            return np.copysign(size, base) if fraction.numerator % 2 else size
    return base**exponent


OPERATORS = {
    "+": Function(lambda a, b: a + b, (lambda a, b: 1.0, lambda a, b: 1.0)),
    "-": Function(lambda a, b: a - b, (lambda a, b: 1.0, lambda a, b: -1.0)),
    "*": Function(lambda a, b: a * b, (lambda a, b: b, lambda a, b: a)),
    "/": Function(lambda a, b: a / b, (lambda a, b: 1 / b, lambda a, b: -a / b / b)),
    "^": Function(
        _power,
        (
            lambda a, b: b and b * _power(a, b - 1),  # x⁰ is level at 0 too
            lambda a, b: a**b * np.log(np.where(a == 0, 1, a)),
        ),
    ),
    "negative": Function(lambda u: -u, (lambda u: -1.0,)),
}
