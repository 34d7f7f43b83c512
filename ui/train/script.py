"""The run on screen, as a program."""

from engine.digits.experiment import Plan

from ..classroom.scripts import arguments, program


def script(plan: Plan) -> str:
    options = {name: value for name, value in vars(plan).items() if name != "examples"}
    return program(
        {"digits.experiment": "testing_set, training_set"},
        f"train, test = training_set()[:{plan.examples}], testing_set()  # MNIST's pixels / 255",
        f"model = engine.train_classifier(train.X, train.y, {arguments(**options)})",
        'print("test accuracy", np.mean(model.logits(test.X).argmax(axis=1) == test.y))',
    )
