from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import rosen_der

from engine import cross_entropy, descend
from engine.batches import batches
from engine.descent import catalogue
from engine.descent.data_losses import EXAMPLES, DataLoss, LineFit, TwoClasses
from engine.descent.formula import Formula
from engine.descent.runs import Run
from engine.descent.surfaces import Bowl, Curve, Minima, Saddle
from engine.optimizers import OPTIMIZERS, Adam, Momentum, Optimizer, RMSprop

TORCH = np.load(Path(__file__).parents[1] / "data" / "torch_paths.npz")
GIVEN = {"bowl": (7, 25), "formula": ("x^2 + 3y^2 + sin(3x)",)}
SURFACES = [kind(*GIVEN.get(name, ())) for name, kind in catalogue.SURFACES.items()]


@pytest.mark.parametrize(
    ("name", "optimizer", "step_size"),
    [
        ("gd", "gd", 1e-3),
        ("momentum", "momentum", 5e-4),
        ("nesterov", "nesterov", 5e-4),
        ("adagrad", "adagrad", 0.1),
        ("rmsprop", "rmsprop", 1e-3),
        ("adam", "adam", 0.05),
        ("adam_tuned", Adam(beta=0.5, beta2=0.9, epsilon=3.0), 0.05),
        ("rmsprop_tuned", RMSprop(beta2=0.9, epsilon=1.0), 1e-3),
    ],
)
def test_optimizers_follow_pytorch(name, optimizer, step_size):
    run = descend(rosen_der, [-1.2, 1], optimizer=optimizer, step_size=step_size, steps=150)
    assert_allclose(run.path, TORCH[name], rtol=0, atol=1e-8)
    assert not run.diverged


@pytest.mark.parametrize("surface", SURFACES, ids=lambda surface: type(surface).__name__)
def test_gradients_agree_with_finite_differences(surface):
    size = len(surface.window)
    for theta in np.random.default_rng(0).uniform(-2, 2, (20, size)):
        slopes = [surface.value(theta + h) - surface.value(theta - h) for h in 1e-6 * np.eye(size)]
        assert_allclose(surface.gradient(theta), np.divide(slopes, 2e-6), rtol=1e-6, atol=1e-6)


@pytest.mark.parametrize("surface", SURFACES, ids=lambda surface: surface.name)
def test_the_equation_on_show_is_the_function(surface):
    if not isinstance(surface, DataLoss):
        points = np.random.default_rng(0).uniform(-2, 2, (2, 20))
        shown = Formula(surface.equation).value(points)
        assert_allclose(shown, surface.value(points[: len(surface.window)]), rtol=0.01)


@pytest.mark.parametrize("seed", range(25))
def test_plain_descent_converges_below_two_over_l_and_grows_above_it(seed):
    rng = np.random.default_rng(seed)
    surface, start = Bowl(rng.uniform(1.5, 30), rng.uniform(-90, 90)), rng.normal(0, 2, 2)
    for share in (0.3, 0.9, 0.99):
        run = descend(surface.gradient, start, step_size=share * surface.limit, steps=1500)
        assert not run.diverged
        assert np.linalg.norm(run.path[-1]) < 1e-6
    for share, steps in [(1.001, 500), (1.02, 150), (1.5, 30), (50, 500), (1e200, 5)]:
        run = descend(surface.gradient, start, step_size=share * surface.limit, steps=steps)
        assert run.diverged
        assert np.isfinite(run.path).all()


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("surface", [Saddle(), Minima(), Curve(), Bowl(10, 0)])
def test_a_run_that_settles_is_not_called_diverged_wherever_it_is_cut_off(optimizer, surface):
    for steps in (0, 1, 5, 12, 30, 70, 100, 300):
        run = descend(
            surface.gradient, surface.start, optimizer=optimizer, step_size=0.05, steps=steps
        )
        assert not run.diverged
        assert len(run.path) == steps + 1


def test_a_flat_axis_does_not_hide_growth_along_the_steep_one():
    assert descend(lambda v: v * [1, 10], [5, 1e-3], step_size=0.205, steps=20).diverged


def test_a_typed_bowl_is_known_for_one():
    assert Formula("(x - 1)^2 + 3y^2 + 2").quadratic.limit == pytest.approx(2 / 6)
    assert [Formula(text).quadratic for text in ("x^4 + y^2", "x^2 - y^2", "x|x| + y^2", "x")] == [
        None
    ] * 4


def test_a_far_minimum_and_the_exact_limit_are_not_divergence():
    assert not descend(lambda x: x - 1e15, [0], step_size=0.1, steps=100).diverged
    assert not descend(lambda x: 2 * x, 1.0, step_size=1.0, steps=100).diverged


@pytest.mark.parametrize("decay", [0, 0.05])
def test_the_closed_form_loss_is_what_descent_reaches(decay):
    surface, start = LineFit(), np.array([-1.0, 2.0])
    alphas = np.array([0.05, 0.3, 0.72])
    runs = [descend(surface.gradient, start, step_size=a, steps=9, decay=decay) for a in alphas]
    quadratic = surface.quadratic
    assert_allclose(
        quadratic.excess_after(start, alphas, 9, decay) + quadratic.lowest,
        [surface.value(run.path[-1]) for run in runs],
    )


def test_the_best_step_size_is_the_best_for_a_long_run():
    surface, alphas = Bowl(12, 30), np.linspace(0.1, 0.166, 500)
    found = alphas[surface.excess_after(np.array([1.0, 2.0]), alphas, 1000).argmin()]
    assert found == pytest.approx(surface.best_step_size, rel=0.005)


@pytest.mark.parametrize("surface", [LineFit(), TwoClasses()])
@pytest.mark.parametrize("size", [1, 7, 10, EXAMPLES])
def test_batch_gradients_average_to_the_full_one(surface, size):
    theta = np.array([0.7, -1.1])
    cloud = surface.cloud(theta[None], size, count=4000)[0]
    assert_allclose(cloud.mean(axis=0), surface.gradient(theta), atol=0.05 * cloud.std() + 1e-12)


@pytest.mark.parametrize("step_size", [0.05, 0.5])
def test_the_noise_falls_as_the_batch_grows(step_size):
    surface = LineFit()
    bottom = tuple(surface.quadratic.bottom)
    runs = [
        Run(surface, bottom, Optimizer(), step_size, 3000, size)
        for size in (2, 7, 13, 20, 27, 39, 40)
    ]
    assert (np.diff([run.losses.mean() for run in runs]) < 0).all()


@pytest.mark.parametrize("size", [1, 7, 20, 39, 40, 64])
def test_a_shuffled_epoch_has_every_row_and_no_short_batch(size):
    epoch = list(islice(batches(40, size), -(-40 // size)))
    assert {len(set(rows)) for rows in epoch} == {min(size, 40)}
    assert set(np.concatenate(epoch)) == set(range(40))


def test_the_two_class_loss_is_cross_entropy():
    surface, theta = TwoClasses(), np.array([0.5, -2.0])
    logits = np.c_[np.zeros(EXAMPLES), surface.X @ theta]
    assert surface.value(theta) == pytest.approx(cross_entropy(logits, surface.t))


@pytest.mark.parametrize("kind", OPTIMIZERS.values())
def test_a_narrated_step_is_the_step_taken(kind):
    run = Run(LineFit(), (-1.0, 2.0), kind(), 0.1, 20, batch_size=3, decay=0.05)
    for t in (0, 7, 19):
        assert_allclose(run.step(t).theta + run.step(t).move, run.path[t + 1])
    assert not run.step(0).carried.any()


def test_momentum_carries_a_share_of_the_last_step():
    run = Run(Minima(), (2.0, 1.0), Momentum(0.8), 0.1, 9)
    assert_allclose(run.step(5).carried, 0.8 * run.step(4).direction)


def test_the_overshoot_is_the_share_of_the_last_one_that_the_path_shows():
    run = Run(Bowl(10, 0), (1.0, 1.0), Optimizer(), 0.17, 5)
    assert_allclose(-run.path[1:, 1] / run.path[:-1, 1], run.overshoot)
