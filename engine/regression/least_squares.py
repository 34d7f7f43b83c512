"""Least squares, as in the lectures: minimise ½‖Xw − t‖² + (λ/2)‖w‖².

The design matrix X has a row for each of N examples and a column for each weight, and t holds the
N targets. This is all that inputs of an ordinary size need. `careful` finds the same weights when
the columns differ too much in size, or too little in shape, for sixteen digits.
"""

import numpy as np

from ..arrays import Array


def with_ones(inputs: Array) -> Array:
    """Return the design matrix of f(x) = xᵀw + b. The last weight, that of the ones, is b."""
    return np.column_stack([inputs, np.ones(len(inputs))])


def powers(x: Array, M: int) -> Array:
    """Return the design matrix of a polynomial: each row is (x⁰, x¹, …, x^M). Shape (N, M + 1)."""
    return x[:, None] ** np.arange(M + 1)


def normal_equations(X: Array, t: Array) -> Array:
    """Return the w that solves XᵀXw = Xᵀt, which is where the squared error's gradient is zero."""
    return np.linalg.solve(X.T @ X, X.T @ t)


def ridge(X: Array, t: Array, lam: float) -> Array:
    """Return the w that solves (XᵀX + λI)w = Xᵀt. The larger λ is, the shorter w becomes."""
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ t)


def share_kept(sigma: Array | float, lam: Array | float) -> Array:
    """Return how much of the fit λ leaves along a direction whose singular value is σ."""
    return np.divide(sigma**2, sigma**2 + lam)


def ridge_by_svd(X: Array, t: Array, lam: float) -> Array:
    """Return the w that solves (XᵀX + λI)w = Xᵀt, from the SVD X = U diag(σ) Vᵀ.

    X stretches each direction in Vᵀ by its singular value σ. So solving is dividing by σ,
    one direction at a time. Forming XᵀX squares each σ, and so loses twice as many digits. The SVD
    also works where XᵀX has no inverse: of the many best w, it gives the shortest.
    """
    U, sigma, Vt = np.linalg.svd(X, full_matrices=False)
    rounding = sigma.max(initial=0) * max(X.shape) * np.finfo(float).eps
    rank = np.count_nonzero(sigma > rounding)  # any smaller σ is really a zero
    U, sigma, Vt = U[:, :rank], sigma[:rank], Vt[:rank]
    return Vt.T @ (share_kept(sigma, lam) * (U.T @ t) / sigma)


def ridge_with_free_bias(inputs: Array, t: Array, lam: float) -> tuple[Array, float]:
    """Return w and b, where λ leaves b alone. The best fit then goes through the means."""
    means = inputs.mean(axis=0)
    w = ridge_by_svd(inputs - means, t - t.mean(), lam)
    return w, float(t.mean() - means @ w)


def rmse(predictions: Array, t: Array) -> float:
    """Return the root of the mean squared error: the size of a typical miss."""
    return float(np.sqrt(np.mean((predictions - t) ** 2)))
