"""A fair race: every optimizer gets the step size that serves it best, by the same trial."""

from dataclasses import replace

import numpy as np

from .runs import Run

CANDIDATES = [float(f"{digit}e{power}") for power in range(-4, 1) for digit in (1, 2, 3, 5)]
_TRIAL_STEPS = 100


def fair_step_size(run: Run) -> float:
    """Try each candidate in place of the run's own α, and return the one that gets low soonest.

    One that keeps to the picture comes before any that leaves it.
    """
    trials = [replace(run, step_size=a, steps=min(run.steps, _TRIAL_STEPS)) for a in CANDIDATES]
    for trial in sorted(trials, key=_rank):
        if not replace(trial, steps=run.steps).descent.diverged:
            return trial.step_size
    return CANDIDATES[0]


def _rank(trial: Run) -> tuple[bool, float]:
    """Lower is better. The mean of log(f − lowest) counts every tenfold gain alike."""
    surface = trial.surface
    if len(trial.path) <= trial.steps or not np.isfinite(trial.losses).all():
        return True, np.inf
    excess = (trial.losses - surface.extremes[0]).clip(0) + 1e-5 * surface.relief + 1e-300
    late = excess[len(excess) // 2 :].max()  # so that one which lands well and then bolts loses
    strays = surface.shows(trial.path[0]) and not surface.shows(trial.path).all()
    return bool(strays), float(np.log(excess).mean() + np.log(late))
