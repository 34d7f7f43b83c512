"""A linear fit in words and tables."""

from collections.abc import Sequence

from markupsafe import Markup

from engine.arrays import Array
from engine.regression.fits import rmse
from engine.regression.working import Errors, predict
from stage.words import brief, count, table

from .figures import SQUARES
from .problem import Problem


def your_squares(problem: Problem, weights: Array, whose: str, *, with_the_least: bool) -> str:
    train = problem.split.train
    total, least = (
        Errors.from_rmse(problem.rounded(error), len(train)).sum_of_squares
        for error in (rmse(predict(train.x, weights), train.t), problem.errors[0][0])
    )
    some = f"{len(train):,} squares, of which {SQUARES} are drawn,"
    best = f", and the best line gets that down to {brief(least)}" if with_the_least else ""
    return (
        f"{whose} {some if len(train) > SQUARES else 'squares'} add up to {brief(total)}{best}."
        " Drag the middle of the line to lift it, and either side to turn it."
    )


def the_formulas_answer(problem: Problem, j: int) -> str:
    fit = f"{count(len(problem.names) + 1, 'weight')} from {count(len(problem.split.train), 'row')}"
    if problem.lams[j] > 0:
        why = f"λ = {brief(problem.lams[j])} accepts larger squares in return for smaller weights."
    elif problem.fits.singular(0):
        why = "XᵀX is singular, so these are the smallest of many equally good weights."
    else:
        why = "no others give a smaller sum of squares."
    usual = not problem.lams[j] and not problem.convention.standardize
    return (
        f"The formula finds {fit}: {why} {'' if usual else problem.convention.in_words()}".strip()
    )


def your_errors(problem: Problem, sealed: bool, weights: Array) -> Markup:
    return _errors(problem, sealed, [rmse(predict(p.x, weights), p.t) for p in problem.split])


def the_formulas_errors(problem: Problem, sealed: bool, j: int) -> Markup:
    return _errors(problem, sealed, [errors[j] for errors in problem.errors])


def _errors(problem: Problem, sealed: bool, values: Sequence[float]) -> Markup:
    rows = []
    for name, points, value in zip(
        ("train", "validation", "test"), problem.split, values, strict=True
    ):
        errors = Errors.from_rmse(problem.rounded(value), len(points))
        rows.append([name, *(brief(number, 4) for number in vars(errors).values())])
    if sealed:
        rows[-1] = ["test", "sealed", "by the", "challenge"]
    return table(["", "sum of squares", "MSE", "RMSE"], rows)


def weight_table(problem: Problem, columns: dict[str, Array], most: int | None = None) -> Markup:
    names = [*problem.names, "bias b"]
    shown = [*range(len(names))]
    if most and len(names) > most:
        shown = [*shown[: most - 1], shown[-1]]
    digits = max(map(problem.digits, columns.values()))
    rows = [[names[k], *(brief(weights[k], digits) for weights in columns.values())] for k in shown]
    if len(shown) < len(names):
        rows.insert(-1, [f"… and {len(names) - len(shown)} more"])
    return table(["", *columns], rows)


def some_weights(problem: Problem, weights: Array) -> Markup:
    return weight_table(problem, {"weight": weights}, 12)


def about_the_inverse(problem: Problem, j: int) -> Markup:
    if not problem.fits.singular(0):
        words = "No singular value σ of X is zero, so XᵀX has an inverse and one w is best."
    elif problem.lams[j] > 0:
        words = "λ lifts the zero, so XᵀX + λI has an inverse again, and one w is best."
    else:
        words = (
            "A singular value σ of X is zero: weight can move between columns without changing any "
            "prediction, so XᵀX has no inverse. The SVD gives the shortest of the best answers."
        )
    sigma = problem.equations.singular_values
    listed = ", ".join(map(brief, sigma[:12])) + (", …" if len(sigma) > 12 else "")
    return Markup("<p>{}</p><p>σ = {}</p>").format(words, listed)
