"""The run on screen, as a program."""

from stage import Things

from ..scripts import arguments, program
from .options import TrainOptions
from .ready import runs_of


def script(options: TrainOptions, things: Things) -> str:
    job = runs_of(options, things).job
    plan = job.plan if job else options.plan
    recipe = {name: value for name, value in vars(plan).items() if name != "examples"}
    return program(
        {"digits.experiment": "testing_set, training_set"},
        f"train, test = training_set()[:{plan.examples}], testing_set()  # MNIST's pixels / 255",
        f"model = engine.train_classifier(train.X, train.y, {arguments(**recipe)})",
        'print("test accuracy", np.mean(model.logits(test.X).argmax(axis=1) == test.y))',
    )
