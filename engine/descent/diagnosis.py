"""Say what a run did. Each verdict is defined on the path, and none is guessed from the settings.

A verdict about what comes next ("stuck", "more steps help") is checked by running on.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from ..arrays import Array
from ..lazy import cached_property
from .data_losses import EXAMPLES
from .level_points import Ground, LevelPoint, level_point_near
from .runs import Run

MOST_STEPS = 500  # that can be given
# Distances, as shares of the picture's width.
ARRIVED = 0.002
NEARLY = 0.01
BESIDE = 0.02  # a saddle
SHORT_STEP = 0.005
LEVEL = 0.04  # a gradient no longer than this, on a surface of ordinary steepness


class Outcome(Enum):
    CONVERGED = auto()  # it came to a minimum, no higher than any in the picture, and stayed
    LOCAL_MINIMUM = auto()  # the same, but the picture has lower ground, and it would not leave
    SADDLE = auto()  # it is on level ground beside one, and would not leave
    HILLTOP = auto()  # the same
    FLAT = auto()  # it is on level ground above the lowest, and would not move
    SLOWED = auto()  # it is on level ground beside a saddle or a hilltop, but would get away
    NEARLY_THERE = auto()  # it is closing in on a minimum
    OSCILLATING = auto()  # most of its last steps turned back on the one before
    OVERSHOT = auto()  # a step has gone past the lowest ground on its way, and the loss rose
    NOISE_FLOOR = auto()  # it wanders, and with all the examples in each step it would end lower
    CRAWLING = auto()  # it has only gone downhill, lately straight on and in short steps
    LEFT_PICTURE = auto()  # it is outside, lower than all of the picture, and still falling
    UNDER_WAY = auto()  # none of the others
    DIVERGED = auto()  # it overflowed, or is growing and would go on growing
    UNDEFINED = auto()  # it reached a place with no value or no gradient


@dataclass(frozen=True)
class Diagnosis:
    outcome: Outcome
    step: int  # when it arrived, rose most, would get away, or ended
    zigzags: bool = False  # on its way to a minimum; if it diverged, ever more widely
    carried: bool = False  # that step set off uphill, on its momentum
    more_steps_help: bool = False  # every later step is lower, and the last one clearly so


def diagnose(run: Run) -> Diagnosis:
    with np.errstate(all="ignore"):
        case = _Case(run)
        return case.broke_down() or case.at_rest() or case.in_motion()


def _turns_back(path: Array) -> Array:
    """Return, for each step but the first, whether it is over 90° from the one before."""
    moves = np.diff(path, axis=0)
    return np.asarray((moves[1:] * moves[:-1]).sum(axis=1) < 0)


def _zigzags(path: Array) -> bool:
    turns = _turns_back(path)
    return bool(turns.sum() >= max(2, len(turns) / 2))


@dataclass(frozen=True, eq=False)
class _Case:
    run: Run

    @property
    def last(self) -> int:
        return len(self.run.path) - 1

    @cached_property
    def future(self) -> Run:
        """The same run, given more steps."""
        return replace(self.run, steps=max(MOST_STEPS, 2 * self.run.steps))

    def distances(self, path: Array, point: Array) -> Array:
        return np.asarray(np.linalg.norm(path - point, axis=1) / self.run.surface.width)

    def broke_down(self) -> Diagnosis | None:
        run = self.run
        if run.descent.undefined or np.isnan(run.losses[-1]):
            return Diagnosis(Outcome.UNDEFINED, self.last)
        overflowed = self.last < run.steps or np.isinf(run.losses[-1])
        growing = run.descent.diverged and not overflowed and self.future.descent.diverged
        if not (overflowed or growing or self.past_the_limit()):
            return None
        ending = run.path[-4:]
        widening = len(ending) > 2 and (np.diff(_lengths(ending)) > 0).all()
        return Diagnosis(Outcome.DIVERGED, self.last, bool(widening and _turns_back(ending).all()))

    def past_the_limit(self) -> bool:
        """Growth is then certain, however short the run, unless it starts on the valley's floor."""
        run, bowl = self.run, self.run.surface.quadratic
        if not (bowl and run.limit and run.step_size > run.limit * (1 + 1e-9)):
            return False
        return not bowl.on_the_floor(run.path[0])

    @cached_property
    def beside(self) -> LevelPoint | None:
        surface = self.run.surface
        return level_point_near(surface, self.run.path[-1], BESIDE * surface.width)

    def at_rest(self) -> Diagnosis | None:
        run, surface, point = self.run, self.run.surface, self.beside
        slope = float(np.linalg.norm(surface.gradient(run.path[-1])))
        high = run.losses[-1] > surface.extremes[0] + 1e-6 * surface.relief
        if high and slope * surface.width < 1e-6 * min(1, surface.relief):
            curved = abs(surface.hessian(run.path[-1])).max() > 1e-5 * min(1, surface.relief)
            if not curved and self.stays(run.path[-1], ARRIVED):
                return Diagnosis(Outcome.FLAT, self.last)
        if point is None:
            return None
        if point.ground is Ground.MINIMUM:
            return self.at_minimum(point)
        if slope > LEVEL * min(1, surface.relief):
            return None
        later = self.distances(self.future.path[self.last :], point.theta)
        if later.max() > BESIDE:
            gone = self.last + int(np.argmax(later > 2 * BESIDE))
            reachable = self.last < gone <= MOST_STEPS
            return Diagnosis(Outcome.SLOWED, gone) if reachable else None
        if later[-1] > max(later[0], 1e-9):
            return None
        outcome = Outcome.SADDLE if point.ground is Ground.SADDLE else Outcome.HILLTOP
        return Diagnosis(outcome, self.arrival(point, BESIDE))

    def at_minimum(self, point: LevelPoint) -> Diagnosis | None:
        surface, arrived = self.run.surface, self.arrival(point, ARRIVED)
        if arrived > self.last:
            return None
        if self.last - arrived < 20 and not self.stays(point.theta, ARRIVED, steps=20):
            return None  # it is only passing through
        zigzags = not self.run.stochastic and _zigzags(self.run.path[: arrived + 1])
        if point.value <= surface.extremes[0] + 1e-6 * surface.relief:
            return Diagnosis(Outcome.CONVERGED, arrived, zigzags)
        trapped = self.stays(point.theta, 5 * BESIDE)
        return Diagnosis(Outcome.LOCAL_MINIMUM, arrived, zigzags) if trapped else None

    def arrival(self, point: LevelPoint, within: float) -> int:
        away = np.flatnonzero(self.distances(self.run.path, point.theta) > within)
        return int(away[-1]) + 1 if len(away) else 0

    def stays(self, point: Array, within: float, steps: int | None = None) -> bool:
        longer = replace(self.run, steps=self.run.steps + steps) if steps else self.future
        return bool(self.distances(longer.path[self.last :], point).max() <= within)

    def in_motion(self) -> Diagnosis:
        """Judge by the last third of the run."""
        run, count = self.run, max(4, len(self.run.path) // 3)
        tail, losses = run.path[-count:], run.losses
        walked, gained = _lengths(tail).sum(), np.linalg.norm(tail[-1] - tail[0])
        uphill = np.flatnonzero(np.diff(losses) > 1e-12 * abs(losses[1:]))
        falling = not (uphill > self.last - count).any() and losses[-1] < losses[-len(tail)]

        def verdict(outcome: Outcome, step: int = self.last, *, carried: bool = False) -> Diagnosis:
            return Diagnosis(outcome, step, carried=carried, more_steps_help=self.would_gain())

        if run.stochastic:
            if not falling and gained < 0.4 * walked and self.noise_holds_it_up(len(tail)):
                return Diagnosis(Outcome.NOISE_FLOOR, self.last)
        elif _zigzags(tail):
            return Diagnosis(Outcome.OSCILLATING, self.last)
        elif len(uphill):
            worst = int(np.diff(losses).argmax())
            return verdict(Outcome.OVERSHOT, worst + 1, carried=self.carried(worst))
        point = self.beside
        if falling and point and point.ground is Ground.MINIMUM and self.closing_in(point):
            return verdict(Outcome.NEARLY_THERE)
        if falling and not run.surface.shows(tail[-1]) and losses[-1] < run.surface.extremes[0]:
            return Diagnosis(Outcome.LEFT_PICTURE, self.last)
        slow = _lengths(tail).max() < SHORT_STEP * run.surface.width
        steady = gained > 0.75 * walked and falling and not len(uphill) and not self.swung_round()
        return verdict(Outcome.CRAWLING if slow and steady else Outcome.UNDER_WAY)

    def closing_in(self, point: LevelPoint) -> bool:
        before, now = self.distances(self.run.path[-2:], point.theta)
        return bool(now < min(before, NEARLY))

    def carried(self, t: int) -> bool:
        """Whether step t set off up the slope, which only a memory of earlier steps can do."""
        return bool((self.run.path[t + 1] - self.run.path[t]) @ self.run.descent.gradients[t] > 0)

    def swung_round(self) -> bool:
        """With momentum, it is heading back towards where it began."""
        path = self.run.path
        backwards = (path[-1] - path[-2]) @ (path[-1] - path[0]) < 0
        return bool(backwards and self.run.step(self.last - 1).carried.any())

    def noise_holds_it_up(self, count: int) -> bool:
        exact = replace(self.run, batch_size=EXAMPLES)
        lowest, noisy = self.run.surface.extremes[0], self.run.losses[-count:].mean()
        calm = exact.losses[-count:].mean()
        return not exact.descent.diverged and bool(calm - lowest < (noisy - lowest) / 2)

    def would_gain(self) -> bool:
        if self.run.steps >= MOST_STEPS or len(self.future.path) <= MOST_STEPS:
            return False
        now, later = self.run.losses[-1], self.future.losses[self.last + 1 : MOST_STEPS + 1]
        excess = abs(now - self.run.surface.extremes[0])
        return bool(later.max() < now and now - later[-1] > 0.1 * excess)


def _lengths(path: Array) -> Array:
    return np.asarray(np.linalg.norm(np.diff(path, axis=0), axis=1))
