"""The settings of the Train page. Only Start begins a run of the visitor's own."""

from engine.digits.experiment import CHECKS, Plan
from stage import Options
from stage.settings import Choice, Flag, Number, Places, by_decades, evenly

from ..settings import OPTIMIZER, SPEED, WEIGHT_DECAY, playhead


class TrainOptions(Options):
    hidden = Choice(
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
    optimizer = OPTIMIZER
    step_size = Number(
        "alpha", "Step size α", 0.2, "Adam and RMSprop like about 0.001.", by_decades(1e-4, 1000)
    )
    batch_size = Number(
        "batch", "Batch size", 100, "Examples in each step.", [1, 10, 32, 100, 300, 1000]
    )
    epochs = Number(
        "epochs", "Epochs", 3, "Passes through the training set.", [1, 2, 3, 5, 10, 20, 50, 100]
    )
    weight_decay = WEIGHT_DECAY
    examples = Number(
        "examples",
        "Training digits",
        58_000,
        "2,000 are kept for validation, unless you train on all 60,000.",
        [100, 300, 1000, 3000, 10_000, 30_000, 58_000, 60_000],
        show="{:,}".format,
    )
    actual = Number("actual", "It was", 4, "The row of the confusion matrix to open.", range(10))
    called = Number("called", "Read as", 9, "Its column.", range(10))
    tab = Choice(
        "tab",
        "Detail",
        "",
        "What is explained below the run.",
        {
            "test": "The test set",
            "why": "Why cross-entropy",
            "landscape": "Loss landscape",
            "weights": "Weights",
            "mnist": "The digits",
            "rule": "A rule by hand",
            "pipeline": "Data to program",
            "detector": "Precision and recall",
            "bowls": "Bowl or valleys",
        },
    )
    view = Choice(
        "view",
        "View",
        "contour",
        "How the landscape is drawn.",
        {"contour": "Contour", "3d": "3-D"},
    )
    ready = Flag(
        "ready", "Ready", False, "Shows a finished run, if it is a short one, with no Start."
    )
    frame = playhead("frame", "Progress", 2 * CHECKS)
    speed = SPEED
    limit = Number(
        "limit", "Limit", 4.0, "The ink that the rule’s box may hold.", evenly(0, 30, 0.5)
    )
    box = Places("box", "Box", (), "The top left of the rule’s box.", bounds=[(0, 20)] * 2, most=1)
    given = Number(
        "given",
        "Examples",
        1000,
        "How many examples the algorithm is given.",
        [10, 20, 40, 100, 300, 1000, 3000, 10_000, 60_000],
        show="{:,}".format,
    )
    threshold = Number(
        "threshold",
        "Say “9” above",
        0.5,
        "How likely a 9 has to be before the model says so.",
        [0.0, 0.002, 0.005, 0.01, 0.02, 0.05, *evenly(0.1, 0.9, 0.1), 0.95, 1],
        show="{:.1%}".format,
    )
    measures = Number(
        "measures", "Measures", 5, "How many of the five measures are shown.", range(1, 6)
    )
    worked = Flag(
        "worked",
        "Show the outcome",
        True,
        "Off: the rule’s verdicts and the network’s landscape are withheld.",
    )
    deeper = (optimizer, step_size, batch_size, epochs, weight_decay, examples)

    @property
    def plan(self) -> Plan:
        return Plan(
            hidden=tuple(int(units) for units in self.hidden.split("-") if units != "none"),
            optimizer=self.optimizer,
            step_size=self.step_size,
            batch_size=self.batch_size,
            epochs=self.epochs,
            weight_decay=self.weight_decay,
            examples=self.examples,
        )
