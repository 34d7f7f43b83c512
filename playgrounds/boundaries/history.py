"""From the options to the chosen model at each frame of its learning."""

from typing import Any

import numpy as np

from engine.classification.history import History, corrected, descended
from engine.classification.plane import hand_rule, line_ends, line_through
from engine.classification.scatter import Scatter
from stage import Gesture, Things, cached, expect_slow_work

from .options import BoundaryOptions
from .points import scatter_of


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


def own_line(options: BoundaryOptions) -> BoundaryOptions | None:
    """Return the options that hold the line by hand, if one is on show."""
    earlier = options.earlier
    if (
        options.model != "hand"
        and earlier
        and (earlier.model, earlier.data) == ("hand", options.data)
    ):
        return earlier
    return options if options.model == "hand" or options.ruled else None


def ghost(options: BoundaryOptions, things: Things) -> BoundaryOptions | None:
    """Return the options of an earlier model of the same points, whose boundary was at rest."""
    earlier = options.earlier
    if earlier is None or earlier.data != options.data or earlier.frame == 0:
        return None
    scatter = scatter_of(options, things)
    before, now = (history_of(each, scatter) for each in (earlier, options))
    return (
        earlier if before and before is not now and scatter_of(earlier, things) is scatter else None
    )


def starting_line(options: BoundaryOptions, scatter: Scatter) -> BoundaryOptions | None:
    """Softmax on two classes is one line, so it can set off from a ghost that was drawn by hand."""
    line = own_line(options)
    one_line = options.model == "softmax" and not options.features and len(scatter.classes) == 2
    return line if one_line and line is not options else None


def draw_line(options: BoundaryOptions, gesture: Gesture) -> BoundaryOptions:
    start, end = gesture.trail[[0, -1]]
    if np.linalg.norm((end - start) / gesture.pixel) < 12:  # a tap moves the line, unturned
        end = start + line_ends(options.angle, 0, 1)[1]
    degrees, offset = line_through(start, end)
    return options.but(angle=float(round(degrees)), offset=round(min(max(offset, -5), 5), 2))


def descent_recipe(options: BoundaryOptions) -> dict[str, Any]:
    return {
        "hidden": options.hidden,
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
    line = starting_line(options, scatter)
    recipe = descent_recipe(options) | {"start": line and by_hand(line, scatter).models[0]}
    return _descended(scatter, options.features, options.steps, *recipe.items())


@cached
def _corrected(scatter: Scatter, features: tuple[str, ...]) -> History:
    expect_slow_work()
    return corrected(scatter.train, scatter.test, features, len(scatter.classes))


@cached
def _descended(
    scatter: Scatter, features: tuple[str, ...], steps: int, *recipe: tuple[str, Any]
) -> History:
    expect_slow_work()
    classes = len(scatter.classes)
    return descended(scatter.train, scatter.test, features, steps, classes=classes, **dict(recipe))
