"""The errors of every fit, against M and λ."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.regression.selection import best
from stage import Frames, Picture
from stage.figures.base import Figure, Series, Trace, backdrop, dots, figure, line, series
from stage.figures.pictures import LEVELS, fading, png
from stage.settings import Number
from stage.theme import GRAY, INK, RED, SHADE, TEST, TRAIN, VALIDATION

from .axes import (
    degree_axis,
    error_axis,
    lambda_axis,
    lambda_columns,
    lambda_places,
    nearest_lambda,
)
from .options import NO_LAMBDA, CurveOptions
from .study import DEGREE, DEGREES, LN_LAMBDA, Study


def errors_by_degree(options: CurveOptions, study: Study, *, sealed: bool) -> Figure:
    """Training error can only fall with M. Test error falls, then rises."""
    errors = _errors(study, sealed)
    traces = _error_lines(study, errors, DEGREE, np.array(DEGREES, float))
    numbers = partial(_error_rows, study, errors, columns=[options.position(LN_LAMBDA)])
    return figure(traces, degree_axis(), error_axis(study), legend=True, numbers=numbers)


def errors_by_lambda(options: CurveOptions, study: Study, *, sealed: bool) -> Figure:
    errors = _errors(study, sealed)
    traces = _error_lines(study, errors, LN_LAMBDA, lambda_places(study))
    numbers = partial(_error_rows, study, errors, rows=[options.degree])
    return figure(traces, lambda_axis(), error_axis(study), legend=True, numbers=numbers)


def error_map(study: Study, errors: Array, name: str) -> Figure:
    """Stronger is better. The scale runs from the least error to twice that."""
    x, least = lambda_places(study), float(errors.min())
    goodness = 1 - (errors - least) / (least + 0.02 * errors[0, 0] + 1e-300)
    columns = [nearest_lambda(study, value) for value in np.arange(NO_LAMBDA - 1, 5.3, 0.25)]
    cells = np.repeat(goodness[::-1, columns], 20, axis=0)
    window = [(NO_LAMBDA - 1, 5.25), (-0.5, len(DEGREES) - 0.5)]
    picture = Picture(png(cells.clip(0, 1) * (LEVELS - 1), fading(SHADE)))
    row, column = best(errors)
    here = Frames(LN_LAMBDA, x[:, None]), Frames(DEGREE, np.c_[DEGREES])
    traces = [
        dots([x[column]], [row], VALIDATION, "lowest error", size=17, symbol="star"),
        dots(*here, INK, "your choice", size=20, symbol="circle-open"),
        dots([None], [None], f"rgb{SHADE}", "stronger shade: lower error", symbol="square"),
    ]
    plain = {"showgrid": False}
    axes = lambda_axis() | plain | {"range": window[0]}, degree_axis() | plain
    return figure(
        traces,
        *axes,
        legend=True,
        images=[backdrop(picture, window)],
        numbers=partial(_error_rows, study, {name: errors}),
    )


def _errors(study: Study, sealed: bool) -> dict[str, Array]:
    open_sets = {"train": study.fits.train_rmse, "validation": study.validation_rmse}
    return open_sets if sealed else open_sets | {"test": study.fits.test_rmse}


def _error_lines(
    study: Study, errors: dict[str, Array], slider: Number[Any], x: Array
) -> list[Trace]:
    """The errors along one slider's axis. The other slider chooses which row of them.

    A wild fit's error has no bound, so wherever one is above the chart a ▲ says so.
    """
    top = error_axis(study)["range"][1]
    styles = {"train": (TRAIN, "solid"), "validation": (VALIDATION, "dot"), "test": (TEST, "dash")}

    def across(table: Array) -> Any:
        return Frames(LN_LAMBDA, table.T) if slider is DEGREE else Frames(DEGREE, table)

    lines = [
        line(x, across(np.minimum(table, 100 * top)), styles[name][0], name, dash=styles[name][1])
        for name, table in errors.items()
    ]
    # The others wait out of sight, since moving a marker is far quicker than making one.
    beyond = np.where(np.max([*errors.values()], axis=0) > top, 0.97 * top, 2 * top)
    some = slice(None, None, 1 if slider is DEGREE else 6)
    if beyond.min() < top:
        lines += [
            dots(
                x[some],
                across(beyond[:, some]),
                RED,
                "above the chart",
                showlegend=False,
                size=8,
                symbol="triangle-up",
            )
        ]
    here = Frames(slider, np.c_[x, x])
    return [line(here, [0, top], GRAY, width=8, opacity=0.3), *lines]


def _error_rows(
    study: Study,
    errors: dict[str, Array],
    rows: Sequence[int] = DEGREES,
    columns: Sequence[int] = (),
) -> list[Series]:
    M, j = (
        places.ravel()
        for places in np.meshgrid(rows, columns or range(len(study.lams)), indexing="ij")
    )
    lams = [(name, values[j]) for name, values in lambda_columns(study)]
    return [
        series(name, ("degree M", M), *lams, ("RMSE", table[M, j]))
        for name, table in errors.items()
    ]
