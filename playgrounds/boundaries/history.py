"""From the options to the chosen model at each frame of its learning."""

from typing import Any

import numpy as np

from engine.classification.history import History, corrected, descended
from engine.classification.plane import hand_rule, line_ends, line_through
from engine.classification.scatter import Scatter
from stage import Gesture, cached

from .options import BoundaryOptions


def history_of(options: BoundaryOptions, scatter: Scatter) -> History | None:
    """Return None while there is nothing to learn from, or the brush is still down."""
    unready = options.dragging and options.model != "hand"
    if options.data == "painted" and (unready or len(set(scatter.train.y)) < 2):
        return None
    return by_hand(options, scatter) if options.model == "hand" else learned(options, scatter)


def by_hand(options: BoundaryOptions, scatter: Scatter) -> History:
    return _by_hand(scatter, options.angle, options.offset)


@cached
def _by_hand(scatter: Scatter, angle: float, offset: float) -> History:
    rule = hand_rule(angle, offset, scatter.train, len(scatter.classes))
    return History(scatter.train, scatter.test, (), [0], [rule])


def draw_line(options: BoundaryOptions, gesture: Gesture) -> BoundaryOptions:
    start, end = gesture.trail[[0, -1]]
    if np.linalg.norm((end - start) / gesture.pixel) < 12:  # a tap moves the line, unturned
        end = start + line_ends(options.angle, 0, 1)[1]
    degrees, offset = line_through(start, end)
    return options.but(angle=float(round(degrees)), offset=round(min(max(offset, -5), 5), 2))


def descent_recipe(options: BoundaryOptions) -> dict[str, Any]:
    return {
        "hidden": (options.units,) * options.layers if options.model == "network" else (),
        "activation": options.activation,
        "optimizer": options.optimizer,
        "step_size": options.step_size,
        "batch_size": options.batch_size,
        "weight_decay": options.weight_decay,
        "seed": options.seed,
    }


def learned(options: BoundaryOptions, scatter: Scatter) -> History:
    if options.model == "perceptron":
        return _corrected(scatter, options.features)
    return _descended(scatter, options.features, options.steps, *descent_recipe(options).items())


@cached
def _corrected(scatter: Scatter, features: tuple[str, ...]) -> History:
    return corrected(scatter.train, scatter.test, features, len(scatter.classes))


@cached
def _descended(
    scatter: Scatter, features: tuple[str, ...], steps: int, *recipe: tuple[str, Any]
) -> History:
    classes = len(scatter.classes)
    return descended(scatter.train, scatter.test, features, steps, classes=classes, **dict(recipe))
