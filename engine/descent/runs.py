"""One run on one surface, and a diagnosis of how it went."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from ..arrays import Array, Labels
from ..optimizers import Optimizer, fresh_optimizer
from .data_losses import EXAMPLES, DataLoss
from .descend import Descent, descend
from .surfaces import Surface

CLOSE = 0.002  # "arrived" means within this share of the picture's width


class Outcome(Enum):
    CONVERGED = auto()
    LOCAL_MINIMUM = auto()
    SADDLE = auto()
    HILLTOP = auto()
    FLAT = auto()
    UNDER_WAY = auto()
    CRAWLING = auto()
    OSCILLATING = auto()
    NOISE_FLOOR = auto()
    DIVERGED = auto()
    UNDEFINED = auto()


@dataclass(frozen=True)
class Diagnosis:
    outcome: Outcome
    step: int  # when it arrived or stopped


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
    def batches(self) -> list[Labels]:
        surface = self.surface
        return (
            surface.schedule(self.batch_size, self.steps) if isinstance(surface, DataLoss) else []
        )

    @cached_property
    def descent(self) -> Descent:
        surface, batches = self.surface, iter(self.batches)

        def gradient(theta: Array) -> Array:
            if isinstance(surface, DataLoss):
                return surface.gradient(theta, next(batches))
            return surface.gradient(theta)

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
        return self.surface.value(self.path.T)

    @property
    def examples_seen(self) -> Array:
        return np.cumsum([0.0, *map(len, self.batches)])[: len(self.path)]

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
    def diagnosis(self) -> Diagnosis:
        last = len(self.path) - 1
        if self.descent.undefined or np.isnan(self.losses[-1]):
            return Diagnosis(Outcome.UNDEFINED, last)
        if self.descent.diverged or self._past_the_limit or np.isinf(self.losses[-1]):
            return Diagnosis(Outcome.DIVERGED, last)
        with np.errstate(all="ignore"):
            return self._at_rest() or Diagnosis(self._in_motion(), last)

    @property
    def limit(self) -> float | None:
        """2/L, where that theory holds: for plain descent on a quadratic."""
        plain = type(self.optimizer) is Optimizer and not self.stochastic and not self.decay
        return self.surface.quadratic.limit if plain and self.surface.quadratic else None

    @property
    def _past_the_limit(self) -> bool:
        """Growth is then certain, however short the run, unless it starts on the valley's floor."""
        bowl = self.surface.quadratic
        if not (bowl and self.limit and self.step_size > self.limit * (1 + 1e-9)):
            return False
        return bool(abs((self.path[0] - bowl.bottom) @ bowl.directions[:, -1]) > 1e-12)

    def _at_rest(self) -> Diagnosis | None:
        """Newton's step says how far off the nearest level point is; the curvature, what it is."""
        end, (low, high) = self.path[-1], self.surface.window[0]
        slope, H = self.surface.gradient(end), self.surface.hessian(end)
        if not (np.isfinite(H).all() and np.isfinite(slope).all()):
            return None
        lowest, highest = self.surface.extremes
        negligible = 1e-6 * (highest - lowest)
        change = abs(slope).max() * (high - low) + abs(H).max() * (high - low) ** 2
        if change < negligible < self.losses[-1] - lowest:
            return Diagnosis(Outcome.FLAT, len(self.path) - 1)
        newton = np.linalg.lstsq(H, slope)[0]
        if np.linalg.norm(H @ newton - slope) > 0.1 * np.linalg.norm(slope):
            return None  # a straight slope, with no level point
        curvatures = np.linalg.eigvalsh(H)
        falls_away = curvatures[0] < -1e-6 * abs(curvatures).max()
        near = CLOSE * (high - low) * (10 if falls_away else 1)
        away = np.flatnonzero(np.linalg.norm(self.path - (end - newton), axis=1) > near)
        arrived = int(away[-1]) + 1 if len(away) else 0
        if arrived > max(0, len(self.path) - 3):  # not there, or only passing through
            return None
        # Curvature alone misses a shelf such as x³, so look around as well.
        angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
        ring = (high - low) / 100 * np.array([np.cos(angles), np.sin(angles)])[: len(end)]
        around = self.surface.value(end[:, None] + ring)
        if falls_away or around.min() < self.surface.value(end - newton) - 1e-3 * negligible:
            return Diagnosis(Outcome.HILLTOP if curvatures[-1] < 0 else Outcome.SADDLE, arrived)
        deepest = self.surface.value(end - newton) <= lowest + negligible
        return Diagnosis(Outcome.CONVERGED if deepest else Outcome.LOCAL_MINIMUM, arrived)

    def _in_motion(self) -> Outcome:
        """Compare the ground gained in the last third of the run with the distance walked."""
        tail = self.path[-max(3, len(self.path) // 3) :]
        walked = np.linalg.norm(np.diff(tail, axis=0), axis=1).sum()
        wandering = np.linalg.norm(tail[-1] - tail[0]) < 0.4 * walked
        climbed = np.diff(self.losses[-len(tail) :]).max(initial=0) > 0
        if self.stochastic and wandering:
            return Outcome.NOISE_FLOOR
        if not self.stochastic and (wandering or climbed):
            return Outcome.OSCILLATING
        low, high = self.surface.window[0]
        return Outcome.CRAWLING if walked < len(tail) * (high - low) / 100 else Outcome.UNDER_WAY
