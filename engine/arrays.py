"""Array types, and the checks that input passes once, where it enters the engine."""

from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Array: TypeAlias = NDArray[np.floating[Any]]
Labels: TypeAlias = NDArray[np.integer[Any]]
Bytes: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]

_SHAPES = {1: "a list of numbers", 2: "a table with one row for each example"}


def numbers(values: ArrayLike, name: str, *, ndim: int | None = None, finite: bool = True) -> Array:
    """Return `values` as finite floats. Single precision stays single, as it trains faster."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError
        array = array.astype(np.float32 if array.dtype == np.float32 else float, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must hold real numbers only, in rows of equal length.") from None
    if ndim is not None and array.ndim != ndim:
        raise InputError(f"{name} must be {_SHAPES[ndim]}, but its shape is {array.shape}.")
    if array.size == 0:
        raise InputError(f"{name} is empty. Give it at least one value.")
    if finite and not np.isfinite(array).all():
        raise InputError(f"{name} holds a missing or infinite value. Remove it or fill it in.")
    return array


def class_labels(values: ArrayLike, name: str, *, count: int, classes: int) -> Labels:
    """Return `count` labels as integers from 0 to `classes` − 1."""
    array = numbers(values, name, ndim=1)
    same_length(name, len(array), count)
    if (array % 1 != 0).any() or array.min() < 0 or array.max() >= classes:
        raise InputError(f"{name} must be whole numbers from 0 to {classes - 1}.")
    return array.astype(np.intp)


def same_length(name: str, length: int, examples: int) -> None:
    if length != examples:
        raise InputError(f"There are {examples} examples, but {name} has {length} values.")


def whole(value: object, name: str, *, least: int = 0, most: int | None = None) -> int:
    """Return `value` if it is a whole number in range."""
    if not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    if most is not None and int(value) > most:
        raise InputError(f"{name} can be at most {most:,}, not {value}.")
    return int(value)


def non_negative(value: object, name: str) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise InputError(f"{name} must be a finite number, zero or more, not {value!r}.")
    return float(value)
