"""The settings of the Linear regression page."""

from stage import Options
from stage.settings import Choice, Choices, Flag, Number, evenly

from ..settings import CONVENTION, LESSON_TABLE, LN_LAMBDA, SEED, TableUse

_MEASURES = (
    "age sex bmi blood_pressure cholesterol ldl hdl cholesterol_ratio log_triglycerides glucose"
)
TABLE = TableUse("regression", None)


class RegressionOptions(Options):
    data = Choice(
        "data",
        "Data",
        "line",
        "Two made-up sets, a real one, or yours.",
        {
            "line": "One feature",
            "plane": "Two features",
            "diabetes": "Diabetes",
            "own": "Your data",
        },
    )
    features = Choices(
        "features",
        "Inputs",
        tuple(_MEASURES.split()),
        "Measurements of 442 patients. The target is how far the disease had gone a year later.",
        {name: name.replace("_", " ") for name in _MEASURES.split()},
    )
    # The hand-made line is held in standard deviations of the data, so that it suits any units.
    tilt = Number("tilt", "Slope w", -0.1, "Turns your line.", evenly(-3, 3, 0.02))
    lift = Number(
        "lift", "Height", 0.5, "Raises your line, at the middle of the data.", evenly(-3, 3, 0.02)
    )
    solved = Flag("solved", "Solved", False, "Whether the formula has taken over from your line.")
    duplicate = Flag(
        "duplicate", "Duplicate a column", False, "A copy of the first input makes XᵀX singular."
    )
    ln_lambda = LN_LAMBDA
    penalty = CONVENTION
    seed = SEED
    table = LESSON_TABLE
    batch_size = Number(
        "batch", "Batch size", 32, "Examples in each step of SGD.", [1, 2, 4, 8, 16, 32, 64, 128]
    )
    columns = Number(
        "D",
        "Features D",
        800,
        "The width of the matrix whose cost is measured.",
        [200, 400, 800, 1600],
        show="{:,}".format,
    )
    tab = Choice(
        "tab",
        "Detail",
        "",
        "What is explained below the fit.",
        {
            "equations": "The normal equations",
            "predictions": "Predicted against actual",
            "design": "The column of ones",
            "cost": "What they cost",
            "sgd": "Exact against SGD",
            "singular": "When XᵀX is singular",
        },
    )
    deeper = (data, features, duplicate, ln_lambda, penalty, seed)
