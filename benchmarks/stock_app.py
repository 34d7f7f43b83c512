"""The peer: Chalkboard's charts and mathematics on stock Streamlit widgets, with stock settings.

Each page is a fragment, as Streamlit advises for speed. `?page=` chooses one.
"""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from engine import descend, fit_linear, fit_polynomial, read_digit, sweep
from engine.classification.plane import hand_rule, pattern
from engine.descent.surfaces import Bowl
from engine.digits.ink import Ink, disturb
from engine.digits.readers import FEATURES, load_reader
from engine.regression.samples import Source, tilted_plane
from engine.tables.diabetes import load_diabetes


def show(*charts: list[Any]) -> None:
    for column, traces in zip(st.columns(len(charts)), charts, strict=True):
        column.plotly_chart(go.Figure(traces))


def points(x: Any, y: Any) -> Any:
    return go.Scatter(x=x, y=y, mode="markers")


def curve_fitting() -> None:
    degree, ln_lambda = st.slider("Degree M", 0, 15, 3), st.slider("ln λ", -40, 5, -40)
    train, validation, test = Source(noise=st.slider("Noise σ", 0.0, 1.0, 0.3, 0.05)).split(10, 5)
    logs, x = np.arange(-40, 6), np.linspace(0, 1, 160)
    fits = sweep(train.x, train.t, test.x, test.t, range(16), np.exp(logs))
    errors = [fits.train_rmse, fits.rmse(validation.x, validation.t), fits.test_rmse]
    fit = fit_polynomial(train.x, train.t, degree, np.exp(ln_lambda))
    show(
        [
            go.Scatter(x=x, y=fit.predict(x)),
            go.Scatter(x=x, y=Source().truth(x)),
            points(train.x, train.t),
        ],
        [
            points([degree], [0]),
            *(go.Scatter(y=e[:, ln_lambda + 40], mode="lines") for e in errors),
        ],
        [points([ln_lambda], [0]), *(go.Scatter(x=logs, y=e[degree]) for e in errors)],
    )


def regression() -> None:
    table = load_diabetes().to_numpy()
    X, t = table[:, :-1], table[:, -1]
    fitted = fit_linear(X, t, np.exp(st.slider("ln λ", -40, 5, -40)), standardize=True).predict(X)
    show([points(t, fitted)], [points(fitted, t - fitted)])


def by_hand() -> None:
    data, slope = tilted_plane(1), st.slider("Slope w", -3.0, 3.0, 0.0, 0.02)
    x, fitted = data.x[:, 0], slope * data.x[:, 0] + 2
    show(
        [points(x, data.t), go.Scatter(x=x, y=fitted, mode="lines")],
        [points(data.t, fitted)],
        [points(fitted, data.t - fitted)],
    )


def _contour() -> Any:
    (x, y), z = Bowl(3.5, 0).grid(101)
    return go.Contour(x=x, y=y, z=z, showscale=False)


def gradient_descent() -> None:
    surface, alphas = Bowl(3.5, 0), [st.slider("α", 0.025, 0.5, 0.1, 0.025), 0.5]
    paths = [descend(surface.gradient, surface.start, step_size=a, steps=60).path for a in alphas]
    show(
        [_contour(), *(go.Scatter(x=path[:, 0], y=path[:, 1]) for path in paths)],
        [go.Scatter(y=surface.value(path.T)) for path in paths],
    )


def playback() -> None:
    surface = Bowl(3.5, 0)
    runs = [
        descend(surface.gradient, surface.start, step_size=a / 100, steps=500) for a in range(1, 7)
    ]

    def upto(t: int) -> list[Any]:
        return [go.Scatter(x=run.path[:t, 0], y=run.path[:t, 1], mode="lines") for run in runs]

    frames = [go.Frame(data=upto(t), traces=list(range(1, 7))) for t in range(1, 501)]
    at_once = {"frame": {"duration": 0, "redraw": True}, "transition": {"duration": 0}}
    play = {
        "type": "buttons",
        "buttons": [{"label": "Play", "method": "animate", "args": [None, at_once]}],
    }
    st.plotly_chart(go.Figure([_contour(), *upto(1)], {"updatemenus": [play]}, frames))


def boundaries() -> None:
    data, ticks = pattern("moons", 0.2, 5), np.linspace(-3, 3, 80)
    rule = hand_rule(st.slider("Angle", -90, 90, 0, 2), 0, data, 2)
    grid = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    regions = go.Heatmap(x=ticks, y=ticks, z=rule.probabilities(grid)[:, 0].reshape(80, 80))
    show([regions, *(points(*data.X[data.y == label].T) for label in (0, 1))])


def draw() -> None:
    from streamlit_drawable_canvas import st_canvas

    with st.container(key="pad"):
        drawing = st_canvas(width=320, height=320, key="canvas").json_data
    strokes = [[command[-2:] for command in path["path"]] for path in drawing["objects"]]
    if strokes:
        show([go.Bar(y=read_digit(strokes, name)) for name in FEATURES])


def disturbed() -> None:
    ink = Ink.from_strokes([[(0, 0), (60, 0), (25, 100)]])
    image = disturb(ink.prepared, turn=st.slider("Rotate", -90, 90, 0, 5))
    show([go.Bar(y=load_reader(name).read(image).probabilities) for name in FEATURES])


PAGES = [
    curve_fitting,
    regression,
    by_hand,
    gradient_descent,
    playback,
    boundaries,
    draw,
    disturbed,
]
st.set_page_config(layout="wide")
st.fragment({page.__name__: page for page in PAGES}[st.query_params.get("page", "curve_fitting")])()
