"""Why we learn from data: a rule by hand fails, and examples make a program."""

import numpy as np
from markupsafe import Markup

from engine import train_classifier
from engine.arrays import Array, Labels
from engine.classification.model import Classifier
from engine.classification.report import Report
from engine.digits.experiment import testing_set
from engine.digits.mnist import SIDE, load_mnist, to_ink
from engine.digits.rule import BOX, Rule, fives_and_sevens, most_unlike
from stage import (
    Board,
    Box,
    Diagram,
    Gesture,
    Part,
    Slider,
    Things,
    cached,
    expect_slow_work,
    panel,
)
from stage.diagrams import LINE, tiles
from stage.figures.pictures import chalk, class_tiles
from stage.theme import GREEN, RED, YELLOW
from stage.words import percent

from .options import TrainOptions

EACH = 12  # of the fives and of the sevens
STEPS = 600  # of SGD, however many examples there are
LIMIT, GIVEN = Slider(TrainOptions.limit), Slider(TrainOptions.given)
_BOX_INK = "rgb(240, 228, 66)"  # on the board's green, in both themes


@cached
def _wall() -> tuple[Array, Labels]:
    digits = fives_and_sevens()
    groups = [digits.X[digits.y == label] for label in (7, 5)]
    return np.vstack([each[most_unlike(each, EACH)] for each in groups]), np.repeat([7, 5], EACH)


def _move_the_box(options: TrainOptions, things: Things, gesture: Gesture) -> TrainOptions:
    corner = (gesture.trail[-1] - BOX / 2).round()
    return options.offered({TrainOptions.box: TrainOptions.box.placed([corner])})


@panel("rule", "A rule by hand", controls=lambda *_: [LIMIT], gesture=_move_the_box)
def by_hand(options: TrainOptions, things: Things) -> Part:
    left, top = map(round, options.box[0] if options.box else (3, 15))
    rule, digits = Rule(left, top, options.limit), fives_and_sevens()
    wrong = int((rule.read(digits.X) != digits.y).sum())
    score = Markup("<span>Wrong on <b>{:,}</b> of {:,} fives and sevens</span>").format(
        wrong, len(digits)
    )
    wide, tall = Board(160, 68), Board(76, 88)
    _rule(wide, Box(0, 0, 50, 68), Box(10, 3, 30, 30), Box(3, 41, 46, 24), rule)
    _rule(tall, Box(0, 0, 76, 28), Box(2, 1.5, 20, 20), Box(28, 1, 46, 26), rule)
    for board, area in [(wide, Box(54, 0, 106, 62)), (tall, Box(0, 30, 76, 52))]:
        _judged(board, area, rule, options.worked)
        board.words(area.below(6), score if options.worked else "", size=1.15, ink=RED)
    return Diagram("A rule by hand, and a wall of sevens and fives", [wide, tall])


def _boxed(place: Box, rule: Rule) -> Box:
    return place.part(rule.left / SIDE, rule.top / SIDE, BOX / SIDE, BOX / SIDE)


def _rule(board: Board, card: Box, example: Box, code: Box, rule: Rule) -> None:
    board.block(card, "ground")
    board.picture(example, chalk(_wall()[0][EACH]))
    board.block(_boxed(example, rule), "outline", ink=_BOX_INK, size=1.6)
    board.handle(example, (0, SIDE), (SIDE, 0))
    board.words(example.below(1.3 * LINE), "Drag the box", "quiet", size=0.9)
    lines = Markup(
        '<span>if <b style="color:{}">ink_in_box</b> > {:g}:\n    say {}\nelse:\n    say {}</span>'
    )
    board.words(
        code,
        lines.format(YELLOW, rule.limit, rule.inky, rule.other),
        "code lines start",
        size=1.05,
    )


def _judged(board: Board, area: Box, rule: Rule, shown: bool) -> None:
    images, labels = _wall()
    places = tiles(board, area, [(chalk(image), "") for image in images], 6)
    for place, guess, label in zip(places, rule.read(images), labels, strict=True):
        board.block(_boxed(place, rule), "outline", ink=_BOX_INK, size=0.6, key="box")
        if shown:
            words, ink = (f"{guess} ✓", GREEN) if guess == label else (f"{guess} ✗", RED)
            board.block(
                place, "unseen" if guess == label else "outline", ink=RED, size=2, key="wrong"
            )
            board.words(
                Box(place.right - 5.4, place.bottom - 2.6, 6.4, 3.6),
                words,
                "badge",
                ink=ink,
                key="guess",
            )


@panel("mnist", "MNIST")
def mnist(options: TrainOptions, things: Things) -> Part:
    data = load_mnist()
    words = (
        f"{len(data.train_labels):,} digits to learn from, and {len(data.test_labels):,} to test on"
    )
    wide, tall = Board(160, 68), Board(76, 84)
    for board, across in [(wide, 24), (tall, 10)]:
        area = Box(5, 0, board.width - 5, board.height - 7)
        for digit, row in enumerate(area.grid(1, 10)):
            board.words(row._replace(x=0, width=5), str(digit), "strong", size=1.2, ink=GREEN)
            strip = row._replace(width=min(row.width, row.height * across)).inset(0, 0.2)
            board.picture(strip, _examples_of(digit, across), "plain")
        board.words(
            Box(0, area.bottom, board.width, 7), words, "wraps", size=1.1 if board is wide else 0.9
        )
    return Diagram("Handwritten digits, in rows by their labels", [wide, tall])


@cached
def _examples_of(digit: int, count: int) -> str:
    data = load_mnist()
    rows = np.flatnonzero(data.test_labels == digit)[:count]
    return chalk(np.hstack(list(to_ink(data.test_images[rows]))))


@cached
def _program(examples: int) -> tuple[Classifier, float]:
    expect_slow_work()
    data, batch = load_mnist(), min(examples, 100)
    X, y = to_ink(data.train_images[:examples]).reshape(examples, -1), data.train_labels[:examples]
    epochs = max(1, STEPS * batch // examples)
    model = train_classifier(X, y, step_size=0.2, batch_size=batch, epochs=epochs)
    return model, Report(model.forward(testing_set().X)[-1], testing_set().y).accuracy


@cached
def _training_picture(number: int) -> str:
    return chalk(to_ink(load_mnist().train_images[number]))


@panel("pipeline", "Data, algorithm, program", controls=lambda *_: [GIVEN])
def pipeline(options: TrainOptions, things: Things) -> Part:
    wide, tall = Board(160, 66), Board(76, 92)
    _pipeline(wide, Box(0, 0, 56, 66), Box(64, 17, 26, 32), Box(98, 0, 62, 66), options.given)
    _pipeline(tall, Box(0, 0, 76, 30), Box(10, 35, 56, 11), Box(0, 51, 76, 41), options.given)
    for start, end in [(57, 63), (91, 97)]:
        wide.arrow((start, 33), (end, 33), size=1.6)
    for top, bottom in [(30.5, 34.5), (46.5, 50.5)]:
        tall.arrow((38, top), (38, bottom), size=1.3)
    return Diagram("Labelled examples go into an algorithm, and a program comes out", [wide, tall])


def _pipeline(board: Board, data: Box, algorithm: Box, program: Box, examples: int) -> None:
    wide, (model, accuracy) = board.width > board.height, _program(examples)
    reads = f"reads {percent(accuracy)} of new digits"
    for card, title, remark in [
        (data, "Data", f"{examples:,} labelled examples"),
        (algorithm, "Algorithm", ""),
        (program, "Program", reads),
    ]:
        board.block(card, "ground")
        board.words(
            card._replace(height=8 if wide else 6), title, "strong", size=1.4 if wide else 1.1
        )
        board.words(
            card._replace(y=card.bottom - 7, height=7), remark, "strong", size=1.1, ink=GREEN
        )
    steps = "\n".join if wide else ", ".join
    inside = algorithm._replace(y=algorithm.y + 5, height=algorithm.height - 5)
    board.words(inside, steps(["guess", "compare", "adjust", "repeat"]), "lines")

    across, down = (7, 6) if wide else (10, 2)
    cells, labels = data.inset(2, 8 if wide else 6.5).grid(across, down), load_mnist().train_labels
    for n, cell in enumerate(cells[:examples]):
        board.picture(place := cell.square().inset(0.25, 0.25), _training_picture(n), key="example")
        corner = Box(place.right - 2.4, place.bottom - 2.4, 2.6, 2.8)
        board.words(corner, str(labels[n]), "badge", size=0.7, ink=GREEN, key="label")
    tiles(
        board,
        program.inset(2, 8 if wide else 6),
        class_tiles(model),
        4 if wide else 5,
        key="weights",
    )
