"""Each student draws the digit that they are asked for. Together they are a fresh test set."""

import json
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from engine.arrays import Array
from engine.digits.ink import Ink
from engine.digits.readers import load_reader
from engine.errors import InputError
from playgrounds.draw.drawing import PAD_SIZE, PEN, Drawing, Sheet
from playgrounds.draw.models import NAMES
from playgrounds.draw.panels import a, pad
from stage import Board, Box, Diagram, Options, Panel, Things, cached
from stage.diagrams import tiles
from stage.figures.pictures import chalk
from stage.theme import GREEN
from stage.words import count, percent

from .ways import Answer, Mark, Results, Way, check_whole

MODELS = ("pixels", "network", "edges")
MOST_POINTS = 600  # a drawing with more is thinned to half as many
MISTAKES = 8  # that are shown for each model


class Read(NamedTuple):
    picture: str
    label: int
    guesses: dict[str, int]  # by model


@dataclass(frozen=True, eq=False)
class Digit(Way):
    """An answer lists the strokes."""

    digit: int | None = None  # for everybody. Otherwise the ten are dealt round the class

    kind, measure, ranked, drawn = "digit", "models that got it wrong", False, True
    made_of = ()

    def __post_init__(self) -> None:
        check_whole("digit", self.digit, 0, 9)
        if "digit" in self.options.values:
            raise InputError("students draw the digit, so it may not be set")

    def has_ink(self, things: Things) -> bool:
        sheet = things[Drawing].sheet
        return bool(sheet.strokes or sheet.loaded)

    def label(self, seat: int) -> int:
        return 7 * seat % 10 if self.digit is None else self.digit

    def asked(self, panels: list[Panel], mine: Answer | None) -> list[Panel]:
        return [pad]

    def prompt(self, seat: int) -> str:
        return Markup('<b class="prompt">Draw {}.</b>').format(a(self.label(seat)))

    def taken(self, options: Options, things: Things) -> str:
        strokes = [*things[Drawing].sheet.strokes.values()]
        total = sum(map(len, strokes))
        if total > MOST_POINTS:
            strokes = [np.vstack([s[:: ceil(2 * total / MOST_POINTS)], s[-1:]]) for s in strokes]
        points = [stroke.round().astype(int).tolist() for stroke in strokes]
        return json.dumps(points, separators=(",", ":")) if points else ""

    def restore(self, text: str, things: Things) -> None:
        things.put(Drawing(Sheet({f"sent {n}": s for n, s in enumerate(_strokes(text or "[]"))})))

    def mark(self, text: str, seat: int, luck: int) -> Mark:
        ink, label = Ink.from_pad(_strokes(text), PAD_SIZE, PEN), self.label(seat)
        readers = {name: load_reader(name) for name in MODELS}
        guesses = {name: r.read(r.prepare(ink)).digit for name, r in readers.items()}
        wrong = [f"{NAMES[name]} took it for {a(d)}." for name, d in guesses.items() if d != label]
        right = ["None", "One", "Two", "All three"][len(MODELS) - len(wrong)]
        words = " ".join([f"{right} of the models read your {label}.", *wrong])
        return Mark(len(wrong), words, not wrong, detail=Read(chalk(ink.boxed), label, guesses))

    def show(self, score: float) -> str:
        return f"{score:.0f} wrong"

    def revealed(self, panels: list[Panel], results: Results) -> list[Panel]:
        if not results:
            return panels
        name = "The class’s digits, and each model’s mistakes"
        return [Panel("test-set", name, lambda *_: Diagram(name, _boards(results)))]

    def summary(self, results: Results, options: Options) -> str:
        if results.alone:
            return results.marks[0].words
        return f"Of {count(len(results), 'digit')}, {results.scores.count(0)} fooled no model."

    def thumbnail(self, mark: Mark) -> str:
        return str(mark.detail.picture)


def _strokes(text: str) -> list[Array]:
    return [np.array(stroke, float) for stroke in json.loads(text)]


@cached
def _boards(results: Results) -> list[Board]:
    digits = sorted((mark.detail for mark in results.marks), key=lambda read: read.label)
    wide, tall = Board(160, 66), Board(76, 96)
    for board, wall, cards in [
        (wide, Box(0, 0, 68, 66), Box(71, 0, 89, 66)),
        (tall, Box(0, 0, 76, 30), Box(0, 32, 76, 64)),
    ]:
        across = ceil((len(digits) * wall.width / wall.height) ** 0.5)
        tiles(board, wall, [(read.picture, "") for read in digits], min(across, len(digits)))
        for name, card in zip(MODELS, cards.grid(1, len(MODELS)), strict=True):
            _card(board, card.inset(0, 0.6), name, digits)
    return [wide, tall]


def _card(board: Board, card: Box, name: str, digits: list[Read]) -> None:
    wrong = [read for read in digits if read.guesses[name] != read.label]
    here, usual = 1 - len(wrong) / len(digits), load_reader(name).accuracy
    words = Markup('<span><b>{}</b> <b style="color:{}">{}</b> right here, {} on MNIST</span>')
    title = words.format(NAMES[name], GREEN, percent(here, 0), percent(usual, 0))
    board.block(card, "ground")
    board.words(card._replace(height=6), title, size=0.95 * card.width / 80)
    below = Box(card.x + 1, card.y + 6, card.width - 2, card.height - 6)
    shown = [(read.picture, f"{read.label} as {read.guesses[name]}") for read in wrong[:MISTAKES]]
    if shown:
        tiles(board, below, shown, MISTAKES, key="mistake")
    else:
        board.words(below, "no mistakes", "quiet")
