"""What the two regression pages share."""

from playgrounds.settings import Convention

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
