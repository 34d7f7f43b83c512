"""What is shown of a trained model."""

import numpy as np
from markupsafe import Markup

from engine.arrays import Labels
from engine.classification.landscape import along_line, over_plane
from engine.classification.model import Classifier
from engine.classification.report import Report, Score
from engine.digits.experiment import training_set
from engine.digits.features import pixel_features
from engine.digits.readers import Reader
from engine.errors import InputError
from stage import (
    Button,
    Chart,
    Column,
    File,
    Frames,
    Gesture,
    Go,
    Part,
    Picture,
    Row,
    Slider,
    Text,
    Things,
    cached,
    expect_slow_work,
    panel,
)
from stage.figures.base import Figure, axis, backdrop, dots, figure, line, series
from stage.figures.pictures import LEVELS, fading, gallery, png
from stage.figures.terrain import Terrain
from stage.panels import Parts
from stage.theme import INK, SHADE, YELLOW
from stage.words import chance, count, percent, table

from ..draw.models import OwnModels
from ..draw.options import DrawOptions
from .bowls import VIEW
from .guesses import test_picture
from .jobs import Job
from .options import TrainOptions
from .ready import runs_of
from .watch import buttons

LINE_DIGITS, PLANE_DIGITS = 25, 300
DISTANCES = np.linspace(-5, 5, 301)


def _finished(options: TrainOptions, things: Things) -> Job:
    job = runs_of(options, things).job
    if not (job and job.has_results):
        raise InputError("This is of a trained model. Press Start, and let the run end.")
    return job


def _model(job: Job) -> Classifier:
    assert job.progress
    return job.progress.model


def _once_trained(*controls: Part) -> Parts[TrainOptions]:
    def offered(options: TrainOptions, things: Things) -> list[Part | None]:
        job = runs_of(options, things).job
        return [*controls] if job and job.has_results and controls else buttons(options, things)

    return offered


def _draw_for_it(options: TrainOptions, things: Things) -> Go:
    job = _finished(options, things)
    reader = Reader(pixel_features, _model(job), job.report.accuracy, straightens=False)
    things.put(things[OwnModels].adopting(reader))
    return Go("draw", DrawOptions().but(model="mine", projector=options.projector).link())


def _download(options: TrainOptions, things: Things) -> File:
    return File("weights.npz", _model(_finished(options, things)).to_npz())


USES = (
    Button("draw", "Draw for this model", _draw_for_it),
    Button("download", "Download the weights", _download),
)
CELL = Row([Slider(TrainOptions.actual), Slider(TrainOptions.called)], style="tight")


@panel("accuracy", "Test accuracy", picture=False, controls=_once_trained(*USES))
def accuracy(options: TrainOptions, things: Things) -> Part:
    job = _finished(options, things)
    right, heading = job.report.accuracy, Markup("<h3>{} {}, error rate {}</h3>")
    figures = percent(right, 2), percent(1 - right, 2)
    final, coming = (
        heading.format(name, *figures) for name in ("Test accuracy", "At the end: test accuracy")
    )
    if not job.frames:
        return Text(final)
    return Text(Frames(TrainOptions.frame, [coming] * (len(job.frames) - 1) + [final]))


def _open_cell(options: TrainOptions, things: Things, gesture: Gesture) -> TrainOptions:
    called, actual = (int(place) for place in gesture.trail[-1].round().clip(0, 9))
    return options.but(called=called, actual=actual)


@panel("confusion", "Confusion matrix", controls=_once_trained(CELL), gesture=_open_cell)
def confusion(options: TrainOptions, things: Things) -> Part:
    figure = _confusion(options, _finished(options, things))
    return Chart("Confusion matrix. Tap a cell.", figure, listens=True)


@panel("cell", "The digits in one cell", controls=_once_trained(CELL))
def cell(options: TrainOptions, things: Things) -> Part:
    report, actual, called = _finished(options, things).report, options.actual, options.called
    rows = report.behind(actual, called)
    title = f"{count(len(rows), 'test digit')} labelled {actual} and read as {called}"
    return Text(Markup("<p><b>{}</b></p>{}").format(title, _digits(report, rows[:20], "dense")))


@panel("scores", "Precision, recall and F-score", controls=_once_trained())
def scores(options: TrainOptions, things: Things) -> Part:
    report = _finished(options, things).report
    by_class = enumerate(zip(report.precision, report.recall, report.f_score, strict=True))
    rows = [[str(digit), *map(percent, row)] for digit, row in by_class]
    return Text(table(["digit", "precision", "recall", "F-score"], rows), style="compact")


@panel("mistakes", "Its most confident mistakes", picture=False, controls=_once_trained())
def mistakes(options: TrainOptions, things: Things) -> Part:
    return Text(_mistakes(_finished(options, things)))


@cached
def _mistakes(job: Job) -> Markup:
    worst = _digits(job.report, job.report.mistakes()[:10])
    return Markup("<p><b>Its most confident mistakes</b></p>{}").format(worst)


@cached
def _shading(job: Job) -> Picture:
    counts = job.report.confusion
    shade = np.log1p(counts) / np.log1p(counts.max()) * (LEVELS - 1)
    return Picture(png(np.kron(shade, np.ones((24, 24))), fading(SHADE, 0.85)))


def _digits(report: Report, rows: Labels, style: str = "") -> Markup:
    def caption(i: int) -> str:
        sure = chance(report.confidence[i])
        return sure if style else f"{report.labels[i]} read as {report.predicted[i]}, {sure}"

    return gallery(((test_picture(int(i)), caption(i)) for i in rows), style)


def _confusion(options: TrainOptions, job: Job) -> Figure:
    counts, picture = job.report.confusion, _shading(job)
    rows, columns = np.nonzero(counts)
    numbers = dots(columns, rows, INK, mode="text", text=[str(n) for n in counts[rows, columns]])
    ring = dots(
        [options.called], [options.actual], INK, "chosen cell", size=32, symbol="square-open"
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


@cached
def _along_a_line(job: Job) -> list[Score]:
    expect_slow_work()
    few = training_set()[:LINE_DIGITS]
    return along_line(_model(job), few.X, few.y, DISTANCES)


@panel("why", "Why cross-entropy", controls=_once_trained())
def why(options: TrainOptions, things: Things) -> Part:
    errors, losses = np.transpose(
        [(s.error, s.loss) for s in _along_a_line(_finished(options, things))]
    )
    along = axis("distance moved", DISTANCES[[0, -1]])
    stairs, slope = (
        line(DISTANCES, errors, YELLOW, "error"),
        line(DISTANCES, losses, INK, "cross-entropy"),
    )
    stairs["line"]["shape"] = "hvh"
    charts = [
        Chart(
            "Classification error",
            figure([stairs], along, axis("error", (-0.02, 1), tickformat=".0%")),
        ),
        Chart(
            "Cross-entropy", figure([slope], along, axis("cross-entropy", (0, 1.05 * losses.max())))
        ),
    ]
    words = (
        f"Both along one random line through the trained weights, on the first {LINE_DIGITS}"
        " training digits. The error is flat between jumps, so it gives no hint of the way down."
        " Cross-entropy always has a slope."
    )
    return Column([Row(charts), Text(words, style="caption")])


@cached
def _terrain(job: Job) -> Terrain:
    expect_slow_work()
    some, ticks = training_set()[:PLANE_DIGITS], np.linspace(-2, 2, 31)
    losses = over_plane(_model(job), some.X, some.y, ticks)
    return Terrain(ticks, ticks, losses, ("direction 1", "direction 2"))


@panel("landscape", "Loss landscape", controls=_once_trained(VIEW))
def landscape(options: TrainOptions, things: Things) -> Part:
    def chart(run: Job) -> Part:
        terrain, name = _terrain(run), "Network" if run.plan.hidden else "Softmax regression"
        centre = dots([0], [0], INK, "trained weights", size=12, symbol="x")
        drawn = (
            terrain.in_space([], name, terrain.heights)
            if options.view == "3d"
            else terrain.from_above([centre], terrain.heights, legend=True)
        )
        span = f"{terrain.z.min():.2f} to {terrain.z.max():,.1f}"
        title = Text(f"{name}, run {run.number}: loss from {span}")
        return Column([title, Chart(f"Loss landscape. {name}", drawn)])

    job, other = _finished(options, things), runs_of(options, things).other_kind
    missing = "softmax regression" if job.plan.hidden else "a network"
    words = (
        f"The cross-entropy of the first {PLANE_DIGITS} training digits, on a plane through the"
        " trained weights. Both directions are random, and scaled so that each unit's part is as"
        " long as its weights. Softmax regression is a single bowl in every slice. A network need"
        " not be."
    )
    words += "" if other else f" Train {missing} too, and its landscape appears beside this one."
    return Column(
        [Row([chart(job), chart(other) if other else None]), Text(words, style="caption")]
    )
