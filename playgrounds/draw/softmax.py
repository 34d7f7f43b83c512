"""Softmax and cross-entropy on three scores that can be dragged, and on the digit's ten."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from markupsafe import Markup

from engine.arrays import Array
from engine.classification.losses import cross_entropy_gradient, softmax
from engine.classification.report import Score
from stage import (
    Board,
    Box,
    Button,
    Chart,
    Column,
    Diagram,
    Gesture,
    Part,
    Segments,
    Text,
    Things,
    formula,
    panel,
)
from stage.diagrams import LINE, Span, bars, level
from stage.figures.base import Trace, axis, dots, figure, glides, line
from stage.theme import BLUE, GREEN, INK, ORANGE, YELLOW
from stage.words import brief, chance, fixed, percent, tex

from .options import SCORES, DrawOptions
from .reading import seen

CLASSES = [*DrawOptions.truth.options]
REACH = SCORES[0].stops[-1]
E_Y = Markup("<span>z − e<sub>y</sub></span>")
_PLAIN, _TRUE = BLUE, GREEN


def _scores(options: DrawOptions) -> Array:
    return np.array([options[score] for score in SCORES])


def _gradient(options: DrawOptions) -> Array:
    y = np.array([CLASSES.index(options.truth)])
    return np.asarray(cross_entropy_gradient(_scores(options)[None], y)[0])


def _drag(options: DrawOptions, things: Things, gesture: Gesture) -> DrawOptions:
    (pressed, _), (_, height) = gesture.trail[[0, -1]]
    score = SCORES[int(np.clip(pressed, 0, len(SCORES) - 1))]
    return options.offered({score: round(float(np.clip(height, -REACH, REACH)), 1)})


def _step_downhill(options: DrawOptions, things: Things) -> DrawOptions:
    stepped = _scores(options) - _gradient(options)
    return options.offered(
        dict(zip(SCORES, stepped.clip(-REACH, REACH).round(2).tolist(), strict=True))
    )


TRUTH = Segments(DrawOptions.truth)
DOWNHILL = Button("downhill", "Step against the arrows", _step_downhill)


@dataclass(frozen=True)
class _BarGroup:
    title: str
    values: Array
    span: Span
    texts: list[str]
    note: str


def _bar_groups(h: Array, powers: Array, score_span: Span, power_span: Span) -> list[_BarGroup]:
    z = softmax(h)
    return [
        _BarGroup("score h", h, score_span, [fixed(each, 1) for each in h], "drag a bar"),
        _BarGroup(
            "exp h", powers, power_span, [brief(p, 2) for p in powers], f"sum {brief(powers.sum())}"
        ),
        _BarGroup(
            "probability z", z, (0, 1), [percent(p, 0) for p in z], f"sum {percent(z.sum(), 0)}"
        ),
    ]


@panel("softmax", "Softmax, by hand", controls=lambda *_: [TRUTH, DOWNHILL], gesture=_drag)
def by_hand(options: DrawOptions, things: Things) -> Part:
    h, shown = _scores(options), {"scores": 1, "error": 1, "exp": 2}.get(options.upto, 3)
    y = CLASSES.index(options.truth) if options.upto in ("error", "loss", "gradient") else None
    groups = _bar_groups(h, np.exp(h), (-REACH, REACH), (0, np.exp(REACH)))[:shown]
    if shown == 2:  # their sum would give the next group away
        groups[1] = replace(groups[1], note="")
    count = 4 if options.upto == "gradient" else 3
    shapes = [
        (40 * count, 60, count),
        (31 * count, 60, count),
        (72, 52, 3) if count == 3 else (70, 80, 2),
    ]
    shapes = [(50, 60, 1)] if options.upto == "error" else shapes
    boards = []
    for width, height, across in shapes:
        board = Board(width, height, 1.7)
        cells = [cell.inset(2, 0.5) for cell in board.whole.grid(across, 2 if across == 2 else 1)]
        _three_scores(board, cells, groups, y, size=0.85 if width / across < 30 else 1.1)
        if options.upto == "gradient":
            _arrows(board, cells[3], _gradient(options))
        boards.append(board)
    return Diagram("Three scores. Drag one up or down.", boards)


def _three_scores(
    board: Board, cells: list[Box], groups: list[_BarGroup], y: int | None, size: float
) -> None:
    inks = [_TRUE if i == y else _PLAIN for i in range(len(CLASSES))]
    names = [f"{name} ✓" if i == y else name for i, name in enumerate(CLASSES)]
    for cell, group in zip(cells, groups, strict=False):
        box = _titled(board, cell, group.title, group.note, size)
        columns = bars(
            board,
            box,
            group.values,
            group.span,
            names=names,
            texts=group.texts,
            inks=inks,
            key=group.title,
            size=size,
        )
        if group is groups[0]:
            track = columns[0]._replace(width=box.width)
            board.handle(track, (0, len(columns)), group.span)
            for column, h in zip(columns, group.values, strict=True):
                grip = column.inset(0.06 * column.width, 0)._replace(y=level(column, group.span, h))
                board.block(grip._replace(y=grip.y - 0.5, height=1), ink=INK, key="grip")
    for cell in cells[len(groups) : 3]:
        board.block(cell, "dashed quiet", key="to come")
        board.words(cell, "?", "quiet", size=3, key="to come")
    for left, right in pairwise(cells):
        if left.y == right.y:
            middle = left.y + left.height / 2
            board.arrow((left.right + 0.3, middle), (right.x - 0.3, middle), "quiet", key="then")


def _titled(board: Board, cell: Box, title: str, remark: str, size: float) -> Box:
    """Return the room that is left below the words."""
    board.block(cell, "ground", key=title)
    head = cell._replace(y=cell.y + 0.8, height=1.1 * LINE)
    board.words(head, title, "strong", size=size, key=title)
    board.words(head.below(), remark, "quiet", size=0.85 * size, key=title)
    return Box(cell.x + 1, head.bottom + LINE, cell.width - 2, cell.bottom - head.bottom - LINE - 1)


def _arrows(board: Board, cell: Box, gradient: Array) -> None:
    box = _titled(board, cell, E_Y, "the gradient", 1.1)
    texts, span = [fixed(g, 2) for g in gradient], (-1, 1)
    inks = [ORANGE] * len(CLASSES)
    columns = bars(
        board,
        box,
        gradient,
        span,
        names=CLASSES,
        texts=texts,
        inks=inks,
        key="gradient",
        style="unseen",
        size=0.95,
    )
    for column, g in zip(columns, gradient, strict=True):
        x = column.x + column.width / 2
        board.arrow((x, level(column, span, 0)), (x, level(column, span, g)), ink=ORANGE, size=1.6)


@panel("zero-one", "The 0/1 error", controls=lambda *_: [TRUTH])
def zero_one(options: DrawOptions, things: Things) -> Part:
    h, y = _scores(options), CLASSES.index(options.truth)
    error, rival = Score.of(h[None], np.array([y])).error, np.delete(h, y).max()
    traces = _error_traces(-REACH - 0.2, rival, REACH + 0.2, h[y], error)
    along = axis(f"score of the true class, {options.truth}", (-REACH - 0.2, REACH + 0.2))
    chart = Chart("The error", figure(traces, along, axis("error", (-0.1, 1.2), dtick=1)))
    return Column([chart, Text(f"The error is {error:.0f}.", style="caption")])


def _error_traces(left: float, edge: float, right: float, here: float, error: float) -> list[Trace]:
    steps = np.array([left, edge, edge, right]), np.array([1.0, 1, 0, 0])
    return [
        line(*steps, YELLOW, "0/1 error", width=4),
        glides(dots([here], [error], YELLOW, size=17, symbol="square"), "error"),
    ]


@panel("log-loss", "The −log curve and the 0/1 error", controls=lambda *_: [TRUTH])
def log_loss(options: DrawOptions, things: Things) -> Part:
    """Both as the true class's score moves, and the others stay where they are."""
    h, y = _scores(options), CLASSES.index(options.truth)
    score = Score.of(h[None], np.array([y]))
    z, error, loss = softmax(h)[y], score.error, score.loss
    level_with_its_rival = np.where(np.arange(len(h)) == y, np.delete(h, y).max(), h)
    across, top = np.geomspace(1e-3, 1, 120), 7
    traces = [
        *_error_traces(0, softmax(level_with_its_rival)[y], 1, z, error),
        line(across, -np.log(across), INK, "cross-entropy", width=4),
        glides(dots([z], [loss], INK, size=19), "loss"),
    ]
    along = axis(f"probability of the true class, {options.truth}", (-0.03, 1.03), tickformat=".0%")
    drawn = figure(traces, along, axis("loss", (-0.3, top), dtick=1), legend=True)
    words = f"Error {error:.0f}, cross-entropy {fixed(loss, 2)}"
    return Column([Chart("The two losses", drawn), Text(words, style="caption")])


@panel("scores", "From scores to probabilities")
def scores(options: DrawOptions, things: Things) -> Part:
    reading = seen(options, things).reading
    h, i, powers = reading.scores.astype(float), reading.digit, reading.exponentials
    less = " - c" if reading.shift else ""
    groups = _bar_groups(h, powers, (min(h.min(), -1), max(h.max(), 1)), (0, powers.max()))
    titles = [groups[0].title, "exp(h − c)" if less else groups[1].title, groups[2].title]
    texts = [
        groups[0].texts,
        groups[1].texts,
        [chance(z).replace(" ", "") for z in groups[2].values],
    ]
    inks = [_TRUE if digit == i else _PLAIN for digit in range(10)]
    boards = []
    for width, margin, size in [(170, 22, 0.9), (110, 0, 0.85)]:
        boards.append(board := Board(width, 66 if margin else 84, 1.6))
        rows = board.whole._replace(x=margin, width=width - margin).grid(1, 3)
        for row, group, title, numbers in zip(rows, groups, titles, texts, strict=True):
            head = Box(0, row.y, margin, row.height) if margin else row._replace(height=1.5 * LINE)
            board.words(head, title, "strong start")
            box = row if margin else row._replace(y=head.bottom, height=row.height - head.height)
            names = [f"{digit}" if group is groups[2] else "" for digit in range(10)]
            bars(
                board,
                box,
                group.values,
                group.span,
                names=names,
                texts=numbers,
                inks=inks,
                key=title,
                size=size,
            )
    working = formula(
        rf"z_{i} = \frac{{\exp(h_{i}{less})}}{{\sum_j \exp(h_j{less})}} = "
        rf"\frac{{{tex(powers[i], 5)}}}{{{tex(powers.sum(), 5)}}} = {reading.probabilities[i]:.4f}"
    )
    why = (
        f"exp h would not fit in a computer’s numbers, so c = {brief(reading.shift)} is taken "
        "off every score first. That changes no probability."
    )
    picture = Diagram("The ten scores, their exponentials and their probabilities", boards)
    return Column([picture, working, Text(why, style="caption") if less else None])
