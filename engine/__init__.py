"""Chalkboard's mathematics, in NumPy. It knows no screen, so it works in a notebook too."""

from .classification.losses import cross_entropy, softmax
from .classification.training import train_classifier
from .digits.mnist import load_mnist
from .regression.fits import fit_linear, fit_polynomial, sweep
