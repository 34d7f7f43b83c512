"""The network drawn with its weights, and a small picture of what each unit computes.

The drawing is sent once. Each frame then sets CSS variables: two a weight, and one for the
strip of pictures. See `.network` in stage/static/pictures.css.
"""

from itertools import pairwise

import numpy as np
from markupsafe import Markup

from engine.arrays import Array
from engine.classification.history import History
from engine.classification.model import Classifier
from engine.classification.plane import with_features
from engine.classification.scatter import Scatter, leanings, unit_outputs
from stage import Column, Part, Text, cached
from stage.figures.pictures import LEVELS, fading, png
from stage.theme import CLASSES, CLASSES_RGB
from stage.words import shortened

from .figures import frames

TILE = 14
INPUT_NAMES = {"squares": ["x₁²", "x₂²"], "product": ["x₁x₂"], "sines": ["sin 2x₁", "sin 2x₂"]}
INPUTS_WIDTH = 1.5  # against another layer's, for their names
_PALETTE = np.vstack([fading(color) for color in CLASSES_RGB])
_KEY = (
    "Each square is a unit’s output over the plane, in the colour of the class that it leans to. "
    "Lines are weights, dashed if below zero."
)


def diagram(scatter: Scatter, history: History, buttons: Part | None) -> Part:
    names = ["x₁", "x₂", *(name for group in history.features for name in INPUT_NAMES[group])]
    drawing = _drawing(history.models[0].sizes, names, shortened(scatter.classes, 7))
    styles = Text(frames(_styles(scatter, history)), style="unseen")
    return Column([styles, buttons, Text(drawing, stretches=True), Text(_KEY, style="hint")])


@cached
def _styles(scatter: Scatter, history: History) -> list[Markup]:
    tile = with_features(scatter.pixels(TILE), history.features)
    return [_variables(model, tile) for model in history.models]


def _drawing(sizes: tuple[int, ...], inputs: list[str], outputs: list[str]) -> Markup:
    """Each layer stands under its own buttons."""
    widths = np.r_[INPUTS_WIDTH, np.ones(len(sizes) - 1)]
    across = 100 * (widths.cumsum() - 0.5) / widths.sum()
    layers = [
        [(x, 50 + (row - (size - 1) / 2) * min(24, 100 / size)) for row in range(size)]
        for x, size in zip(across, sizes, strict=True)
    ]
    wires = [(a, b) for left, right in pairwise(layers) for a in left for b in right]
    lines = "".join(
        f'<line x1="{a[0]:.0f}%" y1="{a[1]:.1f}%" x2="{b[0]:.0f}%" y2="{b[1]:.1f}%"'
        f' style="--w:var(--w{n});stroke:var(--c{n})"/>'
        for n, (a, b) in enumerate(wires)
    )
    places = [place for layer in layers for place in layer]
    labels = [*inputs, *[""] * sum(sizes[1:-1]), *outputs]
    units = Markup().join(
        Markup('<i class="{}" style="left:{:.0f}%;top:{:.1f}%;--n:{}"><b>{}</b></i>').format(
            "input" if n < len(inputs) else "", x, y, n, label
        )
        for n, ((x, y), label) in enumerate(zip(places, labels, strict=True))
    )
    drawing = Markup(
        '<div class="network" style="--most:{}" aria-hidden="true"><svg>{}</svg>{}</div>'
    )
    return drawing.format(max(5, *sizes), Markup(lines), units)


def _variables(model: Classifier, tile: Array) -> Markup:
    units, leans = unit_outputs(model, tile), leanings(model)
    raises, lowers = leans.argmax(axis=1), leans.argmin(axis=1)
    strength = abs(units) / abs(units).max(axis=0).clip(1e-9)
    strip = np.where(units > 0, raises, lowers) * LEVELS + (strength * (LEVELS - 1)).round()
    weights = np.concatenate([layer.weights.ravel() for layer in model.layers]).clip(-4, 4)
    firsts = np.cumsum(model.sizes)  # the number of each later layer's first unit
    targets = np.concatenate(
        [np.tile(firsts[i] + np.arange(b), a) for i, (a, b) in enumerate(pairwise(model.sizes))]
    )
    classes = np.where(weights > 0, raises[targets], lowers[targets])
    variables = "".join(
        f"--w{n}:{w:.1f};--c{n}:var(--k{k});"
        for n, (w, k) in enumerate(zip(weights.tolist(), classes.tolist(), strict=True))
    )
    colours = "".join(f"--k{k}:{colour};" for k, colour in enumerate(CLASSES))
    picture = png(strip.T.reshape(-1, TILE), _PALETTE)
    return Markup(f"<style>.network{{{colours}{variables}--units:url({picture})}}</style>")
