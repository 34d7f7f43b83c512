"""The tabs below the race."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from engine.descent.data_losses import EXAMPLES, DataLoss
from engine.descent.surfaces import Quadratic
from engine.optimizers import Optimizer

from .. import controls, live
from ..settings import gradient_descent as s
from ..theme import SERIES
from ..words import brief
from . import figures, race, sentences


def tabs() -> None:
    surface = race.surface()
    bodies: dict[str, Callable[[], None]] = {"step": _one_step}
    if bowl := surface.quadratic:
        bodies["alpha"] = lambda: _which_step_size(bowl)
    if isinstance(surface, DataLoss):
        bodies["batches"] = lambda: _mini_batches(surface)
    controls.tabs(s.TAB, bodies)


def _one_step() -> None:
    i = race.followed()
    run = race.runs()[i]
    if len(run.path) == 1:
        st.info("This run could not take a step.")
        return
    t = min(s.STEP.value or 0, len(run.path) - 2)
    step = run.step(t)
    with st.container(key="when-paused"):
        left, right = st.columns(2)
        with left.container(horizontal=True, vertical_alignment="center"):
            controls.number(s.FOLLOW, width=110, label=False, most=s.RUNS.value)
            st.markdown(
                f"**{sentences.optimizer_name(run)}, from t = {t} to {t + 1}.** Pause to choose t."
            )
        left.latex(sentences.update_rule(step))
        with right:
            arrows = figures.one_step(step, run.surface.axes, SERIES[i])
            live.show("arrows", lambda: live.Chart("This step, close up", arrows, 300))


def _which_step_size(bowl: Quadratic) -> None:
    runs = enumerate(race.runs())
    plain = {i: r.step_size for i, r in runs if type(r.optimizer) is Optimizer and not r.stochastic}
    chart = figures.final_losses(
        bowl, np.array(race.start()), s.STEPS.value, race.runs()[0].decay, plain
    )
    flattest, steepest = map(brief, bowl.curvatures)
    if bowl.on_the_floor(np.array(race.start())):
        then = "This start is on the valley’s floor, though, where there is no such distance."
    elif s.DECAY.value:
        then = "Here α decays, so a run that starts above 2/L can still recover."
    else:
        then = "In a long run α = 2/(L + μ) is best, as both factors are then equally small."
    words = (
        f"This surface curves by L = {steepest} along its steepest axis and by μ = {flattest} "
        "along its flattest. A step of plain descent multiplies the distance along them by 1 − αL "
        f"and 1 − αμ. Above α = 2/L the first is below −1, and that distance grows. {then}"
    )
    parts = [live.Chart("Final loss against step size", chart, 320, grow=2), live.Text(words)]
    live.show("alphas", lambda: live.Row(parts, style="centred"))


def _mini_batches(surface: DataLoss) -> None:
    i = race.followed()
    run = race.runs()[i]
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.number(s.FOLLOW, width=110, label=False, most=s.RUNS.value)
        controls.segments(s.PROGRESS)
    words = (
        f"Each dot is the gradient of a batch of {run.batch_size} of the {EXAMPLES} examples, where"
        " the run is now. On average they give the gradient on all the data. At the minimum that"
        " one is zero but the cloud is still there, so with a fixed α SGD never quite settles."
        if run.stochastic
        else f"This run takes all {EXAMPLES} examples in each step, so every batch gives the same"
        " gradient, and there is one dot. Make its batch smaller to see a cloud."
    )
    chart = live.Chart("Mini-batch gradients", figures.cloud(surface, run, SERIES[i]), 340)
    live.show("cloud", lambda: live.Row([chart, live.Text(words)], style="centred"))
