"""The pictures of a boundary and of its learning."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any

import numpy as np

from engine.arrays import Array, Labels
from engine.classification.history import Corrected, History
from engine.classification.losses import softmax
from engine.classification.model import Classifier
from engine.classification.plane import line_ends, with_features
from engine.classification.scatter import Scatter, leads
from stage import Frames, Picture, Upto, cached
from stage.figures.base import (
    Figure,
    Series,
    Trace,
    axis,
    backdrop,
    dots,
    figure,
    ghost,
    line,
    series,
    square,
)
from stage.figures.pictures import LEVELS, fading, png
from stage.figures.terrain import contours
from stage.theme import CLASSES, CLASSES_RGB, INK, SYMBOLS, TEST, TRAIN
from stage.words import as_label, brief, shortened

from .history import own_line
from .options import BoundaryOptions
from .points import digit_pictures

FRAME = BoundaryOptions.frame
PIXELS = 80
_PALETTE = np.vstack([fading(color, 0.4) for color in CLASSES_RGB])


def frames(table: Sequence[Any] | Array) -> Any:
    return Frames(FRAME, table) if len(table) > 1 else table[0]


def boundary(
    options: BoundaryOptions, scatter: Scatter, history: History | None, earlier: Classifier | None
) -> Figure:
    """The points over each class's region, the line that was drawn by hand, and any ghost."""
    window = [(-scatter.reach, scatter.reach)] * 2
    pictures = digit_pictures(options.data)
    traces, images = [*_points(scatter, pictures)], []
    if earlier and options.earlier:
        features = () if options.earlier.model == "hand" else options.earlier.features
        traces += [
            ghost(*outline(scatter, earlier, features), options.whose) | {"showlegend": False}
        ]
    if own_line(options) is options:
        ends = line_ends(options.angle, options.offset, 3 * scatter.reach)
        traces += [line(ends[:, 0], ends[:, 1], INK, "your line", width=2.5, dash="dash")]
    if history:
        hard = options.model in ("hand", "perceptron")
        images = [backdrop(frames(_regions(scatter, history, hard)), window)]
    if isinstance(history, Corrected):
        rings = np.array(
            [[np.nan] * 2 if i is None else scatter.train.X[i] for i in history.mistakes]
        )
        traces += [
            dots(frames(rings[:, :1]), frames(rings[:, 1:]), INK, size=26, symbol="circle-open")
        ]
    return figure(
        traces,
        *square(*plane_axes(scatter)),
        legend=True,
        images=images,
        numbers=partial(_rows, options, scatter, history),
        hovermode=bool(pictures) and "closest",
    )


def plane_axes(scatter: Scatter) -> list[Trace]:
    span, names = (-scatter.reach, scatter.reach), enumerate(scatter.names)
    return [axis(as_label(name), span, **_ticks(scatter, k)) for k, name in names]


@cached
def outline(scatter: Scatter, model: Classifier, features: tuple[str, ...]) -> tuple[Array, Array]:
    """Return the x and the y of the lines along which the winning class changes."""
    places = scatter.pixels(PIXELS)
    scores = model.forward(with_features(places, features))[-1].reshape(PIXELS, PIXELS, -1)
    x, y = places[:PIXELS, 0], places[::PIXELS, 1]
    ahead = (scores[..., k] - np.delete(scores, k, -1).max(-1) for k in range(1, scores.shape[-1]))
    across, up = np.hstack([contours(x, y, lead, [0]) for lead in ahead])
    return across, up


def curves(history: History, what: str) -> Figure:
    steps, traces, top = np.array(history.steps, float), [], 0.6 if what == "error" else 0.75
    for name, scores, color, dash in [
        ("train", history.train, TRAIN, "solid"),
        ("test", history.test, TEST, "dash"),
    ]:
        if scores:
            values = np.array([getattr(score, what) for score in scores])
            top = max(top, 1.05 * values.max())
            traces += [line(Upto(FRAME, steps), Upto(FRAME, values), color, name, dash=dash)]
    height = axis(what, (-0.02 * top, top), tickformat=".0%" if what == "error" else "")
    along = axis("correction" if isinstance(history, Corrected) else "step", (0, max(1, steps[-1])))
    return figure(traces, along, height, legend=what == "error")


def _rows(options: BoundaryOptions, scatter: Scatter, history: History | None) -> list[Series]:
    """The points, and then the map on a grid, in the units of the ticks."""
    classes = np.array(list(scatter.classes))

    def rows(name: str, X: Array, raw: Array, *more: tuple[str, Any]) -> Series:
        columns = [*zip(scatter.names, raw.T, strict=True), *more]
        if history:
            model = Frames(FRAME, history.models).now(options)
            scores = model.forward(with_features(X, history.features))[-1]
            columns += [("predicted class", classes[scores.argmax(axis=1)])]
            if options.model in ("softmax", "network"):
                columns += [("its probability", softmax(scores).max(axis=1))]
        return series(name, *columns)

    places = scatter.pixels(PIXELS // 2)
    drawn = [
        ("test" if test else "train", _drawn(scatter, label, test))
        for test in (False, True)
        for label in range(len(classes))
    ]
    return [
        rows(name, scatter.points.X[i], scatter.raw.X[i], ("class", classes[scatter.raw.y[i]]))
        for name, i in drawn
        if len(i)
    ] + ([rows("map", places, scatter.in_own_units(places))] if history else [])


def _drawn(scatter: Scatter, label: int, test: bool) -> Labels:
    every = max(1, ceil(len(scatter.points) / 600))
    return np.flatnonzero((scatter.points.y == label) & (scatter.is_test == test))[::every]


@cached
def _points(scatter: Scatter, pictures: tuple[Picture, ...]) -> list[Trace]:
    """Test points are hollow. `customdata` is what the stage shows under the pointer."""
    traces = []
    size = 18 if len(scatter.points) <= 8 else 9
    for label, name in enumerate(shortened(scatter.classes, 20)):
        for test in (False, True):
            rows = _drawn(scatter, label, test)
            symbol, legend = SYMBOLS[label] + "-open" * test, "" if test else as_label(name)
            x, y = scatter.points.X[rows].T
            trace = dots(
                x,
                y,
                CLASSES[label],
                legend,
                size=size - 2 * test,
                symbol=symbol,
            )
            tips = {"customdata": [pictures[i] for i in rows]} if pictures else {}
            traces.append(trace | tips | {"hoverinfo": "none"})
    if scatter.is_test.any():
        traces.append(dots([None], [None], INK, "hollow: test", size=7, symbol="circle-open"))
    return traces


def _ticks(scatter: Scatter, k: int) -> Trace:
    """The picture is of the standardised points, and its ticks are in their own units."""
    if not scatter.measured:
        return {}
    mean, spread = (float(part[k]) for part in scatter.scaling)
    half = spread * scatter.reach
    decade = 10 ** np.floor(np.log10(half / 2.5))
    gap = next(n * decade for n in (1, 2, 5, 10) if n * decade >= half / 2.5)
    values = gap * (np.round(mean / gap) + np.arange(-3, 4))
    return {
        "tickvals": ((values - mean) / spread).tolist(),
        "ticktext": [brief(v, 8) for v in values],
    }


@cached
def _regions(scatter: Scatter, history: History, hard: bool) -> list[Picture]:
    """Each class's colour, as strong as its lead in probability over the runner-up."""
    places = with_features(scatter.pixels(PIXELS), history.features)

    def region(model: Classifier) -> Picture:
        if abs(model.parameters).max() < 1e4:  # single precision is quicker, and cannot overflow
            model = model.with_parameters(model.parameters.astype(np.float32))
        scores = model.forward(places)[-1]
        if hard:  # these give no probabilities, so only the boundary itself is left pale
            scores = scores * 40 / (np.linalg.norm(model.layers[0].weights) or 1)
        winner, lead = leads(scores)
        shade = winner * LEVELS + np.sqrt(lead) * (LEVELS - 1)
        return Picture(png(shade.reshape(PIXELS, PIXELS), _PALETTE))

    return [*map(region, history.models)]
