"""The fit on screen, as a program."""

from engine.errors import InputError
from stage import Things

from .. import tables
from ..scripts import arguments, penalty, program
from .challenge import is_sealed
from .drawn import drawn_fits
from .options import TABLE, CurveOptions
from .study import origin, study_of


def script(options: CurveOptions, things: Things) -> str:
    study = study_of(options, things)
    if is_sealed(options, things):
        raise InputError("A script would hold the test set, so commit first.")
    fits = drawn_fits(study, options.view)
    if len(fits) != 1:
        raise InputError("A script reproduces one fit. Choose a view that draws just one.")
    imports = {"regression.fits": "rmse", "regression.samples": "Points, split_rows"}
    if options.data == "own":
        imports |= tables.IMPORTS
        split = (
            "train, validation, test = split_rows(Points(data.X[:, 0], data.t),"
            f" seed={options.seed})"
        )
        data = [tables.as_code(things, TABLE), split]
    else:
        source, count, seed = origin(options)
        imports["regression.samples"] = "Points, Source"
        data = [f"train, validation, test = {source!r}.split({count or 2}, seed={seed})"]
        train = study.split.train
        if count is None or options.added or options.removed:
            data += [f"train = Points(np.array({train.x.tolist()}), np.array({train.t.tolist()}))"]
    sets = '("Train", train), ("Validation", validation), ("Test", test)'
    return program(
        imports,
        *data,
        f"fit = engine.fit_polynomial(train.x, train.t, degree={options.degree}, "
        f"lam={penalty(options.ln_lambda)}, {arguments(**study.convention.arguments)})",
        'print("weights", fit.weights.tolist())',
        f"for name, points in [{sets}]:",
        '    print(name, "RMSE", rmse(fit.predict(points.x), points.t))',
    )
