"""Settings, and parts of settings, that several pages share."""

from dataclasses import dataclass
from math import exp
from typing import NamedTuple

from engine.optimizers import OPTIMIZERS
from stage import Button, Options
from stage.settings import Choice, Number, Playhead, Words, by_decades, evenly
from stage.words import brief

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


def more_button(options: Options, offer: str = "Show more") -> Button:
    """A first screen has one picture and a control or two. This shows the rest."""
    label, more = ("Show less", "false") if options.expanded else (offer, "true")
    return Button("more", label, lambda options, things: options.but(more=more), verb=more)


def playhead(name: str, label: str, last: int) -> Playhead:
    words = "Where playback is paused. Absent, it plays."
    return Playhead(name, label, None, words, range(last + 1))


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


class Convention(NamedTuple):
    """What λ penalises. The names are those that the fits take."""

    penalize_bias: bool
    standardize: bool

    @classmethod
    def chosen(cls, penalty: str, *, real_data: bool) -> "Convention":
        usual = "scaled" if real_data else "all"
        chosen = usual if penalty == "usual" else penalty
        return cls(penalize_bias=chosen == "all", standardize=chosen == "scaled")

    @property
    def arguments(self) -> dict[str, bool]:
        return self._asdict()

    def in_words(self) -> str:
        if self.standardize:
            return (
                "Inputs are scaled using the training rows alone, λ leaves the bias free, and the "
                "weights are shown in the data’s own units."
            )
        what = "every weight, the bias too" if self.penalize_bias else "all but the bias"
        return f"λ penalises {what}."


LESSON_TABLE = Words("table", "Table", "", "Stands for a table that a lesson has brought.", 32)


@dataclass(frozen=True)
class TableUse:
    """What a playground needs of the visitor's own table."""

    page: str
    inputs: tuple[str, ...] | None  # the label of each input's menu, or None for any number
    classify: bool = False
