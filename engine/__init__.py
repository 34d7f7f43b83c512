"""Chalkboard's mathematics, in NumPy. It knows no screen, so it works in a notebook too.

To read it, start with classification/losses.py or regression/least_squares.py.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .classification.checked import cross_entropy, softmax
from .classification.training import train_classifier
from .descent.descend import descend
from .descent.formula import Formula
from .digits.mnist import load_mnist
from .digits.readers import read_digit
from .errors import InputError
from .regression.fits import fit_linear, fit_polynomial, sweep

if TYPE_CHECKING:
    from .pictures.reading import read_picture
    from .tables.reader import read_table

__all__ = [
    "Formula",
    "InputError",
    "cross_entropy",
    "descend",
    "fit_linear",
    "fit_polynomial",
    "load_mnist",
    "read_digit",
    "read_picture",
    "read_table",
    "softmax",
    "sweep",
    "train_classifier",
]
_BEYOND_NUMPY = {"read_picture": ".pictures.reading", "read_table": ".tables.reader"}


def __getattr__(name: str) -> Any:
    """Import the two readers only when they are used: they need Pillow, SciPy or pandas."""
    if name not in _BEYOND_NUMPY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_BEYOND_NUMPY[name], __name__), name)
