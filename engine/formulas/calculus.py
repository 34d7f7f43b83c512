"""The value of a tree and, by the chain rule along it, its exact gradient."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .functions import FUNCTIONS, OPERATORS
from .tree import Call, Node, Number, Variable

Place = Mapping[str, Any]  # a number for each variable, or an array of them
_KNOWN = FUNCTIONS | OPERATORS


def value(node: Node, place: Place) -> Any:
    match node:
        case Number(number):
            return np.float64(number)  # NumPy's floats overflow quietly, to ∞
        case Variable(name):
            return place[name]
        case Call(name, arguments):
            return _KNOWN[name].apply(*[value(argument, place) for argument in arguments])


def value_and_slopes(node: Node, place: Place) -> tuple[Any, dict[str, Any]]:
    """Return u, and ∂u/∂v for each variable v that occurs in it."""
    if not isinstance(node, Call):
        return value(node, place), {node.name: 1.0} if isinstance(node, Variable) else {}
    function = _KNOWN[node.name]
    inner, inner_slopes = zip(*[value_and_slopes(a, place) for a in node.arguments], strict=True)
    slopes: dict[str, Any] = {}
    for derivative, changes in zip(function.derivatives, inner_slopes, strict=True):
        for name, change in changes.items():
            if change != 0:  # no change has no effect, even at an undefined rate
                slopes[name] = slopes.get(name, 0.0) + derivative(*inner) * change
    return function.apply(*inner), slopes


def why_no_value(node: Node, place: Place) -> str | None:
    """Name the innermost part of the formula that has no value at this place, if any."""
    if not isinstance(node, Call) or np.isfinite(value(node, place)):
        return None
    for argument in node.arguments:
        if reason := why_no_value(argument, place):
            return reason
    given = [value(argument, place) for argument in node.arguments]
    if node.name in FUNCTIONS:
        return f"{node.name} needs {FUNCTIONS[node.name].needs}, but gets {given[0]:.3g}"
    if node.name == "^" and np.isnan(value(node, place)):
        return "a negative number has no such power"
    if 0 in given:
        return "it divides by zero"
    return "it reaches a number too large for a computer (over 10³⁰⁸)"
