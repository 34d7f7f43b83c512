"""A network's forward and backward passes. With no hidden layer it is softmax regression.

A layer turns its input x into h = xW + b. A hidden layer then passes h through an activation.
All the weights live in one vector θ, so an optimizer treats them like a point on a surface.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Array, Labels
from .losses import cross_entropy_gradient

Layers = Sequence[tuple[Array, Array]]  # each one's W, of shape (inputs, outputs), and its b
Elementwise = Callable[[Array], Array]


def forward(layers: Layers, X: Array, activation: Elementwise) -> list[Array]:
    """Return each layer's input, starting with X, and last the scores h."""
    inputs = [X]
    for W, b in layers[:-1]:
        inputs.append(activation(inputs[-1] @ W + b))
    W, b = layers[-1]
    return [*inputs, inputs[-1] @ W + b]


def backward(
    layers: Layers, passed: list[Array], y: Labels, slope: Elementwise, weight_decay: float = 0.0
) -> Array:
    """Return the gradient of the mean loss, laid out like θ. `passed` is what `forward` gave."""
    *inputs, h = passed
    dloss_dh = cross_entropy_gradient(h, y) / len(y)
    gradients: list[Array] = []
    for depth in reversed(range(len(layers))):
        x, (W, _) = inputs[depth], layers[depth]
        dloss_dW, dloss_db = x.T @ dloss_dh, dloss_dh.sum(axis=0)
        if weight_decay:  # the loss has a further term, (λ/2)‖W‖²
            dloss_dW += weight_decay * W
        gradients = [dloss_dW, dloss_db, *gradients]
        if depth > 0:  # the chain rule: back through W, and then through the activation
            # x is the activation's output, from which `slope` works out its derivative.
            dloss_dh = (dloss_dh @ W.T) * slope(x)
    return np.concatenate(gradients, axis=None)


def as_layers(theta: Array, sizes: Sequence[int]) -> Layers:
    """Cut θ into each layer's W and b. They are views, so they change whenever θ does."""
    layers, rest = [], theta
    for inputs, outputs in pairwise(sizes):
        W, b, rest = np.split(rest, [inputs * outputs, (inputs + 1) * outputs])
        layers.append((W.reshape(inputs, outputs), b))
    return layers


def starting_weights(sizes: Sequence[int], seed: int, dtype: DTypeLike = float) -> Array:
    """Return θ: zero with no hidden layer, and otherwise random, so that the units differ."""
    theta = np.zeros(sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes)), dtype)
    if len(sizes) > 2:
        rng = np.random.default_rng(seed)
        for W, _ in as_layers(theta, sizes):
            W[:] = rng.normal(0, np.sqrt(2 / len(W)), W.shape)  # keeps the outputs of one size
    return theta
