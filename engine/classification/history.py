"""A classifier in the plane at each frame of its learning, and how that ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from math import ceil
from typing import Any

import numpy as np

from ..lazy import cached_property
from .model import Classifier
from .perceptron import perceptron
from .plane import Labelled, with_features
from .report import Score
from .training import DivergedError, Snapshot, training
from .verdicts import Verdict, verdict

FRAMES = 50
SHOWN_CORRECTIONS = 60  # one to a frame
LATER_FRAMES = 40  # for a perceptron that stops later than that
MOST_CORRECTIONS = 3000
SCORED = 20_000  # a larger set is scored on so many of its rows, evenly spread


class Ending(Enum):
    SEPARATED = auto()  # the perceptron has no mistake left
    REPEATS = auto()  # it has come back to an earlier state, so it never will stop
    UNDECIDED = auto()  # neither has happened in as many corrections as were tried


@dataclass(frozen=True, eq=False)
class History:
    train_points: Labelled
    test_points: Labelled
    features: Sequence[str]
    steps: list[int]
    models: list[Classifier]

    @cached_property
    def train(self) -> list[Score]:
        return self._scores(self.train_points)

    @cached_property
    def test(self) -> list[Score]:
        return self._scores(self.test_points)

    def _scores(self, points: Labelled) -> list[Score]:
        if not len(points):
            return []
        some = _scored(points)
        X = with_features(some.X, self.features)
        return [Score.of(model.forward(X)[-1], some.y) for model in self.models]


@dataclass(frozen=True, eq=False)
class Descended(History):
    diverged: bool

    @cached_property
    def verdict(self) -> Verdict:
        labels, held = _scored(self.train_points).y, len(_scored(self.test_points))
        return verdict(self.train, self.test, labels, held, diverged=self.diverged)


@dataclass(frozen=True, eq=False)
class Corrected(History):
    mistakes: list[int | None]  # the example that each frame learns from next
    ending: Ending
    tried: int  # how many corrections it took to find that out


def descended(
    train: Labelled, test: Labelled, features: Sequence[str], steps: int, **recipe: Any
) -> Descended:
    """Train for exactly `steps` steps. `recipe` holds the other arguments of `training`."""
    X = with_features(train.X, features)

    def watch(at: Any) -> tuple[list[Snapshot], int | None]:
        snapshots = []
        try:
            for snapshot in training(X, train.y, epochs=steps, at=at.round().astype(int), **recipe):
                snapshots.append(snapshot)
        except DivergedError as error:
            return snapshots, error.step
        return snapshots, None

    snapshots, failed = watch(np.linspace(0, steps, FRAMES + 1))
    if failed:  # spread the frames over the few steps that there were
        snapshots, _ = watch(np.linspace(0, failed, FRAMES + 1))
    frames = [s.step for s in snapshots], [s.model for s in snapshots]
    return Descended(train, test, features, *frames, diverged=failed is not None)


def corrected(train: Labelled, test: Labelled, features: Sequence[str], classes: int) -> Corrected:
    """Run the perceptron well beyond the corrections that are shown, to learn whether it stops."""
    budget = max(SHOWN_CORRECTIONS, min(MOST_CORRECTIONS, 2_000_000 // len(train)))
    run, states, ending, tried = [], set(), Ending.UNDECIDED, budget
    for correction in islice(
        perceptron(with_features(train.X, features), train.y, classes), budget + 1
    ):
        run.append(correction)
        state = (correction.mistake, correction.model.parameters.tobytes())
        if correction.mistake is None:
            ending, tried = Ending.SEPARATED, len(run) - 1
        elif state in states and ending is Ending.UNDECIDED:
            ending, tried = Ending.REPEATS, len(run) - 1
        if ending is Ending.REPEATS and len(run) > SHOWN_CORRECTIONS + 1:
            break
        states.add(state)
    steps = [*range(min(len(run), SHOWN_CORRECTIONS + 1))]
    if ending is Ending.REPEATS and not run[steps[-1]].model.parameters.any():
        steps.append(min(len(steps), len(run) - 1))  # zero weights would leave nothing to look at
    if ending is Ending.SEPARATED and tried > SHOWN_CORRECTIONS:
        later = np.geomspace(SHOWN_CORRECTIONS + 1, tried, LATER_FRAMES).round().astype(int)
        steps = sorted({*steps, *later.tolist(), tried})
    models, mistakes = [run[n].model for n in steps], [run[n].mistake for n in steps]
    return Corrected(train, test, features, steps, models, mistakes, ending, tried)


def _scored(points: Labelled) -> Labelled:
    return points[:: max(1, ceil(len(points) / SCORED))]
