"""The fit on screen, as a program."""

from engine.errors import InputError

from .. import tables
from ..classroom.scripts import arguments, penalty, program
from ..settings import curve_fitting as s
from .challenge import sealed
from .drawn import drawn_fits
from .study import current, origin


def script() -> str:
    study = current()
    if sealed(study):
        raise InputError("A script would hold the test set, so commit first.")
    fits = drawn_fits(study)
    if len(fits) != 1:
        raise InputError("A script reproduces one fit. Choose a view that draws just one.")
    imports = {"regression.fits": "rmse", "regression.samples": "Points, split_rows"}
    if s.DATA.value == "own":
        imports |= tables.IMPORTS
        split = (
            "train, validation, test = split_rows(Points(data.X[:, 0], data.t),"
            f" seed={s.SEED.value})"
        )
        data = [tables.as_code(), split]
    else:
        source, count, seed = origin()
        imports["regression.samples"] = "Points, Source"
        data = [f"train, validation, test = {source!r}.split({count or 2}, seed={seed})"]
        train = study.split.train
        if count is None or s.ADDED.value or s.REMOVED.value:
            data += [f"train = Points(np.array({train.x.tolist()}), np.array({train.t.tolist()}))"]
    sets = '("Train", train), ("Validation", validation), ("Test", test)'
    return program(
        imports,
        *data,
        f"fit = engine.fit_polynomial(train.x, train.t, degree={s.DEGREE.value}, "
        f"lam={penalty(s.LN_LAMBDA.value)}, {arguments(**study.convention)})",
        'print("weights", fit.weights.tolist())',
        f"for name, points in [{sets}]:",
        '    print(name, "RMSE", rmse(fit.predict(points.x), points.t))',
    )
