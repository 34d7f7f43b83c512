"""The main view: the boundary, the model and its curves."""

from ..live import Chart, Column, Part, Player, Row, Slider, Text, dragging
from ..settings import boundaries as s
from ..words import count, percent
from . import figures, network
from .history import History, by_hand, draw_line, learned
from .points import Scatter, current, paint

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
        )
        return Column([Row([chart(None), Column([invitation], grow=4.2)], style="centred")])
    if hand:
        history = by_hand(scatter)
        words = f"Your line gets {_errors(history, 0)} wrong."
        hint = None if painting else Text("Drag across the picture to draw a line.", style="note")
        side = Column(
            [Text(words, style="sentence"), Slider(s.ANGLE), Slider(s.OFFSET), hint], grow=4.2
        )
        return Column([Row([chart(history), side], style="centred")])

    history = learned(scatter)
    measures = ["error"] if history.mistakes else ["error", "loss"]
    curves = [
        Chart(f"Train and test {m}", figures.curves(history, m), HEIGHT // len(measures) - 5)
        for m in measures
    ]
    captions = [f"Step {step:,}" for step in history.steps]
    sentences = [_sentence(history, i) + _against_hand(scatter) for i in range(len(captions))]
    return Column(
        [
            Row(
                [chart(history), network.diagram(history), Column(curves, grow=1.9)], style="stage"
            ),
            Row([Player(s.FRAME, captions, s.SPEED, grow=5), Slider(s.SPEED)], style="playback"),
            Text(figures.frames(sentences), style="sentence"),
        ]
    )


def _errors(history: History, i: int) -> str:
    words = f"{percent(history.train[i].error)} of the training points"
    return words + (
        f" and {percent(history.test[i].error)} of the test points" if history.test else ""
    )


def _against_hand(scatter: Scatter) -> str:
    if not s.RULED.value:
        return ""
    return f" Your line’s training error was {percent(by_hand(scatter).train[0].error)}."


def _sentence(history: History, i: int) -> str:
    words, last = f"It gets {_errors(history, i)} wrong.", i == len(history.steps) - 1
    straight = len(history.models[0].layers) == 1 and not history.features
    if history.mistakes:
        if history.mistakes[i] is None:
            return (
                f"{words} With no mistake left to learn from, the rule stops after"
                f" {count(i, 'correction')}."
            )
        if last:
            return (
                f"{words} It is still going: the rule stops only if its boundary can separate the"
                " classes."
            )
        return f"{words} Next it adds the ringed point to the weights of that point’s own class."
    if not last:
        return words
    train, losses = history.train[i], [score.loss for score in history.train]
    if history.diverged:
        return f"Diverged: with α = {s.STEP_SIZE.value:g}, each step overshot more than the last."
    if train.loss > 1.3 * losses[0]:
        return f"{words} The loss has risen: α = {s.STEP_SIZE.value:g} is too large."
    if train.error <= 0.08 and history.test and history.test[i].error > train.error + 0.1:
        return (
            f"{words} It overfits: the boundary suits these training points better than new ones."
        )
    if train.error <= 0.08:
        return words
    cure = "more features or a hidden layer" if straight else "more units, features or steps"
    return f"{words} Where the classes overlap, no rule can be right. Elsewhere, try {cure}."
