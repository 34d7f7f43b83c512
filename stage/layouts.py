"""Arrangements that fill a frame of any shape. static/layout.css gives them their sizes."""

from collections.abc import Sequence
from math import ceil, sqrt

from .controls import Player
from .panels import Panel
from .parts import Column, Part, Row

Parts = Sequence[Part | None]


def scene(picture: Part, *, beside: Parts = (), controls: Parts = (), below: Parts = ()) -> Part:
    """The picture has the whole height. The rest shares the width that is left, in which it is 1.

    On a phone the picture comes first, and straight after it whatever moves it.
    """
    column = Column(controls, grow=0.72, style="controls")
    smaller = [part for part in beside if part]
    top = Row([*smaller, column], style="upper") if smaller else column
    rest = Column([top, *below], style="rest")
    return Row([Column([picture], grow=picture.grow, style="lead"), rest], style="scene")


def first_screen(picture: Part, rest: Parts) -> Part:
    """One picture, and beside it a sentence and a control or two."""
    side = Column(rest, style="rest first")
    return Row([Column([picture], grow=picture.grow, style="lead"), side], style="scene")


def alone(panels: Sequence[Panel], controls: Parts, *, beside: bool | None = None) -> Part:
    """Lay out any panels and controls.

    Words and controls lie below the pictures. They go beside where they would take too much height.
    """
    pictures = [panel for panel in panels if panel.picture]
    words = [panel for panel in panels if not panel.picture]
    players = [part for part in controls if part and _has_player(part)]
    others = [part for part in controls if part and not _has_player(part)]
    if not pictures:
        said = Column(words, style="only-words")
        return Column([said, *players, Row(others, style="controls")], style="alone")
    across = len(pictures) if len(pictures) < 4 else ceil(sqrt(len(pictures)))
    rows = [Row(pictures[i : i + across]) for i in range(0, len(pictures), across)]
    shown = [Column(rows, style="pictures"), *players]
    if beside is None:
        crowded = len(players) + bool(others) + len(words) > 1
        beside = len(others) > 3 or (len(pictures) == 1 and crowded and bool(others or words))
    if beside:
        side = Column([Column(others, style="controls"), *words], style="side")
        return Row([Column(shown, grow=2.1 if words else 3.6), side], style="alone")
    return Column([*shown, *words, Row(others, style="controls")], style="alone")


def _has_player(part: Part) -> bool:
    return any(isinstance(each, Player) for each in part.walk())
