"""The engine against PyTorch and scikit-learn, on the same work in one process."""

import time
import warnings
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np
import torch
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge
from threadpoolctl import threadpool_info, threadpool_limits

from engine import load_mnist, sweep, train_classifier
from engine.classification.model import Classifier
from engine.digits.experiment import Plan, experiment, testing_set, training_set
from engine.digits.features import pixel_features
from engine.digits.mnist import to_ink
from engine.regression.samples import Source, Split

from .report import alternately, compare, state

LAMS = np.exp(np.linspace(-30, 0, 61))
GOAL = 0.925  # on MNIST's test set


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def timed(
    ours: Callable[[], object], peer: Callable[[], object], rounds: int = 6
) -> tuple[float, float]:
    return alternately(partial(milliseconds, ours), partial(milliseconds, peer), rounds)


def accuracy(model: Classifier) -> float:
    return float(np.mean(model.logits(testing_set().X).argmax(axis=1) == testing_set().y))


def pytorch(hidden: tuple[int, ...], epochs: int) -> None:
    """Eager, and with no DataLoader, which would only slow it."""
    X, y = torch.from_numpy(training_set().X), torch.from_numpy(training_set().y.astype(np.int64))
    layers = [
        m for a, b in pairwise((784, *hidden, 10)) for m in (torch.nn.Linear(a, b), torch.nn.ReLU())
    ]
    model = torch.nn.Sequential(*layers[:-1])
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    for _ in range(epochs):
        for rows in torch.randperm(len(y)).split(100):
            optimizer.zero_grad()
            torch.nn.functional.cross_entropy(model(X[rows]), y[rows]).backward()
            optimizer.step()


def ridge_by_svd(data: Split) -> None:
    """One call for each degree, with every λ as a separate target."""
    for degree in range(16):
        train, test = (np.vander(points.x, degree + 1) for points in (data.train, data.test))
        targets = np.tile(data.train.t[:, None], len(LAMS))
        fit = Ridge(LAMS, fit_intercept=False, solver="svd").fit(train, targets)
        for X, points in [(train, data.train), (test, data.test)]:
            np.sqrt(np.mean((fit.predict(X) - points.t[:, None]) ** 2, axis=0))


def against_pytorch(threads: int) -> None:
    X, y = training_set().X, training_set().y
    torch.set_num_threads(threads)
    recipe = partial(train_classifier, X, y, step_size=0.1, batch_size=100, epochs=3)
    for name, hidden in [("softmax", ()), ("784-128-10", (128,))]:
        with threadpool_limits(threads):
            times = timed(partial(recipe, hidden=hidden), partial(pytorch, hidden, 3))
        compare(f"3 epochs of {name} on {threads} thread(s), against PyTorch", *times, "ms")


def against_logistic_regression() -> None:
    """Each side gets the least training with which it reaches the goal. The search is not timed."""
    X, y, test = training_set().X, training_set().y, testing_set()

    def ours(epochs: int) -> Classifier:
        recipe = {"step_size": 0.005, "batch_size": 100, "epochs": epochs}
        return train_classifier(X, y, optimizer="adam", anneal=True, **recipe)  # type: ignore[arg-type]

    def theirs(iterations: int) -> LogisticRegression:
        return LogisticRegression(max_iter=iterations).fit(X, y)

    warnings.simplefilter("ignore", ConvergenceWarning)
    epochs = next(n for n in range(1, 20) if accuracy(ours(n)) >= GOAL)
    iterations = next(n for n in range(20, 200, 5) if theirs(n).score(test.X, test.y) >= GOAL)
    times = timed(partial(ours, epochs), partial(theirs, iterations), rounds=4)
    compare(f"time to {GOAL:.1%}, against LogisticRegression", *times, "ms")
    state("  which took", f"{epochs} epochs of Adam; {iterations} iterations of L-BFGS")


def training() -> None:
    X, y = training_set().X, training_set().y
    kernels = {pool.get("architecture") for pool in threadpool_info()} - {None}
    state("OpenBLAS's kernels", ", ".join(kernels))
    for threads in (1, 2):
        against_pytorch(threads)

    plan = Plan(
        (128,), "gd", step_size=0.2, batch_size=100, epochs=3, weight_decay=0, examples=58_000
    )
    plain = partial(
        train_classifier,
        X[:58_000],
        y[:58_000],
        hidden=(128,),
        step_size=0.2,
        batch_size=100,
        epochs=3,
    )
    watched, unwatched = timed(lambda: [each.share_done for each in experiment(plan)], plain)
    state(
        "a network's run, watched as on the Train page",
        f"{watched / unwatched:.2f} times as long",
    )

    against_logistic_regression()

    X, y = pixel_features(to_ink(load_mnist().train_images)), load_mnist().train_labels
    network = train_classifier(
        X, y, hidden=(400,), step_size=0.2, batch_size=100, epochs=20, shuffle=False, bias=False
    )
    state("CMU's 400-unit network, test error", f"{1 - accuracy(network):.2%}")


def main() -> None:
    for count, repeats in [(40, 50), (80_000, 4)]:
        data = Source(even=False).split(count, seed=0, held_out=count)
        ours = partial(sweep, data.train.x, data.train.t, data.test.x, data.test.t, range(16), LAMS)
        work = f"sweep, 16 degrees × 61 λ, N = {count:,}, against Ridge"
        compare(work, *timed(ours, partial(ridge_by_svd, data), repeats), "ms")
    training()


if __name__ == "__main__":
    main()
