"""The line or the fit on screen."""

from engine.errors import InputError
from engine.regression.careful.need import is_needed
from playgrounds.regression.options import RegressionOptions
from playgrounds.regression.problem import by_hand, is_sealed, problem_of
from playgrounds.settings import lam
from stage import Things

from ..data import three_sets
from ..download import Notebook
from ..filling import Template
from .ridge import method, penalty


def notebook(options: RegressionOptions, things: Things) -> Notebook:
    problem = problem_of(options, things)
    if is_sealed(options, things):
        raise InputError("A notebook would hold the test set, so commit on Curve fitting first.")
    careful = is_needed(
        problem.equations.X,
        lam(options.ln_lambda),
        problem.fits.solutions[0].rank,
        penalize_bias=problem.convention.penalize_bias,
    )
    given: dict[str, object] = {
        "names": problem.names,
        "target": problem.target,
        "dollars": "$" in "".join([*problem.names, problem.target]),
        "lam": penalty(options.ln_lambda),
        "diabetes": options.data == "diabetes",
        "a_line": len(problem.names) == 1,
        "a_plane": len(problem.names) == 2,
    }
    if by_hand(options, problem):
        given |= {"by_hand": True, "w": problem.line.weights(options.tilt, options.lift)}
    else:
        given |= method(problem.convention, careful=careful)
    files = three_sets(problem.split, [*problem.names, problem.target])
    return Notebook("linear_regression", Template("regression", given), files)
