"""A run as it happens: its progress, its curves and its weights."""

from typing import Any

import numpy as np
from markupsafe import Markup

from engine.classification.model import Classifier
from engine.digits.experiment import Check, Plan, Progress, Trouble, trouble

from ..figures.base import Figure, axis, figure, line
from ..figures.pictures import class_pictures, gallery, signed, strength
from ..live import Chart, Column, Part, Refresh, Row, Text
from ..settings import train as s
from ..theme import GRAY, TRAIN, VALIDATION
from ..words import count, percent, table
from .jobs import TRAINER, Bench, Job, State

DASHES = ["solid", "dash", "dot", "dashdot"]


def view(bench: Bench, state_on_page: State | None) -> Part:
    job = bench.job
    state, progress = (job.state, job.progress) if job else (None, None)
    bar = Markup('<progress value="{:.3f}" aria-label="Training"></progress>')
    charts = [
        Chart(f"{what} against epoch", _curves(bench, what), 290) for what in ("loss", "error")
    ]
    return Column(
        [
            Text(
                _sentence(job) + bar.format(progress.share_done if progress else 0),
                style="sentence",
            ),
            Row(charts),
            Text(_weights(progress)),
            Text(_comparison(bench), style="compact") if bench.earlier else None,
            # When the run ends, the buttons and the results below have to change too.
            Refresh(page=state != state_on_page) if "running" in (state, state_on_page) else None,
        ]
    )


def _sentence(job: Job | None) -> str:
    if job is None:
        return "Every weight is zero, so each digit gets 10%. Press Start to learn from MNIST."
    if ahead := TRAINER.ahead_of(job):
        return (
            f"Others are training. Your run starts when {count(ahead, 'more run')}"
            f" end{'s' * (ahead == 1)}."
        )
    too_large = f"α = {job.plan.step_size:g} is too large"
    if job.state == "diverged":
        return (
            f"Diverged: {too_large}, so each step overshot more than the last. Try a tenth of it."
        )
    if job.progress is None:
        return "Stopped before the first step." if job.over else "Unpacking MNIST…"
    last = job.progress.checks[-1]
    words = (
        f"{job.state.capitalize()} at epoch {last.epoch:.1f}: {percent(last.train.error)} training"
        " error"
    )
    words += (
        f", {percent(last.validation.error)} on the validation set." if last.validation else "."
    )
    return (
        words
        + {
            Trouble.STEP_TOO_LARGE: f" The loss is not settling: {too_large}.",
            Trouble.OVERFITTING: (
                f" It overfits: it is learning these {job.plan.examples:,} digits by heart."
            ),
            Trouble.UNFINISHED: (
                " The loss has not yet halved: try a larger α, more epochs or less decay."
            ),
            None: "",
        }[trouble(job.progress.checks) if job.over else None]
    )


def _curves(bench: Bench, what: str) -> Figure:
    def trace(checks: tuple[Check, ...], part: str, color: str, name: str, **style: Any) -> Figure:
        scored = [check for check in checks if getattr(check, part)]
        values = np.array([getattr(getattr(check, part), what) for check in scored])
        return line(
            np.array([c.epoch for c in scored]), values.clip(1e-9, 1e30), color, name, **style
        )

    job = bench.job
    checks = job.progress.checks if job and job.progress else ()
    traces = [
        trace(old, "validation" if old[0].validation else "train", GRAY, f"run {number}",
              width=1.5, dash=DASHES[number % len(DASHES)], showlegend=what == "error")
        for number, _, old in bench.earlier
    ]  # fmt: skip
    traces += [
        trace(checks, "train", TRAIN, "train", showlegend=what == "loss"),
        trace(
            checks, "validation", VALIDATION, "validation", dash="dot", showlegend=what == "loss"
        ),
    ]
    epochs = max(
        [job.plan.epochs if job else s.EPOCHS.value, *(plan.epochs for _, plan, _ in bench.earlier)]
    )
    if what == "loss":
        top = min(max([4.0, *(2 * check.train.loss for check in checks)]), 1e9)
        height = axis("cross-entropy", (0.01, top), log=True)
    else:
        height = axis(
            "error", (0.005, 1.1), log=True, tickformat=".0%", tickvals=[0.01, 0.03, 0.1, 0.3, 1]
        )
    return figure(traces, axis("epoch", (0, epochs)), height, legend=True)


def _weights(progress: Progress | None) -> Markup:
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


def _comparison(bench: Bench) -> Markup:
    def row(number: int, plan: Plan, checks: tuple[Check, ...]) -> list[str]:
        last = checks[-1]
        return [
            f"{number}: {' → '.join(map(str, (784, *plan.hidden, 10)))}",
            s.OPTIMIZER.options[plan.optimizer],
            *(
                f"{n:,g}"
                for n in (plan.step_size, plan.batch_size, plan.weight_decay, plan.examples)
            ),
            f"{last.epoch:.1f}",
            percent(last.train.error),
            percent(last.validation.error) if last.validation else "none",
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
    return table(header, [row(*run) for run in reversed(bench.earlier)])
