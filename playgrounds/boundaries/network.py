"""The network drawn with its weights, and a small picture of what each unit computes.

The drawing is sent once. Each frame then sets CSS variables: one a weight, and one for the
strip of pictures. See `.network` in stage/static/pictures.css.
"""

from itertools import pairwise

import numpy as np
from markupsafe import Markup

from engine.arrays import Array
from engine.classification.history import History
from engine.classification.model import Classifier
from engine.classification.plane import with_features
from engine.classification.scatter import Scatter, unit_outputs
from stage import Column, Part, Text, cached
from stage.figures.pictures import signed
from stage.words import shortened

from .figures import frames

TILE = 14
INPUT_NAMES = {"squares": ["x₁²", "x₂²"], "product": ["x₁x₂"], "sines": ["sin 2x₁", "sin 2x₂"]}


def diagram(scatter: Scatter, history: History) -> Part:
    names = ["x₁", "x₂", *(name for group in history.features for name in INPUT_NAMES[group])]
    drawing = _drawing(history.models[0].sizes, names, shortened(scatter.classes, 7))
    key = Markup(
        'Each square shows a unit’s output over the plane. Lines are weights: <b class="for">solid '
        'blue</b> above zero, <b class="against">dashed orange</b> below.'
    )
    styles = Text(frames(_styles(scatter, history)), style="unseen")
    return Column([styles, Text(drawing, stretches=True), Text(key, style="hint")])


@cached
def _styles(scatter: Scatter, history: History) -> list[Markup]:
    tile = with_features(scatter.pixels(TILE), history.features)
    return [_variables(model, tile) for model in history.models]


def _drawing(sizes: tuple[int, ...], inputs: list[str], outputs: list[str]) -> Markup:
    across = np.linspace(19, 85, len(sizes))
    layers = [
        [(x, 50 + (row - (size - 1) / 2) * min(20, 100 / size)) for row in range(size)]
        for x, size in zip(across, sizes, strict=True)
    ]
    wires = [(a, b) for left, right in pairwise(layers) for a in left for b in right]
    lines = "".join(
        f'<line x1="{a[0]:.0f}%" y1="{a[1]:.1f}%" x2="{b[0]:.0f}%" y2="{b[1]:.1f}%"'
        f' style="--w:var(--w{n})"/>'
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
    return Markup('<div class="network" aria-hidden="true"><svg>{}</svg>{}</div>').format(
        Markup(lines), units
    )


def _variables(model: Classifier, tile: Array) -> Markup:
    units = unit_outputs(model, tile)
    strip = (units / abs(units).max(axis=0).clip(1e-9)).T.reshape(-1, TILE)
    weights = np.concatenate([layer.weights.ravel() for layer in model.layers]).clip(-4, 4)
    variables = "".join(f"--w{n}:{w:.1f};" for n, w in enumerate(weights.tolist()))
    return Markup(f"<style>.network{{{variables}--units:url({signed(strip, 1)})}}</style>")
