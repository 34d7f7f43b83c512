"""The main view: the boundary, the model and its curves."""

from engine.classification.history import Corrected, History

from ..live import Chart, Column, Part, Player, Row, Slider, Text, dragging
from ..settings import boundaries as s
from ..words import percent
from . import figures, network
from .history import by_hand, draw_line, learned
from .points import Scatter, current, paint
from .sentences import errors, sentence

HEIGHT = 450


def view() -> Part:
    scatter, hand, painting = current(), s.MODEL.value == "hand", s.DATA.value == "painted"

    def chart(history: History | None) -> Part:
        drawn = figures.boundary(scatter, history, ruled=hand or s.RULED.value)
        on_gesture = paint if painting else draw_line if hand else None
        return Chart("The points and the boundary", drawn, HEIGHT, on_gesture=on_gesture, grow=3)

    if painting and (dragging() or len(set(scatter.train.y)) < 2):
        invitation = Text(
            "Drag on the picture to paint. With two classes, the model learns when you let go."
            + _no_more_room()
        )
        return Column([Row([chart(None), Column([invitation], grow=4.2)], style="centred")])
    if hand:
        history = by_hand(scatter)
        words = f"Your line gets {errors(history, 0)} wrong.{_no_more_room()}"
        hint = None if painting else Text("Drag across the picture to draw a line.", style="note")
        side = Column(
            [Text(words, style="sentence"), Slider(s.ANGLE), Slider(s.OFFSET), hint], grow=4.2
        )
        return Column([Row([chart(history), side], style="centred")])

    history = learned(scatter)
    measures = ["error"] if isinstance(history, Corrected) else ["error", "loss"]
    curves = [
        Chart(f"Train and test {m}", figures.curves(history, m), HEIGHT // len(measures) - 5)
        for m in measures
    ]
    captions = [f"Step {step:,}" for step in history.steps]
    more = _against_hand(scatter) + _no_more_room()
    sentences = [sentence(history, i, s.STEP_SIZE.value) + more for i in range(len(captions))]
    return Column(
        [
            Row(
                [chart(history), network.diagram(scatter, history), Column(curves, grow=1.9)],
                style="stage",
            ),
            Row([Player(s.FRAME, captions, s.SPEED, grow=5), Slider(s.SPEED)], style="playback"),
            Text(figures.frames(sentences), style="sentence"),
        ]
    )


def _against_hand(scatter: Scatter) -> str:
    if not s.RULED.value:
        return ""
    return f" Your line’s training error was {percent(by_hand(scatter).train[0].error)}."


def _no_more_room() -> str:
    full = s.DATA.value == "painted" and len(s.PAINTED.value) >= s.PAINTED.most
    return f" The picture holds {s.PAINTED.most} points and no more: erase some to paint on." * full
