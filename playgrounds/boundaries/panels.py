"""The boundary, the model and its curves."""

from engine.classification.history import History
from engine.errors import InputError
from stage import (
    Button,
    Chart,
    Column,
    Gesture,
    Part,
    Player,
    Row,
    Segments,
    Slider,
    Text,
    Things,
    cached,
    panel,
)
from stage.words import count, percent

from ..ghosts import ghost_caption
from . import figures, network, resizing, sentences
from .history import by_hand, draw_line, ghost, history_of, own_line
from .options import BoundaryOptions
from .points import paint, scatter_of

INVITATION = "Drag on the picture to paint. With two classes, the model learns when you let go."
LINE = (Slider(BoundaryOptions.angle), Slider(BoundaryOptions.offset))
# What is learned depends on these, so a change in one plays it again from the start.
RECIPE = [
    setting
    for setting in BoundaryOptions.own_settings()
    if setting.name
    not in [
        "points",
        "brush",
        "ruled",
        "angle",
        "offset",
        "frame",
        "speed",
        "groups",
        "round",
        "tab",
    ]
]


def brushes(options: BoundaryOptions) -> Part | None:
    clear = Button("clear", "Clear", lambda options, things: options.but(painted=()))
    brush = Segments(BoundaryOptions.brush, labelled=False)
    return Row([brush, clear], style="bar") if options.data == "painted" else None


def player(options: BoundaryOptions, things: Things) -> Player:
    history = history_of(options, scatter_of(options, things))
    # It keeps its place while the brush is down, or the picture would move under the hand.
    captions = [f"Step {step:,}" for step in (history.steps if history else [0])]
    take = str([options[setting] for setting in RECIPE])
    return Player(BoundaryOptions.frame, captions, BoundaryOptions.speed, take, grow=5)


def moving_it(options: BoundaryOptions, things: Things) -> list[Part | None]:
    return [brushes(options), *(LINE if options.model == "hand" else [player(options, things)])]


def _touch(options: BoundaryOptions, things: Things, gesture: Gesture) -> BoundaryOptions:
    if options.data == "painted":
        return paint(options, gesture)
    return draw_line(options, gesture) if options.model == "hand" else options


@panel("boundary", "The points and the boundary", square=True, controls=moving_it, gesture=_touch)
def boundary(options: BoundaryOptions, things: Things) -> Part:
    scatter, paints = scatter_of(options, things), options.data == "painted"
    model, caption = None, None
    if (earlier := ghost(options, things)) and (before := history_of(earlier, scatter)):
        frame = min(earlier.position(BoundaryOptions.frame), len(before.models) - 1)
        model, caption = (
            before.models[frame],
            ghost_caption(options, sentences.score(before, frame)),
        )
    figure = figures.boundary(options, scatter, history_of(options, scatter), model)
    listens = paints or options.model == "hand"
    return Column(
        [Chart("The points and the boundary", figure, listens=listens, paints=paints), caption]
    )


def learning(options: BoundaryOptions, things: Things) -> History:
    history = history_of(options, scatter_of(options, things))
    if history is None or options.model == "hand":
        raise InputError("This appears when a model has learned from the points.")
    return history


@panel("network", "The model", controls=moving_it, buttons=resizing.buttons)
def the_network(options: BoundaryOptions, things: Things) -> Part:
    buttons = Column(resizing.buttons(options, things))
    return network.diagram(scatter_of(options, things), learning(options, things), buttons)


@panel("error", "Train and test error", controls=moving_it)
def error(options: BoundaryOptions, things: Things) -> Part:
    return Chart("Train and test error", figures.curves(learning(options, things), "error"))


@panel("loss", "Train and test loss", controls=moving_it)
def loss(options: BoundaryOptions, things: Things) -> Part:
    if options.model == "perceptron":
        raise InputError("The perceptron rule has no loss. It learns from its mistakes alone.")
    return Chart("Train and test loss", figures.curves(learning(options, things), "loss"))


@panel("verdict", "What it has learned", picture=False, controls=moving_it)
def verdict(options: BoundaryOptions, things: Things) -> Part:
    scatter, most = scatter_of(options, things), BoundaryOptions.painted.most
    full = options.data == "painted" and len(options.painted) >= most
    more = f" The picture holds {most} points and no more: erase some to paint on." if full else ""
    history = history_of(options, scatter)
    if history is None:
        return Text(INVITATION + more, style="sentence")
    if options.model == "hand":
        return Text(f"Your line gets {sentences.errors(history, 0)} wrong.{more}", style="sentence")
    if own_line(options) is options:
        yours = percent(by_hand(options, scatter).train[0].error)
        more = f" Your line’s training error was {yours}.{more}"
    return Text(figures.frames(_story(history, options.step_size, more)), style="sentence")


@panel("score", "The errors, in large figures", picture=False, controls=moving_it)
def score(options: BoundaryOptions, things: Things) -> Part:
    if (history := history_of(options, scatter_of(options, things))) is None:
        return Text(INVITATION, style="sentence")
    depth = count(len(options.hidden), "hidden layer")
    name = {"hand": "Your line", "network": f"A network with {depth}"}.get(
        options.model, "A learned boundary" if options.features else "A learned line"
    )
    return Text(figures.frames(sentences.scoreboard(history, name)), style="score")


@cached
def _story(history: History, step_size: float, more: str) -> list[str]:
    return [sentences.sentence(history, i, step_size) + more for i in range(len(history.steps))]
