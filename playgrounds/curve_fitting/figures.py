"""The pictures of a polynomial fit."""

from collections.abc import Callable

import numpy as np

from engine.arrays import Array, Labels
from engine.regression.capacity import LearningCurves, Refits
from engine.regression.samples import Points
from stage import BySliders, Frames, cached
from stage.figures.base import (
    Figure,
    Series,
    Trace,
    axis,
    dots,
    figure,
    ghost,
    glides,
    line,
    segments,
    series,
    thinned,
)
from stage.theme import GRAY, MODEL, SERIES, TEST, TRAIN, TRUTH, VALIDATION, YELLOW
from stage.words import subscript

from .axes import data_axes, degree_axis, error_axis, lambda_axis, lambda_columns, lambda_places
from .drawn import Drawn, Pinned
from .options import CurveOptions
from .study import DEGREE, DEGREES, LN_LAMBDA, SLIDERS, Study

DROPS = 100  # the most residuals that are drawn


def fit(
    options: CurveOptions,
    study: Study,
    drawn: Drawn | None,
    earlier: Drawn | None = None,
    *,
    sealed: bool,
) -> Figure:
    """The points and the true curve, with the chosen fit, if any."""
    train, title = thinned(study.split.train), drawn.title if drawn else ""
    residuals = options.view == "residuals"
    shown, traces = {"train": train}, []
    if options.view == "test" and drawn:
        name, new = _unseen(study, sealed)
        shown[name] = new
        traces += _dropping(study, sealed)
    elif study.source is None:
        held = [(study.split.validation, VALIDATION, "validation", "diamond-open")]
        held += [] if sealed else [(study.split.test, TEST, "test", "square-open")]
        for points, color, name, symbol in held:
            shown[name] = points = thinned(points, 200)
            traces += [dots(points.x, points.t, color, name, size=6, symbol=symbol)]
    elif not sealed:
        shown["truth"] = Points(study.x, study.source.truth(study.x))
        traces += [line(study.x, shown["truth"].t, TRUTH, "truth", width=2, dash="dash")]
    if earlier:
        curve = _curve(earlier.study, earlier.pinned, 0, 0)
        traces += [ghost(earlier.study.x, curve, options.whose) | {"showlegend": False}]
    if drawn:
        traces += [line(study.x, BySliders(SLIDERS, _curve, (study, drawn.pinned)), MODEL, "fit")]
    if drawn and residuals:
        x, drops = thinned(train, DROPS).x, BySliders(SLIDERS, _drops, (study, drawn.pinned))
        traces += [line(segments(x, x), drops, YELLOW, "residuals")]
    size = 12 if len(train) <= 30 else 7 if len(train) <= 200 else 4
    traces.insert(len(traces) if size > 7 else 0, dots(train.x, train.t, TRAIN, "train", size=size))

    def numbers() -> list[Series]:
        across, up = study.names
        curves = {"fit": Points(study.x, study.curves(*drawn.now(options)))} if drawn else {}
        parts = [series(name, (across, p.x), (up, p.t)) for name, p in (shown | curves).items()]
        if drawn and residuals:
            misses = train.t - study.fits.predictor(train.x)(*drawn.now(options))
            parts[0] = series("train", (across, train.x), (up, train.t), ("residual", misses))
        return parts

    return figure(traces, *data_axes(study), legend=not title, heading=title, numbers=numbers)


def _unseen(study: Study, sealed: bool) -> tuple[str, Points]:
    name = "validation" if sealed else "test"
    return name, thinned(getattr(study.split, name), DROPS)


def _dropping(study: Study, sealed: bool) -> list[Trace]:
    """Points that the fit has not seen fall into place, and then their misses grow."""
    (name, new), color = _unseen(study, sealed), VALIDATION if sealed else TEST
    low, high = study.window[1]
    above = high + (high - low) * np.random.default_rng(0).uniform(0.05, 1.5, len(new))
    x, gaps = segments(new.x, new.x), BySliders(SLIDERS, _misses, (study, sealed))
    misses = line(x, gaps, color, width=1.5, opacity=0.6)
    points = dots(new.x, new.t, color, name, size=8, symbol="square")
    return [
        glides(misses, "misses", (x, segments(new.t, new.t)), (0.65, 1)),
        glides(points, name, (new.x, above), (0, 0.7)),
    ]


def _misses(study: Study, sealed: bool, M: int, j: int) -> Array:
    _, new = _unseen(study, sealed)
    return segments(new.t, _drawable(study, _at_unseen(study, sealed)(M, j)))


@cached
def _at_unseen(study: Study, sealed: bool) -> Callable[[int, int], Array]:
    return study.fits.predictor(_unseen(study, sealed)[1].x)


def _curve(study: Study, pinned: Pinned, M: int, j: int) -> Array:
    return _drawable(study, study.curves(*pinned.choose(M, j)))


def _drawable(study: Study, t: Array) -> Array:
    """A wild fit is cut off far outside the picture, where a screen's coordinates still hold."""
    low, high = study.window[1]
    tall = 50 * (high - low)
    return t.clip(low - tall, high + tall)


def _drops(study: Study, pinned: Pinned, M: int, j: int) -> Array:
    some, fitted = _with_drops(study)
    return segments(some.t, fitted(*pinned.choose(M, j)))


@cached
def _with_drops(study: Study) -> tuple[Points, Callable[[int, int], Array]]:
    some = thinned(thinned(study.split.train), DROPS)
    return some, study.fits.predictor(some.x)


def folds(study: Study, assigned: Labels) -> Figure:
    shown = thinned(Points(study.split.train.x, assigned.astype(float)), 60)
    x, rounds = np.meshgrid(shown.x, np.arange(assigned.max() + 1.0))
    held = rounds == shown.t
    traces = [
        dots(x[~held], rounds[~held] + 1, TRAIN, "fitted", size=8),
        dots(x[held], rounds[held] + 1, VALIDATION, "held out", size=12, symbol="diamond"),
    ]
    return figure(
        traces, data_axes(study)[0], axis("fold", (len(x) + 0.6, 0.4), dtick=1), legend=True
    )


def refits(study: Study, many: Refits, degree: int) -> Figure:
    curves = np.pad(
        many.curves[:, :20].clip(-50, 50), [(0, 0), (0, 0), (0, 1)], constant_values=np.nan
    )
    x = np.tile(np.append(many.x, np.nan), curves.shape[1])
    traces = [
        line(
            x,
            Frames(DEGREE, curves.reshape(len(curves), -1)),
            TRAIN,
            "20 of the fits",
            width=1,
            opacity=0.5,
        ),
        line(many.x, Frames(DEGREE, many.average.clip(-50, 50)), MODEL, "average fit"),
        line(many.x, many.truth, TRUTH, "truth", dash="dash"),
    ]

    def numbers() -> list[Series]:
        fits = {f"fit {n}": t for n, t in enumerate(many.curves[degree, :20], 1)}
        fits |= {"average fit": many.average[degree], "truth": many.truth}
        return [series(name, ("x", many.x), ("t", t)) for name, t in fits.items()]

    return figure(traces, *data_axes(study), legend=True, numbers=numbers)


def bias_and_variance(many: Refits) -> Figure:
    degrees, noise = np.array(DEGREES, float), np.full(len(DEGREES), many.noise)
    traces = [
        line(degrees, many.bias_squared, YELLOW, "bias²", dash="dash"),
        line(degrees, many.variance, TRAIN, "variance", dash="dot"),
        line(degrees, noise, GRAY, "noise", width=1.5),
        line(degrees, many.bias_squared + many.variance + noise, TEST, "sum"),
        line(Frames(DEGREE, np.c_[degrees, degrees]), [1e-9, 1e9], GRAY, width=1.5, dash="dot"),
    ]
    return figure(traces, degree_axis(), axis("squared error", (1e-3, 10), log=True), legend=True)


def learning(study: Study, curves: LearningCurves) -> Figure:
    sizes = curves.sizes.astype(float)
    traces = [
        line(sizes, Frames(DEGREE, curves.train_rmse), TRAIN, "train"),
        line(
            sizes,
            Frames(DEGREE, curves.validation_rmse),
            VALIDATION,
            "validation",
            dash="dot",
        ),
    ]
    if study.source:
        traces += [line(sizes, 0 * sizes + study.source.noise, GRAY, "noise σ", width=1.5)]
    across = axis("training points N", (1.8, 1.1 * sizes[-1]), log=True)
    return figure(traces, across, error_axis(study), legend=True)


def shrinking(study: Study, degree: int) -> Figure:
    """Weights span many powers of ten, so this shows their sizes on a logarithmic axis."""
    penalised = study.penalised_weights(degree)
    x, sizes = lambda_places(study), abs(penalised).clip(1e-300, None)
    traces = [
        line(x, w, SERIES[k % len(SERIES)], f"w{subscript(k)}", width=2)
        for k, w in enumerate(sizes.T)
    ]
    span = (max(sizes.max() * 1e-12, sizes.max(axis=0).min() / 1000), 3 * sizes.max())
    traces += [line(Frames(LN_LAMBDA, np.c_[x, x]), span, GRAY, width=1.5, dash="dot")]

    def numbers() -> list[Series]:
        return [
            series(
                f"w{subscript(k)}",
                *lambda_columns(study),
                ("weight", w),
                ("size of each weight", abs(w)),
            )
            for k, w in enumerate(penalised.T)
        ]

    return figure(
        traces, lambda_axis(), axis("size of each weight", span, log=True), numbers=numbers
    )


def freedom(study: Study, degree: int) -> Figure:
    x, table = lambda_places(study), study.fits.freedom
    here = Frames(LN_LAMBDA, x[:, None]), BySliders(SLIDERS, _freedom_at, (study,))
    name = "effective degrees of freedom"
    return figure(
        [line(x, Frames(DEGREE, table), MODEL, name), dots(*here, MODEL, size=13)],
        lambda_axis(),
        axis(name, (0, len(DEGREES) + 0.5)),
        numbers=lambda: [series(f"M = {degree}", *lambda_columns(study), (name, table[degree]))],
    )


def _freedom_at(study: Study, M: int, j: int) -> Array:
    return study.fits.solutions[M].freedom[j : j + 1]
