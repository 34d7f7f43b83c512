"""What a panel is made of. Each part describes itself to the file in static/ that draws it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from html import escape
from typing import TYPE_CHECKING, Any, Self

from markupsafe import Markup

from engine.arrays import Array

from .mathml import mathml
from .values import BySliders, Frames

if TYPE_CHECKING:
    from .rendering import Rendering

Spec = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Part:
    _: KW_ONLY
    grow: float = 1  # its share of a row's width, or of a column's spare height

    @property
    def fills(self) -> bool:
        """Whether it takes the height that it is given, as a picture does and a sentence not."""
        return False

    def sized(self, grow: float) -> Self:
        return replace(self, grow=grow)

    def spec(self, stage: "Rendering") -> Spec | None:
        """Return what its class in static/ needs, or None to leave it out."""
        raise NotImplementedError

    def walk(self) -> Iterator["Part"]:
        yield self


@dataclass(frozen=True, eq=False)
class Column(Part):
    """Parts one above another. None is skipped."""

    parts: Sequence[Part | None]
    _: KW_ONLY
    style: str = ""  # classes in static/layout.css
    name: str = ""  # with one it keeps its element, and so the focus, as its neighbours come and go

    @property
    def fills(self) -> bool:
        return any(part.fills for part in self.parts if part)

    def spec(self, stage: "Rendering") -> Spec | None:
        parts = [drawn for part in self.parts if part and (drawn := stage.draw(part))]
        about = {"type": type(self).__name__, "style": self.style, "name": self.name}
        return about | {"parts": parts} if parts else None

    def walk(self) -> Iterator[Part]:
        for part in filter(None, self.parts):
            yield from part.walk()


class Row(Column):
    """Parts side by side, or stacked on a phone."""


@dataclass(frozen=True, eq=False)
class Text(Part):
    """Plain text, unless it is `Markup`."""

    text: str | Frames | BySliders
    _: KW_ONLY
    style: str = ""  # classes in static/text.css
    stretches: bool = False

    @property
    def fills(self) -> bool:
        return self.stretches

    def spec(self, stage: "Rendering") -> Spec:
        html = stage.pieces.resolved(self.text, _html)
        return {"type": "Text", "html": html, "style": self.style}


def formula(*lines: str) -> Text:
    """Return formulas in LaTeX, one below another."""
    return Text(Markup().join(map(mathml, lines)), style="formula")


@dataclass(frozen=True, eq=False)
class Chart(Part):
    """A Plotly figure. Its name is also what a screen reader says."""

    name: str
    figure: Spec
    _: KW_ONLY
    listens: bool = False  # whether presses on it go to its panel's `gesture`
    paints: bool = False  # whether a finger on it is always a brush, and never scrolls the page

    @property
    def fills(self) -> bool:
        return True

    def spec(self, stage: "Rendering") -> Spec | None:
        add = stage.pieces.add
        return {
            "type": "Chart",
            "name": self.name,
            "listens": self.listens,
            "paints": self.paints,
            "data": [*map(add, self.figure["data"])],
            "layout": add(self.figure["layout"]),
        }


class ChartToSave(Chart):
    """A figure that only Save shows, for a picture that is not drawn with Plotly."""

    @property
    def fills(self) -> bool:
        return False

    def spec(self, stage: "Rendering") -> None:
        return None


@dataclass(frozen=True, eq=False)
class Pad(Part):
    """A square to draw on, which shows exactly the ink that Python holds."""

    strokes: Mapping[str, Array]  # by gesture
    size: float  # of its side, in the strokes' units
    pen: float
    cover: str = ""  # a picture that lies on it until the pen touches down

    @property
    def fills(self) -> bool:
        return True

    def spec(self, stage: "Rendering") -> Spec:
        strokes = [[name, stroke] for name, stroke in self.strokes.items()]
        return {"type": "Pad", **vars(self), "strokes": strokes}


@dataclass(frozen=True, eq=False)
class Scroll(Part):
    """Brings a slot into view, once for each `name`."""

    name: str
    to: str

    def spec(self, stage: "Rendering") -> Spec:
        return {"type": "Scroll", "name": self.name, "to": self.to}


def _html(text: str) -> str:
    return text if isinstance(text, Markup) else escape(text)
