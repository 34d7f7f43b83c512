"""Settings, and parts of settings, that several pages share."""

from math import exp

from engine.optimizers import OPTIMIZERS

from ..words import brief
from .kinds import Choice, Number, by_decades, evenly

OPTIMIZER_NAMES = {name: kind.title for name, kind in OPTIMIZERS.items()}
OPTIMIZER = Choice(
    "optimizer", "Optimizer", "gd", "The update rule.", OPTIMIZER_NAMES | {"gd": "SGD"}
)
WEIGHT_DECAY = Number(
    "decay",
    "Weight decay",
    0.0,
    "L2 strength λ: the loss gains (λ/2)‖θ‖².",
    [0.0, *by_decades(1e-5, 1, [1, 3])],
)
STEP_SIZES = [
    *by_decades(1e-4, 0.09, [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8]),
    *evenly(0.1, 0.7, 0.025),
    *(0.8, 0.9, 1, 1.2, 1.5, 2, 2.5, 3, 5, 10),
]
SPEED = Number(
    "speed",
    "Speed",
    10.0,
    "Frames a second.",
    [1.0, 2, 5, 10, 20, 30, 60, 120],
    show="{:g}/s".format,
)
SEED = Number("seed", "Seed", 5, "The same seed gives the same random numbers.", range(100))
LN_LAMBDA: Number[float | None] = Number(
    "ln_lambda",
    "ln λ",
    None,
    "λ is the price of large weights. At the far left, λ = 0.",
    evenly(-40, 5, 0.5),
    show=lambda value: "−∞ (λ = 0)" if value is None else brief(value, 6),
)


def lam(ln_lambda: float | None) -> float:
    return 0.0 if ln_lambda is None else exp(ln_lambda)


def player(name: str, label: str, last: int) -> Number[int | None]:
    return Number(name, label, None, "Where playback is paused. Absent, it plays.", range(last + 1))


CONVENTION = Choice(
    "penalty",
    "What λ penalises",
    "usual",
    "Usually every weight on made-up data, as in Bishop's book, and scaled inputs on real data.",
    {
        "usual": "What suits the data",
        "all": "Every weight (Bishop)",
        "slopes": "All but the bias (scikit-learn)",
        "scaled": "Scaled inputs’ weights, not the bias",
    },
)


def convention(*, real_data: bool) -> dict[str, bool]:
    """Return the keyword arguments that the fits take."""
    usual = "scaled" if real_data else "all"
    chosen = usual if CONVENTION.value == "usual" else CONVENTION.value
    return {"penalize_bias": chosen == "all", "standardize": chosen == "scaled"}


def convention_in_words(penalize_bias: bool, standardize: bool) -> str:
    if standardize:
        return (
            "Inputs are scaled using the training rows alone, λ leaves the bias free, and the "
            "weights are shown in the data’s own units."
        )
    return "λ penalises " + (
        "every weight, the bias too." if penalize_bias else "all but the bias."
    )
