"""The settings of the Curve fitting page."""

from stage import Options
from stage.settings import Choice, Flag, Number, Places, evenly

from ..settings import CONVENTION, LESSON_TABLE, LN_LAMBDA, SEED, TableUse

NO_LAMBDA = -44  # stands for λ = 0 where ln λ has to be a number
TABLE = TableUse("curve-fitting", ("Input x",))


class CurveOptions(Options):
    degree = Number("M", "Degree M", 3, "The highest power of x in the polynomial.", range(16))
    ln_lambda = LN_LAMBDA
    data = Choice(
        "data",
        "Data",
        "sample",
        "Where the points come from.",
        {"sample": "Noisy sample", "bishop": "Bishop’s ten", "own": "Your data"},
    )
    curve = Choice(
        "curve",
        "True curve",
        "sine",
        "The curve that the points scatter around.",
        {
            "sine": "sin(2πx)",
            "line": "A line",
            "parabola": "A parabola",
            "bump": "A bump",
            "step": "A step",
        },
    )
    count = Number(
        "N",
        "Points N",
        10,
        "How many training points there are.",
        [*range(2, 21), 25, 30, 40, 50, 70, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000],
        show="{:,}".format,
    )
    noise = Number(
        "noise", "Noise σ", 0.3, "How far points stray from the curve.", evenly(0, 1, 0.05)
    )
    seed = SEED
    table = LESSON_TABLE
    spacing = Choice(
        "x",
        "Spacing of x",
        "even",
        "Where the training points lie.",
        {"even": "Even", "random": "Random"},
    )
    added = Places(
        "added", "Added", (), "Points added or moved by hand.", bounds=[(0, 1), (-9, 9)], most=100
    )
    removed = Places(
        "removed",
        "Removed",
        (),
        "The numbers of the points taken away.",
        bounds=[(0, 9999)],
        most=100,
    )
    penalty = CONVENTION
    view = Choice(
        "view",
        "View",
        "fit",
        "What the main picture shows.",
        {
            "fit": "The fit",
            "data": "The data alone",
            "residuals": "Residuals",
            "test": "Test points and their misses",
            "degrees": "M = 0, 1, 3, 9",
            "by_degree": "RMSE against M",
            "sizes": "N = 15 against 100",
            "lambdas": "ln λ = −18 against 0",
            "by_lambda": "RMSE against ln λ",
            "table": "Tables of weights",
        },
    )
    challenge = Flag(
        "challenge",
        "Challenge",
        False,
        "Seal the test set until you commit to M and λ.",
        lasting=True,
    )
    committed = Places(
        "committed",
        "Commitments",
        (),
        "For each test set that you have opened: marks of it and of the training set, M and ln λ.",
        bounds=[(0, 2**32), (0, 2**32), (0, 15), (NO_LAMBDA, 5)],
        most=150,
        lasting=True,
        personal=True,
    )
    method = Choice(
        "method",
        "Judge by",
        "validation",
        "Cross-validation reuses the training points, and needs no others.",
        {"validation": "Validation set", "folds": "Cross-validation"},
    )
    folds = Number(
        "k",
        "Folds k",
        5,
        "Each fold is predicted from the others.",
        range(2, 11),
        show="{} folds".format,
    )
    tab = Choice(
        "tab",
        "Detail",
        "",
        "What is explained below the fit.",
        {
            "formula": "The formula",
            "misses": "New points",
            "design": "Columns and weights",
            "capacity": "Capacity",
            "choose": "Choose M and λ",
            "variance": "Bias and variance",
            "more": "More data",
            "shrink": "What λ does",
        },
    )
    deeper = (ln_lambda, data, curve, count, seed, spacing, penalty, view, challenge)
