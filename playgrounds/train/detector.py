"""Accuracy, precision, recall and the F-score of a yes-or-no question: is it a 9?"""

from math import ceil

import numpy as np
from markupsafe import Markup

from engine.arrays import Array, Mask
from engine.classification.report import Report
from engine.digits.ink import Ink
from engine.digits.mnist import load_mnist
from engine.digits.readers import load_reader
from stage import Board, Box, Diagram, Part, Slider, Things, cached, expect_slow_work, panel
from stage.theme import GREEN, RED
from stage.words import percent

from .guesses import test_picture
from .options import TrainOptions

DIGIT, COUNT = 9, 100
ROWS = 1200 + np.arange(COUNT)  # of the test set: some on which no threshold is perfect
THRESHOLD = Slider(TrainOptions.threshold)


@cached
def _chances() -> Array:
    """Draw's softmax on pixels gives them."""
    expect_slow_work()
    reader, images = load_reader("pixels"), load_mnist().test_images[ROWS]
    return np.array([reader.read(Ink.from_mnist(i).prepared).probabilities[DIGIT] for i in images])


@panel("detector", "Accuracy, precision and recall", controls=lambda *_: [THRESHOLD])
def detector(options: TrainOptions, things: Things) -> Part:
    says, really = _chances() > options.threshold, load_mnist().test_labels[ROWS] == DIGIT
    measures = _measures(Report(np.c_[~says, says], really.astype(int)))
    shown = measures[: options.measures]
    wide, tall = Board(164, 68), Board(84, 96)
    _sorted(wide, Box(15, 6, 104, 62), says, really)
    _sorted(tall, Box(11, 6, 73, 60), says, really)
    for board, cells in [
        (wide, Box(123, 2, 41, 66).grid(1, 5)),
        (tall, Box(0, 68, 84, 28).grid(3, 2)),
    ]:
        for cell, (name, value, how) in zip(cells, shown, strict=False):
            words = Markup("<span>{} <b>{}</b></span>").format(name, value)
            size = 1.25 if board is wide else 0.95
            board.words(cell.part(0, 0, 1, 0.5), words, size=size, key="measure")
            board.words(cell.part(0, 0.45, 1, 0.4), how, "quiet wraps", size=0.7 * size, key="how")
    return Diagram(f"{COUNT} digits, by what they are and what the model says", [wide, tall])


def _measures(report: Report) -> list[tuple[str, str, str]]:
    (others, alarms), (missed, found) = report.confusion
    called = f"{found} of its {found + alarms} calls right"
    precision = (percent(report.precision[1], 0), called)
    return [
        ("accuracy", percent(report.accuracy, 0), f"{others + found} of {COUNT} right"),
        ("error rate", percent(1 - report.accuracy, 0), f"{alarms + missed} of {COUNT} wrong"),
        ("recall", percent(report.recall[1], 0), f"{found} of the {found + missed} nines found"),
        ("precision", *(precision if found + alarms else ("–", f"none is called {DIGIT}"))),
        ("F-score", f"{report.f_score[1]:.2f}", "high only if both are"),
    ]


def _sorted(board: Board, area: Box, says: Mask, really: Mask) -> None:
    """A digit keeps its key, so it glides from one box to another."""
    rows = [area.part(0, 0, 1, 0.25), area.part(0, 0.25, 1, 0.75)]
    for cell, words in zip(
        area.grid(2), (f"it says “not {DIGIT}”", f"it says “{DIGIT}”"), strict=True
    ):
        board.words(cell.above(6), words, "strong")
    across = ceil(np.sqrt((~really).sum() * area.width / 2 / rows[1].height))
    for row, truth, name in zip(rows, (True, False), ("nines", "others"), strict=True):
        board.words(row._replace(x=0, width=area.x), name, "strong")
        for cell, said in zip(row.grid(2), (False, True), strict=True):
            board.block(cell.inset(0.4, 0.4), "tint", ink=GREEN if said == truth else RED)
            inside = cell.inset(1, 1)
            side = inside.width / across
            for place, n in enumerate(np.flatnonzero((really == truth) & (says == said))):
                down, along = divmod(place, across)
                box = Box(inside.x + along * side, inside.y + down * side, side, side)
                board.picture(box.inset(0.1, 0.1), test_picture(int(ROWS[n])), "plain", key=str(n))
