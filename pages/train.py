"""Train a classifier on MNIST, and watch it learn."""

import streamlit as st

from engine.digits.experiment import Plan
from ui import controls, live
from ui.page import run_page, title_bar
from ui.settings import link, train as s
from ui.train import results, watch
from ui.train.jobs import my_training_runs
from ui.train.script import script

runs = my_training_runs()


def page() -> None:
    job = runs.job
    state = job.state if job else None
    if job:
        link.cannot_carry("your trained model")
    with title_bar("Train on MNIST"):
        if state == "running":
            controls.button("Pause", runs.pause, type="primary")
        elif state == "paused":
            controls.button("Resume", runs.resume, type="primary")
        else:
            controls.button("Start", lambda: runs.start(plan()), type="primary")
        controls.button("Stop", runs.stop, disabled=state not in ("running", "paused"))

    with controls.beside(width=290) as (side, main):
        with side:
            controls.menu(s.HIDDEN)
            controls.menu(s.OPTIMIZER)
            with st.container(horizontal=True):
                for setting in (s.STEP_SIZE, s.BATCH_SIZE, s.EPOCHS, s.WEIGHT_DECAY):
                    controls.number(setting, width=137)
            controls.number(s.EXAMPLES)
        with main:
            live.show("watch", lambda: watch.view(runs, state, plan()))

    if job and job.progress and state in ("finished", "stopped"):
        results.show(runs, job)


def plan() -> Plan:
    return Plan(
        hidden=tuple(int(units) for units in s.HIDDEN.value.split("-") if units != "none"),
        optimizer=s.OPTIMIZER.value,
        step_size=s.STEP_SIZE.value,
        batch_size=s.BATCH_SIZE.value,
        epochs=s.EPOCHS.value,
        weight_decay=s.WEIGHT_DECAY.value,
        examples=s.EXAMPLES.value,
    )


run_page("train", page, lambda: script(runs.job.plan if runs.job else plan()), runs.forget)
