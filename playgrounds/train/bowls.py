"""Softmax regression's loss is one bowl. A network's is not."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from engine.arrays import Array, Labels
from engine.classification.landscape import CORNERS, through_three
from engine.classification.model import Classifier
from engine.classification.report import Score
from engine.classification.training import training
from engine.digits.mnist import load_mnist, to_ink
from stage import Chart, Column, Part, Row, Segments, Text, Things, cached, expect_slow_work, panel
from stage.figures.base import Figure, dots
from stage.figures.terrain import Terrain
from stage.theme import ORANGE

from .options import TrainOptions

DIGITS, UNITS = 500, 12
TICKS = np.linspace(-1.8, 1.8, 37)
VIEW = Segments(TrainOptions.view, labelled=False)


@dataclass(frozen=True, eq=False)
class Slice:
    terrain: Terrain
    ends: list[float]  # the loss where each run ended
    middle: float  # and at the mean of their weights


def _trained(X: Array, y: Labels, hidden: tuple[int, ...], seed: int) -> Classifier:
    """A network starts from random weights anyway. Here the linear model does too."""
    start = Classifier.untrained((X.shape[1], *hidden, 10), "relu", seed, X.dtype)
    if not hidden:
        start.parameters[:] = np.random.default_rng(seed).normal(0, 0.2, len(start.parameters))
    run = training(X, y, hidden=hidden, step_size=0.2, batch_size=10, epochs=10, start=start)
    return [*run][-1].model


@cached
def slice_of(hidden: tuple[int, ...]) -> Slice:
    expect_slow_work()
    data = load_mnist()
    X, y = to_ink(data.train_images[:DIGITS]).reshape(DIGITS, -1), data.train_labels[:DIGITS]
    models = [_trained(X, y, hidden, seed) for seed in range(3)]
    losses = through_three(models, X, y, TICKS)
    ends = [Score.of(model.forward(X)[-1], y).loss for model in models]
    middle = float(losses[len(TICKS) // 2, len(TICKS) // 2])
    return Slice(Terrain(TICKS, TICKS, losses, ("", "")), ends, middle)


@panel("bowls", "One bowl, or many valleys", controls=lambda *_: [VIEW])
def bowls(options: TrainOptions, things: Things) -> Part:
    def one(name: str, hidden: tuple[int, ...]) -> Part:
        cut = slice_of(hidden)
        ground = "a hill" if cut.middle > max(cut.ends) else "lower ground"
        words = Markup("<b>{}</b>: {} between three runs’ ends").format(name, ground)
        ends = " to ".join(dict.fromkeys(f"{end:.2f}" for end in (min(cut.ends), max(cut.ends))))
        losses = f"Loss {ends} at ●, and {cut.middle:.2f} midway"
        chart = Chart(f"Loss landscape. {name}", _figure(cut, name, options.view == "3d"))
        return Column([chart, Text(words + Markup("<br>") + losses, style="caption")])

    network = one("Network", (UNITS,)) if options.worked else None
    return Row([one("Linear model", ()), network], style="pair")


def _figure(cut: Slice, name: str, in_space: bool) -> Figure:
    terrain, (x, y) = cut.terrain, CORNERS.T
    ends = dots(x, y, ORANGE, "where a run ended", size=16)
    if not in_space:
        return terrain.from_above([ends], terrain.heights)
    ends = dots(x, y, ORANGE, size=7, z=np.add(cut.ends, 0.03 * np.ptp(terrain.z)))
    return terrain.in_space([ends], name, terrain.heights)
