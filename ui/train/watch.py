"""A run as it happens: its progress, its curves and its weights."""

from typing import Any

import numpy as np
from markupsafe import Markup

from engine.classification.model import Classifier
from engine.digits.experiment import Check, Plan, Progress

from ..figures.base import Figure, axis, figure, line
from ..figures.pictures import class_pictures, gallery, signed, strength
from ..live import Chart, Column, Part, Refresh, Row, Text
from ..settings import train as s
from ..theme import GRAY, TRAIN, VALIDATION
from ..words import count, percent, table
from .jobs import Earlier, State, TrainingRuns
from .sentences import about_the_settings, sentence

DASHES = ["solid", "dash", "dot", "dashdot"]


def view(runs: TrainingRuns, state_on_page: State | None, chosen: Plan) -> Part:
    """`chosen` is what the controls say, which only the next Start takes up."""
    job = runs.job
    state, progress = (job.state, job.progress) if job else (None, None)
    bar = Markup('<progress value="{:.3f}" aria-label="Training"></progress>')
    charts = [
        Chart(f"{what} against epoch", _curves(runs, what), 290) for what in ("loss", "error")
    ]
    return Column(
        [
            Text(
                sentence(job, chosen) + bar.format(progress.share_done if progress else 0),
                style="sentence",
            ),
            Text(about_the_settings(job, chosen)) if job else None,
            Row(charts),
            Text(_weights(progress, job.plan if job else chosen)),
            Text(_comparison(runs), style="compact") if runs.earlier else None,
            # When the run ends, the buttons and the results below have to change too.
            Refresh(page=state != state_on_page) if "running" in (state, state_on_page) else None,
        ]
    )


def _curves(runs: TrainingRuns, what: str) -> Figure:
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
        trace(checks, "train", TRAIN, "train", showlegend=what == "loss"),
        trace(
            checks, "validation", VALIDATION, "validation", dash="dot", showlegend=what == "loss"
        ),
    ]
    epochs = max(
        [job.plan.epochs if job else s.EPOCHS.value, *(old.plan.epochs for old in runs.earlier)]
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
            s.OPTIMIZER.options[plan.optimizer],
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
