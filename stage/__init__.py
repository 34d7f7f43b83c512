"""A stage is a few panels and a few controls, laid out to fill whatever holds them.

Python computes everything. The browser picks, slices and draws. These names are what a playground
is written with.
"""

from .cache import cached
from .controls import (
    Button,
    File,
    Go,
    Menu,
    Pills,
    Player,
    Popover,
    Segments,
    Slider,
    Switch,
    TextBox,
)
from .layouts import scene
from .options import Options
from .panels import Gesture, Panel, Playground, panel
from .parts import Chart, ChartToSave, Column, Pad, Part, Row, Text, formula
from .things import Thing, Things
from .values import BySliders, Frames, Picture, Upto

__all__ = [
    "Button",
    "BySliders",
    "Chart",
    "ChartToSave",
    "Column",
    "File",
    "Frames",
    "Gesture",
    "Go",
    "Menu",
    "Options",
    "Pad",
    "Panel",
    "Part",
    "Picture",
    "Pills",
    "Player",
    "Playground",
    "Popover",
    "Row",
    "Segments",
    "Slider",
    "Switch",
    "Text",
    "TextBox",
    "Thing",
    "Things",
    "Upto",
    "cached",
    "formula",
    "panel",
    "scene",
]
