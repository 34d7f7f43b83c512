"""What is shown of a trained model."""

from functools import partial
from io import BytesIO

import numpy as np
import streamlit as st
from markupsafe import Markup

from engine.arrays import Labels
from engine.classification.landscape import along_line, over_plane
from engine.classification.model import Classifier
from engine.classification.report import Report
from engine.digits.experiment import testing_set, training_set
from engine.digits.features import pixel_features
from engine.digits.mnist import SIDE
from engine.digits.readers import Reader

from .. import controls, live
from ..draw.state import my_draw_state
from ..figures.base import Figure, axis, backdrop, dots, figure, line, series
from ..figures.pictures import LEVELS, chalk, fading, gallery, png
from ..figures.terrain import Terrain
from ..settings import train as s
from ..site import PAGES
from ..theme import INK, SHADE, TRAIN, YELLOW
from ..words import chance, count, percent, table
from .jobs import Job, TrainingRuns

LINE_DIGITS, PLANE_DIGITS = 25, 300


def show(runs: TrainingRuns, job: Job) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        accuracy = job.report.accuracy
        st.subheader(
            f"Test accuracy {percent(accuracy, 2)}, error rate {percent(1 - accuracy, 2)}",
            anchor=False,
            width="content",
        )
        if st.button("Draw for this model"):
            my_draw_state().adopt(Reader(pixel_features, _model(job), accuracy, straightens=False))
            st.session_state["came from below"] = True
            st.switch_page(PAGES["draw"].entry(), query_params={"model": "mine"})
        st.download_button(
            "Download the weights", partial(_npz, job), "weights.npz", on_click="ignore"
        )
    bodies = {"test": partial(_test, job.report), "why": partial(_why, job)}
    controls.tabs(s.TAB, bodies | {"landscape": partial(_landscapes, job, runs.other_kind)})


def _model(job: Job) -> Classifier:
    assert job.progress
    return job.progress.model


def _npz(job: Job) -> bytes:
    file = BytesIO()
    np.savez(file, **_model(job).to_arrays())
    return file.getvalue()


def _test(report: Report) -> None:
    def open_cell(gesture: live.Gesture) -> None:
        for setting, place in zip((s.CALLED, s.ACTUAL), gesture.trail[-1], strict=True):
            setting.set(int(np.clip(round(place), 0, 9)))

    def view() -> live.Part:
        actual, called = s.ACTUAL.value, s.CALLED.value
        rows = report.behind(actual, called)
        title = f"{count(len(rows), 'test digit')} labelled {actual} and read as {called}"
        cell = [
            live.Row([live.Slider(s.ACTUAL), live.Slider(s.CALLED)], style="tight"),
            live.Text(
                Markup("<p><b>{}</b></p>{}").format(title, _digits(report, rows[:20], "dense"))
            ),
        ]
        scores = np.c_[report.precision, report.recall, report.f_score]
        by_class = [[str(digit), *map(percent, row)] for digit, row in enumerate(scores)]
        return live.Row(
            [
                live.Chart(
                    "Confusion matrix. Tap a cell.",
                    _confusion(report),
                    400,
                    on_gesture=open_cell,
                    grow=1.3,
                ),
                live.Column(cell),
                live.Text(table(["digit", "precision", "recall", "F-score"], by_class), grow=0.9),
            ]
        )

    live.show("confusion", view)
    st.html(
        Markup("<p><b>Its most confident mistakes</b></p>{}").format(
            _digits(report, report.mistakes()[:10])
        )
    )


def _digits(report: Report, rows: Labels, style: str = "") -> Markup:
    def caption(i: int) -> str:
        sure = chance(report.confidence[i])
        return sure if style else f"{report.labels[i]} read as {report.predicted[i]}, {sure}"

    return gallery(
        ((chalk(testing_set().X[i].reshape(SIDE, SIDE)), caption(i)) for i in rows), style
    )


def _confusion(report: Report) -> Figure:
    counts = report.confusion
    shade = np.log1p(counts) / np.log1p(counts.max()) * (LEVELS - 1)
    picture = live.Picture(png(np.kron(shade, np.ones((24, 24))), fading(SHADE, 0.85)))
    rows, columns = np.nonzero(counts)
    numbers = dots(columns, rows, INK, mode="text", text=[str(n) for n in counts[rows, columns]])
    ring = dots(
        [s.CALLED.value], [s.ACTUAL.value], INK, "chosen cell", size=32, symbol="square-open"
    )
    across, down = (-0.5, 9.5), (9.5, -0.5)
    axes = [
        axis(name, span, dtick=1, showgrid=False)
        for name, span in [("read as", across), ("it was", down)]
    ]
    return figure(
        [numbers, ring],
        *axes,
        images=[backdrop(picture, [across, down])],
        numbers=lambda: [
            series(
                "test set",
                *zip(("it was", "read as"), np.indices(counts.shape).reshape(2, -1), strict=True),
                ("digits", counts.ravel()),
            )
        ],
    )


def _why(job: Job) -> None:
    distances = np.linspace(-5, 5, 301)
    if "line" not in job.memo:
        few = training_set()[:LINE_DIGITS]
        job.memo["line"] = along_line(_model(job), few.X, few.y, distances)
    errors, losses = np.transpose([(score.error, score.loss) for score in job.memo["line"]])
    along = axis("distance from the trained weights", distances[[0, -1]])
    stairs = line(distances, errors, YELLOW, "error")
    stairs["line"]["shape"] = "hvh"
    figures = {
        "Classification error": figure(
            [stairs], along, axis("error", (-0.02, 1), tickformat=".0%")
        ),
        "Cross-entropy": figure(
            [line(distances, losses, TRAIN, "cross-entropy")],
            along,
            axis("cross-entropy", (0, 1.05 * losses.max())),
        ),
    }
    live.show(
        "why", lambda: live.Row([live.Chart(name, chart, 320) for name, chart in figures.items()])
    )
    st.caption(
        f"Both along one random line through the weights, on the first {LINE_DIGITS} training"
        " digits. The error is flat between jumps, so its gradient says nothing. Cross-entropy"
        " always has a slope."
    )


def _landscapes(job: Job, other: Job | None) -> None:
    def chart(run: Job) -> live.Part:
        if "plane" not in run.memo:
            some, ticks = training_set()[:PLANE_DIGITS], np.linspace(-2, 2, 31)
            losses = over_plane(_model(run), some.X, some.y, ticks)
            run.memo["plane"] = Terrain(ticks, ticks, losses, ("direction 1", "direction 2"))
        terrain, name = run.memo["plane"], "Network" if run.plan.hidden else "Softmax regression"
        centre = dots([0], [0], INK, "trained weights", size=12, symbol="x")
        drawn = (
            terrain.in_space([], name, terrain.heights)
            if s.VIEW.value == "3d"
            else terrain.from_above([centre], terrain.heights, legend=True)
        )
        title = (
            f"{name}, run {run.number}: loss from {terrain.z.min():.2f} to {terrain.z.max():,.1f}"
        )
        return live.Column([live.Text(title), live.Chart(f"Loss landscape. {name}", drawn, 400)])

    controls.segments(s.VIEW)
    missing = "softmax regression" if job.plan.hidden else "a network"
    beside = (
        chart(other)
        if other
        else live.Text(f"Train {missing} too, and its landscape appears here.")
    )
    live.show("landscape", lambda: live.Row([chart(job), beside], style="centred"))
    st.caption(
        f"The cross-entropy of the first {PLANE_DIGITS} training digits, on a plane through the"
        " trained weights. Both directions are random, and scaled so that each unit's part is as"
        " long as its weights. Softmax regression is a single bowl in every slice. A network need"
        " not be."
    )
