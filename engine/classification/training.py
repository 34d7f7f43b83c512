"""Training: mini-batch descent on the mean cross-entropy.

`sgd` is the whole algorithm. `training` checks its input, and stops it now and then to look.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Labels, class_labels, non_negative, numbers, whole
from ..batches import batches
from ..errors import InputError
from ..optimizers import Optimizer, fresh_optimizer
from .activations import ACTIVATIONS
from .model import Classifier

MAX_CLASSES = 1000
RUNAWAY = 1e9  # weights this large mean divergence, and their scores still fit in a float


def sgd(
    model: Classifier,
    X: Array,
    y: Labels,
    stream: Iterable[Labels | slice],
    alphas: Iterable[float],
    rule: Optimizer,
    weight_decay: float = 0.0,
    bias: bool = True,
) -> Iterator[Array]:
    """For each batch of rows in the stream, take the step θ ← θ − αd in place, and yield θ."""
    theta = model.parameters
    for rows, alpha in zip(stream, alphas, strict=False):
        gradient = model.gradient(X[rows], y[rows], weight_decay)
        theta -= alpha * rule.direction(gradient)
        if not bias:
            for layer in model.layers:
                layer.bias[:] = 0
        yield theta


class DivergedError(InputError):
    """The weights had grown without bound by this step."""

    def __init__(self, step: int, step_size: float) -> None:
        super().__init__(f"Training diverged. Try a step size below {step_size:g}.")
        self.step = step


@dataclass(frozen=True)
class Snapshot:
    step: int
    epoch: float
    model: Classifier


def training(
    X: ArrayLike,
    y: ArrayLike,
    *,
    hidden: Sequence[int] = (),
    optimizer: str | Optimizer = "gd",
    step_size: float,
    batch_size: int,
    epochs: int,
    shuffle: bool = True,
    bias: bool = True,
    seed: int = 0,
    activation: str = "relu",
    weight_decay: float = 0.0,
    anneal: bool = False,
    every: int | None = None,
    at: Iterable[int] | None = None,
    classes: int = 2,
    start: Classifier | None = None,
) -> Iterator[Snapshot]:
    """Yield the model before training, after every `every` steps (default: an epoch), and last.

    With `at`, yield after those steps instead, and stop at the last of them.
    `weight_decay` λ adds (λ/2)‖θ‖² to the loss, leaving the biases free. With `anneal`, the step
    size falls in a straight line to zero. There are `classes` outputs, or more if y needs them.
    With `start`, a model of the same sizes, training begins from a copy of its weights.
    """
    X = numbers(X, "X", ndim=2, finite=False)  # a NaN shows in θ, without a pass over X to find it
    y = class_labels(y, "y", count=len(X), classes=MAX_CLASSES)
    step_size = non_negative(step_size, "step_size")
    weight_decay = non_negative(weight_decay, "weight_decay")
    steps_per_epoch = ceil(len(X) / whole(batch_size, "batch_size", least=1))
    steps = whole(epochs, "epochs") * steps_per_epoch
    every = steps_per_epoch if every is None else whole(every, "every", least=1)
    if activation not in ACTIVATIONS:
        raise InputError(f"activation must be one of {', '.join(ACTIVATIONS)}.")
    if np.ndim(hidden) != 1:
        raise InputError("hidden must list the layers' sizes, such as (128,) for one layer.")
    widths = [whole(units, "A hidden layer's size", least=1) for units in hidden]

    sizes = (X.shape[1], *widths, max(classes, int(y.max()) + 1))
    model = Classifier.untrained(sizes, activation, seed, X.dtype)
    if start:
        model.parameters[:] = start.parameters
    alphas = (step_size * (1 - n / steps) if anneal else step_size for n in count())
    stream = batches(len(X), batch_size, shuffle=shuffle, seed=seed)
    run = sgd(model, X, y, stream, alphas, fresh_optimizer(optimizer), weight_decay, bias)

    yield Snapshot(0, 0.0, model.with_parameters(model.parameters.copy()))
    stops = [*range(0, steps, every), steps] if at is None else sorted({0, *map(int, at)})
    for first, last in pairwise(stops):
        with np.errstate(all="ignore"):  # overflow is reported once, below
            for _ in range(first, last):
                theta = next(run)
        if not abs(theta).max() < RUNAWAY:
            numbers(X, "X")  # which refuses X, if the cause is a NaN there
            raise DivergedError(last, step_size)
        yield Snapshot(last, last / steps_per_epoch, model.with_parameters(theta.copy()))


def train_classifier(
    X: ArrayLike,
    y: ArrayLike,
    *,
    hidden: Sequence[int] = (),
    optimizer: str | Optimizer = "gd",
    step_size: float,
    batch_size: int,
    epochs: int,
    shuffle: bool = True,
    bias: bool = True,
    seed: int = 0,
    activation: str = "relu",
    weight_decay: float = 0.0,
    anneal: bool = False,
) -> Classifier:
    """Run `training` to its end and return the model."""
    for snapshot in training(
        X,
        y,
        hidden=hidden,
        optimizer=optimizer,
        step_size=step_size,
        batch_size=batch_size,
        epochs=epochs,
        shuffle=shuffle,
        bias=bias,
        seed=seed,
        activation=activation,
        weight_decay=weight_decay,
        anneal=anneal,
    ):
        model = snapshot.model
    return model
