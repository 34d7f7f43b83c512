from .classification.losses import cross_entropy as cross_entropy, softmax as softmax
from .classification.training import train_classifier as train_classifier
from .descent.descend import descend as descend
from .descent.formula import Formula as Formula
from .digits.mnist import load_mnist as load_mnist
from .digits.readers import read_digit as read_digit
from .errors import InputError as InputError
from .pictures.reading import read_picture as read_picture
from .regression.fits import (
    fit_linear as fit_linear,
    fit_polynomial as fit_polynomial,
    sweep as sweep,
)
from .tables.reader import read_table as read_table
