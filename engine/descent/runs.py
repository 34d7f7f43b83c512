"""One run of one optimizer on one surface."""

from dataclasses import dataclass
from math import hypot, inf
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Array, Labels
from ..batches import random_batches
from ..lazy import cached_property
from ..optimizers import Optimizer, fresh_optimizer
from .data_losses import EXAMPLES, DataLoss
from .descend import Descent, descend
from .surfaces import LARGEST, Surface

if TYPE_CHECKING:
    from .diagnosis import Diagnosis


@dataclass(frozen=True, eq=False)
class Step:
    """Everything in one update, θ ← θ − αd."""

    theta: Array
    gradient: Array
    step_size: float
    rule: Optimizer  # its memory, just after this step
    direction: Array
    carried: Array  # the part of d that momentum brings from earlier steps

    @property
    def move(self) -> Array:
        return -self.step_size * self.direction


@dataclass(frozen=True, eq=False)
class Run:
    surface: Surface
    start: tuple[float, ...]
    optimizer: Optimizer
    step_size: float
    steps: int
    batch_size: int = EXAMPLES  # on a `DataLoss`
    decay: float = 0.0

    @property
    def stochastic(self) -> bool:
        return isinstance(self.surface, DataLoss) and self.batch_size < EXAMPLES

    @cached_property
    def batches(self) -> Labels:
        """The rows that each step sees, on a `DataLoss`."""
        return random_batches(EXAMPLES, self.batch_size, self.steps)

    @cached_property
    def descent(self) -> Descent:
        surface, batches = self.surface, iter(self.batches if self.stochastic else ())

        def gradient(theta: Array) -> Array:
            if isinstance(surface, DataLoss) and self.stochastic:
                return surface.gradient(theta, next(batches))
            g = surface.gradient(theta)
            too_steep = LARGEST < hypot(*g.tolist()) < inf  # for Adam and its like to square
            return np.full_like(g, inf) if too_steep else g

        return descend(
            gradient,
            self.start,
            optimizer=self.optimizer,
            step_size=self.step_size,
            steps=self.steps,
            decay=self.decay,
        )

    @property
    def path(self) -> Array:
        return self.descent.path

    @cached_property
    def losses(self) -> Array:
        """The loss on all the data at each point of the path."""
        with np.errstate(over="ignore"):
            return self.surface.value(self.path.T)

    @property
    def examples_seen(self) -> Array:
        return self.batch_size * np.arange(len(self.path), dtype=float)

    def step(self, t: int) -> Step:
        """Replay the optimizer as far as the step that leaves `path[t]`."""
        rule, gradients = fresh_optimizer(self.optimizer), self.descent.gradients
        for gradient in gradients[:t]:
            rule.direction(gradient)
        earlier = rule.velocity
        direction = rule.direction(gradients[t])
        carried = rule.carried(earlier) * np.ones_like(direction)
        return Step(
            self.path[t], gradients[t], self.descent.step_sizes[t], rule, direction, carried
        )

    @cached_property
    def diagnosis(self) -> "Diagnosis":
        from .diagnosis import diagnose  # which runs other `Run`s, to check what it says

        return diagnose(self)

    @property
    def limit(self) -> float | None:
        """2/L, where that theory holds: for plain descent on a quadratic."""
        plain = type(self.optimizer) is Optimizer and not self.stochastic and not self.decay
        return self.surface.quadratic.limit if plain and self.surface.quadratic else None

    @property
    def overshoot(self) -> float | None:
        """αL − 1: along the steepest axis, each overshoot as a share of the last."""
        return self.limit and 2 * self.step_size / self.limit - 1

    @property
    def late_loss(self) -> float:
        """The median loss over the last third of the run."""
        return float(np.median(self.losses[-len(self.losses) // 3 :]))

    def tangents(self, reach: float) -> tuple[Array, Array]:
        """On a curve, return the x and the f of both ends of the tangent at each step."""
        either_way = np.array([-reach, reach])
        rise = self.surface.gradient(self.path) * either_way
        return self.path + either_way, self.losses[:, None] + rise
