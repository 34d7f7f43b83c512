"""What a hidden unit does to its score h, and the slope of that in terms of its output a."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array


def relu(h: Array) -> Array:
    return np.maximum(h, 0)


def relu_slope(a: Array) -> Array:
    return np.sign(a)  # 1 where the unit is on, and 0 where it is off


def tanh(h: Array) -> Array:
    return np.tanh(h)


def tanh_slope(a: Array) -> Array:
    return 1 - a**2


def sigmoid(h: Array) -> Array:
    return (1 + np.tanh(h / 2)) / 2  # 1 / (1 + exp(−h)), with no exp to overflow


def sigmoid_slope(a: Array) -> Array:
    return a * (1 - a)


@dataclass(frozen=True)
class Activation:
    apply: Callable[[Array], Array]
    slope: Callable[[Array], Array]


ACTIVATIONS = {
    "relu": Activation(relu, relu_slope),
    "tanh": Activation(tanh, tanh_slope),
    "sigmoid": Activation(sigmoid, sigmoid_slope),
}
