"""Follow a gradient downhill, and keep every step."""

from collections.abc import Callable
from dataclasses import dataclass
from math import hypot

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, non_negative, numbers, whole
from ..errors import InputError
from ..optimizers import Optimizer, fresh_optimizer

RUNAWAY = 1e12  # a run stops once it is this many times farther out than it began


@dataclass(frozen=True, eq=False)
class Descent:
    path: Array  # the start, then the point after each step; always finite
    gradients: Array  # the one used in each step
    step_sizes: Array  # α in each step
    diverged: bool  # it overflowed, or its growth shows no sign of ending
    undefined: bool  # it stopped early at a point with no gradient


def descend(
    gradient: Callable[[Array], ArrayLike],
    start: ArrayLike,
    *,
    optimizer: str | Optimizer = "gd",
    step_size: float,
    steps: int,
    decay: float = 0.0,
) -> Descent:
    """Repeat θ ← θ − αd, where the optimizer makes d from the gradient at θ.

    With `decay`, step t uses α / (1 + decay·t). A run that blows up ends early.
    """
    theta = numbers(start, "start").astype(float)
    alphas = non_negative(step_size, "step_size") / (
        1 + non_negative(decay, "decay") * np.arange(whole(steps, "steps", most=10**7))
    )
    rule = fresh_optimizer(optimizer)
    path = [theta]
    gradients: list[Array] = []
    blew_up = undefined = False
    reach = 1 + _length(theta)
    with np.errstate(all="ignore"):
        for alpha in alphas.tolist():
            try:
                g = np.array(gradient(theta.copy()), dtype=float)
            except OverflowError:
                g = np.full_like(theta, np.inf)
            if g.shape != theta.shape:
                raise InputError(f"The gradient has shape {g.shape}, but start has {theta.shape}.")
            theta = theta - alpha * rule.direction(g)
            distance = _length(theta)
            if not distance < RUNAWAY * reach and (gradients or not np.isfinite(distance)):
                undefined = bool(np.isnan(g).any())
                blew_up = not undefined
                break
            if not gradients:
                reach += distance
            path.append(theta)
            gradients.append(g)
        points, slopes = np.array(path), np.reshape(gradients, (len(gradients), *theta.shape))
        growing = _runs_away(points, slopes) or (
            not rule.adaptive and _overshoots_ever_more(slopes)
        )
    return Descent(points, slopes, alphas[: len(slopes)], blew_up or growing, undefined)


def _length(vector: Array) -> float:
    return hypot(*vector.ravel().tolist())


def _runs_away(path: Array, gradients: Array) -> bool:
    """It is far from where it began, and the ground is still getting steeper."""
    if len(gradients) < 4 or _length(path[-1]) < 10 * (1 + _length(path[0])):
        return False
    sizes = np.linalg.norm(gradients.reshape(len(gradients), -1), axis=1)
    first, _, third, last = (quarter.mean() for quarter in np.array_split(sizes, 4))
    return bool(last > 1.5 * max(first, third))


def _overshoots_ever_more(gradients: Array) -> bool:
    """Each of the last steps jumped across the valley to a steeper place, and this is not easing.

    It shows long before any number is large. Adaptive rules do the same in bursts, and recover.
    """
    if len(gradients) < 5:
        return False
    # Differences fade what changes slowly, so that a flat direction cannot hide a steep one.
    order = min(6, len(gradients) // 3)
    last = np.diff(gradients[-12 - order :].reshape(-1, gradients[0].size), order, axis=0)
    growth = np.diff(np.log(np.linalg.norm(last, axis=1)))
    crossed = (last[1:] * last[:-1]).sum(axis=1) < 0
    return bool(
        crossed.all() and growth.min() > 1e-9 and growth[-2:].sum() > 0.95 * growth[:2].sum()
    )
