"""Write a tree and its gradient as Python, for a notebook.

`calculus` is run on terms that note down whatever is done to them, so no derivative is written a
second time.
"""

import ast
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from ..arrays import Array
from . import calculus
from .tree import Node

LONGEST = 44  # characters. A longer part gets a line of its own
_OPERATORS: dict[Any, ast.operator] = {
    np.add: ast.Add(),
    np.subtract: ast.Sub(),
    np.multiply: ast.Mult(),
    np.divide: ast.Div(),
    np.power: ast.Pow(),
}


class _Term(NDArrayOperatorsMixin):
    """An expression, and its values at the places where it will be used."""

    def __init__(self, code: ast.expr, values: Any, parts: dict[str, str]) -> None:
        if len(text := ast.unparse(code)) > LONGEST:
            code = ast.Name(parts.setdefault(text, f"part{len(parts) + 1}"))
        self.code, self.values, self.parts = code, values, parts

    def __array_ufunc__(self, function: np.ufunc, method: str, *inputs: Any) -> Any:
        if function is np.multiply:
            return self._product(*inputs)
        if function in (np.power, np.divide) and _is(1, inputs[1]):
            return inputs[0]
        if function is np.add and any(_is(0, each) for each in inputs):
            return next(each for each in inputs if not _is(0, each))
        return self._call(function, *inputs)

    def __array_function__(self, function: Any, types: Any, inputs: Any, named: Any) -> "_Term":
        return self._call(function, *inputs)

    def _product(self, a: Any, b: Any) -> Any:
        if _is(1, a) or _is(1, b):
            return b if _is(1, a) else a
        product = self._call(np.multiply, a, b)
        # As in `calculus`, no change has no effect, even at an undefined rate.
        for factor in (b, a):
            if (np.isnan(product.values) & (_values(factor) == 0)).any():
                product = self._call(np.where, factor == 0, 0, product)
        return product

    def _call(self, function: Any, *inputs: Any) -> "_Term":
        arguments = [*map(_code, inputs)]
        code: ast.expr
        if function in _OPERATORS:
            code = ast.BinOp(arguments[0], _OPERATORS[function], arguments[1])
        elif function is np.negative:
            code = ast.UnaryOp(ast.USub(), arguments[0])
        else:
            code = ast.Call(ast.Name(f"np.{function.__name__}"), arguments, [])
        return _Term(code, function(*map(_values, inputs)), self.parts)


def _is(number: int, term: Any) -> bool:
    return not isinstance(term, _Term) and bool(term == number)


def _values(term: Any) -> Any:
    return term.values if isinstance(term, _Term) else term


def _code(term: Any) -> ast.expr:
    if isinstance(term, _Term):
        return term.code
    number = float(term)
    if number < 0:
        return ast.UnaryOp(ast.USub(), _code(-number))
    return ast.Constant(int(number) if number.is_integer() and number < 1e15 else number)


@np.errstate(all="ignore")
def as_python(tree: Node, variables: tuple[str, str], visited: Array) -> tuple[str, str]:
    """Return two functions' source. `visited` has a row for each place that needs a gradient."""
    parts: dict[str, str] = {}
    x, y = (_Term(ast.Name(n), v, parts) for n, v in zip(variables, visited.T, strict=True))
    height, *rates = calculus.with_slopes(tree, variables)(x, y)
    # Even a constant has to give a value for each place on a grid.
    value = _code(height if isinstance(height, _Term) else 0 * x + height)
    slopes = map(_code, rates)

    def function(name: str, result: str) -> str:
        lines, needed = [f"return {result}"], _names_in(result)
        for text, part in reversed(parts.items()):
            if part in needed:
                lines.insert(0, f"{part} = {text}")
                needed |= _names_in(text)
        return "\n    ".join([f"def {name}(theta):", f"{', '.join(variables)} = theta", *lines])

    gradient = f"np.array([{', '.join(map(ast.unparse, slopes))}])"
    return function("value", ast.unparse(value)), function("gradient", gradient)


def _names_in(text: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
