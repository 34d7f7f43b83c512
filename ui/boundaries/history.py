"""From the page's settings to the chosen model at each frame of its learning."""

from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from engine.arrays import Array
from engine.classification.history import History, corrected, descended
from engine.classification.plane import hand_rule, line_through, with_features

from ..live import Gesture
from ..settings import boundaries as s
from .points import Scatter

T = TypeVar("T")
_PICTURES: WeakKeyDictionary[History, dict[str, Any]] = WeakKeyDictionary()


def kept(history: History, name: str, compute: Callable[[], T]) -> T:
    """Remember the pictures of its frames, which take longer than training did."""
    pictures = _PICTURES.setdefault(history, {})
    if name not in pictures:
        pictures[name] = compute()
    picture: T = pictures[name]
    return picture


def pixels(scatter: Scatter, size: int) -> Array:
    """Return the place of each pixel of the picture, from the top left."""
    ticks = scatter.reach * ((np.arange(size) + 0.5) * 2 / size - 1)
    return np.stack(np.meshgrid(ticks, -ticks), axis=-1).reshape(-1, 2)


def grid(scatter: Scatter, history: History, size: int) -> Array:
    return with_features(pixels(scatter, size), history.features).astype(np.float32)


def by_hand(scatter: Scatter) -> History:
    rule = hand_rule(s.ANGLE.value, s.OFFSET.value, scatter.train, len(scatter.classes))
    return History(scatter.train, scatter.test, (), [0], [rule])


def draw_line(gesture: Gesture) -> None:
    start, end = gesture.trail[[0, -1]]
    if np.linalg.norm((end - start) / gesture.pixel) < 12:  # a tap moves the line, unturned
        angle = np.radians(s.ANGLE.value)
        end = start + np.array([np.cos(angle), np.sin(angle)])
    degrees, offset = line_through(start, end)
    s.ANGLE.accept(f"{degrees:.0f}")
    s.OFFSET.accept(f"{np.clip(offset, -5, 5):.2f}")


def descent_recipe() -> dict[str, Any]:
    return {
        "hidden": (s.UNITS.value,) * s.LAYERS.value * (s.MODEL.value == "network"),
        "activation": s.ACTIVATION.value,
        "optimizer": s.OPTIMIZER.value,
        "step_size": s.STEP_SIZE.value,
        "batch_size": s.BATCH_SIZE.value,
        "weight_decay": s.WEIGHT_DECAY.value,
        "seed": s.SEED.value,
    }


def learned(scatter: Scatter) -> History:
    recipe = {} if s.MODEL.value == "perceptron" else descent_recipe()
    features, steps = s.FEATURES.value, s.STEPS.value
    key = (features, steps, *recipe.values())
    history: History | None = scatter.histories.get(key)
    if history is None:
        given, classes = (scatter.train, scatter.test, features), len(scatter.classes)
        history = (
            descended(*given, steps, classes=classes, **recipe)
            if recipe
            else corrected(*given, classes)
        )
        if len(scatter.histories) >= 6:
            scatter.histories.clear()
        scatter.histories[key] = history
    return history
