"""The panels of the tabs."""

from engine.arrays import Array
from engine.descent.descend import Descent
from engine.errors import InputError
from engine.regression.least_squares import with_ones
from stage import (
    BySliders,
    Chart,
    Column,
    Diagram,
    Menu,
    Part,
    Slider,
    Switch,
    Text,
    Things,
    cached,
    expect_slow_work,
    formula,
    panel,
)
from stage.words import brief, shortened, subscript, tex

from ..matrices import design_boards
from . import figures, sentences
from .options import RegressionOptions
from .problem import LN_LAMBDA, Problem, problem_of

SGD_STEPS = 10_000
MOST_COLUMNS = 20
BATCH, DUPLICATE = Menu(RegressionOptions.batch_size), Switch(RegressionOptions.duplicate)


def _matrix(values: Array, most: int = 5) -> str:
    """Typeset a matrix. A large one keeps its first rows and columns, and its last."""
    values = values.reshape(len(values), -1)
    rows, columns = (
        [*range(n)] if n <= most else [*range(most - 2), None, n - 1] for n in values.shape
    )
    lines = [
        "&".join(
            r"\vdots" if i is None else r"\cdots" if k is None else tex(values[i, k], 4)
            for k in columns
        )
        for i in rows
    ]
    return r"{\begin{bmatrix}" + r"\\".join(lines) + r"\end{bmatrix}}"


@panel("equations", "The normal equations", controls=lambda *_: [Slider(LN_LAMBDA)])
def normal_equations(options: RegressionOptions, things: Things) -> Part:
    return _equations(problem_of(options, things), options.position(LN_LAMBDA))


@cached
def _equations(problem: Problem, j: int) -> Part:
    equations, lam = problem.equations, problem.lams[j]
    rows, columns = equations.X.shape
    lines = formula(
        rf"X = {_matrix(equations.X)}_{{{rows} \times {columns}}} \qquad t ="
        rf" {_matrix(problem.split.train.t)}",
        rf"\underbrace{{{_matrix(equations.left_without_rounding(lam))}}}"
        rf"_{{X^\top X + \lambda I,\;\; \lambda = {tex(lam)}}}"
        rf"\underbrace{{{_matrix(equations.from_units(problem.weights[j]))}}}_{{w}} = "
        rf"\underbrace{{{_matrix(equations.right)}}}_{{X^\top t}}",
    )
    scaled = " X and w here are the scaled ones." if equations.standardize else ""
    words = (
        "Setting the derivative of ½‖Xw − t‖² + (λ/2)‖w‖² to zero gives these equations. The"
        " column of ones makes the bias the last weight. Forming XᵀX takes about ND² ="
        f" {rows * columns**2:,} multiplications. {problem.convention.in_words()}{scaled}"
    )
    return Column([lines, Text(words, style="caption")])


@panel("design", "The column of ones")
def design(options: RegressionOptions, things: Things) -> Part:
    problem = problem_of(options, things)
    train, names = problem.split.train, shortened(problem.names, 7)
    if len(names) > MOST_COLUMNS:
        raise InputError(f"This picture has room for {MOST_COLUMNS} inputs.")
    weights = [f"w{subscript(k + 1)}" for k in range(len(names))] if names[1:] else ["w"]
    X = with_ones(train.x)
    boards = design_boards(X, train.t, [*names, "ones"], [*weights, "b"], most=3)
    return Diagram("The inputs, with a column of ones for the bias", boards)


@cached
def _descent(problem: Problem, j: int, batch_size: int) -> Descent:
    expect_slow_work()
    return problem.equations.sgd(problem.lams[j], batch_size, SGD_STEPS)


@panel("sgd", "SGD nears the exact answer", controls=lambda *_: [BATCH])
def sgd(options: RegressionOptions, things: Things) -> Part:
    problem, j = problem_of(options, things), options.position(LN_LAMBDA)
    run, equations = _descent(problem, j, options.batch_size), problem.equations
    excess = equations.excess(run.path, equations.from_units(problem.weights[j]), problem.lams[j])
    words = (
        f"SGD starts from zero with α = {brief(run.step_sizes[0])}, which then decays. It averages"
        " the error, so it uses λ/N. Weights of inputs that move together are the last to settle."
    )
    chart = Chart("SGD nears the exact answer", figures.approach(excess))
    return Column([chart, Text(words, style="caption")])


@panel("sgd-weights", "The exact weights and SGD’s", controls=lambda *_: [BATCH])
def sgd_weights(options: RegressionOptions, things: Things) -> Part:
    problem, j = problem_of(options, things), options.position(LN_LAMBDA)
    found = problem.equations.to_units(_descent(problem, j, options.batch_size).path[-1])
    both = {"exact": problem.weights[j], f"SGD, {SGD_STEPS:,} steps": found}
    return Text(sentences.weight_table(problem, both, 12 if options.projector else None))


@panel("eigenvalues", "Eigenvalues of XᵀX", controls=lambda *_: [DUPLICATE, Slider(LN_LAMBDA)])
def eigenvalues(options: RegressionOptions, things: Things) -> Part:
    problem = problem_of(options, things)
    lam = problem.lams[options.position(LN_LAMBDA)]
    return Chart("Eigenvalues of XᵀX", figures.spectrum(problem, lam))


@panel("inverse", "Whether XᵀX has an inverse", picture=False, controls=eigenvalues.controls)
def inverse(options: RegressionOptions, things: Things) -> Part:
    return Text(BySliders([LN_LAMBDA], sentences.about_the_inverse, (problem_of(options, things),)))
