"""The tabs below the fit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from engine.regression.capacity import learning_curves, refit
from engine.regression.selection import assign_folds, best

from .. import controls, live
from ..figures.base import thinned
from ..settings import curve_fitting as s
from ..settings.common import convention_in_words, lam
from ..settings.kinds import Number
from ..words import tex
from . import error_figures, figures
from .axes import nearest_lambda
from .challenge import sealed
from .drawn import drawn_fits
from .sentences import formula
from .study import DEGREES, Study, by_sliders

T = TypeVar("T")


def tabs(study: Study) -> None:
    bodies = {
        "formula": _formula,
        "choose": _choose,
        "variance": _variance,
        "more": _more,
        "shrink": _shrink,
    }
    if study.source is None or sealed(study):  # it would need the truth, or give it away
        del bodies["variance"]
    controls.tabs(s.TAB, {name: partial(body, study) for name, body in bodies.items()})


def _formula(study: Study) -> None:
    fits = drawn_fits(study)
    for fit in fits:
        st.latex(formula(fit.study, *fit.now, fit.title))
    lams = {study.lams[fit.now[1]] for fit in fits}
    chosen = rf", \qquad \lambda = {tex(lams.pop())}" if len(lams) == 1 else ""
    count = len(study.split.train) if all(fit.study is study for fit in fits) else "N"
    st.latex(
        rf"\min_w\; \tfrac12 \sum_{{n=1}}^{{{count}}} \bigl(f(x_n) - t_n\bigr)^2"
        rf" + \tfrac{{\lambda}}{{2}} \lVert w \rVert^2 \quad\Longleftrightarrow\quad"
        rf" (X^\top X + \lambda I)\,w = X^\top t{chosen}"
    )
    st.caption(
        f"X has one row (x⁰, …, x^M) for each point. {convention_in_words(**study.convention)}"
    )


def _choose(study: Study) -> None:
    folded, train = s.METHOD.value == "folds", study.split.train
    folds = min(s.FOLDS.value, len(train))
    errors = study.cross_validated(folds) if folded else study.validation_rmse

    def take(row: int, column: int) -> None:
        s.DEGREE.set(row)
        s.LN_LAMBDA.set(study.ln_lambdas[column])

    def tap(gesture: live.Gesture) -> None:
        place, degree = gesture.trail[-1]
        take(round(min(max(degree, 0), DEGREES[-1])), nearest_lambda(study, place))

    with st.container(horizontal=True, vertical_alignment="center"):
        controls.segments(s.METHOD)
        if folded:
            controls.number(s.FOLDS, label=False, width=130)
        controls.button("Choose for me", lambda: take(*best(errors)), type="primary")

    def view() -> live.Part:
        name = f"{folds}-fold cross-validation" if folded else "validation"
        words = by_sliders(
            lambda M, j: (
                f"The {name} RMSE is {study.error_text(errors[M, j])} at your choice, and"
                f" {study.error_text(errors.min())} at best. Stronger shading is lower error. Tap"
                " the map to choose."
            )
        )
        chart = live.Chart(
            "Error by M and ln λ",
            error_figures.error_map(study, errors, name),
            on_gesture=tap,
            grow=2,
        )
        pictured = live.Chart(
            "The folds", figures.folds(study, assign_folds(len(train), folds)), 260
        )
        return live.Row(
            [chart, live.Column([live.Text(words), pictured if folded else None])], style="centred"
        )

    live.show("choose", view)


def _at_this_lambda(study: Study, name: str, compute: Callable[[float], T]) -> T:
    chosen = lam(s.LN_LAMBDA.value)
    kept: tuple[float, T] | None = study.memo.get(name)
    if kept is None or kept[0] != chosen:
        kept = study.memo[name] = (chosen, compute(chosen))
    return kept[1]


def _penalised() -> str:
    value = s.LN_LAMBDA.value
    return "" if value is None else f", with ln λ = {s.LN_LAMBDA.show(value)},"


def _pair(
    key: str, charts: Callable[[], list[live.Chart]], words: str, slider: Number[Any] = s.DEGREE
) -> None:
    handle = live.Slider(slider, label=f"Try another {'degree' if slider is s.DEGREE else 'λ'}")
    live.show(key, lambda: live.Column([live.Row(charts()), handle]))
    st.caption(words)


def _variance(study: Study) -> None:
    source, count = study.source, len(study.split.train)
    assert source is not None
    many = _at_this_lambda(
        study, "refits", lambda lam: refit(source, count, DEGREES, lam, 0, 60, **study.convention)
    )
    _pair(
        "variance",
        lambda: [
            live.Chart("Fits to fresh samples", figures.refits(study, many)),
            live.Chart("Bias and variance against M", figures.bias_and_variance(many)),
        ],
        f"The model{_penalised()} is fitted to {many.curves.shape[1]} fresh samples of"
        f" {count:,} points. Bias is how far their average is from the truth, and variance"
        " is how much they differ.",
    )


def _more(study: Study) -> None:
    source, validation = study.source, thinned(study.split.validation, 2000)
    pool = (
        replace(source, even=False).sample(1000, 0, 5)
        if source
        else thinned(study.split.train, 5000)
    )
    curves = _at_this_lambda(
        study,
        "learning",
        lambda lam: learning_curves(pool, validation, DEGREES, lam, 0, 9, **study.convention),
    )
    _pair(
        "more",
        lambda: [live.Chart("Learning curves", figures.learning(study, curves))],
        f"The median errors of the model{_penalised()} on nine random training sets of each size. "
        "More data closes the gap that overfitting opens, but cannot bend a model that is too "
        "stiff.",
    )


def _shrink(study: Study) -> None:
    _pair(
        "shrink",
        lambda: [
            live.Chart("Weights against ln λ", figures.shrinking(study)),
            live.Chart("Effective degrees of freedom", figures.freedom(study)),
        ],
        f"M = {s.DEGREE.value} sets how many weights there are. λ sets how many are really "
        "in use: Σ σ²/(σ² + λ), over the singular values σ of X. A dip on the left is a weight "
        "changing sign.",
        s.LN_LAMBDA,
    )
