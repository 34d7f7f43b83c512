"""Fit a polynomial of degree M with penalty λ, and watch it underfit and overfit."""

import streamlit as st

from ui import controls, live, tables
from ui.curve import challenge, details
from ui.curve.drawn import drawn_fits
from ui.curve.editing import forget_edits
from ui.curve.script import script
from ui.curve.study import Study, current
from ui.curve.view import view
from ui.page import run_page, title_bar
from ui.settings import curve_fitting as s


def page() -> None:
    with title_bar("Curve fitting"):
        controls.segments(s.DATA, forget_edits)
        controls.popover("Options", options)
        controls.preset_buttons("Bishop’s figures")

    with controls.explaining():
        with st.container():
            if s.DATA.value == "own":
                with tables.choose_columns(["Input x"]):
                    offer_predictions(current())
            challenge.banner(current())
        live.show("fit", view)
        details.tabs(current())


def offer_predictions(study: Study) -> None:
    if len(fits := drawn_fits(study)) == 1:
        chosen = fits[0].now
        tables.offer_predictions(
            lambda X: study.fits.predictor(X[:, 0])(*chosen), sealed=challenge.sealed(study)
        )


def options() -> None:
    if s.DATA.value == "sample":
        controls.menu(s.CURVE, forget_edits)
        controls.segments(s.SPACING, forget_edits, label=True)
    controls.menu(s.VIEW)
    controls.menu(s.CONVENTION)
    challenge.switch()
    controls.button("Undo my edits to the points", forget_edits)


run_page("curve-fitting", page, script)
