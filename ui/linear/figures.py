"""The pictures of a linear fit."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.regression.samples import Points
from engine.regression.working import predict

from ..figures.base import (
    Figure,
    Series,
    Trace,
    axis,
    dots,
    figure,
    line,
    padded,
    scene,
    segments,
    series,
    square,
    thinned,
)
from ..live.values import at_rest
from ..theme import GRAY, INK, MODEL, SHADE, TEST, TRAIN, TRUTH, YELLOW
from ..words import as_label
from .problem import Problem

SQUARES = 40
# Applies a function to the weights on show: those of the hand-made line, or those for each λ.
OfWeights = Callable[[Callable[[Array], Any]], Any]


def squares(problem: Problem, of_weights: OfWeights) -> Figure:
    """The line, with a square on each residual. Least squares minimises their total area."""
    train, boxed = thinned(problem.split.train), thinned(problem.split.train, SQUARES)
    x, across, up = boxed.x[:, 0], padded(train.x, 0.12), padded(train.t, 0.15)
    ratio = 1.4 * (across[1] - across[0]) / (up[1] - up[0]) / 2  # of a unit up to a unit across

    def corners(weights: Array) -> Array:
        fitted = predict(boxed.x, weights)
        side = x + abs(fitted - boxed.t) * ratio * np.sign(np.mean(across) - x)
        gap = np.full(len(x), np.nan)
        outline = [[x, x, side, side, x, gap], [boxed.t, fitted, fitted, boxed.t, boxed.t, gap]]
        return np.transpose(outline, (0, 2, 1)).reshape(2, -1)

    shade = {"fill": "toself", "fillcolor": "rgba(220,170,0,0.16)"}
    outline = of_weights(lambda w: corners(w)[0]), of_weights(lambda w: corners(w)[1])
    traces = [
        line(*outline, YELLOW, "squared residuals", width=1, **shade),
        line(
            across,
            of_weights(lambda w: predict(np.c_[list(across)], w)),
            MODEL,
            "your line" if problem.by_hand else "fit",
            showlegend=False,
        ),
        dots(train.x[:, 0], train.t, TRAIN, "train", size=11 if len(train) < 60 else 6),
    ]
    x_axis, y_axis = square(
        axis(as_label(problem.names[0]), across), axis(as_label(problem.target), up)
    )
    numbers = partial(_rows, problem, of_weights, {"train": train}, inputs=True)
    return figure(traces, x_axis, y_axis | {"scaleratio": ratio}, legend=True, numbers=numbers)


def plane(problem: Problem, of_weights: OfWeights) -> Figure:
    train = thinned(problem.split.train, 300)
    first, second = train.x.T
    spans = [padded(column) for column in (first, second, train.t)]
    corners = np.stack(np.meshgrid(*spans[:2]), axis=-1)
    sheet = {
        "type": "surface",
        **{"x": spans[0], "y": spans[1], "z": of_weights(lambda w: predict(corners, w))},
        "colorscale": [[0, f"rgb{SHADE}"], [1, f"rgb{SHADE}"]],
        "opacity": 0.5,
        "showscale": False,
    }
    drops = of_weights(lambda w: segments(train.t, predict(train.x, w)))
    sticks = line(
        segments(first, first), segments(second, second), YELLOW, "residuals", width=4, z=drops
    )
    points = dots(first, second, TRAIN, "train", size=4, z=train.t)
    solid = [trace | {"type": "scatter3d"} for trace in (sticks, points)]
    axes = [
        axis(name, span) for name, span in zip([*problem.names, problem.target], spans, strict=True)
    ]
    return scene(
        [trace | {"hoverinfo": "skip"} for trace in (sheet, *solid)],
        axes,
        str(problem.names),
        partial(_rows, problem, of_weights, {"train": train}, inputs=True),
    )


def predictions(problem: Problem, of_weights: OfWeights, *, residuals: bool) -> Figure:
    """Predicted against actual, or what is left over against the prediction."""
    span = padded(np.append(problem.split.train.t, problem.split.test.t), 0.15)
    sets = [
        (problem.split.train, TRAIN, "train", "circle"),
        (problem.split.test, TEST, "test", "square-open"),
    ][: 1 if problem.sealed else 2]

    def scatter(points: Points, color: str, name: str, symbol: str) -> Trace:
        some = thinned(points, 250)
        fitted = of_weights(lambda w: predict(some.x, w))
        x = fitted if residuals else some.t
        y = of_weights(lambda w: some.t - predict(some.x, w)) if residuals else fitted
        return dots(x, y, color, name, size=7, symbol=symbol)

    traces = [scatter(*each) for each in sets]
    numbers = partial(
        _rows, problem, of_weights, {name: thinned(points, 250) for points, _, name, _ in sets}
    )
    if residuals:
        reach = (span[1] - span[0]) / 2
        zero = line(span, [0, 0], GRAY, width=1.5)
        return figure(
            [zero, *traces],
            axis("predicted", span),
            axis("residual", (-reach, reach)),
            numbers=numbers,
        )
    perfect = line(span, span, GRAY, width=1.5)
    return figure(
        [perfect, *traces],
        axis("actual", span),
        axis("predicted", span),
        legend=True,
        numbers=numbers,
    )


def _rows(
    problem: Problem, of_weights: OfWeights, sets: dict[str, Points], *, inputs: bool = False
) -> list[Series]:
    weights = at_rest(of_weights(lambda w: w))
    return [
        series(
            name,
            *(zip(problem.names, points.x.T, strict=True) if inputs else ()),
            (problem.target if inputs else "actual", points.t),
            ("predicted", predict(points.x, weights)),
            ("residual", points.t - predict(points.x, weights)),
        )
        for name, points in sets.items()
    ]


def approach(excess: Array) -> Figure:
    top = 2 * float(excess.max()) or 1
    steps = np.unique(np.geomspace(1, len(excess) - 1, 300).round().astype(int))
    trace = line(steps.astype(float), excess[steps].clip(1e-300, None), INK, "SGD", width=2)
    height = axis(
        "objective above its minimum",
        (max(top * 1e-9, min(excess.min(), top / 100) / 3), top),
        log=True,
    )
    return figure([trace], axis("step", (1, len(excess)), log=True), height)


def spectrum(sigma: Array, lifted: Any, lam: float) -> Figure:
    """The eigenvalues of XᵀX, and of XᵀX + λI. Zero lies on the floor, which a log axis lacks."""
    floor, place = zero_level(sigma), np.arange(1.0, len(sigma) + 1)
    traces = [
        dots(place, np.maximum(sigma**2, floor), GRAY, "σ²", size=16, symbol="circle-open"),
        dots(place, lifted, TRUTH, "σ² + λ", size=10, symbol="diamond"),
    ]
    top = max(10 * sigma[0] ** 2, 1000)
    powers = np.unique(np.linspace(np.log10(floor) + 2, np.log10(top) - 0.5, 4).round())
    ticks = {
        "tickvals": [floor, *10**powers],
        "ticktext": ["0", *(f"10<sup>{p:.0f}</sup>" for p in powers)],
    }
    along = axis("direction", (0.5, len(sigma) + 0.5), dtick=len(sigma) // 12 + 1)
    return figure(
        traces,
        along,
        axis("eigenvalue", (floor / 5, top), log=True, **ticks),
        legend=True,
        numbers=lambda: [
            series(name, ("direction", place), ("eigenvalue", sigma**2 + lift))
            for name, lift in [("σ²", 0), ("σ² + λ", lam)]
        ],
    )


def zero_level(sigma: Array) -> float:
    return float(sigma[sigma > 0].min()) ** 2 * 1e-10
