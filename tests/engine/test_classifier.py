import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special
from sklearn.linear_model import LogisticRegression

from engine import InputError, cross_entropy, load_mnist, softmax, train_classifier
from engine.classification.activations import ACTIVATIONS
from engine.classification.losses import classification_error, cross_entropy_gradient
from engine.classification.model import Classifier
from engine.classification.training import training
from engine.digits.mnist import to_ink
from engine.optimizers import OPTIMIZERS

X, Y = np.random.default_rng(0).normal(size=(30, 4)), np.arange(30) % 3
QUICK = {"step_size": 0.1, "batch_size": 8, "epochs": 3}


def test_softmax_and_cross_entropy_agree_with_scipy():
    logits = np.random.default_rng(2).normal(0, 50, (30, 3))
    assert_allclose(softmax(logits), special.softmax(logits, axis=1))
    expected = -special.log_softmax(logits, axis=1)[np.arange(30), Y].mean()
    assert cross_entropy(logits, Y) == pytest.approx(expected)


def test_huge_logits_give_the_exact_loss_and_gradient():
    logits = np.array([[-431.0, 279, 427]])
    assert cross_entropy(logits, [0]) == 858
    assert_allclose(cross_entropy_gradient(logits, np.array([0])), [[-1, 0, 1]], atol=1e-60)


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("hidden", [(), (5,), (5, 3), (4, 2, 3), (3, 3, 3, 3)])
@pytest.mark.parametrize("decay", [0, 0.1])
def test_the_backward_pass_agrees_with_finite_differences(activation, hidden, decay):
    model = Classifier.untrained((4, *hidden, 3), activation, seed=0)
    theta = np.random.default_rng(1).normal(size=len(model.parameters))

    def loss(at):
        moved = model.with_parameters(at)
        squares = sum((layer.weights**2).sum() for layer in moved.layers)
        return cross_entropy(moved.logits(X), Y) + decay / 2 * squares

    slopes = [(loss(theta + h) - loss(theta - h)) / 2e-6 for h in 1e-6 * np.eye(len(theta))]
    assert_allclose(model.with_parameters(theta).gradient(X, Y, decay), slopes, atol=1e-7)


def test_the_softmax_run_of_cmu_10_414_epoch_by_epoch():
    """The figures are those published with that course's homework 0."""
    losses = [
        0.33588,
        0.31086,
        0.30097,
        0.29558,
        0.29215,
        0.28973,
        0.28793,
        0.28651,
        0.28537,
        0.28442,
    ]
    errors = [9.40, 8.73, 8.55, 8.37, 8.23, 8.09, 8.08, 8.04, 8.01, 7.97]
    mnist = load_mnist()
    train, test = (
        to_ink(part).reshape(-1, 784) for part in (mnist.train_images, mnist.test_images)
    )
    recipe = {"step_size": 0.2, "batch_size": 100, "epochs": 10, "shuffle": False, "bias": False}
    scores = [s.model.logits(test) for s in training(train, mnist.train_labels, **recipe)][1:]
    assert_allclose([cross_entropy(h, mnist.test_labels) for h in scores], losses, atol=1e-5)
    assert_allclose([100 * classification_error(h, mnist.test_labels) for h in scores], errors)
    assert_array_equal(
        train_classifier(train, mnist.train_labels, **recipe).logits(test), scores[-1]
    )


def test_weight_decay_reaches_scikit_learns_optimum():
    model = train_classifier(X, Y, step_size=0.5, batch_size=30, epochs=500, weight_decay=0.1)
    expected = LogisticRegression(C=1 / (0.1 * 30), tol=1e-10).fit(X, Y).predict_proba(X)
    assert_allclose(model.probabilities(X), expected, atol=1e-6)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_same_seed_gives_the_same_run(optimizer):
    first, again, other = (
        train_classifier(X, Y, hidden=(5,), optimizer=optimizer, seed=seed, **QUICK).parameters
        for seed in (1, 1, 2)
    )
    assert_array_equal(first, again)
    assert not np.allclose(first, other)


def test_a_saved_model_reads_back_the_same(tmp_path):
    model = train_classifier(X, Y, hidden=(5, 4), activation="tanh", **QUICK)
    np.savez(tmp_path / "model.npz", **model.to_arrays())
    with np.load(tmp_path / "model.npz", allow_pickle=False) as saved:
        assert_array_equal(Classifier.from_arrays(saved).logits(X), model.logits(X))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"y": Y[:5]}, "30 examples"),
        ({"y": Y - 1}, "whole numbers"),
        ({"y": Y / 2}, "whole numbers"),
        ({"X": X[:, 0]}, "one row for each example"),
        ({"X": np.where(X > 2, np.nan, X)}, "missing"),
        ({"X": np.where(X > 2, np.inf, X), "hidden": (3,), "activation": "tanh"}, "missing"),
        ({"batch_size": 0}, "batch_size"),
        ({"step_size": np.nan}, "step_size"),
        ({"hidden": 5}, "list the layers"),
        ({"optimizer": "sgdm"}, "Choose from"),
        ({"hidden": (9, 9), "step_size": 1e200}, "diverged"),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        train_classifier(**{"X": X, "y": Y} | QUICK | change)


def test_mnist_is_whole():
    mnist = load_mnist()
    assert (mnist.train_images.shape, mnist.test_images.shape) == ((60000, 28, 28), (10000, 28, 28))
    assert mnist.train_images.dtype == np.uint8
    assert mnist.train_labels[:5].tolist() == [5, 0, 4, 1, 9]
    assert to_ink(mnist.train_images).mean() == pytest.approx(0.1307, abs=1e-4)
