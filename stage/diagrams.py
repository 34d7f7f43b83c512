"""Pictures that are not charts: boxes, words, arrows and small images, placed on a board."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from markupsafe import Markup, escape

from engine.arrays import Array

from .parts import Part, Spec
from .settings import Number
from .values import BySliders, Frames, Picture

if TYPE_CHECKING:
    from .rendering import Rendering

LINE = 4.2  # the height of a line of words of the usual size, in a board's units
Span = tuple[float, float]


class Box(NamedTuple):
    """A place on a board, with y down."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def above(self, height: float = LINE) -> "Box":
        return Box(self.x, self.y - height, self.width, height)

    def below(self, height: float = LINE) -> "Box":
        return Box(self.x, self.bottom, self.width, height)

    def inset(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def part(self, left: float, top: float, width: float, height: float) -> "Box":
        """Return the part that is given as shares of this one."""
        x, y = self.x + left * self.width, self.y + top * self.height
        return Box(x, y, width * self.width, height * self.height)

    def grid(self, across: int, down: int = 1) -> list["Box"]:
        """Return its cells, row by row."""
        places = ((i / across, j / down) for j in range(down) for i in range(across))
        return [self.part(left, top, 1 / across, 1 / down) for left, top in places]

    def square(self) -> "Box":
        side = min(self.width, self.height)
        return self.inset((self.width - side) / 2, (self.height - side) / 2)


@dataclass(eq=False)
class Board:
    """One arrangement of a diagram. A mark that keeps its `key` glides to its new place.

    `style` names classes in static/diagrams.css, and `ink` is a colour.
    """

    width: float
    height: float
    stretch: float = 1  # how far it may be pulled out of shape, to fill its place
    marks: list[Spec] = field(default_factory=list)
    _counts: Counter[str] = field(default_factory=Counter)

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def words(self, box: Box, text: str, style: str = "", *, size: float = 1, **more: Any) -> None:
        """They are plain text, unless they are `Markup`."""
        self._add("words", box, style, html=escape(text), size=round(size, 2), **more)

    def block(self, box: Box, style: str = "", **more: Any) -> None:
        self._add("block", box, style, **more)

    def picture(self, box: Box, uri: str, style: str = "", **more: Any) -> None:
        self._add("picture", box, style, picture=Picture(uri), **more)

    def arrow(self, start: Span, end: Span, style: str = "", **more: Any) -> None:
        """It runs straight across, or straight up or down."""
        (x0, y0), (x1, y1) = start, end
        way = ("east" if x1 > x0 else "west") if y0 == y1 else ("south" if y1 > y0 else "north")
        box = Box(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0))
        self._add("arrow", box, f"{way} {style}", **more)

    def curve(self, box: Box, shares: Array, style: str = "", **more: Any) -> None:
        """Join points that are given as shares of the box."""
        points = " ".join(f"{x:.4f},{y:.4f}" for x, y in np.clip(shares, -9, 9).tolist())
        drawing = '<svg viewBox="0 0 1 1" preserveAspectRatio="none"><polyline points="{}"/></svg>'
        self._add("curve", box, style, html=Markup(drawing).format(points), **more)

    def handle(self, box: Box, across: Span, up: Span) -> None:
        """Presses in the box go to the panel's `gesture`, in these units, on every board alike."""
        self._add("handle", box, "", across=across, up=up)

    def spec(self) -> Spec:
        return {name: getattr(self, name) for name in ("width", "height", "stretch", "marks")}

    def _add(self, kind: str, box: Box, style: str, key: str = "", **more: Any) -> None:
        """Marks of one kind and key are told apart by their order."""
        self._counts[kind + key] += 1
        place = [round(100 * number) / 100 for number in box]
        key = f"{kind} {key} {self._counts[kind + key]}"
        self.marks.append({"key": key, "style": f"{kind} {style}", "box": place} | more)


@dataclass(frozen=True, eq=False)
class Diagram(Part):
    """The browser shows whichever board suits the shape of its place, as large as will fit."""

    name: str  # what a screen reader says
    boards: Sequence[Board] | Frames | BySliders

    @property
    def fills(self) -> bool:
        return True

    def spec(self, stage: "Rendering") -> Spec:
        boards = stage.pieces.resolved(self.boards, lambda each: [*map(Board.spec, each)])
        return {"type": "Diagram", "name": self.name, "boards": boards}


def animated(slider: Number[Any], frames: Sequence[Board]) -> Board:
    """Return one board that follows a slider, from boards with the same marks. Only changes go."""

    def changing(values: list[Any]) -> Any:
        return values[0] if values.count(values[0]) == len(values) else Frames(slider, values)

    marks = zip(*(frame.marks for frame in frames), strict=True)
    merged = [{name: changing([m[name] for m in same]) for name in same[0]} for same in marks]
    return replace(frames[0], marks=merged)


def bars(
    board: Board,
    box: Box,
    values: Array,
    span: Span,
    *,
    names: Sequence[str],
    texts: Sequence[str],
    inks: Sequence[str],
    key: str = "",
    style: str = "",
    size: float = 1,
) -> list[Box]:
    """Draw bars from zero, with a text at each tip and a name below. Return each one's column."""
    room = size * LINE
    lines = 3 if span[0] < 0 else 2  # of words: the texts above, any below, and the names
    inside = Box(box.x, box.y + room, box.width, box.height - lines * room)
    zero, columns = level(inside, span, 0), inside.grid(len(values))
    board.block(Box(box.x, zero, box.width, 0), "rule", key=f"{key} axis")
    each = zip(columns, values.tolist(), names, texts, inks, strict=True)
    for (x, _, width, _), value, name, text, ink in each:
        tip = level(inside, span, value)
        bar = Box(x + 0.14 * width, min(tip, zero), 0.72 * width, abs(tip - zero))
        board.block(bar, style, ink=ink, key=key)
        label = Box(x, tip - (room if value >= 0 else 0), width, room)
        board.words(label, text, "strong", size=size, key=f"{key} text")
        foot = Box(x, box.bottom - room, width, room)
        board.words(foot, name, size=size, key=f"{key} name")
    return columns


def level(box: Box, span: Span, value: float) -> float:
    """Return the y of a value, where the box runs from the bottom of `span` to its top."""
    return float(np.interp(value, span, (box.bottom, box.y)))


def tiles(
    board: Board, box: Box, pictures: Sequence[tuple[str, str]], across: int, **more: Any
) -> list[Box]:
    """Lay out (picture, caption) pairs in rows, and return where each picture is."""
    caption = 1.15 * LINE if any(words for _, words in pictures) else 0
    cells, places = box.grid(across, ceil(len(pictures) / across)), []
    for cell, (uri, words) in zip(cells, pictures, strict=False):
        place = cell._replace(height=cell.height - caption).square()
        board.picture(place := place.inset(0.03 * place.width, 0.03 * place.width), uri, **more)
        if words:
            board.words(Box(cell.x, place.bottom, cell.width, caption), words)
        places.append(place)
    return places


def gallery_boards(pictures: Sequence[tuple[str, str]], side: float, *across: int) -> list[Board]:
    """Return a board of pictures for each number `across`."""
    boards = []
    for count in across:
        board = Board(side * count, (side + 1.15 * LINE) * ceil(len(pictures) / count))
        tiles(board, board.whole, pictures, count)
        boards.append(board)
    return boards
