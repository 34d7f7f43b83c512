"""A training run on MNIST's plain pixels, watched as it goes."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from math import ceil

import numpy as np

from ..classification.model import Classifier
from ..classification.plane import Labelled
from ..classification.report import Score
from ..classification.training import DivergedError, training
from ..classification.verdicts import Verdict, verdict
from .features import pixel_features
from .mnist import SIDE, load_mnist, to_ink

VALIDATION = 2000  # the last training digits, unless the run asks for all of them
WATCHED = 1000  # the training curve is measured on the first so many
CHECKS = 30
BETWEEN_YIELDS = 10**9  # weights times examples, which is some hundredths of a second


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

    @property
    def steps(self) -> int:
        return self.epochs * ceil(self.examples / self.batch_size)


@dataclass(frozen=True)
class Check:
    step: int
    epoch: float
    train: Score
    validation: Score | None


@dataclass(frozen=True, eq=False)
class Progress:
    first: Classifier  # before any training
    model: Classifier
    checks: tuple[Check, ...]
    step: int  # of `model`, which may be past the last check
    share_done: float
    diverged: bool = False  # just after the last check

    @property
    def is_checked(self) -> bool:
        return self.diverged or self.step == self.checks[-1].step

    @property
    def is_last(self) -> bool:
        return self.diverged or self.share_done == 1


def experiment(plan: Plan) -> Generator[Progress, None, None]:
    """Yield often enough to be paused at once, and measure about `CHECKS` times."""
    steps = plan.steps
    weights = sum(inputs * outputs for inputs, outputs in pairwise((SIDE**2, *plan.hidden, 10)))
    work = weights * (plan.batch_size + 50)  # a step's update costs about as much as 50 examples
    stride = min(ceil(steps / CHECKS), 200, ceil(BETWEEN_YIELDS / work))
    try:
        for progress in _watched(plan, [*range(0, steps, stride), steps], steps / CHECKS):
            yield progress
    except DivergedError as error:
        if len(progress.checks) < 4 and error.step <= 1000:  # too soon for a curve, so look closer
            closer = np.geomspace(1, error.step, CHECKS).round().astype(int).tolist()
            with suppress(DivergedError):
                for replayed in _watched(plan, closer, 0):
                    progress = replayed
        yield replace(progress, share_done=progress.checks[-1].step / steps, diverged=True)


def measured(plan: Plan, progress: Progress) -> Progress:
    """Return it with a check of its very model, which may be past the last of its checks."""
    if progress.is_checked:
        return progress
    check = _check(plan, progress.model, progress.step)
    return replace(progress, checks=(*progress.checks, check))


def judge(plan: Plan, progress: Progress) -> Verdict:
    watched, validation = _sets(plan)
    train = [check.train for check in progress.checks]
    held = [check.validation for check in progress.checks if check.validation]
    return verdict(train, held, watched.y, len(validation), diverged=progress.diverged)


def _sets(plan: Plan) -> tuple[Labelled, Labelled]:
    """Return the training digits that are scored, and the validation digits."""
    train, unused = training_set()[: plan.examples], training_set()[plan.examples :]
    return train[:WATCHED], unused[-VALIDATION:]


def _watched(plan: Plan, stops: list[int], steps_per_check: float) -> Iterator[Progress]:
    train = training_set()[: plan.examples]
    options = {name: value for name, value in vars(plan).items() if name != "examples"}
    checks: list[Check] = []
    for snapshot in training(train.X, train.y, at=stops, **options):
        model, step = snapshot.model, snapshot.step
        if step == 0:
            first = model
        if step >= len(checks) * steps_per_check or step == stops[-1]:
            checks.append(_check(plan, model, step))
        yield Progress(first, model, tuple(checks), step, step / stops[-1])


def _check(plan: Plan, model: Classifier, step: int) -> Check:
    watched, validation = _sets(plan)
    held = _score(model, validation) if len(validation) else None
    return Check(step, step / (plan.steps // plan.epochs), _score(model, watched), held)


def _score(model: Classifier, digits: Labelled) -> Score:
    return Score.of(model.forward(digits.X)[-1], digits.y)
