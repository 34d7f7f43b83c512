"""The pictures of a linear fit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.regression.samples import Points
from engine.regression.working import predict
from stage import BySliders
from stage.figures.base import (
    Figure,
    Series,
    Trace,
    axis,
    dots,
    figure,
    figure_3d,
    ghost,
    glides,
    line,
    padded,
    segments,
    series,
    square,
    thinned,
)
from stage.theme import GRAY, INK, MODEL, SHADE, TEST, TRAIN, TRUTH, YELLOW
from stage.words import as_label

from .options import RegressionOptions
from .problem import LN_LAMBDA, Problem, by_hand

SQUARES = 40


@dataclass(frozen=True)
class OnShow:
    """The weights on show: those of the hand-made line, or those for each λ."""

    options: RegressionOptions
    problem: Problem

    @property
    def weights(self) -> Array:
        options, problem = self.options, self.problem
        if by_hand(options, problem):
            return problem.line.weights(options.tilt, options.lift)
        return np.asarray(problem.weights[options.position(LN_LAMBDA)])

    def of(self, function: Callable[..., Any], *given: Any) -> Any:
        """Return function(problem, weights, *given), so that it follows the λ slider."""
        if by_hand(self.options, self.problem):
            return function(self.problem, self.weights, *given)
        return BySliders([LN_LAMBDA], _at_lambda, (self.problem, function, given))


def _at_lambda(problem: Problem, function: Callable[..., Any], given: Any, j: int) -> Any:
    return function(problem, problem.weights[j], *given)


def squares(shown: OnShow, earlier: Array | None) -> Figure:
    """The line, with a square on each residual. Least squares minimises their total area."""
    problem = shown.problem
    train = thinned(problem.split.train)
    across, up = padded(train.x, 0.12), padded(train.t, 0.15)
    ratio = 0.85 * (across[1] - across[0]) / (up[1] - up[0])  # of a unit up to a unit across
    shade = {"fill": "toself", "fillcolor": "rgba(220,170,0,0.16)"}
    x, y = (shown.of(_outlines, ratio, sum(across) / 2, coordinate) for coordinate in (0, 1))
    name = "your line" if by_hand(shown.options, problem) else "fit"
    ends = tuple((end,) for end in across)
    ghosts = [] if earlier is None else [ghost(across, _heights(problem, earlier, ends), "")]
    traces = [
        line(x, y, YELLOW, "squared misses", width=1, **shade),
        *ghosts,
        glides(line(across, shown.of(_heights, ends), MODEL, name, showlegend=False), "line"),
        dots(train.x[:, 0], train.t, TRAIN, "train", size=11 if len(train) < 60 else 6),
    ]
    x_axis, y_axis = square(
        axis(as_label(problem.names[0]), across), axis(as_label(problem.target), up)
    )
    numbers = partial(_rows, shown, {"train": train}, inputs=True)
    return figure(traces, x_axis, y_axis | {"scaleratio": ratio}, legend=True, numbers=numbers)


def _outlines(problem: Problem, weights: Array, ratio: float, middle: float, which: int) -> Array:
    boxed = thinned(problem.split.train, SQUARES)
    x, fitted, gap = boxed.x[:, 0], predict(boxed.x, weights), np.full(len(boxed), np.nan)
    side = x + abs(fitted - boxed.t) * ratio * np.sign(middle - x)
    # All go round the same way, or the fill would have holes where they overlap.
    (left, right), (low, high) = np.sort([x, side], axis=0), np.sort([boxed.t, fitted], axis=0)
    corners = [[left, left, right, right, left, gap], [low, high, high, low, low, gap]]
    return np.transpose(corners[which]).ravel()


def _heights(problem: Problem, weights: Array, places: Any) -> Array:
    return predict(np.array(places), weights)


def _drops(problem: Problem, weights: Array) -> Array:
    train = thinned(problem.split.train, 300)
    return segments(train.t, predict(train.x, weights))


def _fitted(problem: Problem, weights: Array, name: str) -> Array:
    return predict(thinned(getattr(problem.split, name), 250).x, weights)


def _missed(problem: Problem, weights: Array, name: str) -> Array:
    some = thinned(getattr(problem.split, name), 250)
    return some.t - predict(some.x, weights)


def plane(shown: OnShow) -> Figure:
    problem = shown.problem
    train = thinned(problem.split.train, 300)
    first, second = train.x.T
    spans = [padded(column) for column in (first, second, train.t)]
    corners = tuple(tuple((x, y) for x in spans[0]) for y in spans[1])
    sheet = {
        "type": "surface",
        **{"x": spans[0], "y": spans[1], "z": shown.of(_heights, corners)},
        "colorscale": [[0, f"rgb{SHADE}"], [1, f"rgb{SHADE}"]],
        "opacity": 0.5,
        "showscale": False,
    }
    drops = shown.of(_drops)
    sticks = line(
        segments(first, first), segments(second, second), YELLOW, "residuals", width=4, z=drops
    )
    points = dots(first, second, TRAIN, "train", size=4, z=train.t)
    axes = [
        axis(name, span) for name, span in zip([*problem.names, problem.target], spans, strict=True)
    ]
    return figure_3d(
        [sheet, sticks, points],
        axes,
        str(problem.names),
        partial(_rows, shown, {"train": train}, inputs=True),
    )


def predictions(shown: OnShow, *, residuals: bool, sealed: bool) -> Figure:
    """Predicted against actual, or what is left over against the prediction."""
    problem = shown.problem
    span = padded(np.append(problem.split.train.t, problem.split.test.t), 0.15)
    sets = [
        (problem.split.train, TRAIN, "train", "circle"),
        (problem.split.test, TEST, "test", "square-open"),
    ][: 1 if sealed else 2]

    def scatter(points: Points, color: str, name: str, symbol: str) -> Trace:
        some = thinned(points, 250)
        fitted = shown.of(_fitted, name)
        x = fitted if residuals else some.t
        y = shown.of(_missed, name) if residuals else fitted
        return dots(x, y, color, name, size=7, symbol=symbol)

    traces = [scatter(*each) for each in sets]
    numbers = partial(_rows, shown, {name: thinned(points, 250) for points, _, name, _ in sets})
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


def _rows(shown: OnShow, sets: dict[str, Points], *, inputs: bool = False) -> list[Series]:
    problem, weights = shown.problem, shown.weights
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


def spectrum(problem: Problem, lam: float) -> Figure:
    """The eigenvalues of XᵀX, and of XᵀX + λI. Zero lies on the floor, which a log axis lacks."""
    equations, lifted = problem.equations, BySliders([LN_LAMBDA], _lifted, (problem,))
    sigma = equations.singular_values
    floor, place = _zero_level(sigma), np.arange(1.0, len(sigma) + 1)
    traces = [
        dots(place, _lifted(problem, 0), GRAY, "σ²", size=16, symbol="circle-open"),
        dots(place, lifted, TRUTH, "σ² + λ", size=10, symbol="diamond"),
    ]
    top = max(10 * sigma[0] ** 2, 1000)
    powers = np.unique(np.linspace(np.log10(floor) + 2, np.log10(top) - 0.5, 4).round())
    ticks = {
        "tickvals": [floor, *10**powers],
        "ticktext": ["0", *(f"10<sup>{p:z.0f}</sup>" for p in powers)],
    }
    along = axis("direction", (0.5, len(sigma) + 0.5), dtick=len(sigma) // 12 + 1)
    return figure(
        traces,
        along,
        axis("eigenvalue", (floor / 5, top), log=True, **ticks),
        legend=True,
        numbers=lambda: [
            series(name, ("direction", place), ("eigenvalue", equations.eigenvalues(lift)))
            for name, lift in [("σ²", 0), ("σ² + λ", lam)]
        ],
    )


def _lifted(problem: Problem, j: int) -> Array:
    equations = problem.equations
    return np.maximum(
        equations.eigenvalues(problem.lams[j]), _zero_level(equations.singular_values)
    )


def _zero_level(sigma: Array) -> float:
    return float(sigma[sigma > 0].min()) ** 2 * 1e-10
