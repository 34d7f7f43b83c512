"""The settings of the Train page. None of them starts a run: only the Start button does."""

from .common import OPTIMIZER as OPTIMIZER, WEIGHT_DECAY as WEIGHT_DECAY
from .kinds import Choice, Number, by_decades

HIDDEN = Choice(
    "hidden",
    "Hypothesis class",
    "none",
    "Softmax regression, or a network with hidden layers of ReLU units.",
    {
        "none": "Softmax regression",
        "32": "Network: 32 hidden units",
        "128": "Network: 128 hidden units",
        "400": "Network: 400 hidden units",
        "128-64": "Network: 128, then 64",
    },
)
STEP_SIZE = Number(
    "alpha", "Step size α", 0.2, "Adam and RMSprop like about 0.001.", by_decades(1e-4, 1000)
)
BATCH_SIZE = Number(
    "batch", "Batch size", 100, "Examples in each step.", [1, 10, 32, 100, 300, 1000]
)
EPOCHS = Number(
    "epochs", "Epochs", 3, "Passes through the training set.", [1, 2, 3, 5, 10, 20, 50, 100]
)
EXAMPLES = Number(
    "examples",
    "Training digits",
    58_000,
    "2,000 are kept for validation, unless you train on all 60,000.",
    [100, 300, 1000, 3000, 10_000, 30_000, 58_000, 60_000],
    show="{:,}".format,
)
ACTUAL = Number("actual", "It was", 4, "The row of the confusion matrix to open.", range(10))
CALLED = Number("called", "Read as", 9, "Its column.", range(10))
TAB = Choice(
    "tab",
    "Detail",
    "test",
    "What is shown of the trained model.",
    {"test": "The test set", "why": "Why cross-entropy", "landscape": "Loss landscape"},
)
VIEW = Choice(
    "view", "View", "contour", "How the landscape is drawn.", {"contour": "Contour", "3d": "3-D"}
)

ALL = [
    HIDDEN,
    OPTIMIZER,
    STEP_SIZE,
    BATCH_SIZE,
    EPOCHS,
    WEIGHT_DECAY,
    EXAMPLES,
    ACTUAL,
    CALLED,
    TAB,
    VIEW,
]
