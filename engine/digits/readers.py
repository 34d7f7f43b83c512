"""The three trained models that read a digit, and the working of a reading."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Labels
from ..classification.losses import (
    classification_error,
    cross_entropy,
    cross_entropy_gradient,
    softmax,
)
from ..classification.model import Classifier
from ..errors import InputError
from .experiment import testing_set
from .features import edge_features, pixel_features
from .ink import Ink
from .mnist import DATA, load_mnist

Describe = Callable[[Array], Array]
FEATURES: dict[str, Describe] = {
    "pixels": pixel_features,
    "edges": edge_features,
    "network": pixel_features,
}


@dataclass(frozen=True, eq=False)
class Reading:
    """One image's way through one model."""

    model: Classifier
    x: Array
    hidden: list[Array]
    scores: Array  # h

    @property
    def shift(self) -> float:
        """What to take off every score so that exp fits in a float. It changes no probability."""
        largest = float(self.scores.max())
        return largest if abs(largest) > 600 else 0.0

    @property
    def exponentials(self) -> Array:
        return np.asarray(np.exp(self.scores.astype(float) - self.shift))

    @property
    def probabilities(self) -> Array:
        return softmax(self.scores.astype(float))

    @property
    def digit(self) -> int:
        return int(self.scores.argmax())

    @property
    def runner_up(self) -> int:
        return int(np.argsort(self.scores)[-2])

    def evidence(self, digit: int) -> Array:
        """Return weight × input for each input of the last layer. With the bias, they sum to h."""
        return self.model.layers[-1].weights[:, digit] * [self.x, *self.hidden][-1]

    def error(self, label: int) -> float:
        return classification_error(self.scores[None], np.array([label]))

    def loss(self, label: int) -> float:
        return cross_entropy(self.scores[None].astype(float), np.array([label]))

    def dloss_dh(self, label: int) -> Array:
        """Return z − e_y."""
        [dloss_dh] = cross_entropy_gradient(self.scores[None].astype(float), np.array([label]))
        return np.asarray(dloss_dh)

    def gradient(self, label: int) -> Classifier:
        return self.model.with_parameters(self.model.gradient(self.x[None], np.array([label])))


@dataclass(frozen=True, eq=False)
class Reader:
    describe: Describe
    model: Classifier
    accuracy: float  # on MNIST's test set
    straightens: bool = True  # False for a model that was trained on MNIST as it comes

    def prepare(self, ink: Ink) -> Array:
        return ink.prepared if self.straightens else ink.centred

    def read(self, image: Array) -> Reading:
        x, *hidden, scores = (row[0] for row in self.model.forward(self.describe(image[None])))
        return Reading(self.model, x, hidden, scores)

    def mistakes(self) -> Labels:
        """Return the numbers of the MNIST test digits that it reads wrongly."""
        X = _test_features(self.describe) if self.straightens else testing_set().X
        scores = self.model.forward(X)[-1]
        return np.flatnonzero(scores.argmax(axis=1) != load_mnist().test_labels)

    def with_model(self, model: Classifier) -> "Reader":
        changed = replace(self, model=model)
        return replace(
            changed, accuracy=1 - len(changed.mistakes()) / len(load_mnist().test_labels)
        )

    def stepped(self, image: Array, label: int, step_size: float) -> "Reader":
        """Return a copy that has taken one step of SGD on this image: θ ← θ − α∇ℓ."""
        gradient = self.read(image).gradient(label).parameters
        theta = self.model.parameters - step_size * gradient
        return self.with_model(self.model.with_parameters(theta))


@cache
def load_reader(name: str) -> Reader:
    """Return a shipped model. Every caller shares it, so its weights are read-only."""
    if name not in FEATURES:
        raise InputError(f"There is no model {name!r}. Choose from {', '.join(FEATURES)}.")
    with np.load(DATA / f"{name}.npz") as arrays:
        model, accuracy = Classifier.from_arrays(arrays), float(arrays["test_accuracy"])
    model.parameters.flags.writeable = False
    return Reader(FEATURES[name], model, accuracy)


def read_digit(strokes: Iterable[ArrayLike], model: str = "edges") -> Array:
    """Return ten probabilities. Each stroke is a sequence of (x, y), in any units, with y down."""
    return load_reader(model).read(Ink.from_strokes(strokes).prepared).probabilities


@cache
def _test_features(describe: Describe) -> Array:
    if describe is not pixel_features:
        return describe(_test_features(pixel_features).reshape(load_mnist().test_images.shape))
    return describe(np.array([Ink.from_mnist(i).prepared for i in load_mnist().test_images]))
