"""The settings of the Train page. None of them starts a run: only the Start button does."""

from engine.digits.experiment import Plan
from stage import Options
from stage.settings import Choice, Number, by_decades

from ..settings import OPTIMIZER, WEIGHT_DECAY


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
        "What is shown of the trained model.",
        {"test": "The test set", "why": "Why cross-entropy", "landscape": "Loss landscape"},
    )
    view = Choice(
        "view",
        "View",
        "contour",
        "How the landscape is drawn.",
        {"contour": "Contour", "3d": "3-D"},
    )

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
