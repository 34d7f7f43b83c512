"""The settings of the Boundaries page."""

from .common import (
    OPTIMIZER as OPTIMIZER,
    SEED as SEED,
    SPEED as SPEED,
    WEIGHT_DECAY as WEIGHT_DECAY,
    player,
)
from .kinds import Choice, Choices, Flag, Number, Places, by_decades, evenly

DATA = Choice(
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
NOISE = Number(
    "noise", "Noise", 0.2, "How far each point is knocked from its place.", evenly(0, 1, 0.1)
)
TEST_SHARE = Number(
    "test",
    "Test share",
    0.3,
    "Points kept from training.",
    evenly(0, 0.9, 0.1),
    show="{:.0%}".format,
)
PAINTED = Places(
    "points",
    "Painted",
    (),
    "Each point's x₁, x₂ and class.",
    bounds=[(-3, 3), (-3, 3), (0, 2)],
    most=200,
)
BRUSH = Choice(
    "brush",
    "Brush",
    "0",
    "What a drag paints.",
    {"0": "● A", "1": "■ B", "2": "◆ C", "erase": "Erase"},
)

MODEL = Choice(
    "model",
    "Model",
    "network",
    "The hypothesis class, and how it is chosen.",
    {"hand": "By hand", "perceptron": "Perceptron", "softmax": "Softmax", "network": "Network"},
)
FEATURES = Choices(
    "features",
    "More features",
    (),
    "Inputs computed from x₁ and x₂. They let a linear model draw curves.",
    {"squares": "x₁², x₂²", "product": "x₁x₂", "sines": "sin 2x₁, sin 2x₂"},
)
LAYERS = Number("layers", "Layers", 1, "Hidden layers.", range(1, 4))
UNITS = Number("units", "Units", 6, "Hidden units in each layer.", range(1, 9))
ACTIVATION = Choice(
    "activation",
    "Activation",
    "tanh",
    "What bends each hidden unit's output.",
    {"tanh": "tanh", "relu": "ReLU", "sigmoid": "sigmoid"},
)
STEP_SIZE = Number(
    "alpha", "Step size α", 0.2, "Adam and RMSprop like about 0.02.", by_decades(0.001, 100)
)
BATCH_SIZE = Number(
    "batch", "Batch size", 16, "Examples in each step.", [1, 2, 4, 8, 16, 32, 64, 200]
)
STEPS = Number(
    "steps", "Steps", 1000, "How long training lasts.", [100, 300, 1000, 3000], show="{:,}".format
)
RULED = Flag(
    "ruled", "Keep my line", False, "Whether your line stays on show while a model learns."
)
ANGLE = Number(
    "angle", "Angle", 0.0, "The direction of your line.", evenly(-90, 90, 2), show="{:g}°".format
)
OFFSET = Number(
    "offset", "Offset", 0.0, "Your line's distance from the middle.", evenly(-5, 5, 0.05)
)
FRAME = player("frame", "Progress", 100)

ALL = [
    *(DATA, NOISE, TEST_SHARE, SEED, PAINTED, BRUSH, MODEL, FEATURES, LAYERS, UNITS, ACTIVATION),
    *(OPTIMIZER, STEP_SIZE, BATCH_SIZE, WEIGHT_DECAY, STEPS, RULED, ANGLE, OFFSET, FRAME, SPEED),
]
