"""The chain rule as blocks whose shapes must fit."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from engine.arrays import Array
from stage import Board, Box, Diagram, Part, Segments, Things, panel
from stage.diagrams import LINE
from stage.figures.pictures import chalk, signed, strength
from stage.mathml import inline
from stage.theme import GREEN, INK, ORANGE, RED

from .options import DrawOptions
from .reading import seen, true_label

ORDER = Segments(DrawOptions.order)
_ERROR = "(z - e_y)"


@dataclass(frozen=True)
class _Factor:
    key: str
    latex: str
    values: Array  # with two axes

    def turned(self) -> "_Factor":
        return _Factor(self.key, self.latex + r"^\top", self.values.T)

    @property
    def picture(self) -> str:
        scale = float(abs(self.values).max()) or 1
        return chalk(self.values) if self.key == "x" else signed(self.values, scale)


@panel("shapes", "The chain rule, by its shapes", controls=lambda *_: [ORDER])
def shapes(options: DrawOptions, things: Things) -> Part:
    reading = seen(options.but(model="pixels"), things).reading
    x = _Factor("x", "x", reading.x[:, None])
    error = _Factor("error", _ERROR, reading.dloss_dh(true_label(options, reading))[:, None])
    left, right = {
        "plain": (x, error),
        "inner": (x.turned(), error),
        "swapped": (error, x.turned()),
        "outer": (x, error.turned()),
    }[options.order]
    boards = [Board(160, 70, 1.2), Board(84, 84, 1.2)]
    for board in boards:
        _chain(board, Box(board.width / 2 - 41, 0, 82, 15))
        _multiplication(board, board.whole._replace(y=17, height=board.height - 17), left, right)
    return Diagram("Two blocks, and whether they can be multiplied", boards)


def _chain(board: Board, box: Box) -> None:
    """The way from θ to the loss, and below it what each link gives the gradient."""
    theta, first, h, second, loss = box._replace(y=3, height=7).grid(5)
    for cell, name in [(theta, r"\theta"), (h, "h"), (loss, r"\ell")]:
        board.block(cell.inset(3, 0), "ground")
        board.words(cell, inline(name), size=1.4)
    for cell, factor in [(first, "x"), (second, "z - e_y")]:
        board.arrow((cell.x - 1, 4.5), (cell.right + 1, 4.5), "quiet")
        board.arrow((cell.right + 1, 8.5), (cell.x - 1, 8.5), ink=ORANGE)
        board.words(cell._replace(y=9.5, height=1.2 * LINE), inline(factor), ink=ORANGE, size=1.2)


def _multiplication(board: Board, area: Box, left: _Factor, right: _Factor) -> None:
    wide = board.width > 100
    lengths = {784: 30 if wide else 19, 10: 15 if wide else 10, 1: 3}  # not to scale
    (rows, inner), (other, columns) = left.values.shape, right.values.shape
    cells = area._replace(height=area.height - 7).grid(4)
    times = " × " if wide else "×"

    def block(cell: Box, shape: tuple[int, ...], latex: str, size: str, key: str) -> Box:
        height, width = (
            lengths[n] * (1.7 if n == 784 and not wide and i == 0 else 1)
            for i, n in enumerate(shape)
        )
        board.words(cell._replace(height=7), inline(latex), size=1.25 if wide else 1, key=key)
        board.words(cell._replace(y=cell.bottom - 6, height=6), size, size=1.15, key=key)
        return cell._replace(y=cell.y + 0.5).inset(
            (cell.width - width) / 2, (cell.height - height) / 2
        )

    fits = inner == other
    touching = Markup('<b style="color:{}">{{}}</b>').format(GREEN if fits else RED)
    sizes = [
        f"{rows}{times}" + touching.format(inner),
        touching.format(other) + f"{times}{columns}",
    ]
    for cell, factor, size in zip(cells, (left, right), sizes, strict=False):
        place = block(
            cell,
            factor.values.shape,
            factor.latex,
            Markup("<span>{}</span>").format(size),
            factor.key,
        )
        board.picture(place, factor.picture, key=factor.key)
    place = block(cells[3], (784, 10), r"\theta", f"784{times}10", "wanted")
    board.block(place, "dashed", ink=INK)
    if not fits:
        board.words(cells[2], "✗", "strong", size=4, ink=RED, key="refusal")
        words, ink = f"They cannot be multiplied: {inner} is not {other}.", RED
    else:
        product = left.values @ right.values
        place = block(cells[2], product.shape, "=", f"{rows}{times}{columns}", "product")
        board.picture(
            place,
            signed(product, strength(np.abs(product).max(axis=1 if rows == 784 else 0))),
            key="product",
        )
        right_way = product.shape == (784, 10)
        words = (
            "They fit, and it has the shape of θ."
            if right_way
            else "They fit, but θ has another shape."
        )
        ink = GREEN if right_way else ORANGE
    board.words(
        area._replace(y=area.bottom - 6, height=6),
        words,
        "strong",
        size=1.15,
        ink=ink,
        key="verdict",
    )
