"""Each student gets a sample of their own, and its fit. Together they show bias and variance."""

from dataclasses import dataclass, replace
from typing import Any

from engine.arrays import Array
from engine.errors import InputError
from engine.regression.capacity import FIRST_STREAM, Refits, X, fitted_curves
from engine.regression.fits import rmse
from engine.regression.samples import Points, Source
from playgrounds.curve_fitting.axes import data_axes
from playgrounds.curve_fitting.options import CurveOptions
from playgrounds.curve_fitting.study import DEGREES, study_of
from playgrounds.settings import Convention, lam
from stage import Chart, Options, Panel, Part, Things, cached
from stage.figures.base import Trace, dots, figure, line
from stage.theme import MODEL, TRAIN, TRUTH, VIOLET
from stage.words import brief, count, fixed

from .ways import Answer, Mark, Results, Way, crowd, named

CLASSMATES = 30  # made up, for somebody who studies alone


@dataclass(frozen=True, eq=False)
class Sample(Way):
    """The seat decides the sample, so an answer only says that its student has asked for it."""

    options: CurveOptions

    kind, panel, measure, ranked = "sample", "fit", "distance from the true curve", False
    foregone, sending = "sample", "Take my own sample"
    made_of = ()

    def __post_init__(self) -> None:
        if self.options.data != "sample" or self.options.count > 200:
            raise InputError('for samples, it must set data = "sample", and N to 200 at most')

    def asked(self, panels: list[Panel], mine: Answer | None) -> list[Panel]:
        options, traces = self.options, []
        if mine:
            points = _points(_source(options), options.count, options.seed, mine.seat)
            traces += [
                line(
                    X, _curves(options, mine.seat)[options.degree].clip(-50, 50), MODEL, "its fit"
                ),
                dots(points.x, points.t, TRAIN, "your sample", size=12),
            ]
        return [
            replace(named(panels, "fit"), draw=lambda *_: _chart(options, traces), gesture=None)
        ]

    def taken(self, options: Options, things: Things) -> str:
        return self.foregone

    def mark(self, text: str, seat: int, luck: int) -> Mark:
        curve = _curves(self.options, seat)[self.options.degree]
        distance = float(rmse(curve, _source(self.options).truth(X)))
        return Mark(
            round(distance, 2),
            f"Your fit lies {self.show(distance)} from the true curve, typically.",
        )

    def show(self, score: float) -> str:
        return fixed(score, 2)

    def revealed(self, panels: list[Panel], results: Results) -> list[Panel]:
        def draw(options: CurveOptions, things: Things) -> Part:
            fits = _refits(results, options)
            curves = fits.curves[options.degree].clip(-50, 50)
            traces = crowd(X, curves, TRAIN, count(len(curves), "fit"))
            traces += [line(X, curves[0], VIOLET, "yours")] if results.alone else []
            traces += [line(X, fits.average[options.degree].clip(-50, 50), MODEL, "their mean")]
            return _chart(options, traces)

        return [replace(named(panels, "fit"), draw=draw, gesture=None)] if results else panels

    def summary(self, results: Results, options: Any) -> str:
        fits, M = _refits(results, options), options.degree
        whose = f"Yours and {CLASSMATES - 1} more. " if results.alone else ""
        return (
            f"{whose}At M = {M} the fits’ variance is {brief(fits.variance[M], 2)}, and their "
            f"mean’s squared bias is {brief(fits.bias_squared[M], 2)}."
        )


def _source(options: CurveOptions) -> Source:
    return Source(options.curve, options.noise, options.spacing == "even")


def _points(source: Source, count: int, seed: int, seat: int) -> Points:
    return source.sample(count, seed, FIRST_STREAM + seat)


def _curves(options: CurveOptions, seat: int) -> Array:
    """Return the fit of each degree, at `X`."""
    penalty = lam(options.ln_lambda), Convention.chosen(options.penalty, real_data=False)
    return _fitted(_source(options), options.count, options.seed, seat, *penalty)


@cached
def _fitted(
    source: Source, count: int, seed: int, seat: int, lam: float, convention: Convention
) -> Array:
    return fitted_curves(_points(source, count, seed, seat), DEGREES, lam, **convention.arguments)


def _refits(results: Results, options: CurveOptions) -> Refits:
    seats = range(1, CLASSMATES + 1) if results.alone else (a.seat for a in results.answers)
    return Refits.of(_source(options), [_curves(options, seat) for seat in seats])


def _chart(options: CurveOptions, traces: list[Trace]) -> Part:
    truth = line(X, _source(options).truth(X), TRUTH, "truth", dash="dash")
    axes = data_axes(study_of(options, Things()))
    return Chart("Samples and their fits", figure([*traces, truth], *axes, legend=True))
