"""The panels of the tabs: the hidden layer's space, and groups among points with no labels."""

import numpy as np

from engine.arrays import Array
from engine.classification.hidden_space import dividing_line, last_hidden, view, widest
from engine.classification.history import History
from engine.classification.plane import with_features
from engine.classification.scatter import Scatter
from engine.clustering import Round, k_means
from engine.errors import InputError
from stage import Chart, Column, Frames, Part, Player, Slider, Text, Things, Upto, cached, panel
from stage.figures.base import Figure, Trace, axis, dots, figure, glides, line, padded, square
from stage.theme import CLASSES, GRAY, INK, SYMBOLS
from stage.words import as_label, count, percent, shortened

from .figures import frames, plane_axes
from .options import BoundaryOptions
from .panels import learning, moving_it
from .points import scatter_of

ROUND, GROUPS = BoundaryOptions.round, Slider(BoundaryOptions.groups)
MOST_POINTS = 300


@panel("hidden", "The hidden layer’s space", controls=moving_it)
def hidden(options: BoundaryOptions, things: Things) -> Part:
    if options.model != "network":
        raise InputError("Only a network has a hidden layer. Choose that model.")
    scatter, history = scatter_of(options, things), learning(options, things)
    chart = Chart("The points after the last hidden layer", _hidden_space(scatter, history))
    if len(scatter.classes) > 2:
        return Column(
            [chart, Text("The points and a grid, after the hidden layers.", style="caption")]
        )
    words = [
        f"After the hidden layer, one straight line gets {percent(1 - score.error, 0)} right."
        for score in history.train
    ]
    return Column([chart, Text(frames(words), style="caption")])


def _grid(reach: float) -> Array:
    ticks, along = np.linspace(-reach, reach, 9), np.append(np.linspace(-reach, reach, 33), np.nan)
    upright = np.c_[np.repeat(ticks, len(along)), np.tile(along, len(ticks))]
    return np.vstack([upright, upright[:, ::-1]])


def _sides(ends: Array) -> list[Trace]:
    """Tint each side of a line by its class. The second class is on its right."""
    right = (ends[:, 1:] - ends[:, :1])[..., ::-1] * [1, -1]
    squares = (np.hstack([ends, ends[:, ::-1] + way * right]) for way in (-1, 1))
    return [
        line(frames(corners[..., 0]), frames(corners[..., 1]), color, width=0, opacity=0.22)
        | {"fill": "toself", "fillcolor": color}
        for corners, color in zip(squares, CLASSES, strict=False)
    ]


@cached
def _hidden_space(scatter: Scatter, history: History) -> Figure:
    train, models = scatter.train[:: 1 + len(scatter.train) // MOST_POINTS], history.models
    spread = widest(models[-1], with_features(train.X, history.features))
    views = [view(model, spread) for model in models]

    def seen(X: Array) -> Array:
        inputs = with_features(X, history.features)
        return np.array([last_hidden(m, inputs) @ v for m, v in zip(models, views, strict=True)])

    places = seen(train.X)
    across, up = (padded(np.append(places[..., k], [-1, 1]), 0.1) for k in (0, 1))
    middle, half = np.mean([across, up], axis=1), np.ptp([across, up], axis=1) / 2

    def unfolding(X: Array, table: Array, name: str, trace: Trace) -> Trace:
        """It comes from where it lies in the plane."""
        moving = {"x": frames(table[..., 0]), "y": frames(table[..., 1])}
        start = (middle + X * half / scatter.reach).T
        return glides(trace | moving, name, (start[0], start[1]), (0.15, 1))

    grid = _grid(scatter.reach)
    traces = [unfolding(grid, seen(grid), "grid", line([], [], GRAY, width=1, opacity=0.5))]
    for label, name in enumerate(shortened(scatter.classes, 20)):
        own, size = train.y == label, 22 if len(train) <= 8 else 10
        marks = dots([], [], CLASSES[label], as_label(name), size=size, symbol=SYMBOLS[label])
        traces.append(unfolding(train.X[own], places[:, own], name, marks))
    if len(scatter.classes) == 2:
        ends = np.array(
            [dividing_line(m, v, 4 * half.max()) for m, v in zip(models, views, strict=True)]
        )
        traces.append(line(frames(ends[..., 0]), frames(ends[..., 1]), INK, "the output’s line"))
        traces = [*_sides(ends), *traces]
    units = models[0].sizes[-2]
    names = ("hidden unit 1", "hidden unit 2" if units == 2 else "")
    names = names if units <= 2 else (f"one mix of the {units} units", "another mix")
    return figure(
        traces,
        axis(names[0], across, showgrid=False),
        axis(names[1], up, showgrid=False),
        legend=True,
    )


@cached
def _rounds(scatter: Scatter, groups: int, seed: int) -> tuple[Array, list[Round]]:
    X = scatter.points.X[:: 1 + len(scatter.points) // MOST_POINTS]
    if len(X) < groups:
        raise InputError(f"{count(groups, 'group')} need as many points, and there are {len(X)}.")
    return X, k_means(X, X[np.random.default_rng(seed).choice(len(X), groups, replace=False)])


def _timeline(rounds: list[Round]) -> Array:
    """Return each frame's time, in rounds. A frame with no groups yet comes before them."""
    between = min(8, (int(ROUND.stops[-1]) - 1) // len(rounds))
    return np.arange(between * (len(rounds) - 1) + 1) / between


def grouping(options: BoundaryOptions, things: Things) -> list[Part | None]:
    _, rounds = _rounds(scatter_of(options, things), options.groups, options.seed)
    captions = [f"Round {n}" for n in [0, *(1 + _timeline(rounds).astype(int))]]
    take = f"{options.data} {options.groups} {options.seed}"
    return [Player(ROUND, captions, BoundaryOptions.speed, take), GROUPS]


@panel("groups", "Groups, with no labels", controls=grouping)
def groups(options: BoundaryOptions, things: Things) -> Part:
    scatter = scatter_of(options, things)
    X, rounds = _rounds(scatter, options.groups, options.seed)
    time = _timeline(rounds)
    joined = np.array([np.full(len(X), -1), *(rounds[int(t)].groups for t in time)])
    stops = np.array([each.centres for each in rounds])
    traces = [
        dots(Frames(ROUND, np.where(joined[:2] < 0, X[:, 0], np.nan)), X[:, 1], GRAY, size=10)
    ]
    for k, tint in enumerate(CLASSES[: options.groups]):
        members = Frames(ROUND, np.where(joined == k, X[:, 0], np.nan))
        traces.insert(k, dots(members, X[:, 1], tint, f"group {k + 1}", size=10, symbol=SYMBOLS[k]))
        x, y = (np.r_[np.nan, np.interp(time, np.arange(len(stops)), c)] for c in stops[:, k].T)
        here = Frames(ROUND, x[:, None]), Frames(ROUND, y[:, None])
        traces += [
            line(Upto(ROUND, x), Upto(ROUND, y), INK, width=2),
            dots(*here, INK, size=24, symbol="x"),
        ]
    words = [f"{len(X)} points, and no labels."]
    words += ["Each point joins the nearest ✖, and each ✖ moves to the middle of its group."] * (
        len(time) - 1
    )
    words += [
        f"After {count(len(rounds), 'round')} the points have fallen into {options.groups} groups."
    ]
    chart = Chart("Points with no labels", figure(traces, *square(*plane_axes(scatter))))
    return Column([chart, Text(Frames(ROUND, words), style="caption")])
