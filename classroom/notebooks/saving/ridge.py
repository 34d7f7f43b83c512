"""What the two regression pages share."""

from collections.abc import Sequence

from engine.regression.samples import Split
from playgrounds.settings import Convention

from ..data import as_csv
from ..download import Files
from ..filling import Code


def penalty(ln_lambda: float | None) -> Code:
    return Code("0.0" if ln_lambda is None else f"np.exp({ln_lambda:g})")


def method(convention: Convention, *, careful: bool) -> dict[str, object]:
    """Return the conditions that choose one way to fit."""
    plain = not careful
    return {
        **{name: Code(repr(value)) for name, value in convention.arguments.items()},
        "careful": careful,
        "every_weight": plain and convention.penalize_bias,
        "scaled": plain and convention.standardize,
        "free_bias": plain and not any(convention),
    }


def three_sets(split: Split, names: Sequence[str]) -> Files:
    return {f"{name}.csv": as_csv(names, each.x, each.t) for name, each in vars(split).items()}
