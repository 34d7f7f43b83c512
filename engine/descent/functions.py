"""The functions and constants that a typed formula may use."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

CONSTANTS = {"pi": np.pi, "e": np.e}


@dataclass(frozen=True)
class Function:
    apply: Callable[[Any], Any]
    derivative: Callable[[Any], Any]
    latex: str  # with # for the argument
    needs: str = "a smaller number"  # what to say when it has no value


_LOG = Function(np.log, lambda u: 1 / u, r"\ln\left(#\right)", "a number above 0")

FUNCTIONS = {
    "sin": Function(np.sin, np.cos, r"\sin\left(#\right)"),
    "cos": Function(np.cos, lambda u: -np.sin(u), r"\cos\left(#\right)"),
    "tan": Function(np.tan, lambda u: 1 / np.cos(u) ** 2, r"\tan\left(#\right)"),
    "atan": Function(np.arctan, lambda u: 1 / (1 + u**2), r"\arctan\left(#\right)"),
    "sinh": Function(np.sinh, np.cosh, r"\sinh\left(#\right)"),
    "cosh": Function(np.cosh, np.sinh, r"\cosh\left(#\right)"),
    "tanh": Function(np.tanh, lambda u: 1 - np.tanh(u) ** 2, r"\tanh\left(#\right)"),
    "exp": Function(np.exp, np.exp, r"\exp\left(#\right)"),
    "log": _LOG,
    "ln": _LOG,
    "lg": Function(np.log10, lambda u: 1 / u / np.log(10), r"\log_{10}\left(#\right)", _LOG.needs),
    "sqrt": Function(
        np.sqrt, lambda u: 0.5 / np.sqrt(u), r"\sqrt{#}", "a number that is 0 or more"
    ),
    "abs": Function(np.abs, np.sign, r"\left|#\right|"),
}
