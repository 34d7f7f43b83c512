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
    first_screen,
    scene,
)

from .. import own_data
from ..settings import more_button
from . import details, panels
from .history import ghost, history_of
from .options import UNITS, BoundaryOptions
from .points import scatter_of

NOISY = ("blobs", "xor", "circles", "moons", "spirals", "three")


def bar(options: BoundaryOptions, things: Things) -> Part:
    data = Menu(BoundaryOptions.data, labelled=False)
    if not options.expanded:
        return Row([data, more_button(options)], style="bar")
    points = [
        Menu(BoundaryOptions.noise) if options.data in NOISY else None,
        Menu(BoundaryOptions.test_share) if options.data != "corners" else None,
        Menu(BoundaryOptions.seed),
    ]
    features = Pills(BoundaryOptions.features)
    layers = (
        Menu(BoundaryOptions.layers),
        *map(Menu, UNITS[: options.layers]),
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
        data,
        Popover("Points", points),
        Segments(BoundaryOptions.model, labelled=False),
        model,
        Popover("Training", training) if descends else None,
        more_button(options),
    ]
    return Row(controls, style="bar")


def main(options: BoundaryOptions, things: Things) -> Part:
    picture, brushes = panels.boundary.sized(0.85), panels.brushes(options)
    if history_of(options, scatter_of(options, things)) and options.model != "hand":
        player = panels.player(options, things)
        if not options.expanded:
            invitation = Text(
                "A network learns to tell the colours apart. How few units does it need?",
                style="invitation",
            )
            return first_screen(
                picture, [invitation, panels.the_network, brushes, player, panels.verdict]
            )
        curves = Column([panels.error, panels.loss if options.model != "perceptron" else None])
        playback = Row([player, Slider(BoundaryOptions.speed)], style="playback")
        beside = [panels.the_network.sized(1.1), curves]
        return scene(picture, beside=beside, below=[brushes, playback, panels.verdict])
    hint = Text("Drag across the picture to draw a line.", style="hint")
    line = [*panels.LINE, None if brushes else hint] if options.model == "hand" else []
    return scene(picture, controls=line, below=[brushes, panels.verdict])


def tabs(options: BoundaryOptions, things: Things) -> dict[str, Part]:
    scatter = scatter_of(options, things)
    shown: dict[str, Part] = {}
    if options.model == "network" and history_of(options, scatter):
        shown["hidden"] = details.hidden
    if options.tab == "groups" and len(scatter.points) >= options.groups:
        shown["groups"] = Column(
            [details.groups, Row(details.grouping(options, things), style="playback")]
        )
    return shown | {"groups": shown.get("groups", details.groups)}


def replay(options: BoundaryOptions, things: Things) -> BoundaryOptions:
    return options.but(frame=None)


def new_points(options: BoundaryOptions, things: Things) -> BoundaryOptions:
    return options.but(ruled=False, frame=None, round=None)


def let_training_try(options: BoundaryOptions, things: Things) -> BoundaryOptions:
    return options.haunted_by(options, yours=True).but(model="softmax", frame=None)


PLAYGROUND = Playground(
    BoundaryOptions,
    panels=Panel.all_in(panels, details),
    buttons=["train", "clear", "resize", "more"],
    slots={"bar": bar, "main": main},
    tabs=tabs,
    ghost=ghost,
    essentials=lambda options, things: [panels.boundary, panels.verdict],
    reactions=dict.fromkeys(panels.RECIPE, replay)
    | {BoundaryOptions.data: own_data.leaving_the_table(new_points)},
    not_in_the_link=own_data.not_in_the_link,
)
