"""A training run on MNIST's plain pixels, watched as it goes."""

from collections.abc import Generator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from math import ceil

import numpy as np

from ..classification.model import Classifier
from ..classification.plane import Labelled
from ..classification.report import Score
from ..classification.training import training
from .features import pixel_features
from .mnist import load_mnist, to_ink

VALIDATION = 2000  # the last training digits, unless the run asks for all of them
WATCHED = 1000  # the training curve is measured on the first so many
CHECKS = 30


@cache
def training_set() -> Labelled:
    """One copy, shared by every run. It is shuffled, as MNIST's last digits are easy ones."""
    mnist = load_mnist()
    order = np.random.default_rng(0).permutation(len(mnist.train_labels))
    return Labelled(pixel_features(to_ink(mnist.train_images[order])), mnist.train_labels[order])


@cache
def testing_set() -> Labelled:
    return Labelled(pixel_features(to_ink(load_mnist().test_images)), load_mnist().test_labels)


@dataclass(frozen=True)
class Plan:
    hidden: tuple[int, ...]
    optimizer: str
    step_size: float
    batch_size: int
    epochs: int
    weight_decay: float
    examples: int
    seed: int = 0


@dataclass(frozen=True)
class Check:
    epoch: float
    train: Score
    validation: Score | None


@dataclass(frozen=True)
class Progress:
    first: Classifier  # before any training
    model: Classifier
    checks: tuple[Check, ...]
    share_done: float


class Trouble(Enum):
    STEP_TOO_LARGE = auto()
    OVERFITTING = auto()
    UNFINISHED = auto()


def experiment(plan: Plan) -> Generator[Progress, None, None]:
    """Yield often enough to be paused at once, and measure about `CHECKS` times."""
    everything = training_set()
    train, validation = everything[: plan.examples], everything[plan.examples :][-VALIDATION:]
    watched = train[:WATCHED]
    steps = plan.epochs * ceil(len(train) / plan.batch_size)
    options = {name: value for name, value in vars(plan).items() if name != "examples"}
    checks: list[Check] = []
    for snapshot in training(train.X, train.y, every=min(ceil(steps / CHECKS), 200), **options):
        model, share = snapshot.model, snapshot.step / steps
        if snapshot.step == 0:
            first = model
        if share * CHECKS >= len(checks) or share == 1:
            held = (
                Score.of(model.forward(validation.X)[-1], validation.y) if len(validation) else None
            )
            checks.append(
                Check(snapshot.epoch, Score.of(model.forward(watched.X)[-1], watched.y), held)
            )
        yield Progress(first, model, tuple(checks), share)


def trouble(checks: tuple[Check, ...]) -> Trouble | None:
    """Read the curves as a teacher would."""
    losses, last = np.array([check.train.loss for check in checks]), checks[-1]
    if len(losses) < 2:
        return None
    late = losses[len(losses) // 2 - 1 :]
    bouncing = np.diff(late).clip(0).mean() > 0.04 * late.mean() and late.mean() > 0.45
    collapsed = last.train.error > 0.6 and (np.diff(losses) > 0).mean() > 0.15
    if bouncing or collapsed or losses[-1] > losses[0]:
        return Trouble.STEP_TOO_LARGE
    if losses[-1] > 0.5 * losses[0]:
        return Trouble.UNFINISHED
    if last.validation and last.validation.error > last.train.error + 0.04:
        return Trouble.OVERFITTING
    return None
