"""The axes that the pictures of a fit share."""

import numpy as np

from engine.arrays import Array
from stage.figures.base import Trace, axis
from stage.words import as_label

from .options import NO_LAMBDA
from .study import DEGREES, Study


def data_axes(study: Study) -> list[Trace]:
    return [
        axis(as_label(name), span) for name, span in zip(study.names, study.window, strict=True)
    ]


def degree_axis(title: str = "degree M") -> Trace:
    return axis(title, (-0.5, len(DEGREES) - 0.5), dtick=3)


def lambda_places(study: Study) -> Array:
    return np.array([NO_LAMBDA if value is None else value for value in study.ln_lambdas], float)


def lambda_axis() -> Trace:
    ticks: Trace = {
        "tickvals": [NO_LAMBDA, -30, -20, -10, 0],
        "ticktext": ["−∞", "−30", "−20", "−10", "0"],
    }
    return axis("ln λ", (NO_LAMBDA - 1.5, 6), **ticks)


def error_axis(study: Study) -> Trace:
    """It holds still as M and λ move."""
    low, high = study.window[1]
    top = 0.35 * (high - low)
    return axis("RMSE", (-0.03 * top, top))


def lambda_columns(study: Study) -> list[tuple[str, Array]]:
    """λ = 0 has no logarithm, so that cell is left empty."""
    return [("λ", np.array(study.lams)), ("ln λ", np.array(study.ln_lambdas, float))]


def nearest_lambda(study: Study, place: float) -> int:
    return int(abs(lambda_places(study) - place).argmin())
