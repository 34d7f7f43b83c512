"""A stage is a few panels and a few controls, laid out to fill whatever holds them.

Python computes everything. The browser picks, slices and draws. These names are what a playground
is written with.
"""

from .cache import cached
from .controls import (
    Button,
    Entry,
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
from .diagrams import Board, Box, Diagram
from .layouts import first_screen, scene
from .options import Options
from .panels import Gesture, Panel, Playground, panel
from .parts import Chart, ChartToSave, Column, Pad, Part, Row, Text, formula
from .things import Thing, Things
from .turns import expect_slow_work
from .values import BySliders, Frames, Picture, Upto

__all__ = [
    "Board",
    "Box",
    "Button",
    "BySliders",
    "Chart",
    "ChartToSave",
    "Column",
    "Diagram",
    "Entry",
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
    "expect_slow_work",
    "first_screen",
    "formula",
    "panel",
    "scene",
]
