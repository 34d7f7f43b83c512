"""The tabs below the fit."""

from functools import partial

import numpy as np
import streamlit as st
from markupsafe import Markup

from engine.arrays import Array

from .. import controls, live
from ..settings import regression as s
from ..settings.common import convention_in_words
from ..words import brief, table, tex
from . import figures
from .problem import Problem, by_sliders

SGD_STEPS = 10_000


def tabs(problem: Problem) -> None:
    bodies = {"equations": _equations, "sgd": _sgd, "singular": _singular}
    controls.tabs(s.TAB, {name: partial(body, problem) for name, body in bodies.items()})


def weight_table(problem: Problem, columns: dict[str, Array], most: int | None = None) -> Markup:
    names = [*problem.names, "bias b"]
    shown = [*range(len(names))][: most and most - 1] + [len(names) - 1] * bool(
        most and len(names) >= most
    )
    digits = max(map(problem.digits, columns.values()))
    rows = [[names[k], *(brief(weights[k], digits) for weights in columns.values())] for k in shown]
    if len(shown) < len(names):
        rows.insert(-1, [f"… and {len(names) - len(shown)} more"])
    return table(["", *columns], rows)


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
    return r"\begin{bmatrix}" + r"\\".join(lines) + r"\end{bmatrix}"


def _equations(problem: Problem) -> None:
    j, equations = s.LN_LAMBDA.position, problem.equations
    lam, (rows, columns) = problem.lams[j], equations.X.shape
    left = equations.left(lam)
    sizes = np.sqrt(left.diagonal())
    left[abs(left) < 1e-12 * np.outer(sizes, sizes)] = 0  # zero, but for rounding
    st.latex(
        rf"X = {_matrix(equations.X)}_{{{rows} \times {columns}}} \qquad t ="
        rf" {_matrix(problem.split.train.t)}"
    )
    st.latex(
        rf"\underbrace{{{_matrix(left)}}}_{{X^\top X + \lambda I,\;\; \lambda ="
        rf" {tex(lam)}}}"
        rf"\underbrace{{{_matrix(equations.from_units(problem.weights[j]))}}}_{{w}} = "
        rf"\underbrace{{{_matrix(equations.right)}}}_{{X^\top t}}"
    )
    scaled = " X and w here are the scaled ones." if equations.standardize else ""
    st.caption(
        "Setting the derivative of ½‖Xw − t‖² + (λ/2)‖w‖² to zero gives these equations. The"
        " column of ones makes the bias the last weight. Forming XᵀX takes about ND² ="
        f" {rows * columns**2:,} multiplications."
        f" {convention_in_words(**problem.convention)}{scaled}"
    )


def _sgd(problem: Problem) -> None:
    j, equations = s.LN_LAMBDA.position, problem.equations
    lam, exact = problem.lams[j], problem.weights[j]
    controls.number(s.BATCH_SIZE, width=130)
    run = equations.sgd(lam, s.BATCH_SIZE.value, SGD_STEPS)
    excess = equations.excess(run.path, equations.from_units(exact), lam)
    both = {"exact": exact, f"SGD, {SGD_STEPS:,} steps": equations.to_units(run.path[-1])}
    parts = [
        live.Chart("SGD nears the exact answer", figures.approach(excess), 320),
        live.Text(weight_table(problem, both)),
    ]
    live.show("sgd", lambda: live.Row(parts))
    st.caption(
        f"SGD starts from zero with α = {brief(run.step_sizes[0])}, which then decays. It averages"
        " the error, so it uses λ/N. Weights of inputs that move together are the last to settle."
    )


def _singular(problem: Problem) -> None:
    controls.switch(s.DUPLICATE)
    sigma = problem.equations.singular_values

    def words(j: int) -> str:
        if not problem.fits.singular(0):
            return "No singular value σ of X is zero, so XᵀX has an inverse and one w is best."
        if problem.lams[j] > 0:
            return "λ lifts the zero, so XᵀX + λI has an inverse again, and one w is best."
        return (
            "A singular value σ of X is zero: weight can move between columns without changing any "
            "prediction, so XᵀX has no inverse. The SVD gives the shortest of the best answers."
        )

    def view() -> live.Part:
        lifted = by_sliders(
            lambda j: np.maximum(sigma**2 + problem.lams[j], figures.zero_level(sigma))
        )
        listed = "σ = " + ", ".join(map(brief, sigma[:12])) + ", …" * (len(sigma) > 12)
        chart = live.Chart(
            "Eigenvalues of XᵀX",
            figures.spectrum(sigma, lifted, problem.lams[s.LN_LAMBDA.position]),
            320,
        )
        return live.Row(
            [chart, live.Column([live.Text(by_sliders(words)), live.Text(listed)])], style="centred"
        )

    live.show("singular", view)
