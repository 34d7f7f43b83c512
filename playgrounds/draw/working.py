"""Follow my digit: one panel for each stage of the calculation."""

import numpy as np
from markupsafe import Markup

from engine.digits.ink import Ink
from engine.digits.readers import Reader, Reading
from stage import (
    Board,
    Button,
    BySliders,
    Column,
    Diagram,
    Menu,
    Part,
    Row,
    Segments,
    Slider,
    Switch,
    Text,
    Things,
    cached,
    formula,
    panel,
)
from stage.diagrams import gallery_boards
from stage.figures.pictures import chalk, class_tiles, gallery, signed, strength
from stage.words import brief, chance, fixed, percent, table, tex

from .models import NAMES, OwnModels
from .numbers import ABOUT
from .options import DISTURBANCES, DrawOptions
from .panels import a, bar_rows
from .reading import explained_class, image_for, seen, true_label
from .softmax import E_Y

DIGITS = [str(digit) for digit in range(10)]
STAGES = ["Merely shrunk", "Scaled to 20 px", "Centred by mass", "Slant removed", "Spread evened"]
GLYPHS = "Each ring is one of 7×7 cells, and each of its 8 sides is an edge that lies that way."

PREPARE = Switch(DrawOptions.prepare)
LABEL = Segments(DrawOptions.label)
DISTURBING = [*map(Slider, DISTURBANCES)]


@panel("weights", "The weights")
def weights(options: DrawOptions, things: Things) -> Part:
    """Those of the chosen model, if it is linear and somebody has asked for it."""
    models = things[OwnModels]
    name = models.chosen(options) if options.expanded else "pixels"
    name = name if len(models.reader(name).model.layers) == 1 else "pixels"
    words = Markup(
        '{} on <b class="for">blue</b> speaks for that digit, and on <b class="against">orange</b> '
        "against. {}"
    ).format(*(("An edge", GLYPHS) if name == "edges" else ("Ink", "")))
    words = f"{NAMES[name]}. " + words if options.expanded else words
    pictures = Diagram("Ten pictures of weights", _weight_boards(models.reader(name)))
    return Column([pictures, Text(words, style="caption")])


@cached
def _weight_boards(reader: Reader) -> list[Board]:
    return gallery_boards(class_tiles(reader.model), 19, 10, 5, 4)


@panel("preparation", "The preparation", controls=lambda *_: [PREPARE])
def preparation(options: DrawOptions, things: Things) -> Part:
    digit = seen(options, things)
    stages = digit.ink.stages()[: 5 if digit.reader.straightens else 3]
    steps = [
        (chalk(image), f"{name}: read as {digit.reader.read(image).digit}")
        for name, image in zip(STAGES, stages, strict=False)
    ]
    words = (
        "The models learned from digits prepared in these steps. Switch them off and draw small, "
        "in a corner: the ink then lands on weights that have never seen any."
    )
    return Column([Text(gallery(steps, "large")), Text(words, style="caption")])


@panel("evidence", "The evidence for one class", controls=lambda *_: [ABOUT])
def evidence(options: DrawOptions, things: Things) -> Part:
    found = seen(options, things)
    reading = found.reading
    digit = explained_class(options, reading)
    if reading.hidden:
        return _hidden_units(reading, digit)
    parts = {
        "input x": reading.x,
        f"× weights for {digit}": reading.model.layers[0].weights[:, digit],
        "= for and against": reading.evidence(digit),
    }
    tiles = [(signed(values), name) for name, values in parts.items()]
    if found.name != "edges":
        tiles[0] = (chalk(found.image), "input x")
    pictures = Diagram("The digit, times one class’s weights", gallery_boards(tiles, 34, 3, 2))
    key = Text(GLYPHS, style="caption") if found.name == "edges" else None
    return Column([pictures, _score_formula(reading, digit, "x"), key])


def _score_formula(reading: Reading, digit: int, inputs: str) -> Part:
    votes, bias = reading.evidence(digit), reading.model.layers[-1].bias[digit]
    return formula(
        rf"h_{digit} = \theta_{digit}^\top {inputs} + b_{digit} = "
        rf"\underbrace{{{votes[votes > 0].sum():.2f}}}_\text{{for}}"
        rf"\;\underbrace{{{{}}-{abs(votes[votes < 0].sum()):.2f}}}_\text{{against}}"
        rf"\;\underbrace{{{{}}{bias:+.2f}}}_\text{{bias}} = {reading.scores[digit]:.2f}"
    )


def _hidden_units(reading: Reading, digit: int) -> Part:
    activations, weights = reading.hidden[0], reading.model.layers[0].weights
    caption = f"{np.count_nonzero(activations)} of {len(activations)} hidden units are active"
    units = [
        (signed(weights[:, unit]), f"a = {fixed(activations[unit], 1)}")
        for unit in np.argsort(-activations)[:9]
    ]
    words = (
        "First all the activations a = max(0, Wᵀx + c), then what the nine most active units "
        "respond to: ink on blue excites a unit, and ink on orange quietens it."
    )
    pictures = gallery([(signed(activations.reshape(16, -1)), caption), *units])
    return Column(
        [Text(pictures), Text(words, style="caption"), _score_formula(reading, digit, "a")]
    )


@panel("loss", "The loss and its gradient", picture=False, controls=lambda *_: [LABEL])
def loss(options: DrawOptions, things: Things) -> Part:
    reading = seen(options, things).reading
    y = true_label(options, reading)
    value, score, dloss_dh = reading.loss(y), float(reading.scores[y]), reading.dloss_dh(y)
    parts = [
        formula(
            rf"\text{{error}} = [\,\arg\max h \ne {y}\,] = {reading.error(y):.0f}",
            rf"\ell = -h_{y} + \log\textstyle\sum_j \exp h_j = "
            rf"{-score:.3f} {value + score:+.3f} = {tex(value, 4)}",
        ),
        Text(table(["digit", *DIGITS], [[E_Y, *map(brief, dloss_dh)]])),
    ]
    return Column(parts)


@panel("gradient", "The gradient, as ten pictures", controls=lambda *_: [LABEL])
def gradient(options: DrawOptions, things: Things) -> Part:
    digit = seen(options, things)
    if (reading := digit.reading).hidden:
        words = Markup("A network passes {} back through its layers, by the chain rule.")
        return Text(words.format(E_Y), style="caption")
    y = true_label(options, reading)
    dloss_dh = reading.dloss_dh(y)
    pictures = class_tiles(reading.gradient(y), strength(reading.x) * abs(dloss_dh).max())
    tiles = [(uri, f"{d}: × {fixed(g, 2)}") for (uri, d), g in zip(pictures, dloss_dh, strict=True)]
    words = Markup(
        "The gradient is {0} ten times over, each copy times its entry of {1}. A step "
        "subtracts it, which adds {0} to the weights for {2}."
    ).format("the digit’s edges" if digit.name == "edges" else "the digit", E_Y, y)
    picture = Diagram("The gradient for each class", gallery_boards(tiles, 19, 10, 5, 4))
    return Column([picture, Text(words, style="caption")])


def _take_that_step(options: DrawOptions, things: Things) -> DrawOptions:
    digit = seen(options, things)
    y = true_label(options, digit.reading)
    things.put(things[OwnModels].teaching(digit.name, digit.image, y, options.step_size))
    return options.offered({DrawOptions.label: str(y)})  # the runner-up may be about to change


def _restore(options: DrawOptions, things: Things) -> DrawOptions:
    things.put(things[OwnModels].restoring(things[OwnModels].chosen(options)))
    return options


STEPPING = Row(
    [
        LABEL,
        Menu(DrawOptions.step_size),
        Button("step", "Take that step", _take_that_step, primary=True),
        Button("restore", "Restore the model", _restore),
    ],
    style="bar",
)


@panel("step", "One step of SGD", controls=lambda *_: [STEPPING])
def step(options: DrawOptions, things: Things) -> Part:
    digit, models = seen(options, things), things[OwnModels]
    y = true_label(options, digit.reading)
    gradient = r"\nabla_\theta\ell" if digit.reading.hidden else rf"x\,(z - e_{y})^\top"
    rule = formula(rf"\theta \leftarrow \theta - {options.step_size:g}\;{gradient}")
    if (taught := models.copies.get(digit.name)) is None:
        words = f"One step of SGD teaches your own copy of the model that this is {a(y)}."
        return Column([rule, Text(words, style="caption")])
    picture = (chalk(taught.image), f"The last step taught it that this is {a(taught.label)}")
    row = [Text(gallery([picture], "large"), grow=0.4)]
    for when, reader in [("Before", taught.before), ("After", taught.after)]:
        title = f"{when} that step: {percent(reader.accuracy, 2)} test accuracy"
        z = reader.read(taught.image).probabilities
        row.append(Text(Markup("<p>{}</p>{}").format(title, bar_rows(z))))
    digits = len(DrawOptions.test_digit.stops)
    lost = round((models.original(digit.name).accuracy - taught.after.accuracy) * digits)
    words = (
        f"Your copy gets {abs(lost):,} {'fewer' if lost >= 0 else 'more'} of the {digits:,} test"
        " digits right than the original. Nobody else's model has changed."
    )
    return Column([rule, Row(row), Text(words, style="caption")])


@panel("disturbed", "The digit, disturbed", controls=lambda *_: DISTURBING)
def disturbed(options: DrawOptions, things: Things) -> Part:
    digit, stops = seen(options, things), tuple(map(options.stops, DISTURBANCES))
    given = (digit.ink, things[OwnModels], digit.name, options.prepare, stops)
    return Text(BySliders(DISTURBANCES, _disturbed, given), style="disturbed")


def _disturbed(
    ink: Ink,
    models: OwnModels,
    chosen: str,
    prepare: bool,
    stops: tuple[tuple[float, ...], ...],
    *places: int,
) -> Markup:
    amounts = [each[place] for each, place in zip(stops, places, strict=True)]
    images = {name: image_for(models.reader(name), ink, prepare, *amounts) for name in models.names}
    readings = {NAMES[name]: models.reader(name).read(image) for name, image in images.items()}
    rows = [[name, str(r.digit), chance(r.probabilities.max())] for name, r in readings.items()]
    picture = gallery([(chalk(images[chosen]), "After the preparation")], "large")
    return picture + table(["", "reads", "with"], rows)
