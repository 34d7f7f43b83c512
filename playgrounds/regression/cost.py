"""What the normal equations cost: ND² multiplications, and so much time on this machine."""

import numpy as np

from engine.arrays import Array
from engine.regression.cost import seconds_for_gram
from stage import (
    Board,
    Box,
    Column,
    Diagram,
    Part,
    Slider,
    Text,
    Things,
    cached,
    expect_slow_work,
    panel,
)
from stage.diagrams import bars
from stage.mathml import inline
from stage.theme import BLUE, VIOLET
from stage.things import Browser
from stage.words import brief

from .options import RegressionOptions

ROWS = 2000
ROWS_IN_A_BROWSER = 50  # whose NumPy has no BLAS, and would take a minute over them all
COLUMNS = Slider(RegressionOptions.columns)


@cached
def _seconds(rows: int, columns: tuple[int, ...]) -> Array:
    expect_slow_work()
    return seconds_for_gram(rows, columns) * ROWS / rows


@panel("cost", "The cost ND², measured", controls=lambda *_: [COLUMNS], timed=True)
def cost(options: RegressionOptions, things: Things) -> Part:
    stops = tuple(map(int, RegressionOptions.columns.stops))
    count = 1 + int(abs(np.array(stops) - options.columns).argmin())  # only the stops are timed
    rows = ROWS if things[Browser].served else ROWS_IN_A_BROWSER
    D, seconds = stops[count - 1], _seconds(rows, stops)
    wide, tall = Board(160, 62, 1.1), Board(80, 84, 1.1)
    for board, blocks, chart in [
        (wide, Box(0, 8, 88, 46), Box(96, 0, 64, 62)),
        (tall, Box(2, 1, 76, 36), Box(4, 42, 72, 42)),
    ]:
        _blocks(board, blocks, D)
        _times(board, chart, stops, seconds, count)
    words = f"N = {ROWS:,} and D = {D:,}: ND² is {brief(ROWS * D**2 / 1e6)} million."
    if count > 1:
        slower = seconds[count - 1] / seconds[count - 2]
        words += (
            f" That is {(D / stops[count - 2]) ** 2:g} times as many as at D ="
            f" {stops[count - 2]:,}, and here it took {slower:.1f} times as long."
        )
    if rows < ROWS:
        words += f" Times are for {rows} rows, multiplied up."
    return Column(
        [Diagram("XᵀX, and the time to form it", [wide, tall]), Text(words, style="caption")]
    )


def _blocks(board: Board, area: Box, D: int) -> None:
    """They are to scale."""
    unit = 0.94 * area.width / 3 / ROWS
    shapes = {r"X^\top": (D, ROWS), "X": (ROWS, D), r"X^\top X": (D, D)}
    for cell, (name, (rows, columns)) in zip(area.grid(3), shapes.items(), strict=True):
        block = cell.inset((cell.width - columns * unit) / 2, (cell.height - rows * unit) / 2)
        board.block(block, ink=VIOLET if rows == columns else BLUE, key="matrix")
        board.words(cell._replace(height=6), inline(name), size=1.3)
        shape = " × ".join("N" if n == ROWS else "D" for n in (rows, columns))
        board.words(cell._replace(y=cell.bottom - 5, height=5), shape, size=1.1)
    board.words(area.part(2 / 3, 0, 0, 1), "=", size=1.3)


def _times(board: Board, area: Box, stops: tuple[int, ...], seconds: Array, count: int) -> None:
    board.words(area._replace(height=5), "Time to form it, measured here", "strong")
    box, shown = Box(area.x, area.y + 5, area.width, area.height - 5), np.arange(len(stops)) < count
    texts = [
        f"{brief(1000 * s, 2)} ms" if seen else "?" for s, seen in zip(seconds, shown, strict=True)
    ]
    names, inks = [f"D = {D:,}" for D in stops], [VIOLET] * len(stops)
    bars(
        board,
        box,
        np.where(shown, seconds, 0),
        (0, seconds.max()),
        names=names,
        texts=texts,
        inks=inks,
        size=0.95,
    )
