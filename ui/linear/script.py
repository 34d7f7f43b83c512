"""The fit on screen, as a program."""

from engine.errors import InputError

from .. import tables
from ..classroom.scripts import arguments, penalty, program
from ..settings import regression as s
from .problem import current


def script() -> str:
    problem = current()
    if problem.sealed:
        raise InputError("A script would hold the test set, so commit on Curve fitting first.")
    imports = {
        "regression.fits": "rmse",
        "regression.samples": "Points, split_rows",
        "regression.working": "predict",
    }
    points = "points = Points(data.X, data.t)"
    if s.DATA.value == "own":
        imports |= tables.IMPORTS
        data = [tables.as_code(), points]
    elif s.DATA.value == "diabetes":
        imports |= tables.IMPORTS | {"tables.diabetes": "load_diabetes"}
        data = [f'data = encode(load_diabetes(), {list(s.FEATURES.value)}, "progression")', points]
    else:
        imports["regression.samples"] += ", tilted_plane"
        data = [f"points = tilted_plane({1 if s.DATA.value == 'line' else 2})"]
    options = f"lam={penalty(s.LN_LAMBDA.value)}, {arguments(**problem.convention)}"
    by_hand = (
        f"weights = np.array({problem.line(s.TILT.value, s.LIFT.value).tolist()})  # your line"
    )
    return program(
        imports,
        *data,
        "points = Points(np.c_[points.x, points.x[:, 0]], points.t)" * s.DUPLICATE.value,
        f"train, validation, test = split_rows(points, seed={s.SEED.value})",
        by_hand
        if problem.by_hand
        else f"weights = engine.fit_linear(train.x, train.t, {options}).weights",
        'print("weights, bias last", weights.tolist())',
        'for name, part in [("train", train), ("validation", validation), ("test", test)]:',
        '    print(name, "RMSE", rmse(predict(part.x, weights), part.t))',
    )
