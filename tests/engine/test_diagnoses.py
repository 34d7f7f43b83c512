"""Each verdict on a descent is checked against the path, by other means than those that gave it."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import minimize

from engine import Formula
from engine.descent.data_losses import EXAMPLES, LineFit, TwoClasses
from engine.descent.diagnosis import Outcome
from engine.descent.race import fair_step_size
from engine.descent.runs import Run
from engine.descent.surfaces import Bowl, Curve, Minima, Rosenbrock, Saddle
from engine.optimizers import OPTIMIZERS, Adam, Momentum, Optimizer, RMSprop

FIXED = [
    Curve(),
    Bowl(3.5, 0),
    Bowl(40, 25),
    Rosenbrock(),
    Saddle(),
    Minima(),
    LineFit(),
    TwoClasses(),
]
TYPED = [
    *("x^2 + 3y^2 + sin(3x)", "sin(x) + cos(y)", "x^2 - y^2", "x^3 + y^2", "|x| + y^2", "x + y"),
    *("log(x + 3) + y^2", "-exp(-5x^2 - 5y^2)", "max(0, 1 - xy)", "exp(x^2 + y^2)", "x^4 + y^4"),
]
SURFACES = [*FIXED, *FIXED, *map(Formula, TYPED)]
STUCK = (Outcome.LOCAL_MINIMUM, Outcome.SADDLE, Outcome.HILLTOP, Outcome.FLAT)


def random_run(rng):
    surface = SURFACES[rng.integers(len(SURFACES))]
    anywhere = np.array([rng.uniform(*span) for span in surface.window]).round(3)
    start = [surface.start, anywhere, anywhere * (rng.random(len(anywhere)) < 0.5)][rng.integers(3)]
    kind = rng.choice([Optimizer, *OPTIMIZERS.values()])
    steps, batch = rng.choice([5, 10, 30, 60, 60, 150, 500]), rng.choice([1, 4, 20, 39, 40, 40, 40])
    alpha, decay = 10 ** rng.uniform(-3.5, 0.5), rng.choice([0, 0, 0, 0.05])
    return Run(surface, tuple(start), kind(), alpha, int(steps), int(batch), decay)


def slope(surface, theta):
    nudges = 1e-6 * np.eye(len(theta))
    return np.array([surface.value(theta + h) - surface.value(theta - h) for h in nudges]) / 2e-6


def reversals(path):
    moves = np.diff(path, axis=0)
    return [a @ b < 0 for a, b in pairwise(moves)]


def distance_to_a_minimum(run):
    end, width = run.path[-1], run.surface.width
    nearby = np.vstack([end, end + width / 1000 * np.eye(len(end))])
    options = {"initial_simplex": nearby, "xatol": 1e-5, "fatol": 1e-14}
    found = minimize(run.surface.value, end, method="Nelder-Mead", options=options)
    # Along a level valley the search may drift, so measure to the first place that is as low.
    shares = np.linspace(0, 1, 200)
    line = end[:, None] + np.outer(found.x - end, shares)
    low = run.surface.value(line) <= found.fun + 1e-3 * (run.losses[-1] - found.fun) + 1e-12
    return shares[low.argmax()] * np.linalg.norm(found.x - end) / width, found.fun


def check(run):
    said, surface, path, losses = run.diagnosis, run.surface, run.path, run.losses
    outcome, end = said.outcome, path[-1]
    longer = replace(run, steps=500)
    if said.more_steps_help:
        assert run.steps < 500
        assert (longer.losses[run.steps + 1 :] < losses[-1]).all()
    if outcome in STUCK and run.steps < 500:
        assert np.linalg.norm(longer.path[-1] - end) < 0.11 * surface.width
        assert longer.losses[-1] > losses[-1] - 0.01 * surface.relief
    if outcome in (Outcome.SADDLE, Outcome.HILLTOP, Outcome.FLAT, Outcome.SLOWED):
        assert np.linalg.norm(slope(surface, end)) < 0.05
    match outcome:
        case Outcome.CONVERGED | Outcome.LOCAL_MINIMUM:
            distance, value = distance_to_a_minimum(run)
            assert distance < 0.004
            lowest = np.nanmin(surface.grid(121)[1])
            assert (value < lowest + 1e-4) if outcome is Outcome.CONVERGED else (value > lowest)
            assert np.ptp(path[said.step :], axis=0).max() <= 0.004 * surface.width
            assert not said.zigzags or sum(reversals(path[: said.step + 1])) >= 2
        case Outcome.NEARLY_THERE:
            assert distance_to_a_minimum(run)[0] < 0.015
        case Outcome.SLOWED:
            assert np.linalg.norm(longer.path[said.step] - end) > 0.015 * surface.width
        case Outcome.OSCILLATING:
            assert np.mean(reversals(path[-max(4, len(path) // 3) :])) >= 0.5
        case Outcome.OVERSHOT:
            assert losses[said.step] > losses[said.step - 1]
            assert not said.carried or isinstance(run.optimizer, Momentum | Adam)
        case Outcome.CRAWLING:
            assert (np.diff(losses) <= 1e-12 * abs(losses[1:])).all()
            assert 0 < np.linalg.norm(path[-1] - path[-2]) < surface.width / 200
        case Outcome.NOISE_FLOOR:
            assert run.batch_size < EXAMPLES
            third = max(4, len(path) // 3)
            assert replace(run, batch_size=EXAMPLES).losses[-third:].mean() < losses[-third:].mean()
        case Outcome.LEFT_PICTURE:
            assert any(not a <= x <= b for x, (a, b) in zip(end, surface.window, strict=True))
            assert losses[-1] < losses[-2]
        case Outcome.DIVERGED:
            far = replace(run, steps=5000)
            assert len(far.path) <= 5000 or np.linalg.norm(far.path[-1]) > 2 * surface.width
            assert not said.zigzags or reversals(path)[-1]
        case Outcome.UNDEFINED:
            assert surface.why_undefined(end)
    return outcome


@pytest.mark.parametrize("seed", range(6))
def test_every_claim_holds_for_random_settings(seed):
    rng, seen = np.random.default_rng(seed), Counter()
    with np.errstate(all="ignore"):
        for _ in range(500):
            seen[check(random_run(rng))] += 1
    assert len(seen) >= 12
    assert seen[Outcome.UNDER_WAY] < 125  # saying nothing is always true


@pytest.mark.parametrize(
    ("surface", "start", "step_size", "steps", "batch", "outcome"),
    [
        (Bowl(3.5, 0), (-2.6, 1.8), 0.5, 60, EXAMPLES, Outcome.CONVERGED),
        (Bowl(3.5, 0), (0, 0), 0.5, 60, EXAMPLES, Outcome.CONVERGED),
        (Bowl(3.5, 0), (-2.6, 1.8), 0.005, 60, EXAMPLES, Outcome.CRAWLING),
        (Bowl(4, 0), (-2.6, 1.8), 0.5, 60, EXAMPLES, Outcome.OSCILLATING),
        (Bowl(5, 0), (-2.6, 1.8), 0.41, 60, EXAMPLES, Outcome.DIVERGED),
        (Rosenbrock(), (-1.2, 1.8), 0.0005, 500, EXAMPLES, Outcome.CRAWLING),
        (Rosenbrock(), (-1.2, 1.8), 0.1, 500, EXAMPLES, Outcome.DIVERGED),
        (Saddle(), (-2, 0), 0.1, 60, EXAMPLES, Outcome.SADDLE),
        (Saddle(), (-2, 0.0001), 0.1, 60, EXAMPLES, Outcome.SLOWED),
        (Saddle(), (-2, 0.0001), 0.1, 30, EXAMPLES, Outcome.CRAWLING),
        (Saddle(), (-2, 0.0001), 0.5, 60, EXAMPLES, Outcome.CONVERGED),
        (Minima(), (2, 1.6), 0.1, 100, EXAMPLES, Outcome.LOCAL_MINIMUM),
        (Minima(), (-2, -1.6), 0.1, 100, EXAMPLES, Outcome.CONVERGED),
        (Curve(), (3,), 0.2, 100, EXAMPLES, Outcome.LOCAL_MINIMUM),
        (LineFit(), (-1, 2), 0.2, 200, 2, Outcome.NOISE_FLOOR),
        (LineFit(), (-1, 2), 0.001, 60, 8, Outcome.CRAWLING),
        (LineFit(), (-1, 2), 1.5, 60, 2, Outcome.DIVERGED),
        (Formula("log(x) + y^2"), (1, 1), 0.3, 60, EXAMPLES, Outcome.UNDEFINED),
        (Formula("x^2 - y^2"), (1, 1), 0.1, 60, EXAMPLES, Outcome.DIVERGED),
        (Formula("x + y"), (1, 1), 0.1, 60, EXAMPLES, Outcome.LEFT_PICTURE),
        (Formula("sin(x) + cos(y)"), (2, 1.5), 0.1, 60, EXAMPLES, Outcome.NEARLY_THERE),
        (Formula("-x^2 - y^2"), (0, 0), 0.1, 20, EXAMPLES, Outcome.HILLTOP),
        (Curve(), (0.254,), 0.1, 20, EXAMPLES, Outcome.SLOWED),
        (Formula("x^3 + y^2"), (1, 1), 0.1, 500, EXAMPLES, Outcome.SADDLE),
        (Bowl(10, 0), (-2.6, 0.001), 0.21, 5, EXAMPLES, Outcome.DIVERGED),
        (Formula("-exp(-20x^2-20y^2)"), (2, 2), 0.1, 60, EXAMPLES, Outcome.FLAT),
    ],
)
def test_diagnoses(surface, start, step_size, steps, batch, outcome):
    assert Run(surface, start, Optimizer(), step_size, steps, batch).diagnosis.outcome == outcome


def test_the_step_count_is_when_it_arrived():
    """Each step halves x, and 3/2⁸ is the first within 0.2% of a window 6 wide."""
    assert Run(Bowl(1, 0), (3, 0), Optimizer(), 0.5, 60).diagnosis.step == 8


@pytest.mark.parametrize(
    ("start", "zigzags"), [((-2.6, 1.8), True), ((2.5, 0), False), ((0, 0), False)]
)
def test_only_a_path_that_turns_back_zigzags(start, zigzags):
    assert Run(Bowl(3.5, 0), start, Optimizer(), 0.5, 60).diagnosis.zigzags == zigzags


@pytest.mark.parametrize(("surface", "steps"), [(Bowl(3.5, 0), 10), (TwoClasses(), 60)])
def test_momentum_that_has_shot_past_is_not_crawling(surface, steps):
    said = Run(surface, surface.start, Momentum(), 0.1, steps).diagnosis
    assert (said.outcome, said.carried) == (Outcome.OVERSHOT, True)


def test_a_steep_wall_is_not_level_ground():
    run = Run(Rosenbrock(), Rosenbrock.start, RMSprop(), 0.0004, 60)
    assert np.linalg.norm(Rosenbrock().gradient(run.path[-1])) > 50
    assert run.diagnosis.outcome == Outcome.CRAWLING


@pytest.mark.parametrize("surface", [*FIXED, Formula(TYPED[0])], ids=lambda s: type(s).__name__)
@pytest.mark.parametrize("kind", OPTIMIZERS.values())
def test_in_a_race_no_much_smaller_or_larger_step_size_does_clearly_better(surface, kind):
    run = Run(surface, surface.start, kind(), 0.1, 60)
    fair = replace(run, step_size=fair_step_size(run))
    assert fair.diagnosis.outcome != Outcome.DIVERGED
    for other in (replace(fair, step_size=fair.step_size * factor) for factor in (0.1, 10)):
        if len(other.path) == 61 and surface.shows(other.path).all():
            assert fair.losses[30:].max() < other.losses[30:].max() + 0.02 * surface.relief


@pytest.mark.parametrize("kind", OPTIMIZERS.values())
def test_a_slope_too_steep_to_square_is_an_overflow_and_not_level_ground(kind):
    run = Run(Formula("1e200x"), (1, 1), kind(), 0.1, 30)
    assert (len(run.path), run.diagnosis.outcome) == (1, Outcome.DIVERGED)
