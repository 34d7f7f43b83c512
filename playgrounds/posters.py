"""The home page's three pictures. The engine computes them, and they need no plotting library."""

from functools import cache

import numpy as np
from markupsafe import Markup

from engine import descend, fit_polynomial
from engine.arrays import Array
from engine.descent.surfaces import Bowl
from engine.digits.readers import load_reader
from engine.regression.samples import BISHOP
from stage.figures.pictures import polyline, signed, strength, svg
from stage.theme import AGAINST, CHALK, FOR, SHADE

WIDTH, HEIGHT = 300, 200


@cache
def hypothesis_class() -> Markup:
    theta = load_reader("pixels").model.layers[0].weights
    shapes = []
    for digit, column in enumerate(theta.T):
        x, y = 10 + digit % 5 * 57, 18 + digit // 5 * 88
        shapes += [
            (
                f'<image href="{signed(column, strength(theta))}" x="{x}" y="{y}" width="52"'
                ' height="52"/>'
            ),
            (
                f'<text x="{x + 26}" y="{y + 70}" text-anchor="middle" font-family="sans-serif" '
                f'font-size="15" fill="rgb{CHALK}">{digit}</text>'
            ),
        ]
    return _poster(shapes, "The weights that softmax regression learned for each digit")


@cache
def loss() -> Markup:
    def place(x: Array, t: Array) -> Array:
        return np.asarray(np.c_[25 + 250 * x, 108 - 75 * t])

    fit, x = fit_polynomial(BISHOP.x, BISHOP.t, 3), np.linspace(-0.02, 1.02, 60)
    points, fitted = place(BISHOP.x, BISHOP.t), place(BISHOP.x, fit.predict(BISHOP.x))
    shapes = [polyline(gap, AGAINST, 3) for gap in np.stack([points, fitted], axis=1)]
    shapes += [polyline(place(x, fit.predict(x)), CHALK, 2.5)]
    shapes += [polyline(np.array([point, point]), FOR, 9) for point in points]
    return _poster(shapes, "A curve through ten points, with the gap to each")


@cache
def optimizer() -> Markup:
    def place(points: Array) -> Array:
        return np.asarray(points * [45, -45] + np.array([WIDTH, HEIGHT]) / 2)

    surface, angles = Bowl(3.5, 0), np.linspace(0, 2 * np.pi, 80)
    ring = np.c_[np.cos(angles), np.sin(angles)] / np.sqrt(surface.curvatures)
    shapes = [polyline(place(radius * ring), SHADE, 1) for radius in np.arange(0.6, 5.5, 0.6)]
    for step_size, color in [(0.5, AGAINST), (0.1, FOR)]:
        run = descend(surface.gradient, surface.start, step_size=step_size, steps=40)
        shapes += [polyline(place(run.path), color, 3)]
    return _poster(shapes, "Two paths down a bowl, one smooth and one zigzag")


def _poster(shapes: list[str], description: str) -> Markup:
    return Markup('<img class="poster" src="{}" alt="{}">').format(
        svg(shapes, WIDTH, HEIGHT), description
    )
