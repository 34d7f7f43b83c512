"""What a live view is made of. Each part describes itself to the file in static/ that draws it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from typing import Any

import streamlit as st
from markupsafe import Markup

from engine.arrays import Array

from ..settings.classroom import PROJECTOR, is_hidden
from ..settings.kinds import Number
from .values import Frames

Spec = dict[str, Any]


@dataclass(frozen=True)
class Gesture:
    """One press of the pointer, so far."""

    id: str
    trail: Array  # every (x, y) since the press, in the chart's units
    pixel: Array  # the size of a screen pixel, in those units
    done: bool  # whether the pointer has lifted
    memory: dict[str, Any]  # the handler's own, kept until the next gesture


@dataclass(frozen=True)
class Part:
    _: KW_ONLY
    grow: float = 1  # its share of a row's width

    def spec(self) -> Spec:
        return {"type": type(self).__name__, "grow": self.grow}

    def walk(self) -> Iterator["Part"]:
        yield self


@dataclass(frozen=True)
class Column(Part):
    """Parts one above another. None is skipped."""

    parts: Sequence[Part | None]
    _: KW_ONLY
    style: str = ""  # a class in static/live.css

    def spec(self) -> Spec:
        parts = [part.spec() for part in self.parts if part]
        return super().spec() | {"parts": parts, "style": self.style}

    def walk(self) -> Iterator[Part]:
        for part in filter(None, self.parts):
            yield from part.walk()


class Row(Column):
    """Parts side by side, or stacked on a phone."""


@dataclass(frozen=True)
class Text(Part):
    """Plain text, unless it is `Markup`."""

    text: str | Frames
    _: KW_ONLY
    style: str = ""

    def spec(self) -> Spec:
        html = self.text.map(_html) if isinstance(self.text, Frames) else _html(self.text)
        return super().spec() | {"html": html, "style": self.style}


@dataclass(frozen=True)
class Refresh(Part):
    """Asks Python again shortly, for this view or for the whole page."""

    page: bool

    def spec(self) -> Spec:
        return super().spec() | {"page": self.page}


@dataclass(frozen=True)
class Mode(Part):
    """Classes for the whole page, for as long as this is shown."""

    classes: Sequence[str]

    def spec(self) -> Spec:
        return super().spec() | {"classes": self.classes}


@dataclass(frozen=True)
class Scroll(Part):
    """Brings an element into view, or with no selector the top, once for each `name`."""

    name: str
    selector: str

    def spec(self) -> Spec:
        return super().spec() | {"name": self.name, "selector": self.selector}


@dataclass(frozen=True)
class Touchable(Part):
    """A part that can report gestures."""

    name: str
    _: KW_ONLY
    on_gesture: Callable[[Gesture], None] | None = None

    def spec(self) -> Spec:
        return super().spec() | {"name": self.name, "listens": self.on_gesture is not None}


@dataclass(frozen=True)
class Chart(Touchable):
    """A Plotly figure. Its name is also what a screen reader says."""

    figure: Spec
    height: int = 360

    def spec(self) -> Spec:
        figure = {part: self.figure[part] for part in ("data", "layout")}
        figure = _enlarged(figure) if PROJECTOR.value else figure
        return super().spec() | figure | {"height": self.height}


@dataclass(frozen=True)
class Save(Part):
    """Buttons that download a figure as PNG or SVG."""

    file: str
    figure: Spec

    def spec(self) -> Spec:
        return super().spec() | {"file": self.file, "figure": self.figure}


@dataclass(frozen=True)
class Pad(Touchable):
    """The bridge to the drawing pad in the container whose key is `name`."""

    cover: str = ""  # a picture that lies on the pad until the pen touches it

    def spec(self) -> Spec:
        return super().spec() | {"cover": self.cover}


@dataclass(frozen=True)
class Slider(Part):
    """It asks Python during the drag, unless the view holds `Frames` along it."""

    setting: Number[Any]
    _: KW_ONLY
    label: str = ""
    color: str = ""
    hidden: bool = False
    show: Callable[[Any], str] | None = None  # in place of the setting's own
    then: Callable[[], None] | None = field(default=None, repr=False)  # what else changes with it

    def spec(self) -> Spec:
        stops = self.stops()
        return super().spec() | {
            "name": self.setting.name,
            "label": self.label or self.setting.label,
            "help": self.setting.help,
            "color": self.color,
            "hidden": self.hidden or is_hidden(self.setting.name),
            "values": [self.setting.write(stop) for stop in stops],
            "texts": self.texts(stops),
        }

    def stops(self) -> Sequence[Any]:
        return self.setting.positions()

    def texts(self, stops: Sequence[Any]) -> Sequence[str]:
        return [(self.show or self.setting.show)(stop) for stop in stops]

    def position(self) -> int | None:
        return self.setting.position


@dataclass(frozen=True)
class Player(Slider):
    """A slider over frames that advances itself. While its setting is None, it plays unasked."""

    captions: Sequence[str]  # one for each frame
    speed: Number[float]  # frames a second

    def spec(self) -> Spec:
        rate = Frames({self.speed: self.speed.positions()})
        return super().spec() | {"rate": rate, "take": st.session_state.get("take", 0)}

    def stops(self) -> Sequence[Any]:
        return range(len(self.captions))

    def texts(self, stops: Sequence[Any]) -> Sequence[str]:
        return self.captions

    def position(self) -> int | None:
        frame = self.setting.value
        return None if frame is None else min(int(frame), len(self.captions) - 1)


def _html(text: str) -> str:
    return text if isinstance(text, Markup) else escape(text)


def _enlarged(part: Any, key: str = "", parent: str = "") -> Any:
    """Return a figure with thicker lines, and larger type, markers and margins."""
    if isinstance(part, dict):
        return {name: _enlarged(item, name, key) for name, item in part.items()}
    if key == "data":
        return [_enlarged(trace) for trace in part]
    if isinstance(part, int | float) and (key in ("size", "width") or parent == "margin"):
        return part * (1.7 if key == "width" else 1.35)
    return part


def rewind() -> None:
    """Make a player whose setting is None begin again, even if it was None before."""
    st.session_state["take"] = st.session_state.get("take", 0) + 1
