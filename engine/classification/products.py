"""Matrix products straight from BLAS, which can add its result into an array as it goes."""

from functools import cache
from typing import Any

import numpy as np
from scipy.linalg import get_blas_funcs

from ..arrays import Array


def product(A: Array, B: Array) -> Array:
    """Return AB, stored column by column."""
    return _multiply(A, B, np.promote_types(A.dtype, B.dtype))


def add_product(C: Array, A: Array, B: Array) -> None:
    """C ← C + AB, in one pass over C."""
    if not C.flags.f_contiguous:
        C, A, B = C.T, B.T, A.T
    _multiply(A, B, C.dtype, C)


def _multiply(A: Array, B: Array, dtype: np.dtype[Any], C: Array | None = None) -> Array:
    # BLAS reads columns. A matrix stored by rows is passed as its transpose, and not copied.
    flip_a, flip_b = not A.flags.f_contiguous, not B.flags.f_contiguous
    result: Array = _gemm(dtype)(
        1, A.T if flip_a else A, B.T if flip_b else B, C is not None, C, flip_a, flip_b, True
    )
    return result


@cache
def _gemm(dtype: np.dtype[Any]) -> Any:
    return get_blas_funcs("gemm", dtype=dtype)
