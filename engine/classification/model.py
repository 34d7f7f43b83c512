"""A classifier: the shape of a network, with one choice of its weights."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ..arrays import Array, Labels, numbers
from ..errors import InputError
from ..lazy import cached_property
from .activations import ACTIVATIONS
from .checked import softmax
from .network import Layers, as_layers, backward, forward, starting_weights


class Layer(NamedTuple):
    weights: Array  # W, shape (inputs, outputs)
    bias: Array  # b, shape (outputs,)


@dataclass(frozen=True, eq=False)
class Classifier:
    sizes: tuple[int, ...]  # inputs, each hidden layer, classes
    parameters: Array  # θ
    activation: str = "relu"

    @classmethod
    def untrained(
        cls, sizes: tuple[int, ...], activation: str, seed: int, dtype: DTypeLike = float
    ) -> Self:
        return cls(sizes, starting_weights(sizes, seed, dtype), activation)

    @classmethod
    def from_layers(cls, layers: Layers, activation: str = "relu") -> Self:
        """It has its own copy of the weights."""
        sizes = (len(layers[0][0]), *(len(b) for _, b in layers))
        theta = np.concatenate([array for layer in layers for array in layer], axis=None)
        return cls(sizes, theta, activation)

    @cached_property
    def layers(self) -> list[Layer]:
        """Views into `parameters`: changing one changes the other."""
        return [Layer(W, b) for W, b in as_layers(self.parameters, self.sizes)]

    def with_parameters(self, parameters: Array) -> Self:
        return replace(self, parameters=parameters)

    def forward(self, X: Array) -> list[Array]:
        """Return the input, each hidden layer's output, and last the scores h."""
        return forward(self.layers, X, ACTIVATIONS[self.activation].apply)

    def gradient(self, X: Array, y: Labels, weight_decay: float = 0.0) -> Array:
        """Return the gradient of the mean cross-entropy, laid out like `parameters`."""
        slope = ACTIVATIONS[self.activation].slope
        return backward(self.layers, self.forward(X), y, slope, weight_decay)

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

    def to_npz(self) -> bytes:
        np.savez(file := BytesIO(), **self.to_arrays())
        return file.getvalue()

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        depths = range(sum(name.startswith("weights_") for name in arrays))
        layers = [(arrays[f"weights_{depth}"], arrays[f"bias_{depth}"]) for depth in depths]
        return cls.from_layers(layers, str(arrays["activation"]))
