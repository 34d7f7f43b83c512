"""The sum of squares as a landscape over two weights, with the fit as a point on it."""

import numpy as np

from engine.arrays import Array
from engine.regression.scaling import centre_and_spread
from stage import Chart, Column, Gesture, Part, Text, Things, cached, panel
from stage.figures.base import dots, glides
from stage.figures.terrain import Terrain
from stage.theme import GRAY, MODEL, TRUTH
from stage.words import as_label, brief

from .figures import OnShow
from .options import RegressionOptions
from .panels import fitting
from .problem import Problem, by_hand, ghost_line, placed, problem_of

REACH = 1.6  # of a slope, either side of the best, in standard deviations of the data


def _has_a_copy(problem: Problem) -> bool:
    return problem.names[-1] == f"copy of {problem.names[0]}"


def _pair(problem: Problem) -> list[int]:
    """Return the two weights that are drawn: the first, with its copy or else with the second."""
    return [0, len(problem.names) - 1 if _has_a_copy(problem) else 1]


@cached
def _terrain(problem: Problem) -> Terrain:
    """Any other weight stays at its best value."""
    train, pair, best = problem.split.train, _pair(problem), problem.weights[0]
    means, spreads = centre_and_spread(np.c_[train.x, train.t])
    slopes = REACH * spreads[-1] / spreads[:-1]
    reach = np.append(slopes, 0.8 * abs(means[0]) * slopes[0] + spreads[-1])
    x, y = (best[k] + reach[k] * np.linspace(-1, 1, 81) for k in pair)
    weights = np.tile(best, (len(y), len(x), 1))
    weights[..., pair] = np.stack(np.meshgrid(x, y), axis=-1)
    names = [f"weight of {as_label(name)}" for name in problem.names]
    names = ["slope w", "bias b"] if len(names) == 1 else [names[k] for k in pair]
    return Terrain(x, y, problem.equations.sum_of_squares(weights), names)


def _drag(options: RegressionOptions, things: Things, gesture: Gesture) -> RegressionOptions:
    problem = problem_of(options, things)
    if len(problem.names) > 1:
        return options
    return placed(options, problem.line.tilt_and_lift(*gesture.trail[-1]))


def _weight(problem: Problem, weights: Array, axis: int) -> Array:
    return weights[[_pair(problem)[axis]]]


def _height(problem: Problem, weights: Array) -> str:
    total = problem.rounded(float(problem.equations.sum_of_squares(weights)) ** 0.5) ** 2
    words = f"This point’s height is the sum of squares: {brief(total)}."
    trough = " The lowest ground is a whole trough, and not one point."
    return words + (trough if _has_a_copy(problem) else "")


@panel("bowl", "The loss bowl", controls=fitting, gesture=_drag)
def bowl(options: RegressionOptions, things: Things) -> Part:
    problem = problem_of(options, things)
    shown, terrain = OnShow(options, problem), _terrain(problem)
    point = dots(shown.of(_weight, 0), shown.of(_weight, 1), MODEL, "this line", size=20)
    traces = [glides(point, "fit")]
    if not by_hand(options, problem):
        w, b = problem.weights[0][_pair(problem)]
        traces.insert(0, dots([w], [b], TRUTH, "least squares", size=30, symbol="circle-open"))
    if (earlier := ghost_line(options, things)) is not None:
        w, b = earlier
        traces.insert(0, dots([w], [b], GRAY, options.whose, size=18, symbol="circle-open"))
    figure = terrain.from_above(traces, terrain.heights, to_scale=False)
    chart = Chart("The loss bowl. Drag the point.", figure, listens=len(problem.names) == 1)
    return Column([chart, Text(shown.of(_height), style="caption")])
