"""From a picture to 784 numbers, and from those to ten scores."""

import numpy as np
from markupsafe import Markup

from engine.arrays import Array
from engine.digits.mnist import SIDE
from engine.digits.readers import Reading
from stage import Board, Box, Column, Diagram, Part, Segments, Slider, Text, Things, panel
from stage.diagrams import LINE
from stage.figures.pictures import chalk, signed, strength
from stage.mathml import inline
from stage.theme import CHALK, GREEN, INK, YELLOW
from stage.words import fixed

from .options import DrawOptions
from .reading import explained_class, seen

ROWS, ABOUT = Slider(DrawOptions.rows), Segments(DrawOptions.about)
_MIDDLE_ROW = SIDE // 2


@panel("unroll", "The digit as 784 numbers", controls=lambda *_: [ROWS])
def unroll(options: DrawOptions, things: Things) -> Part:
    image = seen(options, things).image
    boards = [_unrolling(image, options.rows, wide) for wide in (True, False)]
    return Diagram("The digit’s rows, laid end to end", boards)


def _unrolling(image: Array, moved: int, wide: bool) -> Board:
    board = Board(160, 66) if wide else Board(72, 86)
    square = Box(4, 1, 45, 45) if wide else Box(17, 0, 38, 38)
    strip = Box(4, 51, 152, 8) if wide else Box(1, 71, 70, 8)
    chosen = moved - 1 if 0 < moved < SIDE else _MIDDLE_ROW
    homes, places = square.grid(1, SIDE), strip.grid(SIDE)
    board.picture(square, chalk(image), "faint")
    for i, row in enumerate(image):
        place = places[i] if i < moved else homes[i].inset(0, -0.06)
        wait = 0.04 * i if moved == SIDE else 0.0
        board.picture(place, chalk(row[None]), "plain", key="row", wait=wait)
    board.block(homes[chosen], "outline", ink=YELLOW)
    board.block(places[chosen], "outline" if chosen < moved else "unseen", ink=YELLOW)

    lens = Box(55, 18, 101, 8) if wide else Box(1, 47, 70, 12)
    board.words(lens.above(1.4 * LINE), f"Row {chosen + 1}, magnified: 28 pixels, 28 numbers")
    board.words(lens.below(1.4 * LINE), "0 is paper, and 1 is ink", "quiet")
    for cell, ink in zip(lens.grid(*((SIDE, 1) if wide else (14, 2))), image[chosen], strict=True):
        board.picture(cell.inset(0.1, 0.1), chalk(np.full((1, 1), ink)), "plain", key="pixel")
        text = f"{ink:.1f}".removesuffix(".0").replace("0.", ".")
        board.words(cell, text, size=0.8, ink="black" if ink > 0.45 else f"rgb{CHALK}", key="pixel")
    if moved:
        words = Markup("{}: one list of <b>{} numbers</b>").format(inline("x"), SIDE * moved)
        board.words(strip.below(1.5 * LINE), Markup("<span>{}</span>").format(words), size=1.15)
    return board


@panel("product", "θᵀx, with its shapes", controls=lambda *_: [ABOUT])
def product(options: DrawOptions, things: Things) -> Part:
    reading = seen(options.but(model="pixels"), things).reading
    row = explained_class(options, reading)
    boards = [_product(reading, row if options.worked else None, wide) for wide in (True, False)]
    picture = Diagram("The weights times the pixels give ten scores", boards)
    other = "These are the scores of the model on plain pixels, which is the easiest to follow."
    return Column([picture, Text(other, style="caption") if options.model != "pixels" else None])


def _product(reading: Reading, chosen: int | None, wide: bool) -> Board:
    """With no row `chosen`, the answer is left out."""
    board = Board(160, 71, 1.15) if wide else Board(76, 72, 1.3)
    [layer], scale = reading.model.layers, strength(reading.model.layers[0].weights)
    lefts = (14, 104, 119, 138) if wide else (9.5, 43, 51, 63)
    widths = (84, 4.5, 11, 18) if wide else (29, 3, 8, 13)
    theta, x, bias, h = (Box(a, 9, w, 50) for a, w in zip(lefts, widths, strict=True))

    for digit, cell in enumerate(theta.grid(1, 10)):
        weights, dim = layer.weights[:, digit], "" if chosen in (None, digit) else "quiet"
        board.words(cell._replace(x=theta.x - 9.5, width=4), str(digit), dim or "strong")
        board.picture(cell._replace(x=theta.x - 5.5, width=5).square(), signed(weights, scale))
        board.picture(cell.inset(0, 0.3), signed(weights[None], scale), "plain")
        number = fixed(layer.bias[digit], 1)
        board.words(cell._replace(x=bias.x, width=bias.width), number, "quiet", size=0.9)
        if chosen is not None:
            score = cell._replace(x=h.x, width=h.width)
            board.words(score, fixed(reading.scores[digit], 1), dim or "strong", key="score")
    board.picture(x, chalk(reading.x[:, None]), "plain")
    for box in (theta, bias):
        board.block(box, "dashed quiet")
    for sign, before, after in [("·", theta, x), ("+", x, bias), ("=", bias, h)]:
        board.words(Box(before.right, 9, after.x - before.right, 50), sign, size=1.3)

    inner = Markup('<span>{}<b style="color:{}">784</b>{}</span>')
    times = " × " if wide else "×"
    shapes: list[str] = [
        inner.format(f"10{times}", YELLOW, ""),
        inner.format("", YELLOW, f"{times}1"),
    ]
    shapes += [f"10{times}1", "?" if chosen is None else f"10{times}1"]
    names = (r"\theta^\top", "x", "b", "h")
    for box, name, shape in zip((theta, x, bias, h), names, shapes, strict=True):
        board.words(box.above(8), inline(name), size=1.5)
        board.words(box.below(7), shape, size=1.1 if wide else 0.85, ink=INK)
    if chosen is None:
        board.words(h, "?", "quiet", size=3)
    else:
        board.block(h, "tint", ink=GREEN)
        best = Box(0, 66, board.width - 4, 5)
        board.words(best, f"The highest score is the {reading.digit}’s", "strong end", ink=GREEN)
        for box in (theta, h):
            board.block(box.grid(1, 10)[chosen], "outline", ink=GREEN)
    return board
