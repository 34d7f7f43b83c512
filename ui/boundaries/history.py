"""The chosen model at each frame of its learning."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import ceil
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.classification.model import Classifier
from engine.classification.perceptron import perceptron
from engine.classification.plane import Labelled, hand_rule, line_through, with_features
from engine.classification.report import Score
from engine.classification.training import DivergedError, training

from ..live import Gesture
from ..settings import boundaries as s
from .points import Scatter

FRAMES = 50
CORRECTIONS = 60
SCORED = 20_000  # a larger set is scored on so many of its rows, evenly spread


@dataclass(frozen=True, eq=False)
class History:
    scatter: Scatter
    features: tuple[str, ...]
    steps: list[int]
    models: list[Classifier]
    mistakes: list[int | None] | None = None  # the perceptron's
    diverged: bool = False

    def scores(self, points: Labelled) -> list[Score]:
        if not len(points):
            return []
        some = points[:: ceil(len(points) / SCORED)]
        X = with_features(some.X, self.features)
        return [Score.of(model.forward(X)[-1], some.y) for model in self.models]

    @cached_property
    def train(self) -> list[Score]:
        return self.scores(self.scatter.train)

    @cached_property
    def test(self) -> list[Score]:
        return self.scores(self.scatter.test)

    def grid(self, size: int) -> Array:
        """Return the features of each pixel of the picture, from the top left."""
        ticks = self.scatter.reach * ((np.arange(size) + 0.5) * 2 / size - 1)
        pixels = np.stack(np.meshgrid(ticks, -ticks), axis=-1).reshape(-1, 2)
        return with_features(pixels, self.features).astype(np.float32)

    def kept(self, name: str, compute: Callable[[], Any]) -> Any:
        """Remember the pictures of its frames, which take longer than training did."""
        if name not in self._pictures:
            self._pictures[name] = compute()
        return self._pictures[name]

    @cached_property
    def _pictures(self) -> dict[str, Any]:
        return {}


def by_hand(scatter: Scatter) -> History:
    rule = hand_rule(s.ANGLE.value, s.OFFSET.value, scatter.train, len(scatter.classes))
    return History(scatter, (), [0], [rule])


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
        history = (
            _descended(scatter, features, steps, recipe)
            if recipe
            else _corrected(scatter, features)
        )
        if len(scatter.histories) >= 6:
            scatter.histories.clear()
        scatter.histories[key] = history
    return history


def _corrected(scatter: Scatter, features: tuple[str, ...]) -> History:
    X = with_features(scatter.train.X, features)
    run = list(islice(perceptron(X, scatter.train.y, len(scatter.classes)), CORRECTIONS + 1))
    return History(
        scatter, features, [*range(len(run))], [c.model for c in run], [c.mistake for c in run]
    )


def _descended(
    scatter: Scatter, features: tuple[str, ...], steps: int, recipe: dict[str, Any]
) -> History:
    X, y = with_features(scatter.train.X, features), scatter.train.y
    run = training(
        X, y, epochs=steps, every=ceil(steps / FRAMES), classes=len(scatter.classes), **recipe
    )
    snapshots = []
    with suppress(DivergedError):
        for snapshot in islice(run, FRAMES + 1):
            snapshots.append(snapshot)
    models = [snapshot.model for snapshot in snapshots]
    return History(
        scatter,
        features,
        [snapshot.step for snapshot in snapshots],
        models,
        None,
        len(models) <= FRAMES,
    )
