"""Try a student's function, and say what is wrong with its answer."""

from collections.abc import Callable, Mapping
from traceback import extract_tb
from typing import Any

import numpy as np

from engine.arrays import Array

Function = Callable[..., Any]
_ADVICE = {  # by a few words of Python's own message
    "bitwise_xor": "A power is written `**` in Python, and not `^`.",
    "is not defined": "Take each size from an argument, as in `len(X)` or `theta.shape[1]`.",
}


class NotYet(Exception):
    """The code is not right yet."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of a traceback."""
        return [f"Not yet. {self}"]


def filled(*values: Any) -> None:
    if any(value is Ellipsis for value in values):
        raise NotYet("There is still a gap. Put your own code in place of each `...`.")


def tried(function: Function, *inputs: Any, shapes: str = "") -> Array:
    """Return its answer. `shapes` is the advice to give if NumPy finds that they do not match."""
    copies = [each.copy() if isinstance(each, np.ndarray) else each for each in inputs]
    try:
        with np.errstate(all="ignore"):
            answer = function(*copies)
    except Exception as error:
        if "ellipsis" in str(error):
            filled(Ellipsis)
        ours = (f for f in extract_tb(error.__traceback__) if f.name == function.__name__)
        line = "".join(f" at `{frame.line}`" for frame in ours if frame.line)
        usual = (words for sign, words in _ADVICE.items() if sign in str(error))
        advice = next(usual, shapes if isinstance(error, ValueError) else "")
        raise NotYet(f"It stopped{line}, with {type(error).__name__}: {error}\n{advice}") from None
    filled(answer)
    if answer is None:
        raise NotYet("It returns nothing. Is the `return` missing?")
    try:
        return np.asarray(answer, float)
    except (TypeError, ValueError):
        raise NotYet(
            "It should return one number, or one array of numbers, and not a tuple."
        ) from None


def same(answer: Array, expected: Any, tolerance: float = 1e-5) -> bool:
    alike = answer.shape == np.shape(expected)
    return alike and bool(np.allclose(answer, expected, rtol=tolerance, atol=tolerance / 10))


def judge(answer: Array, right: Any, mistakes: Mapping[str, Any], example: str) -> None:
    """`mistakes` maps the words for each usual one to the answer that it gives."""
    if same(answer, right):
        return
    for words, wrong in mistakes.items():
        if same(answer, wrong):
            raise NotYet(words)
    if answer.shape != np.shape(right):
        raise NotYet(
            f"{example}, the shape should be {np.shape(right)}, and yours is {answer.shape}."
        )
    raise NotYet(f"{example}, the answer is\n{np.round(right, 4)}\nand yours is\n{answer.round(4)}")


def passed(words: str) -> None:
    print(f"Right: {words}")
