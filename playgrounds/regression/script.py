"""The fit on screen, as a program."""

from engine.errors import InputError
from stage import Things

from .. import tables
from ..scripts import arguments, penalty, program
from .options import TABLE, RegressionOptions
from .problem import by_hand, is_sealed, problem_of


def script(options: RegressionOptions, things: Things) -> str:
    problem = problem_of(options, things)
    if is_sealed(options, things):
        raise InputError("A script would hold the test set, so commit on Curve fitting first.")
    imports = {
        "regression.fits": "rmse",
        "regression.samples": "Points, split_rows",
        "regression.working": "predict",
    }
    points = "points = Points(data.X, data.t)"
    if options.data == "own":
        imports |= tables.IMPORTS
        data = [tables.as_code(things, TABLE), points]
    elif options.data == "diabetes":
        imports |= tables.IMPORTS | {"tables.diabetes": "load_diabetes"}
        data = [f'data = encode(load_diabetes(), {list(options.features)}, "progression")', points]
    else:
        imports["regression.samples"] += ", tilted_plane"
        data = [f"points = tilted_plane({1 if options.data == 'line' else 2})"]
    penalised = f"lam={penalty(options.ln_lambda)}, {arguments(**problem.convention.arguments)}"
    mine = problem.line.weights(options.tilt, options.lift).tolist()
    return program(
        imports,
        *data,
        "points = Points(np.c_[points.x, points.x[:, 0]], points.t)" * options.duplicate,
        f"train, validation, test = split_rows(points, seed={options.seed})",
        f"weights = np.array({mine})  # your line"
        if by_hand(options, problem)
        else f"weights = engine.fit_linear(train.x, train.t, {penalised}).weights",
        'print("weights, bias last", weights.tolist())',
        'for name, part in [("train", train), ("validation", validation), ("test", test)]:',
        '    print(name, "RMSE", rmse(predict(part.x, weights), part.t))',
    )
