"""An independent least-squares answer: the normal equations in 800-digit arithmetic."""

import mpmath as mp
import numpy as np

mp.mp.dps = 800


def powers(x, degree):
    return mp.matrix([[mp.mpf(float(value)) ** j for j in range(degree + 1)] for value in x])


def exact_weights(X, t, lam, free=None):
    """Solve (XᵀX + λI)w = Xᵀt. λ = 0 is taken as the limit from above, which is the shortest w."""
    penalty = mp.eye(X.cols) * (mp.mpf(lam) or mp.mpf(10) ** -280)
    if free is not None:
        penalty[free, free] = 0
    return mp.lu_solve(X.T * X + penalty, X.T * mp.matrix([float(value) for value in t]))


def floats(vector):
    return np.array([float(value) for value in vector])
