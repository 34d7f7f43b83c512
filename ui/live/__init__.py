"""The live view: charts that stay mounted, with sliders, pointer events and playback.

Python computes everything. The browser picks, slices and draws.
"""

from .frames import along, by_sliders, dragging
from .offers import charts, forget_charts, offer_charts
from .parts import (
    Chart,
    Column,
    Gesture,
    Mode,
    Pad,
    Part,
    Player,
    Refresh,
    Row,
    Save,
    Scroll,
    Slider,
    Text,
    rewind,
)
from .values import Frames, Picture, Upto
from .view import PAGE_FRAGMENT, show

__all__ = [
    "PAGE_FRAGMENT",
    "Chart",
    "Column",
    "Frames",
    "Gesture",
    "Mode",
    "Pad",
    "Part",
    "Picture",
    "Player",
    "Refresh",
    "Row",
    "Save",
    "Scroll",
    "Slider",
    "Text",
    "Upto",
    "along",
    "by_sliders",
    "charts",
    "dragging",
    "forget_charts",
    "offer_charts",
    "rewind",
    "show",
]
