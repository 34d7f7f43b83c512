"""The settings of the Gradient descent page."""

from dataclasses import dataclass

from engine.descent.catalogue import SURFACES
from engine.descent.data_losses import EXAMPLES
from engine.descent.diagnosis import MOST_STEPS
from engine.formulas.parser import MAX_LENGTH
from stage import Options
from stage.settings import Choice, Flag, Number, Places, Words, by_decades, evenly

from ..settings import OPTIMIZER_NAMES, SPEED, STEP_SIZES, playhead


@dataclass(frozen=True)
class Runner:
    optimizer: Choice
    step_size: Number[float]
    batch_size: Number[int]
    beta: Number[float]
    beta2: Number[float | None]
    epsilon: Number[float | None]


def _runner(n: int, optimizer: str, step_size: float, batch_size: int) -> Runner:
    def usual(value: float | None) -> str:
        return "usual" if value is None else f"{value:g}"

    return Runner(
        Choice(f"optimizer_{n}", f"Run {n}", optimizer, "The update rule.", OPTIMIZER_NAMES),
        Number(f"alpha_{n}", "α", step_size, "The step size, or learning rate.", STEP_SIZES),
        Number(f"batch_{n}", "Batch", batch_size, "Examples in each step.", range(1, EXAMPLES + 1)),
        Number(f"beta_{n}", "β", 0.9, "The share of the velocity that each step keeps.",
               [*evenly(0, 0.9, 0.1), 0.95, 0.99]),
        Number(f"beta2_{n}", "β₂", None, "The same for squared gradients: usually 0.99, or 0.999 "
               "in Adam.", [0.0, 0.5, 0.9, 0.99, 0.999, 0.9999], show=usual),
        Number(f"epsilon_{n}", "ε", None, "Added to the divisor: usually 1e-8, or 1e-10 in "
               "Adagrad.", by_decades(1e-12, 1, [1]), show=usual),
    )  # fmt: skip


_LATER = [name for name in OPTIMIZER_NAMES if name not in ("gd", "rmsprop")]
RUNNERS = [  # as many as there are optimizers, so that all can race
    _runner(1, "gd", 0.1, 4),
    _runner(2, "gd", 0.5, EXAMPLES),
    *(_runner(n, name, 0.1, EXAMPLES) for n, name in enumerate(_LATER, 3)),
]


class DescentOptions(Options):
    surface = Choice(
        "surface",
        "Surface",
        "bowl",
        "The function to minimise.",
        {name: kind.title for name, kind in SURFACES.items()},
    )
    formula = Words(
        "f",
        "f(x, y)",
        "x^2 + 3y^2 + sin(3x)",
        "Any formula in two variables, such as x and y.",
        MAX_LENGTH,
    )
    condition = Number(
        "condition",
        "Narrowness",
        3.5,
        "How many times steeper the bowl is one way than the other: its condition number.",
        [*evenly(1, 10, 0.5), 12, 15, 20, 25, 30, 40, 50, 70, 100],
    )
    rotation = Number(
        "rotation", "Rotation", 0.0, "Turns the bowl.", evenly(-90, 90, 5), show="{:g}°".format
    )
    start = Places("start", "Start", (), "Where every run begins.", bounds=[(-10, 10)] * 2, most=1)
    steps = Number(
        "steps",
        "Steps",
        60,
        "How long each run lasts.",
        [5, 10, 20, 30, 40, 60, 100, 150, 200, 300, MOST_STEPS],
    )
    view = Choice(
        "view",
        "View",
        "contour",
        "How the surface is drawn.",
        {"contour": "Contour", "apart": "Side by side", "3d": "3-D"},
    )
    decay = Flag(
        "decay", "Decaying α", False, "Step t uses α / (1 + t/20), which calms SGD’s noise."
    )
    progress = Choice(
        "progress",
        "Progress",
        "steps",
        "A small batch makes a step cheap, so count examples to compare costs.",
        {"steps": "By step", "examples": "By examples seen"},
    )
    step = playhead("step", "Step", MOST_STEPS)
    speed = SPEED
    runs = Number("runs", "Runs", 2, "How many runs race.", range(1, len(RUNNERS) + 1))
    follow = Number(
        "follow",
        "Follow",
        1,
        "The run whose step and batch are shown.",
        range(1, len(RUNNERS) + 1),
        show="Run {}".format,
    )
    tab = Choice(
        "tab",
        "Detail",
        "",
        "What is explained below the race.",
        {"step": "One step", "alpha": "Which α?", "batches": "Mini-batches"},
    )
    preview = Flag("preview", "Show the way ahead", True, "Draws the rest of each path faintly.")
    deeper = (
        surface,
        condition,
        rotation,
        steps,
        view,
        decay,
        runs,
        *(r.optimizer for r in RUNNERS),
    )
    numbered = tuple(setting for runner in RUNNERS for setting in vars(runner).values())
