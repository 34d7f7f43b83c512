"""Rebuild the shipped weights from the repository alone: `python -m engine.digits.build`."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..arrays import Array
from ..classification.model import Classifier
from ..classification.training import train_classifier
from .ink import Ink
from .mnist import DATA, load_mnist, to_ink
from .readers import FEATURES, Reader
from .straighten import MIDDLE, warp
from .strangeness import Familiar
from .synthetic import handwrite

SEED = 0
AVERAGE_DIGIT = 0.18  # how much of it the pixel model's weights are given


@dataclass(frozen=True)
class Recipe:
    """Chosen on the last 10,000 of MNIST's training digits, then trained on all 60,000."""

    synthetic: float  # how many synthetic digits, for each of MNIST's
    warped: bool  # whether to add a randomly warped copy of each of MNIST's
    hidden: tuple[int, ...]
    step_size: float
    weight_decay: float
    epochs: int


RECIPES = {
    # A linear model on pixels has little room for more styles, so it gets few. Its strong weight
    # decay costs half a point of accuracy, and makes its weights smooth.
    "pixels": Recipe(0.2, False, (), step_size=0.003, weight_decay=5e-3, epochs=20),
    "edges": Recipe(0.35, False, (), step_size=0.01, weight_decay=2e-5, epochs=30),
    "network": Recipe(0.8, True, (256,), step_size=0.002, weight_decay=4e-5, epochs=25),
}


def build(folder: Path = DATA, examples: int = 60_000) -> None:
    rng = np.random.default_rng(SEED)
    images, labels = load_mnist().train_images[:examples], load_mnist().train_labels[:examples]
    plain = np.array([Ink.from_mnist(image).prepared for image in images])
    warped = np.array([_warped(to_ink(image), rng) for image in images])
    digits = np.arange(int(examples * max(r.synthetic for r in RECIPES.values()))) % 10
    written = (Ink.from_strokes(handwrite(d, rng), rng.uniform(1.8, 3.2)) for d in digits.tolist())
    synthetic = np.array([ink.prepared for ink in written])

    for name, recipe in RECIPES.items():
        made_up, copies = int(examples * recipe.synthetic), examples if recipe.warped else 0
        prepared = np.concatenate([plain, synthetic[:made_up], warped[:copies]])
        y = np.concatenate([labels, digits[:made_up], labels[:copies]])
        model = train_classifier(
            FEATURES[name](prepared),
            y,
            hidden=recipe.hidden,
            optimizer="adam",
            step_size=recipe.step_size,
            batch_size=128,
            epochs=recipe.epochs,
            weight_decay=recipe.weight_decay,
            anneal=True,
            seed=SEED,
        )
        if name == "pixels":
            add_to_every_class(model, plain.mean(axis=0).ravel(), AVERAGE_DIGIT)
        accuracy = Reader(FEATURES[name], model, 0).with_model(model).accuracy
        np.savez_compressed(folder / f"{name}.npz", test_accuracy=accuracy, **model.to_arrays())
        print(f"{name}: {accuracy:.2%} of MNIST's test set, from {len(y):,} examples")
        if name == "edges":
            np.savez_compressed(folder / "familiar.npz", **vars(Familiar.learn(prepared, y)))


def add_to_every_class(model: Classifier, digit: Array, share: float) -> None:
    """Add a share of `digit` to each class's weights. Softmax ignores it: no probability changes.

    Weight decay leaves each class only what sets it apart from the others. With some of what all
    digits share put back, its weights look like its digit. The biases keep the scores around 0.
    """
    [layer] = model.layers
    layer.weights[:] += share * digit[:, None]
    layer.bias[:] -= share * digit @ digit


def _warped(image: Array, rng: np.random.Generator) -> Array:
    warped = warp(image, np.eye(2) + rng.normal(0, 0.1, (2, 2)), np.full(2, MIDDLE))
    return Ink(warped, lambda: warped).prepared


if __name__ == "__main__":
    build()
