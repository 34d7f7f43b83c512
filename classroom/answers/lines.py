"""Each student places a line: between two classes, or through some points."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.classification.plane import line_ends
from engine.errors import InputError
from playgrounds.boundaries import history
from playgrounds.boundaries.figures import outline
from playgrounds.boundaries.options import BoundaryOptions
from playgrounds.boundaries.points import scatter_of
from playgrounds.regression.options import RegressionOptions
from playgrounds.regression.problem import by_hand, problem_of
from stage import Options, Panel, Things
from stage.figures.base import Trace, dots, line, padded
from stage.theme import BLUE, INK
from stage.words import brief, count, percent

from .ways import Mark, Results, Way, crowd, overlaid


@dataclass(frozen=True, eq=False)
class _Line(Way):
    """A mark's detail is the line's two ends."""

    kind = "line"

    def taken(self, options: Options, things: Things) -> str:
        moved = any(options[setting] != self.options[setting] for setting in self.chosen)
        return super().taken(options, things) if moved else ""

    def revealed(self, panels: list[Panel], results: Results) -> list[Panel]:
        if results.alone or not results:  # one person's line is there already, as the ghost
            return panels
        ends = np.array([mark.detail for mark in results.marks])
        lines = crowd(ends[..., 0], ends[..., 1], BLUE, "the class")

        def traces(options: Options) -> list[Trace]:
            same = self.points(options) is self.points(self.options)
            return [*lines, *self.machine(options)] if same else []

        return overlaid(overlaid(panels, "boundary", traces), "fit", traces)

    def summary(self, results: Results, options: Options) -> str:
        best, middle = map(self.show, (results.scores[0], results.middle))
        lines = count(len(results), "line")
        return f"Of {lines}, the best has a {self.measure} of {best}. A typical one has {middle}."

    def machine(self, options: Any) -> list[Trace]:
        """Return the machine's line, if its panel does not draw one."""
        return []

    def points(self, options: Any) -> object:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Divider(_Line):
    options: BoundaryOptions

    panel, measure = "boundary", "training error"
    made_of = (BoundaryOptions.angle, BoundaryOptions.offset)

    def __post_init__(self) -> None:
        if self.options.model != "hand":
            raise InputError('to be answered with a line, it must set model = "hand"')

    def points(self, options: Any) -> Any:
        return scatter_of(options, Things())

    def machine(self, options: Any) -> list[Trace]:
        if options.model == "hand":
            return []
        scatter = self.points(options)
        x, y = outline(scatter, history.learned(options, scatter).models[-1], options.features)
        return [line(x, y, INK, "the machine", width=4)]

    def mark(self, text: str, seat: int, luck: int) -> Mark:
        options: Any = self.options_of(text)
        scatter = self.points(options)
        error = history.by_hand(options, scatter).train[0].error
        learned = history.learned(self.options.but(model="softmax"), scatter).train[-1].error
        words = f"Your line gets {self.show(error)} of the training points wrong."
        ends = line_ends(options.angle, options.offset, 3 * scatter.reach)
        return Mark(error, words, error <= learned + 0.03, detail=ends)

    def show(self, score: float) -> str:
        return percent(score)


@dataclass(frozen=True, eq=False)
class Trend(_Line):
    options: RegressionOptions

    panel, measure = "fit", "sum of squares"
    made_of = (RegressionOptions.tilt, RegressionOptions.lift)

    def __post_init__(self) -> None:
        if not by_hand(self.options, self.points(self.options)):
            raise InputError("to be answered with a line, it must have one input, and be unsolved")

    def points(self, options: Any) -> Any:
        return problem_of(options, Things())

    def mark(self, text: str, seat: int, luck: int) -> Mark:
        options: Any = self.options_of(text)
        problem = self.points(options)
        weights: Array = problem.line.weights(options.tilt, options.lift)
        total, least = map(problem.equations.sum_of_squares, (weights, problem.weights[0]))
        x = np.array(padded(problem.split.train.x, 0.2))
        words = f"Your squares add up to {self.show(total)}."
        ends = np.c_[x, weights[0] * x + weights[1]]
        return Mark(float(f"{total:.3g}"), words, bool(total <= 1.15 * least), detail=ends)

    def revealed(self, panels: list[Panel], results: Results) -> list[Panel]:
        """In the bowl, each line is a point."""
        if results.alone or not results:
            return panels
        (x0, t0), (x1, t1) = np.array([mark.detail for mark in results.marks]).transpose(1, 2, 0)
        w = (t1 - t0) / (x1 - x0)
        cloud = dots(w, t0 - w * x0, BLUE, size=8, opacity=0.7)
        return overlaid(
            super().revealed(panels, results),
            "bowl",
            lambda options: [cloud] * (self.points(options) is self.points(self.options)),
        )

    def show(self, score: float) -> str:
        return brief(float(score))
