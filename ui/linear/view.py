"""The main view: the fit, its controls, and its errors."""

from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import Markup

from engine.arrays import Array
from engine.regression.fits import rmse
from engine.regression.working import Errors, predict

from ..live import Chart, Column, Part, Row, Slider, Text, dragging
from ..settings import regression as s
from ..settings.common import convention_in_words
from ..words import brief, count, table
from . import figures
from .details import weight_table
from .problem import Problem, by_sliders, current, pull_line


def view() -> Part:
    problem = current()
    if problem.by_hand or problem.sealed or dragging():
        return _view(problem)
    if not problem.views:  # it then holds every λ, so it need be built only once
        problem.views.append(_view(problem))
    return problem.views[0]


def _view(problem: Problem) -> Part:
    mine = problem.line(s.TILT.value, s.LIFT.value)

    def of_weights(function: Callable[[Array], Any]) -> Any:
        return (
            function(mine)
            if problem.by_hand
            else by_sliders(lambda j: function(problem.weights[j]))
        )

    if problem.by_hand:
        sliders = [
            Slider(s.TILT, show=lambda tilt: brief(problem.line(tilt, 0)[0])),
            Slider(s.LIFT, show=lambda lift: brief(problem.line(0, lift)[1])),
        ]
        errors = [rmse(predict(points.x, mine), points.t) for points in problem.split]
        words, numbers = _challenge(problem, errors[0]), _errors(problem, errors)
    else:
        sliders = [Slider(s.LN_LAMBDA)]
        words = by_sliders(lambda j: _sentence(problem, j))
        numbers = by_sliders(lambda j: _errors(problem, [errors[j] for errors in problem.errors]))
    weights = Text(of_weights(lambda w: weight_table(problem, {"weight": w}, 12)), style="compact")
    side = Column([*sliders, Slider(s.SEED), weights], grow=1.1, style="controls")
    stage = Row([Row(_charts(problem, of_weights), grow=4.5), side], style="stage")
    summary = [Text(words, style="sentence", grow=2), Text(numbers, style="compact")]
    return Column([stage, Row(summary)])


def _charts(problem: Problem, of_weights: figures.OfWeights) -> list[Part]:
    many = len(problem.names) > 2
    checks: list[Part] = [
        Chart(name, figures.predictions(problem, of_weights, residuals=left), 400 if many else 215)
        for name, left in [("Predicted against actual", False), ("Residuals", True)]
    ]
    if many:
        return checks
    if len(problem.names) == 2:
        main = Chart("The plane", figures.plane(problem, of_weights), 440, grow=3)
    else:
        main = Chart(
            "The line", figures.squares(problem, of_weights), 440, on_gesture=pull_line, grow=3
        )
    return [main, Column(checks, grow=1.5)]


def _challenge(problem: Problem, yours: float) -> str:
    size = len(problem.split.train)
    total, least = (
        Errors.from_rmse(problem.rounded(e), size).sum_of_squares
        for e in (yours, problem.errors[0][0])
    )
    squares = (
        f"{size:,} squares, of which {figures.SQUARES} are drawn,"
        if size > figures.SQUARES
        else "squares"
    )
    return (
        f"Your {squares} add up to {brief(total)}, and the best line gets that down to"
        f" {brief(least)}. Drag the middle of the picture to lift your line, and either side to"
        " turn it."
    )


def _sentence(problem: Problem, j: int) -> str:
    fit = f"{count(len(problem.names) + 1, 'weight')} from {count(len(problem.split.train), 'row')}"
    if problem.lams[j] > 0:
        why = f"λ = {brief(problem.lams[j])} accepts larger squares in return for smaller weights."
    elif problem.fits.singular(0):
        why = "XᵀX is singular, so these are the smallest of many equally good weights."
    else:
        why = "no others give a smaller sum of squares."
    return f"The formula finds {fit}: {why} {convention_in_words(**problem.convention)}"


def _errors(problem: Problem, values: Sequence[float]) -> Markup:
    rows = [
        [
            name,
            *(
                brief(number, 4)
                for number in vars(Errors.from_rmse(problem.rounded(value), len(points))).values()
            ),
        ]
        for name, points, value in zip(
            ("train", "validation", "test"), problem.split, values, strict=True
        )
    ]
    if problem.sealed:
        rows[-1] = ["test", "sealed", "by the", "challenge"]
    return table(["", "sum of squares", "MSE", "RMSE"], rows)
