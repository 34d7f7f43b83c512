"""A curve that learns to fit some points, which can be dragged, and the three ingredients."""

import numpy as np
from markupsafe import Markup

from engine import descend
from engine.arrays import Array
from stage import (
    Board,
    Box,
    Column,
    Diagram,
    Gesture,
    Options,
    Part,
    Player,
    Playground,
    Things,
    cached,
    panel,
)
from stage.diagrams import animated
from stage.settings import Places, Rows
from stage.theme import BOARD, CHALK

from ..settings import SPEED, playhead
from . import posters

STEPS, REST = 50, 25  # frames of learning, and then of standing still
X = np.linspace(0.08, 0.92, 8)
T = np.array([0.5, 0.73, 0.69, 0.58, 0.3, 0.36, 0.27, 0.56])
_ALONG = np.linspace(0.02, 0.98, 48)
_CHALK, _MISS, _POINT = f"rgb{CHALK}", "rgb(255, 154, 77)", "rgb(86, 180, 233)"


class HomeOptions(Options):
    heights = Places(
        "heights", "Heights", (), "The points, once one is dragged.", bounds=[(0.15, 0.85)], most=8
    )
    frame = playhead("frame", "Step", STEPS + REST)
    speed = SPEED


def _features(x: Array) -> Array:
    """Polynomials up to degree 4, in the basis in which descent is quickest."""
    return np.asarray(np.polynomial.legendre.legvander(2 * x - 1, 4))


def _targets(heights: Rows) -> Array:
    return np.ravel(heights) if len(heights) == len(T) else T


def _drag(options: HomeOptions, things: Things, gesture: Gesture) -> HomeOptions:
    targets = _targets(options.heights).copy()
    targets[abs(X - gesture.trail[0, 0]).argmin()] = gesture.trail[-1, 1]
    return options.but(heights=HomeOptions.heights.placed([*targets[:, None]]))


def _player(options: HomeOptions, things: Things) -> list[Part | None]:
    captions = [f"Step {min(n, STEPS)}" for n in range(STEPS + REST + 1)]
    player = Player(HomeOptions.frame, captions, SPEED, unseen=True, loops=True)
    return [] if options.heights else [player]


@panel("learner", "A curve that learns", controls=_player, gesture=_drag)
def learner(options: HomeOptions, things: Things) -> Part:
    name = "A curve finds its way to eight points. Drag one, and it follows."
    if not options.heights:
        return Diagram(name, [_learning()])
    targets = _targets(options.heights)
    weights = np.linalg.lstsq(_features(X), targets)[0]
    return Diagram(name, [_board(targets, weights, "The curve with the least loss", beckons=False)])


@cached
def _learning() -> Board:
    features = _features(X)

    def gradient(w: Array) -> Array:
        return np.asarray(features.T @ (features @ w - T) / len(T))

    path = descend(gradient, [0.2, 0, 0, 0, 0], step_size=0.45, steps=STEPS).path
    frames = [_board(T, w, f"Learning, step {n}", beckons=True) for n, w in enumerate(path)]
    return animated(HomeOptions.frame, frames)


def _board(targets: Array, weights: Array, doing: str, *, beckons: bool) -> Board:
    board = Board(76, 56, stretch=2)
    whole, fitted = board.whole, _features(X) @ weights
    board.block(whole, ink=f"rgb{BOARD}", size=3)
    for x, t, f in zip(X, targets, fitted, strict=True):
        board.block(whole.part(x, 1 - max(t, f), 0, abs(t - f)), "upright", ink=_MISS, size=1.3)
    board.curve(whole, np.c_[_ALONG, 1 - _features(_ALONG) @ weights], ink=_CHALK)
    for n, (x, t) in enumerate(zip(X, targets, strict=True)):
        style = "dot beckons" if beckons and n == 2 else "dot"
        board.block(whole.part(x, 1 - t, 0, 0), style, ink=_POINT)
    words = "Drag a point" if beckons else "Try another"
    board.words(Box(0, 2, 76, 7), words, "strong", ink=_CHALK, size=1.15)
    loss = Markup('<b style="color:{}">loss {:.3f}</b>').format(
        _MISS, ((fitted - targets) ** 2).sum()
    )
    board.words(Box(3, 49, 45, 6), doing, "start", ink=_CHALK, size=0.9)
    board.words(Box(48, 49, 25, 6), loss, "end", size=0.9)
    board.handle(whole, (0, 1), (0, 1))
    return board


@panel("ingredients", "The three ingredients")
def ingredients(options: HomeOptions, things: Things) -> Part:
    wide, tall = Board(160, 54), Board(76, 78)
    for part, cell, row in zip(
        posters.INGREDIENTS, wide.whole.grid(3), tall.whole.grid(1, 3), strict=True
    ):
        picture = Box(cell.x + 1.5, 1, 50.4, 33.6)
        wide.picture(picture, part.picture(), "smooth")
        wide.words(picture.below(8), part.name, "strong", size=1.25)
        wide.words(picture.below(11)._replace(y=picture.bottom + 7), part.words, "wraps")
        tall.picture(Box(0, row.y + 1, 36, 24), part.picture(), "smooth")
        tall.words(Box(38, row.y + 1, 38, 6), part.name, "strong start")
        tall.words(Box(38, row.y + 7, 38, 18), part.words, "wraps start", size=0.9)
    return Diagram("A hypothesis class, a loss and an optimizer", [wide, tall])


PLAYGROUND = Playground(
    HomeOptions,
    panels=[learner, ingredients],
    slots={
        "main": lambda options, things: (
            ingredients
            if options.projector and options.expanded
            else Column([learner, *_player(options, things)])
        )
    },
    essentials=lambda options, things: [learner],
)
