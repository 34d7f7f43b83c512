"""The canvas that takes the pen on Draw, and the ways to load a digit."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine.pictures.opening import MAX_MEGABYTES
from engine.pictures.reading import find_ink
from playgrounds.draw.drawing import PAD_SIZE, PEN, Drawing, load_ink
from stage.theme import CHALK
from stage.visitors import Visitor

from .host import browser, change, slot, visitor
from .uploads.queues import for_pictures
from .uploads.widgets import Intake

_PHOTO = Intake[None](
    "photo", for_pictures, lambda words: change(Drawing, partial(replace, refusal=words))
)


def canvas() -> None:
    """It shows the stroke in hand. The pad beneath it shows all the ink that the models read."""
    from streamlit_drawable_canvas import st_canvas  # it can be imported only in a running app

    st_canvas(
        stroke_width=PEN,
        stroke_color=f"rgb{CHALK}",
        width=PAD_SIZE,
        height=PAD_SIZE,
        update_streamlit=False,  # the stage reports strokes, and sooner
        key="canvas",
    )


def load_button(*, known: bool) -> None:
    record = visitor()
    load = partial(_load_photo, record)
    # Its contents are always there, because it opens on whichever side has room for them.
    with st.popover(
        "Load", key="load-panel", on_change="rerun", width="stretch", disabled=not known
    ):
        with st.container(gap=None):  # always there, so that the uploader keeps its place
            if refusal := record.things[Drawing].refusal:
                st.warning(refusal)
            _PHOTO.place_for_news()
        key = f"photo-{record.edition}"
        st.file_uploader(
            "A picture of one digit. A phone offers its camera.",
            type=["png", "jpg", "jpeg"],
            max_upload_size=MAX_MEGABYTES,
            key=key,
            on_change=_PHOTO.on_change(key, load),
        )
        slot("load")
        if not st.toggle("Use this computer’s camera"):
            return
        if browser().get("secure"):
            taken = _PHOTO.on_change("snapshot", load)
            st.camera_input("Hold up one digit", key="snapshot", on_change=taken)
        else:
            st.info(
                "A browser lends its camera only over HTTPS, or on the server’s own machine. "
                "Take a photo, and upload it above."
            )


def _load_photo(record: Visitor, data: bytes, name: str) -> None:
    # It takes the place of a test digit in the link, which only the stage can change.
    record.errands["draw"] = partial(load_ink, find_ink(data))
    record.things.put(replace(record.things[Drawing], refusal=""))
    record.changed()
