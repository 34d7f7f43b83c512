"""The boundary on screen, as a program."""

from engine.errors import InputError
from stage import Things

from ..scripts import arguments, program
from .history import descent_recipe, learned, starting_line
from .options import BoundaryOptions
from .points import scatter_of


def script(options: BoundaryOptions, things: Things) -> str:
    scatter = scatter_of(options, things)
    if len(set(scatter.train.y)) < 2 or len(scatter.points) > 20_000:
        raise InputError("A script lists the points, so it takes two classes and at most 20,000.")
    classes, features = len(scatter.classes), list(options.features)
    imports = {"classification.plane": "Labelled, with_features"}
    if options.model == "hand":
        imports["classification.plane"] += ", hand_rule"
        features, lines = (
            [],
            [f"model = hand_rule({options.angle}, {options.offset}, train, {classes})"],
        )
    else:
        steps = learned(options, scatter).steps
        step = steps[min(len(steps) - 1, options.position(BoundaryOptions.frame))]
        if options.model == "perceptron":
            imports["classification.perceptron"] = "perceptron"
            run, frame = f"perceptron(X, train.y, {classes})", step
        else:
            imports["classification.training"] = "training"
            recipe = arguments(
                epochs=options.steps, every=max(1, step), classes=classes, **descent_recipe(options)
            )
            if line := starting_line(options, scatter):
                imports["classification.plane"] += ", hand_rule"
                recipe += f", start=hand_rule({line.angle}, {line.offset}, train, {classes})"
            run, frame = f"training(X, train.y, {recipe})", min(1, step)
        lines = [
            "X = with_features(train.X, features)",
            f"run = {run}",
            f"model = [next(run) for _ in range({frame + 1})][-1].model  # after {step} steps",
        ]
    sets = {"train": scatter.train} | ({"test": scatter.test} if len(scatter.test) else {})
    return program(
        imports,
        *(
            f"{name} = Labelled(np.array({p.X.tolist()}), np.array({p.y.tolist()}))"
            for name, p in sets.items()
        ),
        f"features = {features}",
        *lines,
        f"for name, points in [{', '.join(f'({name!r}, {name})' for name in sets)}]:",
        "    guesses = model.logits(with_features(points.X, features)).argmax(axis=1)",
        '    print(name, "error", np.mean(guesses != points.y))',
    )
