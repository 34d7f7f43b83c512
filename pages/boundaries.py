"""Watch a classifier's decision boundary form, in two dimensions."""

import streamlit as st

from ui import controls, live, tables
from ui.boundaries.script import script
from ui.boundaries.view import view
from ui.page import run_page, title_bar
from ui.settings import boundaries as s


def page() -> None:
    with title_bar("Boundaries"):
        controls.menu(s.DATA, new_points, label=False, width=190)
        controls.popover("Points", point_options)
        controls.segments(s.MODEL, replay)
        if s.MODEL.value == "hand":
            controls.button("Let training try", let_training_try, type="primary")
        else:
            controls.popover(
                "Features and layers" if s.MODEL.value == "network" else "Features", model_options
            )
        if s.MODEL.value in ("softmax", "network"):
            controls.popover("Training", training_options)

    with controls.explaining():
        with st.container():
            if s.DATA.value == "own":
                tables.choose_columns(["Across", "Up"], classify=True)
            if s.DATA.value == "painted":
                with st.container(horizontal=True):
                    controls.segments(s.BRUSH)
                    controls.button("Clear", lambda: s.PAINTED.set(()))
        live.show("boundary", view)


def point_options() -> None:
    if s.DATA.value in ("blobs", "xor", "circles", "moons", "spirals", "three"):
        controls.number(s.NOISE, replay)
    if s.DATA.value != "corners":
        controls.number(s.TEST_SHARE, replay)
    controls.number(s.SEED, replay)


def model_options() -> None:
    controls.pills(s.FEATURES, replay)
    if s.MODEL.value == "network":
        controls.number(s.LAYERS, replay)
        controls.number(s.UNITS, replay)
        controls.menu(s.ACTIVATION, replay)


def training_options() -> None:
    controls.menu(s.OPTIMIZER, replay)
    for setting in (s.STEP_SIZE, s.BATCH_SIZE, s.WEIGHT_DECAY, s.STEPS):
        controls.number(setting, replay)


def replay() -> None:
    s.FRAME.set(None)
    live.rewind()


def new_points() -> None:
    s.RULED.set(False)
    replay()


def let_training_try() -> None:
    s.RULED.set(True)
    s.MODEL.set("softmax")
    replay()


run_page("boundaries", page, script)
