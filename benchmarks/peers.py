"""The engine against PyTorch and scikit-learn, on the same work in one process."""

import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression, Ridge
from threadpoolctl import threadpool_info, threadpool_limits

from engine import load_mnist, sweep, train_classifier
from engine.classification.model import Classifier
from engine.digits.experiment import Plan, experiment, testing_set, training_set
from engine.digits.features import pixel_features
from engine.digits.mnist import to_ink
from engine.regression.samples import Source, Split

from .report import compare, median, state

LAMS = np.exp(np.linspace(-30, 0, 61))


def milliseconds(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return median(times)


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
            ours = milliseconds(partial(recipe, hidden=hidden))
            theirs = milliseconds(partial(pytorch, hidden, 3))
        compare(f"3 epochs of {name} on {threads} thread(s), against PyTorch", ours, theirs, "ms")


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
    watched = milliseconds(lambda: [progress.share_done for progress in experiment(plan)])
    state(
        "a network's run, watched as on the Train page",
        f"{watched / milliseconds(plain):.2f} times as long",
    )

    quick = partial(
        train_classifier,
        X,
        y,
        optimizer="adam",
        step_size=0.005,
        batch_size=100,
        epochs=4,
        anneal=True,
    )
    scores = [accuracy(quick(seed=seed)) for seed in range(5)]
    theirs = LogisticRegression(max_iter=100)
    compare(
        "time to 92.5% against LogisticRegression",
        milliseconds(quick),
        milliseconds(lambda: theirs.fit(X, y), 1),
        "ms",
    )
    state(
        "  accuracy reached",
        f"ours {min(scores):.2%} to {max(scores):.2%} over 5 seeds, peer"
        f" {theirs.score(testing_set().X, testing_set().y):.2%}",
    )

    X, y = pixel_features(to_ink(load_mnist().train_images)), load_mnist().train_labels
    network = train_classifier(
        X, y, hidden=(400,), step_size=0.2, batch_size=100, epochs=20, shuffle=False, bias=False
    )
    state("CMU's 400-unit network, test error", f"{1 - accuracy(network):.2%}")


def main() -> None:
    for count, repeats in [(40, 50), (80_000, 3)]:
        data = Source(even=False).split(count, seed=0, held_out=count)
        ours = partial(sweep, data.train.x, data.train.t, data.test.x, data.test.t, range(16), LAMS)
        work = f"sweep, 16 degrees × 61 λ, N = {count:,}, against Ridge"
        compare(
            work,
            milliseconds(ours, repeats),
            milliseconds(partial(ridge_by_svd, data), repeats),
            "ms",
        )
    training()


if __name__ == "__main__":
    main()
