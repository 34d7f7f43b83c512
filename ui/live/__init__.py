"""The live view: charts that stay mounted, with sliders, pointer events and playback.

Python computes everything. The browser picks, slices and draws.
"""

from .parts import Chart, Column, Gesture, Pad, Part, Player, Refresh, Row, Slider, Text, rewind
from .values import Frames, Picture, Upto
from .view import dragging, show

__all__ = [
    "Chart",
    "Column",
    "Frames",
    "Gesture",
    "Pad",
    "Part",
    "Picture",
    "Player",
    "Refresh",
    "Row",
    "Slider",
    "Text",
    "Upto",
    "dragging",
    "rewind",
    "show",
]
