"""The pad, the answer, and the models' probabilities side by side."""

from functools import cache
from html import escape

import numpy as np
from markupsafe import Markup

from engine.arrays import Array
from engine.digits.strangeness import doubt_about
from stage import (
    Board,
    Button,
    ChartToSave,
    Column,
    Diagram,
    Pad,
    Part,
    Row,
    Segments,
    Text,
    Things,
    panel,
)
from stage.diagrams import bars
from stage.figures import pictures
from stage.figures.base import axis, figure
from stage.parts import Spec
from stage.theme import GRAY, GREEN
from stage.words import chance, percent

from . import drawing
from .drawing import PAD_SIZE, PEN, Drawing
from .models import NAMES, OwnModels
from .options import DISTURBANCES, DrawOptions
from .reading import seen_by, seen_if_any

BARS = (76, 44)  # the size of their board


def a(digit: int) -> str:
    return "an 8" if digit == 8 else f"a {digit}"


def pad_buttons(options: DrawOptions, things: Things) -> Part:
    clear = Button("clear", "Clear", drawing.clear, primary=True)
    return Row([clear, Button("undo", "Undo", drawing.undo)], style="bar even")


def model_choice(options: DrawOptions, things: Things) -> Part:
    among = {name: DrawOptions.model.options[name] for name in things[OwnModels].names}
    return Segments(DrawOptions.model, labelled=False, among=among)


def with_the_pad(options: DrawOptions, things: Things) -> list[Part | None]:
    return [pad, answer, pad_buttons(options, things)]


@panel("pad", "The pad", square=True, controls=with_the_pad, gesture=drawing.draw)
def pad(options: DrawOptions, things: Things) -> Part:
    shown = things[Drawing].shown(options)
    strokes = {} if shown else things[Drawing].sheet.strokes
    return Pad(strokes, PAD_SIZE, PEN, shown.cover if shown else "")


@panel("answer", "The answer", picture=False, controls=with_the_pad)
def answer(options: DrawOptions, things: Things) -> Part:
    template = Markup('{}<div role="status"><h2>{}</h2><p>{} {}</p></div>')
    seen = seen_if_any(options, things)
    if seen is None:
        words = template.format("", "Draw a digit", "Anywhere on the pad, and at any size.", "")
        return Text(words, style="headline")
    shown = things[Drawing].shown(options)
    model = NAMES[seen.name] if options.expanded else "The model"
    notes = [
        f"{model} gives it {chance(seen.probabilities.max())}.",
        shown.caption if shown else "",
        "" if options.prepare else "Preparation is off.",
        "The image has been disturbed." if any(options[s] for s in DISTURBANCES) else "",
    ]
    # A model that does not straighten gets an image that the check was not made for.
    judged = seen if seen.reader.straightens else seen_by("edges", options, things) or seen
    doubt = "" if options.dragging else doubt_about(seen.ink, judged.image)  # half a digit is odd
    if things[Drawing].refusal:
        doubt = "The picture was not read, so this is still the digit before it."
    words = template.format(
        pictures.gallery([(pictures.chalk(seen.image), "28×28 input")]),
        f"I read {a(int(seen.probabilities.argmax()))}",
        " ".join(filter(None, notes)),
        Markup("<mark>{}</mark>").format(doubt) if doubt else "",
    )
    return Text(words, style="headline")


@panel("bars", "The ten probabilities", controls=with_the_pad)
def ten_bars(options: DrawOptions, things: Things) -> Part:
    seen = seen_if_any(options, things)
    z = seen.probabilities if seen else np.zeros(10)
    top = int(z.argmax()) if seen else None
    percents = [round(100 * p) if p >= 0.01 else 0 for p in z.tolist()]
    marks = [mark for digit in range(10) for mark in _bar(digit, percents[digit], digit == top)]
    picture = Diagram("How likely the model thinks each digit is", [Board(*BARS, 2, marks)])
    return Column([picture, _bar_chart(z) if seen else None])


@cache
def _bar(digit: int, height: int, is_top: bool) -> list[Spec]:
    """A stroke needs ten of these sixty times a second, and there are only so many."""
    board, name = Board(*BARS), str(digit)
    text = {0: "", 100: ">99%"}.get(height, f"{height}%")
    column, ink = board.whole.grid(10)[digit], GREEN if is_top else GRAY
    heights = np.array([height])
    bars(
        board, column, heights, (0, 100), names=[name], texts=[text], inks=[ink], key=name, size=1.1
    )
    return board.marks


@panel("probabilities", "Each model’s probabilities", controls=with_the_pad)
def probabilities(options: DrawOptions, things: Things) -> Part:
    models, chosen = things[OwnModels], things[OwnModels].chosen(options)
    cards: list[Part] = []
    to_save = None
    for name in models.names:
        reader, seen = models.reader(name), seen_by(name, options, things)
        z = seen.probabilities if seen else None
        copy = " · your copy" if name in models.copies else ""
        about = f"{len(reader.model.parameters):,} weights · {percent(reader.accuracy, 2)}"
        html = Markup(
            f"<h3>{NAMES[name]}</h3><p>{about} on MNIST’s test set{copy}</p>{bar_rows(z)}"
        )
        cards.append(
            Text(html, style="card speaking" if name == chosen else "card", stretches=True)
        )
        if name == chosen and z is not None:
            to_save = _bar_chart(z)
    return Column([Row(cards, style="cards"), to_save])


def bar_rows(probabilities: Array | None) -> Markup:
    """Return ten labelled bars, which are empty before there is a digit."""
    rows = [f"<div><b>{digit}</b><span></span><em></em></div>" for digit in range(10)]
    if probabilities is not None:
        top = probabilities.argmax()
        rows = [
            f'<div class="{"top" if digit == top else ""}"><b>{digit}</b>'
            f'<span><i style="width:{z:.1%}"></i></span><em>{escape(chance(z))}</em></div>'
            for digit, z in enumerate(probabilities.tolist())
        ]
    return Markup(f'<div class="bars">{"".join(rows)}</div>')


def _bar_chart(z: Array) -> Part:
    trace = {"type": "bar", "name": "probability", "marker": {"color": GREEN}}
    axes = axis("digit", (-0.6, 9.6), dtick=1), axis("probability", (0, 1))
    return ChartToSave("Probabilities", figure([trace | {"x": np.arange(10), "y": z}], *axes))
