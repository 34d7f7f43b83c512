"""Watch a classifier's decision boundary form, in two dimensions."""

from stage import (
    Button,
    Column,
    Menu,
    Panel,
    Part,
    Pills,
    Playground,
    Popover,
    Row,
    Segments,
    Slider,
    Text,
    Things,
    scene,
)

from . import panels
from .history import history_of
from .options import BoundaryOptions
from .points import scatter_of
from .script import script

NOISY = ("blobs", "xor", "circles", "moons", "spirals", "three")


def bar(options: BoundaryOptions, things: Things) -> Part:
    points = [
        Menu(BoundaryOptions.noise) if options.data in NOISY else None,
        Menu(BoundaryOptions.test_share) if options.data != "corners" else None,
        Menu(BoundaryOptions.seed),
    ]
    features = Pills(BoundaryOptions.features)
    layers = (
        Menu(BoundaryOptions.layers),
        Menu(BoundaryOptions.units),
        Menu(BoundaryOptions.activation),
    )
    training = (
        Menu(BoundaryOptions.optimizer),
        Menu(BoundaryOptions.step_size),
        Menu(BoundaryOptions.batch_size),
        Menu(BoundaryOptions.weight_decay),
        Menu(BoundaryOptions.steps),
    )
    model = {
        "hand": Button("train", "Let training try", let_training_try, primary=True),
        "network": Popover("Features and layers", [features, *layers]),
    }.get(options.model, Popover("Features", [features]))
    descends = options.model in ("softmax", "network")
    controls = [
        Menu(BoundaryOptions.data, labelled=False),
        Popover("Points", points),
        Segments(BoundaryOptions.model, labelled=False),
        model,
        Popover("Training", training) if descends else None,
    ]
    return Row(controls, style="bar")


def main(options: BoundaryOptions, things: Things) -> Part:
    picture, brushes = panels.boundary.sized(0.85), panels.brushes(options)
    if history_of(options, scatter_of(options, things)) and options.model != "hand":
        player = panels.player(options, things)
        curves = Column([panels.error, panels.loss if options.model != "perceptron" else None])
        playback = Row([player, Slider(BoundaryOptions.speed)], style="playback")
        beside = [panels.the_network.sized(1.1), curves]
        return scene(picture, beside=beside, below=[brushes, playback, panels.verdict])
    hint = Text("Drag across the picture to draw a line.", style="hint")
    line = [*panels.LINE, None if brushes else hint] if options.model == "hand" else []
    return scene(picture, controls=line, below=[brushes, panels.verdict])


def replay(options: BoundaryOptions, things: Things) -> BoundaryOptions:
    return options.but(frame=None)


def new_points(options: BoundaryOptions, things: Things) -> BoundaryOptions:
    return options.but(ruled=False, frame=None)


def let_training_try(options: BoundaryOptions, things: Things) -> BoundaryOptions:
    return options.but(ruled=True, model="softmax", frame=None)


PLAYGROUND = Playground(
    BoundaryOptions,
    panels=Panel.all_in(panels),
    buttons=["train", "clear"],
    slots={"bar": bar, "main": main},
    essentials=lambda options, things: [panels.boundary, panels.verdict],
    reactions=dict.fromkeys(panels.RECIPE, replay) | {BoundaryOptions.data: new_points},
    not_in_the_link=lambda options, things: ["your table"] * (options.data == "own"),
    script=script,
)
