"""Race step sizes and optimizers over a surface."""

import streamlit as st

from ui import controls, live
from ui.descent import details, race
from ui.descent.script import script
from ui.descent.view import view
from ui.page import run_page, title_bar
from ui.settings import gradient_descent as s
from ui.words import in_words


def page() -> None:
    with title_bar("Gradient descent"):
        controls.menu(s.SURFACE, race.begin_again, label=False, width=215)
        if s.SURFACE.value == "formula":
            controls.text(s.FORMULA, race.replay, label=False, width=260)
        if s.SURFACE.value != "curve":
            controls.segments(s.VIEW)
        controls.popover("Optimizers", choose_optimizers)
        formula = st.empty()

    with controls.explaining():
        formula.markdown(f"${race.surface().equation}$", width="content")
        live.show("race", view)
        details.tabs()


def choose_optimizers() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", width=480):
        controls.number(s.RUNS, width=90)
        controls.button(f"Race all {in_words(len(s.RUNNERS))}", race.race_every_optimizer)
        controls.switch(s.DECAY)
    for runner in race.runners():
        with st.container(horizontal=True):
            controls.menu(runner.optimizer, width=170)
            for knob in race.knobs(runner):
                controls.number(getattr(runner, knob), width=88)


run_page("gradient-descent", page, script)
