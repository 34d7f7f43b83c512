"""The hypothesis class: layers of weights. With no hidden layer it is softmax regression."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ..arrays import Array, Labels, numbers
from ..errors import InputError
from ..lazy import cached_property
from .losses import cross_entropy_gradient, softmax
from .products import add_product, product


@dataclass(frozen=True)
class Activation:
    apply: Callable[[Array], Array]
    slope: Callable[[Array], Any]  # the derivative, written in terms of the unit's output


ACTIVATIONS = {
    "relu": Activation(lambda h: np.maximum(h, 0), lambda a: a > 0),
    "tanh": Activation(np.tanh, lambda a: 1 - a**2),
    "sigmoid": Activation(lambda h: (1 + np.tanh(h / 2)) / 2, lambda a: a * (1 - a)),
}


@dataclass(frozen=True)
class Layer:
    weights: Array  # θ, shape (inputs, outputs)
    bias: Array  # shape (outputs,)


@dataclass(frozen=True, eq=False)
class Classifier:
    """All weights live in one vector, so an optimizer treats them like a point on a surface."""

    sizes: tuple[int, ...]  # inputs, each hidden layer, classes
    parameters: Array
    activation: str = "relu"

    @classmethod
    def untrained(
        cls, sizes: tuple[int, ...], activation: str, seed: int, dtype: DTypeLike = float
    ) -> Self:
        """Start softmax regression at zero, and a network at random so that its units differ."""
        count = sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes))
        model = cls(sizes, np.zeros(count, dtype), activation)
        if len(sizes) > 2:
            rng = np.random.default_rng(seed)
            for layer in model.layers:
                spread = np.sqrt(2 / len(layer.weights))  # keeps each layer's output of one size
                layer.weights[:] = rng.normal(0, spread, layer.weights.shape)
        return model

    @cached_property
    def layers(self) -> list[Layer]:
        """Views into `parameters`: changing one changes the other."""
        layers, rest = [], self.parameters
        for inputs, outputs in pairwise(self.sizes):
            weights, bias, rest = np.split(rest, [inputs * outputs, (inputs + 1) * outputs])
            # The order in memory changes only the speed: BLAS likes a narrow matrix by columns.
            layers.append(
                Layer(weights.reshape(inputs, outputs, order="C" if rest.size else "F"), bias)
            )
        return layers

    def with_parameters(self, parameters: Array) -> Self:
        return replace(self, parameters=parameters)

    def forward(self, X: Array) -> list[Array]:
        """Return the input, each hidden layer's output, and last the scores h."""
        outputs = [X]
        for layer in self.layers:
            h = product(outputs[-1], layer.weights)
            h += layer.bias
            outputs.append(h if layer is self.layers[-1] else ACTIVATIONS[self.activation].apply(h))
        return outputs

    def add_gradient(
        self, X: Array, y: Labels, into: "Classifier", scale: float = 1, *, bias: bool = True
    ) -> None:
        """The backward pass: add scale·∇ to `into`, where ∇ is the mean cross-entropy's gradient.

        With `into` the model itself and scale = −α, that is a whole step of SGD.
        """
        *inputs, logits = self.forward(X)
        dloss_dh = cross_entropy_gradient(logits, y)  # of the layer in hand
        dloss_dh *= scale / len(y)
        for depth in reversed(range(len(inputs))):
            x, here, target = inputs[depth], dloss_dh, into.layers[depth]
            if depth > 0:  # the chain rule, while this layer's weights are still the old ones
                dloss_dh = product(here, self.layers[depth].weights.T)
                dloss_dh *= ACTIVATIONS[self.activation].slope(x)
            add_product(target.weights, x.T, here)
            if bias:
                np.add(target.bias, np.add.reduce(here), out=target.bias)

    def gradient(self, X: Array, y: Labels) -> "Classifier":
        """Return the gradient of the mean cross-entropy, laid out like the model."""
        gradient = self.with_parameters(np.zeros_like(self.parameters))
        self.add_gradient(X, y, gradient)
        return gradient

    def logits(self, X: ArrayLike) -> Array:
        """Return the scores h, shape (examples, classes)."""
        X = numbers(X, "X", ndim=2)
        if X.shape[1] != self.sizes[0]:
            raise InputError(f"The model takes {self.sizes[0]} features, but X has {X.shape[1]}.")
        return self.forward(X)[-1]

    def probabilities(self, X: ArrayLike) -> Array:
        return softmax(self.logits(X))

    def to_arrays(self) -> dict[str, Any]:
        """Return plain arrays for `np.savez`: weights_0, bias_0, weights_1, … and activation."""
        arrays: dict[str, Any] = {"activation": np.array(self.activation)}
        for depth, layer in enumerate(self.layers):
            arrays |= {f"weights_{depth}": layer.weights, f"bias_{depth}": layer.bias}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        depths = range(sum(name.startswith("weights_") for name in arrays))
        layers = [Layer(arrays[f"weights_{depth}"], arrays[f"bias_{depth}"]) for depth in depths]
        sizes = (len(layers[0].weights), *(len(layer.bias) for layer in layers))
        model = cls.untrained(sizes, str(arrays["activation"]), 0, layers[0].weights.dtype)
        for own, saved in zip(model.layers, layers, strict=True):
            own.weights[:], own.bias[:] = saved.weights, saved.bias
        return model
