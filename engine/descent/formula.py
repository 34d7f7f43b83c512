"""A typed f(x, y) as a surface. The chain rule, along its tree, gives the exact gradient."""

import ast
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from ..arrays import Array
from ..errors import InputError
from .functions import CONSTANTS, FUNCTIONS
from .notation import latex, parse
from .surfaces import Quadratic, Surface

Dual: TypeAlias = tuple[Any, Any, Any]  # a value u, ∂u/∂x and ∂u/∂y
Evaluate: TypeAlias = Callable[[Any, Any], Dual]


def _times(rate: Any, change: Any) -> Any:
    """One link of the chain rule. No change has no effect, even at an undefined rate."""
    return 0.0 if isinstance(change, float) and change == 0 else rate * change


# Each gives the result, and its derivatives in the left and in the right operand.
_OPERATIONS: dict[type, Callable[[Any, Any], Dual]] = {
    ast.Add: lambda a, b: (a + b, 1.0, 1.0),
    ast.Sub: lambda a, b: (a - b, 1.0, -1.0),
    ast.Mult: lambda a, b: (a * b, b, a),
    ast.Div: lambda a, b: (a / b, 1 / b, -a / b / b),
    ast.Pow: lambda a, b: (a**b, _times(a ** (b - 1), b), a**b * np.log(a + (a == 0))),
}


class Formula(Surface):
    window = ((-3, 3), (-2.4, 2.4))
    start = (2.0, 1.5)

    def __init__(self, text: str) -> None:
        self.tree = parse(text)
        self.latex = latex(self.tree)
        self._evaluate = _evaluator(self.tree)
        if np.isnan(self.grid(41)[1]).all():
            reason = self.why_undefined(np.array(self.start)) or "its values are too large"
            raise InputError(f"The formula has no value anywhere in the picture: {reason}.")

    def value(self, theta: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.asarray(self._evaluate(*theta)[0] + np.zeros_like(theta[0]))

    def gradient(self, theta: Array) -> Array:
        with np.errstate(all="ignore"):
            value, *slopes = self._evaluate(*theta)
        return np.array(slopes) if value == value else np.full(2, np.nan)  # NaN ≠ NaN

    @cached_property
    @np.errstate(all="ignore")
    def quadratic(self) -> Quadratic | None:
        """A formula is a bowl if the curvature at the origin gives its values everywhere."""
        slope = self.gradient(np.zeros(2))
        H = np.array([self.gradient(unit) for unit in np.eye(2)]) - slope
        if not (np.isfinite(H).all() and np.allclose(H, H.T)):
            return None
        flattest, steepest = np.linalg.eigvalsh(H)
        if not 1e-30 < 1e-9 * steepest < flattest < 1e30:
            return None
        bottom = -np.linalg.solve(H, slope)
        bowl = Quadratic(H, bottom, float(self.value(bottom)))
        trials = np.random.default_rng(0).normal(0, 3, (2, 50))
        return (
            bowl
            if np.allclose(bowl.value(trials), self.value(trials), 1e-9, 1e-12 * steepest)
            else None
        )

    def why_undefined(self, theta: Array) -> str | None:
        """Name the innermost part of the formula that has no value at θ, if any."""
        with np.errstate(all="ignore"):
            reason = _first_fault(self.tree, *theta)
        if reason is None and not np.isfinite(self.gradient(theta)).all():
            return "the surface is vertical there, so it has no gradient"
        return reason


def _evaluator(node: ast.expr) -> Evaluate:
    match node:
        case ast.Name("x"):
            return lambda x, y: (x, 1.0, 0.0)
        case ast.Name("y"):
            return lambda x, y: (y, 0.0, 1.0)
        case ast.Name(name):
            return _evaluator(ast.Constant(CONSTANTS[name]))
        case ast.Constant(float(number)):
            constant = (np.float64(number), 0.0, 0.0)  # NumPy's floats overflow quietly, to ∞
            return lambda x, y: constant
        case ast.UnaryOp(sign, operand):
            factor = ast.Constant(-1.0 if isinstance(sign, ast.USub) else 1.0)
            return _evaluator(ast.BinOp(factor, ast.Mult(), operand))
        case ast.Call(ast.Name(name), [argument]):
            function, inner = FUNCTIONS[name], _evaluator(argument)

            def call(x: Any, y: Any) -> Dual:
                u, u_x, u_y = inner(x, y)
                rate = function.derivative(u)
                return function.apply(u), _times(rate, u_x), _times(rate, u_y)

            return call
    assert isinstance(node, ast.BinOp)
    operate, left, right = _OPERATIONS[type(node.op)], _evaluator(node.left), _evaluator(node.right)

    def combine(x: Any, y: Any) -> Dual:
        (a, a_x, a_y), (b, b_x, b_y) = left(x, y), right(x, y)
        u, u_a, u_b = operate(a, b)
        return u, _times(u_a, a_x) + _times(u_b, b_x), _times(u_a, a_y) + _times(u_b, b_y)

    return combine


def _first_fault(node: ast.expr, x: float, y: float) -> str | None:
    value = _evaluator(node)(x, y)[0]
    if np.isfinite(value):
        return None
    match node:
        case ast.UnaryOp(operand=inner):
            return _first_fault(inner, x, y)
        case ast.Call(ast.Name(name), [inner]):
            given = _evaluator(inner)(x, y)[0]
            return _first_fault(inner, x, y) or (
                f"{name} needs {FUNCTIONS[name].needs}, but gets {given:.3g}"
            )
    assert isinstance(node, ast.BinOp)
    if inside := _first_fault(node.left, x, y) or _first_fault(node.right, x, y):
        return inside
    if np.isnan(value) and isinstance(node.op, ast.Pow):
        return "a negative number has no fractional power"
    divisor = node.right if isinstance(node.op, ast.Div) else node.left
    if _evaluator(divisor)(x, y)[0] == 0:
        return "it divides by zero"
    return "it reaches a number too large for a computer (over 10³⁰⁸)"
