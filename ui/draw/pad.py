"""The drawing pad, and the other ways to put a digit on it."""

import streamlit as st

from engine.arrays import Array
from engine.errors import InputError
from engine.pictures.opening import MAX_MEGABYTES
from engine.pictures.reading import find_ink

from .. import controls
from ..figures import pictures
from ..theme import CHALK
from .state import PAD_SIZE, PEN, DrawState, Shown


def pad(state: DrawState) -> None:
    from streamlit_drawable_canvas import st_canvas  # it can be imported only in a running app

    with st.container(key="pad", width=PAD_SIZE):
        st_canvas(
            stroke_width=PEN,
            stroke_color=f"rgb{CHALK}",
            width=PAD_SIZE,
            height=PAD_SIZE,
            update_streamlit=False,  # the live view's bridge reports strokes, and sooner
            # The canvas reloads when this changes, without the flash that a new key would cause.
            initial_drawing={"edition": state.edition, "objects": [*map(_path, state.repainted)]},
            key="canvas",
        )


def buttons(state: DrawState) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        controls.button("Clear", state.show, type="primary", width="stretch")
        controls.button("Undo", state.undo, width="stretch")
        with st.popover("Load", width="stretch"):
            with st.container(gap=None):  # always there, so that the uploader keeps its place
                if state.refusal:
                    st.warning(state.refusal)
            st.file_uploader(
                "A picture of one digit. A phone offers its camera.",
                type=["png", "jpg", "jpeg"],
                max_upload_size=MAX_MEGABYTES,
                key="photo",
                on_change=lambda: controls.commit(lambda: _load_photo(state, "photo")),
            )
            with st.container(horizontal=True, gap="xsmall"):
                controls.button(
                    "A random test digit", lambda: state.show_test_digit(mistaken=False)
                )
                controls.button(
                    "One this model gets wrong", lambda: state.show_test_digit(mistaken=True)
                )
            if st.toggle("Use this computer’s camera"):
                st.camera_input(
                    "Hold up one digit",
                    key="snapshot",
                    on_change=lambda: controls.commit(lambda: _load_photo(state, "snapshot")),
                )


def _load_photo(state: DrawState, key: str) -> None:
    if file := st.session_state[key]:
        try:
            ink = find_ink(file.getvalue())
        except InputError as refusal:
            state.refusal = str(refusal)
        else:
            state.show(Shown(ink, pictures.chalk(ink.boxed), "The ink found in your picture."))


def _path(stroke: Array) -> dict[str, object]:
    """Return a stroke as the canvas stores it: a Fabric.js path."""
    points = stroke.tolist()
    return {
        "type": "Path",
        "path": [["M", *points[0]], *(["L", *point] for point in points)],
        "fill": None,
        "stroke": f"rgb{CHALK}",
        "strokeWidth": PEN,
        "strokeLineCap": "round",
        "strokeLineJoin": "round",
    }
