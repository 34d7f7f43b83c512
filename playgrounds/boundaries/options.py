"""The settings of the Boundaries page."""

from typing import Any

from stage import Options
from stage.settings import Choice, Choices, Flag, Number, Places, by_decades, evenly

from ..settings import LESSON_TABLE, OPTIMIZER, SEED, SPEED, WEIGHT_DECAY, TableUse, playhead

TABLE = TableUse("boundaries", ("Across", "Up"), classify=True)


UNITS: tuple[Number[Any], ...] = (
    Number("units", "Units", 6, "Hidden units in each layer.", range(1, 9)),
    *(
        Number(
            f"units_{n}",
            f"Units in layer {n}",
            None,
            "Absent, as many as in the first.",
            range(1, 9),
            show=lambda units: str(units or "the same"),
        )
        for n in (2, 3)
    ),
)


class BoundaryOptions(Options):
    data = Choice(
        "data",
        "Data",
        "moons",
        "The points to classify.",
        {
            "blobs": "Two blobs",
            "corners": "XOR: four corners",
            "xor": "XOR: four clouds",
            "circles": "Circles",
            "moons": "Moons",
            "spirals": "Spirals",
            "three": "Three classes",
            "1-7": "MNIST: 1 against 7",
            "3-8": "MNIST: 3 against 8",
            "painted": "Paint your own",
            "own": "Your table",
        },
    )
    noise = Number(
        "noise", "Noise", 0.2, "How far each point is knocked from its place.", evenly(0, 1, 0.1)
    )
    test_share = Number(
        "test",
        "Test share",
        0.3,
        "Points kept from training.",
        evenly(0, 0.9, 0.1),
        show="{:.0%}".format,
    )
    seed = SEED
    table = LESSON_TABLE
    painted = Places(
        "points",
        "Painted",
        (),
        "Each point's x₁, x₂ and class.",
        bounds=[(-3, 3), (-3, 3), (0, 2)],
        most=200,
    )
    brush = Choice(
        "brush",
        "Brush",
        "0",
        "What a drag paints.",
        {"0": "● A", "1": "■ B", "2": "◆ C", "erase": "Erase"},
    )
    model = Choice(
        "model",
        "Model",
        "network",
        "The hypothesis class, and how it is chosen.",
        {"hand": "By hand", "perceptron": "Perceptron", "softmax": "Softmax", "network": "Network"},
    )
    features = Choices(
        "features",
        "More features",
        (),
        "Inputs computed from x₁ and x₂. They let a linear model draw curves.",
        {"squares": "x₁², x₂²", "product": "x₁x₂", "sines": "sin 2x₁, sin 2x₂"},
    )
    layers = Number("layers", "Layers", 1, "Hidden layers.", range(1, 4))
    units = UNITS[0]
    activation = Choice(
        "activation",
        "Activation",
        "tanh",
        "What bends each hidden unit's output.",
        {"tanh": "tanh", "relu": "ReLU", "sigmoid": "sigmoid"},
    )
    optimizer = OPTIMIZER
    step_size = Number(
        "alpha", "Step size α", 0.2, "Adam and RMSprop like about 0.02.", by_decades(0.001, 100)
    )
    batch_size = Number(
        "batch", "Batch size", 16, "Examples in each step.", [1, 2, 4, 8, 16, 32, 64, 200]
    )
    weight_decay = WEIGHT_DECAY
    steps = Number(
        "steps",
        "Steps",
        1000,
        "How long training lasts.",
        [100, 300, 1000, 3000],
        show="{:,}".format,
    )
    ruled = Flag(
        "ruled", "Keep my line", False, "Whether your line stays on show while a model learns."
    )
    angle = Number(
        "angle",
        "Angle",
        0.0,
        "The direction of your line.",
        evenly(-90, 90, 2),
        show="{:g}°".format,
    )
    offset = Number(
        "offset", "Offset", 0.0, "Your line's distance from the middle.", evenly(-5, 5, 0.05)
    )
    frame = playhead("frame", "Progress", 100)
    speed = SPEED
    groups = Number("groups", "Groups k", 3, "How many groups k-means looks for.", range(2, 6))
    round = playhead("round", "Round", 100)
    tab = Choice(
        "tab",
        "Detail",
        "",
        "What is explained below the boundary.",
        {"hidden": "The hidden layer’s space", "groups": "With no labels"},
    )
    numbered = UNITS[1:]
    deeper = (
        *(noise, test_share, seed, model, features, activation),
        *(optimizer, step_size, batch_size, weight_decay, steps),
    )

    @property
    def hidden(self) -> tuple[int, ...]:
        sizes = tuple(self[units] or self.units for units in UNITS[: self.layers])
        return sizes if self.model == "network" else ()
