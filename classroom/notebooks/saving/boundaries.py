"""The boundary on screen, as far as the frame on show."""

from engine.classification.activations import ACTIVATIONS
from engine.classification.history import SCORED, Descended
from engine.classification.plane import FEATURES
from engine.errors import InputError
from engine.optimizers import fresh_optimizer
from playgrounds.boundaries.history import history_of, starting_line
from playgrounds.boundaries.options import BoundaryOptions
from playgrounds.boundaries.points import scatter_of
from stage import Things

from ..data import as_csv
from ..download import Notebook
from ..filling import Template


def notebook(options: BoundaryOptions, things: Things) -> Notebook:
    scatter = scatter_of(options, things)
    if (history := history_of(options, scatter)) is None:
        raise InputError("A notebook needs points of two classes. Paint some first.")
    steps = history.steps[: options.position(BoundaryOptions.frame) + 1][-1]
    line = options if options.model == "hand" else starting_line(options, scatter)
    given = {
        "plane": True,
        "names": [*scatter.names],
        "classes": [*scatter.classes],
        "dollars": "$" in "".join([*scatter.names, *scatter.classes]),
        "measured": scatter.measured,
        "two_digits": "-" in options.data,
        "has_test": bool(len(scatter.test)),
        "large": max(len(scatter.train), len(scatter.test)) > SCORED,
        "most": SCORED,
        "reach": scatter.reach,
        "has_features": bool(history.features),
        "features": [FEATURES[name] for name in history.features],
        "by_hand": line is not None,
        "degrees": line and line.angle,
        "offset": line and line.offset,
        "perceptron": options.model == "perceptron",
        "descent": options.model not in ("hand", "perceptron"),
        "network": len(history.models[0].layers) > 1,
        "hidden": [*options.hidden],
        "activation": ACTIVATIONS[options.activation].apply,
        "slope": ACTIVATIONS[options.activation].slope,
        "rule": fresh_optimizer(options.optimizer),
        "alpha": options.step_size,
        "B": options.batch_size,
        "weight_decay": options.weight_decay,
        "seed": options.seed,
        "steps": steps,
        "diverged": isinstance(history, Descended) and history.diverged,
        "planned": options.steps,
    }
    names = [*scatter.names, "class", "is_test"]
    files = {"points.csv": as_csv(names, scatter.raw.X, scatter.raw.y, scatter.is_test)}
    return Notebook("boundaries", Template("classifier", given), files)
