"""Whether the plain method would do."""

import numpy as np

from ...arrays import Array
from .bases import EPSILON

MOST_LOST = 1e9  # which leaves seven digits


def is_needed(X: Array, lam: float, rank: int, *, penalize_bias: bool) -> bool:
    """Whether `ridge_by_svd` would lose too many digits on X, or mistake its `rank`."""
    if not abs(X).max() < 1e100:
        return True
    size = np.linalg.norm(X)
    if not penalize_bias:  # centring takes out the column of ones
        X, rank = X - X.mean(axis=0), rank - 1
    sigma = np.linalg.svd(X, compute_uv=False)
    true, zeros = sigma[:rank], sigma[rank:]
    clearly_zero = sigma[0] * max(X.shape) * EPSILON / 4
    smallest = np.hypot(true, np.sqrt(lam)).min(initial=np.inf)
    return bool(size > MOST_LOST * smallest or (zeros > clearly_zero).any())
