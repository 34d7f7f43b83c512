"""What a higher degree adds: columns, weights, and a gap between two errors."""

import numpy as np

from engine.arrays import Array
from engine.errors import InputError
from engine.regression import least_squares
from stage import (
    Board,
    Box,
    BySliders,
    Chart,
    Column,
    Diagram,
    Frames,
    Part,
    Slider,
    Text,
    Things,
    panel,
)
from stage.diagrams import LINE, bars, level
from stage.figures.base import Figure, Trace, dots, figure, line
from stage.theme import BLUE, GRAY, INK, ORANGE, RED, TEST, TRAIN, VALIDATION
from stage.words import brief, subscript, superscript

from ..matrices import design_boards
from . import figures, sentences
from .axes import degree_axis, error_axis
from .challenge import is_sealed
from .drawn import Drawn, ghost_of
from .options import CurveOptions
from .panels import both_sliders
from .study import DEGREE, DEGREES, LN_LAMBDA, SLIDERS, Study, study_of

DECADES = 7  # of weights, either side of zero


@panel("misses", "New points, and their misses", controls=both_sliders)
def misses(options: CurveOptions, things: Things) -> Part:
    study, sealed = study_of(options, things), is_sealed(options, things)
    figure = figures.fit(options.but(view="test"), study, Drawn(study), sealed=sealed)
    words = BySliders(SLIDERS, sentences.typical_misses, (study, sealed))
    return Column([Chart("New points, and their misses", figure), Text(words, style="caption")])


@panel("design", "The design matrix", controls=lambda *_: [Slider(DEGREE)])
def design(options: CurveOptions, things: Things) -> Part:
    study, powers = study_of(options, things), range(options.degree + 1)
    train, x = study.split.train, f"(x − {brief(study.centre, 15)})" if study.centre else "x"
    with np.errstate(over="ignore"):
        X = least_squares.powers(train.x - study.centre, len(powers) - 1)
    if np.isinf(X).any():
        raise InputError("These powers of x are too large to show. Lower M, or use larger units.")
    names = [f"{'u' if study.centre else x}{superscript(k)}" for k in powers]
    boards = design_boards(X, train.t, names, [f"w{subscript(k)}" for k in powers], most=10)
    note = Text(f"u is {x}.", style="caption") if study.centre else None
    return Column([Diagram("One row for each point, one column for each power", boards), note])


def _squeezed(weights: Array) -> Array:
    """Return the height of each bar: about its number of digits, and its sign."""
    return np.asarray(np.sign(weights) * np.log10(1 + abs(weights)).clip(0, DECADES))


def _weights(drawn: Drawn, options: CurveOptions) -> Array:
    M, j = drawn.now(options)
    return drawn.study.written(M, j).weights if drawn.study.centre else drawn.study.weights(M)[j]


@panel("weight-bars", "The weights, as bars", controls=both_sliders)
def weight_bars(options: CurveOptions, things: Things) -> Part:
    weights, ghost = _weights(Drawn(study_of(options, things)), options), ghost_of(options, things)
    earlier = _weights(ghost, options) if ghost else np.zeros(0)
    count, span = max(10, len(weights), len(earlier)), (-DECADES, DECADES)
    names = [f"w{subscript(k)}" for k in range(len(weights))]
    inks = [BLUE if w >= 0 else ORANGE for w in weights]
    boards = []
    for width, height in [(150, 60), (76, 60), (76, 40)]:
        boards.append(board := Board(width, height, 1.8))
        area, roomy = Box(13, 5, width - 14, height - 5), width / count > 12
        box = area._replace(width=area.width * len(weights) / count)
        texts = [brief(w) if roomy else "" for w in weights]
        [first, *_] = bars(
            board, box, _squeezed(weights), span, names=names, texts=texts, inks=inks, size=0.85
        )
        for power in (-6, -3, 0, 3, 6):
            y, sign = level(first, span, power), "−" if power < 0 else ""
            board.block(Box(area.x, y, area.width, 0), "rule", key="grid")
            label = f"{sign}10{superscript(abs(power))}" if power else "0"
            board.words(Box(0, y - LINE / 2, 11, LINE), label, "quiet end", size=0.9, key="tick")
        for k, height in enumerate(_squeezed(earlier)):
            top, bottom = sorted(level(first, span, value) for value in (0, height))
            place = Box(first.x + k * first.width, top, first.width, bottom - top)
            board.block(place.inset(0.14 * first.width, 0), "dashed", ink=GRAY, key="ghost")
        largest = f"The largest weight is {brief(abs(weights).max())}"
        board.words(Box(0, 0, width, 5), largest, "strong", size=1.05)
    return Diagram("The weights, on a scale of powers of ten", boards)


@panel("capacity", "The capacity curve", controls=both_sliders)
def capacity(options: CurveOptions, things: Things) -> Part:
    study, sealed = study_of(options, things), is_sealed(options, things)
    figure = _capacity(study, options.position(LN_LAMBDA), sealed)
    return Chart("Both errors against capacity, and the gap between them", figure)


def _capacity(study: Study, j: int, sealed: bool) -> Figure:
    """The zones are where the page's verdict says "underfits" and "overfits"."""
    height, degrees = error_axis(study), np.array(DEGREES, float)
    name, color = ("validation", VALIDATION) if sealed else ("test", TEST)
    train = study.fits.train_rmse[:, j]
    held = (study.validation_rmse if sealed else study.fits.test_rmse)[:, j]
    top, (first, over) = height["range"][1], study.judge.zones(j)
    ends, here = np.c_[train, held].clip(0, top), np.c_[degrees, degrees]
    gaps = [f" gap {study.error_text(gap)} " if gap > 0 else "" for gap in held - train]
    label = {"mode": "text", "text": Frames(DEGREE, [[gap] for gap in gaps])}
    sides = ["middle right" if M < 11 else "middle left" for M in DEGREES]
    label |= {"textposition": Frames(DEGREE, sides), "textfont": {"size": 17, "weight": 600}}
    traces = [
        line(degrees, train, TRAIN, "train", width=4),
        line(degrees, held.clip(0, 100 * top), color, name, width=4, dash="dash"),
        line(
            Frames(DEGREE, here),
            Frames(DEGREE, ends),
            INK,
            mode="lines+markers",
            marker={"size": 11},
        ),
        dots(Frames(DEGREE, here[:, :1]), Frames(DEGREE, ends.mean(axis=1)[:, None]), INK) | label,
    ]
    zones = [
        _zone(-0.5, first - 0.5, "underfitting", GRAY),
        _zone(over - 0.5, len(DEGREES) - 0.5, "overfitting", RED),
    ]
    along = degree_axis("capacity: degree M")
    return figure(
        traces, along, height, legend=True, shapes=[z for z in zones if z["x0"] < z["x1"]]
    )


def _zone(left: float, right: float, name: str, color: str) -> Trace:
    words = {"text": name, "textposition": "top center", "font": {"color": color, "size": 16}}
    shade = "rgba(225,70,60,0.12)" if color == RED else "rgba(130,140,135,0.16)"
    place = {"x0": left, "x1": right, "y0": 0, "y1": 1, "yref": "paper", "layer": "below"}
    return {"type": "rect", "fillcolor": shade, "line": {"width": 0}, "label": words} | place
