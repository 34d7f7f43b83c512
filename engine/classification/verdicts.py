"""Read a classifier's learning curves as a teacher would. Each verdict is defined on the curves."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from ..arrays import Labels
from .report import Score

GOOD_ERROR = 0.08


class Learning(Enum):
    DIVERGED = auto()  # the weights overflowed
    ROSE = auto()  # the loss ends well above both its start and that of even odds
    NOTHING = auto()  # it is hardly better than always naming the commonest class
    BOUNCING = auto()  # in its second half the loss is high, and often climbs
    OVERFITS = auto()  # it gets its own examples right, and errs clearly more on held-out ones
    FALLING = auto()  # many errors are left, and the loss fell in its last quarter
    LEVELLED = auto()  # many errors are left, and the loss hardly moved in its last quarter
    UNREMARKABLE = auto()


@dataclass(frozen=True)
class Verdict:
    learning: Learning
    step_too_large: bool  # the loss was once far above its start, which small steps never cause


def verdict(
    train: Sequence[Score], held_out: Sequence[Score], labels: Labels, held: int, *, diverged: bool
) -> Verdict:
    """Judge scores that were taken evenly through a run.

    `labels` are those of the training examples that were scored, and `held` counts the others.
    """
    losses, error = np.array([score.loss for score in train]), train[-1].error
    counts = np.bincount(labels)
    too_high = 1.3 * max(losses[0], np.log(max(2, len(counts))))
    guessing = 1 - counts.max() / len(labels)
    late, quarter = losses[len(losses) // 2 :], losses[-max(2, len(losses) // 4 + 1) :]
    climb = np.diff(late).clip(0).mean() if len(late) > 3 else 0

    if diverged:
        learning = Learning.DIVERGED
    elif error > 0.9 * guessing and len(losses) > 1:
        learning = Learning.NOTHING
    elif losses[-1] > too_high:
        learning = Learning.ROSE
    elif climb > 0.04 * late.mean() and late.mean() > 0.2 * np.log(len(counts)):
        learning = Learning.BOUNCING
    elif (
        error <= GOOD_ERROR and held and _beyond_luck(error, len(labels), held_out[-1].error, held)
    ):
        learning = Learning.OVERFITS
    elif error > GOOD_ERROR and losses[-1] < 0.98 * quarter[0] and losses[-1] <= quarter.min():
        learning = Learning.FALLING
    elif error > GOOD_ERROR and len(losses) > 3 and np.ptp(quarter) < 0.01 * losses[-1]:
        learning = Learning.LEVELLED
    else:
        learning = Learning.UNREMARKABLE
    return Verdict(learning, diverged or bool(losses.max() > too_high))


def _beyond_luck(train_error: float, trained: int, held_error: float, held: int) -> bool:
    """The held-out error is larger by half, by four points, and by two standard errors.

    A standard error means little with fewer than five mistakes.
    """
    if round(held_error * held) < 5:
        return False
    pooled = (train_error * trained + held_error * held) / (trained + held)
    luck = 2 * np.sqrt(pooled * (1 - pooled) * (1 / trained + 1 / held))
    return bool(held_error - train_error > max(0.04, train_error / 2, luck))
