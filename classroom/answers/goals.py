"""Each student chases a goal with the step's controls."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from typing import Any

import numpy as np
from markupsafe import Markup

from engine.arrays import Array
from engine.descent.diagnosis import MOST_STEPS, Outcome
from engine.errors import InputError
from engine.regression.samples import Points
from playgrounds.curve_fitting import figures
from playgrounds.curve_fitting.options import CurveOptions
from playgrounds.curve_fitting.study import LN_LAMBDA, SLIDERS, Study, study_of
from playgrounds.gradient_descent import race
from playgrounds.gradient_descent.options import DescentOptions
from stage import BySliders, Chart, Options, Panel, Part, Text, Things, cached
from stage.figures.base import Trace, axis, dots, figure, line, padded
from stage.settings import Number
from stage.theme import BLUE, GRAY, MODEL, ORANGE, RED, VALIDATION
from stage.words import count, fixed

from .ways import Answer, Mark, Results, Way, check_whole, named

TEST_POINTS = 1000


@dataclass(frozen=True, eq=False)
class FewestSteps(Way):
    """A mark's detail is the value of the first control."""

    options: DescentOptions
    target: int | None = None  # the most steps that need no hint

    kind, measure = "goal", "steps to converge"

    def __post_init__(self) -> None:
        if self.options.runs != 1 or not (self.chosen and isinstance(self.chosen[0], Number)):
            raise InputError("for a goal, it must set runs = 1, and its first control be a slider")
        check_whole("target", self.target, 1, MOST_STEPS)
        race.runs(self.options)

    def mark(self, text: str, seat: int, luck: int) -> Mark:
        options: Any = self.options_of(text)
        found, value = race.runs(options)[0].diagnosis, options[self.chosen[0]] or 0
        if found.outcome is not Outcome.CONVERGED:
            words = f"Your run does not converge in {count(options.steps, 'step')}."
            return Mark(inf, words, False, detail=value)
        words = f"Your run converges in {count(found.step, 'step')}."
        return Mark(found.step, words, found.step <= (self.target or inf), detail=value)

    def show(self, score: float) -> str:
        return f"{score:.0f}"

    def revealed(self, panels: list[Panel], results: Results) -> list[Panel]:
        if results.alone or not results:
            return panels
        name = "Every try, and its steps"
        return [panels[0], Panel("tries", name, lambda *_: Chart(name, self._tries(results)))]

    def summary(self, results: Results, options: Options) -> str:
        if results.alone:
            return results.marks[0].words
        best, arrived = min(results.marks), len(results) - results.scores.count(inf)
        words = f"{arrived} of {count(len(results), 'run')} converged."
        if not arrived:
            return words
        steps, knob = count(int(best.score), "step"), self.chosen[0].label
        return f"{words} The fastest took {steps}, with {knob} = {best.detail:g}."

    def _tries(self, results: Results) -> Any:
        slowest = max(self.options.steps, *(score for score in [0, *results.scores] if score < inf))
        never, best = 1.1 * slowest, min(results.marks)
        tries = [(mark.detail, min(mark.score, never)) for mark in results.marks]
        traces = [
            _cloud([each for each in tries if each[1] < never], BLUE, "converged"),
            _cloud([each for each in tries if each[1] == never], RED, "did not", symbol="x"),
        ]
        if best.score < inf:
            traces += [dots([best.detail], [best.score], ORANGE, "best", size=22, symbol="star")]
        low, high = min(tries)[0], max(tries)[0]
        wide = 0 < 20 * low < high  # one wild try must not squeeze the rest
        span = (low / 1.5, 1.5 * high) if wide else padded([0, low, high])
        across = axis(self.chosen[0].label, span, log=wide)
        ticks = [*range(0, int(slowest) + 1, max(1, int(slowest) // 6))]
        named = {"tickvals": [*ticks, never], "ticktext": [*map(str, ticks), "more"]}
        up = axis(self.measure, (0, 1.08 * never)) | named
        return figure(traces, across, up, legend=True)


@dataclass(frozen=True, eq=False)
class SealedTest(Way):
    """Students choose M and λ by a few validation points. Each class has a test set of its own.

    The score is the test error, and a mark's detail is the validation error.
    """

    options: CurveOptions
    validation: int = 10  # points. With few, the winner is lucky

    kind, panel, measure = "goal", "fit", "test RMSE"

    def __post_init__(self) -> None:
        if not self.chosen or not set(self.chosen) <= set(SLIDERS):
            raise InputError("for a goal, its controls must be M, ln_lambda or both")
        if self.options.data == "own":
            raise InputError("a goal draws new test points, so it needs made-up data")
        check_whole("validation", self.validation, 1, 100)

    def asked(self, panels: list[Panel], mine: Answer | None) -> list[Panel]:
        def fit(options: CurveOptions, things: Things) -> Part:
            study = study_of(options, things)
            held = study.split.validation[: self.validation]
            drawn = figures.fit(options, study, None, sealed=True)
            drawn["data"] += [
                line(_along(study), BySliders(SLIDERS, _curve, (study,)), MODEL, "fit"),
                dots(held.x, held.t, VALIDATION, "validation", size=12, symbol="diamond"),
            ]
            return Chart("The points and the fit", drawn)

        def score(options: CurveOptions, things: Things) -> Part:
            given = (study_of(options, things), self.validation)
            return Text(BySliders(SLIDERS, _standing, given), style="errors")

        shown = Panel("errors", "The validation error", score, picture=False)
        return [replace(named(panels, "fit"), draw=fit, gesture=None), shown]

    def mark(self, text: str, seat: int, luck: int) -> Mark:
        options: Any = self.options_of(text)
        study, at = study_of(options, Things()), (options.degree, options.position(LN_LAMBDA))
        validation = _validation(study, self.validation)
        # What is shown as the same is a tie.
        here, test = (round(float(grid[at]), 3) for grid in (validation, _test(study, luck)))
        early = f"Your fit scores {self.show(here)} on validation"
        words = f"{early}, and {self.show(test)} on the test set."
        return Mark(
            test,
            words,
            bool(here <= 1.2 * self._possible(validation, options).min()),
            f"{early}.",
            here,
        )

    def show(self, score: float) -> str:
        return fixed(score)

    def revealed(self, panels: list[Panel], results: Results) -> list[Panel]:
        if not (results or results.alone):
            return panels
        name = "Validation error against test error"
        return [Panel("tries", name, lambda *_: Chart(name, self._tries(results)))]

    def summary(self, results: Results, options: Options) -> str:
        if results.alone:
            return results.marks[0].words
        winner = min(results.marks, key=lambda mark: (mark.detail, mark.score))
        return (
            f"The winner scored {self.show(winner.detail)} on validation, and "
            f"{self.show(winner.score)} on the test set. There it comes "
            f"{_ordinal(results.scores.index(winner.score) + 1)} of {len(results)}."
        )

    def _possible(self, grid: Array, options: Options) -> Array:
        """Return the errors of the choices that the step's controls can make."""
        free = (slice(None) if s in self.chosen else options.position(s) for s in SLIDERS)
        return np.ravel(grid[tuple(free)])

    def _tries(self, results: Results) -> Any:
        """Somebody alone is set among all the choices that they could have made."""
        tries, study = (
            [(m.detail, m.score) for m in results.marks],
            study_of(self.options, Things()),
        )
        grids = (_validation(study, self.validation), _test(study, 0))
        possible = np.column_stack([self._possible(grid, self.options) for grid in grids])
        field = possible if results.alone else np.array(tries)
        winner, top = field[field[:, 0].argmin()], 2.6 * possible[:, 1].min()
        traces = [line([0, top], [0, top], GRAY, "the same on both", width=1.5, dash="dot")]
        if results.alone:
            x, y = possible[possible.max(axis=1) < top].T
            traces += [dots(x, y, GRAY, "every choice", size=5)]
        x, y = winner.clip(0, top)[:, None]
        shown = [each for each in tries if max(each) <= top]
        beyond = [(min(here, top), min(test, top)) for here, test in tries if max(here, test) > top]
        traces += [_cloud(beyond, GRAY, "off the chart", symbol="triangle-up")] if beyond else []
        traces += [
            _cloud(shown, BLUE, "yours" if results.alone else "the class"),
            dots(x, y, ORANGE, "best on validation", size=22, symbol="star"),
        ]
        axes = (
            axis(f"{name} RMSE", (0.8 * possible.min(), 1.04 * top))
            for name in ("validation", "test")
        )
        return figure(traces, *axes, legend=True)


@cached
def _validation(study: Study, count: int) -> Array:
    held = study.split.validation[:count]
    return study.fits.rmse(held.x, held.t)


@cached
def _test(study: Study, luck: int) -> Array:
    assert study.source
    test: Points = study.source.sample(TEST_POINTS, luck, 3, unseen=True)
    return study.fits.rmse(test.x, test.t)


def _along(study: Study) -> Array:
    """Every phone gets a hundred curves at once, so they have few points."""
    return np.linspace(*study.window[0], 64)


@cached
def _curves(study: Study) -> Callable[[int, int], Array]:
    return study.fits.predictor(_along(study))


def _curve(study: Study, M: int, j: int) -> Array:
    low, high = study.window[1]
    return _curves(study)(M, j).clip(low - 50 * (high - low), high + 50 * (high - low))


def _standing(study: Study, count: int, M: int, j: int) -> Markup:
    words = Markup('<p style="color:{}"><span>Validation RMSE</span> <b>{}</b></p>')
    return words.format(VALIDATION, study.error_text(_validation(study, count)[M, j]))


def _cloud(places: list[tuple[float, float]], color: str, name: str, **more: Any) -> Trace:
    """Where several tries are the same, their dot is larger."""
    counts = Counter(places)
    trace = dots([x for x, _ in counts], [y for _, y in counts], color, name, **more)
    trace["marker"] |= {"size": [min(40, 13 * n**0.35) for n in counts.values()], "opacity": 0.7}
    return trace


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else ending}"
