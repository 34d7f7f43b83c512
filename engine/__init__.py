"""Chalkboard's mathematics, in NumPy. It knows no screen, so it works in a notebook too."""

from .classification.losses import cross_entropy, softmax
from .classification.training import train_classifier
from .descent.descend import descend
from .digits.mnist import load_mnist
from .digits.readers import read_digit
from .regression.fits import fit_linear, fit_polynomial, sweep
from .tables.reader import read_table

__all__ = [
    "cross_entropy",
    "descend",
    "fit_linear",
    "fit_polynomial",
    "load_mnist",
    "read_digit",
    "read_table",
    "softmax",
    "sweep",
    "train_classifier",
]
