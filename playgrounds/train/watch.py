"""A run as it happens: its progress, its curves and its weights."""

from collections.abc import Callable
from typing import Any

import numpy as np
from markupsafe import Markup

from engine.classification.model import Classifier
from engine.digits.experiment import Check, Plan, Progress
from stage import Button, Chart, Menu, Part, Row, Text, Things, cached, panel
from stage.figures.base import Figure, axis, figure, line
from stage.figures.pictures import class_pictures, gallery, signed, strength
from stage.theme import GRAY, TRAIN, VALIDATION
from stage.words import count, percent, table

from ..settings import OPTIMIZER
from .jobs import Earlier, TrainingRuns
from .options import TrainOptions
from .sentences import about_the_settings, sentence

DASHES = ["solid", "dash", "dot", "dashdot"]


def buttons(options: TrainOptions, things: Things) -> list[Part | None]:
    def button(name: str, label: str, act: Callable[[], None], **more: Any) -> Button:
        def press(options: TrainOptions, things: Things) -> TrainOptions:
            act()
            return options

        return Button(name, label, press, verb=label, **more)

    runs = things[TrainingRuns]
    state = runs.job.state if runs.job else ""
    label, act = {"running": ("Pause", runs.pause), "paused": ("Resume", runs.resume)}.get(
        state, ("Start", lambda: runs.start(options.plan))
    )
    stop = button("stop", "Stop", runs.stop, disabled=state not in ("running", "paused"))
    return [Row([button("start", label, act, primary=True), stop], style="bar")]


def start_and_model(options: TrainOptions, things: Things) -> list[Part | None]:
    return [*buttons(options, things), Menu(TrainOptions.hidden, labelled=False)]


@panel("status", "How the run is going", picture=False, controls=buttons)
def status(options: TrainOptions, things: Things) -> Part:
    job = things[TrainingRuns].job
    bar = Markup('<progress value="{:.3f}" aria-label="Training"></progress>')
    done = job.progress.share_done if job and job.progress else 0
    return Text(sentence(job, options.plan) + bar.format(done), style="sentence")


@panel("recipe", "The run’s settings", picture=False, controls=buttons)
def recipe(options: TrainOptions, things: Things) -> Part:
    """The controls say what the next Start will take up, which this run may not have."""
    job = things[TrainingRuns].job
    return Text(about_the_settings(job, options.plan) if job else "No run has started yet.")


@panel("loss", "Loss against epoch", controls=start_and_model)
def loss(options: TrainOptions, things: Things) -> Part:
    return Chart("loss against epoch", _curves(options, things[TrainingRuns], "loss"))


@panel("error", "Error against epoch", controls=start_and_model)
def error(options: TrainOptions, things: Things) -> Part:
    return Chart("error against epoch", _curves(options, things[TrainingRuns], "error"))


@panel("weights", "The weights", picture=False, controls=start_and_model)
def weights(options: TrainOptions, things: Things) -> Part:
    job = things[TrainingRuns].job
    return Text(_weights(job.progress, job.plan) if job else _weights(None, options.plan))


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
def _weights(progress: Progress | None, plan: Plan) -> Markup:
    if not progress and plan.hidden:
        return Markup("<p>What its hidden units learn will appear here.</p>")
    model = progress.model if progress else Classifier.untrained((784, 10), "relu", seed=0)
    weights = model.layers[0].weights
    if (
        not progress or len(model.layers) == 1
    ):  # on a fixed scale at first, so they are seen to grow
        return class_pictures(model, max(strength(weights), 0.4))
    learned = (weights - progress.first.layers[0].weights)[:, :10]
    scale = max(strength(learned), 0.05)
    units = gallery((signed(w, scale), f"unit {n}") for n, w in enumerate(learned.T, 1))
    return units + Markup("<p>Ten hidden units’ weights, less their random starting values.</p>")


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
