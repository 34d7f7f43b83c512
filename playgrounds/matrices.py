"""Xw ≈ t, with the numbers of X and t."""

from collections.abc import Sequence

from markupsafe import Markup

from engine.arrays import Array
from stage import Board, Box
from stage.figures.pictures import LEVELS, fading, png
from stage.mathml import inline
from stage.theme import FOR, SHADE, VIOLET, YELLOW
from stage.words import brief, fixed

ROWS = 10  # that are shown
_SHADING = fading(FOR, 0.55)


def design_boards(
    X: Array, t: Array, columns: Sequence[str], weights: Sequence[str], most: int
) -> list[Board]:
    """There is room for `most` columns, so that X is seen to grow. More than that are narrower."""
    wide, tall = Board(160, 68, 1.25), Board(84, 72, 1.3)
    for board, rest in [(wide, 40), (tall, 26)]:
        pitch = min(16, (board.width - rest) / max(most if board is wide else 0, len(columns)))
        left = (board.width - rest - pitch * len(columns)) / 2
        matrix = Box(left, 7, pitch * len(columns), board.height - 16)
        for cell, name, values in zip(matrix.grid(len(columns)), columns, X.T, strict=True):
            _column(board, cell, name, values, "X")
        w = Box(
            matrix.right + 0.1 * rest, 7, 0.25 * rest, matrix.height * min(1, len(weights) / ROWS)
        )
        board.block(w, "tint", ink=VIOLET, key="w")
        board.words(w, _cells(weights), "cells", size=min(1, 13 / len(weights)), key="w")
        targets = Box(matrix.right + 0.62 * rest, 7, 0.36 * rest, matrix.height)
        board.words(Box(w.right, 7, targets.x - w.right, matrix.height), "≈", size=1.4, key="sign")
        _column(board, targets, "", t, "t")
        shapes = [f"{len(X):,} × {len(columns)}", f"{len(columns)} × 1", f"{len(X):,} × 1"]
        for box, name, shape in zip((matrix, w, targets), "Xwt", shapes, strict=True):
            said = Markup("<span>{}&ensp;{}</span>").format(
                inline(name), shape if board is wide or name == "X" else ""
            )
            board.words(
                box._replace(y=matrix.bottom + 1, height=8), said, size=1.15, key=f"{name} shape"
            )
    return [wide, tall]


def _cells(texts: Sequence[str]) -> Markup:
    return Markup().join(Markup("<span>{}</span>").format(text) for text in texts)


def _column(board: Board, box: Box, name: str, values: Array, key: str) -> None:
    """A column of ones is ringed. Where numbers would not fit, the shading has to speak."""
    shown = values[:ROWS]
    depth = abs(shown) / (abs(shown).max() or 1) * (LEVELS - 1)
    board.picture(
        box.inset(0.25, 0),
        png(depth[:, None], _SHADING if key == "X" else fading(SHADE, 0.4)),
        "plain",
        key=key,
    )
    ones = bool((values == 1).all())
    texts = ["1" if ones else fixed(v, 2) if abs(v) < 100 else brief(v, 2) for v in shown]
    texts = [*texts[:-1], "⋮"] if len(values) > ROWS else texts
    size = min(1, box.width / (1.9 * max(map(len, texts))))
    board.words(box, _cells(texts if size > 0.6 else []), "cells", size=size, key=key)
    board.words(
        box.above(7),
        name,
        "strong",
        size=min(1.15, box.width / (1.9 * max(2, len(name)))),
        key=f"{key} name",
    )
    board.block(box, "outline" if ones and key == "X" else "unseen", ink=YELLOW, key=key)
