"""The fits on screen."""

import numpy as np

from engine.errors import InputError
from engine.regression.careful.need import is_needed
from engine.regression.least_squares import powers
from engine.regression.samples import TRUE_CURVES
from engine.regression.scaling import centre_and_spread
from playgrounds.curve_fitting.challenge import is_sealed
from playgrounds.curve_fitting.drawn import Drawn, drawn_fits, table_columns
from playgrounds.curve_fitting.options import CurveOptions
from playgrounds.curve_fitting.study import DEGREES, LN_LAMBDA, Study, study_of
from stage import Things

from ..data import as_csv, three_sets
from ..download import Notebook
from ..filling import Template
from .ridge import method, penalty


def notebook(options: CurveOptions, things: Things) -> Notebook:
    study, view = study_of(options, things), options.view
    if is_sealed(options, things):
        raise InputError("A notebook would hold the test set, so commit first.")
    files, several = dict(three_sets(study.split, study.names)), _several(study, view)
    shown = []
    for fit in several:
        train, (M, j) = fit.study.split.train, fit.now(options)
        file = "train.csv" if fit.study is study else f"train_{len(train)}.csv"
        files[file] = as_csv(study.names, train.x, train.t)
        shown.append((fit.title, file, M, penalty(study.ln_lambdas[j])))

    M, j = options.degree, options.position(LN_LAMBDA)
    fits = [(study, M, j), *((fit.study, *fit.now(options)) for fit in several)]
    fits += [(study, degree, j) for degree in DEGREES if view == "by_degree"]
    fits += [(study, M, 1)] if view == "by_lambda" else []  # the smallest λ is the hardest
    errors = [of.fits.train_rmse[degree, place] for of, degree, place in fits]
    decimals = study.source and all(e < 1e-9 or e >= 0.001 for e in errors)
    given = method(study.convention, careful=any(_needs_care(*fit) for fit in fits)) | {
        "M": M,
        "lam": penalty(options.ln_lambda),
        "x_name": study.names[0],
        "t_name": study.names[1],
        "dollars": "$" in "".join(study.names) and view != "table",
        "digits": ".3f" if decimals else ".4g",
        "centre": study.centre,
        "centred": bool(study.centre),
        "window": study.window,
        "bishop": options.data == "bishop",
        "made_up": study.source is not None,
        "truth": study.source and TRUE_CURVES[study.source.curve],
        "one_fit": view in ("fit", "data", "residuals", "test"),
        "several": bool(several) and view != "table",
        "shown": shown,
        f"view_{view}": True,
    }
    return Notebook("curve_fitting", Template("curve_fitting", given), files)


def _several(study: Study, view: str) -> list[Drawn]:
    if view == "table":
        return [fit for table in table_columns(study) for fit in table]
    fits = drawn_fits(study, view)
    return fits if len(fits) > 1 else []


def _needs_care(study: Study, M: int, j: int) -> bool:
    x, (penalize_bias, standardize) = study.split.train.x, study.convention
    if standardize:
        mean, spread = centre_and_spread(x)
        x = (x - mean) / spread
    elif study.centre:  # the plain weights of x's own powers would have too few digits to move
        return True
    with np.errstate(over="ignore"):
        X = powers(x, M)
    return is_needed(X, study.lams[j], study.fits.solutions[M].rank, penalize_bias=penalize_bias)
