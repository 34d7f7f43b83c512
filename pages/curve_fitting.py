"""Fit a polynomial of degree M with penalty λ, and watch it underfit and overfit."""

from functools import partial

import streamlit as st

from ui import controls, live, own_table
from ui.curve import challenge, details, telling, views
from ui.curve.editing import forget_edits
from ui.curve.study import current, follow
from ui.page import run_page, title_bar
from ui.settings import curve_fitting as s
from ui.settings.common import convention_in_words


def page() -> None:
    with title_bar("Curve fitting"):
        controls.segments(s.DATA, forget_edits)
        controls.popover("Options", options)
        controls.preset_buttons("Bishop’s figures")

    with controls.explaining():
        with st.container():
            if s.DATA.value == "own":
                with own_table.choose_columns(["Input x"]):
                    own_table.offer_predictions(
                        current().fits, s.DEGREE.value, s.LN_LAMBDA.position
                    )
            challenge.banner(current())
        live.show("fit", view)
        details.tabs(current())


def options() -> None:
    if s.DATA.value == "sample":
        controls.menu(s.CURVE, forget_edits)
        controls.segments(s.SPACING, forget_edits, label=True)
    controls.menu(s.VIEW)
    controls.menu(s.CONVENTION)
    controls.switch(s.CHALLENGE, challenge.reseal)
    controls.button("Undo my edits to the points", forget_edits)


def view() -> live.Part:
    study, sample = current(), s.DATA.value == "sample"
    hint = "Tap to add a point, drag to move one, tap one to remove it."
    sliders = [
        live.Slider(s.DEGREE),
        live.Slider(s.LN_LAMBDA),
        live.Text(telling.errors(study), style="errors"),
        live.Slider(s.COUNT, then=forget_edits) if sample else None,
        live.Slider(s.NOISE) if sample else None,
        live.Slider(s.SEED, then=forget_edits) if s.DATA.value != "bishop" else None,
        live.Text(hint if study.source else convention_in_words(**study.convention), style="note"),
    ]
    return live.Column(
        [
            live.Row(
                [views.picture(study), live.Column(sliders, grow=1.1, style="controls")],
                style="stage",
            ),
            live.Text(follow(partial(telling.sentence, study)), style="sentence"),
            live.Text(follow(partial(telling.weights_row, study)), style="weights"),
        ]
    )


run_page("curve-fitting", page)
