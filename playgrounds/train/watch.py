"""A run as it happens: its progress, its curves and its weights."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from markupsafe import Markup

from engine.classification.model import Classifier
from engine.digits.experiment import Check, Plan, Progress
from engine.digits.readers import load_reader
from stage import (
    Button,
    Chart,
    Column,
    Diagram,
    Frames,
    Menu,
    Part,
    Player,
    Row,
    Text,
    Things,
    cached,
    panel,
)
from stage.diagrams import animated, gallery_boards
from stage.figures.base import Figure, axis, figure, line
from stage.figures.pictures import class_tiles, signed, strength
from stage.theme import GRAY, TRAIN, VALIDATION
from stage.words import count, percent, table

from ..settings import OPTIMIZER
from .options import TrainOptions
from .ready import runs_of
from .runs import Earlier, TrainingRuns
from .sentences import about_the_settings, sentence, under_way

DASHES = ["solid", "dash", "dot", "dashdot"]


def buttons(options: TrainOptions, things: Things) -> list[Part | None]:
    def button(name: str, label: str, act: Callable[[], None], **more: Any) -> Button:
        def press(options: TrainOptions, things: Things) -> TrainOptions:
            act()
            return options.but(ready=False, frame=None)

        return Button(name, label, press, verb=label, **more)

    runs = things[TrainingRuns]
    state = runs.job.state if runs.job else ""
    label, act = {"running": ("Pause", runs.pause), "paused": ("Resume", runs.resume)}.get(
        state, ("Start", lambda: runs.start(options.plan))
    )
    stop = button("stop", "Stop", runs.stop, disabled=state not in ("running", "paused"))
    start = button("start", label, act, primary=True)
    return [Row([start, stop if runs.job else None], style="bar")]


def player(options: TrainOptions, things: Things) -> Player | None:
    if not ((job := runs_of(options, things).job) and job.frames):
        return None
    captions = [f"Step {progress.checks[-1].step:,}" for progress in job.frames]
    return Player(TrainOptions.frame, captions, TrainOptions.speed, str(job.plan))


def start_and_model(options: TrainOptions, things: Things) -> list[Part | None]:
    model = Menu(TrainOptions.hidden, labelled=False)
    return [*buttons(options, things), model, player(options, things)]


@panel("status", "How the run is going", picture=False, controls=buttons)
def status(options: TrainOptions, things: Things) -> Part:
    job = runs_of(options, things).job
    if job and job.frames:
        so_far = [under_way(progress) for progress in job.frames[:-1]]
        return Text(
            Frames(TrainOptions.frame, [*so_far, sentence(job, job.plan)]), style="sentence"
        )
    bar = Markup('<progress value="{:.3f}" aria-label="Training"></progress>')
    done = job.share_done if job else 0
    return Text(sentence(job, options.plan) + bar.format(done), style="sentence")


@panel("recipe", "The run’s settings", picture=False, controls=buttons)
def recipe(options: TrainOptions, things: Things) -> Part:
    """The controls say what the next Start will take up, which this run may not have."""
    job = runs_of(options, things).job
    return Text(about_the_settings(job, options.plan) if job else "No run has started yet.")


@panel("loss", "Loss against epoch", controls=start_and_model)
def loss(options: TrainOptions, things: Things) -> Part:
    return Chart("loss against epoch", _curves(options, runs_of(options, things), "loss"))


@panel("error", "Error against epoch", controls=start_and_model)
def error(options: TrainOptions, things: Things) -> Part:
    return Chart("error against epoch", _curves(options, runs_of(options, things), "error"))


@panel("weights", "The weights", controls=start_and_model)
def weights(options: TrainOptions, things: Things) -> Part:
    job = runs_of(options, things).job
    frames: Sequence[Progress | None] = (job.frames or [job.progress]) if job else [None]
    drawn = [weight_tiles(progress, job.plan if job else options.plan) for progress in frames]
    boards = zip(*(gallery_boards(pictures, 19, 10, 5, 4) for pictures, _ in drawn), strict=True)
    picture = Diagram("Pictures of weights", [animated(TrainOptions.frame, b) for b in boards])
    return Column([picture, Text(drawn[-1][1], style="caption")])


@panel("against-draw", "Why Draw’s softmax does better", picture=False)
def against_draw(options: TrainOptions, things: Things) -> Part:
    job, theirs = runs_of(options, things).job, load_reader("pixels").accuracy
    if (job.plan if job else options.plan).hidden:
        return Text(
            "This network learns from the digits just as they were written.", style="caption"
        )
    ours = (
        f"so it gets {percent(job.report.accuracy, 0)}"
        if job and job.has_results
        else "so expect less"
    )
    return Text(
        f"On Draw the same kind of model gets {percent(theirs, 0)}, because each digit is first set"
        f" upright and to one size. Here it has them just as they were written, {ours}.",
        style="caption",
    )


@panel("earlier", "Earlier runs", picture=False, controls=start_and_model)
def earlier(options: TrainOptions, things: Things) -> Part:
    runs = things[TrainingRuns]
    words = _comparison(runs) if runs.earlier else "Earlier runs will be listed here."
    return Text(words, style="compact")


def _curves(options: TrainOptions, runs: TrainingRuns, what: str) -> Figure:
    def trace(checks: tuple[Check, ...], part: str, color: str, name: str, **style: Any) -> Figure:
        scored = [check for check in checks if getattr(check, part)]
        values = np.array([getattr(getattr(check, part), what) for check in scored])
        return line(
            np.array([getattr(c, along) for c in scored], float), values, color, name, **style
        )

    job = runs.job
    checks = job.progress.checks if job and job.progress else ()
    brief_run = bool(job and job.state == "diverged" and checks[-1].epoch < job.plan.epochs / 5)
    along = "step" if brief_run else "epoch"  # or its whole curve would lie on the axis
    traces = [
        trace(
            old.checks,
            part,
            GRAY,
            f"run {old.number}, {part}",
            width=1.5,
            dash=DASHES[old.number % len(DASHES)],
            showlegend=what == "error",
        )
        for old in runs.earlier
        for part in ["validation" if old.checks[0].validation else "train"]
    ]
    traces += [
        trace(checks, "train", TRAIN, "train"),
        trace(checks, "validation", VALIDATION, "validation", dash="dot"),
    ]
    epochs = max(
        [job.plan.epochs if job else options.epochs, *(old.plan.epochs for old in runs.earlier)]
    )
    if what == "loss":
        losses = [check.train.loss for check in checks]
        height = axis(
            "cross-entropy",
            (max(1e-6, min([0.02, *losses]) / 2), 2 * max([2.0, *losses])),
            log=True,
        )
    else:
        height = axis(
            "error", (0.005, 1.1), log=True, tickformat=".0%", tickvals=[0.01, 0.03, 0.1, 0.3, 1]
        )
    end = max(1, checks[-1].step) if brief_run else epochs
    across = axis(along, (0, end), dtick=1 if brief_run and end < 6 else None)
    return figure(traces, across, height, legend=True)


@cached
def weight_tiles(progress: Progress | None, plan: Plan) -> tuple[list[tuple[str, str]], str]:
    """Return ten pictures with their captions, and what they show."""
    model = progress.model if progress else Classifier.untrained((784, 10), "relu", seed=0)
    weights = model.layers[0].weights
    if not plan.hidden:  # on a fixed scale at first, so that they are seen to grow
        words = "Its weights for each digit: ink on blue speaks for it, and on orange against"
        return class_tiles(model, max(strength(weights), 0.4)), words
    learned = (weights - progress.first.layers[0].weights)[:, :10] if progress else weights
    scale = max(strength(learned), 0.05)
    units = [(signed(w, scale), f"unit {n}") for n, w in enumerate(learned.T, 1)]
    return units, "Ten hidden units’ weights, less their random starting values"


def _comparison(runs: TrainingRuns) -> Markup:
    def row(old: Earlier) -> list[str]:
        number, plan, last = old.number, old.plan, old.checks[-1]
        diverged = old.state == "diverged"
        return [
            f"{number}: {' → '.join(map(str, (784, *plan.hidden, 10)))}",
            OPTIMIZER.options[plan.optimizer],
            *(
                f"{n:,g}"
                for n in (plan.step_size, plan.batch_size, plan.weight_decay, plan.examples)
            ),
            f"diverged after {count(last.step, 'step')}" if diverged else f"{last.epoch:.1f}",
            "" if diverged else percent(last.train.error),
            percent(last.validation.error) if last.validation and not diverged else "",
        ]

    header = [
        "earlier run",
        "optimizer",
        "α",
        "batch",
        "decay",
        "digits",
        "epochs",
        "train error",
        "validation error",
    ]
    return table(header, [row(run) for run in reversed(runs.earlier)])
