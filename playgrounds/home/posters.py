"""The three ingredients' pictures. The engine computes them, and they need no plotting library."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from markupsafe import Markup

from engine import descend, fit_polynomial
from engine.arrays import Array
from engine.descent.surfaces import Bowl
from engine.digits.mnist import SIDE
from engine.digits.readers import load_reader
from engine.regression.samples import BISHOP
from stage.figures.pictures import LEVELS, fading, png, polyline, svg
from stage.theme import AGAINST, BOARD, CHALK, FOR, SHADE

WIDTH, HEIGHT = 300, 200


@cache
def hypothesis_class() -> str:
    """Only the weights for a digit are chalked, so that the eye finds its shape."""
    theta = load_reader("pixels").model.layers[0].weights
    shapes = []
    for digit, column in enumerate(theta.T):
        x, y = 2 + digit % 5 * 59, 14 + digit // 5 * 92
        weights = column.reshape(SIDE, SIDE)[2:-2, 2:-2] / np.quantile(column, 0.98)
        picture = png(weights.clip(0, 1) ** 2 * (LEVELS - 1), fading(CHALK))
        shapes += [
            f'<image href="{picture}" x="{x}" y="{y}" width="60" height="60"/>',
            f'<text x="{x + 30}" y="{y + 78}" text-anchor="middle" font-family="sans-serif" '
            f'font-size="15" fill="rgb{CHALK}">{digit}</text>',
        ]
    return _on_the_board(shapes)


@cache
def loss() -> str:
    def place(x: Array, t: Array) -> Array:
        return np.asarray(np.c_[25 + 250 * x, 108 - 75 * t])

    fit, x = fit_polynomial(BISHOP.x, BISHOP.t, 3), np.linspace(-0.02, 1.02, 60)
    points, fitted = place(BISHOP.x, BISHOP.t), place(BISHOP.x, fit.predict(BISHOP.x))
    shapes = [polyline(gap, AGAINST, 3) for gap in np.stack([points, fitted], axis=1)]
    shapes += [polyline(place(x, fit.predict(x)), CHALK, 2.5)]
    shapes += [polyline(np.array([point, point]), FOR, 9) for point in points]
    return _on_the_board(shapes)


@cache
def optimizer() -> str:
    def place(points: Array) -> Array:
        return np.asarray(points * [45, -45] + np.array([WIDTH, HEIGHT]) / 2)

    surface, angles = Bowl(3.5, 0), np.linspace(0, 2 * np.pi, 80)
    ring = np.c_[np.cos(angles), np.sin(angles)] / np.sqrt(surface.curvatures)
    shapes = [polyline(place(radius * ring), SHADE, 1) for radius in np.arange(0.6, 5.5, 0.6)]
    for step_size, color in [(0.5, AGAINST), (0.1, FOR)]:
        run = descend(surface.gradient, surface.start, step_size=step_size, steps=40)
        shapes += [polyline(place(run.path), color, 3)]
    return _on_the_board(shapes)


def _on_the_board(shapes: list[str]) -> str:
    ground = f'<rect width="{WIDTH}" height="{HEIGHT}" fill="rgb{BOARD}"/>'
    return svg([ground, *shapes], WIDTH, HEIGHT)


@dataclass(frozen=True)
class Ingredient:
    name: str
    words: str
    picture: Callable[[], str]
    description: str

    def poster(self) -> Markup:
        return Markup('<img class="poster" src="{}" alt="{}">').format(
            self.picture(), self.description
        )


INGREDIENTS = [
    Ingredient(
        "1 · A hypothesis class",
        "Which rules may we pick from? Here, ten pictures that score a digit.",
        hypothesis_class,
        "The weights that softmax regression learned for each digit",
    ),
    Ingredient(
        "2 · A loss",
        "How wrong is a rule? Here, by its squared gaps to the points.",
        loss,
        "A curve through ten points, with the gap to each",
    ),
    Ingredient(
        "3 · An optimizer",
        "How do we find a rule with little loss? Here, by stepping downhill.",
        optimizer,
        "Two paths down a bowl, one smooth and one zigzag",
    ),
]
OF_LESSONS = {"classify": INGREDIENTS[0], "fit": INGREDIENTS[1]}
