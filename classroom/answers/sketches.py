"""Each student sketches the curve that they think lies behind some points."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.errors import InputError
from engine.regression.fits import rmse
from playgrounds.curve_fitting import figures
from playgrounds.curve_fitting.options import CurveOptions
from playgrounds.curve_fitting.study import LN_LAMBDA, Study, study_of
from stage import Chart, Gesture, Options, Panel, Part, Thing, Things
from stage.figures.base import line
from stage.figures.pictures import polyline, svg
from stage.theme import CHALK, VIOLET
from stage.words import fixed

from .ways import Answer, Mark, Results, Way, crowd, named, overlaid

X = np.linspace(0, 1, 51)


@dataclass(frozen=True, eq=False)
class Sketched(Thing):
    """A height at each of `X`, or NaN where the pen has not been."""

    heights: Array = field(default_factory=lambda: X * np.nan)
    gesture: str = ""
    before: Array = field(default_factory=lambda: X * np.nan)  # that gesture


def _sketch(options: Options, things: Things, gesture: Gesture) -> Options:
    """A stroke replaces the part of the curve that it passes over."""
    sketched = things[Sketched]
    before = sketched.before if sketched.gesture == gesture.id else sketched.heights
    x, t = gesture.trail[gesture.trail[:, 0].argsort()].clip(-9, 9).T
    passed = (x[0] - 0.011 < X) & (x[-1] + 0.011 > X)
    things.put(Sketched(np.where(passed, np.interp(X, x, t), before), gesture.id, before))
    return options


@dataclass(frozen=True, eq=False)
class Sketch(Way):
    """An answer lists the heights. A mark's detail has them with any gaps bridged."""

    options: CurveOptions

    kind, panel, measure, drawn = "sketch", "fit", "test RMSE", True
    made_of = ()

    @property
    def study(self) -> Study:
        return study_of(self.options, Things())

    def check_the_step(self, panels: Sequence[str], answer: Any) -> None:
        super().check_the_step(panels, answer)
        if study_of(answer, Things()).train_id != self.study.train_id:
            raise InputError("in a sketch’s step, then may not change the points")

    def has_ink(self, things: Things) -> bool:
        return bool(self.taken(self.options, things))

    def asked(self, panels: list[Panel], mine: Answer | None) -> list[Panel]:
        def draw(options: Options, things: Things) -> Part:
            figure = figures.fit(self.options, self.study, None, sealed=True)
            figure["data"].append(line(X, things[Sketched].heights, VIOLET, "your sketch", width=4))
            return Chart("The points. Sketch a curve.", figure, listens=True, paints=True)

        return [replace(named(panels, "fit"), draw=draw, gesture=_sketch)]

    def taken(self, options: Options, things: Things) -> str:
        heights = [None if np.isnan(t) else round(t, 2) for t in things[Sketched].heights.tolist()]
        return json.dumps(heights, separators=(",", ":")) if set(heights) != {None} else ""

    def restore(self, text: str, things: Things) -> None:
        things.put(Sketched(_heights(text)) if text else Sketched())

    def mark(self, text: str, seat: int, luck: int) -> Mark:
        heights = _heights(text)
        known = ~np.isnan(heights)
        if np.ptp(X[known]) < 0.75:
            raise InputError("Sketch all the way across, from the first point to the last.")
        curve = np.interp(X, X[known], heights[known])
        error = round(self._error(curve), 2)  # what is shown as the same is a tie
        words = f"Your curve misses new points by {self.show(error)}, typically."
        return Mark(error, words, error <= 1.25 * self.study.fits.test_rmse.min(), detail=curve)

    def show(self, score: float) -> str:
        return fixed(score, 2)

    def revealed(self, panels: list[Panel], results: Results) -> list[Panel]:
        if not results:
            return panels
        curves = np.array([mark.detail for mark in results.marks])
        traces = crowd(X, curves, VIOLET, "class") if len(curves) > 1 else []
        name = "yours" if results.alone else "its mean" if traces else "class"
        traces += [line(X, curves.mean(axis=0), VIOLET, name, width=4)]
        return overlaid(panels, "fit", lambda options: traces)

    def summary(self, results: Results, options: Any) -> str:
        errors = study_of(options, Things()).fits.test_rmse
        machine = self.show(errors[options.degree, options.position(LN_LAMBDA)])
        if results.alone:
            return f"{results.marks[0].words} The machine’s fit misses by {machine}."
        mean = self._error(np.mean([mark.detail for mark in results.marks], axis=0))
        return (
            f"On new points, a typical sketch is off by {self.show(results.middle)}, the class’s "
            f"mean by {self.show(mean)}, and the machine’s fit by {machine}."
        )

    def thumbnail(self, mark: Mark) -> str:
        return svg([polyline(np.c_[100 * X, 50 - 24 * mark.detail], CHALK, 4)], 100, 100)

    def _error(self, curve: Array) -> float:
        test = self.study.split.test
        return float(rmse(np.interp(test.x, X, curve), test.t))


def _heights(text: str) -> Array:
    return np.array(json.loads(text), float)
