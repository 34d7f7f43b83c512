"""What one visitor has on the Draw page: their digit, and their own copies of the models."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
import streamlit as st

from engine import load_mnist
from engine.arrays import Array
from engine.digits.ink import Ink, disturb
from engine.digits.readers import Reader, Reading, load_reader
from engine.digits.strokes import MAX_POINTS
from engine.digits.synthetic import styles, trace

from ..figures import pictures
from ..live import Gesture
from ..settings import draw as s
from ..settings.classroom import is_hidden
from ..theme import CHALK

PAD_SIZE = 320
PEN = 18


@dataclass(frozen=True)
class Shown:
    """A digit that was not drawn on the pad. It lies on top until the pen touches down."""

    ink: Ink
    cover: str
    caption: str


@dataclass(frozen=True, eq=False)
class Taught:
    """The last step of SGD on a visitor's own copy of a model."""

    image: Array
    label: int
    before: Reader
    after: Reader


@cache
def _example() -> Shown:
    strokes = [2.1 * stroke + [95, 55] for stroke in trace(styles()[3]["round"])]
    cover = pictures.svg(
        (pictures.polyline(stroke, CHALK, PEN) for stroke in strokes), PAD_SIZE, PAD_SIZE
    )
    return Shown(Ink.from_pad(strokes, PAD_SIZE, PEN), cover, "An example. Draw over it.")


@dataclass
class DrawState:
    strokes: dict[str, Array] = field(default_factory=dict)  # by gesture
    loaded: Shown | None = field(default_factory=_example)
    drawn: Ink | None = None
    edition: int = 0  # counts the times that Python, not the pen, changed the pad
    repainted: list[Array] = field(default_factory=list)  # the strokes at the last such time
    copies: dict[str, Taught] = field(default_factory=dict)
    trained: Reader | None = None  # brought from the Train page
    refusal: str = ""  # of the last picture, for as long as the digit before it is on show

    @property
    def models(self) -> list[str]:
        return [name for name in s.MODEL.options if name != "mine" or self.trained]

    @property
    def speaking(self) -> str:
        return s.MODEL.value if s.MODEL.value in self.models else s.MODEL.default

    @property
    def shown(self) -> Shown | None:
        number = s.TEST_DIGIT.value
        if number is None:
            return self.loaded
        ink, label = (
            Ink.from_mnist(load_mnist().test_images[number]),
            load_mnist().test_labels[number],
        )
        return Shown(
            ink, pictures.chalk(ink.shrunk), f"MNIST test digit {number}, labelled {label}."
        )

    @property
    def ink(self) -> Ink | None:
        shown = self.shown
        return shown.ink if shown else self.drawn

    def undisturbed(self, name: str | None = None) -> Array | None:
        if (ink := self.ink) is None:
            return None
        return self.reader(name).prepare(ink) if s.PREPARE.value else ink.shrunk

    def image(self, name: str | None = None) -> Array | None:
        """Return what a model gets."""
        image = self.undisturbed(name)
        amounts = {setting.name: setting.value for setting in s.DISTURBANCES}
        return None if image is None else disturb(image, **amounts)

    def reader(self, name: str | None = None) -> Reader:
        name = name or self.speaking
        return self.copies[name].after if name in self.copies else self.original(name)

    def original(self, name: str) -> Reader:
        return self.trained if name == "mine" and self.trained else load_reader(name)

    def adopt(self, reader: Reader) -> None:
        self.trained = reader
        self.copies.pop("mine", None)

    def draw(self, gesture: Gesture) -> None:
        # The end of a stroke may arrive after Clear has removed its beginning.
        if gesture.memory.setdefault("edition", self.edition) != self.edition:
            return
        if self.shown or not self.strokes:
            _forget_the_label()
        self._replace(None)
        strokes = self.strokes | {gesture.id: gesture.trail}
        if sum(map(len, strokes.values())) <= MAX_POINTS:
            self._hold(strokes)

    def undo(self) -> None:
        self.show(None, dict(list(self.strokes.items())[:-1]))

    def show(self, shown: Shown | None = None, strokes: dict[str, Array] | None = None) -> None:
        """Replace what is on the pad. With no arguments, clear it."""
        if not strokes:
            _forget_the_label()
        self._replace(shown)
        self._hold(strokes or {})
        self.repaint()

    def show_test_digit(self, *, mistaken: bool) -> None:
        self.show()
        among = self.reader().mistakes() if mistaken else np.array(s.TEST_DIGIT.stops)
        number = int(np.random.default_rng().choice(among))
        s.TEST_DIGIT.set(number)
        s.LABEL.set(str(load_mnist().test_labels[number]))

    def reset(self) -> None:
        """Undo all that is not a setting."""
        self.loaded, self.refusal = _example(), ""
        self._hold({})
        self.repaint()
        self.copies.clear()

    def not_in_the_link(self) -> list[str]:
        own_digit = (
            self.ink is not None and s.TEST_DIGIT.value is None and self.loaded is not _example()
        )
        own_model = bool(self.copies) or self.speaking == "mine"
        return ["your digit"] * own_digit + ["your trained model"] * own_model

    def repaint(self) -> None:
        self.edition += 1
        self.repainted = list(self.strokes.values())

    def step(self, image: Array, label: int) -> None:
        reader = self.reader()
        self.copies[self.speaking] = Taught(
            image, label, reader, reader.stepped(image, label, s.STEP_SIZE.value)
        )
        s.LABEL.set(str(label))  # the runner-up may be about to change

    def _replace(self, shown: Shown | None) -> None:
        s.TEST_DIGIT.set(None)
        self.loaded, self.refusal = shown, ""

    def _hold(self, strokes: dict[str, Array]) -> None:
        self.strokes = strokes
        self.drawn = Ink.from_pad(strokes.values(), PAD_SIZE, PEN) if strokes else None


def _forget_the_label() -> None:
    """A label goes with its digit. One that a link has fixed and hidden is for any digit."""
    if not is_hidden(s.LABEL.name):
        s.LABEL.set(s.LABEL.default)


def my_draw_state() -> DrawState:
    if "draw state" not in st.session_state:
        st.session_state["draw state"] = DrawState()
    state: DrawState = st.session_state["draw state"]
    return state


def true_label(reading: Reading) -> int:
    return int(np.argsort(reading.scores)[-2] if s.LABEL.value == "second" else s.LABEL.value)
