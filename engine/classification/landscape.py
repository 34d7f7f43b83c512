"""Slices through the space of weights, around a trained model."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..arrays import Array, Labels
from .losses import cross_entropy
from .model import ACTIVATIONS, Classifier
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
    return [Score.of(h, y) for h in _logits(model, X, distances[:, None])]


def over_plane(model: Classifier, X: Array, y: Labels, distances: Array) -> Array:
    """Return the loss at θ + a·d₀ + b·d₁, with a along each row and b down each column."""
    places = np.stack(np.meshgrid(distances, distances), axis=-1).reshape(-1, 2)
    return np.reshape(
        [cross_entropy(h, y) for h in _logits(model, X, places)], (len(distances), -1)
    )


def _logits(model: Classifier, X: Array, places: Array) -> Iterator[Array]:
    # The first layer is most of the work, and is linear in its weights: do it once a direction.
    corners = [model, *(direction(model, seed) for seed in range(places.shape[1]))]
    first = np.array([X @ each.layers[0].weights + each.layers[0].bias for each in corners])
    later = np.array([each.parameters[(X.shape[1] + 1) * model.sizes[1] :] for each in corners])
    for mix in np.c_[np.ones(len(places)), places].astype(first.dtype):
        h = np.tensordot(mix, first, 1)
        if len(model.layers) > 1:
            rest = replace(model, sizes=model.sizes[1:], parameters=mix @ later)
            h = rest.forward(ACTIVATIONS[model.activation].apply(h))[-1]
        yield h
