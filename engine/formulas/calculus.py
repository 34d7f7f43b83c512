"""The value of a tree and, by the chain rule along it, its exact gradient."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .functions import FUNCTIONS, OPERATORS
from .tree import Call, Node, Number, Variable

Place = Mapping[str, Any]  # a number for each variable, or an array of them
Dual = tuple[Any, Any, Any]  # a value u, ∂u/∂x and ∂u/∂y
_KNOWN = FUNCTIONS | OPERATORS


def value(node: Node, place: Place) -> Any:
    match node:
        case Number(number):
            return np.float64(number)  # NumPy's floats overflow quietly, to ∞
        case Variable(name):
            return place[name]
        case Call(name, arguments):
            return _KNOWN[name].apply(*[value(argument, place) for argument in arguments])


def with_slopes(node: Node, variables: tuple[str, str]) -> Callable[[Any, Any], Dual]:
    """Return a function of the two variables. It is built once, as a run calls it at every step."""
    if isinstance(node, Variable):
        first = node.name == variables[0]
        return (lambda x, y: (x, 1.0, 0.0)) if first else (lambda x, y: (y, 0.0, 1.0))
    if isinstance(node, Number):
        constant = value(node, {}), 0.0, 0.0
        return lambda x, y: constant
    function = _KNOWN[node.name]
    parts = [with_slopes(argument, variables) for argument in node.arguments]

    def of_one(x: Any, y: Any) -> Dual:
        a, a_x, a_y = parts[0](x, y)
        u_a = function.derivatives[0](a)
        return function.apply(a), a_x and u_a * a_x, a_y and u_a * a_y

    def of_two(x: Any, y: Any) -> Dual:
        (a, a_x, a_y), (b, b_x, b_y) = parts[0](x, y), parts[1](x, y)
        u_a = (a_x or a_y) and function.derivatives[0](a, b)
        u_b = (b_x or b_y) and function.derivatives[1](a, b)
        u_x = (a_x and u_a * a_x) + (b_x and u_b * b_x)
        return function.apply(a, b), u_x, (a_y and u_a * a_y) + (b_y and u_b * b_y)

    # Each `and` keeps a zero a zero: no change has no effect, even at an undefined rate.
    return of_one if len(parts) == 1 else of_two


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
