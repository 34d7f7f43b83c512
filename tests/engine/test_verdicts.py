"""What is said of a fit or of a classifier's learning is checked on the model itself."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal, getcontext
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.metrics import log_loss

from engine import fit_polynomial, read_table, sweep
from engine.classification.history import Ending, corrected, descended
from engine.classification.plane import (
    XOR_CORNERS,
    Labelled,
    held_out,
    held_out_by_place,
    pattern,
    with_features,
)
from engine.classification.verdicts import Learning
from engine.digits.experiment import Plan, experiment, judge
from engine.optimizers import OPTIMIZERS
from engine.regression.fits import rmse
from engine.regression.samples import BISHOP, TRUE_CURVES, Points, Source, split_rows
from engine.regression.verdicts import Judge, Verdict
from engine.regression.writing import write_polynomial

LAMS = [0, *np.exp(np.arange(-18, 6, 3.0))]
PATTERNS = ["blobs", "xor", "circles", "moons", "spirals", "three"]


def judged(train, validation, **convention):
    fits = sweep(train.x, train.t, validation.x, validation.t, range(10), LAMS, **convention)
    return Judge(fits.train_rmse, fits.test_rmse, abs(train.t).max())


def test_bishops_fits_get_the_verdicts_that_he_gives_them():
    said = judged(BISHOP, Source().split(10, 0).validation).verdict
    stiff, right, over = Verdict.TOO_STIFF, Verdict.GENERALISES, Verdict.OVERFITS
    assert [said(M, 0) for M in (0, 1, 3, 9)] == [stiff, stiff, right, over]
    assert [said(9, LAMS.index(np.exp(ln))) for ln in (-12, 0)] == [right, Verdict.OVER_PENALISED]


@pytest.mark.parametrize("seed", range(3))
def test_each_verdict_on_a_fit_is_borne_out_by_fitting_again(seed):
    rng, seen = np.random.default_rng(seed), Counter()
    for _ in range(12):
        source = Source(
            rng.choice([*TRUE_CURVES]), rng.choice([0, 0.1, 0.3, 1]), rng.random() < 0.5
        )
        train, validation, _ = source.split(rng.choice([3, 6, 10, 15, 40, 200]), seed)
        fits = [[fit_polynomial(train.x, train.t, M, lam) for lam in LAMS] for M in range(10)]
        near, new = (
            np.array([[rmse(fit.predict(p.x), p.t) for fit in row] for row in fits])
            for p in (train, validation)
        )
        said = judged(train, validation).verdict
        for M, j in np.ndindex(near.shape):
            seen[verdict := said(M, j)] += 1
            better = 1.15 * new < new[M, j]
            closer = better & (near < near[M, j])
            assert {
                Verdict.EXACT: max(near[M, j], new[M, j]) < 1e-9,
                Verdict.GENERALISES: new[M, j] < 1.15 * new.min() + 0.021 * train.t.std(),
                Verdict.NO_PATTERN: new[0, 0] < 1.15 * new.min() + 0.021 * train.t.std(),
                Verdict.OVERFITS: better[: M + 1, j:].any() and near[M, j] < new[M, j],
                Verdict.TOO_STIFF: closer[M:, j].any(),
                Verdict.OVER_PENALISED: closer[M, :j].any(),
                Verdict.UNDERFITS: closer[M:, :j].any(),
                Verdict.BEATEN: better.any(),
            }[verdict]
    assert len(seen) >= 5
    assert seen[Verdict.BEATEN] < 0.1 * seen.total()


def own_points(name):
    frame = read_table((Path(__file__).parents[1] / "data" / "tables" / name).read_bytes(), name)
    return Points(*frame.to_numpy().T)


@pytest.mark.parametrize("level", [5, 0, 1e-9, 273.15])
def test_a_constant_target_is_fitted_exactly(level):
    points = own_points("constant_target.csv")
    train, validation, _ = split_rows(Points(points.x, points.t / 5 * level), 5)
    said = judged(train, validation, penalize_bias=False, standardize=True).verdict
    assert {said(M, j) for M, j in np.ndindex(10, len(LAMS))} == {Verdict.EXACT}


@pytest.mark.parametrize(
    "points",
    [own_points("years_as_x.csv"), own_points("small_units.csv"), BISHOP,
     Points(1.7e9 + 60 * np.arange(30.0), 1e6 + np.sin(np.arange(30.0) / 5)),
     Points(-0.005 + 1e-5 * np.arange(30.0), np.sqrt(np.arange(30.0)))],
)  # fmt: skip
def test_a_polynomial_as_it_is_written_gives_the_curve(points):
    getcontext().prec = 60
    x, t = points.x, points.t
    fits = sweep(x, t, x, t, range(16), [0, 1e-3], penalize_bias=False, standardize=True)
    for M, j in np.ndindex(16, 2):
        written = write_polynomial(fits, M, j, x, t)
        weights = [Decimal(f"{w:.{written.digits}g}") for w in written.weights]
        places = [Decimal(value) - Decimal(f"{written.centre:.15g}") for value in x]
        by_hand = [weights[0] + sum(w * u**k for k, w in enumerate(weights) if k) for u in places]
        assert abs(np.array(by_hand, float) - fits.predictor(x)(M, j)).max() < 3e-4 * np.ptp(t)


def split(name, noise=0.2, seed=5):
    points = pattern(name, noise, seed)
    is_test = held_out(points.y, 0.3, seed)
    return points[~is_test], points[is_test]


@pytest.mark.parametrize("seed", range(4))
def test_each_verdict_on_a_boundary_is_borne_out_by_its_models(seed):
    rng, seen = np.random.default_rng(seed), Counter()
    for _ in range(250):
        train, test = split(rng.choice(PATTERNS), rng.choice([0, 0.2, 0.6, 1]), seed)
        train = train[: rng.choice([12, 140, 140])]
        steps, classes = int(rng.choice([100, 120, 173])), int(test.y.max()) + 1
        recipe = {
            "hidden": (int(rng.integers(1, 9)),) * rng.integers(3),
            "activation": rng.choice(["tanh", "relu", "sigmoid"]),
            "optimizer": rng.choice([*OPTIMIZERS]),
            "step_size": 10 ** rng.uniform(-3, 2),
            "batch_size": int(rng.choice([1, 16, 200])),
            "weight_decay": rng.choice([0, 0, 0.01, 1]),
            "classes": classes,
        }
        history = descended(train, test, (), steps, **recipe)
        said = history.verdict
        seen[said.learning] += 1
        assert (history.steps[-1] == steps) == (said.learning != Learning.DIVERGED)
        assert len(history.steps) > 1

        def loss(frame, history=history, train=train, classes=classes):
            z = history.models[frame].probabilities(train.X)
            return log_loss(train.y, z, labels=range(classes))

        wrong = [
            np.mean(history.models[-1].logits(p.X).argmax(axis=1) != p.y) for p in (train, test)
        ]
        match said.learning:
            case Learning.NOTHING:
                assert wrong[0] > 0.9 * min(np.mean(train.y != k) for k in range(classes))
            case Learning.ROSE:
                assert history.train[-1].loss > 1.3 * history.train[0].loss
            case Learning.BOUNCING:
                assert (np.diff([score.loss for score in history.train[25:]]) > 0).any()
            case Learning.OVERFITS:
                assert 0.1 > wrong[0] < (wrong[1] - 0.01) / 1.5
            case Learning.FALLING:
                assert loss(-1) < loss(-13)
            case Learning.LEVELLED:
                assert loss(-1) == pytest.approx(loss(-13), rel=0.011)
        if said.step_too_large and rng.random() < 0.3:
            calm = descended(train, test, (), steps, **recipe | {"step_size": 1e-4})
            assert not calm.verdict.step_too_large
    assert len(seen) >= 7


def separable(points, features):
    X = np.c_[with_features(points.X, features), np.ones(len(points))] * (2 * points.y - 1)[:, None]
    return linprog(np.zeros(X.shape[1]), -X, -np.ones(len(X)), bounds=(None, None)).success


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("name", "features"), [("circles", ["squares"]), ("moons", []), ("blobs", [])]
)
def test_a_perceptron_is_followed_to_its_end_where_it_has_one(name, features, seed):
    train, test = split(name, seed=seed)
    history = corrected(train, test, features, 2)
    assert (history.ending == Ending.SEPARATED) == separable(train, features)
    assert len(history.steps) <= 101
    if history.ending == Ending.SEPARATED:
        assert (history.steps[-1], history.train[-1].error) == (history.tried, 0)


def test_on_xor_the_perceptron_is_known_to_go_round_in_circles():
    history = corrected(XOR_CORNERS, XOR_CORNERS[:0], [], 2)
    assert history.ending is Ending.REPEATS
    assert history.steps[:61] == [*range(61)]
    assert history.models[-1].parameters.any()  # so that the last frame has a line to look at


@pytest.mark.parametrize("seed", range(20))
def test_every_painted_class_trains_and_erasing_a_point_moves_no_other(seed):
    rng = np.random.default_rng(seed)
    points = Labelled(
        rng.uniform(-3, 3, (40, 2)), np.array([0, 0, 0, 1, 1, *rng.integers(0, 2, 35)])
    )
    assert set(points.y[:5][~held_out_by_place(points[:5], 0.9, seed)]) == {0, 1}
    assert set(points.y[:5][~held_out(points.y[:5], 0.9, seed)]) == {0, 1}
    kept = np.arange(40) != 7
    is_test = held_out_by_place(points, 0.3, seed)
    assert 2 < is_test.sum() < 24
    assert (held_out_by_place(points[kept], 0.3, seed) == is_test[kept]).all()


PLAN = Plan((), "gd", step_size=0.2, batch_size=100, epochs=2, weight_decay=0, examples=30_000)


@pytest.mark.parametrize(
    ("change", "learning", "too_large"),
    [
        ({"hidden": (32,), "epochs": 4}, Learning.UNREMARKABLE, False),
        ({"examples": 100, "epochs": 50}, Learning.OVERFITS, False),
        ({"examples": 100, "epochs": 3, "step_size": 100}, Learning.ROSE, True),
        ({"step_size": 10}, Learning.BOUNCING, True),
        ({"step_size": 50, "hidden": (32,)}, Learning.NOTHING, True),
        ({"optimizer": "adam", "step_size": 5}, Learning.ROSE, True),
        ({"step_size": 0.002}, Learning.FALLING, False),
        (
            {"weight_decay": 1, "step_size": 0.02, "batch_size": 1000, "epochs": 10},
            Learning.LEVELLED,
            False,
        ),
        ({"step_size": 1000, "weight_decay": 1, "hidden": (32,)}, Learning.DIVERGED, True),
    ],
)
def test_a_run_on_mnist_is_judged(change, learning, too_large):
    plan = replace(PLAN, **change)
    *_, last = experiment(plan)
    assert (judge(plan, last).learning, judge(plan, last).step_too_large) == (learning, too_large)
    assert len(last.checks) > 1  # a run that diverges has a curve too
