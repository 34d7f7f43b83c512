"""Slices through the space of weights, around a trained model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Array, Labels
from .activations import ACTIVATIONS
from .losses import cross_entropy
from .model import Classifier
from .report import Score


def direction(model: Classifier, seed: int) -> Classifier:
    """Return a random direction in which each unit's part is as long as that unit's weights.

    Without this, a model with large weights would merely look flatter (Li et al., 2018).
    """
    rng = np.random.default_rng(seed)
    way = model.with_parameters(np.zeros_like(model.parameters))
    for part, layer in zip(way.layers, model.layers, strict=True):
        noise = rng.standard_normal(layer.weights.shape)
        part.weights[:] = (
            noise * np.linalg.norm(layer.weights, axis=0) / np.linalg.norm(noise, axis=0)
        )
    return way


def along_line(model: Classifier, X: Array, y: Labels, distances: Array) -> list[Score]:
    """Return the loss and the error at θ + a·d for each distance a."""
    ways = [direction(model, 0)]
    return [Score.of(h, y) for h in _logits(model, ways, X, distances[:, None])]


def over_plane(model: Classifier, X: Array, y: Labels, distances: Array) -> Array:
    """Return the loss at θ + a·d₀ + b·d₁, with a along each row and b down each column."""
    ways = [direction(model, seed) for seed in (0, 1)]
    return _losses(model, ways, X, y, distances)


# Where `through_three` puts its models: at the corners of a triangle around the origin.
CORNERS = np.array([[0, 1], [-np.sqrt(0.75), -0.5], [np.sqrt(0.75), -0.5]])


def through_three(models: Sequence[Classifier], X: Array, y: Labels, ticks: Array) -> Array:
    """Return the loss on the plane through three models' weights (Garipov et al., 2018)."""
    thetas = np.array([model.parameters for model in models])
    middle, *ways = np.linalg.solve(np.c_[np.ones(3), CORNERS], thetas).astype(thetas.dtype)
    same = models[0].with_parameters
    return _losses(same(middle), [*map(same, ways)], X, y, ticks)


def _losses(model: Classifier, ways: list[Classifier], X: Array, y: Labels, ticks: Array) -> Array:
    places = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    losses = [cross_entropy(h, y) for h in _logits(model, ways, X, places)]
    return np.reshape(losses, (len(ticks), -1))


def _logits(model: Classifier, ways: list[Classifier], X: Array, places: Array) -> Iterator[Array]:
    # The first layer is most of the work, and is linear in its weights: do it once a direction.
    corners = [model, *ways]
    first = np.array([X @ each.layers[0].weights + each.layers[0].bias for each in corners])
    later = np.array([each.parameters[(X.shape[1] + 1) * model.sizes[1] :] for each in corners])
    for mix in np.c_[np.ones(len(places)), places].astype(first.dtype):
        h = np.tensordot(mix, first, 1)
        if len(model.layers) > 1:
            rest = replace(model, sizes=model.sizes[1:], parameters=mix @ later)
            h = rest.forward(ACTIVATIONS[model.activation].apply(h))[-1]
        yield h
